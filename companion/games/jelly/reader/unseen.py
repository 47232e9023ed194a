"""Steps of a turn that nobody saw, told from what is missing and where hands went."""

import math
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile

from companion.contracts.rulebook import Move
from companion.games.jelly.reader.memory import Memory, Place
from companion.games.jelly.reader.table import PICK_UP_S, REACH_MM, SAME_REACH_S, Guess, Table
from companion.games.jelly.reader.vanished import vanished
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.state import Step, Turn
from companion.games.jelly.rules.turns import is_possible, steps_ahead, steps_owed, up_next
from vision.evidence import Pose


def unseen_draws_cost(table: Table, moves: Sequence[Move]) -> float:
    """What it adds to unseen draws that too few hands were seen going to the draw pile."""
    if not any(isinstance(move, m.Draw) and move.card is None for move in moves):
        return 0.0
    trips, since = sum(isinstance(move, m.Draw | m.Cover) for move in moves), table.memory.last_move
    if len(table.reaches(table.memory.stock, since - PICK_UP_S)) >= trips:
        return 0.0
    return 3.5 if table.stock_hidings(since) >= trips else 6.5


def stock_tells_otherwise(table: Table, moves: Sequence[Move]) -> bool:
    """Whether more hands went to the draw pile than these moves explain, or none for a card said to come from it."""
    trips, since = sum(isinstance(move, m.Deal | m.Draw | m.Cover) for move in moves), table.memory.last_move
    fetched = len(table.reaches(table.memory.stock, since))
    if fetched > trips + 1:
        return True
    if isinstance(last := moves[-1], m.StealCover) and fetched > trips:
        # A card that is new to the table came from where the hand went.
        place = table.memory.place(last.victim, last.pile)
        return not (place and table.reaches(place.pose, since))
    if not isinstance(moves[-1], m.Draw) or table.reaches(table.memory.stock, since - PICK_UP_S):
        return False
    # A hand may pick a card up in passing, but not without hiding the pile.
    stock = table.stock_spot()
    passed = stock is None or stock.obscured > since - PICK_UP_S or table.stock_hidings(since - PICK_UP_S) > 0
    return not passed or _may_have_stolen(table, moves[-1].seat)


def _may_have_stolen(table: Table, seat: int) -> bool:
    """Whether a card that is new to the table may be another player's cover, or one of theirs that was never read."""
    since = table.memory.last_move
    if not table.went_to_others(seat, since):
        return False
    hiding = (pile for pile in table.state.piles if pile.seat != seat and (pile.covers or None in pile.cards))
    covers = (table.cover(pile) for pile in hiding)
    return bool(table.memory.misses) or not all(cover and table.scene.in_view(cover) for cover in covers)


def skipped(table: Table) -> Iterator[Guess]:
    """The next move, had it gone unseen."""
    state = table.state
    yield from vanished(table, patient=False)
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
        lately = top is not None and top.left is not None and top.left > memory.last_move - 2 * PICK_UP_S
        cost = 1.5 if lately else 3.0 if top and top.left is None else 4.0
        place = table.place(pile)
        if not lately and place and table.reaches(place.pose, max(memory.last_move, place.since + SAME_REACH_S)):
            cost -= 1.0
        elif top is None and step is Step.STEAL:
            cost += 3.5  # An unread card leaves no trace but the hand that took it.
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
            left = table.cover_left(pile)
            # A cover that went before the last card arrived is more likely to be that card.
            cost = 4.5 if left is None else 3.0 if left > memory.last_move else 5.5
            kind, told = _where_it_went(table, seat, cover.card if cover else None)
            told = told.with_alibi(table.cover_tracks(pile), now)
            yield Guess((m.StealCover(seat, pile.seat, pile.kind, None, kind),), cost, told)


def _where_it_went(table: Table, seat: int, source: Pose | None) -> tuple[str | None, Memory]:
    """Follow the hand that fetched an unread card. Laid on a pile, or slid under its cover, it matches that pile."""
    memory, scene = table.memory.in_doubt(of_cards=True), table.scene
    fetched = table.reaches(source, memory.last_move - PICK_UP_S)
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
            hidden = top is not None and top.left is not None and abs(top.left - stops[0].t) < 2 * PICK_UP_S
            matches = hidden and table.apart(pile, stops[0].at) < 1
        if matches:
            return pile.kind, memory
    pose = Pose(stops[0].at, scene.seats[seat].pose.angle, 0)
    return None, memory.with_place(Place(seat, table.state.unread + 1, pose, stops[0].t))
