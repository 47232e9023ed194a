"""Arms as the camera sees them: a sleeve, a hand, a shadow and the blur of their motion."""

import math
from random import Random

import cv2
import numpy as np

from companion.simulator.lens import Lens, Points
from companion.simulator.patches import Patch, Rect
from companion.simulator.timeline import ArmPath, Placement, position

SKINS = ((150, 178, 228), (112, 150, 205), (78, 112, 165), (52, 74, 112), (170, 192, 236))
SLEEVES = ((60, 60, 175), (150, 105, 60), (44, 42, 42), (205, 205, 200), (70, 165, 205), (110, 130, 70))
COARSE = 3
"""Arms are nearer than the focus, so they are drawn this many times smaller and enlarged."""
SHADOW_MM = (22.0, 16.0)
SOFT_SHADOW, HARD_SHADOW = 175, 115
"""The light that is left in an arm's shadow, of 255."""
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
    def __init__(self, rng: Random, hard_shadow: bool) -> None:
        self._colours = np.array([rng.choice(SKINS)] * (len(_OUTLINES) - 1) + [rng.choice(SLEEVES)], float)
        self._colours[2:-1] *= np.array([0.97, 1.0, 0.95, 0.92, 0.96])[:, None]
        self._shadow, self._softness = (HARD_SHADOW, 1) if hard_shadow else (SOFT_SHADOW, 7)

    def patch(self, tips: Placement, lens: Lens, light: float, smear: tuple[int, int]) -> Patch | None:
        """None when it is out of view."""
        mm = placed(_OUTLINES, tips)
        arm, shadow = lens.to_pixels(np.stack([mm, mm + SHADOW_MM])) / COARSE
        view = Rect(0, 0, *(-(-pixels // COARSE) for pixels in lens.size))
        # The sleeve runs far out of the picture, and the box is to fit only the part that does not.
        seen, entry, leaving = cv2.clipLine((0, 0, *view.size), *(tuple(map(int, arm[-1, end])) for end in (3, 10)))
        points = np.vstack([arm[:-1].reshape(-1, 2), *([entry, leaving] if seen else [])])
        box = Rect.around(points, (85 * lens.px_per_mm + max(smear) / 2) / COARSE).meet(view)
        if not box:
            return None
        arm, shadow = (((each - box[:2]) * 2**_SUBPIXEL_BITS).astype(np.int32) for each in (arm, shadow))
        keep = np.full(box.size[::-1], 255, np.uint8)
        colour = np.zeros((*keep.shape, 3), np.uint8)
        for outline in shadow:
            cv2.fillConvexPoly(keep, outline, (self._shadow,), cv2.LINE_8, _SUBPIXEL_BITS)
        cv2.blur(keep, (self._softness,) * 2, dst=keep)
        for outline, shade in zip(arm, (self._colours * light).tolist(), strict=True):
            cv2.fillConvexPoly(keep, outline, (0,), cv2.LINE_AA, _SUBPIXEL_BITS)
            cv2.fillConvexPoly(colour, outline, shade, cv2.LINE_AA, _SUBPIXEL_BITS)
        x, y, width, height = cv2.boundingRect(255 - keep)
        used = Rect(x, y, x + width, y + height).grown(2 + max(smear) // COARSE).meet(Rect(0, 0, *box.size))
        if not width or not used:
            return None
        full = Rect(*((edge + corner) * COARSE for edge, corner in zip(used, box[:2] * 2, strict=True)))
        window = (max(2, smear[0] // COARSE), max(2, smear[1] // COARSE))
        large_colour, large_keep = (cv2.resize(cv2.blur(used.of(layer), window), full.size) for layer in (colour, keep))
        return Patch(full, large_colour, cv2.cvtColor(large_keep, cv2.COLOR_GRAY2BGR))
