"""What each known sticker's place shows in a frame, and where those places are after the camera moves."""

import math

import numpy as np

from markers.numbers import BACKS, SEATS
from vision.frame import Image
from vision.geometry import Geometry
from vision.sighting import Points, Sighting
from vision.tracking.background import Foreground
from vision.tracking.glance import Glance
from vision.tracking.likeness import Likeness
from vision.tracking.lookout import Lookout
from vision.tracking.stays import Showing, Stay

RECHECK_S = 1.0
"""A sticker whose place seems unchanged is compared this often. Raising it saves time."""
SHAKEN_SHARE = 0.6
"""When this share of the stickers that were in view are not in their places, the camera may have moved."""
CREEP_MM = 1.5
"""When stickers typically lie this far from where they were first seen, the camera has crept."""


class Places:
    def __init__(self) -> None:
        self.likenesses: dict[Stay, Likeness] = {}
        self._on_table: dict[Stay, Points] = {}

    def note(self, stay: Stay, likeness: Likeness, geometry: Geometry) -> None:
        self.likenesses[stay] = likeness
        if stay.track is None or stay not in self._on_table:
            self._on_table[stay] = geometry.to_table(likeness.sighting.corners)

    def keep(self, stays: list[Stay]) -> None:
        self.likenesses = {stay: self.likenesses[stay] for stay in stays}
        self._on_table = {stay: self._on_table[stay] for stay in stays}

    def in_view(self, image: Image, glance: Glance, *, afresh: bool) -> set[Stay]:
        """The stays that look as they did when last read. `afresh` compares even those where nothing moved."""
        found = set()
        for stay, likeness in self.likenesses.items():
            stale = afresh or stay.track is None or glance.t - likeness.compared >= RECHECK_S
            if stay.view is Showing.STICKER and not stale and not glance.touches(glance.moved, likeness.box):
                found.add(stay)
            elif likeness.shows(image):
                likeness.compared = glance.t
                found.add(stay)
        return found

    def shaken(self, in_view: set[Stay]) -> bool:
        if any(stay.number in SEATS for stay in in_view):
            return False
        expected = [stay for stay in self.likenesses if stay.view is Showing.STICKER and stay.track is not None]
        lost = sum(stay not in in_view for stay in expected)
        return lost >= max(2, SHAKEN_SHARE * len(expected))

    def second_look(
        self, stay: Stay, image: Image, glance: Glance, foreground: Foreground, lookout: Lookout
    ) -> tuple[Showing, list[Sighting]]:
        """Why a sticker does not look as it did, and whatever was read in finding out."""
        likeness = self.likenesses[stay]
        if glance.touches(foreground.hidden, likeness.box):
            return Showing.ARM, []
        found: list[Sighting] = []
        if stay.view in (Showing.STICKER, Showing.ARM) or glance.t - likeness.compared >= RECHECK_S:
            likeness.compared = glance.t
            if likeness.has_detail(image):
                around = likeness.box.grown(likeness.sighting.width * 0.5)
                found = lookout.read(image, around) or lookout.read(image, around, thorough=True)
        if likeness.shows_in_other_light(image):
            return Showing.STICKER, found
        return (Showing.UNCLEAR if likeness.unreadable(image) else Showing.OTHER), found

    def pairs(self, sightings: list[Sighting]) -> list[tuple[Points, Points]]:
        """Corners in the picture and on the table, of stickers that can be told apart."""
        known = {stay.number: corners for stay, corners in self._on_table.items() if stay.track is not None}
        return [(seen.corners, known[seen.number]) for seen in sightings if seen.number in known.keys() - BACKS]

    def displaced(self, pairs: list[tuple[Points, Points]], geometry: Geometry) -> bool:
        """Whether most of these stickers are away from their places."""
        errors = sorted(math.hypot(*np.mean(geometry.to_table(pixels) - table, axis=0)) for pixels, table in pairs)
        return len(errors) >= 2 and errors[(len(errors) - 1) // 2] > CREEP_MM

    def follow(self, old: Geometry, new: Geometry) -> None:
        """Move every place to where it is in the picture now."""
        for stay, likeness in self.likenesses.items():
            corners = new.to_picture(old.to_table(likeness.sighting.corners))
            self.likenesses[stay] = Likeness(likeness.sighting.at(corners), likeness.patch, -math.inf)
