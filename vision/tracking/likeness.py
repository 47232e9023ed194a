"""Whether a sticker or a card is still in its place, told from its pixels at a small part of the cost of reading."""

from dataclasses import dataclass, field
from typing import Self

import cv2
import numpy as np

from markers.numbers import Style
from vision.frame import Image
from vision.readers.light import without_shadows
from vision.sighting import Box, Points, grey
from vision.tracking.shot import Shot

SAME = 0.88
"""Correlation that no other code reaches. Raising it costs more reading; lowering it misses a swapped card."""
SAME_IN_OTHER_LIGHT = 0.8
"""The same once shadows are taken out."""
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
    box: Box = field(init=False)

    def __post_init__(self) -> None:
        self.box = Box.around(self.corners)

    @classmethod
    def take(cls, shot: Shot, corners: Points, size: tuple[int, int]) -> Self:
        return cls(corners, grey(shot.patch(corners, size)), shot.t)

    def shows(self, shot: Shot) -> bool:
        return _correlation(self._now(shot), self.patch) >= SAME

    def shows_in_other_light(self, shot: Shot) -> bool:
        now, before = (without_shadows(p, len(p) / 12) for p in (self._now(shot), self.patch))
        return _correlation(now, before) >= SAME_IN_OTHER_LIGHT

    def has_detail(self, shot: Shot) -> bool:
        """Whether there is anything in the place that could be read."""
        return float(cv2.meanStdDev(self._now(shot))[1][0, 0]) >= DETAIL_LEVELS

    def unreadable(self, shot: Shot) -> bool:
        """Whether the place is burnt out, black or outside the picture."""
        if not Box.whole(shot.image).grown(1).holds(self.box):
            return True
        patch = self._now(shot)
        return bool(np.count_nonzero(patch >= BURNT_LEVEL) >= 0.7 * patch.size or patch.max() <= DARK_LEVEL)

    def _now(self, shot: Shot) -> Image:
        return grey(shot.patch(self.corners, (self.patch.shape[1], self.patch.shape[0])))


def _correlation(patch: Image, other: Image) -> float:
    (mean,), (spread,) = cv2.meanStdDev(patch)
    (other_mean,), (other_spread,) = cv2.meanStdDev(other)
    together = float(np.dot(patch.ravel().astype(np.float64), other.ravel())) / patch.size - mean[0] * other_mean[0]
    return float(together / (spread[0] * other_spread[0] + 1))
