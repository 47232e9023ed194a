"""Everything that a screen shows at one moment. Frozen, so it may be handed to another thread."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from companion.contracts.events import Event
from companion.contracts.game import Game
from companion.contracts.rulebook import Move, Rules, Setup, View
from companion.contracts.table import Question
from companion.record.standings import Standing
from vision.health import Health

LOST = "I cannot follow this game. The deck may be the wrong one, or I have missed too much."


@dataclass(frozen=True, slots=True)
class Picture:
    caption: str
    path: Path
    """A small JPEG."""
    focus: tuple[float, float, float, float] | None = None
    """Left, top, right and bottom of the marked cards, as fractions of the picture."""


@dataclass(frozen=True, slots=True)
class StandingMove:
    """A move that has not been undone or struck out. Its index in `Snapshot.moves` is its position."""

    key: int
    """Stays the same when a revision shifts it."""
    t: float
    move: Move
    text: str
    before: Hashable
    """The game's state before it."""
    events: tuple[int, ...] = ()
    """The ids of its events."""
    pictures: tuple[Picture, ...] = ()
    """The table after it; for a foul, before and after."""


@dataclass(frozen=True, slots=True)
class Choice:
    """A move that a person may pick from a menu."""

    move: Move
    text: str


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a replay has come."""

    t: float
    duration: float
    """Seconds, or 0 when the file does not say."""
    speed: float = 1.0
    paused: bool = False
    seeking: bool = False
    """It is hurrying through video not yet watched."""
    ended: bool = False


@dataclass(frozen=True)
class Snapshot:
    source: str = ""
    """The camera or file, by a name that is safe to show."""
    t: float = 0.0
    game: Game | None = None
    setup: Setup | None = None
    """Before a game begins, the table as seen so far."""
    view: View | None = None
    """None until a game begins. Once it is over, it is nobody's turn."""
    hinted: tuple[int, ...] = ()
    """The seats that get hints even where hints are off."""
    over: bool = False
    """The game's `end` has been said."""
    decided: bool = False
    """It was won or given up, so there is nothing to resume."""
    moves: tuple[StandingMove, ...] = ()
    events: tuple[Event, ...] = ()
    """All of this game's, the oldest first. Ids rise, and do not begin again with a new game."""
    retracted: frozenset[int] = frozenset()
    foul: Event | None = None
    """The foul to show in the banner: the latest, while it can be put right and has not been dismissed."""
    question: Question | None = None
    paused: bool = False
    """Nothing is judged, or the replay stands still."""
    lost: bool = False
    """The referee cannot follow the table, so what is shown of the game may be wrong."""
    problems: tuple[str, ...] = ()
    """What is wrong with the table right now."""
    waiting_for: str = ""
    health: Health | None = None
    """None when a record is replayed, since there is no picture."""
    warnings: tuple[str, ...] = ()
    """What is wrong off the table: a full disk, an unplugged camera, a cut-off file."""
    pictures: Mapping[int, tuple[Picture, ...]] = field(default_factory=dict)
    """By event id."""
    progress: Progress | None = None
    """None in a live game."""
    read_only: bool = False
    """Commands are refused: this is a record, or a moment that a replay has already passed."""
    tonight: tuple[Standing, ...] = ()
    """The standings of this evening, once a live game has been decided."""
    record: Path | None = None
    rules: Rules[Any] | None = None
    state: Hashable = None

    @property
    def on_a_break(self) -> bool:
        """A live game is paused, and not a replay."""
        return self.paused and self.progress is None

    @property
    def can_pause(self) -> bool:
        return not (self.read_only if self.progress is None else self.progress.ended)

    @property
    def has_turn_to_end(self) -> bool:
        if self.rules is None or self.view is None or self.read_only or self.over:
            return False
        return bool(self.rules.end_turn(self.state))

    @property
    def needing_a_look(self) -> tuple[str, ...]:
        """What the tracker last made of the picture is of no interest during a break."""
        if self.on_a_break:
            return self.warnings
        troubles = self.health.troubles if self.health else ()
        return tuple(dict.fromkeys((*self.warnings, *self.problems, *troubles)))

    def holds(self, event: Event) -> bool:
        """False once it has been taken back, or its game has gone, or a replay has been wound away from it."""
        return event.id not in self.retracted and event in reversed(self.events)

    def shows_hints(self, for_everyone: bool) -> bool:
        return for_everyone or (self.view is not None and self.view.turn in self.hinted)

    def choices(self, position: int | None = None) -> tuple[Choice, ...]:
        """The legal moves in place of, or just before, the standing move at `position`; or next, when None."""
        if self.rules is None:
            return ()
        state = self.state if position is None or position >= len(self.moves) else self.moves[position].before
        return tuple(Choice(move, self.rules.describe(state, move)) for move in self.rules.legal_moves(state))
