"""Jelly positions and tables written out by hand."""

from companion.contracts.rulebook import SetTurn, Setup
from companion.games.jelly import GAME
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.rulebook import JellyRules

DECK = GAME.box.builtin
RED, ORANGE, YELLOW, LIME, GREEN, TEAL = (DECK.cards[kind] for kind in list(DECK.cards)[:6])
BACK = GAME.back
NAMES = {1: "Ann", 2: "Bo", 3: "Cy"}


def pile(seat, *cards, **fields):
    return m.Pile(seat, DECK.kinds[cards[0]], cards, **fields)


class Play:
    """A game at the start of seat 1's turn, with these piles on the table."""

    def __init__(self, *piles, players=3):
        self.rules = JellyRules(Setup(DECK, tuple(range(1, players + 1)), NAMES))
        self.state = self.rules.start()
        self(m.TakeTable(piles), SetTurn(1))

    def __call__(self, *moves):
        """Make the moves. Gives the last one's events by name, and its fouls as (seat, rule)."""
        for move in moves:
            self.outcome = self.rules.apply(self.state, move)
            self.state = self.outcome.state
        said = self.outcome.rulings
        return [(r.fields["seat"], r.fields["rule"]) if r.event == "foul" else r.event for r in said]

    @property
    def view(self):
        return self.rules.view(self.state)
