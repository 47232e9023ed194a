"""The colours, grain and pattern of the table itself, for the places where it has never been seen bare."""

from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frame import Image
from vision.sighting import Box, grey
from vision.tracking.masks import above, as_mask, contrast

TABLE_SHARE = 0.012
"""A colour is the table's when this share of the picture is close to it. Raising it loses a cloth's rarer colours."""
BUSIER = 2.5
BUSIER_LEVELS = 6.0
"""A pattern with this many times the table's usual contrast, and these levels more, is not the table's."""
SHADES = 1.18 ** np.arange(-1, 8)
"""By which a shaded colour is brightened, in steps that miss none."""

REPEAT_SIDES = 3
"""A cloth's pattern comes again within so many times a card's size. Raising it costs time."""
REPEAT_SHARE = 0.3
"""Of the pattern's own contrast, by which it may differ there. Raising it takes a card for the cloth."""

_BITS = 5


class Palette:
    def __init__(self, image: Image, mask: Image) -> None:
        """Learned from where the mask is set."""
        counts = np.bincount(_bins(image[::2, ::2])[mask[::2, ::2] > 0], minlength=1 << 3 * _BITS)
        shares = counts.reshape((1 << _BITS,) * 3).astype(np.float32) / np.float32(max(int(counts.sum()), 1))
        near = cast(
            NDArray[np.float32], cv2.boxFilter(shares, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
        )
        spread = near.copy()
        spread[..., 1:] += near[..., :-1]
        spread[..., :-1] += near[..., 1:]
        self._shares = spread.ravel()
        self._busiest = BUSIER * float(np.median(_business(image)[::4, ::4])) + BUSIER_LEVELS

    def commonness(self, image: Image) -> NDArray[np.float32]:
        """For each pixel, the share of the table that has about its colour."""
        return self._shares.take(_bins(image))

    def holds(self, image: Image) -> Image:
        return as_mask(self.commonness(image) >= TABLE_SHARE)

    def strange(self, image: Image) -> Image:
        """Where a picture has not the table's colours, or is far busier than the table."""
        return ~self.holds(image) | above(_business(image), self._busiest)

    def holds_in_shade(self, image: Image) -> Image:
        return cast(Image, np.max([self.holds(cast(Image, cv2.convertScaleAbs(image, alpha=by))) for by in SHADES], 0))


def repeats(image: Image, area: tuple[slice, slice], table: Image, unlike: Image, noise: float) -> bool:
    """Whether part of a picture shows what a table does nearby, outside a mask. A pattern's edges have rare colours."""
    rows, columns = area
    patch, box = image[area], Box(columns.start, rows.start, columns.stop, rows.stop)
    near = box.grown(REPEAT_SIDES * max(patch.shape[:2])).slices
    barred = unlike.copy()
    barred[area] = 255
    errors = cv2.matchTemplate(table[near], patch, cv2.TM_SQDIFF)
    touching = cv2.dilate(barred[near], np.ones(patch.shape[:2], np.uint8), anchor=(0, 0))
    least = errors[touching[: errors.shape[0], : errors.shape[1]] == 0].min(initial=np.inf)
    return bool(least / patch.size < (REPEAT_SHARE * cv2.meanStdDev(patch)[1].mean()) ** 2 + noise**2)


def _business(image: Image) -> Image:
    return cast(Image, cv2.blur(contrast(grey(image)), (5, 5)))


def _bins(image: Image) -> NDArray[np.uint16]:
    coarse = (image >> 8 - _BITS).astype(np.uint16)
    return np.asarray(coarse[..., 0] << 2 * _BITS | coarse[..., 1] << _BITS | coarse[..., 2], np.uint16)
