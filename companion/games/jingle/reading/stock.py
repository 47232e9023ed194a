"""Watches the stock. A draw changes nothing on the table, so all there is to see is a hand."""

import math

from companion.games.jingle.reading.draft import Deed, Draft, most_named
from companion.games.jingle.reading.memory import Dip, Memory
from companion.games.jingle.rules import moves, public
from companion.games.jingle.rules.state import DRAW, Action
from companion.referee.scene import Spot
from vision.evidence import Point, Reached

STOCK_MM = 62.0
"""Fingertips, or a back, this near the stock are at it."""
ONE_DIP_S = 0.65
"""Hands at the stock less far apart than this are one. Raising it joins the two halves of a quick draw."""
DRAW_S = 3.5
"""The two halves of one draw are at most this far apart."""
DRAWN_S = 0.5
"""After the second dip, in which the hand may yet turn out to be dealing to the market."""
SHUFFLE_S = 1.5
"""A stock that was away for longer than this was shuffled, not drawn from."""
NEARLY_OUT = 3
"""Cards by which our count of the stock may be too high."""
MOST_DIPS = 24


def with_reach(memory: Memory, reach: Reached) -> Memory | None:
    """The memory with one more hand at the stock, if that is where it went."""
    if memory.stock is None or (apart := math.dist(reach.at, memory.stock)) > STOCK_MM:
        return None
    others = [slot.at for slot in memory.slots] + ([memory.discards] if memory.discards else [])
    if any(math.dist(reach.at, other) < apart for other in others):
        return None
    dips = memory.dips[-MOST_DIPS:]
    if dips and reach.t - dips[-1].t < ONE_DIP_S and dips[-1].by in (reach.by, None):
        return None
    return memory.changed(dips=(*dips, Dip(reach.t, reach.by)), wake=-math.inf)


def dips_by(draft: Draft, seat: int, until: float = math.inf) -> list[Dip]:
    """The hands at the stock that may have been this player's."""
    return [dip for dip in draft.memory.dips if dip.by in (seat, None) and dip.t <= until]


def draw(draft: Draft, seat: int, until: float, *, seen: bool = True) -> None:
    """Make a stock draw, and use up the hands that went to the stock for it."""
    dips = dips_by(draft, seat, until)
    seen = seen and (len(dips) >= DRAW or (bool(dips) and not strayed(draft, seat, until)))
    draft.play(moves.Draw(seat, public.drawable(draft.cards, draft.state), seen))
    draft.remember(muddled=draft.memory.muddled or not dips)
    # With two players and a forgotten marker, the later hands can belong to the same player's next turn.
    used = [dip for dip in dips if dip.t <= dips[0].t + DRAW_S]
    draft.remember(dips=tuple(dip for dip in draft.memory.dips if dip not in used))


def strayed(draft: Draft, seat: int, until: float) -> bool:
    """Whether a player's hand went somewhere in this turn that a draw and its discards do not take it."""
    memory, scene = draft.memory, draft.scene
    markers = [spot.card.at for spot in (memory.marker, draft.latest_marker()) if spot]
    usual: list[Point] = [*markers, *filter(None, (memory.stock, memory.discards))]
    return any(
        memory.began < reach.t < until
        and reach.by in (seat, None)
        and all(math.dist(reach.at, place) > STOCK_MM for place in usual)
        for reach in scene.reaches
    )


def watch_shuffle(draft: Draft) -> None:
    for spot in draft.fresh(draft.backs):
        draft.done_with(spot)
        memory = draft.memory
        if _is_new_stock(draft, spot):
            reshuffle(draft)
            draft.remember(dips=tuple(dip for dip in memory.dips if abs(dip.t - spot.since) > SHUFFLE_S / 2))
        elif memory.stock and math.dist(spot.card.at, memory.stock) > STOCK_MM and not _was_moved(draft, spot):
            continue
        draft.remember(stock=spot.card.at, back=spot)


def _was_moved(draft: Draft, spot: Spot) -> bool:
    back = draft.memory.back
    return back is not None and back.left is not None and not draft.before_seat(spot)


def _is_new_stock(draft: Draft, spot: Spot) -> bool:
    memory = draft.memory
    places = filter(None, (memory.stock, memory.discards))
    if not draft.state.discards or (
        memory.top and memory.top.left is None and memory.top.seen >= spot.since - SHUFFLE_S
    ):
        return False
    if not any(math.dist(spot.card.at, place) <= STOCK_MM for place in places) and not _was_moved(draft, spot):
        return False
    away = memory.back is not None and spot.since - (memory.back.left or spot.since) > SHUFFLE_S
    out = public.stock(draft.cards, draft.state) <= NEARLY_OUT
    # With no card known on the discards, their going cannot be seen, so both the other signs are needed.
    return away or (out and memory.top is not None and spot.since - memory.top.seen < 10 * SHUFFLE_S)


def reshuffle(draft: Draft) -> None:
    draft.play(moves.Reshuffle())
    draft.remember(pile=frozenset(), top=None, spent=())


def notice_missed_shuffle(draft: Draft) -> None:
    """At the end of a turn: the stock ran out and the discards went, though the new stock was never read."""
    back, top = draft.memory.back, draft.memory.top
    gone = back and back.left is not None and top and top.left is not None and top.left > back.left
    if gone and draft.state.discards > NEARLY_OUT and not public.stock(draft.cards, draft.state):
        reshuffle(draft)
        draft.remember(back=None, muddled=True)


def watch(draft: Draft) -> Deed | None:
    """Two hands at the stock are a draw. One may be a feint, and waits for the end of the turn."""
    dips, turn = draft.memory.dips, draft.state.turn
    if len(dips) < DRAW or draft.memory.laid:
        return None
    first, last = dips[-DRAW:]
    by = most_named((first.by, last.by))
    if last.t - first.t > DRAW_S or (by is None and first.by != last.by):
        return None
    expected = turn.action is None and by in (turn.seat, None)
    passed = (
        not draft.marker_steady(first.t) and (turn.action or dips_by(draft, turn.seat)) and by not in (turn.seat, None)
    )
    if not (expected or passed) or not draft.waited(last.t, DRAWN_S):
        return None
    if any(slot.emptied and slot.spot and (slot.spot.left or 0) >= draft.memory.began for slot in draft.memory.slots):
        return None
    return Deed(lambda draft, seat: draw(draft, seat, last.t), first.t - ONE_DIP_S, by)


def finish_mixed_draw(draft: Draft, until: float) -> None:
    """One card from the market, and then a hand at the stock that dealt nothing."""
    turn, dips = draft.state.turn, draft.memory.dips
    if turn.action is Action.MARKET and public.owes_second_card(draft.cards, draft.state):
        if any(dip.by == turn.seat and dip.t <= until for dip in dips) and not draft.memory.muddled:
            draft.play(moves.Draw(turn.seat, 1, seen=False))
        draft.remember(muddled=draft.memory.muddled or bool(dips))
