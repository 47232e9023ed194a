"""What people can tell a session from the keyboard or the table screen."""

from dataclasses import dataclass

from companion.contracts.deck import Deck
from companion.contracts.rulebook import Move


class Refused(Exception):
    """A command cannot be carried out, and nothing has changed. The message is a sentence for the players."""


@dataclass(frozen=True, slots=True)
class Enter:
    """Enter a missed move, set the turn, or let a player sit out or come back."""

    move: Move
    before: int | None = None
    """Its position among the standing moves; the end when None."""


@dataclass(frozen=True, slots=True)
class Correct:
    position: int
    move: Move | None
    """None strikes the move out."""


@dataclass(frozen=True, slots=True)
class Undo:
    pass


@dataclass(frozen=True, slots=True)
class Redo:
    pass


@dataclass(frozen=True, slots=True)
class DismissFoul:
    event: int
    """The foul's id."""


@dataclass(frozen=True, slots=True)
class Reply:
    answer: int
    """Counted from 0."""


@dataclass(frozen=True, slots=True)
class AdoptTable:
    """Take the table as it lies."""


@dataclass(frozen=True, slots=True)
class EndTurn:
    pass


@dataclass(frozen=True, slots=True)
class EndGame:
    """End the game as it stands; the leaders share the win."""


@dataclass(frozen=True, slots=True)
class Abandon:
    """End the game so that it counts for nobody."""


@dataclass(frozen=True, slots=True)
class Rematch:
    pass


@dataclass(frozen=True, slots=True)
class RenamePlayer:
    seat: int
    name: str


@dataclass(frozen=True, slots=True)
class UseDeck:
    """The cards were taken for others: drop the game so far, and follow the table as it lies with this deck."""

    deck: Deck


@dataclass(frozen=True, slots=True)
class Pause:
    """Look away from the table, or look again and catch up with it."""

    paused: bool


GameCommand = Enter | Correct | Undo | Redo | DismissFoul | Reply | AdoptTable | EndTurn | EndGame | Abandon | Rematch
"""Those that change a game."""
Command = GameCommand | RenamePlayer | UseDeck | Pause

RECORDED_AS: dict[type[Command], str] = {
    Enter: "enter",
    Correct: "correct",
    Undo: "undo",
    Redo: "redo",
    DismissFoul: "dismiss-foul",
    Reply: "reply",
    AdoptTable: "take-table",
    EndTurn: "end-turn",
    EndGame: "end-game",
    Abandon: "abandon",
    Rematch: "rematch",
    RenamePlayer: "rename",
    UseDeck: "use-deck",
    Pause: "pause",
}
