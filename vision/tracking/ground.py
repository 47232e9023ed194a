"""The table as it looks without people. What differs from it and reaches the picture's edge is a body or its shadow."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import cast

import cv2
import numpy as np

from vision.frame import Image
from vision.sighting import Box, Points
from vision.tracking.foreground import TICK_S, UNSEEN_SHARE, Foreground
from vision.tracking.glance import SPECKS_PX, Glance, usual_level
from vision.tracking.lighting import Exposure, more_than_light, roughly_more_than_light
from vision.tracking.masks import above, beyond, blobs, closed, contrast, cut_out, extent, grown, opened, share, within
from vision.tracking.palette import Palette, repeats

BRIDGE_MM = 6.0
"""Changes within twice this of a body belong to it: a wrist may have the table's colour. Raising it delays evidence."""
RIM_PX = 2
"""What comes this near the edge of a glance reaches in from outside."""
SETTLE_S = 0.15
"""A change away from bodies is part of the ground after lying still this long."""
RECENT_S = 0.8
"""What has lain still this long is no newcomer. Raising it joins a resting forearm to the hand that passes it."""
APART_MM2 = 95.0**2
"""A smaller change that does not reach the edge is no body. Raising it loses hands whose wrists do not show."""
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
EDGE_CARD_MM2 = 4000.0
"""A smaller one at the picture's edge is fingers. Lowering it searches every sliver of a sleeve for a card."""
BARE_SHARE = 0.9
"""Of a place that must look like the table. Lowering it overlooks a card of the table's colour."""
EDGE_PER_FAINT = 5.0
EDGE_SHARE = 0.02
"""A place has no edge when less of it changes so steeply."""
SURROUND_SHARE = 0.1
"""Of a pile's outline, that is the table about it."""


class Ground:
    def __init__(self, glance: Glance, px_per_mm: float) -> None:
        self.exposure = Exposure()
        self._ground = glance.image.copy()
        self._bare = glance.image.copy()
        """The same without cards and mugs, as far as it has been seen."""
        self._recent = glance.image.copy()
        """The same with resting people."""
        self._zoom, self._px_per_mm = glance.zoom, px_per_mm * glance.zoom
        nothing = np.zeros_like(glance.moved)
        self.palette = Palette(self._ground, ~nothing)
        self._unseen = self._foreign = self._first_cards = self._ever_unseen = nothing
        self._last = self._foreground(glance.t, glance.image, nothing, nothing + 10, nothing, nothing)
        self._at_edge = nothing.copy()
        """What reaches the edge, and has been said to lie still. It may be fingers, or a card."""
        self._faint = FAINT_LEVELS
        self._ticked = glance.t
        self._reviewed = self._learned = -np.inf
        self.steady = False
        """Whether nothing moved in the last look, and no change was waiting to become part of the ground."""

    def separate(self, glance: Glance, cards: Sequence[Points] = (), table: Image | None = None) -> Foreground:
        """`cards` are the outlines of those known to lie on the table, in the frame's pixels.

        Newcomers are looked for only where the mask `table` is set.
        """
        last, reviewing = self._last, glance.t - self._reviewed >= REVIEW_S
        ticks = int((glance.t - self._ticked) / TICK_S)
        self._ticked += ticks * TICK_S
        stillness = cast(Image, cv2.add(last.stillness, (ticks,)))
        if self.steady and glance.still and not reviewing:
            self._last = replace(last, t=glance.t, stillness=stillness)
            return self._last
        image = self.exposure.undone(glance, self._ground)
        noise = glance.noise * float(self.exposure.gain[1])
        moved = beyond(cv2.absdiff(image, last.image), noise)
        # Focus and sway make thin lines flicker along every edge.
        moved &= grown(cv2.erode(moved, np.ones((2, 2), np.uint8)), 1)
        stillness &= ~moved
        changed = self._changes(image)
        # A faint patch comes without any pixel moving by much, yet has not lain still.
        stillness &= ~opened(changed & ~last.changed, 3)
        newcomers = self._newcomers(image, changed if table is None else changed & table, stillness)
        self._last = self._foreground(glance.t, image, moved, stillness, changed, newcomers)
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
        things = more_than_light(now.image[area], self._ground[area])
        return share(things & now.changed[area] & now.hidden[area], inside) > 1 - BARE_SHARE

    def like_table(self, outline: Points) -> float:
        """The share of an outline that has the table's colours, in light or shade."""
        area, inside = within(cut_out(outline * self._zoom), self._bare)
        return share(self.palette.holds_in_shade(self._last.image[area]), inside) if inside.size else 0.0

    def table_in(self, patch: Image) -> Image:
        """Mask of where a part of the frame has them."""
        return self.palette.holds_in_shade(cast(Image, cv2.transform(patch, np.diag(self.exposure.gain))))

    def is_bare(self, outline: Points, *, by_colour: bool = True) -> bool:
        """Whether the table itself shows within an outline. Where it has never been seen, the rest of it tells."""
        now = self._last
        area, inside = within(cut_out(outline * self._zoom), self._bare)
        if not inside.size:
            return False
        same, known = self._is_as_bare(area, inside), self._is_known(area, inside)
        if not same and self.under_body(outline):
            return False
        if known and (same or self._is_shaded_table(area, inside)):
            return True
        if known or not by_colour:
            return False
        plain = share(~self.palette.strange(now.image[area]), inside) >= BARE_SHARE
        return plain or repeats(now.image, area, self._bare, self._first_cards, self._faint)

    def is_cleared(self, pile: Points) -> bool:
        """Whether the table about a pile runs on across its place.

        It has no edge but those of its own pattern, or none at all, as in a glare or a shadow.
        """
        area, inside = within(cut_out(pile * self._zoom), self._bare)
        if not inside.size:
            return False
        if self._is_known(area, inside) and self._is_as_bare(area, inside):
            return True
        image = self._last.image[area]
        if share(beyond(contrast(image), EDGE_PER_FAINT * self._faint), inside) > EDGE_SHARE:
            return False
        return share(~beyond(cv2.absdiff(image, self._bare[area]), 2 * self._faint), inside) >= SURROUND_SHARE

    def cluttered(self, cards: Sequence[Points]) -> Image:
        """Mask of where neither the table shows, in light or shade, nor one of these cards."""
        image, clutter = self._last.image, self._unseen.copy()
        differs = opened(beyond(cv2.absdiff(image, self._bare), 2 * self._faint), 3)
        for outline in cards:
            for mask in (clutter, differs):
                cv2.fillConvexPoly(mask, np.rint(outline * self._zoom).astype(np.int32), (0,))
        if area := extent(differs):
            clutter[area] |= differs[area] & roughly_more_than_light(image[area], self._bare[area])
        return clutter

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

    def _is_known(self, area: tuple[slice, slice], inside: Image) -> bool:
        return share(self._unseen[area], inside) < UNSEEN_SHARE / 2

    def _is_as_bare(self, area: tuple[slice, slice], inside: Image) -> bool:
        difference = cv2.blur(cv2.absdiff(self._last.image[area], self._bare[area]), (3, 3))
        return share(~beyond(difference, 1.5 * self._faint), inside) >= BARE_SHARE

    def _is_shaded_table(self, area: tuple[slice, slice], inside: Image) -> bool:
        """A deep shadow makes a card look like the table, so what lay there must not fit as well."""
        image, ground, bare = self._last.image[area], self._ground[area], self._bare[area]
        table = ~more_than_light(image, bare)
        if share(table, inside) < BARE_SHARE:
            return False
        return share(more_than_light(ground, bare) & ~more_than_light(image, ground), inside) < 1 - BARE_SHARE

    def _foreground(
        self, t: float, image: Image, moved: Image, stillness: Image, changed: Image, newcomers: Image
    ) -> Foreground:
        hidden = np.zeros_like(moved)
        return Foreground(
            t,
            image,
            moved,
            stillness,
            changed,
            newcomers,
            self._recent,
            self._bare,
            hidden,
            hidden.copy(),
            self._unseen,
            self.palette,
            (),
        )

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
        newcomers = np.zeros_like(changed)
        if area := extent(changed):
            differs = beyond(cv2.absdiff(image[area], self._recent[area]), self._faint)
            newcomers[area] = opened(closed(differs, 3) & changed[area], 3)
        cv2.copyTo(image, above(stillness, RECENT_S / TICK_S) | ~changed, self._recent)
        return newcomers

    def _sort(self) -> bool:
        """Each change is a body, or becomes part of the ground once it lies still. Gives whether any is waiting to."""
        now, waiting, settled = self._last, False, []
        self._at_edge &= ~now.moved
        inner = Box.whole(now.changed).grown(-RIM_PX)
        for box, blob in blobs(grown(now.changed, max(round(BRIDGE_MM * self._px_per_mm), 1))):
            area = box.slices
            large = cv2.countNonZero(blob) > LARGE_MM2 * self._px_per_mm**2
            stirring = ~above(now.stillness[area], (LARGE_SETTLE_S if large else SETTLE_S) / TICK_S)
            if not inner.holds(box) or cv2.countNonZero(blob) > APART_MM2 * self._px_per_mm**2:
                now.bodies[area] |= blob
            still = share(stirring, blob) <= 1 - BARE_SHARE
            if not inner.holds(box):
                now.hidden[area] |= blob
                card_sized = not large and cv2.countNonZero(blob) >= EDGE_CARD_MM2 * self._px_per_mm**2
                if still and card_sized and share(self._at_edge[area], blob) < 1 / 2:
                    self._at_edge[area] |= blob
                    settled.append(box.scaled(1 / self._zoom))
            elif not still:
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
        # The rim of a card with the table's colours is too thin to count as a change, and is still not the table.
        apart = cv2.max(cv2.absdiff(self._ground, self._bare), cv2.absdiff(now.image, self._bare))
        uncovered = free & ~grown(beyond(apart, 2 * self._faint), 1)
        cv2.copyTo(drifted, free, self._ground)
        cv2.copyTo(drifted, uncovered, self._bare)
        cv2.copyTo(now.image, ~grown(now.stirred_within(FURNITURE_S), 1), self._ground)
        cardless = np.full_like(free, 255)
        for outline in cards:
            cv2.fillConvexPoly(cardless, np.rint(outline * self._zoom).astype(np.int32), (0,))
        if now.t - self._learned >= PALETTE_S:
            self._learned, self.palette = now.t, Palette(self._ground, cardless)
            self._foreign = opened(closed(self.palette.strange(self._bare), 5), 7)
        self._ever_unseen = self._ever_unseen | self._unseen
        self._uncover(cardless & ~uncovered & ~now.stirred_within(REVIEW_S))
        # A card that has lain there from the first frame may have the table's colours, and is not the table.
        self._first_cards = self._first_cards & ~cardless
        for outline in cards:
            area, inside = within(cut_out(outline * self._zoom), uncovered)
            if inside.size and share(uncovered[area], inside) >= BARE_SHARE:
                self._first_cards[area] |= inside
        self._unseen = self._foreign | self._first_cards

    def _uncover(self, doubtful: Image) -> None:
        """People and cards were there from the first frame, and what they uncover is more like the rest of the table.

        A cloth's dots are rarer than what hides them too, but are small, and lie where the table was never in doubt.
        """
        image, at, commoner = self._last.image, np.flatnonzero(doubtful), np.zeros_like(doubtful)
        new, old = (self.palette.commonness(one.reshape(-1, 3)[at]) for one in (image, self._bare))
        commoner.ravel()[at[new > MORE_COMMON * old + 0.005]] = 255
        commoner &= grown(opened(commoner, 5) | self._ever_unseen, 3)
        cv2.copyTo(image, commoner, self._bare)
        self._foreign &= ~commoner
