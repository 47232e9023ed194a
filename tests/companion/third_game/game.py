"""Ladder, the example in `docs/developers/adding-a-game.md`: the least that the referee and a session need."""

from companion.contracts.box import CardBox
from companion.contracts.deck import Deck
from companion.contracts.game import Game
from companion.contracts.house import House
from tests.companion.third_game.rules import LadderRules
from tests.companion.third_game.table import LadderTable

DECK = Deck("ladder", {str(height): (20 + height, 30 + height) for height in range(1, 10)})
"""Two cards of each height. The last digit of a sticker is its card's height."""


class Ladder(Game):
    id = short = "ladder"
    title = "Ladder"
    back = 19
    house = House(rules=(), fouls={"too-low": "playing a card that is too low"})
    feats = ()
    cheers = {}  # noqa: RUF012
    hidden_hands = False
    box = CardBox(DECK, faults=lambda deck: (), lesson=("Sort the cards by height.",))
    guide = None
    """Only the sheets and the help ask for it."""

    def rules(self, setup):
        return LadderRules(setup)

    def table(self, rules):
        return LadderTable(rules)


GAME = Ladder()
