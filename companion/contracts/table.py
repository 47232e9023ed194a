"""What a game tells the referee about its table: where cards belong, and what carrying one somewhere would mean.

A table model knows the rules and how likely each move is. It sees no evidence, no clock and no millimetres.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import ClassVar, NamedTuple, Protocol, TypeVar

from companion.contracts.rulebook import Move

StateT = TypeVar("StateT", bound=Hashable, contravariant=True)

MANY = -1
"""The number of a piece that stands for a whole endless zone."""


class Zone(NamedTuple):
    """Where a card belongs in the game, such as one player's pile of reds. Where that lies is the referee's to find."""

    name: str
    """Records keep where each zone lay under its name."""
    seat: int | None = None
    """Before whom it lies."""
    kind: str | None = None
    """The kind of all its faces, if they have one and it is known."""
    key: Hashable = None
    """For the model's own use."""
    endless: bool = False
    """A face-down pile whose cards are not told apart, and which looks the same when one is taken."""


class Piece(NamedTuple):
    """One card."""

    zone: Zone
    number: int | None = None
    """Of its face, if that has been read."""
    up: bool = False


Heap = tuple[Piece, ...]
"""From the bottom up."""


class Offer(NamedTuple):
    """One thing that handling a card, or a whole pile, could mean."""

    moves: tuple[Move, ...]
    lands: Piece
    """The card afterwards; of a whole pile, the top one."""
    prior: float
    """How likely it is, its fouls apart."""
    seat: int | None = None
    """Whose hand would usually do it."""
    apart: float = 1.0
    """The chance that it is laid away from the other cards of its new zone."""
    renames: Mapping[Zone, Zone] = MappingProxyType({})
    """Zones that turn out to be others."""
    shown: int | None = None
    """The face of a card that is turned up on its way, and lands face down."""


@dataclass(frozen=True, slots=True)
class Found:
    """What shows at one place when the table is taken as it lies."""

    seat: int
    """The nearest."""
    faces: tuple[int, ...] = ()
    """The latest to show comes last."""
    back: bool = False
    unread: bool = False
    sideways: bool = False
    was: tuple[Zone, ...] = ()
    """What lay there when the game was last followed, from the bottom up."""


@dataclass(frozen=True, slots=True)
class Adoption:
    """A game as a table shows it."""

    moves: tuple[Move, ...]
    homes: Mapping[Zone, int]
    """Where each zone lies, as an index into what was found."""
    prior: float
    fresh: bool = False
    """Nothing has been played yet."""


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    moves: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    answers: tuple[Answer, ...]
    """The likeliest first."""


class TableModel(Protocol[StateT]):
    """One game's table. It is given the game's rules, and keeps nothing of its own."""

    VERDICTS: ClassVar[frozenset[str]]
    """The events that players notice, which are announced only when they are beyond doubt."""

    def holdings(self, state: StateT) -> Mapping[Zone, Heap]:
        """What each zone holds. An endless one has a single piece, numbered `MANY`."""

    def is_spent(self, state: StateT, zone: Zone) -> bool:
        """Whether a zone is out of play, so that it may be stacked on another such, or be gone from the picture."""

    def essence(self, state: StateT) -> Hashable:
        """All that matters of a state for what comes next. Stories that agree in it, and in their tables, are one."""

    def offers(self, state: StateT, piece: Piece, kind: str | None, to: int | None, fouls: bool) -> Iterable[Offer]:
        """What it may mean that a card goes to one of a seat's zones, or with no seat to one in the middle.

        A face-down card comes with its number or its `kind`, if that showed. The moves that are out of order are
        offered with `fouls` and the others without, so that the dear ones are made only when there is room for them.
        """

    def turned(self, state: StateT, top: Piece, sideways: bool) -> Iterable[Offer]:
        """What it means that a whole zone is laid sideways, or upright."""

    def naming(self, state: StateT, zone: Zone, number: int) -> Offer | None:
        """An unread card of a zone turns out to be this one. None if it cannot be."""

    def restate(self, made: Sequence[tuple[StateT, Move]], naming: Move) -> Sequence[Move] | None:
        """Some moves, each given with the state before it, as they would be had the card been read at once."""

    def foul_prior(self, rule: str) -> float: ...

    def adopt(self, state: StateT, found: Sequence[Found]) -> Iterable[Adoption]:
        """The ways to read the table as it lies, given from its middle outwards. Hidden cards stay as they were."""

    def question(self, state: StateT) -> Question | None:
        """What only the players can tell, if a verdict hangs on it."""
