"""What happened on a simulated table, in seconds and in millimetres from its middle, with y pointing down."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from companion.contracts.deck import Deck
from companion.simulator.options import Options
from vision.evidence import Point

TrueEvent = dict[str, Any]


class Placement(NamedTuple):
    """Where a card's middle is, and how many degrees it is turned clockwise."""

    x: float
    y: float
    angle: float = 0.0

    @property
    def at(self) -> Point:
        return Point(self.x, self.y)

    def moved(self, right: float = 0.0, down: float = 0.0, turn: float = 0.0) -> "Placement":
        """A place beside this one, as someone for whom this one is upright sees it."""
        sin, cos = math.sin(math.radians(self.angle)), math.cos(math.radians(self.angle))
        return Placement(self.x + right * cos - down * sin, self.y + right * sin + down * cos, self.angle + turn)

    def seen_from(self, other: "Placement") -> "Placement":
        """The arguments with which `other.moved` gives this place."""
        return Placement(0, 0, -other.angle).moved(self.x - other.x, self.y - other.y, self.angle)


@dataclass(frozen=True, slots=True)
class CardSticker:
    number: int
    on_card: Placement
    label_mm: float
    code_mm: float
    torn: bool = False


@dataclass(eq=False, slots=True)
class Card:
    """A piece of card. Its number says which card it is; its face sticker may say otherwise."""

    number: int
    size: tuple[float, float]
    face: CardSticker
    back: CardSticker | None
    """None for plain paper: a seat card or the turn marker."""

    def sticker(self, face_up: bool) -> CardSticker:
        return self.face if face_up or self.back is None else self.back


@dataclass(eq=False, slots=True)
class Repose:
    """A card lying still."""

    card: Card
    place: Placement
    face_up: bool
    level: float
    """Of two cards that overlap, the one with the higher level is on top."""
    since: float
    until: float = math.inf


@dataclass(frozen=True, slots=True)
class Flight:
    """A card on its way in a hand. It turns over in the middle if its two sides differ."""

    card: Card
    since: float
    until: float
    places: tuple[Placement, Placement]
    face_up: tuple[bool, bool]


class Key(NamedTuple):
    """Where a hand's fingertips are at some time. They ease from each key to the next."""

    t: float
    x: float
    y: float


@dataclass(frozen=True)
class ArmPath:
    shoulder: Point
    keys: tuple[Key, ...]
    stops: tuple[Key, ...]
    """Where and when it stopped or turned back over the table."""


@dataclass(frozen=True)
class Timeline:
    options: Options
    deck: Deck
    size: tuple[float, float]
    """Of the table in view."""
    seats: Mapping[int, Placement]
    stays: tuple[Repose, ...]
    flights: tuple[Flight, ...]
    arms: Mapping[int, ArmPath]
    duration: float
    """The recording runs from 0 to this. A game found midway began before 0."""
    blackout: tuple[float, float] | None
    bump: float | None
    truth: tuple[TrueEvent, ...]


def ease(share: Any) -> Any:
    """How far along a movement is after a share of its time: slow, fast, slow. Takes a number or an array."""
    return share * share * (3 - 2 * share)
