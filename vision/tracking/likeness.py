"""Whether a sticker or a card is still in its place, told from its pixels at a small part of the cost of reading."""

from dataclasses import dataclass, field
from typing import Self

import cv2
import numpy as np

from markers.numbers import Style
from vision.frame import Image
from vision.readers.light import without_shadows
from vision.sighting import Box, Points, grey
from vision.tracking.lighting import Exposure
from vision.tracking.shot import Shot

SAME = 0.88
"""Correlation that no other code reaches. Raising it costs more reading; lowering it misses a swapped card."""
SAME_IN_OTHER_LIGHT = 0.8
"""The same once shadows are taken out."""
SAME_TINT = 0.25
"""How far a card's balance of colour may change, as a logarithm. Lowering it hides cards under a second lamp."""
DETAIL_LEVELS = 5.0
"""Spread of levels below which a place is bare. Raising it skips a last try at stickers in deep shadow."""
BURNT_LEVEL = 245
DARK_LEVEL = 12
"""A place that is mostly above the one or wholly below the other cannot show what lies there."""

CODE_PX = {Style.ARUCO: (24, 24), Style.QR: (42, 42)}
CARD_PX = (32, 44)


@dataclass(slots=True, eq=False)
class Likeness:
    corners: Points
    patch: Image
    compared: float
    """When it was last held against the picture."""
    exposure: Exposure
    tint: complex | None
    """Of a card. Its picture is so faint that a shadow's edge across it can outweigh all else but its colour."""
    box: Box = field(init=False)

    def __post_init__(self) -> None:
        self.box = Box.around(self.corners)

    @classmethod
    def take(cls, shot: Shot, corners: Points, size: tuple[int, int], exposure: Exposure) -> Self:
        patch = shot.colour_patch(corners, size)
        return cls(corners, grey(patch), shot.t, exposure, _tint(patch, exposure) if size == CARD_PX else None)

    def shows(self, shot: Shot) -> bool:
        return _correlation(self._now(shot), self.patch) >= SAME and self._keeps_tint(shot)

    def shows_in_other_light(self, shot: Shot) -> bool:
        now, before = (without_shadows(p, len(p) / 12) for p in (self._now(shot), self.patch))
        return _correlation(now, before) >= SAME_IN_OTHER_LIGHT and self._keeps_tint(shot)

    def has_detail(self, shot: Shot) -> bool:
        """Whether there is anything in the place that could be read."""
        return float(cv2.meanStdDev(self._now(shot))[1][0, 0]) >= DETAIL_LEVELS

    def unreadable(self, shot: Shot) -> bool:
        """Whether the place is burnt out, black or outside the picture."""
        if not Box.whole(shot.image).grown(1).holds(self.box):
            return True
        patch = self._now(shot)
        return bool(np.count_nonzero(patch >= BURNT_LEVEL) >= 0.7 * patch.size or patch.max() <= DARK_LEVEL)

    def _keeps_tint(self, shot: Shot) -> bool:
        if self.tint is None:
            return True
        return abs(_tint(shot.colour_patch(self.corners, CARD_PX), self.exposure) - self.tint) <= SAME_TINT

    def _now(self, shot: Shot) -> Image:
        return grey(shot.patch(self.corners, (self.patch.shape[1], self.patch.shape[0])))


def _tint(patch: Image, exposure: Exposure) -> complex:
    blue, green, red = np.log(np.multiply(cv2.mean(patch)[:3], exposure.gain) + DARK_LEVEL)
    return complex(blue - green, red - green)


def _correlation(patch: Image, other: Image) -> float:
    (mean,), (spread,) = cv2.meanStdDev(patch)
    (other_mean,), (other_spread,) = cv2.meanStdDev(other)
    together = float(np.dot(patch.ravel().astype(np.float64), other.ravel())) / patch.size - mean[0] * other_mean[0]
    return float(together / (spread[0] * other_spread[0] + 1))
