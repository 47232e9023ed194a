"""Arms as the camera sees them: a sleeve, a hand, a shadow and the blur of their motion."""

import math
from collections.abc import Iterator
from random import Random

import cv2
import numpy as np

from companion.simulator.lens import Lens, Points
from companion.simulator.lighting import Shadows
from companion.simulator.patches import Patch, Pixels, Rect
from companion.simulator.timeline import ArmPath, Placement, position

SKINS = ((150, 178, 228), (112, 150, 205), (78, 112, 165), (52, 74, 112), (170, 192, 236))
SLEEVES = ((60, 60, 175), (150, 105, 60), (44, 42, 42), (205, 205, 200), (70, 165, 205), (110, 130, 70))
COARSE = 3
"""Arms are nearer than the focus, so they are drawn this many times smaller and enlarged."""
BAND_PX = 48
"""An arm is enlarged in bands so many coarse pixels high, since one that slants fills little of its rectangle."""
_SUBPIXEL_BITS = 3


def _rounded(start: tuple[float, float], end: tuple[float, float], radii: tuple[float, float]) -> Points:
    """The outline of a bar with round ends."""
    heading = math.atan2(end[1] - start[1], end[0] - start[0])
    arc = heading + np.linspace(np.pi / 2, 3 * np.pi / 2, 7)
    half = np.stack([np.cos(arc), np.sin(arc)], axis=1)
    return np.vstack([start + half * radii[0], end - half * radii[1]])


# In millimetres, with the fingertips at the origin and the arm running down.
_OUTLINES = np.array(
    [
        _rounded((0, 135), (0, 260), (25, 31)),
        _rounded((0, 92), (0, 125), (37, 30)),
        _rounded((-24, 14), (-25, 80), (8, 10)),
        _rounded((-6, 4), (-8, 80), (8, 10)),
        _rounded((12, 11), (10, 80), (8, 10)),
        _rounded((31, 32), (27, 85), (7, 9)),
        _rounded((-52, 62), (-24, 120), (9, 14)),
        _rounded((0, 255), (0, 1100), (38, 52)),
    ]
)


def fingertips(arm: ArmPath, t: float) -> Placement:
    """Where the hand is, turned so that the arm runs down from it."""
    x, y = position(arm.keys, t)
    return Placement(x, y, math.degrees(math.atan2(x - arm.shoulder.x, arm.shoulder.y - y))).moved(down=arm.short_mm)


def placed(outline: Points, place: Placement) -> Points:
    """Points given from a place's own middle, on the table."""
    sin, cos = math.sin(math.radians(place.angle)), math.cos(math.radians(place.angle))
    points: Points = outline @ np.array([[cos, sin], [-sin, cos]]) + place.at
    return points


class Limb:
    def __init__(self, rng: Random, shadows: Shadows, size: float = 1.0) -> None:
        skin, self.sleeve = rng.choice(SKINS), rng.choice(SLEEVES)
        self._colours = np.array([skin] * (len(_OUTLINES) - 1) + [self.sleeve], float)
        self._colours[2:-1] *= np.array([0.97, 1.0, 0.95, 0.92, 0.96])[:, None]
        self._shadows, self._outlines = shadows, _OUTLINES * size

    def patches(self, tips: Placement, lens: Lens, light: Pixels, smear: tuple[int, int], left: bool) -> list[Patch]:
        mm = placed(self._outlines * (-1 if left else 1, 1), tips)
        arm, shadow = lens.to_pixels(np.stack([mm, mm + self._shadows.offset])) / COARSE
        view = Rect(0, 0, *(-(-pixels // COARSE) for pixels in lens.size))
        # The sleeve runs far out of the picture, and the box is to fit only the part that does not.
        seen, entry, leaving = cv2.clipLine((0, 0, *view.size), *(tuple(map(int, arm[-1, end])) for end in (3, 10)))
        points = np.vstack([arm[:-1].reshape(-1, 2), *([entry, leaving] if seen else [])])
        points = np.vstack([points, points + shadow[0, 0] - arm[0, 0]])
        box = Rect.around(points, (75 * lens.px_per_mm + max(smear) / 2) / COARSE).meet(view)
        if not box:
            return []
        arm, shadow = (((each - box[:2]) * 2**_SUBPIXEL_BITS).astype(np.int32) for each in (arm, shadow))
        keep = np.full(box.size[::-1], 255, np.uint8)
        colour = np.zeros((*keep.shape, 3), np.uint8)
        for outline in shadow:
            cv2.fillConvexPoly(keep, outline, (self._shadows.light,), cv2.LINE_8, _SUBPIXEL_BITS)
        cv2.blur(keep, (self._shadows.blur_px // COARSE,) * 2, dst=keep)
        for outline, shade in zip(arm, (self._colours * light).tolist(), strict=True):
            cv2.fillConvexPoly(keep, outline, (0,), cv2.LINE_AA, _SUBPIXEL_BITS)
            cv2.fillConvexPoly(colour, outline, shade, cv2.LINE_AA, _SUBPIXEL_BITS)
        window = (max(2, smear[0] // COARSE), max(2, smear[1] // COARSE))
        return list(_enlarged(box, cv2.blur(colour, window), cv2.blur(keep, window)))


def _enlarged(box: Rect, colour: Pixels, keep: Pixels) -> Iterator[Patch]:
    whole, drawn = Rect(0, 0, *box.size), 255 - keep
    for top in range(0, len(keep), BAND_PX):
        x, y, width, height = cv2.boundingRect(drawn[top : top + BAND_PX])
        used = Rect(x, top + y, x + width, top + y + height)
        # A pixel more is enlarged on each side, so that the bands join without a seam.
        if width and (around := used.grown(1).meet(whole)):
            inner, outer = (Rect(*(edge * COARSE for edge in each)) for each in (used, around))
            large, mask = (inner.of(cv2.resize(around.of(layer), outer.size), outer) for layer in (colour, keep))
            patch = Patch(inner, large, cv2.cvtColor(mask, cv2.COLOR_GRAY2BGR))
            yield patch.moved(box.left * COARSE, box.top * COARSE)
