"""Which squares of the table were hidden lately, and what that says of cards and hands."""

import math
from collections import deque
from collections.abc import Iterator

from vision.evidence import SQUARE_MM, Looked, Point, Square, square_at

MEMORY_S = 20.0
"""How long visits are kept, and what hid the table, and so how late a move can still be matched with its hand."""
LAG_S = 0.35
"""How far apart a visit and the hiding of its place may be reported."""
STILL_S = 0.5
"""What hides the same squares for longer is not moving."""
LABEL_MM = 22.0
"""How far from a card's middle its sticker may lie."""
HAND_MM = 90.0
"""How near a card's middle the hand that holds it hides the table."""
BEFORE_S = 3.0
"""What hid the table there all this time before the card came is not that hand."""


class Hiding:
    def __init__(self) -> None:
        self._changes: deque[tuple[float, frozenset[Square]]] = deque()

    def add(self, looked: Looked) -> None:
        if not self._changes or looked.hidden != self._changes[-1][1]:
            self._changes.append((looked.t, looked.hidden))
        while len(self._changes) > 1 and self._changes[1][0] < looked.t - MEMORY_S:
            self._changes.popleft()

    def exposed(self, at: Point, since: float, until: float) -> float:
        """For how many seconds nothing hid a card at a point."""
        offsets = (-LABEL_MM, LABEL_MM)
        squares, seconds = {square_at(Point(at.x + dx, at.y + dy)) for dx in offsets for dy in offsets}, 0.0
        for t, hidden in self._between(since, until):
            seconds, until = seconds + (until - max(t, since)) * squares.isdisjoint(hidden), t
        return seconds

    def busy(self, since: float, until: float) -> float:
        """For how many seconds anything moved over the table, or may have."""
        seconds = until - since
        for t, _ in self._between(since, until):
            seconds, until = seconds - max(until - max(t + STILL_S, since), 0.0), t
        return seconds

    def attended(self, at: Point, since: float, now: float) -> float:
        """Until when the hand that came to a point at that time stayed there. It may not have let go of its card."""
        squares = _squares_around(at, HAND_MM)
        squares -= squares.intersection(*(hidden for _, hidden in self._between(since - BEFORE_S, since)))
        gone = (t for t, hidden in self._between(since + LAG_S, now) if squares.isdisjoint(hidden))
        return max(min(gone, default=now), since)

    def _between(self, since: float, until: float) -> Iterator[tuple[float, frozenset[Square]]]:
        """What was hidden in that time, each with when that began. The latest comes first."""
        for t, hidden in reversed(self._changes):
            if t <= until:
                yield t, hidden
            if t <= since:
                return


def _squares_around(at: Point, mm: float) -> set[Square]:
    (column, row), steps = square_at(at), range(-math.ceil(mm / SQUARE_MM), math.ceil(mm / SQUARE_MM) + 1)
    squares = ((column + right, row + down) for right in steps for down in steps)
    return {(x, y) for x, y in squares if math.dist(((x + 0.5) * SQUARE_MM, (y + 0.5) * SQUARE_MM), at) < mm}
