"""A frame seen as if the camera had not swayed."""

from dataclasses import dataclass, replace
from typing import cast

import cv2
import numpy as np

from markers.numbers import Style
from vision.frame import Image
from vision.readers import read_region
from vision.readers.request import Request
from vision.sighting import UNIT_SQUARE, Box, Points, Sighting

HUNT_S = 2.5
"""A picture that stays soft for longer will get no better."""


@dataclass(frozen=True, slots=True, eq=False)
class Shot:
    """Places are given in the pixels of the camera at rest. Only the parts that are asked for are moved."""

    t: float
    image: Image
    zoom: complex = 1
    shift: complex = 0
    """A pixel of the camera at rest, as a complex number, is now at itself times `zoom` plus `shift`."""
    blurred_since: float | None = None

    @property
    def blurred(self) -> bool:
        """Whether the focus is hunting, so that it is better to wait than to judge."""
        return self.blurred_since is not None and self.t - self.blurred_since < HUNT_S

    @property
    def swayed(self) -> bool:
        return (self.zoom, self.shift) != (1, 0)

    def now(self, points: Points) -> Points:
        return _points((points @ (1, 1j)) * self.zoom + self.shift) if self.swayed else points

    def at_rest(self, points: Points) -> Points:
        return _points((points @ (1, 1j) - self.shift) / self.zoom) if self.swayed else points

    def patch(self, corners: Points, size: tuple[int, int]) -> Image:
        """What lies between four corners, given clockwise from the top left, as an upright picture."""
        upright = (UNIT_SQUARE * size - 0.5).astype(np.float32)
        warp = cv2.getPerspectiveTransform(upright, self.now(corners).astype(np.float32))
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cast(Image, cv2.warpPerspective(self.image, warp, size, None, flags, cv2.BORDER_REPLICATE))

    def colour_patch(self, corners: Points, size: tuple[int, int]) -> Image:
        patch = self.patch(corners, size)
        return patch if patch.ndim == 3 else cast(Image, cv2.cvtColor(patch, cv2.COLOR_GRAY2BGR))

    def read(self, box: Box, style: Style, request: Request) -> list[Sighting]:
        off = box.middle * (self.zoom - 1) + self.shift
        request = replace(request, known=tuple(middle * self.zoom + self.shift for middle in request.known))
        found = read_region(self.image, box.shifted(round(off.real), round(off.imag)), style, request)
        return [sighting.at(self.at_rest(sighting.corners)) for sighting in found]


def _points(places: np.typing.NDArray[np.complex128]) -> Points:
    return np.column_stack([places.real, places.imag])
