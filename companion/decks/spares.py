"""Numbers that a deck leaves free."""

from companion.contracts.deck import Deck
from markers.numbers import CARDS

FIRST_SPARE = 185
"""No built-in deck goes this high."""


def spare_numbers(deck: Deck) -> list[int]:
    """Those that no built-in deck uses come first."""
    return sorted((number for number in CARDS if number not in deck.kinds), key=lambda number: number < FIRST_SPARE)
