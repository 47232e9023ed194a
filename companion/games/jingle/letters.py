"""A letter for each colour of bulb, so that no screen tells them apart by colour alone."""

from collections.abc import Iterable
from string import digits

from rich.cells import cell_len

from companion.contracts.deck import Deck


def bulb_letters(deck: Deck, bulbs: Iterable[str]) -> dict[str, str]:
    """Each colour's first letter, or its last that is still free, as K stands for pink beside purple."""
    usual = (kind for kind in deck.cards if any(kind in pattern for pattern in deck.patterns.values()))
    letters: dict[str, str] = {}
    for name in dict.fromkeys((*usual, *bulbs)):
        own = [letter for letter in (name[:1] + name[::-1]).upper() if letter.isalnum() and cell_len(letter) == 1]
        letters[name] = next((letter for letter in (*own, *digits[1:]) if letter not in letters.values()), "?")
    return letters
