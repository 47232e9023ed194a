"""A face has come to rest. What could have brought it there?"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.contracts.rulebook import Move
from companion.games.jelly.deck import SETS_TO_WIN
from companion.games.jelly.reader.memory import Memory, Place
from companion.games.jelly.reader.table import SIDEWAYS_DEG, UPRIGHT_DEG, Guess, Table
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.moves import Pile
from companion.games.jelly.rules.rulebook import revocable_for
from companion.games.jelly.rules.state import Step
from companion.games.jelly.rules.turns import up_next
from companion.referee.piles import apartness
from companion.referee.scene import Spot

FARTHEST = 8.0
"""Seats that cost more than this as a card's owner are not considered."""
NUDGE_ALLOWANCE = 4.0
SET_ALLOWANCE = 18.0
"""How much of that cost is forgiven to the owner of a nudged pile, and of a set laid off to the side."""
ASIDE_MM = 55.0
"""A pile turned sideways has been set aside, not knocked askew, when it also moved this far."""
TWIN_S = 0.3
"""No card is carried to another place faster than this."""
WRONG_ARM = 1.0
"""The cost of an arm that came from another player's side. It is only a hint."""


def guesses(table: Table, spot: Spot) -> Iterator[Guess]:
    kind = table.rules.setup.deck.kinds[spot.number]
    owners = table.owners(spot.card, kind)
    pile = table.state.holding(spot.number)
    if pile and _has_twin(table, spot):
        pile = None
    if pile:
        stay = _stay_cost(table, pile, spot, owners.get(pile.seat, 0.0))
        if stay <= FARTHEST:
            yield from _stayed(table, pile, spot, stay)
    for seat, cost in owners.items():
        if cost <= FARTHEST and not (pile and pile.seat == seat):
            memory = _laid(table, seat, kind, spot)
            found = _changed_hands(table, pile, seat, spot) if pile else _turned_up(table, seat, kind, spot)
            if not pile and table.state.holding(spot.number):
                found, memory = map(partial(_as_twin, kind), found), memory.in_doubt(of_cards=True)
            for moves, extra, needs_gone, doubtful in found:
                told = memory.with_alibi(needs_gone, spot.since)
                yield Guess(moves, cost + extra, told.in_doubt(of_cards=False) if doubtful else told)


Way = tuple[tuple[Move, ...], float, frozenset[int], bool]
"""Moves, their cost, the tracks of which one must be gone, and whether they leave the order of play in doubt."""


def _way(*moves: Move, cost: float = 0.0, gone: frozenset[int] = frozenset(), doubtful: bool = False) -> Way:
    return moves, cost, gone, doubtful


def _has_twin(table: Table, spot: Spot) -> bool:
    """Whether the same number lies in plain view somewhere else."""
    others = (other for other in table.scene.spots.values() if other.number == spot.number and other is not spot)
    return any(table.scene.in_view(other) and other.seen > spot.since - TWIN_S for other in others)


def _as_twin(kind: str, way: Way) -> Way:
    """A second card with one number is followed as an unread card of that character."""
    turned_up = m.Deal | m.Draw | m.StealCover | m.Reveal
    moves = tuple(replace(move, card=None, kind=kind) if isinstance(move, turned_up) else move for move in way[0])
    return moves, *way[1:]


def _arm(spot: Spot, seat: int) -> float:
    return 0.0 if spot.by in (None, seat) else WRONG_ARM


def off_turn(table: Table, seat: int, step: Step) -> float:
    """The cost of beginning a turn with a later step. The rules call one foul for it, but it is rarer than that."""
    turn, late = table.state.turn, table.state.late
    if (
        turn is None
        or turn.seat == seat
        or not table.state.stock
        or (late and late.seat == seat and step in late.called)
    ):
        return 0.0
    return 4.0 if step is Step.COVER or seat not in up_next(table.state, table.rules.setup.seats) else 0.0


def _laid(table: Table, seat: int, kind: m.Kind, spot: Spot) -> Memory:
    """A card shows where its pile lies, unless it waits beside a cover or a finished set."""
    pile = table.state.pile(seat, kind)
    if pile and (pile.covers or (table.state.is_complete(pile) and spot.number not in pile.cards)):
        return table.memory
    return table.memory.with_place(Place(seat, kind, spot.card, spot.since))


def _stay_cost(table: Table, pile: Pile, spot: Spot, cost: float) -> float:
    if table.state.is_complete(pile) and table.turned(pile.seat, spot.card) > SIDEWAYS_DEG:
        return max(cost - SET_ALLOWANCE, 0.0)
    place = table.place(pile)
    if place and apartness(place.pose, spot.card.at) < 1.5:
        return 0.0
    return cost + 2 * _arm(spot, pile.seat) * (cost > 0)


def _stayed(table: Table, pile: Pile, spot: Spot, cost: float) -> Iterator[Guess]:
    """It was nudged, came to light again, or went with its pile."""
    memory = table.memory if pile.spare else _laid(table, pile.seat, pile.kind, spot)
    turned, place = table.turned(pile.seat, spot.card), table.place(pile)
    complete = table.state.is_complete(pile)
    moves: tuple[Move, ...] = ()
    if pile.aside and turned < UPRIGHT_DEG and not complete:
        moves = (m.TurnBack(pile.seat, pile.kind),)
    elif turned > SIDEWAYS_DEG and not (pile.aside or pile.spare):
        if complete:
            moves = (m.SetAside(pile.seat, pile.kind),)
        elif place and not pile.covers and _was_carried_aside(table, place, spot):
            moves = (*_made_up_to_a_set(table, pile), m.SetAside(pile.seat, pile.kind))
    yield Guess(moves, cost, memory)


def _was_carried_aside(table: Table, place: Place, spot: Spot) -> bool:
    return table.turned(place.seat, place.pose) < UPRIGHT_DEG and math.dist(place.pose.at, spot.card.at) > ASIDE_MM


def _made_up_to_a_set(table: Table, pile: Pile) -> tuple[Move, ...]:
    """Where we may have missed a card, a pile that its owner treats as a set is one: they can count it."""
    if not isinstance(pile.kind, str):
        return ()
    short = table.state.set_size - len(pile.cards)
    unread = [other for other in table.unread(pile.seat) if not other.covers and len(other.cards) == 1]
    if short <= len(unread):
        return tuple(m.Name(pile.seat, other.kind, None, pile.kind) for other in unread[:short])
    # Nobody wins on a guess: the players are asked instead.
    may_be_off = short <= min(table.memory.unsure, len(pile.cards)) and table.state.sets(pile.seat) < SETS_TO_WIN - 1
    if not pile.counted or may_be_off:
        return (m.Count(pile.seat, pile.kind, table.state.set_size),)
    return ()


def _changed_hands(table: Table, pile: Pile, seat: int, spot: Spot) -> Iterator[Way]:
    state, card = table.state, spot.number
    passing = next((passing for passing in state.passing if passing.card == card), None)
    owed = passing is not None and passing.owed
    in_turn = state.turn and state.turn.seat
    yield _way(m.Steal(seat, pile.seat, card), cost=_arm(spot, seat) + 3.0 * owed + off_turn(table, seat, Step.STEAL))
    undone = revocable_for(state, m.PutBack(pile.seat, card))
    goes_home = undone is not None and isinstance(undone.move, m.Steal) and undone.move.victim == seat
    if not goes_home and (passing or pile.spare or in_turn == pile.seat):
        just_drew = state.turn and in_turn == pile.seat and (pile.spare or state.turn.done == {Step.DRAW})
        stale = 0.0 if owed or just_drew else 2.0 if passing else 3.0
        yield _way(m.Give(pile.seat, seat, card), cost=_arm(spot, pile.seat) + stale)
    for earlier in state.revocable:
        if isinstance(earlier.move, m.Give) and (earlier.move.card, earlier.move.seat) == (card, seat):
            yield _way(m.PutBack(seat, card))
    if undone and isinstance(undone.move, m.Draw):
        yield _way(m.PutBack(pile.seat, card), m.Draw(seat, card), cost=1.0 + _arm(spot, seat), doubtful=True)
    if undone and goes_home:
        played_on = any(isinstance(later, m.Cover) for later in undone.since)
        # With no draw pile, a card that returns to the next player is their steal.
        is_next = seat in up_next(state, table.rules.setup.seats)
        their_steal = is_next and not state.stock
        cost = 2.0 * played_on if undone.rule else 4.0 * (played_on or their_steal)
        # After an unseen draw, the same sight is the victim's own steal.
        drew = bool(table.reaches(table.memory.stock, table.memory.last_move))
        doubtful = not undone.rule and (drew or (spot.by != pile.seat and is_next))
        yield _way(m.PutBack(pile.seat, card), cost=cost + _arm(spot, pile.seat), doubtful=doubtful)


def _turned_up(table: Table, seat: int, kind: str, spot: Spot) -> Iterator[Way]:
    """Nobody has seen this card before: it comes from the draw pile, or was a cover, or lay unread."""
    state, card = table.state, spot.number
    dealing = state.turn is None and seat not in state.dealt
    if dealing:
        yield _way(m.Deal(seat, card))
    else:
        undealt = [] if state.turn else [s for s in table.rules.setup.seats if s not in state.dealt | state.away]
        deals = (m.Deal(other, None) for other in undealt)
        from_nothing = 3.0 * (state.stock == 0)
        yield _way(*deals, m.Draw(seat, card), cost=_arm(spot, seat) + from_nothing, doubtful=bool(undealt))
    for pile in state.piles:
        cover = table.cover(pile)
        if not pile.covers or (cover and table.scene.in_view(cover) and pile.covers == 1):
            continue
        gone = table.cover_tracks(pile) if pile.covers == 1 else frozenset()
        unseen = 0.0 if gone or table.cover_left(pile) is not None else 2.0
        if state.is_complete(pile):
            yield _way(m.Reveal(pile.seat, pile.kind, seat, card), cost=unseen, gone=gone)
            continue
        made_up = _made_up_to_a_set(table, pile)
        if pile.seat != seat:
            cost = unseen + _arm(spot, seat) + off_turn(table, seat, Step.STEAL)
            own_hand = 3.0 * (bool(made_up) and spot.by == pile.seat)
            yield _way(m.StealCover(seat, pile.seat, pile.kind, card), cost=cost + own_hand, gone=gone)
        if made_up and state.sets(pile.seat) < SETS_TO_WIN - 1:
            cost = unseen + (1.0 if spot.by == pile.seat else 6.0 if spot.by == seat else 3.5)
            yield _way(*made_up, m.Reveal(pile.seat, pile.kind, seat, card), cost=cost, gone=gone)
    for drawer in up_next(state, table.rules.setup.seats) if not dealing else []:
        if drawer != seat and state.has_finished(drawer, kind):
            yield _way(m.Draw(drawer, card), m.Give(drawer, seat, card), cost=3.0 + _arm(spot, drawer))
    for earlier in state.revocable:
        if isinstance(earlier.move, m.Bury) and earlier.move.card == card and not earlier.since:
            gift = () if earlier.move.seat == seat else (m.Give(earlier.move.seat, seat, card),)
            yield _way(m.PutBack(earlier.move.seat, card), *gift, cost=-1.0)
    yield from _lay_unread(table, seat, kind, spot)


def _lay_unread(table: Table, seat: int, kind: str, spot: Spot) -> Iterator[Way]:
    card = spot.number
    place = table.memory.place(seat, kind)
    in_its_place = place is not None and apartness(place.pose, spot.card.at) < 1
    for pile in table.state.piles:
        rifled = pile.seat != seat and not pile.counted and table.was_touched(pile, table.memory.last_move)
        if not (None in pile.cards or rifled) or not (pile.kind == kind or isinstance(pile.kind, int)):
            continue
        name = m.Name(pile.seat, pile.kind, card)
        if pile.seat != seat:
            yield _way(name, m.Steal(seat, pile.seat, card), cost=3.0, doubtful=True)
        elif pile.covers and table.apart(pile, spot.card.at) < 1:
            yield _way(name, cost=-1.0)
        else:
            yield _way(name, cost=1.0 if table.apart(pile, spot.card.at) < 1 else 4.0)
    if in_its_place and not table.is_sure(seat):
        yield _way(m.Name(seat, kind, card), cost=6.0 if spot.by in (None, seat) else 2.0)


def renamed(memory: Memory, name: m.Name, kind: str) -> Memory:
    """An unread pile that gets its name keeps its place and its cover."""
    for place in memory.places:
        if place.kind == name.pile != kind:
            memory = memory.with_place(replace(place, kind=kind))
    return memory
