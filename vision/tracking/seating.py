"""Who sits at the table, from where seat cards rest."""

from vision.evidence import Pose, Seat, Seated
from vision.geometry import clockwise
from vision.tracking.stays import alike

GONE_S = 2.0
"""How long a seat card must be away from a cleared table. Raising it keeps a leaver for a quick next deal."""
BARE = 2
"""Stickers on a table between games: the deck and the turn marker."""
CLEARED_SHARE = 0.2
"""A table is also cleared with this share of its stickers left. Raising it drops hidden seats during a game."""


class Seating:
    def __init__(self) -> None:
        self.seats: tuple[Seat, ...] = ()
        self.missing: dict[int, float] = {}
        """Seats whose card is not where it was, and since when."""
        self._poses: dict[int, Pose] = {}
        self._most_cards = 0

    def rested(self, number: int, pose: Pose) -> None:
        if number not in self._poses or not alike(self._poses[number], pose):
            self._poses[number] = pose
        self.missing.pop(number, None)

    def vacated(self, t: float, number: int, pose: Pose) -> None:
        if number in self._poses and alike(self._poses[number], pose):
            self.missing[number] = t

    def review(self, t: float, cards: int) -> list[Seated]:
        """During a game a missing seat card is only hidden. Between games its player has left."""
        self._most_cards = max(self._most_cards, cards) if cards > BARE else 0
        if cards <= max(BARE, CLEARED_SHARE * self._most_cards):
            for number, since in list(self.missing.items()):
                if t - since >= GONE_S and len(self._poses) > 2:
                    del self._poses[number], self.missing[number]
        if self._poses == {seat.number: seat.pose for seat in self.seats}:
            return []
        self.seats = clockwise([Seat(number, pose) for number, pose in self._poses.items()])
        return [Seated(t, self.seats)]
