"""A Jelly game at one moment, and the plain facts that follow from it."""

from dataclasses import dataclass, replace
from enum import IntEnum

from companion.contracts.rulebook import ImpossibleMove, Move
from companion.games.jelly.rules.moves import Kind, Pile


def set_size(players: int) -> int:
    return 4 if players <= 4 else 3


class Step(IntEnum):
    DRAW = 1
    STEAL = 2
    COVER = 3


@dataclass(frozen=True, slots=True)
class Turn:
    seat: int
    done: frozenset[Step] = frozenset()
    waived: frozenset[Step] = frozenset()
    """Steps that are not owed, because they could not be taken in their time."""
    called: frozenset[Step] = frozenset()
    """Steps that were missed, and may still be made up."""


@dataclass(frozen=True, slots=True)
class Passing:
    """A card that has just been turned up and may be handed on."""

    seat: int
    card: int | None
    kind: Kind
    came_by: str
    """`draw`, `steal-cover`, `reveal` or `give`."""
    owed: bool
    """Its holder has finished the character, so it has to go."""


@dataclass(frozen=True, slots=True)
class Revocable:
    """A move of this turn that can still be put back."""

    move: Move
    rule: str | None
    """The foul it was, if any."""
    before: "State"
    since: tuple[Move, ...] = ()


@dataclass(frozen=True, slots=True)
class State:
    set_size: int
    sets_to_win: int
    stock: int
    """Cards in the draw pile."""
    piles: tuple[Pile, ...] = ()
    dealt: frozenset[int] = frozenset()
    turn: Turn | None = None
    """The turn last begun. None while whoever acts first has the turn."""
    late: Turn | None = None
    """The turn before, while its player may still make up a step."""
    passing: tuple[Passing, ...] = ()
    revocable: tuple[Revocable, ...] = ()
    away: frozenset[int] = frozenset()
    winner: int | None = None
    unread: int = 0
    """The last stand-in given to an unread character."""

    def __hash__(self) -> int:
        # Hashing the earlier states in `revocable` again and again would cost more than the collisions do.
        return hash((self.piles, self.turn, self.stock))

    def pile(self, seat: int, kind: Kind, *, spare: bool = False) -> Pile | None:
        for pile in self.piles:
            if pile.seat == seat and pile.kind == kind and pile.spare == spare:
                return pile
        return None

    def need_pile(self, seat: int, kind: Kind) -> Pile:
        pile = self.pile(seat, kind)
        if pile is None:
            raise ImpossibleMove("That player has no such pile.")
        return pile

    def holding(self, card: int) -> Pile | None:
        for pile in self.piles:
            if card in pile.cards:
                return pile
        return None

    def is_complete(self, pile: Pile) -> bool:
        return len(pile.cards) >= self.set_size and not pile.spare and isinstance(pile.kind, str)

    def has_finished(self, seat: int, kind: Kind) -> bool:
        pile = self.pile(seat, kind)
        return pile is not None and self.is_complete(pile)

    def sets(self, seat: int) -> int:
        return sum(pile.seat == seat and self.is_complete(pile) for pile in self.piles)

    def stealable(self, thief: int) -> list[Pile]:
        """The piles whose face-up cards the thief may take."""
        return [pile for pile in self.piles if self.may_steal(thief, pile)]

    def may_steal(self, thief: int, pile: Pile) -> bool:
        return pile.seat != thief and not (pile.covers or self.is_complete(pile) or self.has_finished(thief, pile.kind))

    def coverable(self, seat: int) -> list[Pile]:
        return [
            pile
            for pile in self.piles
            if pile.seat == seat and not (pile.covers or pile.spare or self.is_complete(pile))
        ]

    def collecting(self, kind: Kind, *, but: int) -> list[int]:
        """The other players who have an unfinished pile of a character."""
        return [
            pile.seat
            for pile in self.piles
            if pile.kind == kind and pile.seat not in (but, *self.away) and not (pile.spare or self.is_complete(pile))
        ]

    def swap(self, old: Pile | None, new: Pile | None) -> "State":
        """With one pile changed, added or removed. Piles keep their order, so that they stay put on the screen."""
        piles = (*self.piles, new) if old is None else tuple(new if pile is old else pile for pile in self.piles)
        return replace(self, piles=tuple(pile for pile in piles if pile and (pile.cards or pile.covers)))

    def add(self, seat: int, card: int | None, kind: Kind) -> "State":
        spare = self.has_finished(seat, kind)
        pile = self.pile(seat, kind, spare=spare)
        if pile is None:
            return self.swap(None, Pile(seat, kind, (card,), spare=spare))
        return self.swap(pile, replace(pile, cards=(*pile.cards, card)))

    def remove(self, pile: Pile, card: int | None) -> "State":
        cards = list(pile.cards)
        cards.remove(card)
        passing = tuple(p for p in self.passing if (p.seat, p.card, p.kind) != (pile.seat, card, pile.kind))
        return replace(self.swap(pile, replace(pile, cards=tuple(cards))), passing=passing)
