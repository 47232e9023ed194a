"""Which parts of a frame are worth reading: what changed and now lies still, and everything else now and then."""

from collections.abc import Sequence

import cv2
import numpy as np

from markers.numbers import SEAT_CODE_MM, Style
from vision.readers.request import Request
from vision.sighting import Box, Points, Sighting, distinct, grey
from vision.tracking.glance import Glance
from vision.tracking.ground import Foreground
from vision.tracking.masks import above, beyond, boxes, contrast, grown, opened
from vision.tracking.shot import Shot

STICKER_CONTRAST = 0.14
"""Share of white that a sticker's detail spans in a glance. Raising it reads fewer arms, and faint stickers later."""
IN_HAND_MM = 68.0
"""How far from the fingertips the sticker of a card in them can be."""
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

    def read(self, shot: Shot, box: Box, known: Sequence[Box] = (), *, thorough: bool = False) -> list[Sighting]:
        middles = tuple(sticker.middle for sticker in known)
        request = Request(thorough, self.mirrored, SEAT_CODE_MM * self._px_per_mm, middles)
        return shot.read(box, self.style, request)

    def sweep_soon(self) -> None:
        """Read the whole picture thoroughly, a tile at each look so that no look takes long."""
        self._urgent_tiles = SWEEP_TILES**2

    def search(
        self, shot: Shot, glance: Glance, foreground: Foreground, known: Sequence[Box], hands: Points
    ) -> list[Sighting]:
        """Stickers that may be new. `known` are those already in plain view, and `hands` are fingertips."""
        reach = 0.6 * SEAT_CODE_MM * self._px_per_mm
        places = [box.scaled(1 / glance.zoom).grown(reach) for box in self._stopped(glance, foreground, known)]
        places = _merged(places + [Box.around(tip[None]).grown(IN_HAND_MM * self._px_per_mm) for tip in hands])
        found = [sighting for box in places for sighting in self.read(shot, box, known)]
        for box in foreground.settled:
            # A card laid down has usually been read by now. What is left is one that is hard to read, or none.
            explained = any(box.holds(seen) for seen in (*known, *(Box.around(s.corners) for s in found)))
            if min(box.right - box.left, box.bottom - box.top) >= reach / 2:
                thorough = not explained and box.area <= THOROUGH_MM2 * self._px_per_mm**2
                found += self.read(shot, box.grown(reach), known, thorough=thorough)
        if self._urgent_tiles or glance.t - self._swept >= SWEEP_S:
            self._swept, self._tile = glance.t, self._tile + 1
            thorough = self._urgent_tiles > 0 or self._tile % THOROUGH_TILE == 0
            self._urgent_tiles = max(self._urgent_tiles - 1, 0)
            found += self.read(shot, _tile(shot, self._tile).grown(1.2 * reach), thorough=thorough)
        return distinct(found)

    def _stopped(self, glance: Glance, foreground: Foreground, known: Sequence[Box]) -> list[Box]:
        """Detail that is new, still, and not yet read."""
        if not cv2.countNonZero(foreground.changed):
            np.copyto(self._examined, foreground.image)
            return []
        still = ~grown(foreground.moved, 1)
        due = beyond(cv2.absdiff(foreground.image, self._examined), glance.noise) & still & foreground.changed
        cv2.copyTo(foreground.image, still, self._examined)
        if not cv2.countNonZero(due):
            return []
        detail = above(contrast(grey(glance.image)), STICKER_CONTRAST * glance.white)
        # A sticker is detail throughout, where an arm or a card's edge has only a line of it.
        due &= opened(detail, 4)
        for box in known:
            glance.part(due, box)[:] = 0
        return [box.grown(-2) for box in boxes(grown(due, 2)) if cv2.countNonZero(due[box.slices]) > 2]


def _tile(shot: Shot, index: int) -> Box:
    row, column = divmod(index % SWEEP_TILES**2, SWEEP_TILES)
    down, across = (side // SWEEP_TILES for side in shot.image.shape[:2])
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
