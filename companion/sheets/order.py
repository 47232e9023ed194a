"""What to print, and the stickers that this comes to."""

from dataclasses import dataclass
from itertools import chain, islice

from basics.errors import InputError
from companion.contracts.deck import Deck
from companion.contracts.game import Game
from companion.decks.colours import colour_of
from companion.decks.ranges import written
from companion.decks.spares import spare_numbers
from companion.text import counted
from markers.captions import Caption
from markers.numbers import CARDS, SEATS, TURN_MARKER, Style
from markers.sheets import Row
from markers.stickers import Sticker
from markers.stock import LabelStock

SPARE_FACES = 10
SPARE_BACKS = 4
TRIAL_CARDS = 6
TRIAL_ALIKE = 4
"""So that a set can be tried."""
TRIAL_SEATS = 2


@dataclass(frozen=True)
class Order:
    game: Game
    deck: Deck
    stock: LabelStock
    style: Style
    offset: tuple[float, float] = (0, 0)
    names: bool = True
    """Without names, the stickers go on in any order and the box is taught afterwards."""
    backs: bool = True

    def seat_cards(self, players: int = len(SEATS)) -> list[int]:
        return [*SEATS[:players], *([TURN_MARKER] if self.game.guide.turn_marker else [])]

    def rows(self) -> list[Row]:
        """All the stickers: each kind, the spare faces, and the backs."""
        if self.names:
            groups = [(self.caption(kind), numbers) for kind, numbers in self.deck.cards.items()]
        else:
            groups = [(Caption("Faces", "in any order"), tuple(sorted(self.deck.kinds)))]
        spares = tuple(spare_numbers(self.deck)[:SPARE_FACES])
        backs = tuple(self._backs(self.game.box.backs_needed(self.deck) + SPARE_BACKS))
        groups += [(Caption("Spares", "keep these in the box"), spares)]
        groups += [(Caption("Backs", f"all alike, with {SPARE_BACKS} to spare"), backs)]
        return [Row(caption, [*map(self.sticker, numbers)]) for caption, numbers in groups]

    def all_stickers(self) -> list[Sticker]:
        return [sticker for row in self.rows() for sticker in row.stickers]

    def caption(self, kind: str) -> Caption:
        numbers = self.deck.cards[kind]
        colours = tuple(colour_of(self.deck, part) for part in self.deck.patterns.get(kind, (kind,)))
        return Caption(kind, f"{counted(len(numbers), 'card')}: {written(numbers)}", colours)

    def trial_stickers(self) -> list[Sticker]:
        faces = islice(chain(*(numbers[:TRIAL_ALIKE] for numbers in self.deck.cards.values())), TRIAL_CARDS)
        return [self.sticker(number) for number in (*faces, *self._backs(TRIAL_CARDS))]

    def _backs(self, count: int) -> list[int]:
        return [self.game.back] * count if self.backs else []

    def sticker(self, number: int) -> Sticker:
        if number == self.game.back:
            return Sticker(number, "back")
        if number not in CARDS:
            raise InputError(
                f"--only: {number} is no sticker of {self.game.title}. Seat cards are {SEATS[0]}-{SEATS[-1]},"
                f" the turn marker {TURN_MARKER}, its backs {self.game.back} and faces {CARDS[0]}-{CARDS[-1]}."
            )
        return Sticker(number, self.deck.kinds.get(number, "spare") if self.names else "")
