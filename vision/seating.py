"""Who sits at the table, from where seat cards rest."""

from vision.evidence import Pose, Seat, Seated
from vision.geometry import clockwise

GONE_S = 2.0
"""How long a seat card must be away from a cleared table. Raising it keeps a leaver for a quick next deal."""
CLEARED_SHARE = 0.25
"""The table is cleared when no more than this share of its faces is left. Raising it drops hidden seats in a game."""


class Seating:
    def __init__(self) -> None:
        self.seats: tuple[Seat, ...] = ()
        self.missing: dict[int, float] = {}
        """Seats whose card is not where it was, and since when."""
        self._poses: dict[int, Pose] = {}
        self._most_faces = 0

    def rested(self, number: int, pose: Pose) -> None:
        self._poses[number] = pose
        self.missing.pop(number, None)

    def vacated(self, t: float, number: int, pose: Pose) -> None:
        if self._poses.get(number) == pose:
            self.missing[number] = t

    def review(self, t: float, faces: int) -> list[Seated]:
        """During a game a missing seat card is only hidden. Between games its player has left."""
        self._most_faces = max(self._most_faces, faces) if faces else 0
        if faces <= CLEARED_SHARE * self._most_faces:
            for number, since in list(self.missing.items()):
                if t - since >= GONE_S and len(self._poses) > 2:
                    del self._poses[number], self.missing[number]
        if self._poses == {seat.number: seat.pose for seat in self.seats}:
            return []
        self.seats = clockwise([Seat(number, pose) for number, pose in self._poses.items()])
        return [Seated(t, self.seats)]
