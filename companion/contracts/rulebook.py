"""What every game's rules offer. Rules are pure: no camera, no screen, no clock."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from companion.contracts.deck import Deck

StateT = TypeVar("StateT", bound=Hashable)


@dataclass(frozen=True)
class Setup:
    deck: Deck
    seats: tuple[int, ...]
    """Clockwise from the lowest number."""
    names: Mapping[int, str] = field(default_factory=dict)
    house: Mapping[str, int] = field(default_factory=dict)
    """The game's house rules that are in force, by name. The rulebook holds for the others."""
    allowed: frozenset[str] = frozenset()
    """Fouls that are not called. The rules still find them."""

    def name(self, seat: int) -> str:
        return self.names.get(seat) or f"Player {seat}"


@dataclass(frozen=True, slots=True)
class Move:
    """Something that happened at the table. Records store a move by its fields, so they may never be renamed."""

    @property
    def record_format(self) -> int:
        """The first that can hold it."""
        return 1


@dataclass(frozen=True, slots=True)
class SetTurn(Move):
    seat: int


@dataclass(frozen=True, slots=True)
class SitOut(Move):
    seat: int


@dataclass(frozen=True, slots=True)
class ComeBack(Move):
    seat: int


COMMON_MOVES: Mapping[str, type[Move]] = {"set-turn": SetTurn, "sit-out": SitOut, "come-back": ComeBack}
"""The moves that every game takes, by their names in a record."""


class ImpossibleMove(Exception):
    """The move cannot have happened in this state, such as taking a card that is not there. An illegal move can."""


@dataclass(frozen=True, slots=True)
class Ruling:
    """An event before it has an id and a time. The session fills in a foul's `move` and a put-back's `foul`."""

    event: str
    fields: Mapping[str, Any]
    text: str
    """The sentence for the commentary; for a foul it names the player and the rule."""
    remedy: str = ""
    """For a foul, how to put it right."""
    of_move: bool = True
    """For a foul, whether it is about the move that comes with it rather than about something left undone."""
    about: str = ""
    """For a reminder, the foul that it warns of. It goes unsaid where that foul is allowed."""


def foul(seat: int, rule: str, text: str, remedy: str, *, of_move: bool = True) -> Ruling:
    return Ruling("foul", {"seat": seat, "rule": rule}, text, remedy, of_move)


def reminder(seat: int | None, text: str, about: str = "") -> Ruling:
    return Ruling("reminder", {"seat": seat}, text, about=about)


@dataclass(frozen=True, slots=True)
class Outcome(Generic[StateT]):
    state: StateT
    rulings: tuple[Ruling, ...] = ()
    """The move's own event first, then its fouls, then what it caused."""
    takes_back: int = 0
    """How many of the moves just before this one it cancels. Their events are retracted, all but their fouls."""

    @property
    def fouls(self) -> tuple[Ruling, ...]:
        return tuple(ruling for ruling in self.rulings if ruling.event == "foul")


@dataclass(frozen=True)
class View:
    """What everyone at the table may know. Each game adds its own fields for its panel. Never a hidden card."""

    turn: int | None
    step: str
    """What the player in turn does next, in a word or two."""
    hint: str
    scores: Mapping[int, int]
    score_name: str
    """What the scores count, such as "sets"."""
    winner: int | None
    leaders: tuple[int, ...]
    """Who would share the win if the game were ended now."""
    may_end: bool
    """The game may never finish by itself, so offer to end it."""
    foul_open: bool
    """The last foul can still be put right."""
    away: frozenset[int]


class Rules(Protocol[StateT]):
    """One game's rules for one set-up."""

    MOVES: ClassVar[Mapping[str, type[Move]]]
    """Every move it takes, `COMMON_MOVES` included, by its name in a record."""
    TURN_ORDER_FOULS: ClassVar[frozenset[str]]
    """The fouls that a gentle game turns into reminders."""
    setup: Setup

    def __init__(self, setup: Setup) -> None: ...

    def start(self) -> StateT: ...

    def apply(self, state: StateT, move: Move) -> Outcome[StateT]:
        """Make a move, legal or not, and judge it. Raises `ImpossibleMove`."""

    def legal_moves(self, state: StateT) -> Sequence[Move]:
        """What may be done next, as a person would enter it. None of them is a foul or names a hidden card."""

    def end_turn(self, state: StateT) -> Sequence[Move]:
        """The moves that the Space key stands for; none where turns end by themselves."""

    def describe(self, state: StateT, move: Move) -> str:
        """The move as a line in a menu, given the state before it."""

    def view(self, state: StateT) -> View: ...
