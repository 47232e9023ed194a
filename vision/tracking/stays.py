"""Which stickers lie where, given what each look showed. Unseen is not gone. Knows nothing of pixels."""

import itertools
import math
import statistics
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from markers.numbers import BACKS
from vision.evidence import Obscured, Point, Pose, Rested, Vacated

REST_S = 0.19
"""A sticker rests after lying still this long. Raising it misses cards laid down for a moment."""
HELD_REST_S = 0.45
"""The same while a hand is on its card. Lowering it takes a card that hovers for one laid down."""
ALOFT = 1.07
"""A sticker in a hand that looks this much larger than the rest is in the air. Lowering it delays tall piles."""
PENDING_S = 2.0
"""How long a sticker that was hidden before it could rest is waited for."""
STILL_MM = 2.0
"""A sticker that has not yet rested starts again when it moves further."""
MOVED_MM = 6.0
MOVED_DEGREES = 8.0
"""A resting sticker that moves or turns further has a new stay. Raising them hides nudges."""
NUDGED_MM = 25.0
"""A back that comes to rest this near one that is out of sight has taken its place."""
VACATE_S = 0.09
"""How long a place must show something else after a hand was there. Raising it delays every move."""
UNTOUCHED_VACATE_S = 1.5
"""The same when no hand was seen. Cards do not leave by themselves, so the picture is more likely at fault."""


class Showing(Enum):
    """What a sticker's place shows."""

    STICKER = auto()
    ARM = auto()
    UNCLEAR = auto()
    """Glare, darkness, or something passing."""
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Seen:
    number: int
    pose: Pose
    still_since: float


@dataclass(slots=True, eq=False)
class Stay:
    number: int
    pose: Pose
    since: float
    track: int | None = None
    """None until it has rested."""
    view: Showing = Showing.STICKER
    held: bool = False
    """Whether it may be in a hand."""
    let_go: bool = False
    """Whether it has kept still while a hand beside it moved, and so is not in that hand."""
    touched: bool = False
    """Whether an arm has been at it since it last lay free and in plain view."""
    other_since: float | None = None
    unclear_since: float | None = None
    obscured: bool = False


Change = tuple[Stay, Rested | Obscured | Vacated]


class Stays:
    def __init__(self, last_hand: Callable[[Point], int | None]) -> None:
        self.all: list[Stay] = []
        self._last_hand = last_hand
        self._tracks = itertools.count(1)
        self._doubled: set[int] = set()

    def sight(self, seen: Seen) -> Stay:
        """The stay that a sighting belongs to, which may be a new one."""
        same = (stay for stay in self.all if stay.number == seen.number and alike(stay.pose, seen.pose))
        stay = min(same, key=lambda stay: stay.track is None, default=None)
        if stay is None:
            stay = Stay(seen.number, seen.pose, seen.still_since)
            self.all.append(stay)
        elif stay.track is None and math.dist(stay.pose.at, seen.pose.at) > STILL_MM:
            stay.pose, stay.since = seen.pose, seen.still_since
        return stay

    def judge(
        self, t: float, views: Mapping[Stay, Showing], held: Collection[Stay] = (), let_go: Collection[Stay] = ()
    ) -> list[Change]:
        """Take what every stay's place shows now, which of them an arm is at, and beside which one is moving."""
        for stay in self.all:
            stay.view, stay.held = views[stay], stay in held
            stay.let_go |= stay in let_go and stay.view is Showing.STICKER
            stay.touched = stay.held or stay.view is Showing.ARM or (stay.touched and stay.view is not Showing.STICKER)
            stay.other_since = _since(t, stay.other_since, stay.view is Showing.OTHER)
            stay.unclear_since = _since(t, stay.unclear_since, stay.view is Showing.UNCLEAR)
        self.all = [stay for stay in self.all if stay.track is not None or _may_rest(t, stay)]
        arrived = [stay for stay in self.all if stay.track is None and _has_rested(t, stay) and not self._aloft(stay)]
        left = [stay for stay in self.all if stay.track is not None and self._has_left(t, stay, arrived)]
        changes = self.vacate(t, left)
        for stay in self.all:
            if stay.track is not None and stay.view in (Showing.ARM, Showing.UNCLEAR) and not stay.obscured:
                stay.obscured = True
                changes.append((stay, Obscured(t, stay.track)))
            stay.obscured &= stay.view is not Showing.STICKER
        for stay in arrived:
            if any(other.number == stay.number and other.track is not None for other in self.all):
                self._doubled.add(stay.number)
            stay.track = next(self._tracks)
            changes.append((stay, Rested(t, stay.track, stay.number, stay.pose, self._last_hand(stay.pose.at))))
        return changes

    def vacate(self, t: float, stays: list[Stay]) -> list[Change]:
        self.all = [stay for stay in self.all if stay not in stays]
        return [(s, Vacated(t, s.track, self._last_hand(s.pose.at))) for s in stays if s.track is not None]

    def interrupt(self) -> None:
        """The picture was lost for a while, so anything may have been touched."""
        for stay in self.all:
            stay.touched, stay.other_since = True, None

    def _aloft(self, stay: Stay) -> bool:
        """A card held up, however steadily, is nearer the camera than those on the table."""
        if not stay.held or stay.number < BACKS.start:
            return False
        sizes = [other.pose.size for other in self.all if other.track is not None and other.number >= BACKS.start]
        return bool(sizes) and stay.pose.size > ALOFT * statistics.median(sizes)

    def _has_left(self, t: float, stay: Stay, arrived: list[Stay]) -> bool:
        if stay.other_since is not None and t - stay.other_since >= (VACATE_S if stay.touched else UNTOUCHED_VACATE_S):
            return True
        return any(self._displaces(new, stay) for new in arrived)

    def _displaces(self, new: Stay, old: Stay) -> bool:
        """Whether one sticker's arrival proves that another is no longer on top where it was."""
        distance = math.dist(new.pose.at, old.pose.at)
        if distance < (new.pose.size + old.pose.size) * 0.4:
            return True
        if new.number != old.number or old.view is Showing.STICKER:
            return False
        return distance < NUDGED_MM or (new.number not in BACKS and new.number not in self._doubled)


def _may_rest(t: float, stay: Stay) -> bool:
    """An arm often comes back over a card before it has had time to rest."""
    return stay.view is Showing.STICKER or (stay.view is Showing.ARM and t - stay.since < PENDING_S)


def _has_rested(t: float, stay: Stay) -> bool:
    return stay.view is Showing.STICKER and t - stay.since >= (HELD_REST_S if stay.held and not stay.let_go else REST_S)


def _since(t: float, since: float | None, holds: bool) -> float | None:
    return None if not holds else t if since is None else since


def alike(pose: Pose, other: Pose) -> bool:
    """Whether a sticker that went from one to the other has not moved enough to count."""
    turn = abs((pose.angle - other.angle + 180) % 360 - 180)
    return math.dist(pose.at, other.at) <= MOVED_MM and turn <= MOVED_DEGREES
