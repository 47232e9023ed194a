"""How a player's hand moves, and what it does while it has nothing to do."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from companion.simulator.timeline import ArmPath, Halt, Key, Placement, ease
from vision.evidence import Point

OUT_OF_VIEW_MM = 102.0
"""How far beyond the edge of the view the fingertips wait."""
SHOULDER_MM = 380.0
"""How far behind the seat card the arm is hinged."""
SAME_HALT_MM = 15.0
TURNS_BACK_MM = 60.0
"""A hand that has drawn back this far when it sets out again has made a halt of its own."""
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
    short_mm: tuple[float, float] | None = None
    """How far short of a card's middle a player grips it, if at all."""


CALM = Pace(start_s=0.35, mm_per_s=1100, grip_s=0.2, beat_s=(0.3, 1.0), show_s=(0.7, 1.2))
FAST = Pace(start_s=0.2, mm_per_s=1800, grip_s=0.1, beat_s=(0.0, 0.25), show_s=(0.4, 0.7))
BRISK = Pace(start_s=0.23, mm_per_s=1500, grip_s=0.13, beat_s=(0.0, 0.5), show_s=(0.4, 1.0), short_mm=(5, 32))


class Hand:
    def __init__(
        self, seat: Placement, margin: float, pace: Pace, rng: Random, fidget_spots: Sequence[Point] = (), side: int = 0
    ) -> None:
        """The view ends `margin` behind the seat card. With no `fidget_spots` it keeps off the table between moves."""
        self._seat, self._pace, self._rng, self._spots = seat, pace, rng, fidget_spots
        self.side = side or (1 if rng.random() < 0.8 else -1)
        """1 for a right hand, -1 for a left."""
        self._short_mm = rng.uniform(*pace.short_mm) if pace.short_mm else 0.0
        self.home = seat.moved(70 * self.side, margin + OUT_OF_VIEW_MM).at
        self._keys = [Key(0.0, *self.home)]
        self._halts: list[Halt] = []
        self._trip = 0

    @property
    def free_at(self) -> float:
        """When it has done all that it was given to do."""
        return self._keys[-1].t

    @property
    def clear_at(self) -> float:
        """When it will be out of view again, if it is given nothing more to do."""
        last = self._keys[-1]
        return last.t + self._travel_s(Point(last.x, last.y), self.home)

    def reach(self, start: float, to: Point, *, on_card: bool = False) -> float:
        """Set out for a place no sooner than `start`, and say when the hand is there."""
        self._idle(start)
        return self._go(to, on_card)

    def hold(self, seconds: float) -> float:
        last = self._keys[-1]
        self._keys.append(Key(last.t + seconds, last.x, last.y))
        if self._halts and self._halts[-1].until == last.t:
            self._halts[-1] = self._halts[-1]._replace(until=self.free_at)
        return self.free_at

    def arm(self, seat: int | None, begin: float, end: float) -> ArmPath:
        """All that it did, with times counted from `begin`."""
        self._idle(end)
        keys = tuple(Key(t - begin, x, y) for t, x, y in self._keys)
        halts = tuple(Halt(t - begin, until - begin, at, trip, on) for t, until, at, trip, on in self._halts)
        shoulder = self._seat.moved(130 * self.side, SHOULDER_MM).at
        return ArmPath(seat, shoulder, keys, halts, self.home, self.side < 0, self._short_mm)

    def _travel_s(self, here: Point, there: Point) -> float:
        return self._pace.start_s + math.dist(here, there) / self._pace.mm_per_s if here != there else 0.0

    def _go(self, to: Point, on_card: bool = False) -> float:
        last = self._keys[-1]
        here = Point(last.x, last.y)
        self._keys.append(Key(last.t + self._travel_s(here, to), *to))
        self._trip += here == self.home
        if self._halts and self._halts[-1].until == last.t and math.dist(here, to) < SAME_HALT_MM:
            self._halts[-1] = self._halts[-1]._replace(until=self.free_at)
        elif to != self.home:
            self._halts.append(Halt(self.free_at, self.free_at, to, self._trip, on_card))
        return self.free_at

    def _idle(self, until: float) -> None:
        """Fill the time since its last move, which is known only now that the next one is."""
        last = self._keys[-1]
        if until <= last.t:
            return
        if until < self.clear_at:
            share = ease((until - last.t) / (self.clear_at - last.t))
            self._keys.append(Key(until, *(a + (b - a) * share for a, b in zip(last[1:], self.home, strict=True))))
            if math.dist(last[1:], self._keys[-1][1:]) > TURNS_BACK_MM:
                self._halts.append(Halt(until, until, Point(*self._keys[-1][1:]), self._trip, on_card=False))
            return
        self._go(self.home)
        while self._spots and self._fidget(until):
            pass
        self.hold(until - self._keys[-1].t)

    def _fidget(self, until: float) -> bool:
        """Rest by the seat card, hover or feint, if there is time for it."""
        rng = self._rng
        pause = rng.uniform(*FIDGET_EVERY_S)
        resting = self._seat.moved(self.side * rng.uniform(60, 200), -rng.uniform(10, 70)).at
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
