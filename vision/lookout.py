"""Which parts of a frame are worth reading: what changed and now lies still, and everything else now and then."""

from collections.abc import Iterable
from typing import cast

import cv2
import numpy as np

from markers.numbers import SEAT_CODE_MM, Style
from vision.background import Foreground
from vision.frame import Image
from vision.glance import Glance, boxes, contrast, grown
from vision.readers import read_region
from vision.sighting import Box, Sighting, distinct, grey

STICKER_CONTRAST = 0.14
"""Share of white that a sticker's detail spans in a glance. Raising it reads fewer arms, and faint stickers later."""
SWEEP_S = 0.5
SWEEP_TILES = 4
"""One of so many by so many tiles is read this often, whether or not it changed. Raising the time saves work."""
THOROUGH_MM2 = 250.0**2
"""Larger changes are read the quick way only. Raising it makes a look at a tidied table slow."""


class Lookout:
    def __init__(self, glance: Glance, style: Style, mirrored: bool, px_per_mm: float) -> None:
        self.style, self.mirrored = style, mirrored
        self._px_per_mm = px_per_mm
        self._examined = glance.image.copy()
        self._swept = glance.t
        self._tile = 0

    def read(self, image: Image, box: Box, *, thorough: bool = False) -> list[Sighting]:
        thorough = thorough and box.area <= THOROUGH_MM2 * self._px_per_mm**2
        width = SEAT_CODE_MM * self._px_per_mm
        return read_region(image, box, self.style, thorough=thorough, mirrored=self.mirrored, width=width)

    def search(self, image: Image, glance: Glance, foreground: Foreground, known: Iterable[Box]) -> list[Sighting]:
        """Stickers that may be new. `known` are those already in plain view."""
        reach = 0.6 * SEAT_CODE_MM * self._px_per_mm
        places = _merged([box.scaled(1 / glance.zoom).grown(reach) for box in self._stopped(glance, foreground, known)])
        if glance.t - self._swept >= SWEEP_S:
            self._swept = glance.t
            places.append(self._next_tile(image).grown(2 * reach))
        found = [sighting for box in places for sighting in self.read(image, box)]
        for box in foreground.settled:
            if min(box.right - box.left, box.bottom - box.top) >= reach / 2:
                found += self.read(image, box.grown(reach), thorough=True)
        return distinct(found)

    def _stopped(self, glance: Glance, foreground: Foreground, known: Iterable[Box]) -> list[Box]:
        """Detail that is new, still, and not yet read."""
        still = cv2.bitwise_not(grown(glance.moved, 1))
        due = glance.differs_from(self._examined) & still & foreground.changed
        cv2.copyTo(glance.image, still, self._examined)
        if not cv2.countNonZero(due):
            return []
        detail = cv2.compare(contrast(grey(glance.image)), STICKER_CONTRAST * glance.white, cv2.CMP_GT)
        # A sticker is detail throughout, where an arm or a card's edge has only a line of it.
        due &= cast(Image, cv2.morphologyEx(detail, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8)))
        for box in known:
            due[box.scaled(glance.zoom).grown(1).slices] = 0
        return [box.grown(-2) for box in boxes(grown(due, 2)) if cv2.countNonZero(due[box.slices]) > 2]

    def _next_tile(self, image: Image) -> Box:
        self._tile = (self._tile + 1) % SWEEP_TILES**2
        row, column = divmod(self._tile, SWEEP_TILES)
        down, across = (side // SWEEP_TILES for side in image.shape[:2])
        return Box(column * across, row * down, (column + 1) * across, (row + 1) * down)


def _merged(places: list[Box]) -> list[Box]:
    """Boxes joined wherever one read is cheaper than two."""
    merged: list[Box] = []
    for box in places:
        while other := next((old for old in merged if old.joined(box).area <= old.area + box.area), None):
            merged.remove(other)
            box = box.joined(other)
        merged.append(box)
    return merged
