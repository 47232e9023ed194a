"""How the camera is hung: from table millimetres to pixels and back."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.simulator.options import Mess
from companion.simulator.timeline import Timeline

Points = NDArray[np.float64]

TILT_DEGREES = (10.0, 18.0)
BARREL = 0.07
"""How much nearer the middle the picture's left and right edges are drawn, as a share."""


@dataclass(frozen=True)
class Lens:
    size: tuple[int, int]
    """Width and height of the picture."""
    view_mm: float
    """The width of the view, which is also how high the camera hangs."""
    zoom: float
    roll: float
    tilt: tuple[float, float]
    """Degrees about the table's long and short axis."""
    shift: tuple[float, float]
    """As shares of half the picture's width."""
    barrel: float
    mirror: bool

    @classmethod
    def hung(cls, timeline: Timeline, rng: Random) -> "Lens":
        """A lens with the mess that was asked for, zoomed so that the whole table is in view."""
        mess, height = timeline.options.mess, timeline.options.height
        tilt = rng.choice((-1, 1)) * rng.uniform(*TILT_DEGREES) * (Mess.TILT in mess)
        lens = cls(
            size=(round(height * 8 / 9) * 2, height),
            view_mm=timeline.view[0],
            zoom=1.0,
            roll=rng.uniform(-0.7, 0.7),
            tilt=(tilt, tilt * rng.uniform(-0.2, 0.2)),
            shift=(0.0, 0.0),
            barrel=BARREL * (Mess.BARREL in mess),
            mirror=Mess.MIRROR in mess,
        )
        corners = lens.to_pixels(np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * timeline.view / 2)
        low, high = corners.min(axis=0), corners.max(axis=0)
        zoom = float((lens.size / (high - low)).min()) * (0.95 if Mess.BUMP in mess else 1.0)
        return replace(lens, zoom=zoom, shift=(0.0, (height - low[1] - high[1]) / lens.size[0] * zoom))

    def bumped(self, rng: Random) -> "Lens":
        x, y = self.shift
        sideways = rng.choice((-1, 1))
        return replace(self, roll=self.roll + sideways * 1.5, shift=(x + sideways * rng.uniform(0.02, 0.04), y + 0.012))

    @property
    def px_per_mm(self) -> float:
        return self.size[0] * self.zoom / self.view_mm

    @cached_property
    def _homography(self) -> Points:
        pitch, yaw, roll = np.radians([*self.tilt, self.roll])
        lean = np.array([[np.cos(yaw), 0, 0], [0, np.cos(pitch), 0], [np.sin(yaw), np.sin(pitch), self.view_mm]])
        sin, cos = 2 * self.zoom * np.sin(roll), 2 * self.zoom * np.cos(roll)
        placed = np.array([[cos, -sin, self.shift[0]], [sin, cos, self.shift[1]], [0, 0, 1]])
        homography: Points = np.diag([-1 if self.mirror else 1, 1, 1]) @ placed @ lean
        return homography

    def to_pixels(self, mm: ArrayLike) -> Points:
        flat = _apply(self._homography, np.asarray(mm, float))
        bent = flat / (1 + self.barrel * (flat**2).sum(axis=-1, keepdims=True))
        pixels: Points = (bent * self.size[0] + self.size) / 2
        return pixels

    def to_table(self, pixels: Points) -> Points:
        bent = (pixels * 2 - self.size) / self.size[0]
        flat = bent * 2 / (1 + np.sqrt(1 - 4 * self.barrel * (bent**2).sum(axis=-1, keepdims=True)))
        return _apply(np.linalg.inv(self._homography).astype(float), flat)


def _apply(homography: Points, points: Points) -> Points:
    mapped = points @ homography[:, :2].T + homography[:, 2]
    result: Points = mapped[..., :2] / mapped[..., 2:]
    return result
