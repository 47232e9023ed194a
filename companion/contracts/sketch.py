"""A simple picture of a table from above, in centimetres from its top left. Each part is placed by its middle."""

from dataclasses import dataclass
from typing import NamedTuple


class DrawnCard(NamedTuple):
    x: float
    y: float
    colour: str | None = None
    """As `#rrggbb`, or None for a card that lies face down."""
    turned: float = 0
    """Degrees clockwise."""
    dots: tuple[str, ...] = ()
    """Colours pictured on it."""
    sign: str = ""
    """A small drawing on it, as an SVG path about its middle."""


class DrawnSeat(NamedTuple):
    x: float
    y: float
    seat: int
    turned: float = 0


class DrawnPlayer(NamedTuple):
    x: float
    y: float
    you: bool = True


class Arrow(NamedTuple):
    start: tuple[float, float]
    end: tuple[float, float]


class Legend(NamedTuple):
    x: float
    y: float
    text: str


Drawn = DrawnCard | DrawnSeat | DrawnPlayer | Arrow | Legend


@dataclass(frozen=True, slots=True)
class Sketch:
    width: float
    height: float
    parts: tuple[Drawn, ...]
    """The lowest first."""
