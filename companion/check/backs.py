"""Whether cards with no sticker on their backs can be told from this table."""

from enum import Enum, auto

import cv2
import numpy as np

from markers.numbers import BACKS, SEATS
from vision.cards import card_corners, on_card
from vision.evidence import Point
from vision.frame import Image
from vision.geometry import survey
from vision.sighting import UNIT_SQUARE, Sighting
from vision.tracking.masks import cut_out, share, within
from vision.tracking.outlines import all_cards
from vision.tracking.palette import Palette
from vision.tracking.prospector import CLOTH_SHARE, INSET_MM
from vision.tracking.shot import Shot

LIKE_TABLE_SHARE = 0.8
"""A back with so much of the table's colours shows only by its edges."""
WIDEST_MM = 2400
"""No more than this is searched, about the seat cards: a slanted camera may see to the horizon."""


class Backs(Enum):
    UNSEEN = auto()
    """There is no face-down card, or not even its edges show."""
    LIKE_TABLE = auto()
    DISTINCT = auto()


def bare_backs(image: Image, sightings: list[Sighting]) -> Backs | None:
    """None when the backs have stickers, or there are too few seat cards to tell a card's size by."""
    numbers = {seen.number for seen in sightings}
    if not numbers.isdisjoint(BACKS) or len(numbers.intersection(SEATS)) < 2:
        return None
    geometry = survey(sightings, (image.shape[1], image.shape[0]))
    view = geometry.to_table(UNIT_SQUARE * geometry.size).clip(-WIDEST_MM / 2, WIDEST_MM / 2)
    (x, y), (across, down), degrees = cv2.minAreaRect(view.astype(np.float32))
    if min(across, down) < 1:
        return None
    right = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    axes = np.array([right, (-right[1], right[0])])
    corners = (UNIT_SQUARE - 0.5) * (across, down) @ axes + (x, y)
    above = Shot(0, image).colour_patch(geometry.to_picture(corners), (round(across), round(down)))
    stickers = [Point(*((geometry.pose(seen).at - corners[0]) @ axes.T).tolist()) for seen in sightings]
    return _judged(above, stickers)


def _judged(above: Image, stickers: list[Point]) -> Backs:
    """From a picture as if taken from straight above, at a pixel to the millimetre."""
    outlines, cardless = all_cards(above), np.full(above.shape[:2], 255, np.uint8)
    for outline in outlines:
        cv2.fillConvexPoly(cardless, np.rint(card_corners(outline.pose)).astype(np.int32), (0,))
    palette, backs = Palette(above, cardless), Backs.UNSEEN
    for outline in outlines:
        if not any(on_card(outline.pose, sticker) for sticker in stickers):
            area, inside = within(cut_out(np.array(card_corners(outline.pose, -INSET_MM))), above)
            alike = share(palette.holds_in_shade(above[area]), inside)
            if outline.runs_on and alike > CLOTH_SHARE:
                continue
            if alike <= LIKE_TABLE_SHARE:
                return Backs.DISTINCT
            backs = Backs.LIKE_TABLE
    return backs
