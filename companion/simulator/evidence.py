"""The evidence that a tracker would give of a timeline, made up with no pixels."""

import bisect
import itertools
import math
from collections import defaultdict
from collections.abc import Iterator
from random import Random

from companion.simulator.errors import error_rates
from companion.simulator.sightlines import MIDDLE_MM, NOBODY, TICK_S, sightlines
from companion.simulator.sites import ABSENT, DARK, PRESENT, WATCH_AFTER_TICKS, Showing, sites
from companion.simulator.squares import hidden_squares
from companion.simulator.timeline import HEAD_MM, ArmPath, Card, Flight, Placement, Repose, Timeline, position
from markers.numbers import SEAT_CODE_MM, SEATS
from vision.evidence import (
    Bared,
    Carried,
    Evidence,
    Gap,
    Looked,
    Obscured,
    Point,
    Pose,
    Reached,
    Rested,
    Seat,
    Seated,
    Stirred,
    Unread,
    Vacated,
)

REST_TICKS, UNREAD_TICKS = 2, 6
"""How long a sticker, or a card without one, must be in view to have rested. Raising them loses brief showings."""
VACATE_TICKS = 2
TICKS_PER_LOOK = 2
STICKER_ERROR_MM, STICKER_ERROR_DEGREES = 0.8, 1.0
UNREAD_ERRORS = 4.0
"""How many times less well a card is placed by its outline than by its sticker."""
IMAGINED_S = 15.0
"""How long an imagined card lasts, on average."""
REACH_DELAY_S = 0.15
BY_NO_ARM = 0.4
"""The share of false visits that are a head's or a shadow's, and not this arm's."""
BUMP_S = 0.75
SHUFFLE_S = 0.4
"""The most by which reordering holds a clue back. Clues further apart than this keep their order."""
ORDER = (Gap, Seated, Carried, Reached, Vacated, Bared, Obscured, Rested, Unread, Stirred, Looked)
"""Of the clues of one moment."""


def unread_reposes(timeline: Timeline, drop: float) -> set[Repose]:
    """The cards whose stickers go unread from when they are picked up until they are picked up again."""
    rng, chance = Random(f"unread {timeline.options.seed}"), error_rates(drop).unread
    return {repose for repose in timeline.reposes if repose.card.number not in SEATS and rng.random() < chance}


def make_up(timeline: Timeline, drop: float = 0.0, reorder: bool = False) -> list[Evidence]:
    """All evidence in order of time, with the errors of `error_rates(drop)`."""
    return _Witness(timeline, drop, reorder).tell()


class _Witness:
    def __init__(self, timeline: Timeline, drop: float, reorder: bool) -> None:
        self._timeline, self._errors, self._reorder = timeline, error_rates(drop), reorder
        self._sight, self._unread = sightlines(timeline), unread_reposes(timeline, drop)
        self._rng = Random(f"evidence {timeline.options.seed}")
        # A tracker knows only the seat cards, so no reader may rely on where the middle of the table is.
        self._origin = timeline.seats[1]
        self._tracks, self._hands = itertools.count(1), itertools.count(1)
        self._toggled: dict[int, list[int]] = defaultdict(list)
        """By tick, the tracks that come into plain view or leave it."""
        self._first_read: dict[int, float] = {}
        bump = None if timeline.bump is None else (timeline.bump, timeline.bump + BUMP_S)
        tick = self._sight.tick
        self._gaps = [(tick(gap[0]), tick(gap[1])) for gap in (timeline.blackout, bump) if gap]

    def tell(self) -> list[Evidence]:
        # Cards that were read come first, since the others are said to resemble them.
        followed = sorted(sites(self._sight, self._unread), key=lambda site: site.number is None)
        told: list[Evidence] = [clue for site in followed for clue in self._follow(site)]
        told += [Gap(end * TICK_S, start * TICK_S) for start, end in self._gaps]
        told += [clue for arm in self._timeline.arms for clue in self._visits(arm)]
        told += [*self._seatings(), *self._flights(), *self._imagined(), *self._looks()]
        order = {kind: index for index, kind in enumerate(ORDER)}
        return sorted(told, key=lambda clue: (clue.t, order[type(clue)]))

    def _happens(self, chance: float) -> bool:
        return chance > 0 and self._rng.random() < chance

    def _watching(self, t: float) -> bool:
        return 0 <= t < self._timeline.duration and not any(start <= t / TICK_S < end for start, end in self._gaps)

    def _pose(self, place: Placement, size: float, errors: float = 1.0) -> Pose:
        usual = (STICKER_ERROR_MM, STICKER_ERROR_MM, STICKER_ERROR_DEGREES)
        seen = place.moved(*(self._rng.gauss(0, error * errors) for error in usual)).seen_from(self._origin)
        return Pose(seen.at, seen.angle % 360, size * self._rng.gauss(1, 0.015))

    def _point(self, at: Point, error: float) -> Point:
        return Placement(self._rng.gauss(at.x, error), self._rng.gauss(at.y, error)).seen_from(self._origin).at

    def _hint(self, seat: int | None) -> int | None:
        if self._happens(self._errors.by_untold):
            return None
        if self._happens(self._errors.by_wrong):
            return ((seat or 1) - 1 + self._rng.choice((-1, 1))) % len(self._timeline.seats) + 1
        return seat

    def _lag(self) -> int:
        return self._rng.randint(0, int(SHUFFLE_S / TICK_S)) if self._reorder else 0

    def _late(self, chance: float, most_s: float) -> int:
        return int(self._rng.uniform(0, most_s) / TICK_S) if self._happens(chance) else 0

    def _seatings(self) -> Iterator[Seated]:
        seats: dict[int, Seat] = {}
        for repose in self._timeline.reposes:
            if repose.card.number in SEATS:
                seats[repose.card.number] = Seat(repose.card.number, self._pose(repose.place, SEAT_CODE_MM))
                if len(seats) == len(self._timeline.seats):
                    t = repose.since + 1 if repose.since > 0 else 0.0
                    yield Seated(t, tuple(seats[number] for number in sorted(seats)))

    def _looks(self) -> Iterator[Looked]:
        tracks: frozenset[int] = frozenset()
        squares = hidden_squares(self._sight, self._origin, TICKS_PER_LOOK, self._errors, self._rng)
        for look, hidden in enumerate(squares):
            at = look * TICKS_PER_LOOK
            for tick in range(at - TICKS_PER_LOOK + 1, at + 1):
                for track in self._toggled.get(tick, ()):
                    tracks ^= {track}
            if not self._gaps or self._watching(at * TICK_S):
                yield Looked(at * TICK_S, tracks, hidden)

    # Hands

    def _visits(self, arm: ArmPath) -> Iterator[Reached]:
        """A false visit lies on the way to a true one, or under the arm, or among anyone's piles."""
        rng, errors, trip, hand = self._rng, self._errors, None, 0
        false_per_halt = errors.visit_false * (1 - errors.visit_lost) / max(1 - errors.visit_false, 0.01)
        for halt in arm.halts:
            if not self._timeline.in_view(halt.at):
                continue
            if halt.trip != trip or self._happens(errors.hand_split):
                trip, hand = halt.trip, next(self._hands)
            heads = (position(person.keys, halt.t) for person in self._timeline.people)
            under_head = any(math.dist(head, halt.at) < HEAD_MM for head in heads)
            lost = errors.visit_lost_under_head if under_head else errors.visit_lost
            visits = [] if self._happens(lost) else [(halt.t, halt.at, hand)]
            if self._happens(false_per_halt):
                t = rng.choice((halt.t - rng.uniform(0.15, 0.4), halt.until + rng.uniform(0.15, 0.4)))
                (x, y), share = position(arm.keys, t), rng.choice((0, rng.uniform(0.1, 0.35)))
                visits.append((t, Point(x + (arm.shoulder.x - x) * share, y + (arm.shoulder.y - y) * share), hand))
                if rng.random() < BY_NO_ARM:
                    seat = rng.choice(list(self._timeline.seats.values()))
                    visits[-1] = t, seat.moved(rng.uniform(-150, 150), -rng.uniform(0, 170)).at, next(self._hands)
            for halted, at, told_hand in visits:
                t = halted + REACH_DELAY_S + self._lag() * TICK_S + errors.visit_late_s * rng.random() ** 2
                if self._watching(t):
                    yield Reached(t, self._point(at, errors.visit_off_mm), self._hint(arm.seat), told_hand)

    def _flights(self) -> Iterator[Evidence]:
        unread = {(it.card, it.since) for it in self._timeline.reposes if it in self._unread or it.shines}
        for legs in self._timeline.journeys():
            yield from self._journey(legs, (legs[-1].card, legs[-1].until) in unread)

    def _journey(self, legs: list[Flight], unread: bool) -> Iterator[Evidence]:
        card, carried = legs[0].card, False
        for leg in legs:
            share = {(False, True): 0.8, (True, False): 0.2}.get(leg.face_up, 0.5)
            t, face_up, held = leg.since + share * (leg.until - leg.since), any(leg.face_up), len(set(leg.places)) == 1
            if unread or leg.until == leg.since or not card.sticker(face_up).readable or not card.back:
                continue
            if not self._watching(t) or not self._timeline.in_view(leg.place(t).at, margin=40):
                continue
            if held and self._happens(self._errors.held_rests):
                yield from self._mistake_for_rest(leg)
            elif face_up and not carried and not self._happens(self._errors.carried_lost):
                carried = True
                yield Carried(t, card.face.number, self._point(leg.place(t).moved(*card.face.on_card).at, 2.0))
                if self._happens(self._errors.flight_idle):
                    yield from self._mistake_for_flight(t)

    def _mistake_for_flight(self, t: float) -> Iterator[Carried]:
        faces = [it for it in self._timeline.reposes if it.since < t < it.until and it.face_up and it.card.back]
        for repose in self._rng.sample(faces, min(1, len(faces))):
            yield Carried(t, repose.card.face.number, self._point(repose.place.at, 10.0))

    def _mistake_for_rest(self, held: Flight) -> Iterator[Evidence]:
        sticker = held.card.sticker(held.face_up[0])
        start, end = self._sight.tick(held.since) + REST_TICKS, self._sight.tick(held.until)
        gone = (end + VACATE_TICKS) * TICK_S
        if start < end and self._watching(start * TICK_S) and self._watching(gone):
            track = next(self._tracks)
            self._show(track, start, end)
            pose = self._pose(held.places[0].moved(*sticker.on_card), sticker.code_mm)
            yield from (Rested(start * TICK_S, track, sticker.number, pose), Vacated(gone, track))

    # Places

    def _show(self, track: int, start: int, end: int) -> None:
        self._toggled[start].append(track)
        self._toggled[end].append(track)

    def _imagined(self) -> Iterator[Evidence]:
        rng, (width, depth) = self._rng, self._timeline.size
        for repose in self._timeline.reposes:
            if repose.since <= 0 or not self._happens(self._errors.card_imagined):
                continue
            place = Placement(width * rng.uniform(-0.45, 0.45), depth * rng.uniform(-0.45, 0.45), rng.uniform(0, 360))
            since = repose.since + rng.uniform(0, 2)
            start, end = self._sight.tick(since), self._sight.tick(since + 1 + rng.expovariate(1 / IMAGINED_S))
            if self._watching(start * TICK_S) and self._watching(end * TICK_S):
                track = next(self._tracks)
                self._show(track, start, end)
                yield Unread(start * TICK_S, track, self._pose(place, repose.card.size[0]), rng.random() < 0.5)
                yield Vacated(end * TICK_S, track)

    def _follow(self, site: Showing) -> Iterator[Evidence]:
        errors, rest_ticks = self._errors, UNREAD_TICKS if site.number is None else REST_TICKS
        if site.number is None and self._happens(errors.unread_unsaid):
            return
        middle = self._timeline.apparent(site.repose).at
        changes = self._sight.changes(middle)
        track = by = None
        seen_until = -1
        for start, end, what in site.runs(self._sight, self._gaps):
            if what == PRESENT and track:
                changed = bisect.bisect(changes, start) > bisect.bisect_left(changes, seen_until)
                if self._happens(1 - errors.stirred_lost if changed else errors.stirred_false):
                    yield Stirred(min(start + 1, end - 1) * TICK_S, track)
                self._show(track, start, seen_until := end)
            elif what == PRESENT and end - start > rest_ticks:
                late = self._late(errors.rest_late, errors.rest_late_s)
                if start + rest_ticks + late < end:
                    track, start = next(self._tracks), min(start + rest_ticks + late + self._lag(), end - 1)
                    yield self._arrival(site, start * TICK_S, track, by)
                    self._show(track, start, seen_until := end)
            elif what == ABSENT and track and end - start > VACATE_TICKS:
                late = self._late(errors.vacate_late, errors.vacate_late_s)
                at = min(start + VACATE_TICKS + late + self._lag(), end - 1)
                yield Vacated(at * TICK_S, track, self._hint(by))
                yield from self._bared(middle, at, track)
                track = None
            elif what == DARK:
                by = None
            elif what > 0:
                by = None if what == NOBODY else what
                if track and start == seen_until:
                    yield Obscured(start * TICK_S, track)
                    if end - start > VACATE_TICKS and self._happens(errors.hidden_vacates):
                        yield Vacated((start + VACATE_TICKS) * TICK_S, track, self._hint(by))
                        track = None

    def _arrival(self, site: Showing, t: float, track: int, by: int | None) -> Rested | Unread:
        repose = site.repose
        if site.number is not None:
            self._first_read[site.number] = min(t, self._first_read.get(site.number, math.inf))
            pose = self._pose(site.place, site.width * self._timeline.nearness(repose))
            return Rested(t, track, site.number, pose, self._hint(by))
        pose = self._pose(site.place.moved(turn=self._rng.choice((0, 180))), repose.card.size[0], UNREAD_ERRORS)
        face_down = repose.face_up == self._happens(self._errors.side_wrong)
        resembles = () if face_down else self._resembles(repose.card, t)
        return Unread(t, track, pose, None if self._happens(self._errors.side_untold) else face_down, resembles)

    def _resembles(self, card: Card, t: float) -> tuple[int, ...]:
        kinds = self._timeline.deck.kinds
        read = [number for number, when in self._first_read.items() if when < t and number in kinds]
        if not read or self._happens(self._errors.look_untold):
            return ()
        kind = kinds.get(self._rng.choice(read) if self._happens(self._errors.look_wrong) else card.number)
        alike = [number for number in read if kinds[number] == kind]
        return tuple(self._rng.sample(alike, min(3, len(alike))))

    def _bared(self, middle: Point, vacated: int, track: int) -> Iterator[Bared]:
        """Judged once, when the place first shows."""
        hidden = self._sight.hidden(middle, MIDDLE_MM, vacated, min(self._sight.ticks, vacated + WATCH_AFTER_TICKS))
        at = vacated + int((hidden > 0).argmin())
        if not hidden[at - vacated] and self._watching(at * TICK_S):
            chance = self._errors.bared_false if self._sight.has_card(middle, at) else 1 - self._errors.bared_lost
            if self._happens(chance):
                yield Bared(at * TICK_S, track)
