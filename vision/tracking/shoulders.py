"""Whose an arm is: the player whose shoulder it leads back to."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from vision.evidence import Seat

BEHIND_MM, ASIDE_MM = 350.0, 130.0
"""Where shoulders are from their seat card. Any nearer, a long reach along the table's edge seems a neighbour's."""
ARM_WIDTH_MM = 60.0
CLEAR_LEAD_MM = 40.0
"""An arm is a seat's when it points this much nearer to that seat's shoulders than to any other."""


class Line(NamedTuple):
    """An arm in one look, from where it comes in to its fingertips."""

    base: complex
    tip: complex

    @property
    def length(self) -> float:
        return max(abs(self.base - self.tip), 1.0)

    def miss(self, shoulder: complex) -> float:
        back, to_shoulder = (self.base - self.tip) / self.length, shoulder - self.base
        along = max((to_shoulder * back.conjugate()).real, 0.0)
        # The less of an arm is in view, the less its direction says, and the more the place where it came in.
        return abs(to_shoulder - along * back) + along * min(1 / 3, ARM_WIDTH_MM / self.length)


def whose(lines: Collection[Line], seats: Sequence[Seat]) -> int | None:
    """By several looks at one arm. Those in which it is stretched out tell its direction best, and count the most."""
    whole = sum(line.length**2 for line in lines)

    def miss(seat: Seat) -> float:
        shoulders = [complex(*seat.pose.offset(aside, BEHIND_MM)) for aside in (-ASIDE_MM, ASIDE_MM)]
        return sum(min(map(line.miss, shoulders)) * line.length**2 for line in lines) / whole

    ranked = sorted((miss(seat), seat.number) for seat in seats)
    if not ranked or (len(ranked) > 1 and ranked[1][0] - ranked[0][0] < CLEAR_LEAD_MM):
        return None
    return ranked[0][1]
