"""A lamp that flickers. The camera takes its rows one after another, so the flicker shows as bands that roll."""

from collections import deque

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frame import Image
from vision.sighting import grey

BAND_DEPTH = 0.025
"""By what share the usual row's light changes between two pictures, next to the others'. Raising it lets more pass."""
BANDED_PAIRS = 3
"""So many pairs of pictures must show bands. Lowering it takes a bumped camera for flicker."""

_LINES = 72
_STRIPS = 4


class Flicker:
    def __init__(self, pairs: int | None) -> None:
        """It goes by the latest so many pairs of pictures, or by all."""
        self._banded: deque[bool] = deque(maxlen=pairs)
        self._before: NDArray[np.float32] | None = None

    def see(self, image: Image) -> None:
        sample = cv2.resize(cv2.resize(image, (4 * _LINES,) * 2), (_LINES,) * 2, interpolation=cv2.INTER_AREA)
        light = np.log(grey(np.asarray(sample, np.uint8)) + np.float32(8))
        if self._before is not None:
            change = light - self._before
            # A phone held upright has its rows running down the picture.
            self._banded.append(max(_band_depth(change), _band_depth(change.T)) >= BAND_DEPTH)
        self._before = light

    @property
    def seen(self) -> bool:
        return sum(self._banded) >= BANDED_PAIRS


def _band_depth(change: NDArray[np.float32]) -> float:
    """A band runs across the whole picture, as no arm or shadow does, so only what all strips agree on counts."""
    strips = np.median(change.reshape(_LINES, _STRIPS, -1), axis=2)
    strips -= np.median(strips, axis=0)
    return float(np.median(np.maximum(strips.min(axis=1), -strips.max(axis=1))))
