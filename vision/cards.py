"""A card's size, and where it lies, given its sticker."""

import math

from markers.numbers import CARDS
from vision.evidence import Point, Pose

CARD_WIDTH_MM = 63.0
CARD_HEIGHT_MM = 88.0
LABEL_PER_CODE = 1.25
"""A label's width over its code's: the white margin is about an eighth of the code on each side."""
LABEL_INSET_MM = 2.0
"""How far from the card's edges people stick a label."""


def card_pose(number: int, sticker: Pose) -> Pose:
    """The pose of the card's middle. A face sticker is in the top left corner, and any other in the middle."""
    if number not in CARDS:
        return sticker
    inset = LABEL_INSET_MM + sticker.size * LABEL_PER_CODE / 2
    return Pose(sticker.offset(CARD_WIDTH_MM / 2 - inset, CARD_HEIGHT_MM / 2 - inset), sticker.angle, sticker.size)


def from_card(card: Pose, point: Point) -> tuple[float, float]:
    """How far to the right of and below a card's middle a point lies."""
    sin, cos = math.sin(math.radians(card.angle)), math.cos(math.radians(card.angle))
    dx, dy = point.x - card.at.x, point.y - card.at.y
    return dx * cos + dy * sin, dy * cos - dx * sin


def on_card(card: Pose, point: Point, margin_mm: float = 0.0) -> bool:
    right, down = from_card(card, point)
    return abs(right) <= CARD_WIDTH_MM / 2 + margin_mm and abs(down) <= CARD_HEIGHT_MM / 2 + margin_mm


def card_corners(card: Pose, margin_mm: float = 0.0) -> list[Point]:
    """Clockwise from the top left."""
    right, down = CARD_WIDTH_MM / 2 + margin_mm, CARD_HEIGHT_MM / 2 + margin_mm
    return [card.offset(x * right, y * down) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
