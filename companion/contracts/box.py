"""What a game knows about its box of cards. A game's `deck.py` names one `BOX`."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from companion.contracts.deck import Deck
from companion.text import folded


@dataclass(frozen=True, slots=True)
class Fault:
    """Why a game cannot be played with a deck."""

    text: str
    """The cause and the cure."""
    table: str = "cards"
    kind: str | None = None
    """With `table`, the line of a deck file to point at."""


@dataclass(frozen=True)
class CardBox:
    builtin: Deck
    faults: Callable[[Deck], Iterable[Fault]]
    lesson: tuple[str, ...]
    """How to sort the cards into kinds when teaching a box."""
    named_kinds: tuple[str, ...] = ()
    """Kinds that the rules know by name, however a deck file capitalises them."""
    backless_kinds: tuple[str, ...] = ()
    """Kinds that never lie face down. Patterns never do either."""
    pattern_size: int = 0
    """How many kinds a pattern pictures; 0 in a game without patterns."""

    def named_kind(self, name: str) -> str | None:
        """The kind known to the rules that a name such as "Plugs" or "broken bulb" stands for."""
        first_word = re.split(r"[ _-]", folded(name))[0]
        return next((kind for kind in self.named_kinds if first_word in (kind, f"{kind}s")), None)

    def backs_needed(self, deck: Deck) -> int:
        backless = {*self.backless_kinds, *deck.patterns}
        return sum(len(numbers) for kind, numbers in deck.cards.items() if kind not in backless)
