"""A small copy of a frame, on which change is found cheaply."""

from dataclasses import dataclass
from typing import Self, cast

import cv2
import numpy as np

from vision.frame import Frame, Image
from vision.sighting import Box, grey

LONG_SIDE_PX = 320
"""About 4 mm a pixel. Raising it outlines fingers better, at a cost that grows with its square."""
NOISE_LEVELS = 6.0
NOISE_SHARE = 0.05
"""A change is a colour that differs by these levels plus this share of white. Raising them hides pale arms."""


@dataclass(frozen=True, slots=True, eq=False)
class Glance:
    t: float
    image: Image
    """Always in colour: an arm may be just as bright as the table."""
    zoom: float
    """Its pixels for each of the frame's."""
    white: float
    """The level of the brightest things in view."""
    moved: Image
    """Mask of what changed since the glance before."""
    before: float
    """When that was."""

    @classmethod
    def of(cls, frame: Frame, last: "Glance | None") -> Self:
        height, width = frame.image.shape[:2]
        zoom = LONG_SIDE_PX / max(width, height)
        across, down = max(round(width * zoom), 1), max(round(height * zoom), 1)
        # Averaging every pixel would cost as much as decoding them; sixteen for each small one are enough.
        small = cv2.resize(cv2.resize(frame.image, (2 * across, 2 * down)), (across, down), interpolation=cv2.INTER_AREA)
        image = cast(Image, small if small.ndim == 3 else cv2.cvtColor(small, cv2.COLOR_GRAY2BGR))
        counts = cv2.calcHist([grey(image)], [0], None, [256], [0, 256]).ravel().cumsum()
        white = float(np.searchsorted(counts, 0.998 * counts[-1]))
        if last is None or last.image.shape != image.shape:
            return cls(frame.t, image, zoom, white, np.zeros((down, across), np.uint8), frame.t)
        return cls(frame.t, image, zoom, white, _differing(image, last.image, white), last.t)

    def differs_from(self, other: Image) -> Image:
        return _differing(self.image, other, self.white)

    def touches(self, mask: Image, box: Box) -> bool:
        """Whether a mask of this size has anything in a box of the frame."""
        part = mask[box.scaled(self.zoom).slices]
        return part.size > 0 and cv2.countNonZero(part) > 0


def grown(mask: Image, by_px: int) -> Image:
    return cast(Image, cv2.dilate(mask, np.ones((2 * by_px + 1,) * 2, np.uint8)))


def contrast(image: Image) -> Image:
    """The range of levels about each pixel."""
    return cast(Image, cv2.morphologyEx(image, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))


def boxes(mask: Image) -> list[Box]:
    outlines = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return [Box(x, y, x + w, y + h) for x, y, w, h in map(cv2.boundingRect, outlines)]


def _differing(image: Image, other: Image, white: float) -> Image:
    noise = NOISE_LEVELS + NOISE_SHARE * white
    alike = cv2.inRange(cv2.absdiff(image, other), np.zeros(3), np.full(3, noise))
    return cast(Image, cv2.bitwise_not(alike))
