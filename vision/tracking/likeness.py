"""Whether a sticker is still in its place, told from its pixels at a small part of the cost of reading it."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from markers.numbers import Style
from vision.frame import Image
from vision.readers.light import without_shadows
from vision.sighting import Box, Sighting, squared_up

SAME = 0.88
"""Correlation that no other code reaches. Raising it costs more reading; lowering it misses a swapped card."""
SAME_IN_OTHER_LIGHT = 0.8
"""The same once shadows are taken out."""
DETAIL_LEVELS = 5.0
"""Spread of levels below which a place is bare. Raising it skips a last try at stickers in deep shadow."""
BURNT_LEVEL = 245
DARK_LEVEL = 12
"""A place that is mostly above the one or wholly below the other cannot show what lies there."""

_SIDE_PX = {Style.ARUCO: 24, Style.QR: 42}


@dataclass(slots=True, eq=False)
class Likeness:
    sighting: Sighting
    patch: Image
    compared: float
    """When it was last held against the picture."""
    box: Box = field(init=False)

    def __post_init__(self) -> None:
        self.box = Box.around(self.sighting.corners)

    @classmethod
    def take(cls, t: float, image: Image, sighting: Sighting) -> "Likeness":
        return cls(sighting, _patch(image, sighting), t)

    def shows(self, image: Image) -> bool:
        return _correlation(_patch(image, self.sighting), self.patch) >= SAME

    def shows_in_other_light(self, image: Image) -> bool:
        now, before = (without_shadows(p, len(p) / 12) for p in (_patch(image, self.sighting), self.patch))
        return _correlation(now, before) >= SAME_IN_OTHER_LIGHT

    def has_detail(self, image: Image) -> bool:
        """Whether there is anything in the place that could be read."""
        return float(_patch(image, self.sighting).std()) >= DETAIL_LEVELS

    def unreadable(self, image: Image) -> bool:
        """Whether the place is burnt out, black or outside the picture."""
        if not Box.whole(image).grown(1).holds(self.box):
            return True
        patch = _patch(image, self.sighting)
        return bool(np.quantile(patch, 0.3) >= BURNT_LEVEL or patch.max() <= DARK_LEVEL)


def _patch(image: Image, sighting: Sighting) -> Image:
    return squared_up(image, sighting.corners, _SIDE_PX[sighting.style])


def _correlation(patch: Image, other: Image) -> float:
    (mean,), (spread,) = cv2.meanStdDev(patch)
    (other_mean,), (other_spread,) = cv2.meanStdDev(other)
    together = float(np.dot(patch.ravel().astype(np.float64), other.ravel())) / patch.size - mean[0] * other_mean[0]
    return float(together / (spread[0] * other_spread[0] + 1))
