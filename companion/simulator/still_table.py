"""The lit table with the cards that lie still on it. Only what has changed is drawn again."""

import itertools
from collections.abc import Callable, Iterable

import cv2
import numpy as np

from companion.simulator.lens import Lens
from companion.simulator.lighting import lighting
from companion.simulator.patches import Patch, Rect
from companion.simulator.surfaces import surface
from companion.simulator.timeline import Repose, Timeline

BLUR_PX = 0.8
BLUR_REACH_PX = 2


class StillTable:
    def __init__(self, timeline: Timeline, lens: Lens, draw: Callable[[Repose], list[Patch]]) -> None:
        self.whole = Rect(0, 0, *lens.size)
        self._draw = draw
        self._patches: dict[Repose, list[Patch]] = {}
        across, down = (np.arange(1, pixels, 2.0) for pixels in lens.size)
        mm = lens.to_table(np.stack(np.meshgrid(across, down), axis=-1))
        self._top = cv2.resize(surface(timeline, mm), lens.size)
        self.light, self._glare = (
            cv2.resize(layer.clip(0, 255).astype(np.uint8), lens.size)
            for layer in lighting(timeline, mm.astype(np.float32))
        )
        self.picture = np.empty_like(self._top)
        self._redraw(self.whole)

    def show(self, reposes: Iterable[Repose]) -> None:
        before = self._patches
        self._patches = {
            repose: before.get(repose) or self._draw(repose) for repose in sorted(reposes, key=lambda it: it.level)
        }
        both = before | self._patches
        changed = [patch.box for repose in before.keys() ^ self._patches.keys() for patch in both[repose]]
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
        for patch in itertools.chain(*self._patches.values()):
            patch.lay_on(part, outer)
        part = cv2.add(cv2.multiply(part, outer.of(self.light), scale=1 / 255), outer.of(self._glare))
        part = inner.of(cv2.GaussianBlur(part, (2 * BLUR_REACH_PX + 1,) * 2, BLUR_PX), outer)
        inner.of(self.picture)[:] = part
