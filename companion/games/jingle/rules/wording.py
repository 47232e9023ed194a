"""What the referee says. The players are six and up."""

from companion.contracts.rulebook import ComeBack, Move, Ruling, SetTurn, Setup, SitOut, foul
from companion.games.jingle.deck import PLUG
from companion.games.jingle.rules import moves
from companion.games.jingle.rules.board import Cell, where
from companion.games.jingle.rules.cards import Card, Cards
from companion.games.jingle.rules.state import LEFT_UNDONE, State
from companion.text import counted

FOULS = {
    "wrong-pattern": (
        "{name}, those cards do not make that pattern. It needs {bulbs}.",
        "Move your character back and take your five cards again.",
    ),
    "bad-move": ("{name}, {allowed}.", "Move your character back, then choose a card that you can reach."),
    "swap-no-plug": ("{name}, a swap costs a plug.", "Discard a plug, or swap the two patterns back."),
    "swap-occupied": ("{name}, a pattern that someone stands on stays where it is.", "Swap the two patterns back."),
    "market-limit": ("{name}, {allowed}.", "Put the last card back in the market."),
    "stale-market": (
        "{name}, the market must be cleared first when it has three bubble bulbs.",
        "Discard the whole market and deal five new cards.",
    ),
    "hand-limit": (
        "{name}, you have {hand} cards, and a turn ends with {limit} at most.",
        "Discard {extra}, one at a time.",
    ),
    "extra-action": ("{name}, {allowed}.", "Take that back. Your turn is over."),
    "out-of-turn": ("{name}, it is {holder}'s turn.", "Take that back, and wait for your turn."),
}
"""For each rule, the sentence and the remedy."""


def _pattern_name(kind: str) -> str:
    """A deck file names a pattern after the colour that it lacks, which is no way to speak."""
    return f"the pattern with no {kind.removeprefix('no-')}" if kind.startswith("no-") else kind


class Wording:
    def __init__(self, setup: Setup, cards: Cards) -> None:
        self._name, self._cards = setup.name, cards

    def foul(self, seat: int, rule: str, **details: object) -> Ruling:
        text, remedy = (words.format(name=self._name(seat), **details) for words in FOULS[rule])
        return foul(seat, rule, text, remedy, of_move=rule not in LEFT_UNDONE)

    def card(self, card: Card) -> str:
        kind = self._cards.kind(card)
        if kind is None:
            return "a card"
        words = kind if kind == PLUG or kind.endswith("bulb") else f"{kind} bulb"
        return f"{'an' if words[0].casefold() in 'aeiou' else 'a'} {words}"

    def pattern(self, state: State, cell: Cell) -> str:
        kind = self._cards.kind(state.pattern(cell))
        return f"{_pattern_name(kind)} ({where(cell)})" if kind else where(cell)

    def bulbs(self, pattern: Card) -> str:
        bulbs = self._cards.bulbs(pattern)
        return f"{', '.join(bulbs[:-1])} and {bulbs[-1]}" if bulbs else "the five bulbs that it shows"

    def move(self, state: State, move: Move) -> str:
        """The move in a sentence without its full stop, given the state before it."""
        name = self._name
        match move:
            case moves.Take():
                return f"{name(move.seat)} takes {self.card(move.card)} from the market"
            case moves.Draw():
                return f"{name(move.seat)} draws {counted(move.count, 'card')} from the stock"
            case moves.GiveBroken():
                return f"{name(move.seat)} gives {name(move.to)} {counted(move.count, 'broken bulb')}"
            case moves.Plug():
                return f"{name(move.seat)} plays a plug"
            case moves.Swap():
                return f"{name(move.seat)} swaps {self.pattern(state, move.one)} and {self.pattern(state, move.other)}"
            case moves.Run():
                return f"{name(move.seat)} runs to {self.pattern(state, move.to)}"
            case moves.Discard():
                return f"{name(move.seat)} discards {self.card(move.card)}"
            case moves.Pass() | moves.TurnOver():
                return f"{name(state.turn.seat)}'s turn ends"
            case moves.TakeBack():
                return "The last action is taken back"
            case SetTurn():
                return f"It is {name(move.seat)}'s turn"
            case SitOut():
                return f"{name(move.seat)} sits out"
            case ComeBack():
                return f"{name(move.seat)} is back"
        return self._table(move)

    def _table(self, move: Move) -> str:
        match move:
            case moves.Stand(cell=cell, entered=True) if cell:
                return f"{self._name(move.seat)} stands on {where(cell)}, running from {where(move.corner)}"
            case moves.Stand():
                return f"{self._name(move.seat)} starts {'on' if move.cell else 'beside'} {where(move.corner)}"
            case moves.Refill():
                return f"The market gets {self.card(move.card)}"
            case moves.NameMarketCard():
                return f"The unread market card is {self.card(move.card)}"
            case moves.NamePattern():
                return f"The card at {where(move.cell)} is {_pattern_name(self._cards.kind(move.card) or 'unread')}"
            case moves.Refresh():
                return "The market is cleared and dealt again"
            case moves.Reshuffle():
                return "The discards are shuffled into a new stock"
            case moves.LoseCount():
                return "Play went on unseen"
        return "The grid and the market are taken as they lie"
