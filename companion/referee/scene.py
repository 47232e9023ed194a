"""The evidence so far, folded into what lies where. The same for every story."""

import math
from collections import deque
from dataclasses import dataclass, field

from markers.numbers import BACKS
from vision.cards import card_pose
from vision.evidence import Evidence, Gap, Looked, Obscured, Point, Pose, Reached, Rested, Seat, Seated, Vacated

RECENT = 200
"""How many departed stickers and reaches are remembered."""
BLINKS = 8
BLINK_S = 0.4
"""A sticker unseen for longer than this was hidden, not merely misread."""


@dataclass(slots=True, eq=False)
class Spot:
    """One stay of a sticker in one place."""

    track: int
    number: int
    card: Pose
    """The middle of its card."""
    seat: int
    """The nearest seat."""
    since: float
    seen: float
    """When it was last in plain view."""
    by: int | None
    obscured: float = -math.inf
    """When something last came between it and the camera."""
    left: float | None = None
    taken_by: int | None = None
    blinks: deque[float] = field(default_factory=lambda: deque(maxlen=BLINKS))
    """When it came back into view, the last few times that it was hidden for a while."""


class Scene:
    def __init__(self) -> None:
        self.t = 0.0
        self.seats: dict[int, Seat] = {}
        """Clockwise from the lowest number."""
        self.spots: dict[int, Spot] = {}
        """By track, the stickers not known to have left. Unseen is not gone."""
        self.departed: deque[Spot] = deque(maxlen=RECENT)
        self.reaches: deque[Reached] = deque(maxlen=RECENT)
        self.looked = -math.inf
        self.gap_ended = -math.inf
        self._latest: dict[int, Spot] = {}

    def add(self, clue: Evidence) -> None:
        self.t = max(self.t, clue.t)
        match clue:
            case Looked():
                self.looked = clue.t
                for track in clue.tracks & self.spots.keys():
                    spot = self.spots[track]
                    if clue.t - spot.seen > BLINK_S:
                        spot.blinks.append(clue.t)
                    spot.seen = clue.t
            case Seated():
                self.seats = {seat.number: seat for seat in clue.seats}
            case Rested() if self.seats:
                card = card_pose(clue.number, clue.pose)
                spot = Spot(clue.track, clue.number, card, self.nearest_seat(card.at), clue.t, clue.t, clue.by)
                self.spots[clue.track] = self._latest[clue.number] = spot
            case Obscured() if clue.track in self.spots:
                self.spots[clue.track].obscured = clue.t
            case Vacated() if clue.track in self.spots:
                spot = self.spots.pop(clue.track)
                spot.left, spot.taken_by = clue.t, clue.by
                self.departed.append(spot)
            case Reached():
                self.reaches.append(clue)
            case Gap():
                self.gap_ended = clue.t

    def nearest_seat(self, at: Point) -> int:
        return min(self.seats.values(), key=lambda seat: math.dist(seat.pose.at, at)).number

    def from_middle(self, at: Point) -> float:
        """How far a place is from the middle of the seats."""
        xs, ys = zip(*(seat.pose.at for seat in self.seats.values()), strict=True)
        return math.dist(at, (sum(xs) / len(xs), sum(ys) / len(ys)))

    def latest(self, number: int) -> Spot | None:
        """Where a sticker last rested, whether or not it has left since."""
        return self._latest.get(number)

    def spot(self, track: int) -> Spot | None:
        """A present or lately departed stay."""
        return self.spots.get(track) or next((spot for spot in reversed(self.departed) if spot.track == track), None)

    def in_view(self, spot: Spot) -> bool:
        return spot.left is None and spot.seen >= self.looked and spot.seen >= spot.obscured

    def reached(self, at: Point, within_mm: float, since: float) -> list[Reached]:
        """The hands that went to a place since some time, the latest first."""
        found = []
        for reach in reversed(self.reaches):
            if reach.t < since:
                break
            if math.dist(reach.at, at) <= within_mm:
                found.append(reach)
        return found

    def doubled(self) -> list[int]:
        """Numbers in plain view in two places at once. Backs are all alike, so they do not count."""
        numbers = [spot.number for spot in self.spots.values() if spot.number not in BACKS and self.in_view(spot)]
        return sorted({number for number in numbers if numbers.count(number) > 1})
