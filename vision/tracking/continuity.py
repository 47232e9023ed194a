"""Whether the picture has been there all along."""

import cv2
import numpy as np

from vision.tracking.glance import Glance
from vision.tracking.masks import boxes, grown

GAP_S = 0.8
"""A move can be made in this time. Lowering it withholds fouls after mere stutters."""
BLACK_LEVEL = 16
"""A picture with nothing brighter shows nothing."""
FLAT_LEVELS = 3.0
"""So does one whose levels spread less: a covered lens, or a stream's grey filler."""
MOTION_SHARE = 0.01
"""Share of the picture that changes when an arm is in mid-sweep, which never stops dead by itself."""
JUMP_PX = 14
"""Size in a glance of a change that no noise makes, margin included."""


class Continuity:
    def __init__(self) -> None:
        self.black = False
        self.frozen = False
        self._last: Glance | None = None
        self._good: float | None = None
        self._fresh = 0.0
        self._in_motion = False
        self._interrupted = False

    def check(self, glance: Glance, arm_in_view: bool) -> bool:
        """Whether this picture is worth looking at. `arm_in_view` is of the one before."""
        last, self._last = self._last, glance
        self.black = glance.white < BLACK_LEVEL or float(cv2.meanStdDev(glance.image)[1].max()) < FLAT_LEVELS
        if last is not None and np.array_equal(glance.image, last.image):
            # A still table repeats exactly in a compressed video, so repeating alone proves nothing.
            self.frozen = self._in_motion and arm_in_view and not self.black and glance.t - self._fresh >= GAP_S
        else:
            if self._good is not None and glance.t - self._fresh >= GAP_S and (self.frozen or _jumped(glance)):
                self._good = min(self._good, self._fresh)
            self.frozen, self._fresh = False, glance.t
            self._in_motion = cv2.countNonZero(glance.moved) > MOTION_SHARE * glance.moved.size
        return not (self.black or self.frozen)

    def interrupt(self) -> None:
        """The table had to be found anew, which is a gap however short."""
        self._interrupted = True

    def followed(self, t: float) -> float | None:
        """The table was followed in this picture. Gives the start of the gap that it ends, if any."""
        since, self._good = self._good, t
        interrupted, self._interrupted = self._interrupted, False
        return since if since is not None and (interrupted or t - since >= GAP_S) else None


def _jumped(glance: Glance) -> bool:
    """Whether something changed that no arm from the picture's edge accounts for."""
    height, width = glance.moved.shape
    solid = cv2.morphologyEx(glance.moved, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)).astype(np.uint8)
    return any(
        min(box.right - box.left, box.bottom - box.top) >= JUMP_PX
        and min(box.left, box.top, width - box.right, height - box.bottom) > 0
        and cv2.countNonZero(solid[box.slices]) > box.area / 5
        for box in boxes(grown(solid, 3))
    )
