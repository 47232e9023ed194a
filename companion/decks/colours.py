"""The colour in which to show each kind of card."""

from companion.contracts.deck import Deck

PALETTE = {
    "red": "#e5383b",
    "orange": "#f58220",
    "yellow": "#f7d000",
    "lime": "#a4d924",
    "green": "#2a9d46",
    "teal": "#17b3ad",
    "blue": "#3778eb",
    "purple": "#9254de",
    "pink": "#f783bb",
    "brown": "#a0693c",
}


def colour_of(deck: Deck, kind: str) -> str:
    """As `#rrggbb`: the deck's own choice, else the colour that the kind is named after, else one not yet taken."""
    chosen = {name: deck.colours.get(name) or PALETTE.get(name.casefold()) for name in (*deck.cards, kind)}
    if colour := chosen[kind]:
        return colour
    free = [colour for colour in PALETTE.values() if colour not in chosen.values()] or list(PALETTE.values())
    unchosen = [name for name, colour in chosen.items() if colour is None]
    return free[unchosen.index(kind) % len(free)]
