"""From pixels to table millimetres, worked out from stickers that are known to be square."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from markers.numbers import SEAT_CODE_MM, SEATS, TURN_MARKER
from vision.evidence import Point, Pose, Seat
from vision.sighting import UNIT_SQUARE, Points, Sighting, transformed

CORNER_ERROR_PX = 0.25
"""How well a corner is found. Raising it keeps the fit closer to a plain camera that looks straight down."""
USUAL_CAMERA = np.array([0.0, 0.0, math.log(1.6), 0.0])
"""Two tilts in radians, the logarithm of the focal length in half pictures, and barrel distortion."""
CAMERA_SPREAD = np.array([0.25, 0.25, 0.3, 0.04])
"""How far real cameras are from the usual one. Raising it lets a few stickers bend the table more."""
AGREEMENT_MM = 6.0
"""After a bump, a sticker further than this from where the others put it has itself been moved."""
SIZE_AGREEMENT = 0.04
"""Share by which stickers may seem to have grown or shrunk after a bump. Raising it takes moved seats for one."""
CHAIR_MM = 200.0
"""How far behind the seat card a player sits. Raising it trusts the card's angle more."""


@dataclass(frozen=True, eq=False)
class Geometry:
    size: tuple[int, int]
    barrel: float
    homography: Points
    """From the straightened picture to the table."""

    def to_table(self, pixels: Points) -> Points:
        return transformed(_straightened(pixels, self.size, self.barrel), self.homography)

    def to_picture(self, points: Points) -> Points:
        middle, scale = complex(*self.size) / 2, max(self.size) / 2
        pixels = []
        # A few points at a time, for which plain numbers are quicker than arrays.
        for x, y in transformed(points, self._inverse).tolist():
            bent = straight = complex(x, y)
            for _ in range(6):
                bent = straight / (1 + self.barrel * min(abs(bent) ** 2, 2))
            pixel = bent * scale + middle
            pixels.append((pixel.real, pixel.imag))
        return np.array(pixels)

    def point(self, x: float, y: float) -> Point:
        return Point(*self.to_table(np.array([[x, y]], np.float64))[0].tolist())

    def pose(self, sighting: Sighting) -> Pose:
        a, b, c, d = (complex(x, y) for x, y in self.to_table(sighting.corners).tolist())
        middle, right = (a + b + c + d) / 4, (b - a + c - d + (d - a + c - b) / 1j) / 4
        return Pose(Point(middle.real, middle.imag), math.degrees(math.atan2(right.imag, right.real)) % 360, abs(right))

    @cached_property
    def _inverse(self) -> Points:
        return np.asarray(np.linalg.inv(self.homography), np.float64)

    @cached_property
    def px_per_mm(self) -> float:
        """In the middle of the picture."""
        square = self.to_table(UNIT_SQUARE * 10 + np.divide(self.size, 2))
        return 10 / math.sqrt(cv2.contourArea(square.astype(np.float32)))

    def realigned(self, pairs: Sequence[tuple[Points, Points]]) -> "Geometry | None":
        """After a bump, given stickers' corners in the picture now and on the table. None if they disagree."""
        if len(pairs) < 2:
            return None
        pixels, table = (np.concatenate(side) for side in zip(*pairs, strict=True))
        before = self.to_table(pixels)
        shift, agreed = cv2.estimateAffinePartial2D(before, table, ransacReprojThreshold=2 * AGREEMENT_MM)
        if shift is None:
            return None
        # The picture's corners, merely shifted, hold the perspective where the stickers are too few to tell it.
        frame = self.to_table(UNIT_SQUARE * self.size)
        keep, moved = agreed.ravel() > 0, self
        for _ in range(3):
            if keep.sum() < max(8, len(pixels) / 3):
                return None
            source = np.concatenate([*[before[keep]] * 50, frame])
            target = np.concatenate([*[table[keep]] * 50, frame @ shift[:, :2].T + shift[:, 2]])
            correction, _ = cv2.findHomography(source, target)
            if correction is None:
                return None
            moved = replace(self, homography=correction @ self.homography)
            keep = np.hypot(*(moved.to_table(pixels) - table).T) < AGREEMENT_MM
        # Two seat cards laid somewhere else look like a camera that zoomed, but for their size.
        growth = np.median([_girth(moved.to_table(pixels)) / _girth(table) for pixels, table in pairs])
        return moved if abs(growth - 1) <= SIZE_AGREEMENT else None


def survey(sightings: Sequence[Sighting], size: tuple[int, int]) -> Geometry:
    """The camera under which these stickers, two or more seat cards among them, are most nearly equal squares.

    The origin lies midway between the two lowest seat cards, and the y axis points to the lowest.
    """
    corners = np.concatenate([sighting.corners for sighting in sightings])
    large = np.array([sighting.number in SEATS or sighting.number == TURN_MARKER for sighting in sightings])
    widths = np.array([sighting.width for sighting in sightings])
    mirrored = sightings[0].mirrored

    def squares(camera: Points) -> tuple[Geometry, Points, Points]:
        """The camera's geometry, each sticker's size under it, and how far each is from square."""
        geometry = Geometry(size, float(camera[3]), _looking_down(camera, mirrored))
        quads = (geometry.to_table(corners) @ (1, 1j)).reshape(-1, 4)
        waves = np.fft.fft(quads, axis=1) / 4
        flaws = waves[:, 2:] / waves[:, 1:2]
        return geometry, np.abs(waves[:, 1]) * math.sqrt(2), np.column_stack([flaws.real, flaws.imag])

    def misfit(camera: Points) -> Points:
        _, sizes, flaws = squares(camera)
        odd = np.log(sizes)
        for kind in (large, ~large):
            if kind.any():
                odd[kind] -= odd[kind].mean()
        errors = (np.column_stack([flaws, odd]) * widths[:, None] / CORNER_ERROR_PX).ravel()
        # Growing ever more slowly, so that a bent card or a label of another size cannot tilt the table.
        return np.concatenate([np.arcsinh(errors), (camera - USUAL_CAMERA) / CAMERA_SPREAD])

    camera = USUAL_CAMERA
    for _ in range(20):
        errors = misfit(camera)
        slopes = np.column_stack([(misfit(camera + step) - errors) / 1e-4 for step in np.eye(4) * 1e-4])
        camera = camera - np.linalg.lstsq(slopes, errors, rcond=None)[0] / 2
    geometry, sizes, _ = squares(camera)

    seats = sorted((seen for seen in sightings if seen.number in SEATS), key=lambda seen: seen.number)
    first, second = (complex(*geometry.pose(seat).at) for seat in seats[:2])
    turn = 1j * abs(first - second) / (first - second) * SEAT_CODE_MM / float(np.median(sizes[large]))
    origin = -turn * (first + second) / 2
    placing = np.array([[turn.real, -turn.imag, origin.real], [turn.imag, turn.real, origin.imag], [0, 0, 1]])
    return replace(geometry, homography=placing @ geometry.homography)


def clockwise(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """From the lowest number. Taken where the players sit, so that seats along one side still have an order."""
    chairs = {seat: complex(*seat.pose.offset(0, CHAIR_MM)) for seat in seats}
    middle = sum(complex(*seat.pose.offset(0, -CHAIR_MM)) + chairs[seat] for seat in seats) / (2 * len(seats))
    lowest = chairs[min(seats, key=lambda seat: seat.number)] - middle
    start = float(np.angle(lowest))
    return tuple(sorted(seats, key=lambda seat: (float(np.angle(chairs[seat] - middle)) - start) % math.tau))


def _girth(corners: Points) -> float:
    return float(cv2.arcLength(corners.astype(np.float32), True))


def _straightened(pixels: Points, size: tuple[int, int], barrel: float) -> Points:
    centred = (pixels - (size[0] / 2, size[1] / 2)) * (2 / max(size))
    return np.asarray(centred * (1 + barrel * (centred**2).sum(axis=1, keepdims=True)))


def _looking_down(camera: Points, mirrored: bool) -> Points:
    rotation = cv2.Rodrigues(np.array([camera[0], camera[1], 0.0]))[0]
    return np.asarray(rotation @ np.diag([-1.0 if mirrored else 1.0, 1.0, math.exp(camera[2])]))
