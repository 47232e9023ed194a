"""Watches the cards that come out of hidden hands: shown, given or discarded."""

import math
from itertools import pairwise
from statistics import median

from companion.games.jingle.deck import BROKEN, PATTERN_SIZE, PLUG
from companion.games.jingle.reading import stock
from companion.games.jingle.reading.draft import HAND_MM, Deed, Draft, most_named
from companion.games.jingle.reading.memory import Laid
from companion.games.jingle.rules import moves, public
from companion.games.jingle.rules.state import DRAW, Action
from companion.referee.scene import Spot
from markers.numbers import TURN_MARKER

PILE_MM = 58.0
"""A card this near the discards lies on them."""
BY_STOCK_MM = 220.0
"""The first card laid this near the stock, and not before a player, begins the discards."""
IN_HAND_MM = 45.0
"""A card this far behind its seat card is being held, and is none of our business."""
ROW_MM = 150.0
"""Broken bulbs this near the first are for the same player. Raising it overlooks gifts to two neighbours."""
TOGETHER_S = 3.0
"""Cards that are shown or given together come at most this far apart."""
SWEEP_S = 1.5
"""From picking up the cards of a play to their lying on the discards."""
GIFT_S = 4.0
"""How long broken bulbs that nobody picks up wait for more to join them."""
UNDECIDED_S = 12.0
"""How long a discarded card waits for a swap or a move that would explain it."""
USUAL_PAUSE_S = 2.3
"""From getting the marker to reaching for something, until the table's own pace is known."""
PLUG_S = 0.9
"""The least time that discarding a plug adds to that. Raising it calls more swaps without a plug, some wrongly."""
LONG_LULL = 1.5
"""A lull so many times the usual may hold a discard. Raising it calls more full hands, some wrongly."""
NEEDLESS_COST = 4.0
"""For a discard from a hand that is not over the limit by our count."""


def on_discards(draft: Draft, spot: Spot) -> bool:
    memory, at = draft.memory, spot.card.at
    if memory.discards and math.dist(at, memory.discards) <= PILE_MM:
        return True
    if (memory.top and memory.top.left is None) or memory.stock is None or not draft.by_stock(spot):
        return False
    clear = all(math.dist(at, slot.at) > PILE_MM for slot in memory.slots)
    return clear and math.dist(at, memory.stock) <= BY_STOCK_MM


def note_top(draft: Draft, spot: Spot) -> None:
    draft.remember(discards=spot.card.at, top=spot, pile=draft.memory.pile | {spot.number})


def shown(draft: Draft) -> list[Spot]:
    """The cards that a player has laid out, or has put straight on the discards one by one."""
    laid = draft.memory.laid
    before = [card.spot for card in laid if not card.discarded]
    if not before:
        return [card.spot for card in laid]
    before = [spot for spot in before if spot.left is None or spot.left > before[-1].since - TOGETHER_S]
    # A card that was not read in the fan may show on top when the fan is swept to the discards.
    gone = max(spot.left or spot.since for spot in before)
    top = [card.spot for card in laid if card.discarded and before[0].since < card.spot.since < gone + SWEEP_S][:1]
    complete = len(before) >= PATTERN_SIZE or any(spot.number in draft.memory.pile for spot in before)
    return before if complete else before + top


def spend(draft: Draft, spots: list[Spot]) -> None:
    draft.remember(laid=tuple(card for card in draft.memory.laid if card.spot not in spots), spent=tuple(spots))


def lay(draft: Draft, spot: Spot) -> None:
    """Take note of a card that has come to rest outside the market."""
    draft.done_with(spot)
    memory, discarded = draft.memory, on_discards(draft, spot)
    again = any(spot.number == card.spot.number for card in memory.laid)
    spent = any(_is_same_outing(draft, spot, earlier, discarded) for earlier in memory.spent)
    fan = (*memory.spent, *(card.spot for card in memory.laid))
    carried = all(math.dist(other.card.at, spot.card.at) > 2 * PILE_MM for other in fan)
    swept = (again or spent) and carried and memory.top is None and not draft.before_seat(spot)
    pile_moved = memory.top is not None and memory.top.number == spot.number and not draft.before_seat(spot)
    # With the stock run out by our count, the discards have been shuffled unseen and their cards can come again.
    known = pile_moved or (spot.number in memory.pile and bool(public.stock(draft.cards, draft.state)))
    if (known and not (again or spent or pile_moved)) or (discarded and _covered_unread(draft, spot)):
        draft.remember(muddled=True)
    if discarded or swept or pile_moved:
        note_top(draft, spot)
    if again or spent or (known and not draft.before_seat(spot)) or _is_held(draft, spot):
        return
    if draft.state.turn.action is Action.RUN and len(memory.spent) < PATTERN_SIZE and _is_rest_of_play(draft, spot):
        draft.remember(spent=(*memory.spent, spot))
    else:
        draft.remember(laid=(*memory.laid, Laid(spot, discarded)))


def _covered_unread(draft: Draft, spot: Spot) -> bool:
    """Whether the top of the discards went out of sight earlier in this turn, well before this card came."""
    top = draft.memory.top
    return top is not None and top.left is not None and draft.memory.began <= top.left < spot.since - SWEEP_S


def _is_same_outing(draft: Draft, spot: Spot, earlier: Spot, discarded: bool) -> bool:
    """Whether a card that was played or given is just being tidied. One that was given can soon come out again."""
    if spot.number != earlier.number or spot.since - earlier.seen > UNDECIDED_S:
        return False
    return spot.number in draft.memory.pile or (spot.seat == earlier.seat and not discarded)


def _is_rest_of_play(draft: Draft, spot: Spot) -> bool:
    seat = draft.state.turn.seat
    return spot.by in (seat, None) and (on_discards(draft, spot) or spot.seat == seat)


def _is_held(draft: Draft, spot: Spot) -> bool:
    seat = draft.scene.seats.get(spot.seat)
    if seat is None:
        return False
    return math.dist(spot.card.at, seat.pose.offset(0, 2 * IN_HAND_MM)) < math.dist(spot.card.at, seat.pose.at)


def plugs(draft: Draft) -> list[Spot]:
    return [card.spot for card in draft.memory.laid if draft.cards.kind(card.spot.number) == PLUG]


def play_plug(draft: Draft, seat: int, spot: Spot) -> None:
    spend(draft, [spot])
    draft.remember(pile=draft.memory.pile | {spot.number})
    draft.play(moves.Plug(seat))
    if spot.by != seat and draft.memory.marker and not draft.marker_steady(spot.since):
        draft.play(moves.LoseCount())  # The marker may have gone on unseen, and the plug be another player's.


def watch(draft: Draft) -> Deed | None:
    laid, state = draft.memory.laid, draft.state
    if not laid:
        return None
    if len(laid) == 1 and plugs(draft):
        if state.turn.swapped and not state.turn.plugs:
            play_plug(draft, state.turn.seat, laid[0].spot)
        elif state.open_foul == "swap-no-plug" and state.rewind and laid[0].spot.by != state.turn.seat:
            play_plug(draft, state.rewind.before.turn.seat, laid[0].spot)
    _find_discards(draft)
    if draft.memory.laid and draft.memory.laid[0].discarded:
        return _discard(draft, draft.memory.laid[0].spot)
    before = [card.spot for card in draft.memory.laid if not card.discarded]
    if len(before) == 1 and len(laid) > 1 and laid[1].spot.since > (before[0].left or math.inf) + TOGETHER_S:
        draft.remember(laid=laid[1:], wake=-math.inf)
    return _gift(draft, before) if before else None


def _find_discards(draft: Draft) -> None:
    """A lone card that is still out in the open when the turn ends has begun the discards, far from the stock."""
    (first, *others), memory = draft.memory.laid or (None,), draft.memory
    if first is None or first.discarded or (memory.top and memory.top.left is None) or first.spot.since > draft.closing:
        return
    last = (first, *others)[-1].spot
    together = all(math.dist(card.spot.card.at, last.card.at) <= PILE_MM / 2 for card in memory.laid)
    if together and last.left is None and not draft.before_seat(last):
        note_top(draft, last)
        draft.remember(laid=tuple(Laid(card.spot, True) for card in memory.laid))


def _gift(draft: Draft, spots: list[Spot]) -> Deed | None:
    # One row of bulbs may reach across to the next player's side.
    given = [spot for spot in spots if spot.seat == spots[0].seat or math.dist(spot.card.at, spots[0].card.at) < ROW_MM]
    to, turn = most_named(spot.seat for spot in given) or spots[0].seat, draft.state.turn
    if any(draft.cards.kind(spot.number) != BROKEN for spot in spots) or to not in draft.rules.setup.seats:
        return None
    if draft.by_stock(given[0]):
        return None
    hint = most_named(spot.by for spot in given)
    if to == turn.seat and hint in (to, None) and turn.action is None:
        return None
    if not (any(spot.left is not None for spot in given) or draft.due(given[-1].since, GIFT_S)):
        return None

    def do(draft: Draft, seat: int) -> None:
        spend(draft, given)
        # From a nearly empty hand the giver draws what there is, so one unread bulb would change both counts.
        draft.remember(muddled=draft.memory.muddled or draft.state.runner(to).hand <= len(given) + 1)
        draft.play(moves.GiveBroken(seat, to, len(given)))

    places = [spot.card.at for spot in given]
    return Deed(do, given[0].since, None if hint == to else hint, never=to, places=places)


def _discard(draft: Draft, spot: Spot) -> Deed | None:
    """A card on the discards is a discard, unless it turns out to be a plug that is played, or one of five."""
    state, turn, laid = draft.state, draft.state.turn, draft.memory.laid
    hint, plug = draft.arm(spot.card.at, spot.since - 1, spot.by), draft.cards.kind(spot.number) == PLUG
    drawers = {dip.by for dip in draft.memory.dips if dip.t < spot.since}
    late = next(
        (it.seat for it in state.runners if state.after(it.seat) == turn.seat and it.hand > draft.state.hand_limit),
        None,
    )
    if late and (hint == late or (hint is None and not (turn.action or drawers))):
        _throw(draft, late, spot)
        return None
    over = (
        turn.action is not None and state.runner(turn.seat).hand > draft.state.hand_limit and hint in (turn.seat, None)
    )
    drew = bool(drawers & {hint, None}) if hint else bool(drawers)
    if plug and not over and len(laid) == 1:
        plain = drew and len(stock.dips_by(draft, hint or turn.seat, spot.since)) >= DRAW
    else:
        plain = over or drew or (turn.action not in (None, Action.RUN) and hint in (turn.seat, None))
    if not plain and (len(shown(draft)) > DRAW or not draft.due(spot.since, UNDECIDED_S)):
        return None

    def do(draft: Draft, seat: int) -> None:
        if draft.state.turn.action is None:
            had_to = draft.state.runner(seat).hand + DRAW > draft.state.hand_limit and spot.since <= draft.closing
            # The arm that laid the card is this player's, whichever seat it seemed to come from.
            dipped = any(stock.dips_by(draft, arm, spot.since) for arm in (seat, hint or seat))
            drew = dipped or (had_to and not _reached_grid(draft, spot.since))
            if plug and not drew:
                play_plug(draft, seat, spot)
                return
            stock.draw(draft, seat, spot.since)
        stock.finish_mixed_draw(draft, spot.since)
        if draft.state.runner(seat).hand <= draft.state.hand_limit:
            draft.cost += NEEDLESS_COST
            draft.remember(muddled=True)
        _throw(draft, seat, spot)

    return Deed(do, spot.since, hint, proven=False, places=(spot.card.at,))


def _reached_grid(draft: Draft, since: float) -> bool:
    lattice = draft.memory.lattice
    return any(lattice and reach.t > since and lattice.cell(reach.at) for reach in draft.scene.reaches)


def _throw(draft: Draft, seat: int, spot: Spot) -> None:
    draft.remember(laid=tuple(card for card in draft.memory.laid if card.spot is not spot), wake=-math.inf)
    draft.play(moves.Discard(seat, spot.number))


def discards_untouched(draft: Draft, until: float) -> bool:
    """Whether it is plain to see that no card went to the discards unread in this turn."""
    memory, seat = draft.memory, draft.state.turn.seat
    if draft.state.turn.discarded:
        return False
    if memory.top:
        plug, old = draft.cards.kind(memory.top.number) == PLUG, memory.top.since < memory.began
        accounted = (old and (memory.top.number in memory.pile or not plug)) or (plug and draft.state.turn.plugs > 0)
        return memory.top.left is None and memory.top.seen >= until and accounted
    # A hand whose count is in doubt may have begun the discards unread.
    if draft.state.discards or draft.state.turn.called or not all(runner.certain for runner in draft.state.runners):
        return False
    reaches = [it for it in draft.scene.reaches if memory.began < it.t < until and it.by in (seat, None)]
    if _had_time_for_plug(draft) if draft.state.turn.swapped else _had_time_to_discard(draft, until):
        return False
    return all(_is_elsewhere(draft, reach.at) for reach in reaches)


def _had_time_for_plug(draft: Draft) -> bool:
    """With no discards to be covered, an unread plug leaves no trace but a longer pause than usual before the swap."""

    def pause(seat: int, began: float) -> float:
        reaches = (it.t for it in draft.scene.reaches if it.t > began + stock.ONE_DIP_S and it.by in (seat, None))
        return next(reaches, math.inf) - began

    earlier = [pause(stay.seat, stay.since) for stay in draft.stays(TURN_MARKER)[1:] if stay.since < draft.memory.began]
    began, marker = draft.memory.began, draft.memory.marker
    if marker is None or marker.since < began:
        # The first turn begins when the last character has left its seat.
        lefts = (
            stay.left for card in draft.cards.characters for stay in draft.stays(card)[:1] if draft.before_seat(stay)
        )
        began = max([began, *filter(None, lefts)])
    return pause(draft.state.turn.seat, began) > median(earlier or [USUAL_PAUSE_S]) + PLUG_S


def _had_time_to_discard(draft: Draft, until: float) -> bool:
    """Likewise, an unread first discard leaves only a longer lull than this table's turns usually have."""

    def lull(seat: int, began: float, ended: float) -> float:
        times = [it.t for it in draft.scene.reaches if began + stock.ONE_DIP_S < it.t < ended and it.by in (seat, None)]
        return max((later - earlier for earlier, later in pairwise(times)), default=0.0)

    began = draft.memory.began
    stays = [stay for stay in draft.stays(TURN_MARKER) if stay.since <= began]
    earlier = [lull(stay.seat, stay.since, following.since) for stay, following in pairwise(stays)]
    return lull(draft.state.turn.seat, began, until) > LONG_LULL * median(earlier or [USUAL_PAUSE_S])


def _is_elsewhere(draft: Draft, at: tuple[float, float]) -> bool:
    """Whether a hand went to something other than where the discards are or may be."""
    memory = draft.memory
    if memory.discards:
        return math.dist(at, memory.discards) > HAND_MM
    if memory.stock is None or math.dist(at, memory.stock) > BY_STOCK_MM:
        return True
    known = [memory.stock, *(slot.at for slot in memory.slots), *(spot.card.at for spot in draft.scene.spots.values())]
    return any(math.dist(at, place) <= stock.STOCK_MM for place in known)


def discard_unread(draft: Draft) -> None:
    """At the end of a turn: the discards were covered by something that could not be read."""
    top, turn = draft.memory.top, draft.state.turn
    if top and top.left is not None and top.left >= draft.memory.began and turn.action:
        if turn.swapped and not turn.plugs:
            draft.play(moves.Plug(turn.seat))
        elif draft.state.runner(turn.seat).hand > draft.state.hand_limit:
            draft.play(moves.Discard(turn.seat))
            draft.remember(muddled=True)
