"""A sentence in pictures, for those who cannot read it: who, does what, with which card."""

import re
from typing import NamedTuple

from companion.contracts.animals import animal_of
from companion.contracts.rulebook import Setup
from companion.decks.colours import colour_of
from companion.web.page import Page

MOST_SIGNS = 4
"""Raising it leaves less room for the words."""
_OPENINGS = {"Yes,": "tick", "No,": "cross", "Nothing": "cross", "There is no": "cross"}


class Sign(NamedTuple):
    drawing: str
    colour: str = ""


def rebus(setup: Setup, page: Page, text: str) -> list[Sign]:
    """A number alone is so many cards."""
    if re.fullmatch("[1-8]", text):
        return [Sign("card")] * int(text)
    if verdict := next((name for opening, name in _OPENINGS.items() if text.startswith(opening)), None):
        return [Sign(verdict)]
    meant = {kind.casefold(): Sign(page.card, colour_of(setup.deck, kind)) for kind in setup.deck.cards}
    meant |= {word: Sign(drawing) for word, drawing in {"back": "undo", **page.words}.items()}
    meant |= {setup.name(seat).casefold(): Sign(animal_of(seat).name) for seat in setup.seats}
    words = "|".join(map(re.escape, sorted(meant, key=len, reverse=True)))
    found = re.findall(rf"(?<!\w)({words})s?(?!\w)", text.casefold())
    return list(dict.fromkeys(meant[word] for word in found))[:MOST_SIGNS]
