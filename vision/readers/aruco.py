"""ArUco stickers. OpenCV finds dark squares, and each is then held against every code.

OpenCV's own decoding thresholds each cell, which loses small and soft stickers, and how many errors it forgives
differs between its versions. Correlating grey levels reads more, invents none, and tells a mirrored code too.
"""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from markers.numbers import NUMBERS, Style
from vision.frame import Image
from vision.readers.light import resized, sharpened, without_shadows
from vision.readers.request import Request
from vision.sighting import Points, Sighting, holds_any, squared_up

CELLS = 8
"""Across a code, with its black border."""
LIKENESS = 0.8
"""Least correlation of a sticker's cells with its code. Any other code, mirrored ones too, reaches 0.67 at most.
Raising it loses soft stickers."""
WRONG_CELLS = 1
"""Cells that may be plainly of the wrong colour. Each one more lets through ten times as many foreign codes."""
DARK_BORDER = 0.85
"""Share of the border that must be nearer black than white. Raising it loses stickers with a shadow across them."""
LIGHT_MARGIN = 0.75
"""Share of the margin that must be lighter than the border inside it. Raising it loses overlapped stickers."""
SMALLEST_PX = 12
"""Width of the smallest code looked for. Raising it saves time on patterned cloths."""
CODE_WIDTHS = (0.22, 1.4)
"""The smallest and the largest code, relative to a seat card's."""
PROMISE = 0.6
"""Likeness, from rough corners, at which a square is worth a closer look. Raising it saves time on checked cloths."""
WINDOW_PX = 13
"""Of the threshold. Raising it suits large codes, and closes the thin margin of small ones."""
SHADOW_SIGMAS_PX = (6, 12, 25)
"""One more pass for each. Small ones undo hard shadows, large ones keep large codes whole."""
ENLARGE_UNDER_PX = 2_500_000
"""Pictures with more pixels are not tried at twice the size. Raising it costs memory."""

_CELL_PX = 4
_MOST_SQUARES = 30_000
"""As many rows as OpenCV can sample in one go."""
_MIDDLES = (np.arange(CELLS + 2) - 0.5) / CELLS
_CELL_WEIGHTS = np.array([((1 - x) * (1 - y), x * (1 - y), x * y, (1 - x) * y) for y in _MIDDLES for x in _MIDDLES])
_ALONG = [*range(1, CELLS + 1)]
_MARGIN, _BORDER = (
    (np.array([near] * CELLS + [far] * CELLS + _ALONG * 2), np.array(_ALONG * 2 + [near] * CELLS + [far] * CELLS))
    for near, far in ((0, CELLS + 1), (1, CELLS))
)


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
    for version, zoom, window in versions:
        for quad in _promising(version, _squares(version, window, max(least, SMALLEST_PX) * zoom, most * zoom)):
            if not holds_any(quad / zoom, known) and (decoded := _decode(version, quad, request.mirrored)):
                number, corners = decoded
                found.append(Sighting(number, Style.ARUCO, (corners + 0.5) / zoom - 0.5))
                known.append(complex(*found[-1].middle))
    return found


def _versions(picture: Image, thorough: bool, scale: float) -> Iterator[tuple[Image, int, float]]:
    """The picture prepared in several ways, each with its zoom and its threshold's window."""
    window = WINDOW_PX * max(scale, 0.7)
    yield picture, 1, window
    if not thorough:
        return
    if picture.size < ENLARGE_UNDER_PX and scale < 1.5:
        yield resized(sharpened(picture, 1.0, 1.0), 2), 2, window
    for sigma in SHADOW_SIGMAS_PX:
        yield without_shadows(picture, sigma * scale), 1, max(window, 2 * sigma * scale)


def _any_size(picture: Image, scale: float) -> Iterator[tuple[Image, int, float]]:
    """More ways, for a picture that may be a close-up or a printed page and not a table."""
    yield picture, 1, 3
    yield picture, 1, 3 * WINDOW_PX * scale
    # Thinning the black parts a code from something dark that touches its corner.
    yield cast(Image, cv2.dilate(picture, np.ones((3, 3), np.uint8))), 1, WINDOW_PX * scale
    for sigma in SHADOW_SIGMAS_PX:
        yield without_shadows(picture, sigma * scale), 1, 7 * scale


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
    accepted, _, rejected = cv2.aruco.ArucoDetector(_dictionary(1), settings).detectMarkers(picture)
    return np.array([*accepted, *rejected], np.float64).reshape(-1, 4, 2)


def _promising(picture: Image, quads: Points) -> Points:
    """Those that have a border and roughly resemble some code. All are tried at once, since most are only art."""
    if not len(quads):
        return quads
    places = (_CELL_WEIGHTS @ quads[:_MOST_SQUARES]).astype(np.float32)
    cells = cv2.remap(picture, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    cells = cells.reshape(-1, CELLS + 2, CELLS + 2).astype(np.float32)
    framed = np.flatnonzero((cells[:, *_MARGIN] > cells[:, *_BORDER]).sum(axis=1) > 2.5 * CELLS)
    bits = cells[framed, 2:-2, 2:-2].reshape(-1, (CELLS - 2) ** 2)
    bits -= bits.mean(axis=1, keepdims=True)
    # Not a matrix product, which would wake a pool of threads that then spin for longer than this takes.
    likeness = np.einsum("nc,kc->nk", bits, _codes().reshape(-1, bits.shape[1])).max(axis=1)
    return np.asarray(quads[framed[likeness > PROMISE * np.linalg.norm(bits, axis=1) + 1]])


def _decode(picture: Image, quad: Points, mirrored: bool | None) -> tuple[int, Points] | None:
    corners = _on_edges(picture, quad)
    cells = _cells(picture, corners)
    bits = cells[2:-2, 2:-2].ravel()
    bits = bits - bits.mean()
    likeness = _codes() @ bits / (np.linalg.norm(bits) + 1)
    flipped, turns, number = np.unravel_index(likeness.argmax(), likeness.shape)
    if likeness.max() < LIKENESS or mirrored == (not flipped):
        return None
    code = _codes()[flipped, turns, number] > 0
    levels = cells[2:-2, 2:-2].ravel()
    black, white = levels[~code].mean(), levels[code].mean()
    if (np.where(code, white - levels, levels - black) > 0.8 * (white - black)).sum() > WRONG_CELLS:
        return None
    margin, border = cells[_MARGIN], cells[_BORDER]
    if (margin - border > (white - black) / 5).mean() < LIGHT_MARGIN:
        return None
    if (border < (black + white) / 2).mean() < DARK_BORDER:
        return None
    corners = np.roll(corners, int(turns), axis=0)
    return int(number), corners[[0, 3, 2, 1]] if flipped else corners


def _cells(picture: Image, corners: Points) -> NDArray[np.float32]:
    """The level in the middle of each cell, with one ring of margin."""
    patch = squared_up(picture, corners, CELLS * _CELL_PX, _CELL_PX)
    return cast(NDArray[np.float32], cv2.resize(patch, (CELLS + 2, CELLS + 2)).astype(np.float32))


def _on_edges(picture: Image, corners: Points) -> Points:
    """Corners to a fraction of a pixel, from where the border turns to margin along each side."""
    side, band = 48, 4
    patch = squared_up(picture, corners, side, band).astype(np.float32)
    inward = np.array([patch, patch.T[::-1], patch[::-1, ::-1], patch.T[:, ::-1]])[:, : 2 * band, band + 4 : -band - 4]
    profiles = inward.reshape(4, 2 * band, 2, -1).mean(axis=3)
    falls = np.maximum(profiles[:, :-1] - profiles[:, 1:], 0) ** 3 + 1e-6
    depth = (falls * np.arange(1 - band, band)[:, None]).sum(axis=1) / falls.sum(axis=1) / side
    # Each side was measured at two places, 20 of its 48 pixels apart; carry the line on to its ends.
    mean, slope = depth.mean(axis=1), (depth[:, 1] - depth[:, 0]) * 1.2
    along, back = corners[[1, 2, 3, 0]] - corners, corners[[3, 0, 1, 2]] - corners
    return np.asarray(corners + back * (mean - slope)[:, None] + along * (mean + slope)[[3, 0, 1, 2], None])


@cache
def _dictionary(count: int) -> cv2.aruco.Dictionary:
    """The first so many codes. The detector needs some, and is quickest with one."""
    whole = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_ARUCO_MIP_36h12)
    return cv2.aruco.Dictionary(whole.bytesList[:count].copy(), whole.markerSize, 0)


@cache
def _codes() -> NDArray[np.float32]:
    """By mirroring, quarter turns and number: the cells within the border, with mean 0 and length 1."""
    dictionary = _dictionary(len(NUMBERS))
    plain = np.array([dictionary.generateImageMarker(number, CELLS)[1:-1, 1:-1] for number in NUMBERS], np.float32)
    ways = [[np.rot90(side, turns, axes=(1, 2)) for turns in range(4)] for side in (plain, plain.transpose(0, 2, 1))]
    codes = np.array(ways).reshape(2, 4, len(NUMBERS), -1)
    codes -= codes.mean(axis=-1, keepdims=True)
    return cast(NDArray[np.float32], codes / np.linalg.norm(codes, axis=-1, keepdims=True))
