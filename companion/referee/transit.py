"""A story's cards that are on their way, and what it costs that they have yet to arrive."""

from collections.abc import Hashable
from typing import NamedTuple

from companion.contracts.table import Heap, Offer, Piece
from companion.referee.sights import Place
from companion.referee.visits import Opening, holding

FUMBLE_COST_PER_S = 3.5
"""A card that lies on its way soon goes on, or else it was meant to lie there."""


class Loose(NamedTuple):
    """Cards at no known place: in a hand, off the table, or laid where nothing has shown."""

    pieces: Heap
    pick: Opening | None = None
    """None once they have been put down."""
    ahead: float = 0.0
    """The least that laying them down will cost, which is counted against the story meanwhile."""
    most: float = 0.0
    """What it costs besides if they never show."""
    origin: Place | None = None
    move: int | None = None
    """The length of the history after the move that they are on their way for."""
    choices: tuple[Offer, ...] = ()
    """All that this move may turn out to have been, if there are several. Each prior is against that of the move."""
    apart: float = 1.0
    """That move's chance of their being laid away from their pile."""
    shown: bool = True
    """False if nothing bore out that they were where they were picked up."""

    @property
    def laid(self) -> bool:
        """Whether they may be lying somewhere unnoticed, where they belong."""
        return self.pick is None or self.move is not None

    @property
    def key(self) -> Hashable:
        """The same for those that can go on in the same ways."""
        zone = self.pieces[-1].zone
        return zone if zone.fleeting else (self.pieces, self.pick is None or not self.most, self.move is None)

    def held_for(self, now: float) -> float:
        return holding(now - self.pick.until, self.most) if self.pick else 0.0


class Fumble(NamedTuple):
    place: Place
    since: float
    """When it ought to go on."""
    most: float
    move: int | None = None
    choices: tuple[Offer, ...] = ()
    """As of loose cards: the move that it was laid there for, and what that may turn out to have been."""
    piece: Piece | None = None
    laid: float = 0.0
    """What that move made of it, and when."""

    def owed(self, now: float) -> float:
        return min(max(now - self.since, 0.0) * FUMBLE_COST_PER_S, self.most)
