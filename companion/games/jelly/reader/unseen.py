"""Moves that nobody saw arrive, told from what is missing and where hands went."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, takewhile

from companion.games.jelly import moves as m
from companion.games.jelly.mending import off_table
from companion.games.jelly.moves import Pile
from companion.games.jelly.reader.memory import Memory, Place
from companion.games.jelly.reader.table import REACH_MM, SAME_REACH_S, Guess, Table
from companion.games.jelly.state import Revocable, Step, Turn
from companion.games.jelly.turns import is_possible, steps_ahead, steps_owed, up_next
from companion.games.rulebook import Move
from companion.referee.piles import apartness
from companion.referee.scene import Spot
from vision.evidence import Pose

ARRIVAL_S = 0.8
"""How long a card gets to show after the hand that carried it has stopped."""
VANISHED_S = 3.5
"""A card that has left and shown nowhere for this long went somewhere out of sight."""
NO_STOCK_S = 4.0
FEW_CARDS = 6
CARRY_S = 2.0
"""The longest that a card is on its way."""
LIFT_S = 1.0
"""A card is known to have left about this long after it was picked up."""


def overdue(table: Table) -> Guess | None:
    """A move that is certain enough by now, although its card never showed."""
    state = table.state
    if state.revocable and (guess := _put_back(table, state.revocable[-1], patient=True)):
        return guess
    if state.winner is not None:
        return None
    for pile in state.piles:
        if pile.spare and pile.cards:
            guess = _passed_on(table, pile, patient=True)
        elif pile.covers and state.is_complete(pile):
            guess = _revealed(table, pile, patient=True)
        elif isinstance(pile.kind, int) and pile.covers:
            guess = _named_by_its_company(table, pile)
        else:
            continue
        if guess:
            return guess
    return _stock(table)


def unseen_draws_cost(table: Table, moves: Sequence[Move]) -> float:
    """What it adds to unseen draws that too few hands were seen going to the draw pile."""
    if not any(isinstance(move, m.Draw) and move.card is None for move in moves):
        return 0.0
    trips, since = sum(isinstance(move, m.Draw | m.Cover) for move in moves), table.memory.last_move
    if len(table.reaches(table.memory.stock, since - LIFT_S / 2)) >= trips:
        return 0.0
    return 3.5 if table.stock_hidings(since) >= trips else 6.5


def skipped(table: Table) -> Iterator[Guess]:
    """The next move, had it gone unseen."""
    state = table.state
    if state.revocable and (guess := _put_back(table, state.revocable[-1], patient=False)):
        yield guess
    for pile in state.piles:
        if pile.spare and pile.cards and (guess := _passed_on(table, pile, patient=False)):
            yield guess
        if pile.covers and state.is_complete(pile) and (guess := _revealed(table, pile, patient=False)):
            yield guess
    if state.turn is None:
        return
    turns = [state.turn]
    if not steps_owed(state, state.turn):
        turns += [Turn(seat) for seat in up_next(state, table.rules.setup.seats)]
    for turn in turns:
        owed = steps_owed(state, turn)
        for step in steps_ahead(turn):
            if is_possible(state, turn.seat, step):
                yield from _step(table, turn.seat, step)
            if step in owed:
                break


def _step(table: Table, seat: int, step: Step) -> Iterator[Guess]:
    memory, now = table.memory.in_doubt(of_cards=False), table.scene.t
    if step is Step.DRAW:
        kind, memory = _where_it_went(table, seat, memory.stock)
        yield Guess((m.Draw(seat, None, kind),), 3.0, memory)
        return
    for pile in table.state.coverable(seat) if step is Step.COVER else table.state.stealable(seat):
        top = table.top(pile)
        if top and table.scene.in_view(top):
            continue
        lately = top is not None and top.left is not None and top.left > memory.last_move - LIFT_S
        cost = 1.5 if lately else 3.0 if top and top.left is None else 4.0
        place = table.place(pile)
        if not lately and place and table.reaches(place.pose, max(memory.last_move, place.since + SAME_REACH_S)):
            cost -= 1.0
        told = memory.with_alibi(frozenset([top.track] if top else []), now)
        if step is Step.STEAL:
            steal = m.Steal(seat, pile.seat, pile.cards[-1], None if pile.cards[-1] else pile.kind)
            yield Guess((steal,), cost, told.in_doubt(of_cards=True))
        else:
            told = told.with_place(Place(seat, pile.kind, place.pose, now)) if place else told
            yield Guess((m.Cover(seat, seat, pile.kind),), cost, told)
    for pile in table.state.piles if step is Step.STEAL else ():
        cover = table.cover(pile)
        if pile.covers and pile.seat != seat and not (cover and table.scene.in_view(cover)):
            cost = 3.0 if table.cover_left(pile) is not None else 4.5
            kind, told = _where_it_went(table, seat, cover.card if cover else None)
            told = told.with_alibi(table.cover_tracks(pile), now)
            yield Guess((m.StealCover(seat, pile.seat, pile.kind, None, kind),), cost, told)


def _where_it_went(table: Table, seat: int, source: Pose | None) -> tuple[str | None, Memory]:
    """Follow the hand that fetched an unread card. Laid on a pile, or slid under its cover, it matches that pile."""
    memory, scene = table.memory.in_doubt(of_cards=True), table.scene
    fetched = table.reaches(source, memory.last_move - LIFT_S / 2)
    later = (reach for reach in scene.reaches if fetched and reach.t > fetched[-1] and reach.by in (None, seat))
    away = dropwhile(lambda reach: source is not None and math.dist(reach.at, source.at) < REACH_MM, later)
    stops = list(takewhile(lambda reach: scene.nearest_seat(reach.at) == seat and not table.on_stock(reach.at), away))
    if not stops or seat not in scene.seats:
        return None, memory
    for pile in table.state.piles:
        top = table.top(pile)
        if pile.seat != seat or not isinstance(pile.kind, str) or table.state.is_complete(pile):
            continue
        if pile.covers:
            matches = len(stops) > 1 and table.apart(pile, stops[-1].at) < 0.8 < table.apart(pile, stops[0].at)
        else:
            hidden = top is not None and top.left is not None and abs(top.left - stops[0].t) < LIFT_S
            matches = hidden and table.apart(pile, stops[0].at) < 1
        if matches:
            return pile.kind, memory
    pose = Pose(stops[0].at, scene.seats[seat].pose.angle, 0)
    return None, memory.with_place(Place(seat, table.state.unread + 1, pose, stops[0].t))


def _vanished(table: Table, spot: Spot | None) -> float | None:
    """When a card left, unless it is hidden only because another was laid on it."""
    if spot is None or spot.left is None:
        return None
    spots = table.scene.spots.values()
    beneath = table.state.holding(spot.number)
    for other in (other for other in spots if other.since > spot.seen and apartness(spot.card, other.card.at) < 1):
        came_to_light = beneath and other.number in beneath.cards[: beneath.cards.index(spot.number)]
        if not came_to_light and table.state.holding(other.number) in (None, beneath):
            return None
    return spot.left


def _is_due(table: Table, left: float, reaches: list[float]) -> bool:
    return table.scene.t >= (max(left, reaches[-1]) + ARRIVAL_S if reaches else left + VANISHED_S)


def _passed_on(table: Table, pile: Pile, *, patient: bool) -> Guess | None:
    """A spare card has gone: under the draw pile, or straight under somebody's cover."""
    top, card = table.top(pile), pile.cards[-1]
    left = _vanished(table, top)
    if top is None or left is None:
        return None
    to_stock = table.reaches(table.memory.stock, top.seen)
    needy = [table.state.need_pile(seat, pile.kind) for seat in table.state.collecting(pile.kind, but=pile.seat)]
    for other in needy:
        place = table.place(other)
        if place and (reaches := table.reaches(place.pose, top.seen)) and not to_stock:
            if patient and not _is_due(table, left, reaches if other.covers else []):
                return None
            return Guess((m.Give(pile.seat, other.seat, card),), 1.0, table.memory.in_doubt(of_cards=False))
    if patient and not _is_due(table, left, to_stock):
        return None
    memory = table.memory if to_stock else table.memory.in_doubt(of_cards=True)
    return Guess((m.Bury(pile.seat, card),), 0.5, memory)


def _named_by_its_company(table: Table, unread: Pile) -> Guess | None:
    """A card slid under the cover of an unread pile shows what the pile is."""
    for pile in table.state.piles:
        if pile.seat != unread.seat or pile.covers or pile.spare or not isinstance(pile.kind, str):
            continue
        top = table.top(pile)
        left = _vanished(table, top) if len(pile.cards) == 1 else None
        if top and left and ARRIVAL_S < table.scene.t - left < VANISHED_S and table.was_tucked(top, unread):
            return Guess((m.Name(unread.seat, unread.kind, None, pile.kind),), 0.0, table.memory)
    return None


def _revealed(table: Table, pile: Pile, *, patient: bool) -> Guess | None:
    """The cover of a completed pile has gone, and its face never showed."""
    left = table.cover_left(pile)
    if left is None or (patient and table.scene.t < left + VANISHED_S):
        return None
    place = table.place(pile)
    away = [r for r in table.scene.reaches if r.t > left - LIFT_S and not (place and apartness(place.pose, r.at) < 1.5)]
    buried = bool(away) and away[0].t in table.reaches(table.memory.stock, left - LIFT_S)
    to = None if buried else table.scene.nearest_seat(away[0].at) if away else pile.seat
    if to not in (None, *table.rules.setup.seats):
        return None
    return Guess((m.Reveal(pile.seat, pile.kind, to, None),), 3.0, table.memory.in_doubt(of_cards=True))


def _put_back(table: Table, last: Revocable, *, patient: bool) -> Guess | None:
    """A card slid back under a cover, or onto the draw pile, is never seen again: leaving is enough."""
    move, state, memory = last.move, table.state, table.memory
    if not last.rule or any(isinstance(later, m.Cover | m.Steal | m.StealCover) for later in last.since):
        return None
    if isinstance(move, m.Cover):
        pile = state.pile(move.owner, move.pile)
        left = table.cover_left(pile) if pile else None
        if left is None or not (reaches := table.reaches(memory.stock, left - LIFT_S)):
            return None
        return (
            None if patient and not _is_due(table, left, reaches) else Guess((m.PutBack(move.seat, None),), 0.0, memory)
        )
    if not isinstance(move, m.Steal | m.Draw) or move.card is None:
        return None
    spot, pile = table.scene.latest(move.card), state.holding(move.card)
    left = _vanished(table, spot)
    if spot is None or left is None or pile is None or pile.seat != move.seat:
        return None
    home, out_of_sight = memory.stock, True
    if isinstance(move, m.Steal):
        source, place = last.before.holding(move.card), memory.place(move.victim, pile.kind)
        home, out_of_sight = place.pose if place else None, source is not None and source.covers > 0
    reaches = [t for t in table.reaches(home, spot.seen) if t < left + CARRY_S]
    if pile.covers and table.was_tucked(spot, pile):
        return None  # It went under the taker's own cover: the table plays on.
    if not reaches and (pile.covers or not out_of_sight or isinstance(move, m.Draw)):
        return None
    if patient and not _is_due(table, left, reaches if out_of_sight else []):
        return None
    return Guess((m.PutBack(move.seat, move.card),), 0.5, memory if reaches else memory.in_doubt(of_cards=True))


def _stock(table: Table) -> Guess | None:
    stock, state = table.stock_spot(), table.state
    if stock is None:
        return None
    # The more cards there should be, the likelier it is that the top one merely cannot be read.
    patience = NO_STOCK_S * (1 if state.stock <= FEW_CARDS else 4)
    if state.stock and stock.left is not None and table.scene.t > stock.left + patience:
        return Guess((m.Stock(empty=True),), 0.0, replace(table.memory, stock_track=None))
    lasting = stock.left is None and stock.seen > table.memory.last_move + LIFT_S
    if not state.stock and lasting and off_table(table.rules.setup, state.piles):
        return Guess((m.Stock(empty=False),), 0.0, table.memory)
    return None
