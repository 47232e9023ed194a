"""What a story knows beyond the rules' state."""

import math
from typing import Any, NamedTuple

from companion.games.jingle.reading.lattice import Lattice
from companion.referee.scene import Spot
from vision.evidence import Point


class Slot(NamedTuple):
    """A place in the market. With no spot it holds a card that was never read, or is a gap."""

    at: Point
    since: float
    spot: Spot | None = None
    gap: bool = False
    guessed: bool = False
    """Its place follows only from where the others lie."""
    lifted: bool = False
    """Its card has turned up somewhere else."""

    @property
    def emptied(self) -> bool:
        return self.spot is not None and (self.lifted or self.spot.left is not None)


class Laid(NamedTuple):
    """A card out of a hand that no move accounts for yet."""

    spot: Spot
    discarded: bool
    """It lies on the discards, not before a player."""


class Dip(NamedTuple):
    """A hand at the stock that no move accounts for yet."""

    t: float
    by: int | None


class Memory(NamedTuple):
    lattice: Lattice | None = None
    """None until the table is laid out."""
    slots: tuple[Slot, ...] = ()
    clearing: float | None = None
    """Since when the market is being cleared and dealt again."""
    stock: Point | None = None
    back: Spot | None = None
    """The top of the stock."""
    discards: Point | None = None
    top: Spot | None = None
    """The last card seen on the discards."""
    pile: frozenset[int] = frozenset()
    """The cards known to be among the discards."""
    fresh: tuple[Spot, ...] = ()
    """Stickers that came to rest and have not been dealt with."""
    laid: tuple[Laid, ...] = ()
    spent: tuple[Spot, ...] = ()
    """The cards last played or given, which may still be lying about."""
    dips: tuple[Dip, ...] = ()
    marker: Spot | None = None
    began: float = -math.inf
    """When this turn began."""
    inferred: bool = False
    """This turn began without the marker."""
    muddled: bool = False
    """Something in this turn was missed, so the rest of it proves nothing."""
    lost: frozenset[int] = frozenset()
    """The seats whose character may have moved unseen."""
    cleared: bool = False
    """The grid has been gathered up."""
    wake: float = -math.inf
    """When the table next needs looking at, if no clue comes sooner."""
    misfit: float = 0.0

    def changed(self, **changes: Any) -> "Memory":
        return self._replace(**changes)
