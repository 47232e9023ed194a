"""A back has come to rest. Backs are all alike, so only its place says what it is."""

import math
from collections.abc import Iterator
from dataclasses import replace

from companion.games.jelly.reader.faces import FARTHEST, NUDGE_ALLOWANCE, WRONG_ARM, off_turn
from companion.games.jelly.reader.memory import Memory, Place
from companion.games.jelly.reader.table import FAR_MORE_CENTRAL, Guess, Table
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.moves import Pile
from companion.games.jelly.rules.state import Step
from companion.referee.scene import Spot

LOOSE = 3.0
"""The cost of a card put down face down for a moment, on no pile."""
JUST_HIDDEN_S = 2.5
NEAR = 1.5
"""A cover this far off its pile, in overlaps, may still be meant for it."""


def guesses(table: Table, spot: Spot) -> Iterator[Guess]:
    memory, at = table.memory, spot.card.at
    as_stock = replace(memory, stock=spot.card, stock_track=spot.track)
    apart = {pile: table.apart(pile, at) for pile in table.state.piles}
    closest = min(apart.values(), default=NEAR)
    if table.on_stock(at) and closest > 0.6:
        yield Guess((), 0.0, as_stock)
        return
    for pile, distance in apart.items():
        if distance < NEAR and not pile.spare:
            yield from _on_pile(table, pile, spot, 6.0 * (distance - closest) + 4.0 * max(distance - 1, 0))
    if closest >= 0.8:
        yield from _elsewhere(table, spot)
        old = frozenset([] if memory.stock_track is None else [memory.stock_track])
        yield Guess((), 2.5, as_stock.with_alibi(old, spot.since))
        was = table.scene.from_middle(memory.stock.at) if memory.stock else math.inf
        if table.scene.from_middle(at) < was / FAR_MORE_CENTRAL:
            # An arm hid the draw pile when we first looked, and we took a cover for it.
            yield Guess((), 0.0, replace(as_stock, strays=(*memory.strays, *old)))
        yield Guess((), LOOSE, replace(memory.in_doubt(of_cards=True), strays=(*memory.strays, spot.track)))


def _covered(table: Table, pile: Pile, spot: Spot) -> Memory:
    return table.memory.with_place(Place(pile.seat, pile.kind, spot.card, spot.since, spot.track))


def _on_pile(table: Table, pile: Pile, spot: Spot, cost: float) -> Iterator[Guess]:
    state, memory = table.state, _covered(table, pile, spot)
    if pile.covers:
        old = table.cover(pile)
        fresh = old is not None and _came_from_stock(table, spot)
        yield Guess((), cost + 6.0 * fresh, memory)
        if not fresh:
            return
    elif (top := table.top(pile)) and top.left is not None and not table.faces(pile):
        cost += 3.0 * (top.left < spot.since - JUST_HIDDEN_S)  # The pile seems to have left this place before.
    for seat in {pile.seat, state.turn.seat if state.turn else pile.seat}:
        arm = 0.0 if spot.by in (None, seat) else WRONG_ARM
        yield Guess((m.Cover(seat, pile.seat, pile.kind),), cost + arm + off_turn(table, seat, Step.COVER), memory)
    for earlier in state.revocable:
        move = earlier.move
        if isinstance(move, m.Cover) and (move.owner, move.pile) != (pile.seat, pile.kind):
            source = state.pile(move.owner, move.pile)
            if source and source.covers:
                moved = (m.PutBack(move.seat, None), m.Cover(move.seat, pile.seat, pile.kind))
                yield Guess(moved, cost + 1.0, memory.with_alibi(table.cover_tracks(source), spot.since))
        elif isinstance(move, m.StealCover) and (move.victim, move.pile) == (pile.seat, pile.kind):
            taken = table.scene.latest(move.card) if move.card is not None else None
            gone = frozenset([taken.track] if taken else [])
            long_gone = taken is not None and taken.left is not None and taken.left < spot.since - JUST_HIDDEN_S / 2
            told = memory.in_doubt(of_cards=False).with_alibi(gone, spot.since)
            yield Guess((m.PutBack(move.seat, move.card),), cost + 1.0 + 8.0 * long_gone, told)


def _came_from_stock(table: Table, spot: Spot) -> bool:
    """Whether a player who has yet to cover has just fetched a card, as opposed to nudging a cover."""
    turn = table.state.turn
    fetched = table.reaches(table.memory.stock, max(table.memory.last_move, spot.since - 2.5))
    return turn is not None and len(turn.done) == 2 and spot.by == turn.seat and bool(fetched)


def _elsewhere(table: Table, spot: Spot) -> Iterator[Guess]:
    """Where no pile was: a pile was moved with its cover, or covered as it was moved, or was never read."""
    owners = table.owners(spot.card, None)
    for pile in table.state.piles:
        cost = max(owners.get(pile.seat, FARTHEST) - NUDGE_ALLOWANCE, 0.0)
        if cost >= FARTHEST or pile.spare:
            continue
        memory = _covered(table, pile, spot)
        if pile.covers:
            cover = table.cover(pile)
            if cover is None or not table.scene.in_view(cover):
                unsure = 0.0 if table.cover_left(pile) is not None else 1.5
                yield Guess((), cost + unsure, memory.with_alibi(table.cover_tracks(pile), spot.since))
            continue
        faces = table.faces(pile)
        if not any(table.scene.in_view(face) for face in faces):
            moved = 0.5 if isinstance(pile.kind, int) else 2.0
            gone = frozenset(face.track for face in faces)
            yield Guess((m.Cover(pile.seat, pile.seat, pile.kind),), cost + moved, memory.with_alibi(gone, spot.since))
