"""Undoing uneven light and soft focus."""

from typing import cast

import cv2
import numpy as np

from vision.frame import Image

SHADOW_GAIN = 150.0
"""Grey levels for each e-fold of brightness. Raising it brings out faint codes, and noise with them."""

_LOG = np.log(np.arange(256, dtype=np.float32) + 4)


def without_shadows(picture: Image, sigma_px: float) -> Image:
    """A shadow multiplies brightness, so it falls away from the logarithm when the local mean is taken off."""
    log = cv2.LUT(picture, _LOG)
    # Two box blurs are close to a Gaussian, at a cost that does not grow with its width.
    box = (int(sigma_px * 2.45) | 1,) * 2
    mean = cv2.blur(cv2.blur(log, box), box)
    return cast(Image, cv2.addWeighted(log, SHADOW_GAIN, mean, -SHADOW_GAIN, 128, dtype=cv2.CV_8U))


def sharpened(picture: Image, sigma_px: float, amount: float) -> Image:
    kernel = cv2.getGaussianKernel(2 * round(2 * sigma_px) + 1, sigma_px)
    return cast(Image, cv2.addWeighted(picture, 1 + amount, cv2.sepFilter2D(picture, -1, kernel, kernel), -amount, 0))


def resized(picture: Image, factor: float) -> Image:
    if factor == 1:
        return picture
    blend = cv2.INTER_CUBIC if factor > 1 else cv2.INTER_AREA
    return cast(Image, cv2.resize(picture, None, fx=factor, fy=factor, interpolation=blend))
