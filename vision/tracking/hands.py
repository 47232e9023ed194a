"""Where hands go, and from whose side."""

import cmath
import itertools
import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from vision.evidence import Point, Reached, Seat
from vision.tracking.shoulders import Line, whose

STOPPED_MM_S = 200.0
"""Slower fingertips have stopped. Raising it takes slow passes for reaches."""
TURN_DEGREES = 100.0
"""Fingertips that change course by more have turned back. Lowering it takes curves for reaches."""
BRAKING_MM_S2 = 10_000.0
"""No hand turns back more sharply. Raising it takes a fingertip that was misplaced in one look for a visit."""
SAME_REACH_MM = 50.0
LEFT_MM = 90.0
"""A hand must go this far before it can reach another place, and this far before it can reach the same one again."""
TO_PALM_MM = 80.0
"""From the middle of a held card."""
SUDDEN_S = 0.12
"""A hand can stop unseen between looks that are further apart."""
PASSING_MM_S = 550.0
"""A hand that is lost at this speed was on its way somewhere else."""
FASTEST_MM_S = 3500.0
SAME_ARM_MM = 300.0
"""How far along the picture's edge an arm can get between two looks."""
RESTING_MM = 200.0
"""A hand that moved in the last look is preferred by so much to one that lay still, over which it may be passing."""
LOST_S = 0.2
"""A hand that is not found for this long has drawn back."""
LYING_S = 0.5
"""What has not been found moving for so long may be no hand, but a card at the picture's edge."""
LIVELY_MM2 = 3000.0
LIVELY_MM = 80.0
"""Fingers count as a hand once so much of it has moved between two looks, or half that once they have come so far.
Lowering them takes a forearm that shifts for a reach."""
UNSAID_S = 0.45
"""Fingers at the picture's edge may prove to be a hand only as they leave. A stop is told up to so much later."""
SWEPT_WIDTH_MM = 15.0
OTHER_SKIN = 0.3
"""Share by which a hand's colour can change between two looks."""
ECHO_S = 0.7
"""A second visit to one place within this time is the same visit."""
TOUCH_MM = 100.0
"""A hand this near a sticker may have moved its card. Raising it blames hands that were busy next door."""
MEMORY_S = 4.0
"""How long a hand is remembered as the last to come to a place."""
SEAT_LOOKS = 12
"""So many tell whose an arm is, since a head or another arm can hide where it comes in."""


class Fingers(NamedTuple):
    """An arm that moves, in one look."""

    base: Point
    tip: Point
    swept_mm2: float
    skin: tuple[float, ...]


@dataclass(slots=True, eq=False)
class _Outing:
    """One arm, from when it reaches out until it has drawn back."""

    number: int
    base: complex
    tip: complex
    t: float
    skin: tuple[float, ...]
    first: complex
    found: float
    """When it was last found moving."""
    lively: bool = False
    velocity: complex | None = None
    reached: list[complex] = field(default_factory=list)
    """Where it has stopped, and not yet left."""
    unsaid: tuple[float, complex] | None = None
    """When and where it stopped before it was known to be a hand."""
    sudden: bool = False
    """Whether it had time to come and stop unseen before it was first found."""
    lines: deque[Line] = field(default_factory=lambda: deque(maxlen=SEAT_LOOKS))
    seat: int | None = None


class Hands:
    def __init__(self) -> None:
        self._outings: list[_Outing] = []
        self._said: deque[Reached] = deque(maxlen=8)
        self._t = -math.inf
        self._numbers = itertools.count(1)
        self._trail: deque[Reached] = deque()

    @property
    def tips(self) -> list[Point]:
        """Of the hands that are out."""
        return [_point(outing.tip) for outing in self._outings if outing.lively]

    @property
    def busy_tips(self) -> list[Point]:
        """Of those that have not come to lie still."""
        return [_point(one.tip) for one in self._outings if one.lively and self._t - one.found < LYING_S]

    @property
    def moving(self) -> bool:
        return any(outing.velocity is None or (outing.lively and outing.velocity != 0) for outing in self._outings)

    def follow(
        self, t: float, arms: Sequence[Fingers], seats: Sequence[Seat], lingers: Callable[[Point, float], bool]
    ) -> list[Reached]:
        """`lingers` tells whether a body has lain still at a place for so many seconds."""
        reaches = []
        matched = self._match(t, arms)
        for outing in [outing for outing in self._outings if outing not in matched.values()]:
            palm = outing.tip + cmath.rect(TO_PALM_MM, cmath.phase(outing.base - outing.tip))
            if abs(outing.velocity or 0) < PASSING_MM_S and lingers(_point(palm), t - outing.found):
                reaches += _reach(t, outing, outing.tip)
                outing.t, outing.velocity = t, 0
            elif t - outing.t > LOST_S:
                self._outings.remove(outing)
        for arm in arms:
            base, tip = complex(*arm.base), complex(*arm.tip)
            if arm in matched:
                outing = matched[arm]
                velocity = (tip - outing.tip) / (t - outing.t)
                if _paused(outing, velocity, t - outing.t):
                    reaches += _reach(t, outing, outing.tip)
                outing.base, outing.tip, outing.t, outing.velocity = base, tip, t, velocity
            else:
                outing = _Outing(next(self._numbers), base, tip, t, arm.skin, tip, t, sudden=t - self._t > SUDDEN_S)
                self._outings.append(outing)
            outing.lively |= arm.swept_mm2 >= LIVELY_MM2 / (2 if abs(tip - outing.first) >= LIVELY_MM else 1)
            if outing.lively and outing.unsaid:
                since, place = outing.unsaid
                outing.unsaid = None
                reaches += _reach(t, outing, place) if t - since <= UNSAID_S else []
            outing.skin, outing.found = arm.skin, t
            outing.reached = [place for place in outing.reached if abs(place - tip) < LEFT_MM]
            outing.lines.append(Line(base, tip))
            outing.seat = whose(outing.lines, seats)
            if outing.lively:
                self._trail.append(Reached(t, arm.tip, outing.seat))
        self._t = t
        while self._trail and self._trail[0].t < t - MEMORY_S:
            self._trail.popleft()
        fresh = [
            r
            for r in reaches
            if not any(
                math.dist(r.at, old.at) < SAME_REACH_MM
                for old in self._said
                if t - old.t < ECHO_S and old.hand != r.hand
            )
        ]
        self._said.extend(fresh)
        return fresh

    def last_at(self, at: Point) -> int | None:
        """The seat whose hand was last at a place."""
        return next((tip.by for tip in reversed(self._trail) if math.dist(tip.at, at) < TOUCH_MM), None)

    def _match(self, t: float, arms: Sequence[Fingers]) -> dict[Fingers, _Outing]:
        """Each arm to the outing that it most likely goes on with."""
        pairs = []
        for arm, outing in itertools.product(arms, self._outings):
            slid, flown = abs(complex(*arm.base) - outing.base), abs(complex(*arm.tip) - outing.tip)
            other = not same_skin(outing.skin, arm.skin, OTHER_SKIN)
            # A hand that has gone somewhere has moved about as much as it is large.
            reach = min(FASTEST_MM_S * (t - outing.t), SAME_REACH_MM + arm.swept_mm2 / SWEPT_WIDTH_MM)
            if (
                outing.t < t
                and flown < (SAME_REACH_MM if other else reach)
                and (slid < SAME_ARM_MM or flown < TOUCH_MM)
            ):
                pairs.append((flown + slid / 2 + RESTING_MM * (outing.found < self._t), arm, outing))
        matched: dict[Fingers, _Outing] = {}
        for _, arm, outing in sorted(pairs, key=lambda pair: pair[0]):
            if arm not in matched and outing not in matched.values():
                matched[arm] = outing
        return matched


def same_skin(skin: Sequence[float], other: Sequence[float], within: float) -> bool:
    """Whether two colours differ by less than a share of the first."""
    return math.dist(skin, other) < within * math.hypot(*skin)


def _point(place: complex) -> Point:
    return Point(place.real, place.imag)


def _outward(outing: _Outing, velocity: complex) -> bool:
    return (velocity * (outing.tip - outing.base).conjugate()).real > 0


def _paused(outing: _Outing, velocity: complex, seconds: float) -> bool:
    """Whether the hand stopped or turned where it last was, given how it went on from there."""
    if abs(velocity) < STOPPED_MM_S:
        return True
    if outing.velocity is None:
        return outing.sudden and seconds > SUDDEN_S and not _outward(outing, velocity)
    if not _outward(outing, outing.velocity):
        return False
    if min(abs(velocity), abs(outing.velocity)) > BRAKING_MM_S2 * seconds:
        return False
    return abs(cmath.phase(velocity * outing.velocity.conjugate())) > math.radians(TURN_DEGREES)


def _reach(t: float, outing: _Outing, place: complex) -> list[Reached]:
    if not outing.lively:
        outing.unsaid = outing.unsaid or (t, place)
        return []
    if any(abs(place - other) < SAME_REACH_MM for other in outing.reached):
        return []
    outing.reached.append(place)
    return [Reached(t, _point(place), outing.seat, outing.number)]
