"""A game of Jingle Bell Run at one moment. It counts the cards in each hand, and never knows which they are."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from companion.contracts.rulebook import ImpossibleMove, Move
from companion.games.jingle.rules import board
from companion.games.jingle.rules.board import Cell
from companion.games.jingle.rules.cards import Card

FIRST_HAND = 5
HAND_LIMIT = 7
MARKET_SIZE = 5
DRAW = 2
STALE_WILDS = 3
WHOLE_RUN = 2 * (board.SIDE - 1) + 1
"""Moves from beside one corner to the opposite one."""
LEFT_UNDONE = frozenset({"swap-no-plug", "hand-limit"})
"""The fouls that lie in what a turn lacks, and are called as it ends."""


class Action(StrEnum):
    STOCK = "stock"
    MARKET = "market"
    GIVE = "give"
    SWAP = "swap"
    RUN = "run"


@dataclass(frozen=True, slots=True)
class Runner:
    seat: int
    hand: int = FIRST_HAND
    certain: bool = True
    character: int | None = None
    corner: Cell | None = None
    cell: Cell | None = None
    entered: bool = False
    guessed: bool = False

    @property
    def goal(self) -> Cell | None:
        return board.opposite(self.corner) if self.corner else None

    @property
    def to_go(self) -> int:
        return board.steps(self.cell, self.goal) if self.entered and self.cell and self.goal else WHOLE_RUN

    @property
    def reachable(self) -> tuple[Cell, ...]:
        """From beside the corner only the corner card; from on it, at first, that card or a neighbour."""
        if self.cell is None:
            return (self.corner,) if self.corner else board.CORNERS
        return board.neighbours(self.cell) + (() if self.entered else (self.cell,))


@dataclass(frozen=True, slots=True)
class Turn:
    """What the player in turn has done so far."""

    seat: int
    action: Action | None = None
    taken: tuple[Card, ...] = ()
    refilled: int = 0
    """How many cards anybody has dealt to the market meanwhile."""
    drawn: int = 0
    receiver: int | None = None
    plugs: int = 0
    swapped: bool = False
    discarded: int = 0
    called: frozenset[tuple[int, str]] = frozenset()
    """The seats and rules of its fouls so far, since each is named only once."""


@dataclass(frozen=True, slots=True)
class Rewind:
    """What it takes to put the last action back."""

    action: Move
    before: "State"
    moves: int = 1


@dataclass(frozen=True, slots=True)
class State:
    runners: tuple[Runner, ...]
    """Clockwise."""
    turn: Turn
    hand_limit: int = HAND_LIMIT
    begun: bool = False
    grid: tuple[Card, ...] = ()
    market: tuple[Card, ...] = ()
    discards: int = 0
    stale_called: bool = False
    away: frozenset[int] = frozenset()
    winner: int | None = None
    open_foul: str | None = None
    rewind: Rewind | None = None
    last: Turn | None = None
    """The turn before, if it was only taken to be over and this one has not begun."""

    def is_up(self, seat: int) -> bool:
        """It is this player's turn, or theirs was only taken to be over."""
        return seat == self.turn.seat or (self.last is not None and seat == self.last.seat)

    def runner(self, seat: int) -> Runner:
        for runner in self.runners:
            if runner.seat == seat:
                return runner
        raise ImpossibleMove(f"Nobody sits at seat {seat}.")

    def pattern(self, cell: Cell) -> Card:
        if not self.grid or cell not in board.CELLS:
            raise ImpossibleMove("There is no pattern card there.")
        return self.grid[board.CELLS.index(cell)]

    def occupied(self, cell: Cell) -> bool:
        return any(runner.cell == cell for runner in self.runners)

    def after(self, seat: int) -> int:
        """The next player clockwise who is not sitting out."""
        seats = [runner.seat for runner in self.runners]
        at = seats.index(seat) + 1
        return next((other for other in seats[at:] + seats[:at] if other not in self.away), seat)

    def with_runner(self, seat: int, **changes: Any) -> "State":
        changed = replace(self.runner(seat), **changes)
        return replace(self, runners=tuple(changed if runner.seat == seat else runner for runner in self.runners))

    def with_cards(self, seat: int, more: int) -> "State":
        """A hand grown or shrunk. To play more cards than were counted shows that the count was wrong."""
        runner = self.runner(seat)
        return self.with_runner(seat, hand=max(0, runner.hand + more), certain=runner.certain and runner.hand >= -more)

    def with_pattern(self, cell: Cell, card: Card) -> "State":
        self.pattern(cell)
        grid = tuple(card if place == cell else old for place, old in zip(board.CELLS, self.grid, strict=True))
        return replace(self, grid=grid)

    def with_turn(self, seat: int, **changes: Any) -> "State":
        """Note what a player has done, if the turn is theirs."""
        return replace(self, turn=replace(self.turn, **changes)) if seat == self.turn.seat else self

    def without_market_card(self, card: Card) -> "State":
        if card not in self.market:
            raise ImpossibleMove("That card is not in the market.")
        at = self.market.index(card)
        return replace(self, market=self.market[:at] + self.market[at + 1 :])
