"""What a camera could see when, worked out from a timeline with no pixels."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.simulator.timeline import HEAD_MM, TORSO_MM, Key, Placement, Repose, Timeline, ease
from vision.evidence import Point

TICK_S = 0.125
ARM_RADIUS_MM = 40.0
MIDDLE_MM = 30.0
"""The width of the part of a card, or of the table, that must show for it to be in plain view."""
PILE_MM = 40.0
"""Cards whose middles are closer than this are of one pile."""
NOBODY = 99
"""Stands for the seat of what hides a place and is no player's arm."""
_BLOCK = 32
"""Something that keeps still is noted again after so many ticks, so that it can be looked up by time."""

Ticks = NDArray[np.bool_]


class Sightlines:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.ticks = self.tick(timeline.duration)
        reposes = timeline.reposes
        self._index = {repose: index for index, repose in enumerate(reposes)}
        self._spans = [(self.tick(repose.since), self.tick(repose.until)) for repose in reposes]
        self._first, self._last = np.array(self._spans).T
        self._x, self._y, angle = np.array([timeline.apparent(repose) for repose in reposes], np.float32).T
        self._sin, self._cos = np.sin(np.radians(angle)), np.cos(np.radians(angle))
        self._half = np.array([repose.card.size for repose in reposes], np.float32).T / 2
        self._level = np.array([repose.level for repose in reposes])
        rows = np.hstack(list(self._obstacles()))
        rows = rows[:, rows[0].argsort()]
        self._from, self._to, self._who = rows[:3].astype(np.int32)
        self._bars = np.ascontiguousarray(rows[3:], np.float32)

    def tick(self, t: float) -> int:
        return math.ceil(min(max(t, 0.0), self.timeline.duration) / TICK_S)

    def span(self, repose: Repose) -> tuple[int, int]:
        return self._spans[self._index[repose]]

    def probe(self, repose: Repose, readable: bool) -> tuple[Placement, float]:
        """What must show of a card for it to be seen, and how wide that is: its code, or else its middle."""
        if not readable:
            return self.timeline.apparent(repose), MIDDLE_MM
        sticker = repose.card.sticker(repose.face_up)
        return self.timeline.apparent(repose, sticker.on_card), sticker.code_mm

    def uncovered(self, reposes: Sequence[Repose], probes: Sequence[tuple[Placement, float]]) -> list[Ticks]:
        """For each card, at which ticks of its span no other card lies on its probe."""
        own = np.array([self._index[repose] for repose in reposes], int)
        x, y, width = np.array([(place.x, place.y, width) for place, width in probes], np.float32).reshape(-1, 3).T
        low, high = np.nonzero(
            (self._level[own, None] < self._level)
            & (self._first[own, None] < self._last)
            & (self._last[own, None] > self._first)
            & (abs(x[:, None] - self._x) < 80)
        )
        over = self._over(x[low], y[low], high, width[low] / 2)
        spans = [self._spans[index] for index in own.tolist()]
        clear = [np.ones(end - start, bool) for start, end in spans]
        for under, upper in zip(low[over].tolist(), high[over].tolist(), strict=True):
            start, (came, went) = spans[under][0], self._spans[upper]
            clear[under][max(came - start, 0) : went - start] = False
        return clear

    def hidden(self, at: Point, width: float, first: int, last: int) -> NDArray[np.int8]:
        """For each tick, whose arm is over a place, or `NOBODY` for a head or a thing, or 0."""
        begin, end = self._from.searchsorted((first - first % _BLOCK, last))
        rows = np.flatnonzero(_hides(self._bars[:, begin:end], at.x, at.y, width)) + begin
        by = np.zeros(last - first, np.int8)
        spans = (np.maximum(ticks[rows] - first, 0).tolist() for ticks in (self._from, self._to))
        for start, stop, who in zip(*spans, self._who[rows].tolist(), strict=True):
            by[start:stop] = who
        return by

    def obstacles_over(self, points: NDArray[Any], width: float, every: int) -> Iterator[tuple[int, int, Any]]:
        """For each thing that is somewhere at one of every so many ticks: from and until which, and what it hides."""
        rows = np.flatnonzero(-(-self._from // every) * every < self._to)
        across, down = points.astype(np.float32).T
        for some in np.array_split(rows, len(rows) // 32 + 1):
            hides = _hides(self._bars[:, some, None], across, down, width)
            yield from zip(self._from[some].tolist(), self._to[some].tolist(), hides, strict=True)

    def first_read(self, reposes: Sequence[Repose], ticks: int) -> Iterator[float | None]:
        """When each card's sticker had first been in view for so many ticks on end, if ever."""
        probes = [self.probe(repose, readable=True) for repose in reposes]
        for repose, (place, width), clear in zip(reposes, probes, self.uncovered(reposes, probes), strict=True):
            first, last = self.span(repose)
            shows = clear & (self.hidden(place.at, width, first, last) == 0) if clear.any() else clear
            at = shows.tobytes().find(b"\1" * ticks)
            yield (first + at + ticks) * TICK_S if at >= 0 else None

    def has_card(self, at: Point, tick: int) -> bool:
        """Whether any card lies on the middle of a place."""
        lying = np.flatnonzero((self._first <= tick) & (tick < self._last))
        return bool(self._over(at.x, at.y, lying, MIDDLE_MM / 4).any())

    def near(self, at: Point, within: float, since: float, until: float) -> list[Repose]:
        """The cards whose middles lay near a place at some time in a span."""
        lying = (self._first <= self.tick(until)) & (self._last >= self.tick(since))
        near = np.flatnonzero(lying & (np.hypot(self._x - at.x, self._y - at.y) < within))
        return [self.timeline.reposes[index] for index in near]

    def changes(self, at: Point) -> list[int]:
        """The ticks at which a card came to the pile here, or left it, in order."""
        near = np.hypot(self._x - at.x, self._y - at.y) < PILE_MM
        return sorted([*self._first[near].tolist(), *self._last[near].tolist()])

    def _over(self, x: Any, y: Any, cards: Any, margin: Any) -> Ticks:
        dx, dy, sin, cos = x - self._x[cards], y - self._y[cards], self._sin[cards], self._cos[cards]
        width, height = self._half[:, cards] + margin
        over: Ticks = (abs(dx * cos + dy * sin) < width) & (abs(dy * cos - dx * sin) < height)
        return over

    def _obstacles(self) -> Iterator[NDArray[np.float64]]:
        """All that can hide a card, as bars with round ends, each with the ticks for which it keeps still."""
        for arm in self.timeline.arms:
            since, until, x, y = self._stills(arm.keys)
            out = np.hypot(x - arm.home.x, y - arm.home.y) > ARM_RADIUS_MM
            along_x, along_y = arm.shoulder.x - x, arm.shoulder.y - y
            short = arm.short_mm / np.hypot(along_x, along_y)
            tips = x + short * along_x, y + short * along_y
            yield _bars(since, until, arm.seat or NOBODY, *tips, along_x, along_y, ARM_RADIUS_MM)[:, out]
        for person in self.timeline.people:
            since, until, x, y = self._stills(person.keys)
            yield _bars(since, until, NOBODY, x, y, 1, 0, HEAD_MM)
            across = Placement(0, 0, person.upright.angle).moved(TORSO_MM[0] - TORSO_MM[1])
            x, y = person.torso(x, y)
            yield _bars(since, until, NOBODY, x - across.x, y - across.y, 2 * across.x, 2 * across.y, TORSO_MM[1])
        for thing in self.timeline.things:
            since, until, x, y = self._stills(thing.keys)
            yield _bars(since, until, NOBODY, x, y, 1, 0, thing.radius)

    def _stills(self, keys: Sequence[Key]) -> tuple[Any, Any, Any, Any]:
        """From and until which tick something is where."""
        (times, xs, ys), index, ticks = np.array(keys).T, np.arange(len(keys)), np.arange(self.ticks)
        along = np.interp(ticks * TICK_S, times, index)
        along = np.floor(along) + ease(along % 1)
        x, y = np.interp(along, index, xs), np.interp(along, index, ys)
        fresh = ticks % _BLOCK == 0
        fresh[1:] |= (x[1:] != x[:-1]) | (y[1:] != y[:-1])
        since = ticks[fresh]
        return since, np.append(since[1:], self.ticks), x[fresh], y[fresh]


def _hides(bars: Any, across: Any, down: Any, width: float) -> Any:
    x, y, along_x, along_y, squared, radius = bars
    dx, dy = across - x, down - y
    share = np.minimum(np.maximum((dx * along_x + dy * along_y) / squared, 0), 1)
    dx, dy = dx - share * along_x, dy - share * along_y
    return dx * dx + dy * dy < (radius + width / 2) ** 2


def _bars(since: Any, until: Any, who: int, x: Any, y: Any, along_x: Any, along_y: Any, radius: float) -> Any:
    return np.stack(np.broadcast_arrays(since, until, who, x, y, along_x, along_y, along_x**2 + along_y**2, radius))


@lru_cache(maxsize=1)
def sightlines(timeline: Timeline) -> Sightlines:
    """The truth and the made-up evidence of a game both need them."""
    return Sightlines(timeline)
