"""Jelly's zones: the draw pile, and each player's pile of each character, with its cover."""

from functools import cache
from typing import cast

from companion.contracts.table import MANY, Heap, Piece, Zone
from companion.games.jelly.rules.moves import Kind, Pile
from companion.games.jelly.rules.state import State

STOCK = Zone("stock", endless=True)


@cache
def zone(seat: int, kind: Kind, spare: bool = False) -> Zone:
    name = f"{seat} {kind!r}{' spare' * spare}"
    return Zone(name, seat, kind if isinstance(kind, str) else None, (seat, kind, spare))


def zone_of(pile: Pile) -> Zone:
    return zone(pile.seat, pile.kind, pile.spare)


def pile_in(state: State, place: Zone) -> Pile | None:
    if place.key is None:
        return None
    seat, kind, spare = cast(tuple[int, Kind, bool], place.key)
    return state.pile(seat, kind, spare=spare)


def face(state: State, seat: int, card: int | None, kind: Kind) -> Piece:
    """A card that a player receives."""
    return Piece(zone(seat, kind, state.has_finished(seat, kind)), card, True)


def renames(state: State, unread: Kind, kind: str) -> dict[Zone, Zone]:
    """What becomes of the piles of an unread character once it has a name."""
    return {
        zone_of(pile): zone(pile.seat, kind, state.has_finished(pile.seat, kind) and not pile.covers)
        for pile in state.piles
        if pile.kind == unread
    }


def holdings(state: State) -> dict[Zone, Heap]:
    found: dict[Zone, Heap] = {STOCK: (Piece(STOCK, MANY),)}
    for pile in state.piles:
        place = zone_of(pile)
        found[place] = (*(Piece(place, card, True) for card in pile.cards), *[Piece(place)] * pile.covers)
    return found
