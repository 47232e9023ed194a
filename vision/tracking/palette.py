"""The colours of the table itself, for the places where it has never been seen bare."""

from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frame import Image
from vision.tracking.masks import as_mask

TABLE_SHARE = 0.012
"""A colour is the table's when this share of the picture is close to it. Raising it loses a cloth's rarer colours."""

_BITS = 5


class Palette:
    def __init__(self, image: Image, mask: Image) -> None:
        """Learned from where the mask is set."""
        counts = np.bincount(_bins(image[::2, ::2])[mask[::2, ::2] > 0], minlength=1 << 3 * _BITS)
        near = counts.reshape((1 << _BITS,) * 3).astype(np.float32) / max(counts.sum(), 1)
        near = cast(
            NDArray[np.float32], cv2.boxFilter(near, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
        )
        spread = near.copy()
        spread[..., 1:] += near[..., :-1]
        spread[..., :-1] += near[..., 1:]
        self._shares = spread.ravel()

    def commonness(self, image: Image) -> NDArray[np.float32]:
        """For each pixel, the share of the table that has about its colour."""
        return self._shares.take(_bins(image))

    def holds(self, image: Image) -> Image:
        return as_mask(self.commonness(image) >= TABLE_SHARE)


def _bins(image: Image) -> NDArray[np.uint16]:
    coarse = (image >> 8 - _BITS).astype(np.uint16)
    return cast(NDArray[np.uint16], coarse[..., 0] << 2 * _BITS | coarse[..., 1] << _BITS | coarse[..., 2])
