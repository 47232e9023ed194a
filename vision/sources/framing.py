"""Keeps a source's picture framed as it began, so that the table stays where it was in it."""

import math
from typing import cast

import cv2
import numpy as np

from vision.frame import Image
from vision.sighting import Box, grey
from vision.sources.bars import FRINGE_PX, is_blank, within_bars

BARS_CHECK_S = 0.3
"""Bars are looked for this often, and change once two looks agree. Raising it follows a change later."""
SAME_SHAPE = 0.02
"""Pictures whose proportions differ by less show the same view. Raising it lets a stretched one pass for it."""
ENOUGH_PX = 1280
"""A picture with a shorter long side takes any larger size it is offered, at the price of finding the table anew."""
CHANGE_LEVELS = 12
TURNED_SHARE = 0.08
"""When this share of a thumbnail changes by so many levels at once, the picture may have turned."""
BETTER_FIT = 4
"""It has, if turning it back leaves so many times less changed. Raising it misses a turn while arms are moving."""

_THUMBNAIL_PX = 48
_WAYS = [(turns, mirrored) for mirrored in (False, True) for turns in range(4)]
_TURNS = (None, cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_COUNTERCLOCKWISE)


class Framing:
    """Cuts off bars, and undoes a later change of size, a quarter or half turn, or a mirroring."""

    def __init__(self) -> None:
        self.holds = True
        """False lets the picture change, for someone who is setting the camera up."""
        self._shape: tuple[int, ...] = ()
        self._box = self._proposed = Box(0, 0, 0, 0)
        self._bars_checked = -math.inf
        self._way = _WAYS[0]
        self._size: tuple[int, int] | None = None
        self._thumbnail: Image | None = None

    def apply(self, t: float, image: Image) -> Image:
        image = self._without_bars(t, image)
        if not self.holds:
            return image
        self._follow_turn(image)
        return self._at_held_size(_turned(image, *self._way))

    def _without_bars(self, t: float, image: Image) -> Image:
        fresh = image.shape != self._shape
        if fresh or t - self._bars_checked >= BARS_CHECK_S:
            if (box := within_bars(image)) is not None:
                if fresh or (_alike(box, self._proposed) and not _alike(box, self._box)):
                    self._box = box
                self._shape, self._proposed, self._bars_checked = image.shape, box, t
            elif fresh:
                return image
        return np.ascontiguousarray(image[self._box.slices])

    def _follow_turn(self, image: Image) -> None:
        sample = cv2.resize(image, (2 * _THUMBNAIL_PX,) * 2)
        thumbnail = grey(cast(Image, cv2.resize(sample, (_THUMBNAIL_PX,) * 2, interpolation=cv2.INTER_AREA)))
        if is_blank(thumbnail):
            return
        if (before := self._thumbnail) is not None and (size := self._size) is not None:
            ways = [way for way in _WAYS if _same_shape(_size_of(image, way[0]), size)]
            changed = _changed(_turned(thumbnail, *self._way), before) if self._way in ways else 1.0
            if ways and changed >= TURNED_SHARE:
                least, way = min((_changed(_turned(thumbnail, *way), before), way) for way in ways)
                if BETTER_FIT * least <= changed:
                    self._way = way
        self._thumbnail = _turned(thumbnail, *self._way)

    def _at_held_size(self, image: Image) -> Image:
        size, held = _size_of(image), self._size
        if held is None or not _same_shape(size, held) or max(held) < min(max(size), ENOUGH_PX):
            self._size = held = size
        if size == held:
            return image
        return cast(Image, cv2.resize(image, held, interpolation=cv2.INTER_AREA if size > held else cv2.INTER_CUBIC))


def _turned(image: Image, turns: int, mirrored: bool) -> Image:
    turned = image if (turn := _TURNS[turns]) is None else cv2.rotate(image, turn)
    return cast(Image, cv2.flip(turned, 1) if mirrored else turned)


def _size_of(image: Image, turns: int = 0) -> tuple[int, int]:
    height, width = image.shape[:2]
    return (height, width) if turns % 2 else (width, height)


def _same_shape(size: tuple[int, int], other: tuple[int, int]) -> bool:
    return abs(math.log(size[0] * other[1] / (size[1] * other[0]))) < SAME_SHAPE


def _changed(thumbnail: Image, other: Image) -> float:
    return np.count_nonzero(cv2.absdiff(thumbnail, other) > CHANGE_LEVELS) / thumbnail.size


def _alike(box: Box, other: Box) -> bool:
    return math.dist(box, other) <= 2 * FRINGE_PX
