"""What happened on a simulated table, in seconds and in millimetres from its middle, with y pointing down."""

import bisect
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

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
    """0 where the card has no sticker."""
    torn: bool = False

    @property
    def readable(self) -> bool:
        return self.code_mm > 0 and not self.torn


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
    height: float = 0.0
    """Above the table, in millimetres. Only `thick` cards have any."""
    shines: bool = False
    """The lamp is mirrored in its sticker."""

    @property
    def readable(self) -> bool:
        return self.card.sticker(self.face_up).readable and not self.shines


@dataclass(frozen=True, slots=True)
class Flight:
    """A card on its way in a hand. It turns over in the middle if its two sides differ, and may be held still."""

    card: Card
    since: float
    until: float
    places: tuple[Placement, Placement]
    face_up: tuple[bool, bool]

    def place(self, t: float) -> Placement:
        start, end = self.places
        share = ease((t - self.since) / (self.until - self.since))
        turn = (end.angle - start.angle + 180) % 360 - 180
        return Placement(
            start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share, start.angle + turn * share
        )


class Key(NamedTuple):
    """Where something that moves is at some time. It eases from each key to the next."""

    t: float
    x: float
    y: float


class Halt(NamedTuple):
    """A hand stopped or turned back here."""

    t: float
    until: float
    at: Point
    trip: int
    """Counts the times that this arm has reached out."""
    on_card: bool
    """It was there to take a card, lay one down or touch one."""


@dataclass(frozen=True)
class ArmPath:
    seat: int | None
    """None for someone who is not playing."""
    shoulder: Point
    keys: tuple[Key, ...]
    """Of the middle of a card in its fingers."""
    halts: tuple[Halt, ...]
    home: Point
    """Where it waits out of view."""
    left: bool
    short_mm: float
    """How far short of a card's middle its fingertips grip."""


HEAD_MM = 90.0
TORSO_MM = (205.0, 100.0)
"""The radius of a head from above, and half the width and depth of the shoulders."""


@dataclass(frozen=True)
class Person:
    """A head and shoulders."""

    seat: int | None
    upright: Placement
    """Where the head is when it does not lean, facing as its owner does."""
    keys: tuple[Key, ...]

    def torso(self, x: Any, y: Any) -> tuple[Any, Any]:
        """The middle of the shoulders under a head, which they follow part of the way. Takes numbers or arrays."""
        behind = self.upright.moved(down=70)
        return behind.x + 0.55 * (x - self.upright.x), behind.y + 0.55 * (y - self.upright.y)


@dataclass(frozen=True)
class Thing:
    """Something on the table that is no card."""

    kind: Literal["mug", "bowl", "toy"]
    radius: float
    keys: tuple[Key, ...]


@dataclass(frozen=True, eq=False)
class Timeline:
    options: Options
    deck: Deck
    size: tuple[float, float]
    """Of the table."""
    view: tuple[float, float]
    """Of what the camera takes in, which with `bodies` is more."""
    seats: Mapping[int, Placement]
    reposes: tuple[Repose, ...]
    flights: tuple[Flight, ...]
    arms: tuple[ArmPath, ...]
    """The playing arms first, by seat."""
    people: tuple[Person, ...]
    things: tuple[Thing, ...]
    duration: float
    """The recording runs from 0 to this. A game found midway began before 0."""
    blackout: tuple[float, float] | None
    bump: float | None
    truth: list[TrueEvent]
    remarks: tuple[TrueEvent, ...]
    """The reminders that the players earned, and after every move a `turn` with the seat that is to act, if any."""

    def in_view(self, at: Point, margin: float = 0.0) -> bool:
        return abs(at.x) < self.view[0] / 2 - margin and abs(at.y) < self.view[1] / 2 - margin

    def journeys(self) -> list[list[Flight]]:
        """Each card's flights from being picked up to being laid down. Of a stack, only the top card's."""
        journeys: list[list[Flight]] = []
        for flight in {(flight.since, flight.until): flight for flight in self.flights}.values():
            if not journeys or (flight.card, flight.since) != (journeys[-1][-1].card, journeys[-1][-1].until):
                journeys.append([])
            journeys[-1].append(flight)
        return journeys

    def nearness(self, repose: Repose) -> float:
        """How much larger and further out a card looks for lying high. The camera is a view's width above it."""
        return self.view[0] / (self.view[0] - repose.height)

    def apparent(self, repose: Repose, on_card: Placement | None = None) -> Placement:
        """Where on the table the camera sees a card's middle, or some other part of it."""
        place, nearness = repose.place.moved(*on_card) if on_card else repose.place, self.nearness(repose)
        return Placement(place.x * nearness, place.y * nearness, place.angle)


def position(keys: Sequence[Key], t: float) -> Point:
    index = bisect.bisect(keys, t, key=lambda key: key.t)
    before, after = keys[max(index - 1, 0)], keys[min(index, len(keys) - 1)]
    share = ease((t - before.t) / (after.t - before.t)) if after.t > before.t else 0.0
    return Point(before.x + (after.x - before.x) * share, before.y + (after.y - before.y) * share)


def ease(share: Any) -> Any:
    """How far along a movement is after a share of its time: slow, fast, slow. Takes a number or an array."""
    return share * share * (3 - 2 * share)
