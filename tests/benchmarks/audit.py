"""Holds evidence against what really happened on the simulated table, with no referee."""

import bisect
import itertools
import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np

from companion.simulator.sightlines import MIDDLE_MM, TICK_S, sightlines
from companion.simulator.sites import ABSENT, PRESENT, sites
from companion.simulator.timeline import Placement
from vision.evidence import Bared, Carried, Looked, Obscured, Point, Reached, Rested, Seated, Stirred, Unread, Vacated

SAME_STICKER_MM, SAME_STICKER_DEGREES, SAME_CARD_MM = 12.0, 25.0, 35.0
VISIT_MM, IDLE_VISIT_MM, PILE_MM = 50.0, 80.0, 50.0
VISIT_EARLY_S, VISIT_LATE_S = 0.4, 1.0
GLIMPSE_S, PLAIN_S = 0.5, 1.0
"""A sticker must be found once it has shown for a glimpse, and anything else once it has been plain."""
LATE_S = 2.0
"""What is said later than this after it showed is missed."""


@dataclass
class Tally:
    hits: Counter = field(default_factory=Counter)
    chances: Counter = field(default_factory=Counter)
    sizes: dict = field(default_factory=lambda: defaultdict(list))
    """Delays and errors of position."""
    faults: list = field(default_factory=list)
    """The time, name and place of each miss or false report of the last game."""

    def count(self, name, hit):
        self.hits[name] += bool(hit)
        self.chances[name] += 1

    def fault(self, name, hit, t, at):
        self.count(name, hit)
        if hit:
            self.faults.append((t, name, at))


@dataclass
class Followed:
    """All that was said of one track."""

    arrival: Rested | Unread
    at: Point
    vacated: float = math.inf
    said: dict = field(default_factory=lambda: defaultdict(list))

    def lasts(self, since, until):
        return self.arrival.t <= until and self.vacated >= since


@dataclass
class Showing:
    """One true stay: when it was in view, and when the place was next seen without it."""

    views: list
    gone: tuple = (math.inf, math.inf)


def audit(timeline, clues, tally):
    """Adds one game to a tally."""
    tally.faults.clear()
    _Auditor(timeline, clues, tally).run()


class _Auditor:
    def __init__(self, timeline, clues, tally):
        self.timeline, self.sight, self.tally = timeline, sightlines(timeline), tally
        self.clues = defaultdict(list)
        for clue in clues:
            self.clues[type(clue)].append(clue)
        self.true_point = _alignment(timeline, self.clues[Seated], self.clues[Rested])
        arrivals = self.clues[Rested] + self.clues[Unread]
        self.tracks = {clue.track: Followed(clue, self.true_point(clue.pose.at)) for clue in arrivals}
        for clue in itertools.chain(*(self.clues[kind] for kind in (Obscured, Vacated, Bared, Stirred))):
            self.tracks[clue.track].said[type(clue)].append(clue.t)
        for clue in self.clues[Vacated]:
            self.tracks[clue.track].vacated = clue.t
        self.halts = [(arm, halt) for arm in timeline.arms for halt in arm.halts if halt.t > 0]
        self.unread = [track for track in self.tracks.values() if isinstance(track.arrival, Unread)]

    def run(self):
        gaps = [tuple(map(self.sight.tick, self.timeline.blackout))] if self.timeline.blackout else []
        for site in sites(self.sight, same=(SAME_STICKER_MM, SAME_STICKER_DEGREES)):
            for showing in _showings(site.runs(self.sight, gaps)):
                self.check_showing(site, showing)
        for track in self.tracks.values():
            (self.check_unread if isinstance(track.arrival, Unread) else self.check_rested)(track)
        self.check_visits()
        self.check_flights()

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

    def check_showing(self, site, showing):
        tally, middle = self.tally, self.timeline.apparent(site.repose).at
        (first, _), (_, last) = showing.views[0], showing.views[-1]
        longest = max(end - start for start, end in showing.views)
        own = [
            track
            for track in self.tracks.values()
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
        if longest >= PLAIN_S and not own:
            own = [it for it in self.unread if it.lasts(first, last + 1) and math.dist(it.at, middle) < SAME_CARD_MM]
            tally.fault("Unread missed", not own, first, middle)
            if own and own[0].arrival.t > first:
                tally.sizes["Unread delay s"].append(own[0].arrival.t - first)
        if own:
            self.check_returns(showing, own, middle)
            self.check_leaving(showing, own[-1], middle)

    def check_returns(self, showing, own, middle):
        """Each time that a stay shows again after being hidden."""
        told = [t for track in own for t in (track.arrival.t, *track.said[Stirred])]
        views = [(start, end) for start, end in showing.views if end - start >= GLIMPSE_S]
        for (_, hidden), (shown, end) in itertools.pairwise(views):
            if own[0].arrival.t > hidden:
                continue
            stirred = any(hidden < t <= min(end + TICK_S, shown + LATE_S) for t in told)
            if self.changed(middle, hidden, shown):
                self.tally.fault("Stirred missed", not stirred, shown, middle)
                continue
            self.tally.count("stirred_false", any(hidden < t <= end for it in own for t in it.said[Stirred]))
            self.tally.count("sticker_lost", any(hidden < track.vacated <= shown + GLIMPSE_S for track in own))
            if any(hidden <= halt.t <= shown and math.dist(halt.at, middle) < PILE_MM for _, halt in self.halts):
                self.tally.count("stir_idle", stirred)

    def check_leaving(self, showing, track, middle):
        since, until = showing.gone
        if since == math.inf or until - since < PLAIN_S or track.vacated < showing.views[-1][0]:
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
        held = any(it.card.sticker(it.face_up[1]).number == number and it.since < t < it.until + 1 for it in self.held)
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
        alive = (it for it in self.tracks.values() if it.arrival.t < said.t < it.vacated)
        alike = (it for it in alive if getattr(it.arrival, "number", -1) == number)
        read = any(math.dist(it.at, sticker) < SAME_STICKER_MM for it in alike)
        self.tally.fault("Unread false", not top or read, said.t, track.at)
        self.tally.count("card_imagined", not top or read)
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

    @property
    def held(self):
        return (it for it in self.timeline.flights if it.places[0] == it.places[1])

    def check_visits(self):
        tally, told = self.tally, [(clue, self.true_point(clue.at)) for clue in self.clues[Reached]]
        times = [clue.t for clue, _ in told]
        found, taken, excused = {}, set(), set()
        pairs = [
            (math.dist(told[index][1], halt.at), index, halt)
            for _, halt in self.halts
            for index in range(*(bisect.bisect(times, t) for t in (halt.t - VISIT_EARLY_S, halt.until + VISIT_LATE_S)))
        ]
        for mm, index, halt in sorted(pairs):
            if mm < VISIT_MM and halt.on_card and halt not in found and index not in taken:
                found[halt] = told[index][0]
                taken.add(index)
                tally.sizes["Reached error mm"].append(mm)
                tally.sizes["Reached delay s"].append(told[index][0].t - halt.t)
            if mm < (VISIT_MM if halt.on_card else IDLE_VISIT_MM):
                excused.add(index)
        for index, (clue, at) in enumerate(told):
            tally.fault("Reached false", index not in excused, clue.t, at)
            tally.hits["visit_idle"] += index not in taken and bool(self.sight.near(at, PILE_MM, clue.t, clue.t))
        owed = [(arm, halt) for arm, halt in self.halts if halt.on_card and self.timeline.in_view(halt.at)]
        for arm, halt in owed:
            tally.fault("Reached missed", halt not in found, halt.t, halt.at)
            self.check_hiding(halt)
            if halt in found:
                tally.count("by_untold", found[halt].by is None)
                if found[halt].by is not None:
                    tally.count("arm_right", found[halt].by == arm.seat)
        for (arm, one), (same, other) in itertools.pairwise(owed):
            if arm is same and one.trip == other.trip and one in found and other in found:
                tally.count("hand_kept", found[one].hand is not None and found[one].hand == found[other].hand)

    def check_hiding(self, halt):
        since, until = halt.t - GLIMPSE_S, halt.until + GLIMPSE_S
        looks = self.clues[Looked]
        looks = looks[slice(*(bisect.bisect(looks, t, key=lambda look: look.t) for t in (since - 0.25, until)))]
        for track in map(self.tracks.get, looks[0].tracks if looks else ()):
            if math.dist(track.at, halt.at) < PILE_MM:
                hidden = any(track.arrival.track not in look.tracks for look in looks)
                self.tally.count("hand_hides", hidden or any(since < t < until for t in track.said[Obscured]))

    def check_flights(self):
        timeline, tally = self.timeline, self.tally
        for legs in timeline.journeys():
            card, since, until = legs[0].card, legs[0].since, legs[-1].until
            tally.chances["visit_idle"] += since > 0
            shown = [leg for leg in legs if any(leg.face_up) and timeline.in_view(leg.places[leg.face_up[1]].at)]
            if since > 0 and shown and card.back and card.face.readable:
                told = (clue for clue in self.clues[Carried] if clue.number == card.face.number)
                tally.count("Carried missed", not any(since - GLIMPSE_S < clue.t < until + LATE_S for clue in told))
        for leg in self.held:
            if timeline.in_view(leg.places[0].at, margin=40):
                rests = (it for it in self.tracks.values() if leg.since < it.arrival.t < leg.until + GLIMPSE_S)
                tally.count("held_rests", any(math.dist(it.at, leg.places[0].at) < PILE_MM for it in rests))
        for clue in self.clues[Carried]:
            number, t = clue.number, clue.t
            flew = any(it.card.face.number == number and it.since - 1 < t < it.until + 2 for it in timeline.flights)
            lies = any(it.card.face.number == number and it.since < t < it.until for it in timeline.reposes)
            tally.fault("Carried false", not flew, t, self.true_point(clue.at))
            tally.count("flight_idle", not flew and lies)
            tally.count("flight_imagined", not flew and not lies)


def _showings(runs):
    showing = None
    for start, end, what in runs:
        span = start * TICK_S, end * TICK_S
        if what == PRESENT:
            showing = showing or Showing([])
            showing.views.append(span)
        elif what == ABSENT and showing:
            showing.gone = span
            yield showing
            showing = None
    if showing:
        yield showing


def _alignment(timeline, seatings, rests):
    """From the evidence's coordinates to the simulator's: by the seat cards, and then by the faces that were read.

    A smooth error of the tracker's geometry, which no referee would notice, is thus not counted.
    """
    if not seatings:
        return lambda point: point
    seat = seatings[0].seats[0]
    lay = next(it.place for it in timeline.reposes if it.card.number == seat.number)
    origin = Placement(*seat.pose.at, seat.pose.angle)
    faces = defaultdict(list)
    for repose in timeline.reposes:
        faces[repose.card.face.number] += [repose] * repose.face_up
    pairs = [(seat.pose.offset(*mm), lay.moved(*mm).at) for mm in ((0, 0), (20, 0), (0, 20))]
    for rest in rests:
        rough = lay.moved(*Placement(*rest.pose.at).seen_from(origin)).at
        lying = (
            timeline.apparent(it, it.card.face.on_card).at for it in faces[rest.number] if it.since < rest.t < it.until
        )
        pairs += [(rest.pose.at, at) for at in lying if math.dist(at, rough) < 2 * SAME_CARD_MM]
    said, true = np.array(pairs).transpose(1, 0, 2)
    mapping = np.linalg.lstsq(np.c_[said, np.ones(len(said))], true, rcond=None)[0]
    return lambda point: Point(*(np.array([*point, 1]) @ mapping).tolist())
