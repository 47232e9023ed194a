"""A sticker seen in one picture, and the parts of pictures that are read."""

from dataclasses import dataclass
from typing import NamedTuple, Self, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from markers.numbers import Style
from vision.frame import Image

Points = NDArray[np.float64]
"""Rows of x and y."""

UNIT_SQUARE: Points = np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])


class Box(NamedTuple):
    """An upright rectangle of pixels. Right and bottom lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, points: Points) -> Self:
        xs, ys = points.T.tolist()
        return cls(int(min(xs)), int(min(ys)), int(max(xs)) + 2, int(max(ys)) + 2)

    @classmethod
    def whole(cls, image: Image) -> Self:
        return cls(0, 0, image.shape[1], image.shape[0])

    @property
    def area(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)

    @property
    def middle(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    @property
    def slices(self) -> tuple[slice, slice]:
        """Indexes the part of a picture that lies in the box, which may stick out of it."""
        return slice(max(self.top, 0), max(self.bottom, 0)), slice(max(self.left, 0), max(self.right, 0))

    def grown(self, by: float) -> "Box":
        pad = round(by)
        return Box(self.left - pad, self.top - pad, self.right + pad, self.bottom + pad)

    def scaled(self, factor: float) -> "Box":
        left, top = round(self.left * factor), round(self.top * factor)
        return Box(left, top, max(round(self.right * factor), left + 1), max(round(self.bottom * factor), top + 1))

    def shifted(self, right: int, down: int) -> "Box":
        return Box(self.left + right, self.top + down, self.right + right, self.bottom + down)

    def holds(self, other: "Box") -> bool:
        return self.joined(other) == self

    def joined(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


@dataclass(frozen=True, slots=True, eq=False)
class Sighting:
    number: int
    style: Style
    corners: Points
    """Of the code, in pixels: its own top left, top right, bottom right and bottom left."""

    @property
    def middle(self) -> Points:
        return np.asarray(self.corners.sum(axis=0) / 4)

    @property
    def width(self) -> float:
        return float(cv2.arcLength(self.corners.astype(np.float32), True)) / 4

    @property
    def mirrored(self) -> bool:
        return bool(cv2.contourArea(self.corners.astype(np.float32), oriented=True) < 0)

    def at(self, corners: Points) -> "Sighting":
        return Sighting(self.number, self.style, corners)


def distinct(sightings: list[Sighting]) -> list[Sighting]:
    """The first sighting of each place."""
    kept: list[Sighting] = []
    places: list[complex] = []
    for sighting in sightings:
        place, reach = complex(*sighting.middle), sighting.width / 2
        if all(abs(place - other) > reach for other in places):
            kept.append(sighting)
            places.append(place)
    return kept


def holds_any(quad: Points, middles: list[complex]) -> bool:
    """Whether one of these lies about the middle of a quadrilateral."""
    a, b, c, d = (complex(x, y) for x, y in quad.tolist())
    middle, reach = (a + b + c + d) / 4, abs(a - c) / 4
    return any(abs(other - middle) < reach for other in middles)


def grey(image: Image) -> Image:
    return image if image.ndim == 2 else cast(Image, cv2.cvtColor(image, cv2.COLOR_BGR2GRAY))


def squaring(corners: Points, side: int, margin: int = 0) -> Points:
    """The homography from a square patch, with `side` pixels of code and a margin about it, to the picture."""
    square = UNIT_SQUARE * side + margin - 0.5
    return np.asarray(cv2.getPerspectiveTransform(square.astype(np.float32), corners.astype(np.float32)), np.float64)


def squared_up(image: Image, corners: Points, side: int, margin: int = 0, blend: int = cv2.INTER_LINEAR) -> Image:
    """A grey picture of a code as if seen upright from straight above."""
    size = (side + 2 * margin,) * 2
    flags = blend | cv2.WARP_INVERSE_MAP
    patch = cv2.warpPerspective(image, squaring(corners, side, margin), size, None, flags, cv2.BORDER_REPLICATE)
    return grey(cast(Image, patch))


def transformed(points: Points, homography: Points) -> Points:
    return np.asarray(cv2.perspectiveTransform(points.reshape(-1, 1, 2), homography), np.float64).reshape(-1, 2)
