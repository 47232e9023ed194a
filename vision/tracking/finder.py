"""Finding the table in the first place: its seat cards, their style, and whether the picture is mirrored."""

import math

import cv2
import numpy as np

from markers.numbers import SEATS, Style
from vision.frame import Frame
from vision.readers import qr, read_region
from vision.readers.request import Request
from vision.sighting import Box, Sighting, grey
from vision.tracking.glance import Glance

SEARCH_S = 0.25
"""Time between whole-frame reads while seat cards are in view. Raising it delays the start."""
SLOW_SEARCH_S = 1.0
IDLE_SEARCH_S = 2.5
"""The same once no new seat card has shown for a while: when something moves, and when nothing does."""
PATIENCE_S = 3.0
"""How long that while is."""
THOROUGH_SEARCH = 6
"""Every so manyth read is thorough. Raising it delays the start when a seat card lies across a hard shadow."""
STILL_SHARE = 0.05
"""Share of its width that a seat card may move between two reads."""
CALM_SHARE = 0.002
"""While more of the picture moves, an arm may be hiding a seat card, so the start waits."""
CALM_WAIT_S = 0.9
"""But no longer than this. Raising it misses the first moves of a table that is never still."""


class Finder:
    def __init__(self) -> None:
        self.sightings: list[Sighting] = []
        self.advice: str | None = None
        """What to install, when the stickers in view need it."""
        self._read = -math.inf
        self._news: float | None = None
        self._searches = 0
        self._stirred = True
        self._known: dict[int, Sighting] = {}
        """Where each seat card was last read. One that goes unread has not thereby moved."""
        self._missed = False
        """Whether a known one has gone unread, so that quick reads will not do at this table."""

    def find(self, frame: Frame, glance: Glance) -> list[Sighting] | None:
        """The stickers in view, once two or more seat cards lie still among them."""
        if self._news is None:
            self._news = frame.t
        waited = frame.t - self._news >= PATIENCE_S
        self._stirred |= not glance.still
        if frame.t - self._read < (SEARCH_S if not waited else SLOW_SEARCH_S if self._stirred else IDLE_SEARCH_S):
            return None
        self._read, self._stirred = frame.t, False
        self.sightings = self._search(frame)
        seats = _seats(self.sightings)
        before, self._known = self._known, self._known | seats
        all_read = seats.keys() == self._known.keys()
        self._missed |= not all_read
        if seats.keys() - before.keys():
            self._news = frame.t
            return None
        calm = all_read and cv2.countNonZero(glance.moved) <= CALM_SHARE * glance.moved.size
        still = [
            number
            for number in seats
            if np.abs(seats[number].corners - before[number].corners).max() < STILL_SHARE * seats[number].width
        ]
        if len(still) < 2 or not (frame.t - self._news >= CALM_WAIT_S or (calm and len(still) == len(seats))):
            return None
        mirrored = 2 * sum(seat.mirrored for seat in seats.values()) > len(seats)
        found = [seen for seen in self.sightings if seen.mirrored == mirrored]
        return found if len(_seats(found)) >= 2 else None

    def _search(self, frame: Frame) -> list[Sighting]:
        picture = grey(frame.image)
        self._searches += 1
        thorough = self._missed or self._searches % THOROUGH_SEARCH == 0
        likely = self.sightings[0].style if self.sightings else Style.ARUCO
        best: list[Sighting] = []
        for style in sorted(Style, key=lambda style: style is not likely):
            found = read_region(picture, Box.whole(picture), style, Request(thorough))
            best = max(best, found, key=lambda found: (len(_seats(found)), len(found)))
            if len(_seats(best)) >= 2:
                break
        self.advice = qr.missing() if not best and qr.missing() and qr.in_view(picture) else None
        return best


def _seats(sightings: list[Sighting]) -> dict[int, Sighting]:
    return {seen.number: seen for seen in sightings if seen.number in SEATS}
