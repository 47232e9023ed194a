"""How a game is explained, on its sheets and in the help. A game's `guide.py` names one `GUIDE`."""

from dataclasses import dataclass

from companion.contracts.sketch import Sketch


@dataclass(frozen=True, slots=True)
class Topic:
    heading: str
    text: str


@dataclass(frozen=True, slots=True)
class PicturedStep:
    name: str
    words: str
    """A few, to go under the picture."""
    picture: Sketch


@dataclass(frozen=True, slots=True)
class TurnCard:
    heading: str
    steps: tuple[PicturedStep, ...]
    in_order: bool
    """All the steps are taken, one after another. Otherwise the player chooses one."""


@dataclass(frozen=True, slots=True)
class Guide:
    assumption: str
    """What the built-in deck takes for granted about the box."""
    table: tuple[str, ...]
    """How to deal and lay the game out."""
    layout: Sketch
    """The same as a picture, of all that the camera must see."""
    how_to_play: tuple[Topic, ...]
    """Enough to play without the rulebook, and without house rules."""
    turn_card: TurnCard
    tips: tuple[str, ...]
    """What the referee can and cannot see. None is a duty."""
    sticking: tuple[str, ...] = ()
    """What to know about the face stickers."""
    backless: str = ""
    """Which cards get no back sticker, as a sentence."""
    turn_marker: bool = False
