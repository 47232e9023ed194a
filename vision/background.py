"""The table as it looks without arms. What differs from it and reaches the picture's edge is an arm."""

from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frame import Image
from vision.glance import Glance, grown
from vision.shadows import hides_nothing
from vision.sighting import Box, Points

BRIDGE_MM = 8.0
"""Changes within twice this of an arm belong to it: a wrist may have the table's colour. Raising it delays evidence."""
SETTLE_S = 0.1
"""A change away from arms is part of the table after lying still this long."""
DOUBT_S = 0.7
"""An arm that is still this long may be a shadow, or the place where one was. Raising it saves time."""
FURNITURE_S = 90.0
"""Whatever reaches in and stays perfectly still this long is part of the table. Lowering it loses resting hands."""
DRIFT_S = 1.5
"""How slowly the background follows the light."""
SMALLEST_ARM_MM2 = 500.0
"""About two fingertips."""
FAINT_LEVELS = 3.5
FAINT_PER_NOISE = 2.5
"""A patch has changed, however faintly, when it differs by these levels and by this many times the picture's noise.
Raising them loses hands that have the colour of the table. Lowering them makes arms of soft shadows."""


@dataclass(frozen=True, slots=True, eq=False)
class Arm:
    """In the frame's pixels."""

    base: Points
    """Where it crosses the picture's edge."""
    tip: Points


@dataclass(frozen=True, slots=True, eq=False)
class Foreground:
    """Masks are the size of a glance."""

    changed: Image
    """All that is not as the table was."""
    hidden: Image
    """Arms, with their shadows and whatever they touch."""
    arms: tuple[Arm, ...]
    settled: tuple[Box, ...]
    """Changes that have just become part of the table, in the frame's pixels."""


class Background:
    def __init__(self, glance: Glance, px_per_mm: float) -> None:
        self._table = glance.image.astype(np.float32)
        self._px_per_mm = px_per_mm * glance.zoom
        self._stirred = np.full(glance.moved.shape, glance.t)
        self._doubted = glance.t

    def separate(self, glance: Glance) -> Foreground:
        self._stirred[glance.moved > 0] = glance.t
        table = self._relit(glance)
        changed = glance.differs_from(table)
        plain = cast(Image, cv2.morphologyEx(changed, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8)))
        solid = plain | _faintly_changed(glance.image, table)
        bridge = max(round(BRIDGE_MM * self._px_per_mm), 1)
        joined = grown(solid, bridge)
        hidden = np.zeros_like(changed)
        arms, settled = [], []
        doubting = glance.t - self._doubted >= DOUBT_S / 2
        for outline in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, across, down = cv2.boundingRect(outline)
            box = Box(x, y, x + across, y + down)
            area = box.slices
            blob = np.zeros((down, across), np.uint8)
            cv2.drawContours(blob, [outline], -1, (255,), cv2.FILLED, offset=(-x, -y))
            blob &= joined[area]
            body = blob & solid[area]
            still = self._still_for(glance.t, area, body)
            base = self._crossing(body, box)
            if base is None:
                part_of_table = still >= SETTLE_S
            else:
                part_of_table = still >= FURNITURE_S or (
                    doubting and still >= DOUBT_S and hides_nothing(glance.image[area], table[area], body, still)
                )
            if part_of_table:
                np.copyto(self._table[area], glance.image[area], where=blob[..., None] > 0)
                settled += [part.scaled(1 / glance.zoom) for part in _extent(blob & plain[area], box)]
            elif base is not None:
                hidden[area] |= blob
                if cv2.countNonZero(body) >= SMALLEST_ARM_MM2 * self._px_per_mm**2:
                    arms.append(Arm((base + 0.5) / glance.zoom, (_tip(body, box, base) + 0.5) / glance.zoom))
        if doubting:
            self._doubted = glance.t
        rate = min((glance.t - glance.before) / DRIFT_S, 1.0)
        cv2.accumulateWeighted(glance.image, self._table, rate, cv2.bitwise_not(joined))
        return Foreground(changed, hidden, tuple(arms), tuple(settled))

    def accept(self, glance: Glance, box: Box) -> None:
        """Take a part of the frame for table: a card lies there, even if it sticks out of the picture like an arm."""
        area = box.scaled(glance.zoom).slices
        self._table[area] = glance.image[area]

    def follow(self, glance: Glance, homography: Points) -> None:
        """The camera moved, taking the frame's pixels through this homography."""
        zoom = np.diag([glance.zoom, glance.zoom, 1.0])
        moved = glance.image.astype(np.float32)
        size = (moved.shape[1], moved.shape[0])
        cv2.warpPerspective(
            self._table, zoom @ homography @ np.linalg.inv(zoom), size, moved, borderMode=cv2.BORDER_TRANSPARENT
        )
        # Sharp edges never line up exactly, so keep the old table only under things as thick as a finger.
        differing = glance.differs_from(cast(Image, cv2.convertScaleAbs(moved)))
        thick = grown(cast(Image, cv2.erode(differing, np.ones((5, 5), np.uint8))), 3)
        self._table = np.where(thick[..., None] > 0, moved, glance.image).astype(np.float32)

    def _relit(self, glance: Glance) -> Image:
        """The background, brought to the frame's exposure and white balance."""
        ratios = ((glance.image[4::12, 4::12] + np.float32(1)) / (self._table[4::12, 4::12] + 1)).reshape(-1, 3)
        ratios.sort(axis=0)
        usual = ratios[len(ratios) // 4 : len(ratios) - len(ratios) // 4]
        gain = usual.mean(axis=0)
        # When the ratios disagree, something large is in the way and the light is not to blame.
        if np.abs(gain - 1).max() > 0.004 and (usual[-1] / usual[0]).max() < 1.25:
            self._table = cast(NDArray[np.float32], cv2.transform(self._table, np.diag(gain)))
        return cast(Image, cv2.convertScaleAbs(self._table))

    def _still_for(self, t: float, area: tuple[slice, slice], body: Image) -> float:
        """Seconds since more than a speck of it moved."""
        stirred = self._stirred[area][body > 0]
        if not stirred.size:
            return 0.0
        rank = int(0.98 * (stirred.size - 1))
        return t - float(np.partition(stirred, rank)[rank])

    def _crossing(self, body: Image, box: Box) -> Points | None:
        """The middle of where it meets the picture's edge."""
        height, width = self._stirred.shape
        if box.left > 0 and box.top > 0 and box.right < width and box.bottom < height:
            return None
        rim = body.copy()
        rim[max(2 - box.top, 0) : height - 2 - box.top, max(2 - box.left, 0) : width - 2 - box.left] = 0
        ys, xs = np.nonzero(rim)
        return np.array([xs.mean() + box.left, ys.mean() + box.top]) if len(xs) else None


def _tip(body: Image, box: Box, base: Points) -> Points:
    """The middle of the far end, which is steadier than the one furthest pixel."""
    points = np.asarray(cv2.findNonZero(body), np.float64).reshape(-1, 2) + box[:2]
    reach = np.hypot(*(points - base).T)
    return np.asarray(points[reach >= reach.max() - 6].mean(axis=0))


def _faintly_changed(image: Image, table: Image) -> Image:
    """Skin on wood differs by little more than noise, but it does so all over."""
    difference = cv2.blur(cv2.absdiff(image, table), (3, 3))
    level = max(FAINT_LEVELS, FAINT_PER_NOISE * float(np.median(difference[4::12, 4::12])))
    alike = cv2.inRange(difference, np.zeros(3), np.full(3, level))
    # Only patches as broad as a finger: compression makes every sharp edge flicker a little.
    return cast(Image, cv2.bitwise_not(cv2.morphologyEx(alike, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))))


def _extent(mask: Image, box: Box) -> list[Box]:
    x, y, across, down = cv2.boundingRect(mask)
    return [Box(box.left + x, box.top + y, box.left + x + across, box.top + y + down)] if across else []
