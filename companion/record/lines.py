"""The lines of a record. Records are kept for years, so no name here may change within a format."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from companion.contracts.deck import Deck
from companion.contracts.events import Event

RECORD_FORMAT = 4
"""The newest. A record has the oldest format that its lines allow, so that older releases read all that they can."""
MAGIC = "table-companion"

Seconds = Annotated[float, Meta(ge=0, le=1e9)]
NonNegative = Annotated[int, Meta(ge=0)]
Fraction = Annotated[float, Meta(ge=0, le=1)]
Focus = tuple[Fraction, Fraction, Fraction, Fraction]
"""Left, top, right and bottom."""
When = Literal["before", "after"]
Direction = Literal["do", "undo", "redo", "revise"]
Why = Literal["stopped", "new-game", "agreed", "abandoned"]


class Header(Struct, frozen=True):
    """The first line. Every later format keeps these two fields, so that this release can refuse it by name."""

    record: str
    format: int


class RecordedStep(Struct, frozen=True, omit_defaults=True):
    """One move."""

    key: NonNegative
    """Unique in its record."""
    t: Seconds
    move: str
    """Its name in the game's `Rules.MOVES`."""
    fields: dict[str, Any]
    fouls: tuple[tuple[int, str], ...] = ()
    """The seat and rule of each foul that was called on it and not dismissed. No other will ever be."""
    pictures: tuple[When, ...] = ()
    focus: Focus | None = None
    """Where in its pictures the marked cards are."""
    format: int = 1
    """The first that can hold its move."""


class Splice(Struct, frozen=True, omit_defaults=True):
    """An edit of the standing moves: `remove` of them, from position `at`, give way to `insert`."""

    at: NonNegative
    remove: NonNegative = 0
    insert: tuple[RecordedStep, ...] = ()


class _Line(Struct, frozen=True, omit_defaults=True, kw_only=True, tag_field="line", tag=str.lower):
    t: Seconds
    events: tuple[Event, ...] = ()
    """As they were announced."""
    typed: dict[str, Any] | None = None
    """The command that led to this line, if it was not the camera."""


class Sitting(_Line, frozen=True, kw_only=True):
    """A companion began to write here: at first, or on resuming."""

    started: datetime
    source: str
    camera: dict[str, Any] | None = None
    video: str | None = None
    """The full path of a video of this sitting."""
    later_parts: tuple[str, ...] = ()
    """Those of its other files, if the camera split it."""


class Start(_Line, frozen=True, kw_only=True):
    started: datetime
    deck: Deck
    seats: tuple[int, ...]
    names: dict[int, str]
    scores: dict[int, int]
    score_name: str
    gentle: bool = False
    gentle_for: tuple[int, ...] = ()
    """Seats."""
    house: dict[str, int] = {}
    allowed: tuple[str, ...] = ()


class Change(_Line, frozen=True, kw_only=True):
    splice: Splice
    direction: Direction = "do"
    rehomed: dict[int, int] = {}
    """Events that a revision leaves standing under another move: its key, by their ids."""
    scores: dict[int, int]
    winner: int | None = None
    layout: dict[str, tuple[float, float]] | None = None
    """Where things lay, in table millimetres, if that has changed."""


class Remark(_Line, frozen=True, kw_only=True):
    """Something was said or typed that changes no move."""


class Rename(_Line, frozen=True, kw_only=True):
    """It may come after the game's end."""

    seat: int
    name: str


class End(_Line, frozen=True, kw_only=True):
    why: Why
    winners: tuple[int, ...] = ()


Line = Sitting | Start | Change | Remark | Rename | End


def format_of(line: Line) -> int:
    """The first format that has such a line."""
    match line:
        case Start() if line.house or line.allowed or line.gentle_for:
            return 2
        case Change():
            return max([2 if line.direction == "revise" else 1, *(step.format for step in line.splice.insert)])
        case Rename() | End(why="abandoned"):
            return 2
    return 1
