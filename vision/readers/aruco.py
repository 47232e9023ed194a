"""ArUco stickers. OpenCV finds dark squares, and each is then held against every code."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple, cast

import cv2
import numpy as np

from markers.numbers import Style
from vision.frame import Image
from vision.readers.aruco_cells import decode, dictionary, promising
from vision.readers.light import resized, sharpened, without_shadows
from vision.readers.request import Request
from vision.sighting import Points, Sighting, holds_any

SMALLEST_PX = 12
"""Width of the smallest code looked for. Raising it saves time on patterned cloths."""
CODE_WIDTHS = (0.22, 1.4)
"""The smallest and the largest code, relative to a seat card's."""
WINDOW_PX = 13
"""Of the threshold. Raising it suits large codes, and closes the thin margin of small ones."""
SHADOW_SIGMAS_PX = (6, 12, 25)
"""One more pass for each. Small ones undo hard shadows, large ones keep large codes whole."""
STREAK_PX = 3
"""Lines thinner than this are bridged or rubbed out in two passes. Raising it fills the margin of small codes."""
ENLARGE_UNDER_PX = 2_500_000
"""Pictures with more pixels are not tried at twice the size. Raising it costs memory."""


def read(picture: Image, request: Request) -> list[Sighting]:
    if min(picture.shape) < SMALLEST_PX:
        return []
    scale = request.scale(picture.shape)
    versions = _versions(picture, request.thorough, scale)
    if request.thorough and request.width is None:
        versions = chain(versions, _any_size(picture, scale))
    least, most = (share * request.width for share in CODE_WIDTHS) if request.width else (0, max(picture.shape))
    found: list[Sighting] = []
    known = list(request.known)
    for outlines, levels, zoom, window in versions:
        for quad in promising(levels, _squares(outlines, window, max(least, SMALLEST_PX) * zoom, most * zoom)):
            if holds_any(quad / zoom, known):
                continue
            if decoded := decode(levels, quad, request.mirrored, streaks=request.thorough):
                number, corners = decoded
                found.append(Sighting(number, Style.ARUCO, (corners + 0.5) / zoom - 0.5))
                known.append(complex(*found[-1].middle))
    return found


class _Version(NamedTuple):
    """The picture prepared in one way."""

    outlines: Image
    """In which to find squares."""
    levels: Image
    """In which to read them."""
    zoom: int
    window: float
    """Of the threshold, in pixels."""


def _versions(picture: Image, thorough: bool, scale: float) -> Iterator[_Version]:
    window = WINDOW_PX * max(scale, 0.7)
    yield _Version(picture, picture, 1, window)
    if not thorough:
        return
    if picture.size < ENLARGE_UNDER_PX and scale < 1.5:
        enlarged = resized(sharpened(picture, 1.0, 1.0), 2)
        yield _Version(enlarged, enlarged, 2, window)
    for sigma in SHADOW_SIGMAS_PX:
        even = without_shadows(picture, sigma * scale)
        yield _Version(even, even, 1, max(window, 2 * sigma * scale))
    # A printer's white streak cuts a code in two, and a black one ties it to its neighbours.
    streak = np.ones((round(STREAK_PX * max(scale, 1)) | 1,) * 2, np.uint8)
    for mending in (cv2.MORPH_OPEN, cv2.MORPH_CLOSE):
        yield _Version(cast(Image, cv2.morphologyEx(picture, mending, streak)), picture, 1, window)


def _any_size(picture: Image, scale: float) -> Iterator[_Version]:
    """More ways, for a picture that may be a close-up or a printed page and not a table."""
    yield _Version(picture, picture, 1, 3)
    yield _Version(picture, picture, 1, 3 * WINDOW_PX * scale)
    # Thinning the black parts a code from something dark that touches its corner.
    thinned = cast(Image, cv2.dilate(picture, np.ones((3, 3), np.uint8)))
    yield _Version(thinned, thinned, 1, WINDOW_PX * scale)
    for sigma in SHADOW_SIGMAS_PX:
        even = without_shadows(picture, sigma * scale)
        yield _Version(even, even, 1, 7 * scale)


def _squares(picture: Image, window: float, least: float, most: float) -> Points:
    """The corners, clockwise, of dark four-sided outlines between two widths."""
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = max(int(window) | 1, 3)
    settings.minMarkerPerimeterRate = 3 * least / max(picture.shape)
    settings.maxMarkerPerimeterRate = 4.5 * most / max(picture.shape)
    settings.polygonalApproxAccuracyRate = 0.07
    settings.minCornerDistanceRate = 0.15
    # By default a code is dropped in favour of the outline of its own label.
    settings.minMarkerDistanceRate = 0.02
    settings.minDistanceToBorder = 1
    settings.perspectiveRemovePixelPerCell = 2
    accepted, _, rejected = cv2.aruco.ArucoDetector(dictionary(1), settings).detectMarkers(picture)
    return np.array([*accepted, *rejected], np.float64).reshape(-1, 4, 2)
