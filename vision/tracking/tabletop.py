"""One table under one camera, followed from look to look."""

import math
from dataclasses import replace

import cv2
import numpy as np

from markers.numbers import BACKS, CARDS, SEATS
from vision.cards import CARD_WIDTH_MM, on_card
from vision.evidence import Evidence, Looked, Point, Pose, Reached, Rested, Unread, Vacated
from vision.frame import Image
from vision.geometry import Geometry, survey
from vision.sighting import UNIT_SQUARE, Box, Sighting, distinct
from vision.tracking.foreground import Foreground
from vision.tracking.gallery import Gallery
from vision.tracking.glance import Glance
from vision.tracking.ground import Ground
from vision.tracking.hands import Hands
from vision.tracking.lookout import Lookout
from vision.tracking.piles import Piles, appearance_at
from vision.tracking.places import Berths
from vision.tracking.portrait import Portrait
from vision.tracking.prospector import CLOTH_SHARE, Prospector, half_hidden_card, outline_at
from vision.tracking.seating import BARE, Seating
from vision.tracking.shot import Shot
from vision.tracking.squares import Squares
from vision.tracking.stays import NUDGED_MM, Change, Seen, Showing, Stay, Stays, alike
from vision.tracking.visits import Visitors

HOLD_MM = 4.0
"""Fingertips this near a card's edge are on it."""
OVERLAP_MM = 15.0
"""An outline whose middle is this near a card that looks as it did is made of that card's edges and others'."""
CUT_SHARE = 0.15
"""When a body or its shadow lies over so much of a back, their edge may pass for the back's."""
FANNED_DEGREES = 20.0
HIDDEN_S = 0.5
"""How often a still table is asked what is hidden."""
LOST_SEARCH_S = 0.3
"""Time between whole-frame reads while the table cannot be found. Raising it lengthens gaps."""

_COVERED = (Showing.THING, Showing.BODY)
"""A card without a sticker looks like either, the second where it touches a resting hand."""


class Tabletop:
    def __init__(self, shot: Shot, glance: Glance, sightings: list[Sighting], stays: Stays, hands: Hands) -> None:
        self.geometry = survey(sightings, (shot.image.shape[1], shot.image.shape[0]))
        self._ground = Ground(glance, self.geometry.px_per_mm)
        self.stays, self.seating, self.places = stays, Seating(), Berths(self._ground.exposure)
        self.lookout = Lookout(glance, max(sightings, key=lambda seen: seen.width), self.geometry.px_per_mm)
        self.lost_since: float | None = None
        """Since when the stickers have been neither in their places nor anywhere that a moved camera explains."""
        self._surveyed = sorted({seen.number for seen in sightings if seen.number in SEATS})
        self._in_play = False
        self._hands, self._visits = hands, Visitors(hands)
        self._squares = Squares(self.geometry, glance.zoom, glance.moved.shape)
        self._clutter: Image | None = None
        self._gallery = Gallery()
        self._piles, self._prospector = Piles(self._gallery), Prospector(self._gallery)
        self._unexplored = True
        """Whether cards without stickers may lie anywhere."""
        self._searched = self._clutter_at = self._overlooked_at = shot.t
        for sighting in distinct(self.lookout.read(shot, Box.whole(shot.image), thorough=True) + sightings):
            self._sight(shot, sighting, -math.inf)

    @property
    def calm(self) -> bool:
        """Whether no hand is out."""
        return not self._hands.tips

    @property
    def idle(self) -> bool:
        """Whether no change is waiting to settle, and no sticker to rest or to be given up."""
        return self._ground.steady and not self.deciding and not self._prospector.busy

    @property
    def deciding(self) -> bool:
        """Whether a stay is about to begin or to end."""
        return any(stay.view is (Showing.ITSELF if stay.track is None else Showing.OTHER) for stay in self.stays.all)

    def to_survey_again(self) -> list[Sighting] | None:
        """The stickers in view, if the seats have changed while there is no game whose coordinates must be kept."""
        seats = sorted(seat.number for seat in self.seating.seats)
        if seats == self._surveyed or self._in_play or not self.calm or self.seating.missing:
            return None
        found = self.places.sightings(in_view=True)
        return found if len(seats) >= 2 and {seen.number for seen in found} >= set(seats) else None

    def locate(self, shot: Shot, glance: Glance) -> set[Stay] | None:
        """The stays that are plainly in view, after following the camera if it moved. None when the table is lost."""
        in_view = self.places.in_view(shot, glance, afresh=self.lost_since is not None)
        if not self.places.shaken(in_view):
            self.lost_since = None
            return in_view
        if self.lost_since is not None and shot.t - self._searched < LOST_SEARCH_S:
            return None
        self._searched = shot.t
        sightings = self.lookout.read(shot, Box.whole(shot.image))
        pairs = self.places.pairs(sightings)
        if self.places.displaced(pairs, self.geometry):
            geometry = self.geometry.realigned(pairs)
            found = geometry is not None
            if geometry is not None:
                self._move(glance, geometry)
                in_view = self.places.in_view(shot, glance, afresh=True)
        else:
            # Backs are all alike, so a shaken camera can put one where another was.
            found = len(pairs) >= 2 or any(stay.number not in (None, *BACKS) for stay in in_view)
        if not found:
            self.lost_since = self.lost_since or shot.t
            return None
        self.lost_since = None
        return in_view | {self._sight(shot, sighting, shot.t) for sighting in sightings}

    def catch_up(self, shot: Shot, in_view: set[Stay]) -> set[Stay]:
        """After a gap anything may have changed, so read everything. Gives the stays now known to be in view."""
        self.stays.interrupt()
        self.lookout.sweep_soon()
        self._unexplored = True
        sightings = self.lookout.read(shot, Box.whole(shot.image))
        return in_view | {self._sight(shot, sighting, shot.t) for sighting in sightings}

    def look(self, shot: Shot, glance: Glance, in_view: set[Stay]) -> list[Evidence]:
        berths, table = self.places.berths, self._squares.table(self.seating.seats)
        foreground = self._ground.separate(glance, [berth.card for berth in berths.values()], table)
        self._piles.claim(shot.t, self.places, self._ground, in_view)
        reaches = self._visits.follow(foreground, self.geometry, glance.zoom, self.seating.seats)
        views = self._views(shot, glance, foreground, in_view)
        tips = self._hands.tips
        held = {stay for stay in views if any(on_card(stay.card, tip, HOLD_MM) for tip in tips)}
        missed = [s for s, view in views.items() if view is not s.view and view is not Showing.ITSELF]
        changes = self.stays.judge(shot.t, views, held)
        self._note(shot.t, changes)
        self.places.keep(self.stays.all)
        self._prospect(shot, glance, foreground, reaches, [stay for stay in missed if stay.track is not None])
        return [
            *self.seating.review(shot.t, self._count_cards(changes)),
            *reaches,
            *(clue for stay, clue in changes if stay.number not in SEATS),
            *self._piles.bared(shot, self.geometry, self._ground, not self.idle),
            *self._piles.stirred(shot, self.places, self._ground, foreground, reaches),
        ]

    def looked(self, t: float) -> Looked:
        shown = [stay for stay in self.stays.all if stay.view is Showing.ITSELF]
        if self._clutter is None or not self.idle or t - self._clutter_at >= HIDDEN_S:
            self._clutter = self._ground.cluttered([self.places.berths[stay].pile for stay in shown])
            self._clutter_at = t
        tracks = frozenset(stay.track for stay in shown if stay.track is not None and stay.number not in SEATS)
        return Looked(t, tracks, self._squares.hidden(self._clutter))

    def _views(self, shot: Shot, glance: Glance, foreground: Foreground, in_view: set[Stay]) -> dict[Stay, Showing]:
        """What every stay's place shows, with the stays of any new stickers."""
        known = [berth.likeness.box for stay, berth in self.places.berths.items() if stay in in_view and berth.sighting]
        shown = in_view | self._sight_all(shot, glance, self.lookout.search(shot, glance, foreground, known))
        views = {}
        for stay in list(self.stays.all):
            if stay not in shown:
                views[stay] = self.places.showing(stay, shot, self._ground, foreground, shown)
                if views[stay] is Showing.OTHER and stay.face_down:
                    views[stay] = self._blending_in(shot, stay)
                if views[stay] is not Showing.ITSELF:
                    shown |= self._sight_all(
                        shot, glance, self.places.read_again(stay, views[stay], shot, self.lookout)
                    )
        return views | dict.fromkeys(shown, Showing.ITSELF)

    def _blending_in(self, shot: Shot, stay: Stay) -> Showing:
        """A back with the table's colours seems to have gone at every shadow. Only its edges and its design tell."""
        berth = self.places.berths[stay]
        if self._ground.like_table(berth.card) <= CLOTH_SHARE or self._ground.is_cleared(berth.pile):
            return Showing.OTHER
        outline = outline_at(shot, self.geometry, stay.card.at)
        edged = outline and not outline.runs_on and math.dist(outline.pose.at, stay.card.at) <= NUDGED_MM
        pile = self.places.pile(outline.pose, self.geometry) if outline and edged else berth.pile
        same = self._gallery.face_down(appearance_at(shot, pile, self._ground))
        if edged and same:
            self.places.note(stay, shot, self.geometry)
            return Showing.ITSELF
        return Showing.UNCLEAR if edged or same else Showing.OTHER

    def _prospect(
        self, shot: Shot, glance: Glance, foreground: Foreground, reaches: list[Reached], missed: list[Stay]
    ) -> None:
        """Look for cards without stickers."""
        for box in [Box.whole(shot.image)] if self._unexplored else foreground.settled:
            known = [berth.pile for stay, berth in self.places.berths.items() if stay.view is Showing.ITSELF]
            self._prospector.suspect_within(box, self.geometry, self._ground, foreground, glance.zoom, known)
        self._unexplored = False
        if self._clutter is not None and shot.t - self._overlooked_at >= HIDDEN_S:
            clutter, self._overlooked_at = self._clutter & self._squares.table(self.seating.seats), shot.t
            self._prospector.suspect_overlooked(clutter, self.geometry, foreground, glance.zoom)
        for reach in reaches:
            self._prospector.suspect(reach.at)
        for stay in (stay for stay in missed if stay.is_card):
            self._prospector.suspect(stay.card.at, lasting=True)
        for at, outline in self._prospector.search(
            shot, self.geometry, self._ground, foreground, self.stays.all, self._hands.busy_tips
        ):
            if card := outline or self._cover_at(shot, at):
                self._found(shot, glance, foreground, card, outlined=outline is not None)
            else:
                self._find_half_hidden(shot, glance, at)

    def _find_half_hidden(self, shot: Shot, glance: Glance, at: Point) -> None:
        """Only away from the cards that are known, since any of those may be half hidden."""
        cards = [stay.card for stay in self.stays.all]
        if any(on_card(card, at) for card in cards):
            return
        found = half_hidden_card(shot, self.geometry, self._ground, at)
        if found and not any(on_card(card, found.at, CARD_WIDTH_MM / 4) for card in cards):
            self.places.note(self.stays.sight(Seen(None, found, glance.before)), shot, self.geometry)

    def _cover_at(self, shot: Shot, at: Point) -> Pose | None:
        """A back on a face that has gone out of view is known by its design, though a mug or a hand hides an edge."""
        faces = (stay for stay in self.stays.all if stay.number in CARDS and stay.track and stay.view in _COVERED)
        for stay in (stay for stay in faces if on_card(stay.card, at)):
            if self._gallery.is_bare_back(appearance_at(shot, self.places.berths[stay].pile, self._ground)):
                return replace(stay.card, size=CARD_WIDTH_MM)
        return None

    def _found(self, shot: Shot, glance: Glance, foreground: Foreground, card: Pose, *, outlined: bool) -> None:
        """A card lies there. It may have a sticker after all, or be one that is known and was only knocked."""
        if any(stay.view is Showing.ITSELF and on_card(card, stay.pose.at, -HOLD_MM) for stay in self.stays.all):
            return
        pile = self.places.pile(card, self.geometry)
        if self._sight_all(
            shot,
            glance,
            [
                seen
                for seen in self.lookout.read(shot, Box.around(pile), thorough=True)
                if on_card(card, self.geometry.pose(seen).at)
            ],
        ):
            return
        appearance, again, same = appearance_at(shot, pile, self._ground), None, False
        for stay, berth in self.places.berths.items():
            if not berth.portrait or not on_card(stay.card, card.at, OVERLAP_MM):
                continue
            fanned = stay.view is Showing.ITSELF and _fanned(stay.card, card)
            if (
                not fanned
                and (stay.number is not None or stay.view is Showing.ITSELF)
                and berth.portrait.shows_still(shot)
            ):
                return
            backs = stay.face_down and self._gallery.face_down(appearance)
            unmoved = stay.number is None and alike(stay.card, card, 180)
            same = unmoved and not berth.portrait.was_stirred(Portrait.take(shot, berth.portrait.corners))
            if same or (unmoved and backs):
                again = stay
                break
            nudged = backs and math.dist(stay.card.at, card.at) < NUDGED_MM
            if nudged and self._ground.covered(foreground.hidden, berth.card) > CUT_SHARE:
                return
        if outlined:  # What passed for a back by its design alone would teach the gallery its own mistakes.
            self._gallery.meet(appearance, new=not same)
        stay = again or self.stays.sight(Seen(None, card, glance.before))
        if again is None:
            stay.face_down = self._gallery.face_down(appearance)
            stay.resembles = () if stay.face_down else self._gallery.resembled(appearance)
        self.places.note(stay, shot, self.geometry)

    def _sight_all(self, shot: Shot, glance: Glance, sightings: list[Sighting]) -> set[Stay]:
        moving = (glance.touches(glance.moved, Box.around(sighting.corners)) for sighting in sightings)
        return {self._sight(shot, s, shot.t if m else glance.before) for s, m in zip(sightings, moving, strict=True)}

    def _sight(self, shot: Shot, sighting: Sighting, still_since: float) -> Stay:
        stay = self.stays.sight(Seen(sighting.number, self.geometry.pose(sighting), still_since))
        self.places.note(stay, shot, self.geometry, sighting)
        return stay

    def _count_cards(self, changes: list[Change]) -> int:
        lying = sum(stay.number not in SEATS and stay.track is not None for stay in self.stays.all)
        played = any(stay.number in CARDS and isinstance(clue, Vacated) for stay, clue in changes)
        self._in_play = (self._in_play or played) and lying > BARE
        return lying

    def _note(self, t: float, changes: list[Change]) -> None:
        for stay, clue in changes:
            seat = stay.number if stay.number in SEATS else None
            if isinstance(clue, Rested | Unread):
                self._piles.rested(t, stay)
                if seat is not None:
                    self.seating.rested(seat, stay.pose)
            elif isinstance(clue, Vacated):
                self._piles.vacated(stay, clue.track)
                self._prospector.suspect(stay.card.at, lasting=True)
                if stay.number is not None:
                    self.lookout.recall(t, self.places.berths[stay].likeness.box)
                if not any(other.is_card for other in self.stays.all):
                    self._gallery.forget_deck()  # The next may come from another box.
                if seat is not None:
                    self.seating.vacated(t, seat, stay.pose)

    def _move(self, glance: Glance, geometry: Geometry) -> None:
        frame = (UNIT_SQUARE * 0.6 + 0.2) * geometry.size
        moved = geometry.to_picture(self.geometry.to_table(frame))
        homography = cv2.getPerspectiveTransform(frame.astype(np.float32), moved.astype(np.float32))
        self.lookout.sweep_soon()
        self._ground.follow(glance, np.asarray(homography, np.float64))
        self.places.follow(self.geometry, geometry)
        self._prospector.follow()
        self.geometry = geometry
        self._squares = Squares(geometry, glance.zoom, glance.moved.shape)


def _fanned(under: Pose, over: Pose) -> bool:
    return math.dist(under.at, over.at) > NUDGED_MM and abs((under.angle - over.angle + 90) % 180 - 90) < FANNED_DEGREES
