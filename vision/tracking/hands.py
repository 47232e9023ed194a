"""Where hands go, and from whose side."""

import cmath
import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from vision.evidence import Point, Reached, Seat
from vision.geometry import chair

STOPPED_MM_S = 160.0
"""Slower fingertips have stopped. Raising it takes slow passes for reaches."""
TURN_DEGREES = 60.0
"""Fingertips that change course by more have turned back. Lowering it takes curves for reaches."""
SAME_REACH_MM = 40.0
"""A hand must go this far before it can reach again."""
SAME_ARM_MM = 250.0
"""How far along the picture's edge an arm can get between two looks."""
TOUCH_MM = 100.0
"""A hand this near a sticker may have moved its card. Raising it blames hands that were busy next door."""
MEMORY_S = 4.0
"""How long a hand is remembered as the last to come to a place."""
ARM_WIDTH_MM = 60.0
CLEAR_LEAD_MM = 40.0
"""An arm is a seat's when it points this much nearer to that seat than to any other."""


@dataclass(slots=True)
class _Hand:
    base: complex
    tip: complex
    t: float
    velocity: complex | None = None
    reached: complex | None = None
    seat: int | None = None


class Hands:
    def __init__(self) -> None:
        self._hands: list[_Hand] = []
        self._trail: deque[Reached] = deque()

    def follow(self, t: float, arms: Sequence[tuple[Point, Point]], seats: Sequence[Seat]) -> list[Reached]:
        """Take each arm's base and tip at this moment."""
        reaches = []
        earlier, self._hands = self._hands, []
        for base, tip in ((complex(*base), complex(*tip)) for base, tip in arms):
            near = [hand for hand in earlier if abs(hand.base - base) < SAME_ARM_MM and hand.t < t]
            hand = min(near, key=lambda hand: abs(hand.base - base) + abs(hand.tip - tip) / 4, default=None)
            if hand is None:
                hand = _Hand(base, tip, t)
            else:
                earlier.remove(hand)
                velocity = (tip - hand.tip) / (t - hand.t)
                if _paused(hand, velocity):
                    reaches += _reach(t, hand)
                hand.base, hand.tip, hand.t, hand.velocity = base, tip, t, velocity
            hand.seat = _whose(base, tip, seats) or hand.seat
            self._hands.append(hand)
            self._trail.append(Reached(t, Point(tip.real, tip.imag), hand.seat))
        for gone in earlier:
            if gone.velocity is None or _outward(gone, gone.velocity):
                reaches += _reach(t, gone)
        while self._trail and self._trail[0].t < t - MEMORY_S:
            self._trail.popleft()
        return reaches

    def last_at(self, at: Point) -> int | None:
        """The seat whose hand was last at a place."""
        return next((tip.by for tip in reversed(self._trail) if math.dist(tip.at, at) < TOUCH_MM), None)


def _outward(hand: _Hand, velocity: complex) -> bool:
    return (velocity * (hand.tip - hand.base).conjugate()).real > 0


def _paused(hand: _Hand, velocity: complex) -> bool:
    """Whether the hand stopped or turned where it last was, given how it went on from there."""
    if abs(velocity) < STOPPED_MM_S:
        return True
    if hand.velocity is None:
        return not _outward(hand, velocity)
    return abs(cmath.phase(velocity * hand.velocity.conjugate())) > math.radians(TURN_DEGREES)


def _reach(t: float, hand: _Hand) -> list[Reached]:
    if hand.reached is not None and abs(hand.tip - hand.reached) < SAME_REACH_MM:
        return []
    hand.reached = hand.tip
    return [Reached(t, Point(hand.tip.real, hand.tip.imag), hand.seat)]


def _whose(base: complex, tip: complex, seats: Sequence[Seat]) -> int | None:
    """The seat that the arm leads back to."""
    length = max(abs(base - tip), 1.0)
    back = (base - tip) / length
    # The less of an arm is in view, the less its direction says, and the more the place where it came in.
    doubt = min(1 / 3, ARM_WIDTH_MM / length)

    def miss(seat: Seat) -> float:
        to_chair = complex(*chair(seat)) - base
        along = max((to_chair * back.conjugate()).real, 0.0)
        return abs(to_chair - along * back) + along * doubt

    ranked = sorted(seats, key=miss)
    if not ranked or (len(ranked) > 1 and miss(ranked[1]) - miss(ranked[0]) < CLEAR_LEAD_MM):
        return None
    return ranked[0].number
