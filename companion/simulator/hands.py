"""How a player's hand moves, and what it does while it has nothing to do."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from companion.simulator.timeline import ArmPath, Key, Placement, ease
from vision.evidence import Point

OUT_OF_VIEW_MM = 150.0
"""How far behind the seat card the fingertips wait."""
SHOULDER_MM = 380.0
"""How far behind the seat card the arm is hinged."""
FIDGET_EVERY_S = (4.0, 30.0)


@dataclass(frozen=True)
class Pace:
    start_s: float
    """What even the shortest movement takes."""
    mm_per_s: float
    grip_s: float
    beat_s: tuple[float, float]
    """The pause between two steps, once the hand is out of the way."""
    show_s: tuple[float, float]
    """How long a card that is shown for a moment lies in the open."""


CALM = Pace(start_s=0.35, mm_per_s=1100, grip_s=0.2, beat_s=(0.3, 1.0), show_s=(0.7, 1.2))
FAST = Pace(start_s=0.2, mm_per_s=1800, grip_s=0.1, beat_s=(0.0, 0.25), show_s=(0.4, 0.7))


class Hand:
    def __init__(self, seat: Placement, pace: Pace, rng: Random, fidget_spots: Sequence[Point]) -> None:
        """A hand with no `fidget_spots` keeps off the table between its moves."""
        self._seat, self._pace, self._rng, self._spots = seat, pace, rng, fidget_spots
        self._side = 1 if rng.random() < 0.8 else -1
        self.home = seat.moved(70 * self._side, OUT_OF_VIEW_MM).at
        self._keys = [Key(0.0, *self.home)]
        self._stops: list[Key] = []

    @property
    def clear_at(self) -> float:
        """When it will be out of view again, if it is given nothing more to do."""
        last = self._keys[-1]
        return last.t + self._travel_s(Point(last.x, last.y), self.home)

    def reach(self, start: float, to: Point) -> float:
        """Set out for a place no sooner than `start`, and say when the hand is there."""
        self._idle(start)
        return self._go(to)

    def hold(self, seconds: float) -> float:
        last = self._keys[-1]
        self._keys.append(last._replace(t=last.t + seconds))
        return self._keys[-1].t

    def arm(self, begin: float, end: float) -> ArmPath:
        """All that it did, with times counted from `begin`."""
        self._idle(end)
        keys, stops = (tuple(key._replace(t=key.t - begin) for key in keys) for keys in (self._keys, self._stops))
        return ArmPath(self._seat.moved(130 * self._side, SHOULDER_MM).at, keys, stops)

    def _travel_s(self, here: Point, there: Point) -> float:
        return self._pace.start_s + math.dist(here, there) / self._pace.mm_per_s if here != there else 0.0

    def _go(self, to: Point) -> float:
        last = self._keys[-1]
        self._keys.append(Key(last.t + self._travel_s(Point(last.x, last.y), to), *to))
        if to != self.home:
            self._stops.append(self._keys[-1])
        return self._keys[-1].t

    def _idle(self, until: float) -> None:
        """Fill the time since its last move, which is known only now that the next one is."""
        last = self._keys[-1]
        if until <= last.t:
            return
        if until < self.clear_at:
            share = ease((until - last.t) / (self.clear_at - last.t))
            self._keys.append(Key(until, *(a + (b - a) * share for a, b in zip(last[1:], self.home, strict=True))))
            return
        self._go(self.home)
        while self._spots and self._fidget(until):
            pass
        self.hold(until - self._keys[-1].t)

    def _fidget(self, until: float) -> bool:
        """Rest by the seat card, hover or feint, if there is time for it."""
        rng = self._rng
        pause = rng.uniform(*FIDGET_EVERY_S)
        resting = self._seat.moved(self._side * rng.uniform(60, 200), -rng.uniform(10, 70)).at
        spot, stay = rng.choice(
            [
                (resting, rng.uniform(2, 8)),
                (rng.choice(self._spots), rng.uniform(0.6, 1.5)),
                (rng.choice(self._spots), 0.1),
            ]
        )
        if self._keys[-1].t + pause + stay + 2 * self._travel_s(self.home, spot) > until:
            return False
        self.hold(pause)
        self._go(spot)
        self.hold(stay)
        self._go(self.home)
        return True
