"""How a card that was never read gets its name: by showing at last, or by the pile that it is laid on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from companion.contracts.rulebook import Move
from companion.contracts.table import Heap, Offer, Piece, Zone
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.mending import amendment, merged
from companion.games.jelly.rules.moves import Kind, Pile
from companion.games.jelly.rules.state import State
from companion.games.jelly.table.priors import PRIORS
from companion.games.jelly.table.zones import face, renames, zone, zone_of

TurnedUp = m.Deal | m.Draw | m.StealCover | m.Reveal


def offer(state: State, pile: Pile, card: int, kind: str) -> Offer:
    was = zone_of(pile)
    renamed = {} if was.kind else renames(state, pile.kind, kind)
    # A card that is read at once pays nothing for its character, so one that has paid for it is paid back.
    prior = 1 / PRIORS["this-character" if was.kind else "a-new-character"]
    moves: tuple[Move, ...] = (m.Name(pile.seat, pile.kind, card),)
    lands, finished = Piece(renamed.get(was, was), card, True), state.pile(pile.seat, kind)
    if lands.zone == zone(pile.seat, kind, True) and finished and None in finished.cards:  # That would get the name.
        spare = pile if pile.spare else merged(state, pile, kind).pile(pile.seat, kind, spare=True) or pile
        at = spare.cards.index(None)
        named = m.Amend((spare,), (replace(spare, cards=(*spare.cards[:at], card, *spare.cards[at + 1 :])),))
        moves = (named,) if pile.spare else (m.Name(pile.seat, pile.kind, None, kind), named)
    return Offer(moves, lands, prior, apart=PRIORS["beside-its-pile"], renames=renamed)


def matching(
    state: State, moves: tuple[Move, ...], pile: Pile, kind: Kind, prior: float, actor: int | None
) -> Iterator[Offer]:
    """A card is laid on a pile of what seemed another character, and one of the two was never read."""
    *first, move = moves
    if isinstance(kind, int) and isinstance(move, m.Steal | m.Give):
        name, renamed = same_as(state, state.need_pile(getattr(move, "victim", move.seat), kind), pile.kind)
        move, kind = replace(move, kind=pile.kind), pile.kind
    elif isinstance(kind, str) and not (any(pile.cards) or state.is_complete(pile)):
        name, renamed = same_as(state, pile, kind)
        prior *= PRIORS["misnamed"] if isinstance(pile.kind, str) else 1.0
    else:
        return
    lands = face(state, pile.seat, getattr(move, "card", None), kind)
    yield Offer((name, *first, move), lands, prior, actor, 0.0, renamed)


def same_as(state: State, unread: Pile, kind: Kind) -> tuple[Move, dict[Zone, Zone]]:
    """The correction by which a pile that was never read is of this character, and what becomes of the zones."""
    if isinstance(unread.kind, int) and isinstance(kind, str):
        return m.Name(unread.seat, unread.kind, None, kind), renames(state, unread.kind, kind)
    alike = [pile for pile in state.piles if pile.kind == unread.kind] if isinstance(unread.kind, int) else [unread]
    mended = state
    for pile in alike:
        mended = merged(mended, pile, kind)
    return amendment(state, mended), {zone_of(pile): zone(pile.seat, kind) for pile in alike}


def misnamed_sets(state: State, spare: Pile) -> Iterator[tuple[Move, dict[Zone, Zone]]]:
    """The corrections by which a player's lone card is of the character of a set of theirs that was never read."""
    if len(spare.cards) > 1 or spare.covers or spare.spare or not isinstance(spare.kind, str):
        return
    for pile in state.piles:
        if pile.seat == spare.seat and state.is_complete(pile) and not any(pile.cards):
            named = replace(pile, kind=spare.kind), replace(spare, spare=True)
            yield m.Amend((pile, spare), named), {zone_of(pile): zone_of(spare)}


def miscounted(state: State, pile: Pile) -> float:
    """The chance that a pile which seems short is a set. An unread card may be in another pile than we think."""
    short = state.set_size - len(pile.cards)
    if short <= 0 or not isinstance(pile.kind, str):
        return 0.0
    # A set is dealt with as soon as it is made, which is mostly in its player's own turn.
    timely = 1.0 if state.turn is None or state.turn.seat == pile.seat else PRIORS["in-another-s-turn"]
    if not pile.counted:
        return PRIORS["uncounted-set"] * timely
    others = [other for other in state.piles if other.seat == pile.seat and other is not pile]
    unread = sum(other.cards.count(None) for other in others if not other.aside)
    # A set bears out how many unread cards it has, and not that they are the ones which we saw come.
    missed = "card-mistaken" if any(None in other.cards for other in others) else "card-missed"
    unseen = PRIORS["tucked-unseen" if pile.covers or None in pile.cards else missed]
    first = 1 - (1 - PRIORS["card-misplaced"]) ** unread if unread >= short else unseen
    return first * PRIORS["card-misplaced"] ** (short - 1) * timely


def as_a_set(state: State, pile: Pile) -> tuple[m.Count, Heap]:
    """The correction by which a short pile is a set, and the cards that it gains."""
    lacking = (Piece(zone_of(pile), None, True),) * (state.set_size - len(pile.cards))
    return m.Count(pile.seat, pile.kind, state.set_size), lacking


def added_to(state: State, move: Move | None) -> Iterator[Pile]:
    """The pile to which a move has brought its card. One that was not read may have gone to any of that player's."""
    if isinstance(move, TurnedUp | m.Steal | m.Give | m.Name):
        piles = (pile for pile in state.piles if pile.seat == getattr(move, "to", move.seat) and not pile.spare)
        yield from (pile for pile in piles if move.card in (None, *pile.cards))


def restate(made: Sequence[tuple[State, Move]], name: m.Name, kinds: Mapping[int, str]) -> list[Move] | None:
    """Follow the card back from pile to pile, and write its number into each move that carried it."""
    moves: list[Any] = [move for _, move in made]
    holder, found = name.seat, False
    for index in reversed(range(len(made))):
        before, move = made[index]
        if isinstance(move, m.TakeTable) or (isinstance(move, TurnedUp) and isinstance(move.kind, int)):
            return None  # It has other cards under their stand-ins.
        if not isinstance(move, TurnedUp | m.Steal | m.Give) or move.card is not None:
            continue
        kind = move.kind if move.kind is not None else before.unread + 1
        if (getattr(move, "to", move.seat), kind) == (holder, name.pile):
            moves[index], found = replace(move, card=name.card, kind=None), True
            if isinstance(move, TurnedUp):
                break
            holder = getattr(move, "victim", move.seat)
        elif isinstance(name.pile, int) and isinstance(move, TurnedUp) and move.kind is None:
            return None  # It would change the stand-in of this other card.
    else:
        moves = [replace(name, seat=holder), *moves]
    if not found or name.card is None:
        return None
    character = kinds[name.card]
    return [
        move if isinstance(move, m.Name) else
        replace(move, **{part: character for part in ("pile", "kind") if getattr(move, part, None) == name.pile})
        for move in moves
    ]  # fmt: skip
