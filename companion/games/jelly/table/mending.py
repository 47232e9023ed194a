"""What it can mean that a card is not where the game has it: the game was wrong, and is put right."""

from collections.abc import Iterator
from dataclasses import replace

from companion.contracts.table import Offer, Piece, Zone
from companion.games.jelly.rules.mending import amendment
from companion.games.jelly.rules.moves import Amend, Pile
from companion.games.jelly.rules.state import State
from companion.games.jelly.table import naming
from companion.games.jelly.table.priors import PRIORS
from companion.games.jelly.table.zones import face, zone_of

NOWHERE = Piece(Zone("nowhere", endless=True, hidden=True))


def offers(state: State, pile: Pile, piece: Piece, to: int | None) -> Iterator[Offer]:
    """A cover belongs to another of its player's piles, or a card that was never read was never there."""
    if piece.up and to == pile.seat and not pile.spare:
        yield from _joining(state, pile, piece)
    if piece.number is not None:
        return
    cards = list(pile.cards)
    if piece.up and None in cards:
        cards.remove(None)
    less = replace(pile, cards=tuple(cards), covers=pile.covers - (not piece.up))
    mended = state.swap(pile, less)
    if to is None:
        prior = PRIORS["card-misplaced" if piece.up else "never-there"]
        yield Offer((amendment(state, mended),), NOWHERE, prior, borne_out=False)
        if not piece.up:
            yield Offer((amendment(state, mended),), NOWHERE, PRIORS["cover-lost"], borne_out=True)
    for other in mended.coverable(pile.seat) if to == pile.seat and not piece.up else ():
        if other is not less:
            moved = amendment(state, mended.swap(other, replace(other, covers=1)))
            yield Offer((moved,), Piece(zone_of(other)), PRIORS["cover-moved"], to, 0.0)


def on_unseen_pile(state: State, pile: Pile) -> Offer:
    """Nobody covers the bare table, so this pile's cover has gone on a card that the game has missed."""
    unseen = Pile(pile.seat, state.unread + 1, (None,), covers=1)
    mended = state.swap(pile, replace(pile, covers=pile.covers - 1)).swap(None, unseen)
    return Offer((amendment(state, mended),), Piece(zone_of(unseen)), PRIORS["pile-unseen"])


def under_unseen_cover(state: State, pile: Pile) -> Offer:
    mended = state.swap(pile, replace(pile, covers=1))
    return Offer((amendment(state, mended),), Piece(zone_of(pile)), PRIORS["cover-unseen"])


def found_under_cover(state: State, pile: Pile, card: int, kind: str) -> Offer | None:
    """A card shows that went under this pile's cover unseen, or that was taken to have gone to this pile unread."""
    lands = face(state, pile.seat, card, kind)
    if pile.kind == kind and pile.covers:
        mended, prior = state.add(pile.seat, card, kind), PRIORS["tucked-unseen"]
    elif pile.cards == (None,) and not state.pile(pile.seat, kind):
        named = Amend((pile,), (replace(pile, kind=kind, cards=(card,)),))
        return Offer((named,), lands, PRIORS["card-misplaced"], renames={zone_of(pile): lands.zone})
    elif None in pile.cards and pile.covers:
        mended, prior = state.remove(pile, None).add(pile.seat, card, kind), PRIORS["card-misplaced"]
    else:
        return None
    return Offer((amendment(state, mended),), lands, prior)


def _joining(state: State, pile: Pile, piece: Piece) -> Iterator[Offer]:
    """A face is laid on another pile of its player's. If one of the two was never read, it is of the other's kind."""
    prior = PRIORS["this-character"] * (PRIORS["beside-its-pile"] if len(pile.cards) + pile.covers > 1 else 1.0)
    for other in (other for other in state.piles if other.seat == pile.seat and not other.spare):
        unread, known = (pile, other.kind) if isinstance(pile.kind, int) else (other, pile.kind)
        if isinstance(unread.kind, int) and other is not pile and not state.has_finished(pile.seat, known):
            name, renamed = naming.same_as(state, unread, known)
            lands = piece._replace(zone=renamed.get(piece.zone, piece.zone))
            yield Offer((name,), lands, prior, pile.seat, 0.0, renamed, borne_out=None if piece.number else True)
