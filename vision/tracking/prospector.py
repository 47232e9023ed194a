"""Where to look for a card that shows no sticker: wherever something has changed that no sticker accounts for."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.cards import CARD_WIDTH_MM, card_corners, on_card
from vision.evidence import Point, Pose
from vision.geometry import Geometry
from vision.sighting import UNIT_SQUARE, Box, Points
from vision.tracking.foreground import Foreground
from vision.tracking.ground import BARE_SHARE, Ground
from vision.tracking.masks import above, boxes, grown
from vision.tracking.outlines import SEARCH_MM, Outline, top_card
from vision.tracking.shot import Shot
from vision.tracking.stays import Showing, Stay

CORE_MM = 44
"""Width of the middle of a place that is searched, which must be still, and not the table."""
INSET_MM = 9.0
"""What is the table but for so much of its edges is a gap between cards."""
CLOTH_SHARE = 0.6
"""An outline that runs on, and has so much of the table's colours, is the cloth's own."""
SAME_LEAD_MM = 25.0
STILL_S = 0.1
RETRY_S = 0.4
"""Least time between two searches of one place. Raising it saves time under a swaying head."""
CLEAR_TRIES = 2
"""A place in plain view is given up after so many: the focus may have been off for the first."""
MOST_TRIES = 3
"""The same for one that is partly hidden."""
ALTERED_SHARE = 0.3
"""Of a hidden place, that must move before it is searched again."""
CARD_LIKE_SHARE = 0.15
"""Of a card's area, that must be unlike the table before a changed place is searched."""


@dataclass(slots=True, eq=False)
class _Lead:
    at: Point
    tried: float = -math.inf
    tries: float = 0
    core: Points | None = None
    hidden: bool = False
    """Whether a body was over it when it was last searched."""
    altered: bool = False
    """Whether much has moved there since."""


class Prospector:
    def __init__(self) -> None:
        self._leads: list[_Lead] = []

    @property
    def busy(self) -> bool:
        return any(not lead.tries and not lead.hidden for lead in self._leads)

    def suspect(self, at: Point) -> None:
        self._leads = [_Lead(at), *(lead for lead in self._leads if math.dist(lead.at, at) > SAME_LEAD_MM)]

    def suspect_within(
        self, box: Box, geometry: Geometry, ground: Ground, foreground: Foreground, zoom: float, known: Sequence[Points]
    ) -> None:
        """All that is unlike the table in a part of the frame, but for the `known` outlines."""
        rows, columns = area = box.scaled(zoom).slices
        side = max(round(CARD_WIDTH_MM * geometry.px_per_mm * zoom), 2)
        if min(foreground.image[area].shape[:2]) < side / 3:
            return
        unlike = ground.palette.strange(foreground.image[area])
        for outline in known:
            cv2.fillConvexPoly(unlike, np.rint(outline * zoom - (columns.start, rows.start)).astype(np.int32), (0,))
        density = cv2.blur(cv2.blur(unlike, (side, side), borderType=cv2.BORDER_CONSTANT), (side // 2,) * 2)
        peaks = cv2.compare(density, grown(density, side // 3), cv2.CMP_GE)
        for peak in boxes(grown(cv2.min(peaks, above(density, 255 * CARD_LIKE_SHARE)), 1)):
            middle = (peak.middle + complex(columns.start, rows.start)) / zoom
            self.suspect(geometry.point(middle.real, middle.imag))

    def search(
        self,
        shot: Shot,
        geometry: Geometry,
        ground: Ground,
        foreground: Foreground,
        stays: Sequence[Stay],
        tips: list[Point],
    ) -> Iterator[tuple[Point, Pose | None]]:
        """Searches one place at most, for a card that lies still and whole, and on which no stay is in view."""
        if shot.blurred or not self._leads:
            return
        shown = [stay.card for stay in stays if stay.view is Showing.ITSELF]
        stirring = None
        for lead in sorted(self._leads, key=lambda lead: lead.tries):
            if any(math.dist(tip, lead.at) < CARD_WIDTH_MM for tip in tips) or shot.t - lead.tried < RETRY_S:
                continue
            if any(on_card(card, lead.at, -5) for card in shown):
                self._leads.remove(lead)
                continue
            core = lead.core = (
                geometry.to_picture((UNIT_SQUARE - 0.5) * CORE_MM + lead.at) if lead.core is None else lead.core
            )
            stirring = foreground.stirred_within(STILL_S) if stirring is None else stirring
            if (moving := ground.covered(stirring, core)) > 1 - BARE_SHARE:
                lead.altered |= moving > ALTERED_SHARE
                continue
            if lead.hidden and not lead.altered and ground.covered(foreground.hidden, core):
                lead.tried = shot.t - RETRY_S / 2
                continue
            if ground.is_bare(core):
                self._leads.remove(lead)
                continue
            hidden = lead.hidden = ground.under_body(core)
            lead.altered = False
            card = _card_at(shot, geometry, ground, lead.at)
            lead.tried, lead.tries = shot.t, lead.tries + 1 / (MOST_TRIES if hidden else CLEAR_TRIES)
            if card or lead.tries > 1 - 1e-6:
                self._leads.remove(lead)
            yield lead.at, card
            return


def outline_at(shot: Shot, geometry: Geometry, at: Point) -> Outline | None:
    """Of the top card near a point, in table millimetres."""
    square = (UNIT_SQUARE - 0.5) * SEARCH_MM + at
    outline = top_card(shot.colour_patch(geometry.to_picture(square), (SEARCH_MM, SEARCH_MM)))
    if outline is None:
        return None
    return replace(outline, pose=replace(outline.pose, at=Point(*(square[0] + outline.pose.at + 0.5).tolist())))


def _card_at(shot: Shot, geometry: Geometry, ground: Ground, at: Point) -> Pose | None:
    if (outline := outline_at(shot, geometry, at)) is None:
        return None
    middle = geometry.to_picture(np.array(card_corners(outline.pose, -INSET_MM)))
    cloth = outline.runs_on and ground.like_table(middle) > CLOTH_SHARE
    return None if cloth or ground.is_bare(middle) else outline.pose
