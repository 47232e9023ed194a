"""Frames in, evidence out."""

import math
from collections import deque

import cv2
import numpy as np

from markers.numbers import SEATS
from vision.evidence import Evidence, Gap, Point
from vision.frame import Frame
from vision.health import Health, Mark
from vision.tracking import troubles
from vision.tracking.continuity import Continuity
from vision.tracking.finder import Finder
from vision.tracking.glance import Glance
from vision.tracking.hands import Hands
from vision.tracking.shot import Shot
from vision.tracking.stays import Stays
from vision.tracking.sway import steadied
from vision.tracking.tabletop import Tabletop

BUSY_LOOK_S = 0.08
"""Time between looks, on average, while a hand moves. Raising it saves work, and misses cards that are carried."""
LOOK_S = 0.16
"""The same while anything else does."""
IDLE_LOOK_S = 0.19
"""The same while nothing moves. Raising it misses the start of a reach."""
LOOKED_S = 0.19
"""Least time between two `Looked`."""
GIVE_UP_S = 5.0
"""A table that is lost this long is looked for anew, in case it was laid out afresh."""


class Tracker:
    def __init__(self) -> None:
        # The pictures we work on are so small that sharing them among threads costs more than it saves.
        cv2.setNumThreads(1)
        self._hands = Hands()
        self._stays = Stays(self._hands.last_at)
        self._continuity = Continuity()
        self._finder = Finder()
        self._table: Tabletop | None = None
        self._glance: Glance | None = None
        self._shot: Shot | None = None
        self._size = (0, 0)
        self._looked = self._next_look = -math.inf
        self._offered: deque[float] = deque(maxlen=30)

    def wants(self, t: float) -> bool:
        """False when `step` would do nothing with a frame of this time, so that it need not be converted."""
        if not self._offered or t > self._offered[-1]:
            self._offered.append(t)
        return t >= self._next_look

    def step(self, frame: Frame) -> list[Evidence]:
        if not self.wants(frame.t):
            return []
        table = self._table
        following = table is not None and table.geometry.size == frame.image.shape[1::-1]
        shot = (
            steadied(frame, table.places.landmarks, self._shot) if table and following else Shot(frame.t, frame.image)
        )
        glance = self._glance = Glance.of(shot, self._glance)
        self._shot = shot
        evidence = self._look(frame, shot, glance)
        table = self._table
        pace = BUSY_LOOK_S if self._hands.moving or (table and table.deciding) else LOOK_S
        # A frame that came late is made up for, so that ten frames a second give more looks than five.
        due = max(self._next_look + pace, frame.t + pace * 2 / 3)
        self._next_look = frame.t + IDLE_LOOK_S if glance.still and (table is None or table.idle) else due
        return evidence

    @property
    def health(self) -> Health:
        if self._glance is None:
            return Health()
        span = self._offered[-1] - self._offered[0]
        rate = (len(self._offered) - 1) / span if span else 0.0
        if self._table is None:
            shown = [(sighting, True) for sighting in self._finder.sightings]
        else:
            seeing = self._table.lost_since is None and not (self._continuity.black or self._continuity.frozen)
            places = self._table.places
            shown = [(seen, seeing and up) for up in (True, False) for seen in places.sightings(in_view=up)]
        width, height = self._size
        marks = tuple(Mark(s.number, float(s.middle[0] / width), float(s.middle[1] / height), up) for s, up in shown)
        style, mirrored = (shown[0][0].style, shown[0][0].mirrored) if shown else (None, False)
        return Health(self._size, rate, style, mirrored, marks, tuple(self._troubles(self._glance, rate)))

    def to_picture(self, point: Point) -> tuple[float, float] | None:
        """Where a point of the table is in the latest frame, in pixels. None until the table is found."""
        if self._table is None:
            return None
        pixels = self._table.geometry.to_picture(np.array([point], np.float64))
        x, y = (self._shot.now(pixels) if self._shot else pixels)[0].tolist()
        return x, y

    def _look(self, frame: Frame, shot: Shot, glance: Glance) -> list[Evidence]:
        self._size = (frame.image.shape[1], frame.image.shape[0])
        if not self._continuity.check(glance, self._table is not None and not self._table.calm):
            return []
        evidence = self._lay_table(frame, glance)
        shot = self._shot or shot
        table = self._table
        if table is None or table.geometry.size != self._size:
            return evidence
        in_view = table.locate(shot, glance)
        if in_view is None:
            return evidence
        if (since := self._continuity.followed(frame.t)) is not None:
            evidence.insert(0, Gap(frame.t, since))
            in_view = table.catch_up(shot, in_view)
        evidence += table.look(shot, glance, in_view)
        if frame.t - self._looked >= LOOKED_S:
            self._looked = frame.t
            evidence.append(table.looked(frame.t))
        return evidence

    def _troubles(self, glance: Glance, rate: float) -> list[str]:
        if self._continuity.black or self._continuity.frozen:
            return [troubles.BLACK if self._continuity.black else troubles.FROZEN]
        table = self._table
        found = troubles.while_following(glance.t, table) if table else troubles.while_searching(self._finder)
        return [*found, *troubles.of_camera(glance.white, rate)]

    def _lay_table(self, frame: Frame, glance: Glance) -> list[Evidence]:
        """Start over when there is no table to follow, or when its seats have changed between games."""
        table = self._table
        if table is None or table.geometry.size != self._size:
            sightings = self._finder.find(frame, glance)
        elif table.lost_since is None:
            sightings = table.to_survey_again() if glance.still else None
        else:
            sightings = self._finder.find(frame, glance) if frame.t - table.lost_since >= GIVE_UP_S else None
        if sightings is None:
            return []
        if table is not None:
            self._continuity.interrupt()
        self._finder = Finder()
        self._shot = Shot(frame.t, frame.image)
        gone = self._stays.vacate(frame.t, self._stays.all)
        self._table = Tabletop(self._shot, glance, sightings, self._stays, self._hands)
        return [clue for stay, clue in gone if stay.number not in SEATS]
