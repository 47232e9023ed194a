"""What the tracker says about the table, in seconds and table millimetres.

Table coordinates look down on the table, never mirrored, with y pointing to the bottom as in a picture. They depend
only on where the seat cards were laid, so they survive a bumped camera and a restart.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple


class Point(NamedTuple):
    x: float
    y: float


SQUARE_MM = 30.0
Square = tuple[int, int]
"""A square of the table, by its column and row."""


def square_at(point: Point) -> Square:
    return math.floor(point.x / SQUARE_MM), math.floor(point.y / SQUARE_MM)


@dataclass(frozen=True, slots=True)
class Pose:
    """Where a sticker lies."""

    at: Point
    """The middle of its code."""
    angle: float
    """Degrees it is turned clockwise. At 0 its top points to smaller y."""
    size: float
    """Width of its code, without the margin."""

    def offset(self, right: float, down: float) -> Point:
        """The point so far to the right of and below the sticker, as its own reader sees it."""
        sin, cos = math.sin(math.radians(self.angle)), math.cos(math.radians(self.angle))
        return Point(self.at.x + right * cos - down * sin, self.at.y + right * sin + down * cos)


@dataclass(frozen=True, slots=True)
class Seat:
    number: int
    pose: Pose


@dataclass(frozen=True, slots=True)
class Seated:
    """The seat cards were found, or one was added, moved or taken away. Comes before all other evidence."""

    t: float
    seats: tuple[Seat, ...]
    """Clockwise from the lowest number."""


@dataclass(frozen=True, slots=True)
class Rested:
    """A sticker other than a seat card has come to lie still, or has come to light. Carried stickers never rest."""

    t: float
    track: int
    """Names this stay of this sticker in this place. One that moves, or shows again once vacated, gets a new one."""
    number: int
    pose: Pose
    by: int | None = None
    """The seat from whose side the last arm came here, if that could be told. Only a hint."""


@dataclass(frozen=True, slots=True)
class Unread:
    """A card lies on top here, in plain view, and shows no sticker that can be read. It is a stay like a sticker's."""

    t: float
    track: int
    pose: Pose
    """Of the card's middle, with its width for the size. Which end is the top is not known."""
    face_down: bool | None = None
    """Whether it looks like the deck's back. None when its look does not tell."""
    resembles: tuple[int, ...] = ()
    """Faces that have been read and look like it, the most alike first. Only a hint."""


@dataclass(frozen=True, slots=True)
class Obscured:
    """Something, most often an arm, keeps us from telling whether the sticker is still there."""

    t: float
    track: int


@dataclass(frozen=True, slots=True)
class Vacated:
    """The place shows something else, and not a hand: the sticker was taken away, or a card lies on it."""

    t: float
    track: int
    by: int | None = None


@dataclass(frozen=True, slots=True)
class Bared:
    """Where the card of a vacated stay lay, the table itself now shows. Never said of a place that is hidden."""

    t: float
    track: int


@dataclass(frozen=True, slots=True)
class Stirred:
    """A stay shows again after a hand, but its pile does not look as it did: a card came or went, or it was knocked."""

    t: float
    track: int


@dataclass(frozen=True, slots=True)
class Carried:
    """A face was read where it did not come to rest: in a hand, or on its way. Said once for each flight."""

    t: float
    number: int
    at: Point


@dataclass(frozen=True, slots=True)
class Reached:
    """A visit: a hand stopped or turned back here. An arm that only passes over a place has not reached it."""

    t: float
    """Said within a look or two of the stop."""
    at: Point
    """Where the middle of a card in its fingers would be, good to about half a card."""
    by: int | None = None
    hand: int | None = None
    """The same for all the visits of one arm, from when it reaches out until it has drawn back."""


@dataclass(frozen=True, slots=True)
class Looked:
    """Said about four times a second while there is a picture, after the other evidence of that moment."""

    t: float
    tracks: frozenset[int]
    """The tracks that lie in plain view right now."""
    hidden: frozenset[Square] = frozenset()
    """Where a card could lie and not be seen: under an arm, a head or a mug, or outside the picture."""


@dataclass(frozen=True, slots=True)
class Gap:
    """The picture is back after being black, frozen, missing or shaken. What changed meanwhile follows, in no order."""

    t: float
    since: float


Evidence = Seated | Rested | Unread | Obscured | Vacated | Bared | Stirred | Carried | Reached | Looked | Gap
