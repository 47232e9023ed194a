"""What the table looks like, and the floor around it."""

from random import Random

import cv2
import numpy as np

from companion.simulator.lens import Points
from companion.simulator.options import Mess
from companion.simulator.patches import Pixels
from companion.simulator.timeline import Timeline

SURFACES = ((70, 112, 160), (62, 104, 48), (208, 216, 220), (58, 72, 96), (120, 98, 76))
"""Pine, felt, white, walnut and slate, as blue, green and red."""
NAVY, WINE, CREAM = (104, 56, 38), (52, 38, 128), (196, 218, 228)
LINENS = ("navy", "wine", "striped", "dotted", "flowered")
FLOORS = ((70, 74, 72), (60, 88, 124), (150, 156, 160), (84, 60, 56))


def surface(timeline: Timeline, mm: Points) -> Pixels:
    """The colour at each of a grid of points."""
    mess, seed = timeline.options.mess, timeline.options.seed
    rng, noise = Random(f"table {seed}"), np.random.default_rng(abs(seed))
    x, y = mm.astype(np.float32).transpose(2, 0, 1)

    def mottled(across: Points, down: Points, spread: float) -> Pixels:
        fibres = noise.normal(1, spread, (256, 64)).astype(np.float32)
        return cv2.remap(fibres, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)[..., None]

    if Mess.CLOTH in mess:
        check_mm, dye = rng.uniform(14, 30), rng.choice(((50, 45, 170), (150, 80, 40), (45, 45, 45)))
        top = _dyed((225, 225, 225), dye, sum(_bands(axis, check_mm) for axis in (x, y)) / 2)
    elif Mess.LINEN in mess:
        top = _linen(LINENS[seed // 3 % len(LINENS)], x, y, rng) * mottled(x / 2, y / 2, 0.04)
    else:
        top = mottled(x / 90, y / 5 + np.sin(x / 170), 0.05) * np.array(rng.choice(SURFACES), np.float32)
    if timeline.view != timeline.size:
        floor = mottled(x / 12, y / 12, 0.12) * np.array(rng.choice(FLOORS), np.float32)
        beyond = np.maximum(abs(x) - timeline.size[0] / 2, abs(y) - timeline.size[1] / 2)
        top = top + (floor - top) * np.clip(beyond / 2, 0, 1)[..., None]
    return top.clip(0, 255).astype(np.uint8)


def _linen(name: str, x: Points, y: Points, rng: Random) -> Pixels:
    pitch, dye = rng.uniform(25, 45), rng.choice((NAVY, WINE, (70, 110, 60)))
    dots = np.cos(x * np.pi / pitch) * np.cos(y * np.pi / pitch)
    if name == "striped":
        return _dyed(CREAM, dye, _bands(x, pitch))
    if name == "dotted":
        return _dyed(dye, CREAM, np.clip((abs(dots) - 0.85) * 20, 0, 1))
    if name == "flowered":
        right, down = (axis % (3 * pitch) - 1.5 * pitch for axis in (x, y))
        petals = pitch * (0.7 + 0.3 * np.cos(5 * np.arctan2(down, right) + x // (3 * pitch)))
        return _dyed(CREAM, dye, np.clip(petals - np.hypot(right, down), 0, 1))
    return _dyed(CREAM, NAVY if name == "navy" else WINE, np.ones_like(x))


def _bands(axis: Points, width: float) -> Points:
    bands: Points = np.clip(np.sin(axis * np.pi / width) * 6, -1, 1) / 2 + 0.5
    return bands


def _dyed(ground: tuple[int, ...], dye: tuple[int, ...], share: Pixels) -> Pixels:
    plain = np.array(ground, np.float32)
    return plain + np.multiply.outer(share, np.array(dye, np.float32) - plain)
