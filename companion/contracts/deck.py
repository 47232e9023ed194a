"""A deck: which card each sticker number is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property


@dataclass(frozen=True)
class Deck:
    game: str
    """The game's full id."""
    cards: Mapping[str, tuple[int, ...]]
    """The sticker numbers of each kind of card."""
    name: str = ""
    colours: Mapping[str, str] = field(default_factory=dict)
    """The colour in which to show a kind, as `#rrggbb`."""
    patterns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For a kind that pictures other kinds, those kinds."""

    @cached_property
    def kinds(self) -> Mapping[int, str]:
        """The kind of each sticker number."""
        return {number: kind for kind, numbers in self.cards.items() for number in numbers}
