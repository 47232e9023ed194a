"""Whose turn it is: by the marker, and by what happens when the marker is forgotten."""

import math

from companion.contracts.rulebook import SetTurn
from companion.games.jingle.deck import BUBBLE
from companion.games.jingle.reading import hands, market, stock
from companion.games.jingle.reading.draft import Deed, Draft
from companion.games.jingle.rules import moves, public
from companion.games.jingle.rules.state import Action
from companion.referee.scene import Spot

FORGOT_COST = 4.5
"""For a turn that ended with the marker lying still. Just under a foul, so that the marker decides between them."""
UNMARKED_COST = 0.5
"""For a turn that ended while the marker was out of sight, or at a table that has none."""
UNSEEN_COST = 4.5
"""For a stock draw with no hand at the stock."""
WRONG_ARM_COST = 5.0
"""For giving a move to someone other than the player whose arm it seemed to be."""
OTHERS_DIP_COST = 1.5
"""For each hand at the stock, two at most, of a player who in this story has not had a turn."""
LATE_MARKER_COST = 8.0
"""For having ended a turn early, when the marker then goes to the very next seat."""
MARKER_S = 0.45
"""How long the marker must lie, so that what happened just before it is seen first."""
DISCARDS_SEEN_S = 2.0
"""How much longer to wait for a look at the discards, when a foul hangs on them."""
SHORTEST_TURN_S = 1.5


def whose(draft: Draft, deed: Deed) -> list[Draft]:
    """A story for each player who may have done this."""
    state, hint = draft.state, deed.hint
    draft.places += tuple(deed.places)
    draft.proven &= deed.proven and _market_is_plain(draft, deed.t)
    if hint not in draft.rules.setup.seats or hint in state.away:
        hint = None
    if not state.begun and not stock.dips_by(draft, state.turn.seat, deed.t - stock.DRAW_S):
        return _first(draft, deed, deed.owner or hint)
    holder, suspect, steady = state.turn.seat, deed.owner or hint, draft.marker_steady(deed.t)
    stories = [_do(draft.fork(), deed, holder, hint)] if holder != deed.never and deed.owner in (None, holder) else []
    plainly_theirs = suspect == holder or (steady and not draft.memory.inferred and state.turn.action is None)
    if plainly_theirs and stories and stories[0].cost == draft.cost and not stories[0].state.turn.called:
        return stories
    story = draft
    for passes in range(len(state.runners) - len(state.away)):
        story = _passed_on(story.fork(), deed.t, steady)
        seat = story.state.turn.seat
        if seat != deed.never and (seat == suspect or (deed.owner is None and not passes)):
            stories.append(_do(story.fork(), deed, seat, hint))
        if suspect in (None, seat):
            break
    waiting = state.turn.action is None and not stock.dips_by(draft, holder, deed.t)
    if deed.owner and deed.owner != holder and (waiting or deed.owner != state.after(holder)):
        stories.append(_do(draft.fork(), deed, deed.owner, None))
    return stories


def _passed_on(story: Draft, t: float, steady: bool) -> Draft:
    """The story in which the turn ended before a deed, though the marker was not seen to move."""
    marker = story.memory.marker
    forgot = steady and marker is not None and marker.seat != story.state.after(story.state.turn.seat)
    story.cost += FORGOT_COST if forgot else UNMARKED_COST
    _end_turn(story, t, marked=not forgot, clear=False)
    story.remember(inferred=True)
    return story


def _do(story: Draft, deed: Deed, seat: int, hint: int | None) -> Draft:
    state, memory = story.state, story.memory
    others = [dip for dip in memory.dips if dip.by == state.after(state.turn.seat) != seat and dip.t < deed.t]
    story.cost += WRONG_ARM_COST * (hint not in (None, seat)) + OTHERS_DIP_COST * min(2, len(others))
    marked = story.marker_steady(deed.t) and memory.marker is not None and memory.marker.seat == state.turn.seat
    doubtful = not _turn_is_plain(story)
    deed.do(story, seat)
    broken = {rule for _, rule in story.state.turn.called - state.turn.called}
    if broken & story.rules.TURN_ORDER_FOULS:
        story.proven &= marked and not doubtful
        story.remember(muddled=story.memory.muddled or not story.proven)
    if "market-limit" in broken:
        story.proven &= (marked or hint == seat) and not (memory.muddled or memory.inferred)
    story.proven &= hint != state.after(seat)
    return story


def _turn_is_plain(draft: Draft) -> bool:
    """Whether what we have for this turn so far truly happened, and still stands."""
    turn, memory = draft.state.turn, draft.memory
    putting_right = any(seat == turn.seat for seat, _ in turn.called)
    if memory.muddled or memory.inferred or putting_right or market.is_open(draft):
        return False
    if turn.action is Action.STOCK:
        # Two hands at the stock may have been feints, unless its top card changed.
        return memory.back is not None and memory.back.since >= memory.began
    if turn.action is Action.MARKET:
        # A card that lies in the market again was only being nudged.
        lying = {slot.spot.number for slot in memory.slots if slot.spot}
        return lying.isdisjoint(turn.taken)
    if turn.action is Action.RUN:
        character = draft.scene.latest(draft.state.runner(turn.seat).character or 0)
        return character is not None and draft.scene.in_view(character)
    return True


def _first(draft: Draft, deed: Deed, seat: int | None) -> list[Draft]:
    """Whoever acts first has the first turn, wherever the marker was left."""
    holder = draft.state.turn.seat
    stories: list[Draft] = []
    for first in dict.fromkeys((seat or holder, deed.owner or holder, draft.state.after(holder))):
        if first != deed.never and (first in (seat, holder) or not stories) and deed.owner in (None, first):
            story = draft.fork()
            story.cost += (first != (seat or holder)) * (UNMARKED_COST if draft.memory.marker else WRONG_ARM_COST)
            if first != holder:
                story.play(SetTurn(first))
            deed.do(story, first)
            stories.append(story)
    return stories


def _market_is_plain(draft: Draft, t: float) -> bool:
    """Whether three wild cards, if we have them in the market, were really lying there."""
    if not public.is_stale(draft.cards, draft.state) or draft.state.stale_called:
        return True
    wilds = [slot.spot for slot in draft.memory.slots if slot.spot and draft.cards.kind(slot.spot.number) == BUBBLE]
    lay = all(spot.seen >= t - stock.DRAW_S for spot in wilds)
    return lay and draft.memory.clearing is None and sum(spot.left is not None for spot in wilds) <= 1


def _end_turn(draft: Draft, t: float, *, marked: bool, clear: bool, suppose: bool = True) -> None:
    """A turn in which nothing else was seen is a stock draw."""
    market.close_gaps(draft, t)
    draft.proven &= _market_is_plain(draft, t)
    if t <= draft.closing and any(card.spot.since <= t for card in draft.memory.laid):
        draft.remember(muddled=True)
    seat = draft.state.turn.seat
    dipped = bool(stock.dips_by(draft, seat, t))
    if draft.state.turn.action is None and (dipped or (suppose and not draft.memory.muddled)):
        draft.cost += UNSEEN_COST * (not dipped)
        stock.draw(draft, seat, t, seen=not draft.memory.muddled)
    stock.finish_mixed_draw(draft, t)
    stock.notice_missed_shuffle(draft)
    hands.discard_unread(draft)
    memory = draft.memory
    clear = clear and not (memory.muddled or memory.inferred or market.is_unsettled(draft))
    draft.play(moves.Pass(marked, clear and (not _hangs_on_discards(draft) or hands.discards_untouched(draft, t))))
    dips = memory.dips
    others = next((at for at, dip in enumerate(dips) if dip.t > t or dip.by not in (seat, None)), len(dips))
    laid = memory.laid if t > draft.closing else tuple(card for card in memory.laid if card.spot.since > t)
    draft.remember(began=t if t <= draft.closing else t - stock.DRAW_S, dips=dips[others:], laid=laid)
    draft.remember(muddled=False, inferred=False)


def _hangs_on_discards(draft: Draft) -> bool:
    turn = draft.state.turn
    return draft.state.runner(turn.seat).hand > draft.state.hand_limit or (turn.swapped and not turn.plugs)


def passed_marker(draft: Draft) -> Spot | None:
    """The marker, if it has come to lie at another seat."""
    spot, marker = draft.latest_marker(), draft.memory.marker
    if spot is None or spot is marker or spot.seat not in draft.rules.setup.seats:
        return None
    if not draft.before_seat(spot) or not draft.waited(spot.since, MARKER_S):
        return None
    if marker is None or spot.seat != marker.seat or (draft.memory.inferred and spot.seat != draft.state.turn.seat):
        return spot
    # Back at the same seat after a while, it may have been all the way round.
    been_away = marker.left is not None and spot.since - marker.left > SHORTEST_TURN_S
    if been_away and draft.state.turn.action:
        return spot
    if been_away and spot.since - marker.seen > SHORTEST_TURN_S * len(draft.state.runners) and draft.state.begun:
        draft.play(moves.LoseCount())
    draft.remember(marker=spot)
    return None


def pass_marker(draft: Draft, spot: Spot) -> None:
    state, memory, t = draft.state, draft.memory, spot.since
    hand = state.runner(state.turn.seat).hand + (state.turn.action is None) * public.drawable(draft.cards, state)
    hidden = memory.top is not None and memory.top.left is None and memory.top.seen < t
    if hidden and (hand > draft.state.hand_limit or _hangs_on_discards(draft)) and not draft.waited(t, DISCARDS_SEEN_S):
        draft.remember(wake=-math.inf)
        return
    from_holder = memory.marker is not None and memory.marker.seat == state.turn.seat
    order = [state.after(state.turn.seat)]
    while order[-1] != spot.seat and len(order) <= len(state.runners):
        order.append(state.after(order[-1]))
    if spot.seat == state.turn.seat and not from_holder:
        late = memory.inferred and memory.marker is not None and state.after(memory.marker.seat) == spot.seat
        draft.cost += LATE_MARKER_COST * (late and draft.marker_steady(memory.began + stock.DRAW_S))
        draft.remember(marker=spot)
        return
    played = state.begun or memory.dips or memory.muddled or memory.laid or memory.top
    if order[-1] != spot.seat or not played:
        draft.play(SetTurn(spot.seat))
    else:
        _go_round(draft, order, t, from_holder)
    draft.remember(marker=spot, began=t, dips=tuple(dip for dip in draft.memory.dips if dip.t > t), wake=-math.inf)


def _go_round(draft: Draft, order: list[int], t: float, from_holder: bool) -> None:
    """End the turn, and the turns of any players whom the marker went past."""
    holder, dips = draft.state.turn.seat, [dip.by for dip in draft.memory.dips if dip.t <= t]
    if len(order) == 1 and draft.state.after(order[0]) == holder and dips.count(order[0]) >= 2:
        # Between two players a forgotten marker is back with its holder by itself.
        order += [holder, order[0]] * (holder in dips[dips.index(order[0]) :])
    time_enough = t - draft.memory.began >= SHORTEST_TURN_S * len(order)
    draft.cost += FORGOT_COST * (len(order) > 1 and from_holder)
    for passes in range(len(order)):
        suppose = time_enough and (passes == 0 or len(order) == 2)
        _end_turn(draft, t, marked=passes > 0 or len(order) == 1, clear=len(order) == 1, suppose=suppose)
