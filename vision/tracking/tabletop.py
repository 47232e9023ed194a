"""One table under one camera, followed from look to look."""

import math

import cv2
import numpy as np

from markers.numbers import BACKS, CARDS, SEATS
from vision.evidence import Evidence, Rested, Vacated
from vision.frame import Image
from vision.geometry import Geometry, survey
from vision.sighting import UNIT_SQUARE, Box, Sighting, distinct
from vision.tracking.background import Background
from vision.tracking.glance import Glance
from vision.tracking.hands import Hands
from vision.tracking.likeness import Likeness
from vision.tracking.lookout import Lookout
from vision.tracking.places import Places
from vision.tracking.seating import BARE, Seating
from vision.tracking.stays import Change, Seen, Showing, Stay, Stays

CREEP_CHECK_S = 2.0
"""How often the stickers in view are asked whether the camera has crept."""
HOLD_MM = 90.0
LET_GO_MM2 = 1200.0
"""A hand has let go when so much moves so near a still sticker. Lowering the area takes a fidget for letting go."""
LOST_SEARCH_S = 0.3
"""Time between whole-frame reads while the table cannot be found. Raising it lengthens gaps."""


class Tabletop:
    def __init__(self, image: Image, glance: Glance, sightings: list[Sighting], stays: Stays, hands: Hands) -> None:
        self.geometry = survey(sightings, (image.shape[1], image.shape[0]))
        self.stays, self.seating, self.places = stays, Seating(), Places()
        self.lookout = Lookout(glance, sightings[0].style, sightings[0].mirrored, self.geometry.px_per_mm)
        self.lost_since: float | None = None
        """Since when the stickers have been neither in their places nor anywhere that a moved camera explains."""
        self._surveyed = sorted({seen.number for seen in sightings if seen.number in SEATS})
        self._in_play = False
        self.calm = False
        """Whether the last look showed no arm."""
        self._hands = hands
        self._background = Background(glance, self.geometry.px_per_mm)
        self._searched = self._creep_checked = glance.t
        for sighting in distinct(self.lookout.read(image, Box.whole(image), thorough=True) + sightings):
            self._sight(image, glance.t, sighting, -math.inf)

    @property
    def idle(self) -> bool:
        """Whether no change is waiting to settle, and no sticker to rest or to be given up."""
        return self._background.steady and all(
            s.track is not None and s.view is not Showing.OTHER for s in self.stays.all
        )

    def to_survey_again(self) -> list[Sighting] | None:
        """The stickers in view, if the seats have changed while there is no game whose coordinates must be kept."""
        seats = sorted(seat.number for seat in self.seating.seats)
        if seats == self._surveyed or self._in_play or not self.calm or self.seating.missing:
            return None
        found = [seen.sighting for stay, seen in self.places.likenesses.items() if stay.view is Showing.STICKER]
        return found if len(seats) >= 2 and {seen.number for seen in found} >= set(seats) else None

    def locate(self, image: Image, glance: Glance) -> set[Stay] | None:
        """The stays that are plainly in view, after following the camera if it moved. None when the table is lost."""
        in_view = self.places.in_view(image, glance, afresh=self.lost_since is not None)
        if not self.places.shaken(in_view):
            self.lost_since = None
            self._check_creep(glance, in_view)
            return in_view
        if self.lost_since is not None and glance.t - self._searched < LOST_SEARCH_S:
            return None
        self._searched = glance.t
        sightings = self.lookout.read(image, Box.whole(image))
        pairs = self.places.pairs(sightings)
        if self.places.displaced(pairs, self.geometry):
            geometry = self.geometry.realigned(pairs)
            found = geometry is not None
            if geometry is not None:
                self._move(glance, geometry)
                in_view = self.places.in_view(image, glance, afresh=True)
        else:
            # Backs are all alike, so a shaken camera can put one where another was.
            found = len(pairs) >= 2 or any(stay.number not in BACKS for stay in in_view)
        if not found:
            self.lost_since = self.lost_since or glance.t
            return None
        self.lost_since = None
        return in_view | {self._sight(image, glance.t, sighting, glance.t) for sighting in sightings}

    def catch_up(self, image: Image, glance: Glance, in_view: set[Stay]) -> set[Stay]:
        """After a gap anything may have changed, so read everything. Gives the stays now known to be in view."""
        self.stays.interrupt()
        self.lookout.sweep_soon()
        sightings = self.lookout.read(image, Box.whole(image))
        return in_view | {self._sight(image, glance.t, sighting, glance.t) for sighting in sightings}

    def look(self, image: Image, glance: Glance, in_view: set[Stay]) -> list[Evidence]:
        known = [likeness.box for stay, likeness in self.places.likenesses.items() if stay in in_view]
        foreground = self._background.separate(glance, known)
        arms = [(self.geometry.point(*arm.base), self.geometry.point(*arm.tip)) for arm in foreground.arms]
        reaches = self._hands.follow(glance.t, arms, self.seating.seats)
        views = dict.fromkeys(in_view, Showing.STICKER)
        self._sight_all(image, glance, self.lookout.search(image, glance, foreground, known), views)
        for stay in list(self.stays.all):
            if stay not in views:
                views[stay], found = self.places.second_look(stay, image, glance, foreground, self.lookout)
                self._sight_all(image, glance, found, views)
        held = {stay for stay, seen in self.places.likenesses.items() if glance.touches(foreground.hidden, seen.box)}
        let_go = {stay for stay in held if stay.track is None and self._let_go(glance, stay)}
        changes = self.stays.judge(glance.t, views, held, let_go)
        self.places.keep(self.stays.all)
        cards = self._without_seats(glance.t, changes)
        lying = [stay.number for stay in self.stays.all if stay.number not in SEATS and stay.track is not None]
        played = any(stay.number in CARDS and isinstance(clue, Vacated) for stay, clue in changes)
        self._in_play = (self._in_play or played) and len(lying) > BARE
        self.calm = not arms
        return [*self.seating.review(glance.t, len(lying)), *reaches, *cards]

    def _let_go(self, glance: Glance, stay: Stay) -> bool:
        px_per_mm = self.geometry.px_per_mm
        stirring = glance.part(glance.moved, self.places.likenesses[stay].box.grown(HOLD_MM * px_per_mm))
        return stay.since < glance.t and cv2.countNonZero(stirring) >= LET_GO_MM2 * (px_per_mm * glance.zoom) ** 2

    def _sight_all(self, image: Image, glance: Glance, sightings: list[Sighting], views: dict[Stay, Showing]) -> None:
        for sighting in sightings:
            moving = glance.touches(glance.moved, Box.around(sighting.corners))
            views[self._sight(image, glance.t, sighting, glance.t if moving else glance.before)] = Showing.STICKER

    def _sight(self, image: Image, t: float, sighting: Sighting, still_since: float) -> Stay:
        stay = self.stays.sight(Seen(sighting.number, self.geometry.pose(sighting), still_since))
        self.places.note(stay, Likeness.take(t, image, sighting), self.geometry)
        return stay

    def _without_seats(self, t: float, changes: list[Change]) -> list[Evidence]:
        for stay, clue in changes:
            if stay.number in SEATS and isinstance(clue, Rested):
                self.seating.rested(stay.number, stay.pose)
            elif stay.number in SEATS and isinstance(clue, Vacated):
                self.seating.vacated(t, stay.number, stay.pose)
        return [clue for stay, clue in changes if stay.number not in SEATS]

    def _check_creep(self, glance: Glance, in_view: set[Stay]) -> None:
        """A camera that sags slowly never loses its stickers, since each is read anew when it has moved a pixel."""
        if glance.t - self._creep_checked < CREEP_CHECK_S:
            return
        self._creep_checked = glance.t
        sightings = [seen.sighting for stay, seen in self.places.likenesses.items() if stay in in_view]
        pairs, seats = self.places.pairs(sightings), self.places.pairs([s for s in sightings if s.number in SEATS])
        if all(self.places.displaced(some, self.geometry) for some in (seats, pairs)):
            self.geometry = self.geometry.realigned(pairs) or self.geometry

    def _move(self, glance: Glance, geometry: Geometry) -> None:
        frame = (UNIT_SQUARE * 0.6 + 0.2) * geometry.size
        moved = geometry.to_picture(self.geometry.to_table(frame))
        homography = cv2.getPerspectiveTransform(frame.astype(np.float32), moved.astype(np.float32))
        self.lookout.sweep_soon()
        self._background.follow(glance, np.asarray(homography, np.float64))
        self.places.follow(self.geometry, geometry)
        self.geometry = geometry
