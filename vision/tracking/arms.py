"""The shape of an arm in a glance: where it comes in, and where its fingers are."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.frame import Image
from vision.sighting import Box, Points

RIM_PX = 2
"""What comes this near the edge of a glance reaches in from outside."""
FINGERS_PX = 6
"""How much of the far end is averaged, which is steadier than its one furthest pixel."""


@dataclass(frozen=True, slots=True, eq=False)
class Arm:
    """In the frame's pixels."""

    base: Points
    """Where it crosses the picture's edge."""
    tip: Points


def crossing(body: Image, box: Box, whole: Box) -> Points | None:
    """The middle of where a mask, cut out at `box`, meets the picture's edge."""
    inner = whole.grown(-RIM_PX)
    if inner.holds(box):
        return None
    rim = body.copy()
    rim[inner.shifted(-box.left, -box.top).slices] = 0
    ys, xs = np.nonzero(rim)
    return np.array([xs.mean() + box.left, ys.mean() + box.top]) if len(xs) else None


def far_end(body: Image, box: Box, base: Points) -> Points:
    points = np.asarray(cv2.findNonZero(body), np.float64).reshape(-1, 2) + box[:2]
    reach = np.hypot(*(points - base).T)
    return np.asarray(points[reach >= reach.max() - FINGERS_PX].mean(axis=0))
