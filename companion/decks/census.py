"""The stickers that were shown to the camera, held against a deck."""

from collections import Counter

from companion.contracts.deck import Deck
from companion.decks.looking import faces_among


class Census:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self._most: Counter[int] = Counter()
        """The most of each number that lay in view at once. One seen again later may be the same card."""

    def add(self, seen: Counter[int]) -> None:
        self._most |= seen

    @property
    def found(self) -> set[int]:
        return self._most.keys() & self.deck.kinds.keys()

    @property
    def untaught(self) -> set[int]:
        return faces_among(self._most) - self.deck.kinds.keys()

    @property
    def doubled(self) -> set[int]:
        return {number for number in faces_among(self._most) if self._most[number] > 1}

    def missing(self, kind: str) -> set[int]:
        return {*self.deck.cards[kind]} - self._most.keys()

    def lost(self) -> set[int]:
        """The numbers that a card may have had, when it is shown with a new sticker among the rest of its kind."""
        shown = [kind for kind, numbers in self.deck.cards.items() if len(self.missing(kind)) < len(numbers)]
        return {number for kind in shown for number in self.missing(kind)}
