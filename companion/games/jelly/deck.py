"""Jelly's cards. The real box's counts are unknown to us: the built-in deck assumes ten characters of eight."""

from collections.abc import Iterator

from companion.contracts.box import CardBox, Fault
from companion.contracts.deck import Deck
from companion.decks.colours import PALETTE
from companion.games.jelly import GAME

CHARACTERS = ("red", "orange", "yellow", "lime", "green", "teal", "blue", "purple", "pink", "brown")
"""Named by background colour, in the order of their sticker numbers."""
FIRST_NUMBER = 20
COPIES = 8
SETS_TO_WIN = 3
SMALLEST_SET = 3
"""With five or six players. Fewer players need four."""


def _faults(deck: Deck) -> Iterator[Fault]:
    collectable = sum(len(numbers) >= SMALLEST_SET for numbers in deck.cards.values())
    if collectable < SETS_TO_WIN:
        yield Fault(
            f"this deck is too small to win with: that takes {SETS_TO_WIN} characters of at least {SMALLEST_SET} cards"
            f" each (4 for up to four players), and it has {collectable}. Add the rest of the cards."
        )


BOX = CardBox(
    builtin=Deck(
        game=GAME.id,
        cards={
            kind: tuple(range(FIRST_NUMBER + COPIES * index, FIRST_NUMBER + COPIES * (index + 1)))
            for index, kind in enumerate(CHARACTERS)
        },
        colours={kind: PALETTE[kind] for kind in CHARACTERS},
    ),
    faults=_faults,
    lesson=("Sort the cards by character. Call each character whatever you like.",),
)
