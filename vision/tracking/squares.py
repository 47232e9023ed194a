"""The picture as squares of the table: which of them are hidden, and which lie behind the players' seat cards."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.evidence import SQUARE_MM, Seat
from vision.frame import Image
from vision.geometry import Geometry
from vision.sighting import UNIT_SQUARE
from vision.tracking.masks import as_mask

RIM_SQUARES = 2
"""So many beyond the picture's edge are said to be hidden."""
BEHIND_SEAT_MM = 70.0
"""Further behind the nearest seat card there is no table, only laps and chairs."""


class Squares:
    def __init__(self, geometry: Geometry, zoom: float, shape: tuple[int, ...]) -> None:
        """For a glance of this zoom and shape."""
        self.geometry, self._shape = geometry, shape
        outline = geometry.to_table(UNIT_SQUARE * geometry.size) // SQUARE_MM
        low, high = outline.min(axis=0) - RIM_SQUARES, outline.max(axis=0) + RIM_SQUARES + 1
        squares = np.mgrid[int(low[0]) : int(high[0]), int(low[1]) : int(high[1])].reshape(2, -1).T
        pixels = geometry.to_picture((squares + 0.5) * SQUARE_MM) * zoom
        self._side_px = SQUARE_MM * geometry.px_per_mm * zoom
        beyond = np.maximum(-pixels, pixels - shape[::-1]).max(axis=1)
        self._rim = frozenset(map(tuple, squares[(beyond >= 0) & (beyond < RIM_SQUARES * self._side_px)].tolist()))
        self._squares, self._pixels = squares[beyond < 0], pixels[beyond < 0].astype(int)
        self._covered = np.zeros(len(self._squares), bool)
        self._hidden: frozenset[tuple[int, int]] = self._rim
        rows, columns = np.mgrid[: shape[0], : shape[1]]
        self._places = geometry.to_table((np.column_stack([columns.ravel(), rows.ravel()]) + 0.5) / zoom) @ (1, 1j)
        self._seats: Sequence[Seat] = ()
        self._table = np.full(shape, 255, np.uint8)

    def hidden(self, mask: Image) -> frozenset[tuple[int, int]]:
        """Those mostly under a mask. The same object for as long as they are the same."""
        side = math.ceil(self._side_px) | 1
        covered = cv2.blur(mask, (side, side))[self._pixels[:, 1], self._pixels[:, 0]] > 255 / 2
        if not np.array_equal(covered, self._covered):
            self._covered, self._hidden = covered, self._rim.union(map(tuple, self._squares[covered].tolist()))
        return self._hidden

    def table(self, seats: Sequence[Seat]) -> Image:
        """Mask of where the table is, as far as these tell."""
        if seats is not self._seats and seats:
            self._seats = seats
            ways = np.array(
                [(self._places - complex(*s.pose.at)) * np.exp(-1j * np.radians(s.pose.angle)) for s in seats]
            )
            behind = np.take_along_axis(ways.imag, np.abs(ways).argmin(axis=0)[None], axis=0)
            self._table = as_mask(behind.reshape(self._shape) < BEHIND_SEAT_MM)
        return self._table
