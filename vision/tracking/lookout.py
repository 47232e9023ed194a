"""Which parts of a frame are worth reading: what changed and now lies still, and everything else now and then."""

from collections.abc import Sequence
from typing import cast

import cv2
import numpy as np

from markers.numbers import SEAT_CODE_MM, Style
from vision.frame import Image
from vision.readers import read_region
from vision.readers.request import Request
from vision.sighting import Box, Sighting, distinct, grey
from vision.tracking.background import Foreground
from vision.tracking.glance import Glance, boxes, contrast, grown, opened

STICKER_CONTRAST = 0.14
"""Share of white that a sticker's detail spans in a glance. Raising it reads fewer arms, and faint stickers later."""
SWEEP_S = 0.9
SWEEP_TILES = 4
"""One of so many by so many tiles is read this often, whether or not it changed. Raising the time saves work."""
THOROUGH_TILE = 7
"""Every so manyth tile is read thoroughly. Raising it leaves a hard sticker that nobody touches unread for longer."""
THOROUGH_MM2 = 250.0**2
"""Larger changes are read the quick way only. Raising it makes a look at a tidied table slow."""


class Lookout:
    def __init__(self, glance: Glance, style: Style, mirrored: bool, px_per_mm: float) -> None:
        self.style, self.mirrored = style, mirrored
        self._px_per_mm = px_per_mm
        self._examined = glance.image.copy()
        self._swept = glance.t
        self._tile = 0
        self._urgent_tiles = 0

    def read(self, image: Image, box: Box, known: Sequence[Box] = (), *, thorough: bool = False) -> list[Sighting]:
        middles = tuple(sticker.middle for sticker in known)
        request = Request(thorough, self.mirrored, SEAT_CODE_MM * self._px_per_mm, middles)
        return read_region(image, box, self.style, request)

    def sweep_soon(self) -> None:
        """Read the whole picture thoroughly, a tile at each look so that no look takes long."""
        self._urgent_tiles = SWEEP_TILES**2

    def search(self, image: Image, glance: Glance, foreground: Foreground, known: Sequence[Box]) -> list[Sighting]:
        """Stickers that may be new. `known` are those already in plain view."""
        reach = 0.6 * SEAT_CODE_MM * self._px_per_mm
        places = _merged([box.scaled(1 / glance.zoom).grown(reach) for box in self._stopped(glance, foreground, known)])
        found = [sighting for box in places for sighting in self.read(image, box, known)]
        for box in foreground.settled:
            # A card laid down has usually been read by now. What is left is one that is hard to read, or none.
            explained = any(box.holds(seen) for seen in (*known, *(Box.around(s.corners) for s in found)))
            if min(box.right - box.left, box.bottom - box.top) >= reach / 2:
                thorough = not explained and box.area <= THOROUGH_MM2 * self._px_per_mm**2
                found += self.read(image, box.grown(reach), known, thorough=thorough)
        if self._urgent_tiles or glance.t - self._swept >= SWEEP_S:
            self._swept, self._tile = glance.t, self._tile + 1
            thorough = self._urgent_tiles > 0 or self._tile % THOROUGH_TILE == 0
            self._urgent_tiles = max(self._urgent_tiles - 1, 0)
            found += self.read(image, _tile(image, self._tile).grown(1.2 * reach), thorough=thorough)
        return distinct(found)

    def _stopped(self, glance: Glance, foreground: Foreground, known: Sequence[Box]) -> list[Box]:
        """Detail that is new, still, and not yet read."""
        if not cv2.countNonZero(foreground.changed):
            np.copyto(self._examined, glance.image)
            return []
        still = ~grown(glance.moved, 1)
        due = glance.differs_from(self._examined) & still & foreground.changed
        cv2.copyTo(glance.image, still, self._examined)
        if not cv2.countNonZero(due):
            return []
        detail = cv2.threshold(contrast(grey(glance.image)), STICKER_CONTRAST * glance.white, 255, cv2.THRESH_BINARY)[1]
        # A sticker is detail throughout, where an arm or a card's edge has only a line of it.
        due &= opened(cast(Image, detail), 4)
        for box in known:
            glance.part(due, box)[:] = 0
        return [box.grown(-2) for box in boxes(grown(due, 2)) if cv2.countNonZero(due[box.slices]) > 2]


def _tile(image: Image, index: int) -> Box:
    row, column = divmod(index % SWEEP_TILES**2, SWEEP_TILES)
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
