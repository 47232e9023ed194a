"""Leaves out of the true events the numbers that no camera could have read."""

import bisect
import math
from collections import defaultdict
from collections.abc import Collection

from companion.simulator.sightlines import sightlines
from companion.simulator.timeline import Repose, Timeline, TrueEvent

SOON_S = 3.0
"""A sticker that first shows later than this after an event is too late to name its card."""
READ_TICKS = 3


def as_legible(timeline: Timeline, unread: Collection[Repose] = ()) -> list[TrueEvent]:
    """An event keeps its `card` if the sticker lay readable in view between its being turned up and soon after."""
    turned_up: dict[int, list[float]] = defaultdict(list)
    for flight in timeline.flights:
        if flight.face_up == (False, True):
            turned_up[flight.card.face.number].append(flight.since)
    read = _times_read(timeline, unread)

    def legible(number: int | None, t: float) -> bool:
        if number is None:
            return True
        turns = sorted(turned_up[number])
        since = turns[at - 1] if (at := bisect.bisect(turns, t)) else -math.inf
        return any(since <= when <= t + SOON_S for when in read[number])

    def kept(event: TrueEvent) -> TrueEvent:
        numbers = event.get("cards", [event.get("card")])
        if all(legible(number, event["t"]) for number in numbers):
            return event
        return {key: value for key, value in event.items() if key not in ("card", "cards")}

    return [kept(event) for event in timeline.truth]


def _times_read(timeline: Timeline, unread: Collection[Repose]) -> dict[int, list[float]]:
    """For each face, when it could first be read in each of the places where it lay."""
    sight = sightlines(timeline)
    named = {number for event in timeline.truth for number in event.get("cards", [event.get("card")])}
    faces = [it for it in timeline.reposes if it.face_up and it.card.face.number in named and it.readable]
    faces = [repose for repose in faces if repose not in unread]
    read: dict[int, list[float]] = defaultdict(list)
    for repose, when in zip(faces, sight.first_read(faces, READ_TICKS), strict=True):
        if when is not None:
            read[repose.card.face.number].append(when)
    return read
