"""What everyone at a Jelly table may know."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.games.rulebook import View


@dataclass(frozen=True)
class PileView:
    kind: str | None
    """None for a card that was never read."""
    count: int
    covered: bool
    complete: bool


@dataclass(frozen=True)
class JellyView(View):
    piles: Mapping[int, tuple[PileView, ...]]
    set_size: int
    sets_to_win: int
    draw_pile: int
    """Cards left to draw, by the deck's count."""
