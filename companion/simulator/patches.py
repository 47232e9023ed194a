"""Rectangles of a picture, and laying one picture over another."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import cv2
import numpy as np

from companion.simulator.lens import Points

Pixels = Any
"""An array of bytes. OpenCV's own annotations lose the element type at every call."""


class Rect(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, points: Points, margin: float) -> "Rect":
        (left, top), (right, bottom) = points.min(axis=0) - margin, points.max(axis=0) + margin
        return cls(int(left), int(top), int(right) + 1, int(bottom) + 1)

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    def grown(self, margin: int) -> "Rect":
        return Rect(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def meet(self, other: "Rect") -> "Rect | None":
        left, right = max(self.left, other.left), min(self.right, other.right)
        top, bottom = max(self.top, other.top), min(self.bottom, other.bottom)
        return Rect(left, top, right, bottom) if left < right and top < bottom else None

    def of(self, image: Pixels, covering: "Rect | None" = None) -> Pixels:
        """This part of an image that covers the whole picture, or only the given box of it. A view, not a copy."""
        x, y = covering[:2] if covering else (0, 0)
        return image[self.top - y : self.bottom - y, self.left - x : self.right - x]


@dataclass(frozen=True, slots=True)
class Patch:
    """Something to lay over a picture: the picture is multiplied by `keep` (255 is all), and `colour` is added."""

    box: Rect
    colour: Pixels
    """None for a shadow."""
    keep: Pixels

    def lay_on(self, image: Pixels, covering: Rect) -> None:
        if both := self.box.meet(covering):
            part = both.of(image, covering)
            cv2.multiply(part, both.of(self.keep, self.box), dst=part, scale=1 / 255)
            if self.colour is not None:
                cv2.add(part, both.of(self.colour, self.box), dst=part)

    def moved(self, right: int, down: int) -> "Patch":
        left, top, far, bottom = self.box
        return Patch(Rect(left + right, top + down, far + right, bottom + down), self.colour, self.keep)

    def lit(self, light: Pixels) -> "Patch":
        """In such shares of blue, green and red."""
        return Patch(self.box, cv2.transform(self.colour, np.diag(light)), self.keep)

    def shadow(self, light: int, blur_px: int) -> "Patch":
        """Of the same shape, leaving so much light of 255."""
        keep: Pixels = np.pad(self.keep, ((blur_px, blur_px), (blur_px, blur_px), (0, 0)), constant_values=255)
        keep = cv2.convertScaleAbs(cv2.blur(keep, (blur_px, blur_px)), alpha=1 - light / 255, beta=light)
        return Patch(self.box.grown(blur_px), None, keep)


def warped(sprite: Pixels, corners: Points, smear: tuple[int, int] = (1, 1)) -> Patch:
    """A sprite with an alpha channel, stretched to four corners and smeared by so many pixels across and down."""
    box = Rect.around(corners, 2 + max(smear) / 2)
    height, width = sprite.shape[:2]
    whole = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - 0.5
    # Drawn twice as large and then halved, so that a code's cells do not alias.
    mapping = cv2.getPerspectiveTransform(whole, ((corners - box[:2]) * 2 - 0.5).astype(np.float32))
    large = cv2.warpPerspective(sprite, mapping, (box.size[0] * 2, box.size[1] * 2))
    layer = cv2.blur(cv2.resize(large, box.size, interpolation=cv2.INTER_AREA), smear)
    return Patch(box, cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), cv2.cvtColor(255 - layer[..., 3], cv2.COLOR_GRAY2BGR))
