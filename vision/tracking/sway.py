"""How far the camera is from where it rests, told from things that lie still: it swings, and zooms as it focuses."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from vision.frame import Frame, Image
from vision.sighting import Box, grey
from vision.tracking.shot import Shot

SWING_SHARE = 0.005
"""Of the picture's long side: how far it can swing between two looks. More is a bump. Raising it costs time."""
MOST_SHARE = 0.01
"""The same for how far it may be from rest."""
MOST_ZOOM = 0.015
"""Of zoom and turn together. Raising it takes a nudged card for a swing."""
FOUND = 0.75
"""Correlation at which a landmark is found. Raising it loses them when the focus hunts."""
AT_REST_PX = 0.35
AGREED_PX = 1.0
LANDMARKS = 5
"""So many are enough to outvote one that was nudged."""


@dataclass(frozen=True, slots=True, eq=False)
class Landmark:
    patch: Image
    at: complex
    """Of its top left pixel, with the camera at rest."""

    @classmethod
    def take(cls, shot: Shot, box: Box) -> Self:
        off = box.middle * (shot.zoom - 1) + shot.shift
        rows, columns = box.shifted(round(off.real), round(off.imag)).slices
        corner = complex(columns.start, rows.start)
        patch = shot.image[rows, columns]
        return cls(grey(patch).copy() if patch.size else patch, (corner - shot.shift) / shot.zoom)

    def find(self, image: Image, near: complex, reach: int) -> complex | None:
        down, across = self.patch.shape[:2]
        box = Box(0, 0, across, down).shifted(round(near.real), round(near.imag)).grown(reach)
        if not self.patch.size or not Box.whole(image).holds(box):
            return None
        fits = cv2.matchTemplate(grey(image[box.slices]), self.patch, cv2.TM_CCOEFF_NORMED)
        _, best, _, (x, y) = cv2.minMaxLoc(fits)
        if best < FOUND or not (0 < x < 2 * reach and 0 < y < 2 * reach):
            return None
        return complex(box.left + x + _peak(*fits[y, x - 1 : x + 2]), box.top + y + _peak(*fits[y - 1 : y + 2, x]))


def steadied(frame: Frame, landmarks: Sequence[Landmark], last: Shot | None) -> Shot:
    """The landmarks are those last in view, the most trusted first."""
    side = max(frame.image.shape[:2])
    before = Shot(frame.t, frame.image, last.zoom, last.shift) if last else Shot(frame.t, frame.image)
    pairs: list[tuple[complex, complex]] = []
    for landmark in landmarks[: 2 * LANDMARKS]:
        expected = landmark.at * before.zoom + before.shift
        now = landmark.find(frame.image, expected, max(round(SWING_SHARE * side), 2))
        if now is None:
            continue
        if abs(now - landmark.at) <= AT_REST_PX and not before.swayed:
            return before
        pairs.append((landmark.at, now))
        if len(pairs) == LANDMARKS:
            break
    pairs = max((_agreeing(pairs, two) for two in itertools.combinations(pairs, 2)), key=len, default=[])
    if not pairs:
        return before
    zoom, shift = _fit(pairs)
    furthest = max(abs(at * (zoom - 1) + shift) for at, _ in pairs)
    return Shot(frame.t, frame.image, *((zoom, shift) if AT_REST_PX < furthest <= MOST_SHARE * side else ()))


def _agreeing(
    pairs: Sequence[tuple[complex, complex]], two: Sequence[tuple[complex, complex]]
) -> list[tuple[complex, complex]]:
    zoom, shift = _fit(two)
    return [(at, now) for at, now in pairs if abs(at * zoom + shift - now) <= AGREED_PX and abs(zoom - 1) <= MOST_ZOOM]


def _fit(pairs: Sequence[tuple[complex, complex]]) -> tuple[complex, complex]:
    rest, moved = (sum(side) / len(pairs) for side in zip(*pairs, strict=True))
    spread = sum(abs(at - rest) ** 2 for at, _ in pairs)
    zoom = sum((now - moved) * (at - rest).conjugate() for at, now in pairs) / spread if spread else 1
    return zoom, moved - rest * zoom


def _peak(before: np.float32, top: np.float32, after: np.float32) -> float:
    return float((after - before) / (2 * (2 * top - before - after) + 1e-9))
