"""What each stay's place shows in a frame, and where those places are after the camera is moved."""

import math
from dataclasses import dataclass, replace

import numpy as np

from markers.numbers import BACKS
from vision.cards import LABEL_PER_CODE, card_corners, on_card
from vision.evidence import Pose
from vision.geometry import Geometry
from vision.sighting import Box, Points, Sighting
from vision.tracking.foreground import Foreground
from vision.tracking.glance import Glance
from vision.tracking.ground import Ground
from vision.tracking.lighting import Exposure
from vision.tracking.likeness import CARD_PX, CODE_PX, Likeness
from vision.tracking.lookout import Lookout
from vision.tracking.portrait import BORDER_MM, MARGIN_MM, Portrait
from vision.tracking.shot import Shot
from vision.tracking.stays import Showing, Stay
from vision.tracking.sway import Landmark

RECHECK_S = 1.0
"""A place that seems unchanged is compared this often. Raising it saves time."""
REASK_S = 0.45
"""How often a still place is asked why its stay does not show. Raising it saves time."""
SHAKEN_SHARE = 0.6
"""When this share of the stickers that were in view are not in their places, the camera may have moved."""
MISPLACED_MM = 1.5
"""When stickers typically lie this far from where they were first seen, the camera has moved."""
PASSING_SHARE = 0.3
"""When so much of a place is new and moving, something is passing over it."""
UNMOVED_PX = 0.8
LANDMARK_MM = 26.0
"""Width of the part of a stay by which the camera's sway is told."""


@dataclass(slots=True, eq=False)
class Berth:
    """Where a stay is in the picture, and how it looks there."""

    likeness: Likeness
    """Of its sticker or, if it shows none, of its card."""
    sighting: Sighting | None
    landmark: Landmark | None
    """Only a sticker makes one. A back's pattern repeats, and would fit in several places."""
    on_table: Points
    """The likeness's corners when it came to rest."""
    card: Points
    pile: Points
    """The outline of its card without the border, and with a margin."""
    portrait: Portrait | None = None
    """None until the whole pile has been in plain view."""
    stirred: float = -math.inf
    asked: float = -math.inf
    read: float = -math.inf
    """When something last moved there, when it was asked why the stay does not show, and when it was read for it."""


class Berths:
    def __init__(self, exposure: Exposure) -> None:
        self._exposure = exposure
        self.berths: dict[Stay, Berth] = {}

    @property
    def landmarks(self) -> list[Landmark]:
        """Seat cards first, since nobody touches them."""
        shown = [stay for stay in self.berths if stay.track is not None and stay.view is Showing.ITSELF]
        trusted = sorted(shown, key=lambda stay: (stay.is_card, stay.held))
        return [landmark for stay in trusted if (landmark := self.berths[stay].landmark)]

    def sightings(self, *, in_view: bool) -> list[Sighting]:
        """Of the stickers at rest that are in view, or of those that are not."""
        berths = (b for s, b in self.berths.items() if s.track is not None and (s.view is Showing.ITSELF) == in_view)
        return [berth.sighting for berth in berths if berth.sighting]

    def note(self, stay: Stay, shot: Shot, geometry: Geometry, sighting: Sighting | None = None) -> None:
        old = self.berths.get(stay) if stay.track is not None else None
        card, pile = geometry.to_picture(np.array(card_corners(stay.card, -BORDER_MM))), self.pile(stay.card, geometry)
        corners, size = (sighting.corners, CODE_PX[sighting.style]) if sighting else (card, CARD_PX)
        likeness = Likeness.take(shot, corners, size, self._exposure)
        middle = Box.around(corners.mean(axis=0)[None]).grown(LANDMARK_MM / 2 * geometry.px_per_mm)
        unmoved = old and np.abs(old.likeness.corners - corners).max() < UNMOVED_PX
        kept = old and old.landmark and (unmoved or shot.blurred)
        landmark = old.landmark if old and kept else Landmark.take(shot, middle) if sighting else None
        on_table = old.on_table if old else geometry.to_table(corners)
        self.berths[stay] = Berth(likeness, sighting, landmark, on_table, card, pile, old.portrait if old else None)

    @staticmethod
    def pile(card: Pose, geometry: Geometry) -> Points:
        return geometry.to_picture(np.array(card_corners(card, MARGIN_MM)))

    def keep(self, stays: list[Stay]) -> None:
        self.berths = {stay: self.berths[stay] for stay in stays}

    def in_view(self, shot: Shot, glance: Glance, *, afresh: bool) -> set[Stay]:
        """The stays that look as they did when last seen. `afresh` compares even those where nothing moved."""
        found = set()
        for stay, berth in self.berths.items():
            likeness = berth.likeness
            stale = afresh or stay.track is None or shot.t - likeness.compared >= RECHECK_S
            if glance.touches(glance.moved, likeness.box):
                berth.stirred = shot.t
            elif not stale and berth.stirred < likeness.compared:
                if stay.view is Showing.ITSELF:
                    found.add(stay)
                continue
            likeness.compared = shot.t
            if likeness.shows(shot):
                found.add(stay)
        return found

    def shaken(self, in_view: set[Stay]) -> bool:
        if any(not stay.is_card for stay in in_view):
            return False
        expected = [stay for stay in self.berths if stay.view is Showing.ITSELF and stay.track is not None]
        lost = sum(stay not in in_view for stay in expected)
        return lost >= max(2, SHAKEN_SHARE * len(expected))

    def read_again(self, stay: Stay, view: Showing, shot: Shot, lookout: Lookout) -> list[Sighting]:
        """What can be read where a sticker does not look as it did, once the place has changed and come to rest."""
        berth = self.berths[stay]
        due = berth.read < berth.stirred or shot.t - berth.read >= 2 * RECHECK_S
        if berth.sighting is None or berth.stirred == shot.t or not due:
            return []
        berth.read = shot.t
        if not berth.likeness.has_detail(shot):
            return []
        around = berth.likeness.box.grown(berth.sighting.width * 0.5)
        found = lookout.read(shot, around)
        return found if found or view is Showing.BODY else lookout.read(shot, around, thorough=True)

    def showing(self, stay: Stay, shot: Shot, ground: Ground, foreground: Foreground, shown: set[Stay]) -> Showing:
        """Why a stay does not look as it did. It has left only if the table or another card is seen in its place."""
        berth = self.berths[stay]
        asked_lately = shot.t - berth.asked < (REASK_S if shot.t - berth.stirred > REASK_S else 0)
        if stay.view not in (Showing.ITSELF, Showing.OTHER) and asked_lately:
            return stay.view
        berth.asked = shot.t
        likeness, middle = berth.likeness, berth.likeness.corners.mean(axis=0)
        place = middle + (likeness.corners - middle) * (LABEL_PER_CODE if berth.sighting else 0.7)
        if berth.stirred == shot.t and ground.covered(foreground.newcomers & foreground.moved, place) > PASSING_SHARE:
            return Showing.BODY
        if likeness.shows_in_other_light(shot):
            return Showing.ITSELF
        if shot.blurred:
            return Showing.BODY if ground.under_body(place) else Showing.UNCLEAR
        if ground.is_bare(place, by_colour=not stay.is_card or not berth.sighting):
            return Showing.OTHER
        if likeness.unreadable(shot):
            return Showing.OTHER if ground.is_cleared(berth.pile) else Showing.UNCLEAR
        if ground.under_body(place):
            return Showing.BODY
        if berth.portrait and berth.portrait.shows_still(shot):
            return Showing.UNCLEAR
        if ground.is_bare(berth.card) or ground.is_cleared(berth.pile):
            return Showing.OTHER
        on_top = (other for other in shown if other.track is not None and other.is_card)
        if not stay.is_card or any(on_card(other.card, stay.pose.at) for other in on_top):
            return Showing.OTHER
        return Showing.THING

    def pairs(self, sightings: list[Sighting]) -> list[tuple[Points, Points]]:
        """Corners in the picture and on the table, of stickers that can be told apart."""
        known = {stay.number: berth.on_table for stay, berth in self.berths.items() if stay.track is not None}
        return [(seen.corners, known[seen.number]) for seen in sightings if seen.number in known.keys() - BACKS]

    def displaced(self, pairs: list[tuple[Points, Points]], geometry: Geometry) -> bool:
        """Whether most of these stickers are away from their places."""
        errors = sorted(math.hypot(*np.mean(geometry.to_table(pixels) - table, axis=0)) for pixels, table in pairs)
        return len(errors) >= 2 and errors[(len(errors) - 1) // 2] > MISPLACED_MM

    def follow(self, old: Geometry, new: Geometry) -> None:
        """Move every place to where it is in the picture now, to within a pixel. What must be finer is taken anew."""

        def moved(points: Points) -> Points:
            return new.to_picture(old.to_table(points))

        for berth in self.berths.values():
            berth.likeness = replace(berth.likeness, corners=moved(berth.likeness.corners), compared=-math.inf)
            berth.sighting = berth.sighting and berth.sighting.at(berth.likeness.corners)
            berth.card, berth.pile, berth.portrait, berth.landmark = moved(berth.card), moved(berth.pile), None, None
