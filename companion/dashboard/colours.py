"""The dashboard's colours. Whatever a colour says, a word or a sign says too."""

from textual.color import Color
from textual.theme import Theme

from companion.contracts.animals import ANIMALS, animal_of
from companion.contracts.deck import Deck
from companion.decks.colours import colour_of

NIGHT = "#12161f"
SURFACE = "#1b212e"
RAISED = "#2a3345"
SLATE = "#46526b"
MUTED = "#939fb5"
PAPER = "#eef1f6"
GOLD = "#ffcf56"
GOOD = "#6fd49a"
ALARM = "#a8262f"

SEATS = tuple(animal.colour for animal in ANIMALS)
LIGHT_FROM = 0.5
"""The brightness, 0 to 1, from which a background gets dark text. Raising it gives more cards light text."""

THEME = Theme(
    name="companion",
    primary=SEATS[0],
    secondary=SLATE,
    accent=GOLD,
    warning=GOLD,
    error=ALARM,
    success=GOOD,
    foreground=PAPER,
    background=NIGHT,
    surface=SURFACE,
    panel=RAISED,
    variables={"footer-key-foreground": GOLD, "footer-background": SURFACE},
)


def of_seat(seat: int) -> str:
    return animal_of(seat).colour


def behind_animal(seat: int) -> str:
    """Darker than the seat's colour, which is the animal's own too."""
    return mix(of_seat(seat), NIGHT, 0.5)


def of_kind(deck: Deck, kind: str | None) -> str:
    return SLATE if kind is None else colour_of(deck, kind)


def ink_on(background: str) -> str:
    return NIGHT if Color.parse(background).brightness >= LIGHT_FROM else "#ffffff"


def mix(colour: str, other: str, share: float) -> str:
    """`colour` with a share, 0 to 1, of `other`."""
    return Color.parse(colour).blend(Color.parse(other), share).hex6
