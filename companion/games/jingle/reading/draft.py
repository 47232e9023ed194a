"""A story being carried forward, and the deeds that watchers find in it."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from companion.contracts.rulebook import Move
from companion.games.jingle import GAME
from companion.games.jingle.reading.memory import Memory
from companion.games.jingle.rules.rulebook import JingleRules
from companion.games.jingle.rules.state import State
from companion.referee.reading import Explanation
from companion.referee.scene import Scene, Spot
from markers.numbers import TURN_MARKER
from vision.evidence import Point

HAND_MM = 55.0
"""Fingertips this near a card's middle are at that card."""
BEFORE_SEAT_MM = 260.0
"""A card this near a seat card lies before that player, unless it lies by the stock."""
SEAT_PULL = 1.6
"""It lies by the stock when the seat is so many times further off. Raising it wants the discards nearer the stock."""
MARKER_SEEN_S = 3.0
"""A marker unseen for longer than this may have been passed on."""


class Draft:
    backs = frozenset({GAME.back})

    def __init__(self, rules: JingleRules, state: State, memory: Memory, scene: Scene) -> None:
        self.rules, self.cards, self.state, self.memory, self.scene = rules, rules.cards, state, memory, scene
        self.moves: tuple[Move, ...] = ()
        self.cost = 0.0
        self.proven = True
        self.places: tuple[Point, ...] = ()
        self.closing = -math.inf
        """When the marker was passed, if it was. Nothing from before then is waited for any longer."""

    def play(self, *moves: Move) -> None:
        for move in moves:
            self.state = self.rules.apply(self.state, move).state
            self.moves += (move,)

    def remember(self, **changes: Any) -> None:
        self.memory = self.memory.changed(**changes)

    def done_with(self, *spots: Spot) -> None:
        self.remember(fresh=tuple(spot for spot in self.memory.fresh if spot not in spots))

    def fresh(self, numbers: frozenset[int]) -> list[Spot]:
        return [spot for spot in self.memory.fresh if spot.number in numbers]

    def waited(self, since: float, seconds: float) -> bool:
        """Whether so long has gone by. If not, the table is looked at again then."""
        if self.scene.t >= since + seconds:
            return True
        if since + seconds < self.memory.wake:
            self.remember(wake=since + seconds)
        return False

    def due(self, since: float, seconds: float) -> bool:
        """Like `waited`, but the end of the turn cuts the wait short."""
        return since <= self.closing or self.waited(since, seconds)

    def stays(self, number: int) -> list[Spot]:
        """Where a sticker has lately rested, the latest last."""
        spots = (spot for spot in (*self.scene.departed, *self.scene.spots.values()) if spot.number == number)
        return sorted(spots, key=lambda spot: spot.since)

    def arm(self, at: Point, since: float, *hints: int | None) -> int | None:
        """The seat from which the hands at a place mostly came."""
        return most_named([*hints, *(reach.by for reach in self.scene.reached(at, HAND_MM, since))])

    def from_seat(self, spot: Spot) -> float:
        seat = self.scene.seats.get(spot.seat)
        return math.dist(spot.card.at, seat.pose.at) if seat else math.inf

    def by_stock(self, spot: Spot) -> bool:
        stock = self.memory.stock
        return stock is not None and SEAT_PULL * math.dist(spot.card.at, stock) <= self.from_seat(spot)

    def before_seat(self, spot: Spot) -> bool:
        return self.from_seat(spot) < BEFORE_SEAT_MM and not self.by_stock(spot)

    def latest_marker(self) -> Spot | None:
        return self.scene.latest(TURN_MARKER)

    def marker_steady(self, t: float) -> bool:
        """Whether the marker still lay where we have it at some moment."""
        marker = self.memory.marker
        if marker and t <= self.closing:
            return marker.seen >= min(t, marker.left or t) - MARKER_SEEN_S
        if marker is None or (marker.left is not None and marker.left < t):
            return False
        return marker.seen >= t - MARKER_SEEN_S

    def fork(self) -> "Draft":
        return copy(self)

    def explanation(self) -> Explanation[Memory]:
        return Explanation(self.memory, self.moves, self.cost, self.proven, self.places)


@dataclass(frozen=True, slots=True)
class Deed:
    """Something that a player did, before it is known who."""

    do: Callable[[Draft, int], None]
    """Makes its moves for a seat."""
    t: float
    hint: int | None = None
    """Where the arm came from."""
    owner: int | None = None
    """Whose it is for certain, as when a character moves."""
    never: int | None = None
    proven: bool = True
    places: Sequence[Point] = ()


def most_named(seats: Iterable[int | None]) -> int | None:
    """None for a tie."""
    ranked = Counter(seat for seat in seats if seat is not None).most_common(2)
    return ranked[0][0] if len(ranked) == 1 or (ranked and ranked[0][1] > ranked[1][1]) else None
