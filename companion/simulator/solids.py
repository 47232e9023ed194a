"""Heads, shoulders, mugs, bowls and toys as the camera sees them. Each is drawn once and then only moved."""

import math
from collections.abc import Callable
from random import Random

import cv2
import numpy as np

from companion.simulator.lens import Lens
from companion.simulator.lighting import Shadows
from companion.simulator.patches import Patch, Pixels, warped
from companion.simulator.timeline import HEAD_MM, TORSO_MM, Placement, Thing
from vision.evidence import Point

HAIRS = ((24, 26, 38), (36, 62, 110), (80, 150, 196), (30, 44, 70), (160, 162, 166))
GLAZES = ((225, 228, 230), (50, 50, 200), (170, 110, 50), (70, 180, 220), (90, 150, 80), (50, 46, 46))
DRINKS = ((28, 46, 80), (40, 150, 230), (220, 230, 235))
SWAY_MM, SWAY_S = 9.0, (3.1, 4.7)
_PX_PER_MM = 2

Colour = tuple[int, ...]


class Solid:
    def __init__(
        self, sprite: Pixels, place: Placement, lens: Lens, light: Callable[[Point], Pixels], shadows: Shadows,
        high: float,
    ) -> None:  # fmt: skip
        """It is `high` times as far above the table as an arm."""
        self._lens, self._drawn_at = lens, lens.to_pixels(place.at)
        height, width = (pixels / _PX_PER_MM / 2 for pixels in sprite.shape[:2])
        corners = [place.moved(right * width, down * height).at for right, down in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        patch = warped(sprite, lens.to_pixels(corners), (3, 3))
        self._patch = patch.lit(light(place.at))
        self._shadow = patch.shadow(shadows.light, shadows.blur_px)
        self._thrown = Point(shadows.offset[0] * high, shadows.offset[1] * high)

    def at(self, x: float, y: float) -> tuple[Patch, Patch]:
        """Its shadow, and itself."""
        there = self._lens.to_pixels([(x + self._thrown.x, y + self._thrown.y), (x, y)]) - self._drawn_at
        shadow, itself = there.round().astype(int).tolist()
        return self._shadow.moved(*shadow), self._patch.moved(*itself)


def sway(index: int, t: float) -> Point:
    """How far someone who sits still has swayed."""
    return Point(*(SWAY_MM * math.sin(math.tau * t / (period + index / 3) + index) for period in SWAY_S))


def head(rng: Random) -> Pixels:
    hair = rng.choice(HAIRS)
    sprite = _oval(HEAD_MM * 0.92, HEAD_MM * 1.06, hair)
    outline, (height, width) = sprite[..., 3:] > 0, sprite.shape[:2]
    crown = np.array([width * rng.uniform(0.4, 0.6), height * 0.62])
    for _ in range(160):
        heading = rng.uniform(0, math.tau)
        ends = (
            crown + np.array([math.cos(heading), math.sin(heading)]) * rng.uniform(*px) for px in ((4, 90), (120, 260))
        )
        start, end = (point.astype(int).tolist() for point in ends)
        cv2.line(sprite, start, end, _shade(hair, rng.uniform(0.6, 1.4)), 3)
    return sprite * outline


def torso(shirt: Colour) -> Pixels:
    return _oval(*TORSO_MM, shirt)


def crockery(thing: Thing, rng: Random) -> Pixels:
    glaze, radius = rng.choice(GLAZES), round(thing.radius * _PX_PER_MM)
    if thing.kind == "toy":
        return np.full((radius * 3 // 2, radius * 2, 4), _shade(glaze, 1), np.uint8)
    sprite = _oval(thing.radius, thing.radius, glaze)
    inside = _shade(rng.choice(DRINKS), 1) if thing.kind == "mug" else _shade(glaze, 0.55)
    cv2.circle(sprite, (radius, radius), radius * 5 // 6, inside, -1, cv2.LINE_AA)
    for _ in range(45 * (thing.kind == "bowl")):
        crisp = [round(radius * rng.uniform(0.53, 1.47)) for _ in "xy"]
        cv2.circle(sprite, crisp, radius // 7, _shade((110, 205, 235), rng.uniform(0.7, 1.05)), -1, cv2.LINE_AA)
    return sprite


def _oval(half_width: float, half_height: float, colour: Colour) -> Pixels:
    half = round(half_width * _PX_PER_MM), round(half_height * _PX_PER_MM)
    sprite = np.zeros((2 * half[1] + 1, 2 * half[0] + 1, 4), np.uint8)
    return cv2.ellipse(sprite, half, half, 0, 0, 360, _shade(colour, 1), -1, cv2.LINE_AA)


def _shade(colour: Colour, share: float) -> Colour:
    return (*(min(255, round(level * share)) for level in colour), 255)
