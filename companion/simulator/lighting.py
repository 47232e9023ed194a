"""The light on the table, and the shadows that it throws."""

import math
from dataclasses import dataclass
from random import Random

import numpy as np

from companion.simulator.lens import Points
from companion.simulator.options import Mess, Options
from companion.simulator.timeline import Timeline

DIM_LIGHT = 0.45
SHADOW_LIGHT = 0.42
"""The share of the light that is left in a hard shadow."""
GLARE_LEVELS, GLARE_MM = 120.0, 110.0
VIGNETTE = 0.22
LAMP_FALLOFF = 0.3
"""The share of a low lamp's light that is lost from one end of the view to the other."""
LAMP_SHADOW_MM = (45.0, 85.0)
CAST = (0.1, 0.22)
"""The share of blue that the warm end of the table lacks, and of red the cool end."""


@dataclass(frozen=True)
class Shadows:
    offset: tuple[float, float]
    """From an arm to its shadow, in millimetres. Higher things throw theirs further."""
    light: int
    """What is left in a shadow, of 255."""
    blur_px: int

    @classmethod
    def of(cls, options: Options) -> "Shadows":
        if Mess.LAMP not in options.mess:
            return cls((22.0, 16.0), *((115, 3) if Mess.SHADOWS in options.mess else (175, 21)))
        rng = Random(f"lamp {options.seed}")
        heading, length = rng.uniform(0, math.tau), rng.uniform(*LAMP_SHADOW_MM)
        return cls((length * math.cos(heading), length * math.sin(heading)), rng.randint(75, 115), 3)


def lighting(timeline: Timeline, mm: Points) -> tuple[Points, Points]:
    """How much blue, green and red falls on each point, 255 being full, and how much the lamp's reflection adds."""
    mess, rng = timeline.options.mess, Random(f"light {timeline.options.seed}")
    (width, depth), x, y = timeline.view, mm[..., 0], mm[..., 1]
    light = 245 * (1 - VIGNETTE * (x**2 + y**2) / (width / 2) ** 2) * (DIM_LIGHT if Mess.DIM in mess else 1)
    for _ in range(3 * (Mess.SHADOWS in mess)):
        turn, middle, half = rng.uniform(-1, 1), width * rng.uniform(-0.35, 0.35), rng.uniform(15, 60)
        outside = np.clip((abs((x - middle) * np.cos(turn) + y * np.sin(turn)) - half) / 2, 0, 1)
        light = np.minimum(light, light.max() * (SHADOW_LIGHT + (1 - SHADOW_LIGHT) * outside))
    lamp_x, lamp_y = width * rng.uniform(-0.3, 0.3), depth * rng.uniform(-0.3, 0.3)
    glare = GLARE_LEVELS * (Mess.GLARE in mess) * np.exp(-((x - lamp_x) ** 2 + (y - lamp_y) ** 2) / (2 * GLARE_MM**2))

    def across(right: float, down: float) -> Points:
        """From 0 at one end of the view to 1 at the other."""
        return np.clip(0.5 + (x * right + y * down) / (width * math.hypot(right, down)), 0, 1)

    if Mess.LAMP in mess:
        light = light * (1 - LAMP_FALLOFF * across(*Shadows.of(timeline.options).offset))
    warmth, cast = across(rng.choice((-1, 1)), rng.uniform(-0.7, 0.7)), rng.uniform(*CAST) * (Mess.CAST in mess)
    colours = (1 - cast * warmth, 1 - cast / 3, 1 - cast * (1 - warmth))
    return np.stack([light * share for share in colours], axis=-1), np.stack([glare] * 3, axis=-1)
