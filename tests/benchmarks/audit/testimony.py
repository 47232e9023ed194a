"""The evidence of one game, sorted and laid over the simulated table, and the counts that are made of it."""

import itertools
import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np

from companion.simulator.sightlines import sightlines
from companion.simulator.timeline import Placement
from vision.evidence import Bared, Obscured, Point, Rested, Seated, Stirred, Unread, Vacated

SAME_CARD_MM, PILE_MM = 35.0, 50.0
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


class Testimony:
    def __init__(self, timeline, clues):
        self.timeline, self.sight = timeline, sightlines(timeline)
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
        self.held = [it for it in timeline.flights if it.places[0] == it.places[1]]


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
