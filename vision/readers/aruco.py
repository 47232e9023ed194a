"""ArUco stickers. OpenCV proposes them generously, and each must then look like the code it is said to be."""

from collections.abc import Iterator
from functools import cache
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from markers.numbers import Style
from vision.frame import Image
from vision.readers.light import resized, sharpened, without_shadows
from vision.sighting import Points, Sighting, distinct, squared_up

CELLS = 8
"""Across a code, with its black border."""
CORRECTED_BITS = 5
"""Half the distance between codes. OpenCV's own figure differs between its versions."""
LIKENESS = 0.8
"""Least correlation of a sticker's cells with its code. A mirrored code reaches 0.67. Raising it loses soft ones."""
LIGHT_MARGIN = 0.75
"""Share of the margin that must be lighter than the border inside it. Raising it loses overlapped stickers."""
SMALLEST_PX = 12
"""Width of the smallest code looked for. Raising it saves time on patterned cloths."""
USUAL_WIDTH_PX = 64.0
"""A seat card's code in a 1080p picture of a 1.2 m table. The sizes below are for that, and scale with it."""
WINDOW_PX = 13
"""Of the threshold. Raising it suits large codes, and closes the thin margin of small ones."""
SHADOW_SIGMAS_PX = (6, 12, 25)
"""One more pass for each. Small ones undo hard shadows, large ones keep large codes whole."""
ENLARGE_UNDER_PX = 2_500_000
"""Pictures with more pixels are not tried at twice the size. Raising it costs memory."""

_CELL_PX = 4


def read(picture: Image, *, thorough: bool, mirrored: bool | None, width: float | None) -> list[Sighting]:
    if min(picture.shape) < SMALLEST_PX:
        return []
    scale = (width or max(USUAL_WIDTH_PX, max(picture.shape) / 30)) / USUAL_WIDTH_PX
    found: list[Sighting] = []
    for version, zoom, window in _versions(picture, thorough, scale):
        for flip in (False, True) if mirrored is None else (mirrored,):
            for number, corners in _proposals(version, window, flip, zoom):
                if _looks_like(version, corners, number):
                    found.append(Sighting(number, Style.ARUCO, (corners + 0.5) / zoom - 0.5))
    return distinct(found)


def _versions(picture: Image, thorough: bool, scale: float) -> Iterator[tuple[Image, int, float]]:
    """The picture prepared in several ways, each with its zoom and its threshold's window."""
    window = WINDOW_PX * scale
    yield picture, 1, window
    if not thorough:
        return
    if picture.size < ENLARGE_UNDER_PX and scale < 1.5:
        yield resized(sharpened(picture, 1.0, 1.0), 2), 2, window
    for sigma in SHADOW_SIGMAS_PX:
        yield without_shadows(picture, sigma * scale), 1, max(window, 2 * sigma * scale)


def _proposals(picture: Image, window: float, flip: bool, zoom: int) -> Iterator[tuple[int, Points]]:
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = max(int(window) | 1, 7)
    settings.minMarkerPerimeterRate = 4 * SMALLEST_PX * zoom / max(picture.shape)
    settings.polygonalApproxAccuracyRate = 0.05
    settings.errorCorrectionRate = 1.0
    settings.minDistanceToBorder = 1
    detector = cv2.aruco.ArucoDetector(_dictionary(), settings)
    quads, numbers, _ = detector.detectMarkers(cv2.flip(picture, 1) if flip else picture)
    for quad, number in zip(quads, () if numbers is None else numbers.ravel(), strict=True):
        corners = np.asarray(quad, np.float64).reshape(4, 2)
        if flip:
            corners[:, 0] = picture.shape[1] - 1 - corners[:, 0]
        yield int(number), _on_edges(picture, corners)


def _on_edges(picture: Image, corners: Points) -> Points:
    """Corners to a fraction of a pixel, from where the border turns to margin along each side."""
    side, band = 48, 4
    patch = squared_up(picture, corners, side, band).astype(np.float32)
    inward = np.stack([np.rot90(patch, turns)[: 2 * band, band + 4 : band + side - 4] for turns in range(4)])
    profiles = inward.reshape(4, 2 * band, 2, -1).mean(axis=3)
    falls = np.maximum(profiles[:, :-1] - profiles[:, 1:], 0) ** 3 + 1e-6
    depth = (falls * np.arange(1 - band, band)[:, None]).sum(axis=1) / falls.sum(axis=1) / side
    # Each side was measured at two places, 20 of its 48 pixels apart; carry the line on to its ends.
    mean, slope = depth.mean(axis=1), (depth[:, 1] - depth[:, 0]) * 1.2
    along = np.roll(corners, -1, axis=0) - corners
    back = np.roll(corners, 1, axis=0) - corners
    return np.asarray(corners + back * (mean - slope)[:, None] + along * np.roll(mean + slope, 1)[:, None])


def _looks_like(picture: Image, corners: Points, number: int) -> bool:
    patch = squared_up(picture, corners, CELLS * _CELL_PX, _CELL_PX).astype(np.float32)
    cells = patch.reshape(CELLS + 2, _CELL_PX, CELLS + 2, _CELL_PX)[:, 1:-1, :, 1:-1].mean(axis=(1, 3))
    bits, code = cells[2:-2, 2:-2], _code(number)
    black, white = bits[~code].mean(), bits[code].mean()
    if white <= black or np.corrcoef(bits.ravel(), code.ravel())[0, 1] < LIKENESS:
        return False
    margin = np.concatenate([cells[0, 1:-1], cells[-1, 1:-1], cells[1:-1, 0], cells[1:-1, -1]])
    border = np.concatenate([cells[1, 1:-1], cells[-2, 1:-1], cells[1:-1, 1], cells[1:-1, -2]])
    return bool((margin - border > (white - black) / 5).mean() >= LIGHT_MARGIN)


@cache
def _dictionary() -> cv2.aruco.Dictionary:
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_ARUCO_MIP_36h12)
    dictionary.maxCorrectionBits = CORRECTED_BITS
    return dictionary


@cache
def _code(number: int) -> NDArray[np.bool_]:
    """True where white, without the border."""
    return cast(Image, _dictionary().generateImageMarker(number, CELLS))[1:-1, 1:-1] > 0
