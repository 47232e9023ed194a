"""The places where something shows that a tracker could follow, and what each shows when."""

import itertools
import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

import numpy as np

from companion.simulator.sightlines import Sightlines, Ticks
from companion.simulator.timeline import Placement, Repose
from markers.numbers import SEATS

SAME_SITE = (4.0, 8.0)
"""Two like stickers that lie closer than this, in millimetres and degrees, cannot be told apart."""
WATCH_AFTER_TICKS = 400
"""How long a place is watched once its sticker has gone, in case an arm stays on it."""

ABSENT, PRESENT, DARK = 0, -1, -2
"""What a site shows at a tick. Any other value tells what hides it, as `Sightlines.hidden` does."""


@dataclass
class Showing:
    """A place where one number shows, or several cards with that number do one after another."""

    number: int | None
    """None for cards whose stickers cannot be read."""
    place: Placement
    width: float
    repose: Repose
    """The first card to lie there."""
    spans: list[tuple[int, Ticks]] = field(default_factory=list)
    """From which tick, and at which ticks from there, no other card lies on it."""

    def runs(self, sight: Sightlines, gaps: list[tuple[int, int]]) -> Iterator[tuple[int, int, int]]:
        """From and until which tick the site shows the same, and what."""
        first = min(start for start, _ in self.spans)
        last = min(sight.ticks, max(start + len(clear) for start, clear in self.spans) + WATCH_AFTER_TICKS)
        present = np.zeros(last - first, bool)
        for start, clear in self.spans:
            present[start - first : start - first + len(clear)] |= clear
        shows = sight.hidden(self.place.at, self.width, first, last)
        shows[present & (shows == 0)] = PRESENT
        for start, end in gaps:
            shows[max(start - first, 0) : max(end - first, 0)] = DARK
        edges = [0, *(np.flatnonzero(shows[1:] != shows[:-1]) + 1).tolist(), len(shows)]
        for (start, end), what in zip(itertools.pairwise(edges), shows[edges[:-1]].tolist(), strict=True):
            yield first + start, first + end, what


def sites(sight: Sightlines, unread: Collection[Repose] = (), same: tuple[float, float] = SAME_SITE) -> list[Showing]:
    """Wherever a card other than a seat card ever lies uncovered."""
    reposes = [it for it in sight.timeline.reposes if it.card.number > max(SEATS)]
    readable = [repose.readable and repose not in unread for repose in reposes]
    probes = list(map(sight.probe, reposes, readable))
    alike: dict[tuple[int | None, object], list[Showing]] = defaultdict(list)
    for repose, read, (place, width), clear in zip(
        reposes, readable, probes, sight.uncovered(reposes, probes), strict=True
    ):
        if not clear.any():
            continue
        number = repose.card.sticker(repose.face_up).number if read else None
        found = alike[number, repose.card if repose.face_up and not read else None]
        site = next((site for site in found if _within(site.place, place, *same)), None)
        if site is None:
            site = Showing(number, place, width, repose)
            found.append(site)
        first, shown = sight.span(repose)[0], np.flatnonzero(clear)
        site.spans.append((first + int(shown[0]), clear[shown[0] : shown[-1] + 1]))
    return [site for found in alike.values() for site in found]


def _within(one: Placement, other: Placement, mm: float, degrees: float) -> bool:
    near = math.hypot(one.x - other.x, one.y - other.y) < mm
    return near and abs((one.angle - other.angle + 180) % 360 - 180) < degrees
