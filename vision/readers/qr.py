"""QR stickers. At table distance zbar finds none, so we find them and hand it each one squared up and enlarged."""

import math
import re
import sys
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from markers.numbers import NUMBERS, Style
from vision.frame import Image
from vision.readers.light import resized, sharpened, without_shadows
from vision.readers.qr_likeness import MODULES, likest
from vision.readers.request import Request
from vision.sighting import UNIT_SQUARE, Box, Points, Sighting, distinct, holds_any, squared_up, squaring, transformed

TEXT = re.compile(rb"TC([0-9]{3})")
SMALLEST_PX = 24
"""Width of the smallest code looked for: under a pixel a module nothing can be read."""
CLOSINGS_PX = (3, 5, 7)
"""Gaps closed to make one blot of a code, tried in turn. Wide ones also join it to the art beside its margin."""
TIE_PX = 9
"""Anything thinner that joins two blots, such as a printer's black streak, is cut. Raising it eats their corners."""
FINDER_LIKENESS = 0.45
"""Least correlation of a blot with each of three finder patterns. Raising it saves time and loses soft codes."""
SURE_LIKENESS = 0.7
"""The same for telling people that they need zbar."""
SAME_BLOT_PX = 3.0
"""Blots that differ less are tried once. Raising it saves time on overlapped stickers."""
SHARPENINGS = ((0.6, 2.0), (0.8, 4.0), (0.5, 0.0), (0.45, 5.0))
"""Blur in modules and amount of each unsharp mask. The first two are always tried, the rest when thorough."""

_MODULE_PX = 4
_SIDE = MODULES * _MODULE_PX
_MARGIN = 3 * _MODULE_PX
_RINGS = np.pad(np.pad(np.zeros((6, 6), np.uint8), 2, constant_values=255), 2)
_FINDER = cv2.GaussianBlur(np.pad(_RINGS, 2, constant_values=255), (5, 5), 1)[2:-2, 2:-2].copy()
"""At two pixels a module, and as soft as a camera sees it."""
_LEVEL_H_FORMATS = (0x1689, 0x13BE, 0x1CE7, 0x19D0, 0x0762, 0x0255, 0x0D0C, 0x083B)
"""The format field for each of the eight masks."""
_INSTALL = {
    "darwin": "run `brew install zbar`",
    "win32": "install the Visual C++ 2013 runtime (vcredist_x64.exe)",
}


def missing() -> str | None:
    """What to install before QR stickers can be read, if anything."""
    if _zbar():
        return None
    cure = _INSTALL.get(sys.platform, "run `sudo apt install libzbar0`, or install your system's zbar package")
    return f"QR stickers cannot be read without the zbar library: {cure}."


def in_view(picture: Image) -> bool:
    """Whether something looks like a QR sticker. Needs no zbar."""
    return any(_fitted(picture, quad, SURE_LIKENESS) is not None for quad in _blots(picture, 1.0))


def read(picture: Image, request: Request) -> list[Sighting]:
    if not _zbar() or min(picture.shape) < SMALLEST_PX:
        return []
    found: list[Sighting] = []
    known = list(request.known)
    for version, zoom in _versions(picture, request):
        tried: list[Box] = []
        for quad in _blots(version, zoom, untie=request.thorough):
            box = Box.around(quad)
            if holds_any(quad, known) or any(math.dist(box, other) < SAME_BLOT_PX for other in tried):
                continue
            tried.append(box)
            corners = _fitted(version, quad, FINDER_LIKENESS)
            if corners is not None and (sighting := _decode(version, corners, request)):
                found.append(sighting)
                known.append(complex(*sighting.middle))
    if request.thorough and request.width is None:
        found += _near(picture)
    return distinct(found)


def _versions(picture: Image, request: Request) -> Iterator[tuple[Image, float]]:
    """The picture prepared in several ways, each with the zoom at which to look for blots."""
    zoom = min(1.0, 1.25 / request.scale(picture.shape))
    yield picture, zoom
    if request.width is None:
        yield picture, zoom / 2
    if request.thorough:
        yield without_shadows(picture, 5 / zoom), zoom


def _blots(picture: Image, zoom: float, *, untie: bool = False) -> Iterator[Points]:
    """Squares of dense dark detail, with their corners clockwise. `untie` also cuts the lines between them."""
    small = resized(picture, zoom)
    # Fine detail only: broad dark areas, such as a card's own colour beside the label, close to themselves.
    paper, ink = (
        cv2.morphologyEx(small, how, np.ones((13, 13), np.uint8)) for how in (cv2.MORPH_CLOSE, cv2.MORPH_ERODE)
    )
    # Midway to the darkest nearby, since glare lifts the black, but not so close to the paper that noise shows.
    limit = cv2.min(cv2.addWeighted(paper, 0.62, ink, 0.38, 0), cv2.convertScaleAbs(paper, alpha=0.9, beta=-4))
    fine = cv2.compare(small, limit, cv2.CMP_LT)
    masks = [cv2.morphologyEx(fine, cv2.MORPH_CLOSE, np.ones((closing, closing), np.uint8)) for closing in CLOSINGS_PX]
    if untie:
        masks.append(cv2.morphologyEx(masks[1], cv2.MORPH_OPEN, np.ones((TIE_PX, TIE_PX), np.uint8)))
    for blots in masks:
        for outline in cv2.findContours(blots, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if len(outline) < 4 or cv2.contourArea(outline) < SMALLEST_PX**2 / 3:
                continue
            middle, (across, down), angle = cv2.minAreaRect(outline)
            if min(across, down) >= max(SMALLEST_PX, 0.75 * max(across, down)):
                quad = np.asarray(cv2.boxPoints((middle, (across + 1, down + 1), angle)), np.float64)
                yield (quad + 0.5) / zoom - 0.5


def _modules(picture: Image, corners: Points) -> NDArray[np.float32]:
    patch = squared_up(picture, corners, MODULES * 2).astype(np.float32)
    return cast(NDArray[np.float32], cv2.resize(patch, (MODULES, MODULES), interpolation=cv2.INTER_AREA))


def _finders(picture: Image, quad: Points) -> tuple[list[float], Points]:
    """How like a finder pattern each corner of a rough outline is, and the middle of the best match there."""
    side, slack = 2 * MODULES, 4
    scores = cv2.matchTemplate(squared_up(picture, quad, side, slack), _FINDER, cv2.TM_CCOEFF_NORMED)
    likenesses, middles = [], []
    for x, y in (UNIT_SQUARE * (side - len(_FINDER))).astype(int):
        _, best, _, (right, down) = cv2.minMaxLoc(scores[y : y + 2 * slack + 1, x : x + 2 * slack + 1])
        likenesses.append(best)
        middles.append((x + right, y + down))
    return likenesses, transformed(np.array(middles) + (len(_FINDER) - 1) / 2, squaring(quad, side, slack))


def _fitted(picture: Image, quad: Points, least: float) -> Points | None:
    """The code's corners as its three finder patterns give them. A blot's rectangle knows no slant."""
    likenesses, middles = _finders(picture, quad)
    if sorted(likenesses)[1] < least:
        return None
    corner, right, _, below = np.roll(middles, 2 - int(np.argmin(likenesses)), axis=0)
    steps = (UNIT_SQUARE * MODULES - 3.5) / (MODULES - 7)
    return np.asarray(corner + steps @ np.array([right - corner, below - corner]))


def _decode(picture: Image, corners: Points, request: Request) -> Sighting | None:
    patch = squared_up(picture, corners, _SIDE, _MARGIN, cv2.INTER_CUBIC)
    patch = cast(Image, cv2.normalize(patch, patch, 30, 225, cv2.NORM_MINMAX))
    for blur, amount in SHARPENINGS if request.thorough else SHARPENINGS[:2]:
        crop = sharpened(patch, blur * _MODULE_PX, amount)
        for number, outline in _symbols(crop):
            quad = transformed(outline, squaring(corners, _SIDE, _MARGIN))
            return _sighting(picture, number, quad, request.mirrored)
    if request.thorough and (found := likest(sharpened(patch, 0.6 * _MODULE_PX, 1.0), _MODULE_PX, _MARGIN)):
        number, mirrored = found
        return Sighting(number, Style.QR, corners[[0, 3, 2, 1]] if mirrored else corners)
    return None


def _near(picture: Image) -> list[Sighting]:
    """Codes so large or so slanted that zbar finds them better than we do."""
    return [_sighting(picture, number, outline, None) for number, outline in _symbols(picture)]


def _symbols(picture: Image) -> Iterator[tuple[int, Points]]:
    decode = _zbar()
    for symbol in decode(picture) if decode else ():
        text = TEXT.fullmatch(symbol.data)
        if text and int(text[1]) in NUMBERS and len(symbol.polygon) == 4:
            outline = np.array(symbol.polygon, np.float32)
            clockwise = outline if cv2.contourArea(outline, oriented=True) > 0 else outline[::-1]
            yield int(text[1]), clockwise.astype(np.float64) - 0.5


def _sighting(picture: Image, number: int, quad: Points, mirrored: bool | None) -> Sighting:
    corners = np.roll(quad, 2 - int(np.argmin(_finders(picture, quad)[0])), axis=0)
    if mirrored is None:
        modules = np.log(_modules(picture, corners) + 4)
        modules -= cv2.blur(modules, (3, 3))
        mirrored = _format_likeness(modules.T) > _format_likeness(modules)
    return Sighting(number, Style.QR, corners[[0, 3, 2, 1]] if mirrored else corners)


def _format_likeness(modules: NDArray[np.float32]) -> float:
    """How well both copies of the format field spell level H. zbar reads mirrored codes without saying so."""
    first = [*modules[8, [0, 1, 2, 3, 4, 5, 7, 8]], *modules[[7, 5, 4, 3, 2, 1, 0], 8]]
    second = [*modules[:-8:-1, 8], *modules[8, -8:]]
    seen = np.add(first, second)
    words = np.array([[word >> bit & 1 for bit in range(14, -1, -1)] for word in _LEVEL_H_FORMATS])
    return float((words @ (seen.mean() - seen)).max())


@cache
def _zbar() -> Callable[[Image], list[Any]] | None:
    try:
        from pyzbar import pyzbar
    except (ImportError, OSError):
        return None
    return partial(pyzbar.decode, symbols=[pyzbar.ZBarSymbol.QRCODE])
