"""The evidence that a tracker would give of a timeline, made up with no pixels."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from random import Random

import numpy as np

from companion.simulator.sightlines import ABSENT, PRESENT, TICK_S, Arms, Site, sites, tick
from companion.simulator.timeline import Placement, Timeline
from markers.numbers import SEAT_CODE_MM, SEATS
from vision.evidence import Evidence, Gap, Looked, Obscured, Pose, Reached, Rested, Seat, Seated, Vacated

REST_TICKS = 2
"""How long a sticker must be in view to have rested. Raising it loses cards that are shown briefly."""
VACATE_TICKS = 2
TICKS_PER_LOOK = 2
WATCH_AFTER_TICKS = 400
"""How long a place is watched once its sticker has gone, in case an arm stays on it."""
BY_UNKNOWN = 0.2
"""The chance that the side from which an arm came cannot be told."""
STICKER_ERROR_MM, STICKER_ERROR_DEGREES, FINGERTIP_ERROR_MM = 0.8, 1.0, 14.0
REACH_DELAY_S = 0.15
BUMP_S = 0.75
SHUFFLE_S = 0.4
"""The most by which reordering holds a clue back. Clues further apart than this keep their order."""
ORDER = (Gap, Seated, Reached, Vacated, Obscured, Rested, Looked)
"""Of the clues of one moment."""
_DARK = -2


def make_up(timeline: Timeline, drop: float = 0.0, reorder: bool = False) -> list[Evidence]:
    """All evidence in order of time.

    `drop` is the share of reaches, and of stickers coming to rest or to light, that are never reported. What lay
    there when the recording began is spared, since a game that is never found cannot be misjudged.
    """
    return _Witness(timeline, drop, reorder).tell()


class _Witness:
    def __init__(self, timeline: Timeline, drop: float, reorder: bool) -> None:
        self._timeline, self._drop, self._reorder = timeline, drop, reorder
        self._rng = Random(f"evidence {timeline.options.seed}")
        # A tracker knows only the seat cards, so no reader may rely on where the middle of the table is.
        self._origin = timeline.seats[1]
        self._tracks = itertools.count(1)
        self._toggled: dict[int, list[int]] = defaultdict(list)
        """By tick, the tracks that come into plain view or leave it."""
        bump = None if timeline.bump is None else (timeline.bump, timeline.bump + BUMP_S)
        self._gaps = [(tick(gap[0], timeline), tick(gap[1], timeline)) for gap in (timeline.blackout, bump) if gap]

    def tell(self) -> list[Evidence]:
        arms = Arms(self._timeline)
        clues = [clue for site in sites(self._timeline) for clue in self._follow(site, arms)]
        gaps = [Gap(end * TICK_S, start * TICK_S) for start, end in self._gaps]
        told = [*self._seatings(), *gaps, *self._reaches(), *clues, *self._looks()]
        return sorted(told, key=lambda clue: (clue.t, ORDER.index(type(clue))))

    def _dark(self, at: int) -> bool:
        return any(start <= at < end for start, end in self._gaps)

    def _pose(self, place: Placement, size: float) -> Pose:
        errors = (STICKER_ERROR_MM, STICKER_ERROR_MM, STICKER_ERROR_DEGREES)
        seen = place.moved(*(self._rng.gauss(0, error) for error in errors)).seen_from(self._origin)
        return Pose(seen.at, seen.angle % 360, size * self._rng.gauss(1, 0.015))

    def _hint(self, seat: int | None) -> int | None:
        return None if self._rng.random() < BY_UNKNOWN else seat

    def _lag(self) -> int:
        return self._rng.randint(0, int(SHUFFLE_S / TICK_S)) if self._reorder else 0

    def _seatings(self) -> Iterator[Seated]:
        seats: dict[int, Seat] = {}
        for stay in self._timeline.stays:
            if stay.card.number in SEATS:
                seats[stay.card.number] = Seat(stay.card.number, self._pose(stay.place, SEAT_CODE_MM))
                if len(seats) == len(self._timeline.seats):
                    t = stay.since + 1 if stay.since > 0 else 0.0
                    yield Seated(t, tuple(seats[number] for number in sorted(seats)))

    def _reaches(self) -> Iterator[Reached]:
        for seat, arm in self._timeline.arms.items():
            for stop in arm.stops:
                t = stop.t + REACH_DELAY_S + self._lag() * TICK_S
                if 0 < t < self._timeline.duration and not self._dark(int(t / TICK_S)) and not self._dropped():
                    tips = Placement(*(self._rng.gauss(mm, FINGERTIP_ERROR_MM) for mm in (stop.x, stop.y)))
                    yield Reached(t, tips.seen_from(self._origin).at, self._hint(seat))

    def _dropped(self) -> bool:
        return self._rng.random() < self._drop

    def _looks(self) -> Iterator[Looked]:
        tracks: frozenset[int] = frozenset()
        for at in range(tick(self._timeline.duration, self._timeline)):
            for track in self._toggled.get(at, ()):
                tracks ^= {track}
            if at % TICKS_PER_LOOK == 0 and not self._dark(at):
                yield Looked(at * TICK_S, tracks)

    def _runs(self, site: Site, arms: Arms) -> Iterator[tuple[int, int, int]]:
        """From and until which tick the site shows the same, and what."""
        first, shows = arms.watch(site, WATCH_AFTER_TICKS)
        for start, end in self._gaps:
            shows[max(start - first, 0) : max(end - first, 0)] = _DARK
        edges = [0, *(np.flatnonzero(shows[1:] != shows[:-1]) + 1).tolist(), len(shows)]
        for (start, end), what in zip(itertools.pairwise(edges), shows[edges[:-1]].tolist(), strict=True):
            yield first + start, first + end, what

    def _follow(self, site: Site, arms: Arms) -> Iterator[Evidence]:
        rested: Rested | None = None
        lost = in_view = False
        by = None
        for start, end, what in self._runs(site, arms):
            if what == PRESENT:
                if not rested and end - start > REST_TICKS:
                    lost = start > 0 and self._dropped()
                    start = min(start + REST_TICKS + self._lag(), end - 1)
                    pose = self._pose(site.place, site.code_mm)
                    rested = Rested(start * TICK_S, next(self._tracks), site.number, pose)
                    if not lost:
                        yield replace(rested, by=self._hint(by))
                if rested and not lost:
                    self._toggled[start].append(rested.track)
                    self._toggled[end].append(rested.track)
                    in_view = True
            elif what == ABSENT:
                if rested and end - start > VACATE_TICKS:
                    if not lost:
                        at = min(start + VACATE_TICKS + self._lag(), end - 1)
                        yield Vacated(at * TICK_S, rested.track, self._hint(by))
                    rested, in_view = None, False
            elif what == _DARK:
                by = None
            else:
                by = what
                if rested and in_view:
                    yield Obscured(start * TICK_S, rested.track)
                in_view = False
