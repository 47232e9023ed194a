"""Where to look for a card that shows no sticker: wherever something has changed that no sticker accounts for.

The place of a card that is out of sight stays in question until it is answered, however long a hand lies there.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.cards import CARD_HEIGHT_MM, CARD_WIDTH_MM, card_corners, on_card
from vision.evidence import Point, Pose
from vision.frame import Image
from vision.geometry import Geometry
from vision.sighting import UNIT_SQUARE, Box, Points
from vision.tracking.foreground import Foreground
from vision.tracking.gallery import Gallery
from vision.tracking.ground import BARE_SHARE, Ground
from vision.tracking.masks import above, boxes, extent, grown
from vision.tracking.outlines import SEARCH_MM, Outline, card_end, top_card
from vision.tracking.piles import appearance_at
from vision.tracking.places import Berths
from vision.tracking.shot import Shot
from vision.tracking.stays import Showing, Stay

CORE_MM = 44
"""Width of the middle of a place that is searched, which must be still, and not the table."""
INSET_MM = 9.0
"""What is the table but for so much of its edges is a gap between cards."""
CLOTH_SHARE = 0.6
"""An outline that runs on, and has so much of the table's colours, is the cloth's own unless its design is known."""
EXACT_FIT = 0.88
"""So is one that fits worse, and has no colours but the table's: wood's grain joins up any two edges beside it."""
END_FIT = 0.92
"""Three sides are less proof of a card than four, so they must lie more exactly."""
SAME_LEAD_MM, MOST_LEADS = 20.0, 40
STILL_S = 0.1
RETRY_S, LONGEST_S = 0.4, 3.0
"""Time between the first two searches of one place, which doubles up to the longest. Raising them saves time."""
CLEAR_TRIES = 2
"""A place in plain view is searched so often though nothing moves there: the focus may have been off for the first."""
MOST_TRIES = 3
"""One where no card was known is given up after so many."""
ALTERED_SHARE = 0.1
"""Of a card's room about a place, that must move before it is searched again."""
CARD_LIKE_SHARE = 0.15
"""Of a card's area, that must be unlike the table before a changed place is searched."""
LATE_S, LATE_SHARE = (0.3, 1.1), 0.45
"""So much of a card's area that has lain still for between these times, and is not accounted for, is searched too."""


@dataclass(slots=True, eq=False)
class _Lead:
    at: Point
    lasting: bool
    tried: float = -math.inf
    tries: int = 0
    hidden: bool = False
    """Whether a body was over it when it was last searched."""
    altered: bool = True
    """Whether another search could find what the last did not."""
    outlines: tuple[Points, ...] = ()
    """Of its middle and of a card's room about it, in the picture."""

    def is_due(self, t: float, *, covered: bool) -> bool:
        if self.hidden and not covered:
            return t - self.tried >= RETRY_S
        return self.altered and t - self.tried >= min(RETRY_S * 2.0 ** min(self.tries - 1, 9), LONGEST_S)


class Prospector:
    def __init__(self, gallery: Gallery) -> None:
        self._gallery = gallery
        self._leads: list[_Lead] = []

    @property
    def busy(self) -> bool:
        return any(not lead.tries for lead in self._leads)

    def follow(self) -> None:
        """The camera was moved."""
        self._leads = [_Lead(lead.at, lead.lasting) for lead in self._leads]

    def suspect(self, at: Point, *, lasting: bool = False) -> None:
        """One that is `lasting` is where a card lay. It keeps that place, so that vaguer ones cannot lead away."""
        near = [lead for lead in self._leads if math.dist(lead.at, at) <= SAME_LEAD_MM]
        if not lasting and (known := next((lead for lead in near if lead.lasting), None)):
            at, lasting = known.at, True
        self._leads = [_Lead(at, lasting), *(lead for lead in self._leads if lead not in near)][:MOST_LEADS]

    def suspect_within(
        self, box: Box, geometry: Geometry, ground: Ground, foreground: Foreground, zoom: float, known: Sequence[Points]
    ) -> None:
        """All that is unlike the table in a part of the frame, but for the `known` outlines."""
        rows, columns = area = box.scaled(zoom).slices
        if min(foreground.image[area].shape[:2]) < CARD_WIDTH_MM * geometry.px_per_mm * zoom / 3:
            return
        unlike = ground.palette.strange(foreground.image[area])
        for outline in known:
            cv2.fillConvexPoly(unlike, np.rint(outline * zoom - (columns.start, rows.start)).astype(np.int32), (0,))
        for at in _thickest(unlike, complex(columns.start, rows.start), CARD_LIKE_SHARE, geometry, zoom):
            self.suspect(at)

    def suspect_overlooked(self, clutter: Image, geometry: Geometry, foreground: Foreground, zoom: float) -> None:
        """A card that touches a resting arm never settles, and one of the table's colours does not stand out."""
        late = clutter & foreground.still_for(LATE_S[0]) & foreground.stirred_within(LATE_S[1])
        if area := extent(late):
            for at in _thickest(late[area], complex(area[1].start, area[0].start), LATE_SHARE, geometry, zoom):
                if all(math.dist(lead.at, at) > SAME_LEAD_MM for lead in self._leads):
                    self.suspect(at)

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
        shown = [stay for stay in stays if stay.view is Showing.ITSELF]
        stirring, searched = foreground.stirred_within(STILL_S), False
        for lead in sorted(self._leads, key=lambda lead: lead.tries):
            if there := [stay for stay in shown if on_card(stay.card, lead.at, -5)]:
                if any(stay.track is not None for stay in there):
                    self._leads.remove(lead)
                continue
            squares = ((UNIT_SQUARE - 0.5) * mm + lead.at for mm in (CORE_MM, CARD_HEIGHT_MM))
            core, room = lead.outlines = lead.outlines or tuple(map(geometry.to_picture, squares))
            lead.altered = lead.altered or ground.covered(stirring, room) > ALTERED_SHARE
            if searched or any(math.dist(tip, lead.at) < CARD_WIDTH_MM for tip in tips):
                continue
            covered = lead.hidden and ground.covered(foreground.hidden, core) > 0
            if not lead.is_due(shot.t, covered=covered) or ground.covered(stirring, core) > 1 - BARE_SHARE:
                continue
            # Where the table has never been seen, a card may have its colours.
            if ground.is_bare(core, by_colour=lead.tries > 0) or (lead.tries >= MOST_TRIES and not lead.lasting):
                self._leads.remove(lead)
                continue
            lead.hidden, lead.tried, lead.tries, searched = ground.under_body(core), shot.t, lead.tries + 1, True
            lead.altered = not lead.hidden and lead.tries < CLEAR_TRIES
            yield lead.at, self._card_at(shot, geometry, ground, lead.at)

    def _card_at(self, shot: Shot, geometry: Geometry, ground: Ground, at: Point) -> Pose | None:
        if (outline := outline_at(shot, geometry, at)) is None:
            return None
        middle = geometry.to_picture(np.array(card_corners(outline.pose, -INSET_MM)))
        doubtful, most = outline.runs_on or outline.fit < EXACT_FIT, CLOTH_SHARE if outline.runs_on else BARE_SHARE
        if ground.is_bare(middle) or (doubtful and ground.like_table(middle) > most):
            appearance = appearance_at(shot, Berths.pile(outline.pose, geometry), ground)
            return outline.pose if self._gallery.is_of_deck(appearance) else None
        return outline.pose


def half_hidden_card(shot: Shot, geometry: Geometry, ground: Ground, at: Point) -> Pose | None:
    """One near a point with an end in view, and the other under something that lies there, as a resting hand does."""
    if ground.like_table(geometry.to_picture((UNIT_SQUARE - 0.5) * CORE_MM + at)) > CLOTH_SHARE:
        return None
    outline = outline_at(shot, geometry, at, lambda picture: card_end(picture, ground.table_in(picture)))
    return outline.pose if outline and not outline.runs_on and outline.fit >= END_FIT else None


def outline_at(
    shot: Shot, geometry: Geometry, at: Point, find: Callable[[Image], Outline | None] = top_card
) -> Outline | None:
    """Of the top card near a point, in table millimetres."""
    square = (UNIT_SQUARE - 0.5) * SEARCH_MM + at
    outline = find(shot.colour_patch(geometry.to_picture(square), (SEARCH_MM, SEARCH_MM)))
    if outline is None:
        return None
    return replace(outline, pose=replace(outline.pose, at=Point(*(square[0] + outline.pose.at + 0.5).tolist())))


def _thickest(mask: Image, corner: complex, least: float, geometry: Geometry, zoom: float) -> Iterator[Point]:
    """Where part of a glance's mask covers most of a card's area, and at least that share."""
    side = max(round(CARD_WIDTH_MM * geometry.px_per_mm * zoom), 2)
    density = cv2.blur(cv2.blur(mask, (side, side), borderType=cv2.BORDER_CONSTANT), (side // 2,) * 2)
    peaks = cv2.compare(density, grown(density, side // 3), cv2.CMP_GE)
    for peak in boxes(grown(cv2.min(peaks, above(density, 255 * least)), 1)):
        middle = (peak.middle + corner) / zoom
        yield geometry.point(middle.real, middle.imag)
