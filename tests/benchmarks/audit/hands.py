"""Checks what was said of hands: their visits, what they hid, and the cards that they carried."""

import bisect
import itertools
import math

import numpy as np

from companion.referee.decoder import MOVE_S
from tests.benchmarks.audit.testimony import GLIMPSE_S, LATE_S, PILE_MM
from vision.evidence import SQUARE_MM, Carried, Looked, Obscured, Point, Reached, Rested, square_at

VISIT_MM, IDLE_VISIT_MM = 50.0, 80.0
HIDDEN_WIDTHS_MM = (-30.0, 100.0)
"""Twice how far a square lies within what hides it, to be surely hidden, and outside it, to be surely not."""
HIDDEN_BEFORE_S = (2.0, 0.5)
"""A place that was hidden from so long before a visit until so long before it was hidden by more than that hand."""
VISIT_EARLY_S, VISIT_LATE_S = 0.4, 1.0
LAG_MM_S = 100.0
SAME_TURN_S = 8.0


class HandAudit:
    def __init__(self, told, tally):
        self.told, self.timeline, self.sight, self.tally = told, told.timeline, told.sight, tally

    def run(self):
        self.check_visits()
        self.check_squares()
        self.check_flights()

    def check_visits(self):
        tally, told = self.tally, [(clue, self.told.true_point(clue.at)) for clue in self.told.clues[Reached]]
        times = [clue.t for clue, _ in told]
        found, taken, excused = {}, set(), set()
        pairs = [
            (math.dist(told[index][1], halt.at), index, halt)
            for _, halt in self.told.halts
            for index in range(*(bisect.bisect(times, t) for t in (halt.t - VISIT_EARLY_S, halt.until + VISIT_LATE_S)))
        ]
        # By time as well, since a hand may come to one place twice within a second.
        for mm, index, halt in sorted(pairs, key=lambda pair: pair[0] + LAG_MM_S * abs(times[pair[1]] - pair[2].t)):
            if mm < VISIT_MM and halt.on_card and halt not in found and index not in taken:
                found[halt] = told[index][0]
                taken.add(index)
                tally.sizes["Reached error mm"].append(mm)
                tally.sizes["Reached delay s"].append(told[index][0].t - halt.t)
            if mm < (VISIT_MM if halt.on_card else IDLE_VISIT_MM):
                excused.add(index)
        for index, (clue, at) in enumerate(told):
            tally.fault("Reached false", index not in excused, clue.t, at)
            if index not in taken and self.sight.near(at, PILE_MM, clue.t, clue.t):
                tally.hits["visit_idle"] += 1 / self.piles(clue.t)
        owed = [(arm, halt) for arm, halt in self.told.halts if halt.on_card and self.timeline.in_view(halt.at)]
        for arm, halt in owed:
            tally.fault("Reached missed", halt not in found, halt.t, halt.at)
            before = self.sight.hidden(halt.at, 0, *(self.sight.tick(halt.t - ago) for ago in HIDDEN_BEFORE_S))
            if len(before) and before.all():
                tally.count("visit_seen_hidden", halt in found)
            self.check_hiding(halt)
            if halt in found:
                tally.count("by_untold", found[halt].by is None)
                if found[halt].by is not None:
                    tally.count("arm_right", found[halt].by == arm.seat)
        for (arm, one), (same, other) in itertools.pairwise(owed):
            if arm is same and one.trip == other.trip and one in found and other in found:
                tally.count("hand_kept", found[one].hand is not None and found[one].hand == found[other].hand)
        trips = {found[halt]: (id(arm), halt.trip) for arm, halt in owed if halt in found}
        self.check_strangers([clue for clue, _ in told], trips)
        self.check_mistaken(
            {(arm.seat, halt.trip, id(arm)): found[halt] for arm, halt in owed if halt in found and found[halt].by}
        )

    def piles(self, t):
        spots = []
        for at in (it.place.at for it in self.timeline.reposes if it.since <= t < it.until):
            spots += [at] * all(math.dist(at, spot) >= PILE_MM for spot in spots)
        return max(len(spots), 1)

    def check_strangers(self, visits, trips):
        """Two visits close in time that were not of one trip of one arm."""
        for index, one in enumerate(visits):
            for other in itertools.takewhile(lambda it, t=one.t: it.t < t + MOVE_S, visits[index + 1 :]):
                together = one in trips and trips[one] == trips.get(other)
                if not together and None not in (one.hand, other.hand):
                    self.tally.count("hand_shared", one.hand == other.hand)

    def check_mistaken(self, trips):
        """Whether a player's arm that seemed to be another's does so again on its next trip of a turn."""
        last = {}
        for (seat, *_), visit in sorted(trips.items(), key=lambda trip: trip[1].t):
            if seat in last and last[seat].by != seat and visit.t < last[seat].t + SAME_TURN_S:
                self.tally.count("arm_again", visit.by == last[seat].by)
            last[seat] = visit

    def check_hiding(self, halt):
        since, until = halt.t - GLIMPSE_S, halt.until + GLIMPSE_S
        looks = self.told.clues[Looked]
        looks = looks[slice(*(bisect.bisect(looks, t, key=lambda look: look.t) for t in (since - 0.25, until)))]
        for track in map(self.told.tracks.get, looks[0].tracks if looks else ()):
            if math.dist(track.at, halt.at) < PILE_MM:
                hidden = any(track.arrival.track not in look.tracks for look in looks)
                self.tally.count("hand_hides", hidden or any(since < t < until for t in track.said[Obscured]))

    def check_squares(self):
        """Of those where a sticker ever rested. One at the edge of an arm or a head may be told either way."""
        looks = self.told.clues[Looked]
        ticks = np.minimum([self.sight.tick(look.t) for look in looks], self.sight.ticks - 1).astype(int)
        for square in {square_at(clue.pose.at) for clue in self.told.clues[Rested]}:
            at = self.told.true_point(Point(*((index + 0.5) * SQUARE_MM for index in square)))
            told = np.array([square in look.hidden for look in looks], bool)
            under, beside = (self.sight.hidden(at, width, 0, self.sight.ticks)[ticks] > 0 for width in HIDDEN_WIDTHS_MM)
            self.tally.hits.update(
                {"hidden missed": int((under & ~told).sum()), "hidden false": int((told & ~beside).sum())}
            )
            self.tally.chances.update({"hidden missed": int(under.sum()), "hidden false": int(told.sum())})

    def check_flights(self):
        timeline, tally = self.timeline, self.tally
        for legs in timeline.journeys():
            card, since, until = legs[0].card, legs[0].since, legs[-1].until
            tally.chances["visit_idle"] += since > 0
            shown = [leg for leg in legs if any(leg.face_up) and timeline.in_view(leg.places[leg.face_up[1]].at)]
            if since > 0 and shown and card.back and card.face.readable:
                told = (clue for clue in self.told.clues[Carried] if clue.number == card.face.number)
                tally.count("Carried missed", not any(since - GLIMPSE_S < clue.t < until + LATE_S for clue in told))
        for leg in self.told.held:
            if timeline.in_view(leg.places[0].at, margin=40):
                rests = (it for it in self.told.tracks.values() if leg.since < it.arrival.t < leg.until + GLIMPSE_S)
                tally.count("held_rests", any(math.dist(it.at, leg.places[0].at) < PILE_MM for it in rests))
        for clue in self.told.clues[Carried]:
            number, t = clue.number, clue.t
            flew = any(it.card.face.number == number and it.since - 1 < t < it.until + 2 for it in timeline.flights)
            lies = any(it.card.face.number == number and it.since < t < it.until for it in timeline.reposes)
            tally.fault("Carried false", not flew, t, self.told.true_point(clue.at))
            tally.count("flight_idle", not flew and lies)
            tally.count("flight_imagined", not flew and not lies)
