"""What a game says on the first page of its sheets. A game's `guide.py` names one `GUIDE`."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Guide:
    assumption: str
    """What the built-in deck takes for granted about the box."""
    table: tuple[str, ...]
    """How to lay the game out."""
    habits: tuple[str, ...]
    """What players do to help the referee."""
    sticking: tuple[str, ...] = ()
    """Anything beyond a sticker on each side of each card."""
    turn_marker: bool = False
