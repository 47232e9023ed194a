"""Which stickers a camera could see when, worked out from a timeline with no pixels."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from companion.simulator.timeline import Placement, Repose, Timeline, ease
from markers.numbers import SEATS

TICK_S = 0.125
ARM_RADIUS_MM = 40.0
SAME_SITE_MM, SAME_SITE_DEGREES = 4.0, 8.0
"""Two like stickers that lie closer than this cannot be told apart. Raising them hides more draws from a pile."""

ABSENT, PRESENT = 0, -1
"""What a site shows at a tick. Any other value is the seat whose arm is over it."""


@dataclass
class Site:
    """A place where one number shows, or several cards with that number do one after another."""

    number: int
    place: Placement
    code_mm: float
    spans: list[tuple[int, NDArray[np.bool_]]] = field(default_factory=list)
    """From which tick, and at which ticks from there, no other card lies on it."""


def tick(t: float, timeline: Timeline) -> int:
    return math.ceil(min(max(t, 0.0), timeline.duration) / TICK_S)


def sites(timeline: Timeline) -> Iterator[Site]:
    """Wherever a readable sticker other than a seat card's ever lies uncovered."""
    by_number: dict[int, list[Site]] = defaultdict(list)
    for stay, place, first, bare in _uncovered(timeline):
        sticker = stay.card.sticker(stay.face_up)
        if sticker.torn or not sticker.code_mm or sticker.number in SEATS or not bare.any():
            continue
        site = next((site for site in by_number[sticker.number] if _alike(site.place, place)), None)
        if site is None:
            site = Site(sticker.number, place, sticker.code_mm)
            by_number[sticker.number].append(site)
        site.spans.append((first, bare))
    for found in by_number.values():
        yield from found


def _alike(one: Placement, other: Placement) -> bool:
    near = math.hypot(one.x - other.x, one.y - other.y) < SAME_SITE_MM
    return near and abs((one.angle - other.angle + 180) % 360 - 180) < SAME_SITE_DEGREES


def _uncovered(timeline: Timeline) -> Iterator[tuple[Repose, Placement, int, NDArray[np.bool_]]]:
    stays = timeline.stays
    stickers = [stay.card.sticker(stay.face_up) for stay in stays]
    places = [stay.place.moved(*sticker.on_card) for stay, sticker in zip(stays, stickers, strict=True)]
    spans = [(tick(stay.since, timeline), tick(stay.until, timeline)) for stay in stays]
    first, last = np.array(spans).T
    level = np.array([stay.level for stay in stays])
    low, high = np.nonzero((level[:, None] < level) & (first[:, None] < last) & (last[:, None] > first))
    cards = np.array([(*stay.place, *stay.card.size) for stay in stays])[high]
    codes = np.array([(*place, sticker.code_mm) for place, sticker in zip(places, stickers, strict=True)])[low]
    dx, dy, turn = codes[:, 0] - cards[:, 0], codes[:, 1] - cards[:, 1], np.radians(cards[:, 2])
    sin, cos = np.sin(turn), np.cos(turn)
    hidden = (abs(dx * cos + dy * sin) < (cards[:, 3] + codes[:, 3]) / 2) & (
        abs(dy * cos - dx * sin) < (cards[:, 4] + codes[:, 3]) / 2
    )
    bare = [np.ones(end - start, bool) for start, end in spans]
    for under, over in zip(low[hidden].tolist(), high[hidden].tolist(), strict=True):
        start = spans[under][0]
        bare[under][max(spans[over][0] - start, 0) : spans[over][1] - start] = False
    return zip(stays, places, first.tolist(), bare, strict=True)


class Arms:
    """Every arm at every tick at which it is over the table, as a line from fingertips to shoulder."""

    def __init__(self, timeline: Timeline) -> None:
        self._ticks = tick(timeline.duration, timeline)
        times = np.arange(self._ticks) * TICK_S
        rows = []
        for seat, arm in timeline.arms.items():
            keys = np.array(arm.keys)
            position = np.interp(times, keys[:, 0], np.arange(len(keys)))
            position = np.floor(position) + ease(position % 1)
            x, y = (np.interp(position, np.arange(len(keys)), keys[:, axis]) for axis in (1, 2))
            row = np.stack([times / TICK_S, np.full_like(x, seat), x, y, arm.shoulder.x - x, arm.shoulder.y - y])
            rows.append(row[:, np.hypot(x - keys[0, 1], y - keys[0, 2]) > ARM_RADIUS_MM])
        joined = np.hstack(rows)
        joined = joined[:, joined[0].argsort()]
        self._at, self._seat = joined[:2].round().astype(int)
        self._lines = np.ascontiguousarray(joined[2:], np.float32)

    def watch(self, site: Site, after: int) -> tuple[int, NDArray[np.int8]]:
        """What the site shows from its first tick until `after` ticks past its last."""
        first = min(start for start, _ in site.spans)
        last = min(self._ticks, max(start + len(bare) for start, bare in site.spans) + after)
        shows = np.full(last - first, ABSENT, np.int8)
        for start, bare in site.spans:
            shows[start - first : start - first + len(bare)][bare] = PRESENT
        rows = slice(*self._at.searchsorted((first, last)))
        x, y, along_x, along_y = self._lines[:, rows]
        dx, dy = site.place.x - x, site.place.y - y
        share = np.minimum(np.maximum((dx * along_x + dy * along_y) / (along_x**2 + along_y**2), 0), 1)
        over = np.hypot(dx - share * along_x, dy - share * along_y) < ARM_RADIUS_MM + site.code_mm / 2
        shows[self._at[rows][over] - first] = self._seat[rows][over]
        return first, shows
