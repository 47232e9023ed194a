"""Everything that can happen at a Jingle table."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.contracts.rulebook import COMMON_MOVES, Move
from companion.games.jingle.rules.board import Cell
from companion.games.jingle.rules.cards import Card


@dataclass(frozen=True, slots=True)
class LayOut(Move):
    """The grid, row by row, and the market, as they are found to lie."""

    grid: tuple[Card, ...]
    market: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Stand(Move):
    """A character is put at its corner, or is found somewhere without having been seen to run there."""

    seat: int
    character: int | None
    corner: Cell
    cell: Cell | None = None
    """None beside the corner."""
    entered: bool = False
    """It has made its first move."""
    guessed: bool = False
    """Nobody saw or told where it began."""


@dataclass(frozen=True, slots=True)
class LoseCount(Move):
    """Play went on unseen, so no hand's size is certain."""


@dataclass(frozen=True, slots=True)
class Take(Move):
    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class Refill(Move):
    card: Card


@dataclass(frozen=True, slots=True)
class NameMarketCard(Move):
    card: Card


@dataclass(frozen=True, slots=True)
class NamePattern(Move):
    cell: Cell
    card: Card


@dataclass(frozen=True, slots=True)
class Draw(Move):
    seat: int
    count: int = 2
    seen: bool = True
    """False when the draw is only supposed, since nothing else was seen in the turn."""


@dataclass(frozen=True, slots=True)
class GiveBroken(Move):
    seat: int
    to: int
    count: int


@dataclass(frozen=True, slots=True)
class Plug(Move):
    """A plug is discarded to pay for a swap, before or after it."""

    seat: int


@dataclass(frozen=True, slots=True)
class Swap(Move):
    seat: int
    one: Cell
    other: Cell


@dataclass(frozen=True, slots=True)
class Run(Move):
    """Five cards are played, and the character moves."""

    seat: int
    to: Cell
    shown: tuple[int, ...] = ()
    """Those of the five that were read. The others are taken to be right."""


@dataclass(frozen=True, slots=True)
class Discard(Move):
    seat: int
    card: Card = None


@dataclass(frozen=True, slots=True)
class Refresh(Move):
    market: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Reshuffle(Move):
    pass


@dataclass(frozen=True, slots=True)
class Pass(Move):
    """The turn ends, and the next player's begins. Only records of format 1 have its fields false."""

    marked: bool = True
    """False when the marker was forgotten, and the end of the turn follows only from what came after."""
    clear: bool = True
    """False when something in the turn may have been missed."""


@dataclass(frozen=True, slots=True)
class TurnOver(Move):
    """The same with no marker or key to say so. Until the next player acts, the last may still add to their turn."""

    @property
    def record_format(self) -> int:
        return 2


@dataclass(frozen=True, slots=True)
class TakeBack(Move):
    """The last action is put back as it was."""


MOVES: Mapping[str, type[Move]] = {
    "lay-out": LayOut,
    "place": Stand,
    "lose-count": LoseCount,
    "take": Take,
    "refill": Refill,
    "name-market-card": NameMarketCard,
    "name-pattern": NamePattern,
    "draw": Draw,
    "give-broken": GiveBroken,
    "plug": Plug,
    "swap": Swap,
    "run": Run,
    "discard": Discard,
    "refresh": Refresh,
    "reshuffle": Reshuffle,
    "pass": Pass,
    "turn-over": TurnOver,
    "take-back": TakeBack,
    **COMMON_MOVES,
}
