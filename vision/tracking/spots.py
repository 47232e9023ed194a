"""Places in a glance as complex numbers, which turn and scale by multiplying."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frame import Image
from vision.sighting import Box

Spots = NDArray[np.complex128]


def about(place: complex, reach_px: float) -> Box:
    x, y = round(place.real), round(place.imag)
    return Box(x, y, x + 1, y + 1).grown(reach_px)


def spots_of(outline: cv2.typing.MatLike) -> Spots:
    return np.asarray(outline.reshape(-1, 2).astype(np.float64).view(np.complex128).ravel())


def edge_of(mask: Image) -> Spots:
    return spots_of(np.concatenate(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]))


def far_end(points: Spots, base: complex, depth_px: float) -> complex:
    reach = np.abs(points - base)
    return complex(points[reach >= reach.max() - depth_px].mean())
