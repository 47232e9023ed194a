"""What everyone at a Jingle table may know."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.contracts.rulebook import View
from companion.games.jingle.rules.board import Cell as Cell


@dataclass(frozen=True)
class PatternView:
    card: int | None
    """None, with no kind and no bulbs, for a card that was never read."""
    kind: str | None
    bulbs: tuple[str, ...]


@dataclass(frozen=True)
class RunnerView:
    """One player's character and hand."""

    corner: Cell | None
    """Where they start. None, like the goal, until the character is put at a corner."""
    goal: Cell | None
    cell: Cell | None
    """None until the character is on the grid."""
    to_go: int
    hand: int
    hand_certain: bool


@dataclass(frozen=True)
class JingleView(View):
    grid: tuple[tuple[PatternView, ...], ...]
    """Four rows of four, or none before the table is laid out."""
    runners: Mapping[int, RunnerView]
    market: tuple[str | None, ...]
    """The kinds that lie in the market; None for a card that was never read."""
    wild: frozenset[str]
    """The kinds that match any bulb."""
    reachable: frozenset[Cell]
    """Where the player in turn may move, given the right cards."""
    stock: int
    """Cards in the stock, by the deck's count."""
    discards: int
    hand_limit: int
