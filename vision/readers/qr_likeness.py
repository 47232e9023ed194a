"""A QR sticker that zbar gives up on, told by its likeness to our 250 codes. That reads past a printer's streaks."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from markers.codes import cells
from markers.numbers import NUMBERS, Style
from vision.frame import Image

MODULES = 21
LIKENESS = 0.65
"""Least correlation of the data modules with a code's. Another QR code, however near its text, reaches about 0.5."""
LEAD = 0.2
"""By how much the likest code must beat the next. Raising it loses soft stickers."""

_DATA = np.ones((MODULES, MODULES), bool)
_DATA[:9, :9] = _DATA[:9, -8:] = _DATA[-8:, :9] = _DATA[6] = _DATA[:, 6] = False


def likest(patch: Image, module_px: int, margin_px: int) -> tuple[int, bool] | None:
    """The number, and whether it is mirrored, of an upright code that is placed to within a third of a module."""
    side = MODULES * module_px
    starts = range(margin_px - 1, margin_px + 2)
    tries = [
        cv2.resize(patch[y : y + side, x : x + side], (MODULES, MODULES))[_DATA].astype(np.float32)
        for y in starts
        for x in starts
    ]
    seen = np.mean(tries, axis=1, keepdims=True) - tries
    seen /= np.linalg.norm(seen, axis=1, keepdims=True) + 1
    likeness = np.einsum("tm,km->tk", seen, _codes()).max(axis=0)
    second, best = np.argsort(likeness)[-2:].tolist()
    if likeness[best] < max(LIKENESS, likeness[second] + LEAD):
        return None
    mirrored, number = divmod(best, len(NUMBERS))
    return number, bool(mirrored)


@cache
def _codes() -> NDArray[np.float32]:
    """The plain codes and then the mirrored ones: their data modules, with mean 0 and length 1."""
    plain = np.array([cells(number, Style.QR) for number in NUMBERS], np.float32)
    codes = np.concatenate([plain, plain.transpose(0, 2, 1)])[:, _DATA]
    codes -= codes.mean(axis=1, keepdims=True)
    return np.asarray(codes / np.linalg.norm(codes, axis=1, keepdims=True), np.float32)
