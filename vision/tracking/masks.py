"""Small operations on masks, in which a pixel is 0 or 255."""

from collections.abc import Iterator
from functools import cache
from typing import cast

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.frame import Image
from vision.sighting import Box, Points


def as_mask(truths: NDArray[np.bool_]) -> Image:
    return truths.view(np.uint8) * np.uint8(255)


def grown(mask: MatLike, by_px: int) -> Image:
    return cast(Image, cv2.dilate(mask, _square(2 * by_px + 1)))


def opened(mask: MatLike, least_px: int) -> Image:
    """Without the parts that are thinner than this, which should be odd."""
    return cast(Image, cv2.morphologyEx(mask, cv2.MORPH_OPEN, _square(least_px)))


def closed(mask: MatLike, least_px: int) -> Image:
    """Without the gaps that are thinner than this, which should be odd."""
    return cast(Image, cv2.morphologyEx(mask, cv2.MORPH_CLOSE, _square(least_px)))


def above(levels: MatLike, level: float) -> Image:
    return cast(Image, cv2.threshold(levels, level, 255, cv2.THRESH_BINARY)[1])


def beyond(difference: MatLike, level: float) -> Image:
    """Where any colour is above a level."""
    return above(cv2.cvtColor(above(difference, level), cv2.COLOR_BGR2GRAY), 0)


def contrast(image: Image) -> Image:
    """The range of levels about each pixel."""
    return cast(Image, cv2.morphologyEx(image, cv2.MORPH_GRADIENT, _square(3)))


def boxes(mask: Image) -> list[Box]:
    outlines = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return [Box(x, y, x + w, y + h) for x, y, w, h in map(cv2.boundingRect, outlines)]


def extent(mask: Image) -> tuple[slice, slice] | None:
    """The part of a mask that has something in it, with a margin."""
    x, y, across, down = cv2.boundingRect(mask)
    return Box(x, y, x + across, y + down).grown(3).slices if across else None


def blobs(mask: Image, least_px2: float = 0) -> Iterator[tuple[Box, Image]]:
    """Each connected part of a mask, cut out."""
    outlines, nesting = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for index, outline in enumerate(outlines):
        if nesting[0, index, 3] < 0 and cv2.contourArea(outline) >= least_px2:
            x, y, across, down = cv2.boundingRect(outline)
            blob = np.zeros((down, across), np.uint8)
            cv2.drawContours(blob, outlines, index, (255,), cv2.FILLED, cv2.LINE_8, nesting, 1, (-x, -y))
            yield Box(x, y, x + across, y + down), blob


def cut_out(outline: Points) -> tuple[Box, Image]:
    """A convex shape as a mask of its own box."""
    box = Box.around(outline)
    mask = np.zeros((box.bottom - box.top, box.right - box.left), np.uint8)
    cv2.fillConvexPoly(mask, np.rint(outline - box[:2]).astype(np.int32), (255,))
    return box, mask


def within(shape: tuple[Box, Image], whole: Image) -> tuple[tuple[slice, slice], Image]:
    """Where a shape lies in a picture, and its mask without what sticks out."""
    box, mask = shape
    return box.slices, mask[Box.whole(whole).shifted(-box.left, -box.top).slices]


def share(mask: Image, inside: Image) -> float:
    """How much of `inside` a mask of the same size covers."""
    return cv2.countNonZero(mask & inside) / max(cv2.countNonZero(inside), 1) if inside.size else 0.0


@cache
def _square(side: int) -> Image:
    return np.ones((side, side), np.uint8)
