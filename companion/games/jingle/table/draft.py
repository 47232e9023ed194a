"""An offer in the making. Most Jingle moves take several carries, and the notes hold those that were made so far."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from companion.contracts.rulebook import Move
from companion.contracts.table import Offer, Piece
from companion.games.jingle.rules import moves as m
from companion.games.jingle.rules.board import Cell
from companion.games.jingle.rules.cards import Card
from companion.games.jingle.rules.rulebook import JingleRules
from companion.games.jingle.rules.state import Runner, State
from companion.games.jingle.table.priors import PRIORS
from companion.games.jingle.table.zones import DISCARDS, STOCK

NO_COUNT = 2
"""With so many of its cards in doubt, a hand's count proves nothing. Raising it keeps more stories from merging."""


class Begun(NamedTuple):
    """What one player has done towards a move."""

    seat: int
    laid: tuple[Card, ...] = ()
    """Cards from their hand that were laid face up."""
    before: int | None = None
    """The seat by which those were laid, or None for the discards."""
    gathered: bool = False
    step: Cell | None = None
    """Where their character has gone, ahead of its cards."""
    pauses: int = 0
    """How many pauses it has waited through for the character to move: a short one, and then a long one."""
    dipped: bool = False
    """They have been to the stock once."""
    seen: bool = True
    """False if nothing showed that."""


class Notes(NamedTuple):
    begun: Begun | None = None
    played: frozenset[Card] = frozenset()
    """The faces of the last move, which may yet be on their way to the discards."""
    glimpse: bool = False
    """A card was seen in a hand, and has yet to go out of sight again."""
    drew_once: bool = False
    """The last draw was taken to be both cards at once, so its second may yet come."""
    astray: frozenset[int] = frozenset()
    """Whose character may have gone on unseen: it was not in view, or they played cards with no step that showed."""
    doubted: tuple[int, ...] = ()
    """A seat for each card that is counted in its hand and may not be there, until its discards bear the count out."""
    put_back: bool = False
    """Something was taken back in this turn, which may well end as it stands."""
    cleared: tuple[Card, ...] = ()
    dealt: tuple[Card, ...] = ()
    """The old and the new cards of a market that is being dealt again."""
    held: frozenset[tuple[Card, int]] = frozenset()
    """The faces that everybody saw go into a hand, each with its seat."""
    resting: frozenset[int] = frozenset()
    """Whose hand lies face down on the table."""
    marker: bool = False
    """The turn marker is being passed on."""
    no_stock: bool = False
    waiting: frozenset[m.Stand] = frozenset()
    """For each character that is not in the game yet, what is known: a seat with no corner, or a corner with seat 0."""

    def doubting(self, seat: int, cards: int) -> "Notes":
        more = min(cards, NO_COUNT - self.doubted.count(seat))
        return self._replace(doubted=tuple(sorted((*self.doubted, *[seat] * more))))

    def least(self, runner: Runner) -> int:
        """The fewest cards that a player may hold."""
        doubted = self.doubted.count(runner.seat)
        return runner.hand - doubted if doubted < NO_COUNT else 0


@dataclass(frozen=True, slots=True, eq=False)
class Draft:
    """Compared by identity, so that what follows from one is cheap to keep."""

    rules: JingleRules
    state: State
    notes: Notes
    moves: tuple[Move, ...] = ()
    prior: float = 1.0

    def play(self, *moves: Move) -> "Draft":
        state = self.state
        for move in moves:
            state = self.rules.apply(state, move).state
        return Draft(self.rules, state, self.notes, (*self.moves, *moves), self.prior)

    def note(self, **changes: Any) -> "Draft":
        return Draft(self.rules, self.state, self.notes._replace(**changes), self.moves, self.prior)

    def times(self, chance: str | None, power: int = 1) -> "Draft":
        return (
            Draft(self.rules, self.state, self.notes, self.moves, self.prior * PRIORS[chance] ** power)
            if chance
            else self
        )

    def out_of_hand(self, face: Card, seat: int | None) -> "Draft":
        """A face shows that comes from this player's hand, or with no seat from the stock."""
        holder = next((holder for card, holder in self.notes.held if card == face), None)
        if holder is None:
            return self
        return self.note(held=self.notes.held - {(face, holder)}).times(None if holder == seat else "another-s-card")

    def with_hand(self, seat: int) -> "Draft":
        """A player acts, which few do without picking up their hand."""
        resting = self.notes.resting
        return self.note(resting=resting - {seat}).times("hand-lies-down") if seat in resting else self

    def doubt(self, seat: int, cards: int = NO_COUNT) -> "Draft":
        return self.note(doubted=self.notes.doubting(seat, cards).doubted)

    def glimpse_over(self) -> "Draft":
        """Another card is played, so one that was taken to be glimpsed in a hand has been left lying."""
        return self.note(glimpse=False).times("left-lying") if self.notes.glimpse else self

    def offer(self, lands: Piece, seat: int | None, *moves: Move, **more: Any) -> Offer:
        """With some last moves, which are left for the referee to try."""
        apart = 0.0 if lands.zone.fixed else PRIORS["second-discard-pile" if lands.zone == DISCARDS else "off-the-mark"]
        unseen = STOCK if any(isinstance(move, m.Draw) and not move.seen for move in self.moves) else None
        return Offer((*self.moves, *moves), lands, self.prior, seat, apart, notes=self.notes, unseen=unseen, **more)
