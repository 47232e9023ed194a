"""Which cards make a pile."""

import math

from vision.cards import from_card
from vision.evidence import Point, Pose

PILE_ACROSS_MM = 45.0
"""Cards closer than this side to side are one pile. Raising it joins neighbouring piles."""
PILE_ALONG_MM = 68.0
"""The same end to end, where fanned piles spread."""


def apartness(card: Pose, other: Point) -> float:
    """How far a card's middle is from another's: under 1 they overlap enough to be one pile."""
    right, down = from_card(card, other)
    return math.hypot(right / PILE_ACROSS_MM, down / PILE_ALONG_MM)


def quarter_turn(angle: float, other: float) -> float:
    """Degrees between two cards' long sides: 0 when parallel, 90 when one lies sideways."""
    return abs((angle - other + 90) % 180 - 90)
