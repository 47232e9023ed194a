"""Which cards lie where, given what each look showed. Unseen is not gone. Knows nothing of pixels."""

import itertools
import math
import statistics
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from markers.numbers import BACKS, CARDS
from vision.cards import card_pose, on_card
from vision.evidence import Carried, Obscured, Point, Pose, Rested, Unread, Vacated

REST_S = 0.15
"""A sticker rests after lying still this long. Raising it misses cards laid down for a moment."""
UNREAD_REST_S = 0.4
"""The same for a face whose sticker has not been read. Lowering it gives up on a sticker while the focus hunts."""
HELD_REST_S = 3.5
"""The same while fingers are on its card. Lowering it takes a card that hovers for one laid down."""
ALOFT = 1.07
"""A sticker in a hand that looks this much larger than the rest is in the air. Lowering it delays tall piles."""
PENDING_S = 2.0
"""How long a sticker that was hidden before it could rest is waited for."""
FLIGHT_S = 1.0
"""A face that is read in a hand again after this long is on another flight."""
SHOWN_S = 0.4
"""A face that is held still this long is said to be carried, without waiting to see where it goes."""
STILL_MM = 2.0
"""A sticker that has not yet rested starts again when it moves further."""
MOVED_MM = 6.0
MOVED_DEGREES = 8.0
"""A resting sticker that moves or turns further has a new stay. Raising them hides nudges."""
NUDGED_MM = 25.0
"""A card that comes to rest this near one that is out of sight has taken its place."""
VACATE_S = 0.07
"""How long a place must show something else after a hand was there. Raising it delays every move."""
UNTOUCHED_VACATE_S = 1.5
"""The same when no hand was seen. Cards do not leave by themselves, so the picture is more likely at fault."""


class Showing(Enum):
    """What a stay's place shows."""

    ITSELF = auto()
    BODY = auto()
    """An arm or a head, or whatever touches one."""
    THING = auto()
    """Neither a card nor the table: a mug, say."""
    UNCLEAR = auto()
    """Glare, darkness or blur."""
    OTHER = auto()
    """The table, or another card."""


@dataclass(frozen=True, slots=True)
class Seen:
    number: int | None
    """None for a card that shows no sticker."""
    pose: Pose
    still_since: float


@dataclass(slots=True, eq=False)
class Stay:
    number: int | None
    pose: Pose
    """Of its sticker or, if it shows none, of its card."""
    since: float
    track: int | None = None
    """None until it has rested."""
    view: Showing = Showing.ITSELF
    held: bool = False
    """Whether fingers are on its card."""
    touched: bool = False
    """Whether an arm has been at it since it last lay free and in plain view."""
    other_since: float | None = None
    unclear_since: float | None = None
    obscured: bool = False
    face_down: bool | None = None
    resembles: tuple[int, ...] = ()

    @property
    def card(self) -> Pose:
        return self.pose if self.number is None else card_pose(self.number, self.pose)

    @property
    def is_card(self) -> bool:
        """Seat cards and the turn marker are of another size, and not of the deck."""
        return self.number is None or self.number >= BACKS.start


Change = tuple[Stay, Rested | Unread | Obscured | Vacated | Carried]


class Stays:
    def __init__(self, last_hand: Callable[[Point], int | None]) -> None:
        self.all: list[Stay] = []
        self._last_hand = last_hand
        self._tracks = itertools.count(1)
        self._doubled: set[int] = set()
        self._flying: dict[int, float] = {}
        """Faces said to be carried, and when each was last seen so."""

    def sight(self, seen: Seen) -> Stay:
        """The stay that a sighting belongs to, which may be a new one."""
        same = (s for s in self.all if seen.number is not None and s.number == seen.number and alike(s.pose, seen.pose))
        stay = min(same, key=lambda stay: stay.track is None, default=None)
        if stay is None:
            stay = Stay(seen.number, seen.pose, seen.still_since)
            self.all.append(stay)
        elif stay.track is None and math.dist(stay.pose.at, seen.pose.at) > STILL_MM:
            stay.pose, stay.since = seen.pose, seen.still_since
        return stay

    def judge(self, t: float, views: Mapping[Stay, Showing], held: Collection[Stay] = ()) -> list[Change]:
        """Take what every stay's place shows now, and on which of their cards there are fingers."""
        for stay in self.all:
            stay.view, stay.held = views[stay], stay in held
            stay.touched = stay.held or stay.view is Showing.BODY or (stay.touched and stay.view is not Showing.ITSELF)
            stay.other_since = _since(t, stay.other_since, stay.view is Showing.OTHER)
            stay.unclear_since = _since(t, stay.unclear_since, stay.view is Showing.UNCLEAR)
        changes = self._carried(t)
        self.all = [stay for stay in self.all if stay.track is not None or self._may_rest(t, stay)]
        arrived = [stay for stay in self.all if stay.track is None and _has_rested(t, stay) and not self._aloft(stay)]
        changes += self.vacate(t, [s for s in self.all if s.track is not None and self._has_left(t, s, arrived)])
        for stay in self.all:
            if stay.track is not None and stay.view not in (Showing.ITSELF, Showing.OTHER) and not stay.obscured:
                stay.obscured = True
                changes.append((stay, Obscured(t, stay.track)))
            stay.obscured &= stay.view is not Showing.ITSELF
        return changes + [(stay, self._rest(t, stay)) for stay in arrived]

    def vacate(self, t: float, stays: list[Stay]) -> list[Change]:
        self.all = [stay for stay in self.all if stay not in stays]
        return [(s, Vacated(t, s.track, self._last_hand(s.card.at))) for s in stays if s.track is not None]

    def interrupt(self) -> None:
        """The picture was lost for a while, so anything may have been touched."""
        for stay in self.all:
            stay.touched, stay.other_since = True, None

    def _rest(self, t: float, stay: Stay) -> Rested | Unread:
        if stay.number is None:
            stay.track = next(self._tracks)
            return Unread(t, stay.track, stay.pose, stay.face_down, stay.resembles)
        if any(other.number == stay.number and other.track is not None for other in self.all):
            self._doubled.add(stay.number)
        self._flying.pop(stay.number, None)
        stay.track = next(self._tracks)
        return Rested(t, stay.track, stay.number, stay.pose, self._last_hand(stay.card.at))

    def _carried(self, t: float) -> list[Change]:
        """Faces that were read, and have gone or are being held instead of coming to rest."""
        changes: list[Change] = []
        for stay in self.all:
            if stay.track is not None or stay.number is None or stay.number not in CARDS:
                continue
            flying = t - self._flying.get(stay.number, -math.inf) < FLIGHT_S
            if not flying and (stay.view is not Showing.ITSELF or (stay.held and t - stay.since >= SHOWN_S)):
                changes.append((stay, Carried(t, stay.number, stay.card.at)))
                flying = True
            if flying:
                self._flying[stay.number] = t
        return changes

    def _may_rest(self, t: float, stay: Stay) -> bool:
        """An arm often comes back over a card before it has had time to rest."""
        if stay.number is None and any(_bears(stay, other) for other in self.all):
            return False
        return stay.view is Showing.ITSELF or (stay.view is Showing.BODY and t - stay.since < PENDING_S)

    def _aloft(self, stay: Stay) -> bool:
        """A card held up, however steadily, is nearer the camera than those on the table."""
        if not stay.held or stay.number is None or not stay.is_card:
            return False
        sizes = [s.pose.size for s in self.all if s.track is not None and s.number is not None and s.is_card]
        return bool(sizes) and stay.pose.size > ALOFT * statistics.median(sizes)

    def _has_left(self, t: float, stay: Stay, arrived: list[Stay]) -> bool:
        if stay.other_since is not None and t - stay.other_since >= (VACATE_S if stay.touched else UNTOUCHED_VACATE_S):
            return True
        return any(self._displaces(new, stay) for new in arrived)

    def _displaces(self, new: Stay, old: Stay) -> bool:
        """Whether one card's arrival proves that another is no longer on top where it was."""
        if old.number is None and _bears(old, new):
            return True
        distance = math.dist(new.pose.at, old.pose.at)
        if None not in (new.number, old.number) and distance < (new.pose.size + old.pose.size) * 0.4:
            return True
        if new.is_card and old.is_card and math.dist(new.card.at, old.card.at) < NUDGED_MM:
            return old.view is not Showing.ITSELF or old.number is None
        if old.view is Showing.ITSELF:
            return False
        if new.is_card and old.view in (Showing.THING, Showing.OTHER) and on_card(new.card, old.pose.at):
            return True
        if new.number is None or new.number != old.number:
            return False
        return new.number not in BACKS and new.number not in self._doubled


def _bears(unread: Stay, other: Stay) -> bool:
    """Whether a sticker is in view on what was taken for a card without one."""
    return other.number is not None and other.view is Showing.ITSELF and on_card(unread.card, other.pose.at, -STILL_MM)


def _has_rested(t: float, stay: Stay) -> bool:
    wait = HELD_REST_S if stay.held else UNREAD_REST_S if stay.number is None and not stay.face_down else REST_S
    return stay.view is Showing.ITSELF and t - stay.since >= wait


def _since(t: float, since: float | None, holds: bool) -> float | None:
    return None if not holds else t if since is None else since


def alike(pose: Pose, other: Pose, turns: float = 360) -> bool:
    """Whether a sticker that went from one to the other has not moved enough to count. It repeats after `turns`."""
    turn = abs((pose.angle - other.angle + turns / 2) % turns - turns / 2)
    return math.dist(pose.at, other.at) <= MOVED_MM and turn <= MOVED_DEGREES
