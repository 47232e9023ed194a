"""When a card could have been taken from a place or laid on it, and at what cost. The same for every story.

A visit that a story uses for a card is paid back, by how much likelier it is then than as an idle one.
"""

import itertools
import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.referee.hiding import LAG_S, MEMORY_S
from companion.referee.places import Places
from companion.referee.sensor import HABITS, Sensor, cost
from companion.referee.sights import Place, Sight
from companion.referee.stirs import Stirs
from vision.evidence import Carried, Point, Reached

AIM_MM = 30.0
"""How far from a card a visit to it is usually reported."""
FAR_MM = 220.0
"""No visit from further off has to do with a pile, however it is fanned."""
OWN_MM, MIDDLE_MM = 180.0, 260.0
"""How far from a seat card its player's hands and head idle, and from where on nobody's do."""
SAME_VISIT_S, SAME_VISIT_MM = 1.0, 62.0
"""Stops that are closer than both are one hand coming and going."""
ECHO_S, ECHO_MM = 0.3, 100.0
"""So are those that follow each other too fast for a card to be let go between them, as when one is turned over."""
CARRY_S = 1.5
"""Few cards are in a hand for longer. Raising it pairs visits that have nothing to do with each other."""
HOLD_S = 1.7
"""The spread of how much longer those are held that are looked at or dithered over."""
HOLD_TAIL = 4.0
"""Some are held far longer, as while the other hand does something. Raising this makes those rarer."""
LEAN_S = 3.0
"""What hides a place for longer is no hand, and may hide one."""
SHOW_S = 1.2
"""Most places show within this time of a hand laying a card there."""


@dataclass(slots=True, eq=False)
class Visit:
    key: int
    since: float
    until: float
    points: list[Point]
    by: int | None = None
    hand: int | None = None
    reached: bool = True
    """False when it is known only from a pile that was stirred."""
    stirred: Place | None = None
    around: tuple[int, list[Place]] | None = None
    """The places near it, and how many there were in all when those were sought."""


class FlightRead(NamedTuple):
    """A face that was read on its way."""

    key: int
    t: float
    number: int
    at: Point
    lay: bool
    """It lay on the table just before."""


class Opening(NamedTuple):
    """A time at which a hand could have been at a place."""

    cost: float
    since: float
    until: float
    visit: Visit | None = None
    stop: int = 0
    """Which of the visit's points it was."""


class Route(NamedTuple):
    """A card's way from one place to another."""

    cost: float
    pick: Opening
    drop: Opening
    shows: bool = True
    """The card can be seen to land, as it cannot on a cover."""
    overtaken: float = 0.0
    """What it costs of that because the last move's card was picked up later."""

    @property
    def picked(self) -> float:
        """As late as it can have been."""
        return min(self.pick.until, self.drop.until)

    @property
    def hands(self) -> tuple[int | None, int | None]:
        pick, drop = self.pick.visit, self.drop.visit
        return pick.hand if pick else None, drop.hand if drop else None

    @property
    def dropped(self) -> float:
        return max(self.drop.since, min(self.drop.until, self.picked + CARRY_S))


def holding(seconds: float, most: float) -> float:
    """The cost of a card being in a hand for so long."""
    return min(HOLD_TAIL * math.log1p((max(seconds - CARRY_S, 0.0) / HOLD_S) ** 2 / HOLD_TAIL), most)


class Visits:
    def __init__(self, places: Places, sensor: Sensor) -> None:
        self._places = places
        self._visits: deque[Visit] = deque()
        self.flights: deque[FlightRead] = deque()
        self._keys = itertools.count()
        self._seen = cost(sensor.visit_seen / sensor.visit_idle)
        self._far = cost(sensor.visit_idle / HABITS.visit_idle_far)
        self._lost = cost((1 - sensor.visit_seen) / (1 - sensor.visit_idle))
        self._lost_unseen = cost((1 - sensor.visit_seen * (1 - HABITS.screened)) / (1 - sensor.visit_idle))
        self._unhidden = cost(1 - sensor.hand_hides)
        self._stirred, self._stirs = cost(sensor.stir_seen / sensor.stir_idle), Stirs(sensor)
        self._stirred_alone = cost(sensor.stir_seen / sensor.stir_stray)
        self.worth = -self._seen
        """About what a story is paid back for a visit."""
        self.best = self._seen + self._far + self._stirred
        """The least that an opening can cost."""
        self._same_hand = cost(sensor.hand_kept / sensor.hand_shared)
        self._other_hand = cost((1 - sensor.hand_kept) / (1 - sensor.hand_shared))
        self._other_side = cost((1 - sensor.arm_right) / sensor.arm_right)

    def add(self, clue: Reached | Carried) -> None:
        while self._visits and self._visits[0].until < clue.t - MEMORY_S:
            self._visits.popleft()
        while self.flights and self.flights[0].t < clue.t - MEMORY_S:
            self.flights.popleft()
        if isinstance(clue, Carried):
            self.flights.append(
                FlightRead(next(self._keys), clue.t, clue.number, clue.at, self._places.was_lying(clue.number))
            )
            return
        same_arm = [
            visit for visit in self.since(clue.t - CARRY_S) if clue.hand is not None and visit.hand == clue.hand
        ]
        by = clue.by or next((visit.by for visit in reversed(same_arm) if visit.by), None)
        for visit in same_arm:
            visit.by = visit.by or by
        for visit in reversed(self._visits):
            echo = clue.t - visit.since < ECHO_S
            near = math.dist(visit.points[0], clue.at) < (ECHO_MM if echo else SAME_VISIT_MM)
            # One arm is at times told as two.
            one_arm = visit.hand == clue.hand or not visit.reached or (echo and by is not None and visit.by == by)
            if near and clue.t - visit.until < SAME_VISIT_S and one_arm:
                visit.points.append(clue.at)
                visit.hand, visit.around = visit.hand if visit.reached else clue.hand, None
                visit.until, visit.by, visit.reached = clue.t, visit.by or by, True
                return
            if visit in same_arm and clue.t - visit.until > ECHO_S:
                break  # That hand has stopped elsewhere in between, as to fetch the cover that it had lifted.
        self._visits.append(Visit(next(self._keys), clue.t, clue.t, [clue.at], by, clue.hand))
        if place := self._places.at(clue.at):
            self._stirs.visit(place)

    def is_first_read(self, clue: Carried) -> bool:
        """Of a face that has been picked up from the table."""
        reads = [flight for flight in self.flights if flight.number == clue.number and flight.t > clue.t - LEAN_S]
        return len(reads) == 1 and reads[0].lay

    def stir(self, sight: Sight) -> None:
        place, now = sight.place, self._places.t
        near = [v for v in self._visits if v.until > place.seen - SAME_VISIT_S and _miss(place, v) < SAME_VISIT_MM]
        self._stirs.stir(place)
        for visit in near:
            visit.stirred = place
        if not near:
            since = max(place.seen, now - MEMORY_S)
            self._visits.append(Visit(next(self._keys), since, now, [place.pose.at], reached=False, stirred=place))

    def since(self, t: float) -> Iterable[Visit]:
        return (visit for visit in self._visits if visit.until >= t)

    def fresh(self) -> list[int]:
        """The keys of those that may have fetched a card which is still in a hand."""
        return [visit.key for visit in self.since(self._places.t - LEAN_S - SHOW_S) if visit.reached]

    def fetches(self, drops: Iterable[Opening]) -> list[Opening]:
        """The openings for a card having been fetched from anywhere just now, by a hand that may have laid it."""
        hands = {drop.visit.hand for drop in drops if drop.visit}
        lately = (one for one in self.since(self._places.t - LEAN_S) if not hands or one.hand in hands)
        return [Opening(self._seen_at(one.points[0]), one.since, one.until, one) for one in lately if one.reached]

    def around(self, visit: Visit) -> list[Place]:
        """The place where a visit was, and then all that it may have been to."""
        if visit.around is None or len(self._places.all) != visit.around[0]:
            here = self._places.somewhere(visit.points[0])
            near = [place for place in self._places.all if _miss(place, visit) < 2.5 * AIM_MM]
            visit.around = len(self._places.all), [here, *near]
        return visit.around[1]

    def at(self, place: Place, *, shows: bool, taken: bool = False) -> list[Opening]:
        """The openings for a change there. One that `shows` came after the place was last seen."""
        now = self._places.t
        hidden = not self._places.in_view(place)
        if shows and not hidden:
            return []
        since = max(place.seen if shows else -math.inf, now - MEMORY_S)
        found = []
        seen, unstirred = self._seen_at(place.pose.at), self._stirs.unstirred(place, taken=taken)
        spells = [spell for spell in place.spells if spell.until > since]
        for visit in self._visits:
            if visit.until >= since - LAG_S and (miss := _miss(place, visit) / AIM_MM) < 3:
                price = seen + miss**2 / 2 if visit.reached else self._lost
                if not shows and visit.stirred is place:
                    price += self._stirred if visit.reached else self._stirred_alone
                elif not shows and place.seen > visit.until:
                    masked = any(one.covered and one.since <= visit.until <= one.until for one in spells)
                    price += unstirred * (not masked)
                elif not visit.reached:
                    continue
                stop = min(range(len(visit.points)), key=lambda at: place.distance(visit.points[at]))
                found.append(Opening(price, visit.since, visit.until, visit, stop))
        if hidden:
            found.append(Opening(self._missed(now - place.seen if place.labels else 0.0), max(place.seen, since), now))
        if not shows:
            unstirred = self._stirs.unstirred(place)
            found += [Opening(self._missed(until - began) + unstirred, began, until) for began, until, _ in spells]
            found.append(Opening(self._lost + unstirred + self._unhidden, since, now))
        return self._with_gaps(found, since)

    def before(self, seat: int | None) -> list[Opening]:
        """The openings for a place that has never shown, somewhere before a player."""
        places, now = self._places, self._places.t
        found = [Opening(self._lost, now - MEMORY_S, now)]
        for visit in self._visits:
            known = any(place.labels and _miss(place, visit) < AIM_MM for place in places.all)
            if visit.reached and not known and seat in (None, places.nearest_seat(visit.points[0])):
                found.append(Opening(self._seen / 2, visit.since, visit.until, visit))
        return self._with_gaps(found, now - MEMORY_S)

    def routes(
        self, picks: Sequence[Opening], drops: Sequence[Opening], most: float, shown: Place | None
    ) -> list[Route]:
        """The ways to pair them. `shown` is where the card has only now been seen to lie."""
        found = []
        arrivals = [label.since for label in shown.labels if label.since > shown.seen] if shown else []
        latest = max(arrivals, default=math.inf) + 2 * LAG_S
        for drop in drops:
            if drop.visit and drop.since > latest:
                continue  # The card lay there before this hand came.
            for pick in picks:
                if pick.visit and pick.visit is drop.visit:
                    # A card that goes next door is taken and laid in what seems to be one visit.
                    found += [Route(max(pick.cost, drop.cost), pick, drop)] * (pick.stop < drop.stop)
                    continue
                if pick.since > drop.until + LAG_S:
                    continue
                price = pick.cost + drop.cost + holding(drop.since - pick.until, most)
                if shown:
                    price += self.unshown(shown, Route(0.0, pick, drop).dropped)
                if pick.visit and drop.visit:
                    hands = pick.visit.hand, drop.visit.hand
                    if None not in hands:
                        price += self._same_hand if hands[0] == hands[1] else self._other_hand
                    if hands[0] != hands[1] and len({pick.visit.by, drop.visit.by} - {None}) > 1:
                        price += self._other_side
                    price += math.inf if pick.since > drop.until else 0.0
                    if math.dist(pick.visit.points[0], drop.visit.points[0]) < 3 * AIM_MM and hands[0] == hands[1]:
                        price -= min(self._seen + self._same_hand, 0.0) / 2  # A hand that lingers is often told twice.
                found.append(Route(price, pick, drop))
        return found

    def unshown(self, place: Place, since: float) -> float:
        """The cost of a card having lain at a place since then without showing."""
        if self._places.t - since <= SHOW_S:
            return 0.0
        return (
            2 * math.log(max(self._places.exposed(place, since) / SHOW_S, 1.0))
            + math.log((self._places.t - since) / SHOW_S) / 2
        )

    def _missed(self, hidden_s: float) -> float:
        """The cost of a visit going unreported at a place that was hidden for so long."""
        return self._lost_unseen if hidden_s > LEAN_S else self._lost

    def _seen_at(self, at: Point) -> float:
        far = (self._places.from_seat(at) - OWN_MM) / (MIDDLE_MM - OWN_MM)
        return self._seen + self._far * min(max(far, 0.0), 1.0)

    def _with_gaps(self, found: list[Opening], since: float) -> list[Opening]:
        """Nobody saw where hands went while there was no picture."""
        return found + [Opening(0.0, gap.since, gap.until) for gap in self._places.gaps if gap.until > since]


def keys(openings: Iterable[Opening]) -> tuple[int, ...]:
    return tuple(opening.visit.key for opening in openings if opening.visit)


def _miss(place: Place, visit: Visit) -> float:
    if math.dist(place.pose.at, visit.points[0]) > FAR_MM:
        return FAR_MM
    return min(place.distance(point) for point in visit.points)
