"""What goes on around a game and moves no card: heads, idle arms, mugs, and a sibling."""

import itertools
import math
from collections.abc import Sequence
from random import Random

import numpy as np

from companion.simulator.hands import Hand, Pace
from companion.simulator.options import Mess
from companion.simulator.props import SEAT_INSET_MM
from companion.simulator.stage import TableStage
from companion.simulator.timeline import ArmPath, Key, Person, Placement, Thing
from vision.evidence import Point

IDLY = Pace(start_s=0.45, mm_per_s=800, grip_s=0.3, beat_s=(0, 0), show_s=(0, 0))
ERRAND_EVERY_S = (8.0, 40.0)
SIP_S = (1.5, 5.0)
LEAN_EVERY_S, LEAN_S, LEANING_IN_S = (5.0, 35.0), (1.5, 8.0), (0.7, 1.5)
HAS_MUG = 0.7
MUG_MM, BOWL_MM, TOY_MM, PALM_MM, PLAYGROUND_MM = 42.0, 68.0, 17.0, 25.0, 100.0
"""Radii."""
PLAYED_MM, STILL_MM = 55.0, 14.0
"""From a thing's rim to the middle of a card that comes or goes, and of one that stays: a mug may stand on a corner."""
POKES = 0.06
"""The chance that a sibling's next reach goes out over the game."""


class Room:
    """Made once the game has been played, with times counted from the start of the recording."""

    def __init__(self, stage: TableStage, duration: float) -> None:
        self._stage, self._duration = stage, duration
        self._rng = Random(f"room {stage.options.seed}")
        self._cards = np.array([(*it.place.at, it.since, it.until, not it.card.back) for it in stage.reposes]).T
        self.arms: list[ArmPath] = []
        self.people: list[Person] = []
        self.things: list[Thing] = []
        self._bowl = self._set_bowl() if stage.has(Mess.CLUTTER) else None
        for seat, place in stage.seats.items():
            if stage.has(Mess.ELBOWS) or stage.has(Mess.CLUTTER):
                self._free_arm(seat, place)
            if stage.has(Mess.BODIES):
                self._person(seat, place)
        if stage.has(Mess.SIBLING):
            self._sibling()

    def _standing_room(self, spots: Sequence[Point], radius: float, since: float, until: float) -> Point:
        """The first of the spots where a thing would be in nobody's way for so long, or else the best."""
        x, y, came, went, paper = self._cards[:, (self._cards[2] < until) & (self._cards[3] > since)]
        needed = radius + np.where((came > since) | (went < until) | (paper > 0), PLAYED_MM, STILL_MM)
        at = np.array(spots)
        spare = (np.hypot(at[:, :1] - x, at[:, 1:] - y) - needed).min(axis=1, initial=0)
        spare = np.minimum(spare, (np.array(self._stage.size) / 2 - radius - abs(at)).min(axis=1))
        for bowl in self.things[:1]:
            spare = np.minimum(spare, np.hypot(*(at - bowl.keys[0][1:]).T) - radius - bowl.radius)
        return spots[int(spare.argmax())]

    def _set_bowl(self) -> Point:
        rng, (width, depth) = self._rng, self._stage.size
        spots = [Point(width * rng.uniform(-0.44, 0.44), depth * rng.uniform(-0.3, 0.3)) for _ in range(40)]
        at = self._standing_room(spots, BOWL_MM, -1, self._duration)
        self.things.append(Thing("bowl", BOWL_MM, (Key(0, *at),)))
        return at

    def _mug_spot(self, place: Placement, since: float, until: float) -> Point:
        spots = [place.moved(self._rng.uniform(-300, 300), -self._rng.uniform(10, 260)).at for _ in range(16)]
        return self._standing_room(spots, MUG_MM, since, until)

    def _elbow_spot(self, place: Placement, side: int, since: float, until: float) -> Point:
        """For the fingertips. Of a few places, the one where the hand is least in the way."""
        palms = [place.moved(side * self._rng.uniform(105, 240), self._rng.uniform(-50, 20)).at for _ in range(4)]
        return Placement(*self._standing_room(palms, PALM_MM, since, until), place.angle).moved(down=-55).at

    def _free_arm(self, seat: int, place: Placement) -> None:
        """The arm that does not play: it lies on the table or in the lap, and fetches drinks and snacks."""
        rng, stage = self._rng, self._stage
        hand = Hand(place, stage.margin, IDLY, rng, side=-stage.hands[seat].side)
        drinks = self._bowl is not None and (seat == 1 or rng.random() < HAS_MUG)
        errands = ["shift"] * stage.has(Mess.ELBOWS) * 2 + ["snack"] * (self._bowl is not None) + ["sip"] * drinks
        starts = itertools.accumulate(rng.uniform(*ERRAND_EVERY_S) for _ in itertools.count())
        plan = [(t, rng.choice(errands)) for t in itertools.takewhile(lambda t: t < self._duration, starts)]
        # A mug is put where it can stand until it is next wanted.
        wanted = iter([*(t + 3 for t, errand in plan if errand == "sip"), self._duration])
        mug = [Key(0, *self._mug_spot(place, -1, next(wanted)))] if drinks else []
        for (t, errand), (until, _) in itertools.pairwise([(0.0, "shift"), *plan, (self._duration, "")]):
            hand.hold(max(0.0, t - hand.free_at))
            if errand == "snack" and self._bowl:
                hand.reach(t, Placement(*self._bowl).moved(rng.uniform(-25, 25), rng.uniform(-25, 25)).at)
                hand.reach(hand.hold(rng.uniform(0.3, 1.0)), hand.home)
            elif errand == "sip":
                at = Point(*mug[-1][1:])
                hand.reach(t, at)
                mug.append(Key(hand.hold(IDLY.grip_s), *at))
                mug.append(Key(hand.reach(t, hand.home), *hand.home))
                mug.append(Key(hand.hold(rng.uniform(*SIP_S)), *hand.home))
                at = self._mug_spot(place, hand.free_at, next(wanted))
                mug.append(Key(hand.reach(t, at), *at))
                hand.hold(IDLY.grip_s)
            hand.reach(t, self._elbow_spot(place, hand.side, t, until) if stage.has(Mess.ELBOWS) else hand.home)
        hand.hold(self._duration)
        self.arms.append(hand.arm(seat, 0, self._duration))
        if mug:
            self.things.append(Thing("mug", MUG_MM, tuple(mug)))

    def _person(self, seat: int | None, place: Placement) -> None:
        rng = self._rng
        upright = place.moved(rng.uniform(-20, 20), rng.uniform(135, 165))
        keys = [Key(0, *upright.at)]
        while keys[-1].t < self._duration:
            over = place.moved(rng.uniform(-70, 70), rng.uniform(-70, 70)).at
            for seconds, at in (
                (LEAN_EVERY_S, upright.at), (LEANING_IN_S, over), (LEAN_S, over), (LEANING_IN_S, upright.at),
            ):  # fmt: skip
                keys.append(Key(keys[-1].t + rng.uniform(*seconds), *at))
        self.people.append(Person(seat, upright, tuple(keys)))

    def _sibling(self) -> None:
        """Pushing toys about at a free corner of the table, or else further along its end."""
        rng, stage = self._rng, self._stage
        width, depth = (mm / 2 - PLAYGROUND_MM for mm in stage.size)
        ends = rng.sample((-width, width), 2)
        spots = [Point(x, y) for y in (*rng.sample((50 - depth, depth - 50), 2), 0) for x in ends]
        x, y = self._standing_room(spots, PLAYGROUND_MM, -1, self._duration)
        place = Placement(x, y, -math.copysign(90, x)).moved(down=PLAYGROUND_MM - SEAT_INSET_MM)
        hand = Hand(place, SEAT_INSET_MM + (stage.view[0] - stage.size[0]) / 2, IDLY, rng)

        def nearby() -> Point:
            return place.moved(rng.uniform(-100, 100), rng.uniform(-60, 25)).at

        toys = [[Key(0, *nearby())] for _ in range(3)]
        while hand.free_at < self._duration:
            if rng.random() < POKES:
                hand.reach(hand.free_at, place.moved(rng.uniform(-100, 100), -rng.uniform(150, 350)).at)
                hand.reach(hand.hold(rng.uniform(0.2, 1.0)), hand.home)
                hand.hold(rng.uniform(1, 10))
            toy, to = rng.choice(toys), nearby()
            hand.reach(hand.free_at, Point(*toy[-1][1:]))
            toy.append(Key(hand.hold(rng.uniform(0.2, 2.5)), *toy[-1][1:]))
            toy.append(Key(hand.reach(hand.free_at, to), *to))
            hand.hold(rng.uniform(0.2, 3.0))
        self.arms.append(hand.arm(None, 0, self._duration))
        self.things += [Thing("toy", TOY_MM, tuple(keys)) for keys in toys]
        if stage.has(Mess.BODIES):
            self._person(None, place)
