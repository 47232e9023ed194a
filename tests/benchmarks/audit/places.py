"""Checks what was said of places: that cards came, lay, were stirred and went."""

import bisect
import itertools
import math
from dataclasses import dataclass

import numpy as np

from companion.referee.decoder import MOVE_S
from companion.referee.visits import SAME_VISIT_MM
from companion.simulator.sightlines import MIDDLE_MM, TICK_S
from companion.simulator.sites import ABSENT, PRESENT, sites
from tests.benchmarks.audit.testimony import GLIMPSE_S, LATE_S, PILE_MM, PLAIN_S, SAME_CARD_MM
from vision.evidence import Bared, Reached, Rested, Stirred, Unread, Vacated

SAME_STICKER_MM, SAME_STICKER_DEGREES = 12.0, 25.0


@dataclass
class TrueStay:
    """One true stay: when it was in view, and when the place was next seen without it."""

    views: list
    gone: tuple = (math.inf, math.inf)


class PlaceAudit:
    def __init__(self, told, tally):
        self.told, self.timeline, self.sight, self.tally = told, told.timeline, told.sight, tally
        self.unread = [track for track in self.told.tracks.values() if isinstance(track.arrival, Unread)]

    def run(self):
        gaps = [tuple(map(self.sight.tick, self.timeline.blackout))] if self.timeline.blackout else []
        for site in sites(self.sight, same=(SAME_STICKER_MM, SAME_STICKER_DEGREES)):
            for stay in _true_stays(site.runs(self.sight, gaps)):
                self.check_stay(site, stay)
        for track in self.told.tracks.values():
            (self.check_unread if isinstance(track.arrival, Unread) else self.check_rested)(track)

    def lying(self, at, within, since, until, number=None):
        """The cards whose middles, or whose stickers of this number, lay near a place in that time."""
        near = self.sight.near(at, within + 40 * (number is not None), since, until)
        if number is None:
            return near
        stickers = ((it, it.card.sticker(it.face_up)) for it in near)
        return [
            it
            for it, sticker in stickers
            if sticker.number == number and math.dist(self.timeline.apparent(it, sticker.on_card).at, at) < within
        ]

    def changed(self, at, since, until):
        changes = self.sight.changes(at)
        return bisect.bisect(changes, self.sight.tick(until)) > bisect.bisect_left(changes, self.sight.tick(since))

    # What was there to be said

    def check_stay(self, site, stay):
        tally, middle = self.tally, self.timeline.apparent(site.repose).at
        (first, _), (_, last) = stay.views[0], stay.views[-1]
        longest = max(end - start for start, end in stay.views)
        own = [
            track
            for track in self.told.tracks.values()
            if getattr(track.arrival, "number", -1) == site.number and track.lasts(first, last + GLIMPSE_S)
            if math.dist(track.at, site.place.at) < 2 * SAME_STICKER_MM
        ]
        if site.number is not None and longest >= GLIMPSE_S:
            tally.fault("Rested missed", not own, first, middle)
            if own and own[0].arrival.t > first:
                tally.sizes["Rested delay s"].append(own[0].arrival.t - first)
                tally.count("rest_late", own[0].arrival.t - first > PLAIN_S)
        if longest >= PLAIN_S and site.repose.card.sticker(site.repose.face_up).code_mm:
            tally.count("sticker_unread", not own)
            unread = (it for it in self.unread if it.lasts(first, last) and math.dist(it.at, middle) < SAME_CARD_MM)
            if said := [it.arrival.t for it in unread if it.arrival.t > first]:
                tally.count("read_late", own and own[0].arrival.t > said[0])
        if longest >= PLAIN_S and not own:
            own = [it for it in self.unread if it.lasts(first, last + 1) and math.dist(it.at, middle) < SAME_CARD_MM]
            tally.fault("Unread missed", not own, first, middle)
            if site.repose.face_up and len(self.sight.near(middle, PILE_MM, first, first)) == 1:
                tally.count("lone_noticed", own)
            if own and own[0].arrival.t > first:
                tally.sizes["Unread delay s"].append(own[0].arrival.t - first)
        if own:
            self.check_returns(stay, own, middle)
            self.check_leaving(stay, own[-1], middle)

    def check_returns(self, stay, own, middle):
        """Each time that a stay shows again after being hidden."""
        told = [t for track in own for t in (track.arrival.t, *track.said[Stirred])]
        views = [(start, end) for start, end in stay.views if end - start >= GLIMPSE_S]
        for (_, hidden), (shown, end) in itertools.pairwise(views):
            if own[0].arrival.t > hidden:
                continue
            stirred = any(hidden < t <= min(end + TICK_S, shown + LATE_S) for t in told)
            if self.changed(middle, hidden, shown):
                self.tally.fault("Stirred missed", not stirred, shown, middle)
                self.tally.count("stir_seen" if isinstance(own[0].arrival, Rested) else "unread_stir_seen", stirred)
                continue
            self.tally.count("stirred_false", any(hidden < t <= end for it in own for t in it.said[Stirred]))
            self.tally.count("sticker_lost", any(hidden < track.vacated <= shown + GLIMPSE_S for track in own))
            if any(hidden <= halt.t <= shown and math.dist(halt.at, middle) < PILE_MM for _, halt in self.told.halts):
                self.tally.count("stir_idle", stirred)

    def check_leaving(self, stay, track, middle):
        since, until = stay.gone
        if since == math.inf or until - since < PLAIN_S or track.vacated < stay.views[-1][0]:
            return
        if isinstance(track.arrival, Rested):
            if self.lying(track.at, 2 * SAME_STICKER_MM, since, since, track.arrival.number) and track.vacated > until:
                return
            self.tally.fault("Vacated missed", track.vacated > since + LATE_S, since, middle)
            self.tally.sizes["Vacated delay s"] += [track.vacated - since] * (track.vacated < math.inf)
        start, end = self.sight.tick(since), self.sight.tick(since + PLAIN_S)
        in_view = not self.sight.hidden(middle, MIDDLE_MM, start, end).any()
        if in_view and not self.sight.near(middle, 2 * SAME_CARD_MM, since, since + PLAIN_S):
            self.tally.fault("Bared missed", not any(t <= since + LATE_S for t in track.said[Bared]), since, middle)

    # What was said

    def check_rested(self, track):
        t, number = track.arrival.t, track.arrival.number
        cards = self.lying(track.at, 2 * SAME_STICKER_MM, t - PLAIN_S, t, number)
        self.tally.fault("Rested false", not cards, t, track.at)
        held = any(
            it.card.sticker(it.face_up[1]).number == number and it.since < t < it.until + 1 for it in self.told.held
        )
        self.tally.count("misread", not cards and not held)
        self.tally.count("card_imagined", False)
        if cards:
            off = {it: math.dist(self.sight.probe(it, readable=True)[0].at, track.at) for it in cards}
            nearest = min(off, key=off.get)
            self.tally.sizes["Rested error mm"].append(off[nearest])
            self.check_afterwards(track, self.timeline.apparent(nearest).at)

    def check_unread(self, track):
        said = track.arrival
        cards = self.lying(track.at, SAME_CARD_MM, said.t - GLIMPSE_S, said.t)
        top = max(cards, key=lambda it: it.level, default=None)
        sticker = top and self.sight.probe(top, readable=True)[0].at
        number = top and top.card.sticker(top.face_up).number
        alive = (it for it in self.told.tracks.values() if it.arrival.t < said.t < it.vacated)
        alike = (it for it in alive if getattr(it.arrival, "number", -1) == number)
        read = any(math.dist(it.at, sticker) < SAME_STICKER_MM for it in alike)
        self.tally.fault("Unread false", not top or read, said.t, track.at)
        self.tally.count("card_imagined", not top or read)
        if not (said.face_down or (top and top.face_up)):
            self.tally.count("look_imagined", bool(said.resembles))
        if not top:
            return
        self.tally.sizes["Unread error mm"].append(math.dist(self.timeline.apparent(top).at, track.at))
        self.check_afterwards(track, track.at)
        self.tally.count("side_untold", said.face_down is None)
        if said.face_down is not None:
            self.tally.count("side_right", said.face_down != top.face_up)
        if top.face_up:
            kinds = self.timeline.deck.kinds
            self.tally.count("look_untold", not said.resembles)
            if said.resembles:
                self.tally.count("look_right", kinds.get(said.resembles[0]) == kinds.get(top.card.number))

    def check_afterwards(self, track, middle):
        since = track.arrival.t - PLAIN_S
        for t in track.said[Vacated]:
            covered = len(self.sight.near(middle, 2 * SAME_CARD_MM, t, t)) > len(
                self.sight.near(middle, SAME_CARD_MM, t, t)
            )
            self.tally.fault("Vacated false", not covered and not self.changed(middle, track.arrival.t, t), t, middle)
        for t in track.said[Bared]:
            false = all(self.sight.has_card(middle, self.sight.tick(when)) for when in (t - GLIMPSE_S, t))
            self.tally.fault("Bared false", false, t, middle)
            self.tally.count("misread", false)
        for t in track.said[Stirred]:
            self.tally.fault("Stirred false", not self.changed(middle, since, t), t, middle)
            since = t
        self.check_unvisited(track, middle)

    def check_unvisited(self, track, middle):
        """Each move's time in which no card came or went there, and no visit was reported."""
        visits = [it.t for it in self.told.clues[Reached] if math.dist(it.at, track.arrival.pose.at) < SAME_VISIT_MM]
        for since in np.arange(track.arrival.t, min(track.vacated, self.timeline.duration), MOVE_S):
            lately, until = since - LATE_S, since + MOVE_S
            if not (any(lately < t <= until for t in visits) or self.changed(middle, lately, until)):
                self.tally.count("stir_stray", any(since < t <= until for t in track.said[Stirred]))


def _true_stays(runs):
    stay = None
    for start, end, what in runs:
        span = start * TICK_S, end * TICK_S
        if what == PRESENT:
            stay = stay or TrueStay([])
            stay.views.append(span)
        elif what == ABSENT and stay:
            stay.gone = span
            yield stay
            stay = None
    if stay:
        yield stay
