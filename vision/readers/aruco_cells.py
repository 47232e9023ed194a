"""Which ArUco code a dark square holds, if any.

OpenCV's own decoding thresholds each cell, which loses small and soft stickers, and how many errors it forgives
differs between its versions. Correlating grey levels reads more, invents none, and tells a mirrored code too.
"""

from collections.abc import Iterator
from functools import cache
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from markers.codes import ARUCO_CELLS as CELLS
from markers.numbers import NUMBERS
from vision.frame import Image
from vision.sighting import Points, squared_up

LIKENESS = 0.8
"""Least correlation of a sticker's cells with its code. Any other code, mirrored ones too, reaches 0.67 at most.
Raising it loses soft stickers."""
WRONG_CELLS = 1
"""Cells that may be plainly of the wrong colour. Each one more lets through ten times as many foreign codes."""
DARK_BORDER = 0.85
"""Share of the border that must be nearer black than white. Raising it loses stickers with a shadow across them."""
LIGHT_MARGIN = 0.75
"""Share of the margin that must be lighter than the border inside it. Raising it loses overlapped stickers."""
PROMISE = 0.6
"""Likeness, from rough corners, at which a square is worth a closer look. Raising it saves time on checked cloths."""
CERTAIN = 0.92
"""Likeness at which a square cannot be a marker with another number of cells. Raising it costs time."""
OTHER_GRIDS = (6, 7, 9)
"""Cells across the markers of other families, which can resemble one of our codes when sampled as ours."""
OTHER_FIT = 0.35
"""It is one of theirs if their grid leaves this share of the misfit that our code does. Raising it loses soft codes."""
SPILL = 0.22
"""How much of a cell's level is taken to have come from each neighbour, in the second try at a soft code."""

Levels = NDArray[np.float32]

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
_UNSPILL = np.array([-SPILL, 1, -SPILL], np.float32) / (1 - 2 * SPILL)
_GRID_PX = 40
_INSIDE = (slice(3, -3),) * 2
"""Without the outer edge, where the margin shines in."""


def promising(picture: Image, quads: Points) -> Points:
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


def decode(picture: Image, quad: Points, mirrored: bool | None, *, streaks: bool = False) -> tuple[int, Points] | None:
    """The number, and the corners from the code's own top left. `streaks` also tries for a badly printed code."""
    corners = _on_edges(picture, quad)
    for cells in _readings(picture, corners, streaks):
        bits = cells[2:-2, 2:-2].ravel()
        bits = bits - bits.mean()
        likeness = _codes() @ bits / (np.linalg.norm(bits) + 1)
        flipped, turns, number = np.unravel_index(likeness.argmax(), likeness.shape)
        code, best = _codes()[flipped, turns, number] > 0, likeness.max()
        if best < LIKENESS or mirrored == (not flipped) or not _is_whole(cells, code):
            continue
        if best < CERTAIN and _fits_another_grid(picture, corners, code):
            return None
        corners = np.roll(corners, int(turns), axis=0)
        return int(number), corners[[0, 3, 2, 1]] if flipped else corners
    return None


def _readings(picture: Image, corners: Points, streaks: bool) -> Iterator[Levels]:
    """The level of each cell, with one ring of margin: as it is, and with one kind of harm undone at a time."""
    patch = squared_up(picture, corners, CELLS * _CELL_PX, _CELL_PX)
    cells = cast(Levels, cv2.resize(patch, (CELLS + 2, CELLS + 2)).astype(np.float32))
    yield cells
    crisp = cast(Levels, cv2.sepFilter2D(cells, -1, _UNSPILL, _UNSPILL, borderType=cv2.BORDER_REPLICATE))
    yield crisp
    if streaks:
        yield _without_streaks(patch)
        yield _without_streaks(patch.T).T


def _without_streaks(patch: Image) -> Levels:
    """A printer's streak runs along a row of pixels and through the border, which shows how much of the row is left."""
    rows = patch.astype(np.float32)
    middle = _CELL_PX // 2
    black, white = (rows[:, [at - 1, at, -at - 1, -at]].mean(axis=1) for at in (_CELL_PX + middle, middle))
    code = slice(_CELL_PX, -_CELL_PX)
    contrast = np.maximum(white - black, 1)[code, None]
    usual = np.median(contrast)
    trust = (contrast / usual).clip(max=1) ** 3 * np.tile(np.hanning(_CELL_PX + 2)[1:-1], CELLS)[:, None]
    levels = np.median(black[code]) + (rows[code] - black[code, None]) * usual / np.maximum(contrast, usual / 3)
    cells = cv2.resize(rows, (CELLS + 2, CELLS + 2))
    sums = (part.reshape(CELLS, _CELL_PX, -1).sum(axis=1) for part in (levels * trust, trust))
    cells[1:-1] = cv2.resize(np.divide(*sums), (CELLS + 2, CELLS))
    return cast(Levels, cells)


def _is_whole(cells: Levels, code: NDArray[np.bool_]) -> bool:
    """Whether the cells that resemble a code also have its every colour, its border and its margin."""
    levels = cells[2:-2, 2:-2].ravel()
    black, white = levels[~code].mean(), levels[code].mean()
    margin, border = cells[_MARGIN], cells[_BORDER]
    return bool(
        (np.where(code, white - levels, levels - black) > 0.8 * (white - black)).sum() <= WRONG_CELLS
        and (margin - border > (white - black) / 5).mean() >= LIGHT_MARGIN
        and (border < (black + white) / 2).mean() >= DARK_BORDER
    )


def _fits_another_grid(picture: Image, corners: Points, code: NDArray[np.bool_]) -> bool:
    """Whether black and white cells of another size explain the picture better than our code does."""
    patch = squared_up(picture, corners, _GRID_PX).astype(np.float32)

    def fit(inner: NDArray[np.bool_]) -> float:
        cells = np.zeros((len(inner) + 2,) * 2, np.float32)
        cells[1:-1, 1:-1] = inner
        drawn = cv2.resize(cells, patch.shape, interpolation=cv2.INTER_AREA)
        return float(cv2.matchTemplate(patch[_INSIDE], drawn[_INSIDE], cv2.TM_CCOEFF_NORMED)[0, 0])

    level = sum(cv2.minMaxLoc(patch[_INSIDE])[:2]) / 2
    others = (cv2.resize(patch, (across, across))[1:-1, 1:-1] > level for across in OTHER_GRIDS)
    best = max((fit(inner) for inner in others if inner.any()), default=0)
    return 1 - best < OTHER_FIT * (1 - fit(code.reshape(CELLS - 2, -1)))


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
def dictionary(count: int) -> cv2.aruco.Dictionary:
    """The first so many codes. The detector needs some, and is quickest with one."""
    whole = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_ARUCO_MIP_36h12)
    return cv2.aruco.Dictionary(whole.bytesList[:count].copy(), whole.markerSize, 0)


@cache
def _codes() -> NDArray[np.float32]:
    """By mirroring, quarter turns and number: the cells within the border, with mean 0 and length 1."""
    ours = dictionary(len(NUMBERS))
    plain = np.array([ours.generateImageMarker(number, CELLS)[1:-1, 1:-1] for number in NUMBERS], np.float32)
    ways = [[np.rot90(side, turns, axes=(1, 2)) for turns in range(4)] for side in (plain, plain.transpose(0, 2, 1))]
    codes = np.array(ways).reshape(2, 4, len(NUMBERS), -1)
    codes -= codes.mean(axis=-1, keepdims=True)
    return cast(NDArray[np.float32], codes / np.linalg.norm(codes, axis=-1, keepdims=True))
