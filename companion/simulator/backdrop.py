"""The lit table with the cards that lie still on it. Only what has changed is drawn again."""

from collections.abc import Callable, Iterable
from random import Random

import cv2
import numpy as np

from companion.simulator.artwork import table_top
from companion.simulator.lens import Lens, Points
from companion.simulator.options import Mess
from companion.simulator.patches import Patch, Pixels, Rect
from companion.simulator.timeline import Repose, Timeline

BLUR_PX = 0.8
BLUR_REACH_PX = 2
DIM_LIGHT = 0.45
SHADOW_LIGHT = 0.42
"""The share of the light that is left in a hard shadow."""
GLARE_LEVELS, GLARE_MM = 120.0, 110.0
VIGNETTE = 0.22


class Backdrop:
    def __init__(self, timeline: Timeline, lens: Lens, grains: list[Pixels], draw: Callable[[Repose], Patch]) -> None:
        """`grains` are pictures of sensor noise, which only ever adds. One noisy copy is kept for each."""
        self.whole = Rect(0, 0, *lens.size)
        self._grains, self._draw = grains, draw
        self._patches: dict[Repose, Patch] = {}
        across, down = (np.arange(1, pixels, 2.0) for pixels in lens.size)
        mm = lens.to_table(np.stack(np.meshgrid(across, down), axis=-1))
        self._top = cv2.resize(table_top(mm, Mess.CLOTH in timeline.options.mess, timeline.options.seed), lens.size)
        self.light, self._glare = (
            cv2.cvtColor(cv2.resize(layer.clip(0, 255).astype(np.uint8), lens.size), cv2.COLOR_GRAY2BGR)
            for layer in _lighting(timeline, mm.astype(np.float32))
        )
        self.clean = np.empty_like(self._top)
        self.noisy = [np.empty_like(self._top) for _ in grains]
        self._redraw(self.whole)

    def show(self, reposes: Iterable[Repose]) -> None:
        before = self._patches
        self._patches = {
            repose: before.get(repose) or self._draw(repose) for repose in sorted(reposes, key=lambda it: it.level)
        }
        changed = [(before | self._patches)[repose].box for repose in before.keys() ^ self._patches.keys()]
        done: list[Rect] = []
        for box in changed:
            # With room to spare, so that a whole stack is redrawn once and not for each card.
            if not any(box.grown(BLUR_REACH_PX).meet(other) == box.grown(BLUR_REACH_PX) for other in done):
                done.append(box.grown(8))
                self._redraw(done[-1])

    def _redraw(self, box: Rect) -> None:
        inner, outer = box.meet(self.whole), box.grown(BLUR_REACH_PX).meet(self.whole)
        if not inner or not outer:
            return
        part = outer.of(self._top).copy()
        for patch in self._patches.values():
            patch.lay_on(part, outer)
        part = cv2.add(cv2.multiply(part, outer.of(self.light), scale=1 / 255), outer.of(self._glare))
        part = inner.of(cv2.GaussianBlur(part, (2 * BLUR_REACH_PX + 1,) * 2, BLUR_PX), outer)
        inner.of(self.clean)[:] = part
        for noisy, grain in zip(self.noisy, self._grains, strict=True):
            cv2.add(part, inner.of(grain), dst=inner.of(noisy))


def _lighting(timeline: Timeline, mm: Points) -> tuple[Points, Points]:
    """How much light falls on each point, 255 being full, and how much the lamp's reflection adds."""
    mess, rng = timeline.options.mess, Random(f"light {timeline.options.seed}")
    (width, depth), x, y = timeline.size, mm[..., 0], mm[..., 1]
    light = 245 * (1 - VIGNETTE * (x**2 + y**2) / (width / 2) ** 2) * (DIM_LIGHT if Mess.DIM in mess else 1)
    for _ in range(3 * (Mess.SHADOWS in mess)):
        turn, middle, half = rng.uniform(-1, 1), width * rng.uniform(-0.35, 0.35), rng.uniform(15, 60)
        outside = np.clip((abs((x - middle) * np.cos(turn) + y * np.sin(turn)) - half) / 2, 0, 1)
        light = np.minimum(light, light.max() * (SHADOW_LIGHT + (1 - SHADOW_LIGHT) * outside))
    lamp_x, lamp_y = width * rng.uniform(-0.3, 0.3), depth * rng.uniform(-0.3, 0.3)
    glare = GLARE_LEVELS * (Mess.GLARE in mess) * np.exp(-((x - lamp_x) ** 2 + (y - lamp_y) ** 2) / (2 * GLARE_MM**2))
    return light, glare
