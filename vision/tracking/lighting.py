"""Telling a change of light from a change of things."""

import math
from typing import cast

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.frame import Image
from vision.sighting import grey
from vision.tracking.glance import Glance
from vision.tracking.masks import above, as_mask, beyond, closed

FLICKER_SHARE = 0.25
"""How much brighter or darker than the rest a band of rows can be. Raising it takes wide shadows for flicker."""
STEADY_SHARE = 0.012
"""A smaller change of light is left alone, which saves time."""
STEADY_S = 0.5
"""A steady light is not measured again for this long, unless the whole picture changes."""
AGREED_RATIO = 1.35
"""When the middle half of the picture disagrees by more, something large is in the way."""
BURNT_LEVEL = 248
TINT_LEVELS = 3.5
TINT_SHARE = 0.04
"""A shadow changes a colour's balance by less than these levels plus this share. Raising them hides dark hands."""
LAMP_TINT_SHARE = 0.09
"""And by this share of the light that it takes away, since two lamps are seldom of one colour."""
DEEPEST_SHADOW = 0.2
BRIGHTEST_LIGHT = 1.1
"""Shares of the usual light."""
LEAST_GRAIN_LEVELS = 0.8
"""Fainter grain does not survive compression. Lowering it takes shadows for hands."""
MOST_GRAIN = 0.03
"""A share of the brightness."""
GRAIN_KEPT = 0.65
GRAIN_LOST = 0.25
"""With more of its grain left the table is only lit otherwise, and with less it is covered."""

_GRAIN_WINDOW = (7, 7)
_LEAST_GRAIN = (LEAST_GRAIN_LEVELS / (np.arange(256, dtype=np.float32) + 6)) ** 2
_LOG = np.log(np.arange(256, dtype=np.float32) + 6)


class Exposure:
    """Undoes the camera's exposure and white balance, and the rolling bands of a flickering lamp."""

    def __init__(self) -> None:
        self.gain: NDArray[np.float32] = np.ones(3, np.float32)
        """By which each colour is multiplied."""
        self._steady_until = -math.inf

    def undone(self, glance: Glance, ground: Image) -> Image:
        """A glance in the light in which the ground was learned."""
        image, white = glance.image, glance.white
        if glance.t < self._steady_until and glance.unrest <= 1:
            return image
        ratios = (ground[1::4, 3::8] + np.float32(1)) / (image[1::4, 3::8] + np.float32(1))
        if not ratios.size:
            return image
        ranked = np.sort(ratios[::2].reshape(-1, 3), axis=0)
        low, usual, high = (ranked[len(ranked) * quarter // 4] for quarter in (1, 2, 3))
        if (high / low).max() < AGREED_RATIO:
            self.gain = usual
        bands = _bands(ratios[..., 1] / self.gain[1])
        if np.abs(bands - 1).max() > STEADY_SHARE:
            rows = cv2.resize((bands[:, None] * self.gain)[:, None], (1, len(image)))
            gains = cv2.repeat(rows, 1, image.shape[1])
            lit = cv2.multiply(image, gains, dtype=cv2.CV_8U)
        elif np.abs(self.gain - 1).max() > STEADY_SHARE / 2:
            lit = cv2.transform(image, np.diag(self.gain))
        else:
            self._steady_until = glance.t + STEADY_S
            return image
        if white >= BURNT_LEVEL:
            # What is burnt out is at least so bright, and may well be as bright as it was.
            lit = cv2.max(lit, cv2.min(ground, cv2.threshold(image, BURNT_LEVEL, 255, cv2.THRESH_BINARY)[1]))
        return cast(Image, lit)


def more_than_light(now: Image, before: Image) -> Image:
    """Mask of where a change would be a thing, and not a shadow or a glare.

    The table's grain shows through light and shade, and not through a hand. Where it has none, colour must tell.
    """
    level_now, level_before = (cv2.cvtColor(image, cv2.COLOR_BGR2GRAY) for image in (now, before))
    grain_now, grain_before = _grain(level_now), _grain(level_before)
    there = cv2.blur(grain_before * grain_before, _GRAIN_WINDOW)
    kept = cv2.blur(grain_now * grain_before, _GRAIN_WINDOW)
    grained = there > cv2.LUT(cv2.min(level_now, level_before), _LEAST_GRAIN)
    light, lost = as_mask(grained & (kept > GRAIN_KEPT * there)), as_mask(grained & (kept < GRAIN_LOST * there))
    colourless = not cv2.norm(now[..., 0], now[..., 2], cv2.NORM_INF)
    return ~light if colourless else (tinted(now, before) | lost) & ~light


def roughly_more_than_light(now: Image, before: Image) -> Image:
    """The same from a quarter of the pixels, for large areas."""
    coarse = closed(more_than_light(now[::2, ::2].copy(), before[::2, ::2].copy()), 3)
    return above(cv2.resize(coarse, now.shape[1::-1]), 0)


def tinted(now: Image, before: Image) -> Image:
    """Mask of where no shadow gives this colour.

    By the camera's tone curve, a shadow takes an equal share of each colour, equally many levels, or in between.
    """
    unit = 255 / BRIGHTEST_LIGHT
    left = np.maximum(cv2.divide(grey(now), grey(before), scale=unit), np.uint8(unit * DEEPEST_SHADOW))
    by_share = cv2.multiply(before, cv2.cvtColor(left, cv2.COLOR_GRAY2BGR), scale=1 / unit)
    taken = cv2.subtract(before, by_share)
    by_levels = cv2.subtract(before, cv2.cvtColor(cv2.cvtColor(taken, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR))
    nearest = cv2.min(cv2.max(now, cv2.min(by_share, by_levels)), cv2.max(by_share, by_levels))
    allowed = cv2.addWeighted(now, TINT_SHARE, taken, LAMP_TINT_SHARE, TINT_LEVELS)
    return beyond(cv2.subtract(cv2.absdiff(now, nearest), allowed), 0)


def _grain(levels: MatLike) -> NDArray[np.float32]:
    """Fine detail as a share of the brightness, which no shadow alters. Clipped, so that edges do not outweigh it."""
    log = cv2.LUT(levels, _LOG)
    return np.asarray(log - cv2.blur(log, (3, 3)), np.float32).clip(-MOST_GRAIN, MOST_GRAIN)


def _bands(ratios: NDArray[np.float32]) -> NDArray[np.float32]:
    """For each row, the median of those ratios that flicker could account for."""
    ranked = np.sort(np.where(np.abs(ratios - 1) < FLICKER_SHARE, ratios, np.float32(np.inf)), axis=1)
    counts = np.isfinite(ranked).sum(axis=1)
    middles = np.where(4 * counts > ratios.shape[1], ranked[np.arange(len(ranked)), counts // 2], np.float32(1))
    return cast(NDArray[np.float32], cv2.blur(middles[:, None], (1, 3)).ravel())
