"""Where cards lie, given their stickers, and which of them make a pile."""

import math

from markers.numbers import CARDS
from vision.evidence import Point, Pose

CARD_WIDTH_MM = 63.0
CARD_HEIGHT_MM = 88.0
LABEL_PER_CODE = 1.25
"""A label's width over its code's: the white margin is about an eighth of the code on each side."""
LABEL_INSET_MM = 2.0
"""How far from the card's edges people stick a label."""
PILE_ACROSS_MM = 45.0
"""Cards closer than this side to side are one pile. Raising it joins neighbouring piles."""
PILE_ALONG_MM = 68.0
"""The same end to end, where fanned piles spread."""


def card_pose(number: int, sticker: Pose) -> Pose:
    """The pose of the card's middle. A face sticker is in the top left corner, and any other in the middle."""
    if number not in CARDS:
        return sticker
    inset = LABEL_INSET_MM + sticker.size * LABEL_PER_CODE / 2
    return Pose(sticker.offset(CARD_WIDTH_MM / 2 - inset, CARD_HEIGHT_MM / 2 - inset), sticker.angle, sticker.size)


def apartness(card: Pose, other: Point) -> float:
    """How far a card's middle is from another's: under 1 they overlap enough to be one pile."""
    right, down = _from(card, other)
    return math.hypot(right / PILE_ACROSS_MM, down / PILE_ALONG_MM)


def across(card: Pose, other: Point) -> float:
    """How far to one side of a card another lies, in millimetres. Fanning does not change it."""
    return abs(_from(card, other)[0])


def _from(card: Pose, other: Point) -> tuple[float, float]:
    sin, cos = math.sin(math.radians(card.angle)), math.cos(math.radians(card.angle))
    dx, dy = other.x - card.at.x, other.y - card.at.y
    return dx * cos + dy * sin, dy * cos - dx * sin


def quarter_turn(angle: float, other: float) -> float:
    """Degrees between two cards' long sides: 0 when parallel, 90 when one lies sideways."""
    return abs((angle - other + 90) % 180 - 90)
