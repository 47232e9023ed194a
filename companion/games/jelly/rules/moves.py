"""The moves of Jelly Fish Toast & Jam.

A card is its sticker number, or None when it was never read. Where a move has both `card` and `kind`, the kind is
needed only for such a card.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.contracts.rulebook import COMMON_MOVES, Move

Kind = str | int
"""A character's name, or a number that stands in for a character nobody has read yet."""


@dataclass(frozen=True, slots=True)
class Pile:
    seat: int
    kind: Kind
    cards: tuple[int | None, ...]
    covers: int = 0
    aside: bool = False
    """It lies sideways, as a set does."""
    spare: bool = False
    """Cards of a character that their holder has already finished."""
    counted: bool = True
    """False when the pile was found as it lay and may hide more cards."""


@dataclass(frozen=True, slots=True)
class _TurningUp(Move):
    """With a stand-in for its `kind`, the card has joined that unread pile."""

    @property
    def record_format(self) -> int:
        return 3 if isinstance(getattr(self, "kind", None), int) else 1


@dataclass(frozen=True, slots=True)
class Deal(_TurningUp):
    seat: int
    card: int | None
    kind: Kind | None = None


@dataclass(frozen=True, slots=True)
class Draw(_TurningUp):
    seat: int
    card: int | None
    kind: Kind | None = None


@dataclass(frozen=True, slots=True)
class Steal(Move):
    seat: int
    victim: int
    card: int | None
    kind: Kind | None = None


@dataclass(frozen=True, slots=True)
class StealCover(_TurningUp):
    seat: int
    victim: int
    pile: Kind
    card: int | None
    kind: Kind | None = None


@dataclass(frozen=True, slots=True)
class Cover(Move):
    seat: int
    owner: int
    pile: Kind


@dataclass(frozen=True, slots=True)
class Give(Move):
    seat: int
    to: int
    card: int | None
    kind: Kind | None = None


@dataclass(frozen=True, slots=True)
class Bury(Move):
    seat: int
    card: int | None
    kind: Kind | None = None


@dataclass(frozen=True, slots=True)
class Reveal(_TurningUp):
    """Turn over the cover of a completed pile and hand it on."""

    seat: int
    pile: Kind
    to: int | None
    """None when it goes straight under the draw pile."""
    card: int | None
    kind: Kind | None = None


@dataclass(frozen=True, slots=True)
class SetAside(Move):
    seat: int
    pile: Kind


@dataclass(frozen=True, slots=True)
class TurnBack(Move):
    """A pile that was set aside lies upright again."""

    seat: int
    pile: Kind


@dataclass(frozen=True, slots=True)
class PutBack(Move):
    """Take back a draw, steal or gift of this turn, or with no card a cover."""

    seat: int
    card: int | None


@dataclass(frozen=True, slots=True)
class Name(Move):
    """An unread card of a pile turns out to be this one."""

    seat: int
    pile: Kind
    card: int | None
    kind: str | None = None


@dataclass(frozen=True, slots=True)
class Count(Move):
    """The players say how many cards a pile holds."""

    seat: int
    pile: Kind
    cards: int


@dataclass(frozen=True, slots=True)
class Stock(Move):
    """The draw pile is seen to be gone, or to be there after all, whatever the count says."""

    empty: bool


@dataclass(frozen=True, slots=True)
class TakeTable(Move):
    """The piles are these, however that came about."""

    piles: tuple[Pile, ...]
    keep_turn: bool = False


@dataclass(frozen=True, slots=True)
class Amend(Move):
    """Some piles `were` put down wrongly. It names no others, so it holds when a move before it is told otherwise."""

    were: tuple[Pile, ...]
    are: tuple[Pile, ...]

    @property
    def record_format(self) -> int:
        return 4


@dataclass(frozen=True, slots=True)
class Waive(Move):
    """A player did not owe these steps of their turn after all."""

    seat: int
    steps: tuple[int, ...]

    @property
    def record_format(self) -> int:
        return 4


MOVES: Mapping[str, type[Move]] = {
    **COMMON_MOVES,
    "deal": Deal,
    "draw": Draw,
    "steal": Steal,
    "steal-cover": StealCover,
    "cover": Cover,
    "give": Give,
    "bury": Bury,
    "reveal": Reveal,
    "set-aside": SetAside,
    "turn-back": TurnBack,
    "put-back": PutBack,
    "name": Name,
    "count": Count,
    "stock": Stock,
    "take-table": TakeTable,
    "amend": Amend,
    "waive": Waive,
}
