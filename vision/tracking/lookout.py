"""Which parts of a frame are worth reading: what changed and now lies still, and everything else now and then."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from markers.numbers import SEAT_CODE_MM
from vision.readers.request import Request
from vision.sighting import Box, Sighting, distinct, grey
from vision.tracking.foreground import Foreground
from vision.tracking.glance import Glance
from vision.tracking.masks import above, beyond, boxes, contrast, extent, grown, opened
from vision.tracking.shot import Shot

STICKER_CONTRAST = 0.14
"""Share of white that a sticker's detail spans in a glance. Raising it reads fewer arms, and faint stickers later."""
PAPER_TINT_SHARE = 0.12
"""How far its colour may be from that of the seat cards."""
SWEEP_S = 1.5
SWEEP_TILES = 4
"""One of so many by so many tiles is read this often, whether or not it changed. Raising the time saves work."""
THOROUGH_TILE = 7
"""Every so manyth tile is read thoroughly. Raising it leaves a hard sticker that nobody touches unread for longer."""
THOROUGH_MM2 = 250.0**2
"""Larger changes are read the quick way only. Raising it makes a look at a tidied table slow."""
RECALL_S = 6.0
"""For so long after a sticker seemed to go, its place is read whenever a movement there has ended."""


@dataclass(slots=True, eq=False)
class _Recall:
    box: Box
    until: float
    moved: bool = True


class Lookout:
    def __init__(self, glance: Glance, sticker: Sighting, px_per_mm: float) -> None:
        """The others are taken to be like this sticker."""
        self.style, self.mirrored = sticker.style, sticker.mirrored
        paper = np.array(cv2.mean(glance.part(glance.image, Box.around(sticker.corners)))[:3]) + 1
        self._paper = np.outer(paper, paper) / (paper @ paper)
        self._px_per_mm = px_per_mm
        self._examined = glance.image.copy()
        self._swept = glance.t
        self._tile = 0
        self._urgent_tiles = 0
        self._recalls: list[_Recall] = []

    def read(self, shot: Shot, box: Box, known: Sequence[Box] = (), *, thorough: bool = False) -> list[Sighting]:
        middles = tuple(sticker.middle for sticker in known)
        request = Request(thorough, self.mirrored, SEAT_CODE_MM * self._px_per_mm, middles)
        return shot.read(box, self.style, request)

    def sweep_soon(self) -> None:
        """Read the whole picture thoroughly, a tile at each look so that no look takes long."""
        self._urgent_tiles = SWEEP_TILES**2

    def recall(self, t: float, box: Box) -> None:
        """A sticker may only have been under a hand like the table. When that goes, nothing there looks new."""
        self._recalls.append(_Recall(box, t + RECALL_S))

    def search(self, shot: Shot, glance: Glance, foreground: Foreground, known: Sequence[Box]) -> list[Sighting]:
        """Stickers that may be new. `known` are those already in plain view."""
        reach = 0.6 * SEAT_CODE_MM * self._px_per_mm
        due = self._due(glance, foreground, known)
        places = _merged([*(box.scaled(1 / glance.zoom).grown(reach) for box in due), *self._recalled(glance, reach)])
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

    def _recalled(self, glance: Glance, reach: float) -> list[Box]:
        self._recalls, due = [recall for recall in self._recalls if glance.t < recall.until], []
        for recall in self._recalls:
            moved, recall.moved = recall.moved, glance.touches(glance.moved, recall.box)
            due += [recall.box.grown(reach / 2)] * (moved and not recall.moved)
        return due

    def _due(self, glance: Glance, foreground: Foreground, known: Sequence[Box]) -> list[Box]:
        """What may be a sticker and is not yet read: at rest or in a hand."""
        area = extent(foreground.newcomers)
        if area is None:
            return []
        image, due = foreground.image[area], np.zeros_like(foreground.moved)
        due[area] = grown(beyond(cv2.absdiff(image, self._examined[area]), glance.noise), 1)
        # What moved is looked at once more, since it may have been a blur.
        cv2.copyTo(image, ~foreground.moved[area], self._examined[area])
        # A sticker is detail throughout, where an arm or a card's edge has only a line of it. Hair is not its colour.
        detail = above(contrast(grey(image)), STICKER_CONTRAST * glance.white)
        tint = cv2.absdiff(image, cv2.transform(image, self._paper))
        coloured = beyond(cv2.addWeighted(tint, 1, image, -PAPER_TINT_SHARE, 0), glance.noise / 2)
        due[area] &= opened(detail & ~coloured & grown(foreground.newcomers[area], 1), 3)
        for box in known:
            glance.part(due, box.grown(1 / glance.zoom))[:] = 0
        return [
            box.grown(-2)
            for box in boxes(grown(due & foreground.newcomers, 2))
            if cv2.countNonZero(due[box.slices]) > 2
        ]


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
