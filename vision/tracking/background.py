"""The table as it looks without arms. What differs from it and reaches the picture's edge is an arm."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frame import Image
from vision.sighting import Box, Points
from vision.tracking.arms import Arm, crossing, far_end
from vision.tracking.glance import Glance, beyond, blobs, closed, grown, opened, usual_level
from vision.tracking.shadows import hides_nothing

BRIDGE_MM = 8.0
"""Changes within twice this of an arm belong to it: a wrist may have the table's colour. Raising it delays evidence."""
SETTLE_S = 0.1
"""A change away from arms is part of the table after lying still this long."""
DOUBT_S = 0.7
"""An arm that is still this long may be a shadow, or the place where one was. Raising it saves time."""
FURNITURE_S = 90.0
"""Whatever reaches in and stays perfectly still this long is part of the table. Lowering it loses resting hands."""
REVIEW_S = 0.5
"""How often the background is brought up to date with the light. Raising it saves time while nothing moves."""
DRIFT_S = 1.2
"""How slowly the background follows the light."""
SHALLOW_MM = 25.0
"""What reaches no further into the picture and lies still is no arm. Raising it overlooks fingers on stickers."""
EDGE_CARD_MM = 130.0
"""Nor is what shows a sticker and is no longer than this: a card that sticks out of the picture."""
SMALLEST_ARM_MM2 = 500.0
"""About two fingertips."""
FAINT_LEVELS = 4.0
FAINT_PER_NOISE = 2.5
"""A patch has changed, however faintly, when it differs by these levels and by this many times the picture's noise.
Raising them loses hands that have the colour of the table. Lowering them makes arms of soft shadows."""

_KEEP = cv2.BORDER_TRANSPARENT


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
        self._bare = glance.image.copy()
        """How it first looked, which is how it looks again wherever cards have come and gone."""
        self._gain = np.ones(3)
        """By how much the light has changed since the bare table was last brought up to date."""
        self._px_per_mm = px_per_mm * glance.zoom
        self._stirred = np.full(glance.moved.shape, glance.t)
        self._solid = np.zeros_like(glance.moved)
        self._reviewed = glance.t
        self._steady: Foreground | None = None
        """What the last look showed, if no change was waiting to become part of the table."""

    @property
    def steady(self) -> bool:
        return self._steady is not None

    def separate(self, glance: Glance, stickers: Sequence[Box]) -> Foreground:
        """`stickers` are those in plain view."""
        reviewing = glance.t - self._reviewed >= REVIEW_S
        if self._steady is not None and glance.still and not reviewing:
            return self._steady
        table = self._relit(glance)
        difference = cv2.blur(cv2.absdiff(glance.image, table), (3, 3))
        faint = max(FAINT_LEVELS, FAINT_PER_NOISE * usual_level(difference))
        changed = glance.differs_from(table)
        bared = self._take_bared(glance, changed, faint)
        plain = opened(changed & ~bared, 2)
        # Skin on wood differs by little more than noise, but all over; compression makes only thin edges flicker.
        solid = plain | opened(closed(beyond(difference, faint), 3) & ~bared, 5)
        # A faint patch comes without any pixel moving by much, yet has not lain still.
        self._stirred[(glance.moved | opened(solid & ~self._solid, 4)) > 0] = glance.t
        self._solid = solid
        if reviewing:
            solid &= ~self._take_light(glance, table, solid)
        joined = grown(solid, max(round(BRIDGE_MM * self._px_per_mm), 1))
        foreground = self._sort(glance, joined, solid, plain & solid, stickers)
        if reviewing:
            rate = min((glance.t - self._reviewed) / DRIFT_S, 1.0)
            cv2.accumulateWeighted(glance.image, self._table, rate, cv2.bitwise_not(joined))
            self._refresh_bare(table, glance.noise)
            self._reviewed = glance.t
        waiting = cv2.countNonZero(plain & ~foreground.hidden) > 0
        self._steady = None if waiting or foreground.settled else foreground
        return foreground

    def follow(self, glance: Glance, homography: Points) -> None:
        """The camera moved, taking the frame's pixels through this homography."""
        self._steady = None
        zoom = np.diag([glance.zoom, glance.zoom, 1.0])
        warp = partial(cv2.warpPerspective, M=zoom @ homography @ np.linalg.inv(zoom), dsize=glance.moved.shape[::-1])
        moved = cv2.convertScaleAbs(warp(self._table, dst=glance.image.astype(np.float32), borderMode=_KEEP))
        self._bare = cast(Image, warp(self._bare, dst=glance.image.copy(), borderMode=_KEEP))
        # Sharp edges never line up exactly, so keep the old table only under things as thick as a finger.
        thick = grown(opened(glance.differs_from(cast(Image, moved)), 5), 1)
        self._table = np.where(thick[..., None] > 0, moved, glance.image).astype(np.float32)

    def _sort(self, glance: Glance, joined: Image, solid: Image, plain: Image, stickers: Sequence[Box]) -> Foreground:
        """Each change is an arm, or becomes part of the table once it lies still."""
        hidden = np.zeros_like(solid)
        arms, settled = [], []
        for box, blob in blobs(joined):
            area = box.slices
            body = blob & solid[area]
            still, base = self._still_for(glance.t, area, body), crossing(body, box, Box.whole(solid))
            if base is None:
                part_of_table = still >= SETTLE_S
            else:
                no_arm = still >= DOUBT_S and self._is_no_arm(body, box.scaled(1 / glance.zoom), stickers)
                part_of_table = no_arm or still >= FURNITURE_S
            if part_of_table:
                np.copyto(self._table[area], glance.image[area], where=blob[..., None] > 0)
                settled += [part.scaled(1 / glance.zoom) for part in _extent(blob & plain[area], box)]
            elif base is not None:
                hidden[area] |= blob
                # Faint patches linger where an arm has been, and would lengthen its fingers.
                limb = opened(blob & plain[area], 3)
                if cv2.countNonZero(limb) >= SMALLEST_ARM_MM2 * self._px_per_mm**2:
                    arms.append(Arm((base + 0.5) / glance.zoom, (far_end(limb, box, base) + 0.5) / glance.zoom))
        return Foreground(plain, hidden, tuple(arms), tuple(settled))

    def _take_light(self, glance: Glance, table: Image, solid: Image) -> Image:
        """Still changes that hide nothing: shadows, glare, and places that an arm has left."""
        taken = np.zeros_like(solid)
        resting = solid * (self._stirred <= glance.t - DOUBT_S)
        for box, blob in blobs(grown(opened(resting, 4), 2)):
            area = box.slices
            body, rim = blob & resting[area], blob & ~resting[area]
            # The middle of a plain sleeve looks still even as it slides along, but has moving sleeve all round it.
            if 3 * cv2.countNonZero(rim & solid[area]) > cv2.countNonZero(rim):
                continue
            if hides_nothing(glance.image[area], table[area], body, self._still_for(glance.t, area, body)):
                taken[area] |= body
        if cv2.countNonZero(taken):
            np.copyto(self._table, glance.image, where=taken[..., None] > 0)
            # An arm that was there at the start must not pass for bare table when it comes back.
            cv2.copyTo(glance.image, taken, self._bare)
        return taken

    def _take_bared(self, glance: Glance, changed: Image, faint: float) -> Image:
        """Where the bare table shows again. It is no part of an arm, however close one is."""
        bared = np.zeros_like(changed)
        for box in _extent(changed, Box.whole(changed)):
            area = box.grown(3).slices
            bare = cv2.transform(self._bare[area], np.diag(self._gain))
            unlike = beyond(cv2.blur(cv2.absdiff(glance.image[area], bare), (3, 3)), faint)
            bared[area] = opened(~unlike, 9) & grown(changed[area], 2)
            if cv2.countNonZero(bared[area]):
                np.copyto(self._table[area], glance.image[area], where=bared[area][..., None] > 0)
        return bared

    def _refresh_bare(self, table: Image, noise: float) -> None:
        self._bare = cast(Image, cv2.transform(self._bare, np.diag(self._gain)))
        self._gain = np.ones(3)
        cv2.copyTo(table, ~grown(beyond(cv2.absdiff(table, self._bare), noise), 1), self._bare)

    def _is_no_arm(self, body: Image, box: Box, stickers: Sequence[Box]) -> bool:
        short, long = sorted(side / self._px_per_mm for side in cv2.boundingRect(body)[2:])
        return short < SHALLOW_MM or (long < EDGE_CARD_MM and any(box.holds(seen) for seen in stickers))

    def _relit(self, glance: Glance) -> Image:
        """The background, brought to the frame's exposure and white balance."""
        ratios = ((glance.image[4::12, 4::12] + np.float32(1)) / (self._table[4::12, 4::12] + 1)).reshape(-1, 3)
        ratios.sort(axis=0)
        usual = ratios[len(ratios) // 4 : len(ratios) - len(ratios) // 4]
        gain = usual.mean(axis=0)
        # When the ratios disagree, something large is in the way and the light is not to blame.
        if np.abs(gain - 1).max() > 0.004 and (usual[-1] / usual[0]).max() < 1.25:
            self._table = cast(NDArray[np.float32], cv2.transform(self._table, np.diag(gain)))
            self._gain *= gain
        return cast(Image, cv2.convertScaleAbs(self._table))

    def _still_for(self, t: float, area: tuple[slice, slice], body: Image) -> float:
        """Seconds since more than a speck of it moved."""
        stirred = self._stirred[area][body > 0]
        if not stirred.size:
            return 0.0
        rank = int(0.98 * (stirred.size - 1))
        return t - float(np.partition(stirred, rank)[rank])


def _extent(mask: Image, box: Box) -> list[Box]:
    x, y, across, down = cv2.boundingRect(mask)
    return [Box(box.left + x, box.top + y, box.left + x + across, box.top + y + down)] if across else []
