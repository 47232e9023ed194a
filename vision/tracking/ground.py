"""The table as it looks without people. What differs from it and reaches the picture's edge is a body or its shadow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import cast

import cv2
import numpy as np

from vision.frame import Image
from vision.sighting import Box, Points
from vision.tracking.glance import SPECKS_PX, Glance, usual_level
from vision.tracking.lighting import Exposure, more_than_light
from vision.tracking.masks import above, beyond, blobs, closed, contrast, cut_out, extent, grown, opened, share, within
from vision.tracking.palette import Palette

BRIDGE_MM = 6.0
"""Changes within twice this of a body belong to it: a wrist may have the table's colour. Raising it delays evidence."""
RIM_PX = 2
"""What comes this near the edge of a glance reaches in from outside."""
SETTLE_S = 0.15
"""A change away from bodies is part of the ground after lying still this long."""
RECENT_S = 0.6
"""What has lain still this long is no newcomer. Raising it joins a resting forearm to the hand that passes it."""
LARGE_MM2 = 130.0**2
LARGE_SETTLE_S = 1.0
"""A larger one takes longer. It may be an arm whose sleeve has the colour of the floor."""
FURNITURE_S = 25.0
"""Whatever reaches in and stays still this long is part of the ground. Raising it keeps a moved lamp's shadows."""
REVIEW_S = 0.5
"""How often the ground is brought up to date with the light. Raising it saves time while nothing moves."""
DRIFT_SHARE = 0.3
"""How far it follows at each review."""
PALETTE_S = 6.0
"""How often the table's colours are learned anew."""
MORE_COMMON = 2.5
"""What lies still is taken for the bare table where its colour is so much more common than what was taken for it."""
FAINT_LEVELS = 4.5
FAINT_PER_NOISE = 3.0
"""A patch has changed, however faintly, when it differs by these levels and by this many times the picture's noise.
Raising them loses hands that have the colour of the table."""
SMALLEST_MM2 = 900.0
"""A smaller change is neither a card nor a hand."""
BARE_SHARE = 0.9
"""Of a place that must look like the table. Lowering it overlooks a card of the table's colour."""
EDGE_PER_FAINT = 5.0
EDGE_SHARE = 0.02
"""A place has no edge when less of it changes so steeply."""
SURROUND_SHARE = 0.15
"""Of a pile's outline, that is the table about it."""

_TICK_S = 0.1


@dataclass(frozen=True, slots=True, eq=False)
class Foreground:
    """Pictures and masks are the size of a glance."""

    t: float
    image: Image
    """The glance, in the ground's light."""
    moved: Image
    """What changed since the look before."""
    stillness: Image
    """For how many tenths of a second each pixel has not."""
    changed: Image
    """All that is not as the ground is."""
    newcomers: Image
    """What of that was not there a moment ago, and is no shadow."""
    hidden: Image
    """Bodies, with their shadows and whatever they touch."""
    settled: tuple[Box, ...]
    """Changes that have just become part of the ground, in the frame's pixels."""

    def still(self, area: tuple[slice, slice], seconds: float) -> bool:
        return bool(self.stillness[area].min() >= seconds / _TICK_S)

    def stirred_within(self, seconds: float) -> Image:
        return ~above(self.stillness, seconds / _TICK_S)


class Ground:
    def __init__(self, glance: Glance, px_per_mm: float) -> None:
        self.exposure = Exposure()
        self._ground = glance.image.copy()
        self._bare = glance.image.copy()
        """The same without cards and mugs, as far as it has been seen."""
        self._recent = glance.image.copy()
        """The same with resting people."""
        self._arrived = np.zeros_like(glance.moved)
        self._zoom, self._px_per_mm = glance.zoom, px_per_mm * glance.zoom
        self._colourless = not cv2.norm(glance.image[..., 0], glance.image[..., 2], cv2.NORM_INF)
        nothing = np.zeros_like(glance.moved)
        self._last = Foreground(glance.t, glance.image, nothing, nothing + 10, nothing, nothing, nothing, ())
        self._faint = FAINT_LEVELS
        self._reviewed = self._ticked = glance.t
        self._learned = -np.inf
        self.palette = Palette(self._ground, ~nothing)
        self.steady = False
        """Whether nothing moved in the last look, and no change was waiting to become part of the ground."""

    def separate(self, glance: Glance, cards: Sequence[Points] = ()) -> Foreground:
        """`cards` are the outlines of those known to lie on the table, in the frame's pixels."""
        last, reviewing = self._last, glance.t - self._reviewed >= REVIEW_S
        ticks = int((glance.t - self._ticked) / _TICK_S)
        self._ticked += ticks * _TICK_S
        stillness = cast(Image, cv2.add(last.stillness, (ticks,)))
        if self.steady and glance.still and not reviewing:
            self._last = replace(last, t=glance.t, stillness=stillness)
            return self._last
        image = self.exposure.undone(glance.image, self._ground, glance.white)
        noise = glance.noise * float(self.exposure.gain[1])
        moved = beyond(cv2.absdiff(image, last.image), noise)
        # Focus and sway make thin lines flicker along every edge.
        moved &= grown(cv2.erode(moved, np.ones((2, 2), np.uint8)), 1)
        stillness &= ~moved
        changed = self._changes(image)
        # A faint patch comes without any pixel moving by much, yet has not lain still.
        stillness &= ~opened(changed & ~last.changed, 3)
        newcomers = self._newcomers(image, changed, stillness)
        self._last = Foreground(glance.t, image, moved, stillness, changed, newcomers, np.zeros_like(moved), ())
        waiting = self._sort()
        if reviewing:
            self._review(cards)
        self.steady = not waiting and not self._last.settled and cv2.countNonZero(moved) <= SPECKS_PX
        return self._last

    def take_in(self, outline: Points) -> None:
        """A card is known to lie here, so it is no part of any body that it touches."""
        now = self._last
        area, inside = within(cut_out(outline * self._zoom), now.changed)
        if inside.size:
            still = inside & above(now.stillness[area], 0)
            np.copyto(self._ground[area], now.image[area], where=still[..., None] > 0)
            now.hidden[area] &= ~still

    def covered(self, mask: Image, outline: Points) -> float:
        """The share of an outline, in the frame's pixels, that a mask covers."""
        area, inside = within(cut_out(outline * self._zoom), mask)
        return share(mask[area], inside)

    def under_body(self, outline: Points) -> bool:
        """Whether more than a shadow reaches over an outline."""
        now = self._last
        area, inside = within(cut_out(outline * self._zoom), now.hidden)
        if not share(now.hidden[area], inside):
            return False
        things = more_than_light(now.image[area], self._ground[area], colourless=self._colourless)
        return share(things & now.changed[area] & now.hidden[area], inside) > 1 - BARE_SHARE

    def is_bare(self, outline: Points) -> bool:
        """Whether the table itself shows within an outline."""
        now = self._last
        area, inside = within(cut_out(outline * self._zoom), self._bare)
        if not inside.size:
            return False
        image, bare = now.image[area], self._bare[area]
        same = share(~beyond(cv2.blur(cv2.absdiff(image, bare), (3, 3)), 1.5 * self._faint), inside) >= BARE_SHARE
        if not same and self.under_body(outline):
            return False
        known = share(self.palette.holds(bare), inside) >= BARE_SHARE / 2
        if known and (same or share(~more_than_light(image, bare), inside) >= BARE_SHARE):
            return True
        return share(self.palette.holds(image), inside) >= BARE_SHARE

    def is_cleared(self, pile: Points) -> bool:
        """Whether the table about a pile runs on across its place with no edge, as it does in a glare or a shadow."""
        area, inside = within(cut_out(pile * self._zoom), self._bare)
        if not inside.size:
            return False
        image = self._last.image[area]
        if share(beyond(contrast(image), EDGE_PER_FAINT * self._faint), inside) > EDGE_SHARE:
            return False
        return share(~beyond(cv2.absdiff(image, self._bare[area]), 2 * self._faint), inside) >= SURROUND_SHARE

    def follow(self, glance: Glance, homography: Points) -> None:
        """The camera was moved, taking the frame's pixels through this homography."""
        self.steady = False
        zoom = np.diag([self._zoom, self._zoom, 1.0])
        warp = partial(
            cv2.warpPerspective,
            M=zoom @ homography @ np.linalg.inv(zoom),
            dsize=glance.moved.shape[::-1],
            borderMode=cv2.BORDER_TRANSPARENT,
        )
        image = cast(Image, cv2.transform(glance.image, np.diag(self.exposure.gain)))
        moved, self._bare = (cast(Image, warp(old, dst=image.copy())) for old in (self._ground, self._bare))
        # Sharp edges never line up exactly, so keep the old ground only under things as thick as a finger.
        thick = grown(opened(beyond(cv2.absdiff(image, moved), glance.noise), 5), 1)
        self._ground = np.where(thick[..., None] > 0, moved, image)
        self._last, self._recent = replace(self._last, image=image), image.copy()

    def _changes(self, image: Image) -> Image:
        """All that differs from the ground."""
        difference = cv2.blur(cv2.absdiff(image, self._ground), (3, 3))
        self._faint = max(FAINT_LEVELS, FAINT_PER_NOISE * usual_level(difference))
        # Skin on wood differs by little more than noise, but all over; compression makes only thin edges flicker.
        changed = opened(closed(beyond(difference, self._faint), 3), 5)
        if area := extent(changed):
            # Where the bare table shows again, however close a body is.
            bare = ~beyond(cv2.blur(cv2.absdiff(image[area], self._bare[area]), (3, 3)), self._faint)
            bared = grown(opened(bare, 7), 1) & changed[area]
            cv2.copyTo(image[area], bared & bare, self._ground[area])
            changed[area] &= ~bared
        return changed

    def _newcomers(self, image: Image, changed: Image, stillness: Image) -> Image:
        arrived, newcomers = np.zeros_like(changed), np.zeros_like(changed)
        if area := extent(changed):
            differs = beyond(cv2.absdiff(image[area], self._recent[area]), 1.5 * self._faint)
            arrived[area] = opened(differs & changed[area], 3)
        for box, blob in blobs(arrived, SMALLEST_MM2 * self._px_per_mm**2):
            area = box.slices
            things = more_than_light(image[area], self._recent[area], colourless=self._colourless)
            newcomers[area] |= closed(opened(blob & things, 3), 5)
        self._arrived = arrived
        cv2.copyTo(image, above(stillness, RECENT_S / _TICK_S), self._recent)
        return newcomers

    def _sort(self) -> bool:
        """Each change is a body, or becomes part of the ground once it lies still. Gives whether any is waiting to."""
        now, waiting, settled = self._last, False, []
        inner = Box.whole(now.changed).grown(-RIM_PX)
        for box, blob in blobs(grown(now.changed, max(round(BRIDGE_MM * self._px_per_mm), 1))):
            area = box.slices
            large = cv2.countNonZero(blob) > LARGE_MM2 * self._px_per_mm**2
            stirring = ~above(now.stillness[area], (LARGE_SETTLE_S if large else SETTLE_S) / _TICK_S)
            if not inner.holds(box):
                now.hidden[area] |= blob
            elif share(stirring, blob) > 1 - BARE_SHARE:
                waiting = True
                now.hidden[area] |= blob
            else:
                cv2.copyTo(now.image[area], blob, self._ground[area])
                if cv2.countNonZero(blob & now.changed[area]) >= SMALLEST_MM2 * self._px_per_mm**2:
                    settled.append(box.scaled(1 / self._zoom))
        self._last = replace(now, settled=tuple(settled))
        return waiting

    def _review(self, cards: Sequence[Points]) -> None:
        now = self._last
        self._reviewed = now.t
        drifted = cv2.addWeighted(now.image, DRIFT_SHARE, self._ground, 1 - DRIFT_SHARE, 0)
        free = ~grown(now.changed, 2)
        uncovered = free & ~grown(beyond(cv2.absdiff(self._ground, self._bare), 2 * self._faint), 1)
        cv2.copyTo(drifted, free, self._ground)
        cv2.copyTo(drifted, uncovered, self._bare)
        cv2.copyTo(now.image, ~grown(now.stirred_within(FURNITURE_S), 1), self._ground)
        cardless = np.full_like(free, 255)
        for outline in cards:
            cv2.fillConvexPoly(cardless, np.rint(outline * self._zoom).astype(np.int32), (0,))
        if now.t - self._learned >= PALETTE_S:
            self._learned, self.palette = now.t, Palette(self._ground, cardless)
        # People and cards were there from the first frame, and what they uncover is more like the rest of the table.
        doubtful = np.flatnonzero(cardless & ~uncovered & ~now.stirred_within(REVIEW_S))
        image, bare = now.image.reshape(-1, 3), self._bare.reshape(-1, 3)
        commoner = (
            self.palette.commonness(image[doubtful]) > MORE_COMMON * self.palette.commonness(bare[doubtful]) + 0.005
        )
        bare[doubtful[commoner]] = image[doubtful[commoner]]
