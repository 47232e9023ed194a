"""A small copy of a frame, on which change is found cheaply."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self, cast

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.frame import Image
from vision.sighting import Box, grey
from vision.tracking.masks import beyond
from vision.tracking.shot import Shot

LONG_SIDE_PX = 320
"""About 4 mm a pixel. Raising it outlines fingers better, at a cost that grows with its square."""
NOISE_LEVELS = 6.0
NOISE_SHARE = 0.05
"""A change is a colour that differs by these levels plus this share of white. Raising them hides pale arms."""
GRAIN = 6.0
"""In a grainy picture a change must also be this many times the usual one."""
SPECKS_PX = 3
"""So many pixels may change in a picture in which nothing moves."""


@dataclass(frozen=True, slots=True, eq=False)
class Glance:
    t: float
    image: Image
    """Always in colour: an arm may be just as bright as the table."""
    zoom: float
    """Its pixels for each of the frame's."""
    white: float
    """The level of the brightest things in view."""
    noise: float
    """The most by which a colour differs when nothing has changed."""
    moved: Image
    """Mask of what changed since the glance before."""
    before: float
    """When that was."""
    unrest: float = 0.0
    """By how many levels a usual pixel has changed since."""

    @classmethod
    def of(cls, shot: Shot, last: "Glance | None") -> Self:
        height, width = shot.image.shape[:2]
        zoom = LONG_SIDE_PX / max(width, height)
        across, down = max(round(width * zoom), 1), max(round(height * zoom), 1)
        small = _shrunk(shot, (across, down))
        image = cast(Image, small if small.ndim == 3 else cv2.cvtColor(small, cv2.COLOR_GRAY2BGR))
        counts = cv2.calcHist([grey(image[::3])], [0], None, [256], [0, 256]).ravel().cumsum()
        white = float(np.searchsorted(counts, 0.998 * counts[-1]))
        noise = NOISE_LEVELS + NOISE_SHARE * white
        if last is None or last.image.shape != image.shape:
            return cls(shot.t, image, zoom, white, noise, np.zeros((down, across), np.uint8), shot.t)
        difference = cv2.absdiff(image, last.image)
        unrest = usual_level(difference)
        noise = min(max(noise, GRAIN * unrest), 2 * noise)
        return cls(shot.t, image, zoom, white, noise, beyond(difference, noise), last.t, unrest)

    @property
    def still(self) -> bool:
        return cv2.countNonZero(self.moved) <= SPECKS_PX

    def part(self, mask: Image, box: Box) -> Image:
        """What a mask of this size has in a box of the frame."""
        return mask[_area(box, self.zoom)]

    def touches(self, mask: Image, box: Box) -> bool:
        part = self.part(mask, box)
        return part.size > 0 and cv2.countNonZero(part) > 0


def _shrunk(shot: Shot, size: tuple[int, int]) -> MatLike:
    """Averaging every pixel would cost as much as decoding them; four for each small one are enough."""
    if not shot.swayed:
        return cv2.resize(shot.image, size)
    step = shot.image.shape[1] / size[0]
    zoom, shift = shot.zoom * complex(step), shot.shift + shot.zoom * (step - 1) / 2 * (1 + 1j)
    sway = np.array([[zoom.real, -zoom.imag, shift.real], [zoom.imag, zoom.real, shift.imag]])
    return cv2.warpAffine(shot.image, sway, size, None, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE)


@lru_cache(maxsize=512)
def _area(box: Box, zoom: float) -> tuple[slice, slice]:
    """Kept, because every sticker's place is asked about several times in every look."""
    return box.scaled(zoom).slices


def usual_level(image: MatLike) -> float:
    """The median of a sample."""
    levels = np.sort(image[4::12, 4::12], axis=None)
    return float(levels[levels.size // 2]) if levels.size else 0.0
