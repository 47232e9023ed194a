"""One moment of the table, with all that is the same for every story worked out once."""

import math
from collections.abc import Iterable

from companion.contracts.table import Zone
from companion.referee.fit import Fit
from companion.referee.grips import Grip
from companion.referee.hiding import LAG_S, MEMORY_S
from companion.referee.history import History
from companion.referee.places import Places
from companion.referee.sensor import HABITS, Sensor, cost
from companion.referee.sights import Place
from companion.referee.story import Story
from companion.referee.transit import Loose
from companion.referee.visits import CARRY_S, SAME_VISIT_MM, FlightRead, Opening, Route, Visits
from vision.evidence import Point

UNPLACED_S = 4.0
"""Cards whose place is not known have lain there this long at least."""
IN_TURN = 1.5
"""How much more a carry may cost that leaves a later visit to the same pile for the next move."""


def _comes_first(route: Route, other: Route, after: float) -> bool:
    """Whether two routes differ only in which visit fetched the card, and this one's was the earlier."""
    pick, later = route.pick.visit, other.pick.visit
    return bool(pick and later and after <= pick.since < later.since - CARRY_S and route.drop is other.drop)


class Moment:
    def __init__(self, places: Places, visits: Visits, fit: Fit, sensor: Sensor, told: History) -> None:
        self.places, self.visits, self.fit, self.sensor, self.told = places, visits, fit, sensor, told
        self.now, self.kinds = places.t, told.model.faces
        self.seats: tuple[int | None, ...] = (None, *told.rules.setup.seats)
        """Those before whom a card can land, and None for the middle."""
        self.limit = math.inf
        """The cost past which a story is not worth building."""
        self._flights: dict[int, list[FlightRead]] = {}
        for flight in visits.flights:
            self._flights.setdefault(flight.number, []).append(flight)
        self._openings: dict[object, list[Opening]] = {}
        self._routes: dict[object, list[Route]] = {}
        self._territories: dict[tuple[int | None, Place], float] = {}
        self._sites: dict[Point, Place] = {}

    def openings(self, where: Place | Zone, *, shows: bool, taken: bool = False) -> list[Opening]:
        """For a card being laid or `taken`, at a place or at a zone that lies nobody knows where."""
        if isinstance(where, Zone) and where.hidden:
            return [Opening(0.0, self.now - MEMORY_S, self.now)]
        key = (where, shows, taken and not shows) if isinstance(where, Place) else where.seat
        if key not in self._openings:
            if isinstance(where, Place):
                self._openings[key] = self.visits.at(where, shows=shows, taken=taken)
            else:
                self._openings[key] = self.visits.before(where.seat)
        return self._openings[key]

    def route(
        self, story: Story, grip: Grip, to: Place | Zone | None, *,
        shows: bool, shown: bool = False, read: int | None = None,
    ) -> Route | None:  # fmt: skip
        """The best pair of openings that a story has not used. With no `to`, the card is still in the hand.

        `shows` if laying it changes how the place looks, and `shown` if that is what has just been seen. A face that is
        known only from being `read` in flight was on its way just then.
        """
        after, held, best = story.last_picked - LAG_S, grip.held, None
        for route in self._all_routes(grip, to, shows, shown):
            if best and route.cost >= best.cost + IN_TURN:
                break
            pick, drop = route.pick.visit, route.drop.visit
            next_door = held and drop is pick  # The visit that lifted a card may go on to lay it.
            if (pick and not held and pick.key in story.used) or (drop and not next_door and drop.key in story.used):
                continue
            if read and not self.reads(story, read, route):
                continue
            # Other moves may be made while a card is in a hand, but not once it is down.
            if (due := route.dropped if held else route.picked) < after and not (held and held.move):
                overtaken = cost(HABITS.out_of_order) + after - due
                route = route._replace(cost=route.cost + overtaken, overtaken=overtaken)
            if best is None or route.cost < best.cost or _comes_first(route, best, after):
                best = route
        if shown and isinstance(to, Place) and isinstance(grip.source, Loose) and not (held or grip.rest):
            any_time = Opening(0.0, after, self.now)
            all_along = Route(self.visits.unshown(to, self.now - UNPLACED_S), any_time, any_time)
            best = best and best._replace(cost=best.cost + cost(HABITS.tidy) * (not grip.single))
            return all_along if best is None or all_along.cost < best.cost else best
        return best

    def _all_routes(self, grip: Grip, to: Place | Zone | None, shows: bool, shown: bool) -> list[Route]:
        held = grip.held
        source = grip.source if isinstance(grip.source, Place) else grip.source.pieces[-1].zone
        key = (held.pick, held.most) if held else source, grip.shows, to, shows, shown
        if key not in self._routes:
            picks = [held.pick] if held and held.pick else self.openings(source, shows=grip.shows, taken=True)
            if to is None:
                routes = [Route(pick.cost, pick, Opening(0.0, self.now, self.now)) for pick in picks]
            else:
                routes = self.visits.routes(
                    picks,
                    self.openings(to, shows=shows),
                    held.most if held else math.inf,
                    to if shown and isinstance(to, Place) else None,
                )
            routes = routes if shows else [route._replace(shows=False) for route in routes]
            self._routes[key] = sorted(routes, key=lambda route: (route.cost, -route.picked))
        return self._routes[key]

    def place(self, point: Point) -> Place:
        if point not in self._sites:
            self._sites[point] = self.places.somewhere(point)
        return self._sites[point]

    def territory(self, seat: int | None, place: Place) -> float:
        if (seat, place) not in self._territories:
            self._territories[seat, place] = self.fit.territory(seat, place.pose.at)
        return self._territories[seat, place]

    def sideways(self, place: Place, zone: Zone) -> bool:
        return self.places.sideways(place.pose.angle, zone.seat)

    def was_sideways(self, place: Place | None, zone: Zone) -> bool:
        return place is not None and self.places.sideways(place.angle, zone.seat)

    def flown(self, story: Story) -> set[int]:
        """The faces that were read in flight since a story's last move, and that it has no use for."""
        return {number for number in self._flights if self.reads(story, number)}

    def turned_up(self, story: Story) -> list[int]:
        """Those of them that must have lain face down."""
        flown = {number for number in self.flown(story) if number in self.kinds and not self._flights[number][0].lay}
        return sorted(flown.difference(piece.number for piece in story.pieces)) if flown else []

    def reads(self, story: Story, number: int | None, route: Route | None = None) -> list[FlightRead]:
        """A face's flights that a story has not used, on a route or since its last move."""
        after = max(story.last_picked, route.pick.since - CARRY_S) if route else story.last_picked
        until = route.drop.until + CARRY_S / 2 if route else self.now
        return [
            one for one in self._flights.get(number or 0, ()) if after <= one.t <= until and one.key not in story.used
        ]

    def flight(self, story: Story, grip: Grip, number: int | None) -> float:
        """What a story is paid back for carrying a face that was read in flight."""
        known = grip.pieces[-1].number
        if not self._flights or not (reads := self.reads(story, known or number)):
            return 0.0
        return self.sensor.flight(lay=bool(known) or reads[0].lay)

    def near(self, reads: Iterable[FlightRead], ends: Iterable[Place | None]) -> float:
        """A face is mostly read as it slows down, so one that was read at an end of a carry speaks for that end."""
        there = any(end.distance(flight.at) < SAME_VISIT_MM for end in ends if end for flight in reads)
        return -cost(HABITS.passes_over) * there
