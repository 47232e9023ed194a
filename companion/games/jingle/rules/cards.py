"""What the cards of a Jingle deck are, and which of them make a pattern."""

from collections import Counter
from collections.abc import Iterable, Sequence

from companion.contracts.deck import Deck
from companion.games.jingle.deck import BUBBLE, CHARACTER, PATTERN_SIZE

Card = int | str | None
"""A sticker number; or the kind, for a card that the players had to name; or None for one that was never read."""


def number(card: Card) -> int | None:
    return card if isinstance(card, int) else None


class Cards:
    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self.patterns = frozenset(card for card, kind in deck.kinds.items() if kind in deck.patterns)
        self.characters = frozenset(deck.cards.get(CHARACTER, ()))
        self.playing = frozenset(deck.kinds) - self.patterns - self.characters
        """The cards that go round through stock, market, hands and discards."""
        self.playing_kinds = tuple(kind for kind in deck.cards if kind != CHARACTER and kind not in deck.patterns)

    def kind(self, card: Card) -> str | None:
        return self._deck.kinds.get(card) if isinstance(card, int) else card

    def count(self, kind: str, cards: Iterable[Card]) -> int:
        return sum(self.kind(card) == kind for card in cards)

    def bulbs(self, pattern: Card) -> tuple[str, ...]:
        return self._deck.patterns.get(self.kind(pattern) or "", ())

    def could_make(self, cards: Sequence[Card], pattern: Card) -> bool:
        """Whether all these cards may be among a pattern's five. One that was never read may be any of the deck's."""
        patterns: Iterable[Card] = [pattern] if self.bulbs(pattern) else self._deck.patterns
        return any(self.matching(cards, one) >= min(len(cards), PATTERN_SIZE) for one in patterns)

    def matching(self, cards: Iterable[Card], pattern: Card) -> int:
        """How many of the pattern's bulbs these cards light. Bubble bulbs are wild."""
        kinds, bulbs = Counter(self.kind(card) for card in cards), self.bulbs(pattern)
        return min(len(bulbs), sum(min(bulbs.count(bulb), kinds[bulb]) for bulb in set(bulbs)) + kinds[BUBBLE])
