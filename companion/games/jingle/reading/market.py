"""Watches the market: cards taken, gaps filled, and the whole row cleared and dealt again."""

import math

from companion.games.jingle.deck import BUBBLE
from companion.games.jingle.reading import hands, stock
from companion.games.jingle.reading.draft import HAND_MM, Deed, Draft
from companion.games.jingle.reading.memory import Slot
from companion.games.jingle.rules import moves, public
from companion.games.jingle.rules.cards import Card
from companion.games.jingle.rules.state import MARKET_SIZE, STALE_WILDS
from companion.referee.scene import Spot

SLOT_MM = 45.0
"""A card this near a place in the market lies in it."""
ROW_MM = 115.0
"""A card this near lies in the same row, as when the others are slid along to close a gap."""
COVER_MM = 100.0
"""A card this near another can lie over its sticker."""
TAKE_S = 0.7
"""A card must stay away this long to be taken. Raising it delays takes, and mistakes fewer slow nudges for them."""
DEAL_S = 2.5
"""From a hand at the stock to its card lying in the market, at most."""
HANDFUL_S = 0.4
"""Cards that leave this close together left in one hand."""
CLEARED = 3
"""So many cards gone at once are a refresh and not a draw."""
DEALT_S = 4.0
"""A pause this long ends the dealing of a new market."""


def watch(draft: Draft) -> Deed | None:
    for spot in draft.fresh(draft.cards.playing):
        if _follow(draft, spot):
            continue
        at = _slot_for(draft, spot)
        if at is None:
            if any(slot.lifted for slot in draft.memory.slots) and draft.memory.clearing is None:
                break
            hands.lay(draft, spot)
        elif deed := _arrive(draft, at, spot):
            return deed
    if sum(slot.emptied for slot in draft.memory.slots) >= CLEARED and draft.memory.clearing is None:
        draft.remember(clearing=draft.scene.t)
    if draft.memory.clearing is not None:
        _refresh(draft, draft.memory.clearing)
        return None
    for at, slot in enumerate(draft.memory.slots):
        if slot.emptied and _is_taken(draft, slot):
            return _take(draft, at, proven=False)
    return None


def is_open(draft: Draft) -> bool:
    """Whether a hand that goes to the stock now goes there for the market."""
    memory = draft.memory
    waiting = any(slot.gap and slot.since >= memory.began for slot in memory.slots)
    return waiting or (memory.clearing is not None and memory.clearing >= memory.began)


def is_unsettled(draft: Draft) -> bool:
    """Whether a card may have left the market in this turn that no move accounts for, or its place is unfilled."""
    slots, began = draft.memory.slots, draft.memory.began
    gone = (slot.spot for slot in slots if slot.spot and (slot.spot.left or -math.inf) >= began)
    unread_touched = any(not slot.spot and draft.scene.reached(slot.at, HAND_MM, began) for slot in slots)
    return is_open(draft) or unread_touched or not all(_is_covered(draft, spot) for spot in gone)


def close_gaps(draft: Draft, until: float) -> None:
    """A gap to which a hand went from the stock holds a card that could not be read."""
    for at, slot in enumerate(draft.memory.slots):
        if slot.gap and slot.since >= draft.memory.began and _dealt_to(draft, slot, until):
            _fill(draft, at, None)
            draft.remember(muddled=True)  # It may be the card that was taken, put back.


def open_gaps(draft: Draft) -> None:
    """Of the places in which no card is read, those that the state has no card for are gaps."""
    missing = len(draft.memory.slots) - len(draft.state.market)
    unread = [(at, slot) for at, slot in enumerate(draft.memory.slots) if slot.spot is None]
    for at, slot in unread[: max(0, missing)]:
        _set(draft, at, slot._replace(gap=True))


def _dealt_to(draft: Draft, slot: Slot, until: float) -> bool:
    return _visited(draft, slot, until) or any(slot.since < dip.t < until for dip in draft.memory.dips)


def _visited(draft: Draft, slot: Slot, until: float) -> bool:
    return any(reach.t < until for reach in draft.scene.reached(slot.at, HAND_MM, slot.since + TAKE_S))


def _set(draft: Draft, at: int, slot: Slot) -> None:
    slots = draft.memory.slots
    draft.remember(slots=(*slots[:at], slot, *slots[at + 1 :]))


def _may_be_stale(draft: Draft) -> bool:
    wilds = draft.cards.count(BUBBLE, draft.state.market)
    return wilds + draft.state.market.count(None) >= STALE_WILDS and wilds >= STALE_WILDS - 1


def _follow(draft: Draft, spot: Spot) -> bool:
    """Deal with a market card that has come to rest again. False for any other card, and for one that was taken."""
    memory = draft.memory
    same = [at for at, slot in enumerate(memory.slots) if slot.spot and slot.spot.number == spot.number]
    if not same:
        return False
    at = min(same, key=lambda at: math.dist(memory.slots[at].at, spot.card.at))
    slot = memory.slots[at]
    if slot.spot and slot.spot.left is None and math.dist(slot.at, spot.card.at) > SLOT_MM:
        # Its old place has not been seen empty, so this may be a second card with the same sticker.
        if slot.spot.seen > spot.since + TAKE_S:
            return False
        if not draft.waited(spot.since, DEAL_S):
            return True
    in_row = any(math.dist(other.at, spot.card.at) <= SLOT_MM for other in memory.slots)
    clearing = memory.clearing is not None or _may_be_stale(draft)
    discarded = hands.on_discards(draft, spot) or (
        clearing and draft.by_stock(spot) and not _in_line(memory.slots, spot)
    )
    if in_row or not (discarded or draft.before_seat(spot)):
        for other, free in enumerate(memory.slots):
            if other != at and (free.gap or free.emptied) and math.dist(free.at, spot.card.at) <= SLOT_MM:
                # It was slid along into a gap, and the gap is now where it lay.
                _set(draft, other, free._replace(at=slot.at))
        _set(draft, at, Slot(spot.card.at, slot.since, spot))
    elif discarded and clearing:
        _set(draft, at, slot._replace(lifted=True))
        draft.remember(clearing=memory.clearing or draft.scene.t)
        hands.note_top(draft, spot)
    else:
        _set(draft, at, slot._replace(lifted=True))
        return False
    draft.done_with(spot)
    return True


def _slot_for(draft: Draft, spot: Spot) -> int | None:
    slots = draft.memory.slots
    nearest = sorted(range(len(slots)), key=lambda at: math.dist(slots[at].at, spot.card.at))
    if not nearest or (apart := math.dist(slots[nearest[0]].at, spot.card.at)) > ROW_MM:
        return None
    if apart > SLOT_MM and (hands.on_discards(draft, spot) or draft.before_seat(spot) or not _in_line(slots, spot)):
        return None
    under = slots[nearest[0]].spot
    if apart <= SLOT_MM and not (under and under.left is None and under.seen >= spot.since):
        return nearest[0]
    return next((at for at in nearest if slots[at].gap or slots[at].guessed or slots[at].emptied), None)


def _in_line(slots: tuple[Slot, ...], spot: Spot) -> bool:
    one, other = max(((a.at, b.at) for a in slots for b in slots), key=lambda ends: math.dist(*ends))
    row = complex(*other) - complex(*one)
    return not row or abs(((complex(*spot.card.at) - complex(*one)) / row).imag * abs(row)) <= SLOT_MM


def _arrive(draft: Draft, at: int, spot: Spot) -> Deed | None:
    """A card that was not in the market lies in it now."""
    overdue = draft.state.discards > 0 and public.stock(draft.cards, draft.state) <= stock.NEARLY_OUT
    if overdue and spot.number in draft.memory.pile:
        stock.reshuffle(draft)
    slot, rewind = draft.memory.slots[at], draft.state.rewind
    if draft.memory.clearing is not None:
        _set(draft, at, Slot(spot.card.at, spot.since, spot))
    elif rewind and isinstance(rewind.action, moves.Take) and rewind.action.card == spot.number:
        draft.play(moves.TakeBack())
        _set(draft, at, Slot(spot.card.at, spot.since, spot))
        draft.remember(dips=())
    elif slot.spot:
        return _take(draft, at, proven=True)
    elif slot.gap:
        # A hand that came to the gap well before this card may have dealt and taken another that was never read.
        draft.remember(muddled=draft.memory.muddled or _visited(draft, slot, spot.since - DEAL_S / 2))
        _fill(draft, at, spot)
    elif _was_replaced(draft, slot, spot):
        return _take(draft, at, proven=False)
    else:
        _agree(draft)
        if None in draft.state.market:
            draft.play(moves.NameMarketCard(spot.number))
        _set(draft, at, Slot(spot.card.at, spot.since, spot))
    draft.done_with(spot)
    return None


def _was_replaced(draft: Draft, slot: Slot, spot: Spot) -> bool:
    """Whether a card where an unread one lay is a new one, and not the same one read at last."""
    since = max(slot.since, spot.since - 2 * DEAL_S)
    early = any(reach.t < spot.since - DEAL_S / 2 for reach in draft.scene.reached(slot.at, HAND_MM, since))
    return early or any(dip.t > max(since, spot.since - DEAL_S) for dip in draft.memory.dips)


def _fill(draft: Draft, at: int, spot: Spot | None) -> None:
    slot = draft.memory.slots[at]
    _agree(draft)
    draft.play(moves.Refill(spot.number if spot else None))
    _set(draft, at, Slot(spot.card.at, spot.since, spot) if spot else Slot(slot.at, draft.scene.t))
    since = max(slot.since, spot.since - DEAL_S) if spot and slot.since < draft.memory.began else slot.since - DEAL_S
    draft.remember(dips=tuple(dip for dip in draft.memory.dips if dip.t < since or (spot and dip.t > spot.since)))


def _is_taken(draft: Draft, slot: Slot) -> bool:
    """A card that is merely gone may have been knocked aside, so it takes a refill to make a foul of that."""
    assert slot.spot
    left, state = slot.spot.left or draft.scene.t, draft.state
    if slot.lifted:
        return True
    putting_right = state.open_foul == "market-limit" and state.turn.taken
    if putting_right or _may_be_stale(draft) or left < draft.memory.began - TAKE_S:
        return False
    if _is_covered(draft, slot.spot) or _went_with_others(draft, slot.spot):
        return False
    card = slot.spot.number if slot.spot.number in state.market else None
    if card and not draft.rules.apply(state, moves.Take(state.turn.seat, card)).fouls:
        return draft.due(left, DEAL_S if is_open(draft) else TAKE_S)
    dips = [dip.t for dip in draft.memory.dips if dip.t > left]
    return bool(dips) and draft.due(dips[0], DEAL_S)


def _went_with_others(draft: Draft, spot: Spot) -> bool:
    """Whether its neighbours went in the same handful, as when the table is cleared."""
    return any(
        abs((other.left or 0) - (spot.left or 0)) <= HANDFUL_S and math.dist(other.card.at, spot.card.at) < 2 * ROW_MM
        for other in draft.scene.departed
        if other is not spot and draft.scene.latest(other.number) is other
    )


def _is_covered(draft: Draft, spot: Spot) -> bool:
    """Whether a card came to lie over this one just as it went out of sight."""
    return any(
        abs(other.since - (spot.left or 0)) <= TAKE_S and math.dist(other.card.at, spot.card.at) < COVER_MM
        for other in (*draft.scene.spots.values(), *draft.scene.departed)
        if other.number in draft.cards.playing and other is not spot
    )


def _take(draft: Draft, at: int, *, proven: bool) -> Deed:
    slot = draft.memory.slots[at]
    spot, now = slot.spot, draft.scene.t
    # A card that went out of sight long before its place was filled may have been knocked aside, and taken later.
    left = spot.left if spot else None
    dealt = any(dip.t > (left or now) for dip in draft.memory.dips)
    if left and now - left > DEAL_S * (2 if dealt else 1.4):
        left = None
    t = left or now - DEAL_S
    unfilled = any(other.gap and other.since >= draft.memory.began for other in draft.memory.slots)

    def do(draft: Draft, seat: int) -> None:
        close_gaps(draft, t - TAKE_S)
        _agree(draft)
        card: Card = spot.number if spot else next(card for card in draft.state.market if not isinstance(card, int))
        draft.play(moves.Take(seat, card))
        _set(draft, at, Slot(slot.at, max(t, draft.memory.began), gap=True))
        draft.remember(muddled=draft.memory.muddled or left is None or t < draft.memory.began - DEAL_S)

    hint = draft.arm(slot.at, t - TAKE_S, spot.taken_by if spot and left else None)
    return Deed(
        do, t, hint, proven=proven and bool(left) and not unfilled and t >= draft.memory.began, places=(slot.at,)
    )


def _refresh(draft: Draft, since: float) -> None:
    slots, back = draft.memory.slots, draft.memory.back
    dealt = [slot for slot in slots if slot.spot and slot.since >= since and slot.spot.number not in draft.state.market]
    if not dealt and not any(slot.emptied for slot in slots):
        draft.remember(clearing=None)
    if len(dealt) < len(slots):
        if len(dealt) < CLEARED - 1:
            return
        last = max(slot.since for slot in dealt)
        paused = back is None or back.left is None or draft.closing > last
        if not (any(slot.emptied for slot in dealt) or (paused and draft.due(_last_sign(draft, last), DEALT_S))):
            return
    slots = tuple(slot if slot in dealt else Slot(slot.at, draft.scene.t) for slot in slots)
    swept = {card for card in draft.state.market if isinstance(card, int)}
    draft.play(moves.Refresh(tuple(slot.spot.number if slot.spot else None for slot in slots)))
    laid = tuple(card for card in draft.memory.laid if not (card.discarded and card.spot.since >= since - DEALT_S))
    dips = tuple(dip for dip in draft.memory.dips if dip.t < since)
    draft.remember(slots=slots, clearing=None, dips=dips, laid=laid, pile=draft.memory.pile | swept, wake=-math.inf)


def _last_sign(draft: Draft, dealt: float) -> float:
    """When a card was last dealt, or a new stock laid down to deal from."""
    return max(dealt, draft.memory.back.since) if draft.memory.back else dealt


def _agree(draft: Draft) -> None:
    """Bring the state's market into line with the table, which it can have left by a correction from the keyboard."""
    if (market := as_it_lies(draft)) is not draft.state.market:
        draft.play(moves.LayOut(draft.state.grid, market))


def as_it_lies(draft: Draft) -> tuple[Card, ...]:
    """The state's own market when that fits. Unread cards keep the names that the players gave them."""
    market, slots = draft.state.market, [slot for slot in draft.memory.slots if not slot.gap]
    read = [slot.spot.number for slot in slots if slot.spot]
    if len(slots) == len(market) and sorted(read) == sorted(card for card in market if isinstance(card, int)):
        return market
    unread: list[Card] = [card for card in market if isinstance(card, str)] + [None] * MARKET_SIZE
    return (*read, *unread[: len(slots) - len(read)])
