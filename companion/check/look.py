"""Measures one picture: its stickers, light, sharpness and glare. `findings` decides what to say about them."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from companion.check.backs import Backs, bare_backs
from companion.check.labels import is_spare, is_streaked
from markers.numbers import Style
from vision.frame import Image
from vision.readers import qr
from vision.scan import scan
from vision.sighting import Box, Sighting, grey, squared_up

GLARE_RISE = 70
"""Grey levels by which a pool of light outshines the table. Raising it lets fainter reflections pass."""
GLARE_SPAN = 1 / 20
"""Least width of a pool, as a share of the picture's. Lowering it takes white labels for glare."""
GLARE_STEP = 0.35
"""Steepest step at a pool's rim, as a share of its rise: glare fades out. Raising it takes white cards for glare."""
FADED_INK = 0.3
"""How much nearer to its paper one sticker's ink is than the others', under glare. Raising it lets more pass."""
BURNT_OUT = 250
"""Grey level at which a camera no longer tells white from whiter."""
EDGE_CONTRAST = 20
"""Grey levels across the faintest edge that sharpness is measured on. Lowering it measures noise."""

_USUAL_WIDTH_PX = 1920
_GLARE_MAP_PX = 160
_SMOOTHING_PX = 1.0
_EDGE_REACH_PX = 21
_STEEPEST_PIXELS = 300


class PicturePoint(NamedTuple):
    """A place, by fractions of the picture's width and height."""

    x: float
    y: float


@dataclass(frozen=True, slots=True)
class MeasuredSticker:
    number: int
    style: Style
    at: PicturePoint
    width: float
    """Of the code, in pixels."""
    squareness: float
    """1 seen from straight above, less at a slant."""
    mirrored: bool
    ink: float
    paper: float
    """Grey levels of the code's black and white."""
    streaked: bool
    spare: bool


@dataclass(frozen=True, slots=True)
class Look:
    size: tuple[int, int]
    stickers: tuple[MeasuredSticker, ...]
    white: float
    """Grey level of the stickers' paper or, without any, of the brightest things in view."""
    blur: float | None
    """Sigma in pixels. None when there is no edge to tell by."""
    glare: PicturePoint | None
    qr_trouble: str | None
    """What to install, when QR stickers are in view and cannot be read."""
    backs: Backs | None


def look_at(image: Image) -> Look:
    picture = grey(image)
    sightings = scan(picture)
    stickers = tuple(_sticker(picture, sighting, is_spare(image, sighting, sightings)) for sighting in sightings)
    papers = [sticker.paper for sticker in stickers]
    return Look(
        size=(picture.shape[1], picture.shape[0]),
        stickers=stickers,
        white=float(np.median(papers) if papers else np.percentile(picture[::4, ::4], 99.9)),
        blur=_blur(picture, sightings),
        glare=_pool_of_light(image, max(papers, default=BURNT_OUT)) or _faded_sticker(stickers),
        qr_trouble=qr.missing() if qr.missing() and not stickers and qr.in_view(picture) else None,
        backs=bare_backs(image, sightings),
    )


def _sticker(picture: Image, sighting: Sighting, spare: bool) -> MeasuredSticker:
    patch = squared_up(picture, sighting.corners, side=48, margin=4)
    ink, paper = np.percentile(patch, (5, 95)).tolist()
    a, b, c, d = sighting.corners
    longest, shortest = np.linalg.svd([b - a + c - d, d - a + c - b], compute_uv=False).tolist()
    at = PicturePoint(*(sighting.middle / picture.shape[::-1]).tolist())
    return MeasuredSticker(
        sighting.number, sighting.style, at, sighting.width, shortest / longest, sighting.mirrored, ink, paper,
        is_streaked(picture, sighting), spare,
    )  # fmt: skip


def _blur(picture: Image, sightings: list[Sighting]) -> float | None:
    """On the stickers, since a near hand or a far floor may be soft at no cost; without any, on whatever is there."""
    if sightings:
        parts = [picture[Box.around(seen.corners).grown(seen.width / 8).slices] for seen in sightings]
        blurs = [blur for part in parts if (blur := _edge_blur(part, part.size // 50)) is not None]
        return float(np.median(blurs)) if blurs else None
    zoom = min(1.0, _USUAL_WIDTH_PX / max(picture.shape))
    blur = _edge_blur(_reduced(picture, zoom), _STEEPEST_PIXELS)
    return None if blur is None else blur / zoom


def _edge_blur(picture: Image, pixels: int) -> float | None:
    """An edge blurred by sigma climbs at most its height over sigma times the root of two pi, per pixel."""
    smooth = cv2.GaussianBlur(picture.astype(np.float32), (0, 0), _SMOOTHING_PX)
    slopes = (cv2.magnitude(cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1)) / 8).ravel()
    heights = cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((_EDGE_REACH_PX,) * 2, np.uint8)).ravel()
    count = max(1, min(pixels, slopes.size))
    steepest = np.argpartition(slopes, -count)[-count:]
    height, slope = float(np.median(heights[steepest])), float(np.median(slopes[steepest]))
    if height < EDGE_CONTRAST or slope <= 0:
        return None
    sigma = height / slope / math.sqrt(math.tau)
    # Our own smoothing, and about half a square pixel from Sobel's reach, are not the camera's.
    return math.sqrt(max(0.0, sigma**2 - _SMOOTHING_PX**2 - 0.5))


def _pool_of_light(image: Image, paper: float) -> PicturePoint | None:
    small = _reduced(image, min(1.0, _GLARE_MAP_PX / max(image.shape)))
    # A reflection is white, so it lifts even the weakest colour.
    whiteness = small.min(axis=2) if small.ndim == 3 else small
    span = round(_GLARE_MAP_PX * GLARE_SPAN) | 1
    broad = cv2.morphologyEx(whiteness, cv2.MORPH_OPEN, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (span, span)))
    peak, table = float(broad.max()), float(np.median(broad))
    rise = peak - table
    if rise < (GLARE_RISE / 4 if peak >= BURNT_OUT else GLARE_RISE):
        return None
    _, pools = cv2.connectedComponents((broad > table + rise / 2).astype(np.uint8))
    pool = (pools == pools.flat[broad.argmax()]).astype(np.uint8)
    neighbours = np.ones((3, 3), np.uint8)
    rim = cv2.morphologyEx(pool, cv2.MORPH_GRADIENT, neighbours) > 0
    steps = cv2.morphologyEx(whiteness, cv2.MORPH_GRADIENT, neighbours)[rim]
    # Nothing matte is much whiter than the whitest label, so such a pool is glare even if its edge is hard.
    outshines = peak >= BURNT_OUT and paper < BURNT_OUT - GLARE_RISE / 4
    if not outshines and (not steps.size or np.median(steps) > GLARE_STEP * rise):
        return None
    rows, columns = np.nonzero(pool)
    return PicturePoint(float(columns.mean() + 0.5) / broad.shape[1], float(rows.mean() + 0.5) / broad.shape[0])


def _faded_sticker(stickers: tuple[MeasuredSticker, ...]) -> PicturePoint | None:
    """A glossy sticker can shine on a table that does not."""
    if not stickers:
        return None
    fading = [sticker.ink / max(sticker.paper, 1) for sticker in stickers]
    worst = int(np.argmax(fading))
    return stickers[worst].at if fading[worst] - np.median(fading) > FADED_INK else None


def _reduced(image: Image, zoom: float) -> Image:
    size = max(1, round(image.shape[1] * zoom)), max(1, round(image.shape[0] * zoom))
    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA), np.uint8)
