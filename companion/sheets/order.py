"""What to print, and the stickers that this comes to."""

from dataclasses import dataclass
from itertools import chain, islice

from companion.contracts.deck import Deck
from companion.contracts.guide import Guide
from companion.decks import box_of
from companion.decks.spares import spare_numbers
from companion.games import Game, find_game
from markers.errors import InputError
from markers.numbers import CARDS, SEATS, TURN_MARKER, Style
from markers.stickers import Sticker
from markers.stock import Stock

SPARE_FACES = 10
SPARE_BACKS = 4
TRIAL_CARDS = 6
TRIAL_ALIKE = 4
"""So that a set can be tried."""
TRIAL_SEATS = 2


@dataclass(frozen=True)
class Order:
    deck: Deck
    stock: Stock
    style: Style
    offset: tuple[float, float] = (0, 0)
    names: bool = True
    """Without names, the stickers go on in any order and the box is taught afterwards."""

    @property
    def game(self) -> Game:
        return find_game(self.deck.game)

    @property
    def guide(self) -> Guide:
        guide: Guide = self.game.part("guide")
        return guide

    def seat_cards(self, players: int = len(SEATS)) -> list[int]:
        return [*SEATS[:players], *([TURN_MARKER] if self.guide.turn_marker else [])]

    def all_stickers(self) -> list[Sticker]:
        faces = list(chain(*self.deck.cards.values())) if self.names else sorted(self.deck.kinds)
        backs = [self.game.back] * (box_of(self.game).backs_needed(self.deck) + SPARE_BACKS)
        return [self.sticker(number) for number in (*faces, *spare_numbers(self.deck)[:SPARE_FACES], *backs)]

    def trial_stickers(self) -> list[Sticker]:
        faces = islice(chain(*(numbers[:TRIAL_ALIKE] for numbers in self.deck.cards.values())), TRIAL_CARDS)
        return [self.sticker(number) for number in (*faces, *[self.game.back] * TRIAL_CARDS)]

    def sticker(self, number: int) -> Sticker:
        if number == self.game.back:
            return Sticker(number, "back")
        if number not in CARDS:
            raise InputError(
                f"--only: {number} is no sticker of {self.game.title}. Seat cards are {SEATS[0]}-{SEATS[-1]},"
                f" the turn marker {TURN_MARKER}, its backs {self.game.back} and faces {CARDS[0]}-{CARDS[-1]}."
            )
        return Sticker(number, self.deck.kinds.get(number, "spare") if self.names else "")
