"""How far the camera is from where it rests, told from things that lie still: it swings, and zooms as it focuses."""

import itertools
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from vision.frame import Frame, Image
from vision.sighting import Box, grey
from vision.tracking.shot import Shot

SWING_SHARES = (0.005, 0.015)
"""Of the picture's long side: how far it usually swings between two looks, and how far it can. More is a bump."""
MOST_SHARE = 0.01
"""How far it may be from rest."""
MOST_ZOOM = 0.015
"""Of zoom and turn together. Raising it takes a nudged card for a swing."""
FOUND = 0.75
"""Correlation at which a landmark is found. Raising it loses them when the focus hunts."""
SHARP = 0.85
"""A landmark with less of its detail left is out of focus. Raising it takes a dim frame for a soft one."""
GRAIN_PX = 1.0
"""Finer detail is a dim picture's noise, which stays when the focus goes."""
UNCHANGED_SHARE = 0.04
AT_REST_PX = 0.35
AGREED_PX = 1.0
LANDMARKS = 5
"""So many are enough to outvote one that was nudged."""


@dataclass(frozen=True, slots=True, eq=False)
class Landmark:
    patch: Image
    sharpness: float
    at: complex
    """Of its top left pixel, with the camera at rest."""

    @classmethod
    def take(cls, shot: Shot, box: Box) -> Self:
        off = box.middle * (shot.zoom - 1) + shot.shift
        rows, columns = box.shifted(round(off.real), round(off.imag)).slices
        corner = complex(columns.start, rows.start)
        patch = shot.image[rows, columns]
        return cls(
            patch := grey(patch).copy() if patch.size else patch, _sharpness(patch), (corner - shot.shift) / shot.zoom
        )

    def unchanged(self, image: Image) -> bool:
        """Whether it is exactly as and where it was, which is far quicker to tell than where it is."""
        x, y = round(self.at.real), round(self.at.imag)
        now = image[max(y, 0) : y + self.patch.shape[0], max(x, 0) : x + self.patch.shape[1]]
        if not now.size or now.shape[:2] != self.patch.shape:
            return False
        return cv2.norm(grey(now), self.patch, cv2.NORM_L1) < UNCHANGED_SHARE * cv2.sumElems(self.patch)[0]

    def find(self, image: Image, near: complex, reach: int) -> tuple[complex, float] | None:
        """Where it is now, and how sharp next to what it was."""
        down, across = self.patch.shape[:2]
        box = Box(0, 0, across, down).shifted(round(near.real), round(near.imag)).grown(reach)
        if not self.patch.size or not Box.whole(image).holds(box):
            return None
        around = grey(image[box.slices])
        fits = cv2.matchTemplate(around, self.patch, cv2.TM_CCOEFF_NORMED)
        _, best, _, (x, y) = cv2.minMaxLoc(fits)
        if best < FOUND or not (0 < x < 2 * reach and 0 < y < 2 * reach):
            return None
        now = complex(box.left + x + _peak(*fits[y, x - 1 : x + 2]), box.top + y + _peak(*fits[y - 1 : y + 2, x]))
        return now, _sharpness(around[y : y + down, x : x + across]) / self.sharpness


def steadied(frame: Frame, landmarks: Sequence[Landmark], last: Shot | None) -> Shot:
    """The landmarks are those last in view, the most trusted first."""
    side = max(frame.image.shape[:2])
    zoom, shift = (last.zoom, last.shift) if last else (1, 0)
    if (zoom, shift) == (1, 0) and any(landmark.unchanged(frame.image) for landmark in landmarks[:2]):
        return Shot(frame.t, frame.image)
    for share in SWING_SHARES:
        pairs: list[tuple[complex, complex]] = []
        sharpness: list[float] = []
        for at, now, sharp in _found(frame, landmarks, zoom, shift, max(round(share * side), 2)):
            if abs(now - at) <= AT_REST_PX and (zoom, shift) == (1, 0) and sharp >= SHARP:
                return Shot(frame.t, frame.image)
            pairs.append((at, now))
            sharpness.append(sharp)
        if pairs := max((_agreeing(pairs, two) for two in itertools.combinations(pairs, 2)), key=len, default=[]):
            zoom, shift = _fit(pairs)
            if not AT_REST_PX < max(abs(at * (zoom - 1) + shift) for at, _ in pairs) <= MOST_SHARE * side:
                zoom, shift = 1, 0
            break
    soft = (last and last.blurred_since) or frame.t if sharpness and statistics.median(sharpness) < SHARP else None
    return Shot(frame.t, frame.image, zoom, shift, soft)


def _found(
    frame: Frame, landmarks: Sequence[Landmark], zoom: complex, shift: complex, reach: int
) -> Iterator[tuple[complex, complex, float]]:
    """Of the first few that show: where each rests, where it is, and how sharp. Each is sought only when asked for."""
    sought = ((one.at, one.find(frame.image, one.at * zoom + shift, reach)) for one in landmarks[: 2 * LANDMARKS])
    return itertools.islice(((at, *found) for at, found in sought if found), LANDMARKS)


def _sharpness(patch: Image) -> float:
    if not patch.size:
        return 1.0
    edges = cv2.Laplacian(cv2.GaussianBlur(patch.astype(np.float32), (0, 0), GRAIN_PX), -1)
    return float((cv2.meanStdDev(edges)[1][0, 0] + 0.1) / (cv2.mean(patch)[0] + 1))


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
