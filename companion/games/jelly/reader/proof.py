"""What has to be seen before a foul may be called.

A foul's witnesses are stickers that must all show in their places. Any of them missing leaves room for a legal move
that we did not see. Where even that would not be enough, the foul has no proof at all.
"""

import math
from collections.abc import Iterable

from companion.contracts.rulebook import Move, Ruling
from companion.games.jelly import GAME
from companion.games.jelly.reader.table import PICK_UP_S, UPRIGHT_DEG, Table
from companion.games.jelly.reader.vanished import ARRIVAL_S, CARRY_S, FEW_CARDS
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.mending import off_table
from companion.games.jelly.rules.moves import Pile
from companion.games.jelly.rules.state import Step
from companion.games.jelly.rules.turns import steps_owed
from companion.referee.piles import across
from companion.referee.scene import Spot

Witnesses = frozenset[int] | None
NONE_NEEDED: Witnesses = frozenset()
ORDER_FOULS = frozenset({"out-of-turn", "missed-step", "extra-draw", "extra-steal", "bad-cover"})
JUST_NOW_S = 4.0
BESIDE_MM = 45.0
"""A card this far to one side of a cover is not under it."""


def witnesses(table: Table, move: Move, foul: Ruling) -> Witnesses:
    """The tracks that prove a foul in a move made at this table, or None when nothing could."""
    rule, seat = foul.fields["rule"], foul.fields["seat"]
    if (table.memory.hazy and table.memory.misses > 1) or has_loose_ends(table, move):
        return None
    if rule in ORDER_FOULS and not _order_is_plain(table, move, rule):
        return None
    if isinstance(move, m.Steal | m.Give) and _may_be_a_twin(table, move):
        return None
    match rule, move:
        case "steal-protected", m.Steal(card=int(card)):
            return _protected(table, card)
        case "steal-completed", m.Steal(card=int(card)):
            return _completed(table, card)
        case "steal-finished", m.Steal(card=int(card)):
            return _finished(table, table.state.pile(seat, table.rules.setup.deck.kinds[card]))
        case "extra-steal", _:
            return _first_steal_stands(table, seat)
        case "extra-draw", _:
            return _first_draw_stands(table)
        case "out-of-turn", _:
            return _tops(
                table, (pile for pile in table.state.piles if pile.seat != seat and _may_change(table, pile, move))
            )
        case "missed-step", _:
            return _missed(table, seat, move)
        case "bad-cover", m.Cover():
            return _bad_cover(table, move)
        case "bad-gift", _:
            return _bad_gift(table, seat, move, foul)
        case "false-set", m.SetAside():
            return _false_set(table, seat, move)
    return None


def _all(*groups: Witnesses) -> Witnesses:
    return None if None in groups else frozenset(track for group in groups for track in group or ())


def _tops(table: Table, piles: Iterable[Pile]) -> Witnesses:
    """What lies uppermost on each pile."""
    tracks = set()
    for pile in piles:
        faces = table.faces(pile)
        top = table.cover(pile) if pile.covers else table.top(pile)
        if not pile.covers and faces and top and (top.left or table.memory.last_move) < table.memory.last_move:
            top = faces[-1]  # The last card went beneath the others some time ago.
        if top is None:
            return None
        tracks.add(top.track)
    return frozenset(tracks)


def _may_change(table: Table, pile: Pile, move: Move) -> bool:
    """Whether an unseen legal move could have touched a pile which this move leaves alone."""
    touched = getattr(move, "card", 0) in pile.cards or (
        isinstance(move, m.StealCover) and (move.victim, move.pile) == (pile.seat, pile.kind)
    )
    return not touched and (pile.covers > 0 or not table.state.is_complete(pile))


def has_loose_ends(table: Table, move: Move) -> bool:
    """Whether a sticker has come, or a pile has gone, that neither the story nor this move accounts for."""
    match move:
        case m.Cover(owner=seat, pile=kind) | m.SetAside(seat=seat, pile=kind):
            handled = table.state.pile(seat, kind)
        case _:
            handled = None
    others = (pile for pile in table.state.piles if pile is not handled and _may_change(table, pile, move))
    return any(track in table.scene.spots for track in table.memory.strays) or any(map(table.is_missing, others))


def _order_is_plain(table: Table, move: Move, rule: str) -> bool:
    """Every open pile can be read, nothing went unseen lately, and hands went to the draw pile as this move says."""
    memory = table.memory
    open_piles = (pile for pile in table.state.piles if not (pile.covers or table.state.is_complete(pile)))
    if memory.hazy or table.scene.gap_ended > memory.last_move or any(pile.cards[-1] is None for pile in open_piles):
        return False
    if not table.state.stock and off_table(table.rules.setup, table.state.piles) > FEW_CARDS:
        return False  # The draw pile may still be there, with a top card that cannot be read.
    if memory.unsure and isinstance(move, m.StealCover):
        return False  # It may be the cover of a set that we did not see completed, being handed on.
    if not isinstance(move, m.Draw | m.Cover):
        # With its cover still to come, it takes more than one unseen card to begin another turn.
        mid_turn = (
            rule == "extra-steal" and table.state.turn is not None and bool(steps_owed(table.state, table.state.turn))
        )
        return len(table.reaches(memory.stock, memory.last_move)) <= mid_turn
    fetched = table.reaches(memory.stock, memory.last_move - PICK_UP_S)
    if sum(t < _laid_at(table, move) for t in table.reaches(memory.stock, memory.last_move)) > 1:
        return False
    if isinstance(move, m.Cover):
        return bool(fetched) or _covered_just_now(table, move)
    # A hand that went on to another player's cards may have brought one of theirs.
    return bool(fetched) and not table.went_to_others(move.seat, fetched[0])


def _laid_at(table: Table, move: Move) -> float:
    """When a hand laid a cover. If it pauses over the draw pile on its way back, it fetches nothing for this move."""
    place = table.memory.place(move.owner, move.pile) if isinstance(move, m.Cover) else None
    return next(iter(table.reaches(place.pose if place else None, table.scene.t - PICK_UP_S * 2)), math.inf)


def _covered_just_now(table: Table, move: m.Cover) -> bool:
    """A hand may pick a card up in passing. Then the draw pile was hidden, and the pile lay open until now."""
    pile, since = table.state.need_pile(move.owner, move.pile), table.memory.last_move
    top = table.top(pile)
    return not pile.covers and top is not None and top.seen > since and table.stock_hidings(since) == 1


def _may_be_a_twin(table: Table, move: m.Steal | m.Give) -> bool:
    """Two cards may bear one number by mistake. Then a card drawn or turned up looks like one taken."""
    source = table.state.holding(move.card or 0)
    if source is None or move.card in table.scene.doubled():
        return True
    place = table.place(source)
    if place and table.reaches(place.pose, table.memory.last_move):
        return False
    lost_cover = any(table.cover_left(pile) is not None for pile in table.state.piles if pile is not source)
    return lost_cover or bool(table.reaches(table.memory.stock, table.memory.last_move))


def _stay_before(table: Table, card: int) -> Spot | None:
    """Where a card that has just arrived was last seen to lie."""
    stays = [spot for spot in (*table.scene.departed, *table.scene.spots.values()) if spot.number == card]
    return max((spot for spot in stays if spot is not table.scene.latest(card)), key=lambda s: s.since, default=None)


def _completed(table: Table, card: int) -> Witnesses:
    pile, before = table.state.holding(card), _stay_before(table, card)
    just_left = before is not None and before.seen > table.scene.t - JUST_NOW_S
    if pile and pile.aside and before and just_left and table.turned(pile.seat, before.card) < UPRIGHT_DEG:
        return None  # It was a spare card beside the set.
    return _finished(table, pile)


def _protected(table: Table, card: int) -> Witnesses:
    pile = table.state.holding(card)
    cover = table.cover(pile) if pile else None
    if pile is None or cover is None:
        return None
    before = _stay_before(table, card)
    if before and before.seen > table.scene.t - JUST_NOW_S and across(cover.card, before.card.at) > BESIDE_MM:
        return None  # It lay beside the cover, whatever we thought.
    if table.memory.hazy and not (before and before.seat == pile.seat):
        return None
    if table.memory.doubted > -math.inf and not table.reaches(cover.card, table.scene.t - JUST_NOW_S):
        return None  # It may have left unseen before the pile was covered, and come to light only now.
    return frozenset([cover.track])


def _finished(table: Table, pile: Pile | None) -> Witnesses:
    """A set is beyond doubt when each of its cards was read, and it was laid aside or none has gone astray."""
    return NONE_NEEDED if pile and None not in pile.cards and (pile.aside or not table.memory.unsure) else None


def _is_unfinished(table: Table, pile: Pile | None) -> bool:
    """Beyond doubt, even if a card has come to it unseen."""
    return pile is None or table.is_sure(pile.seat) or (pile.counted and len(pile.cards) + 2 < table.state.set_size)


def _is_open(table: Table, pile: Pile) -> bool:
    """Unfinished and uncovered beyond doubt. A fanned pile shows its faces from under a cover that we missed."""
    top = table.top(pile)
    return _is_unfinished(table, pile) and top is not None and top.since > table.memory.doubted


def _first_draw_stands(table: Table) -> Witnesses:
    """Every cover is in place. Once cards have gone astray, a card with no hand at the draw pile may be an old one."""
    memory = table.memory
    if memory.unsure and len(table.reaches(memory.stock, memory.last_move - CARRY_S)) < 2:
        return None
    covered = (pile for pile in table.state.piles if pile.covers)
    return _all(frozenset(back.track for back in table.backs()), _tops(table, covered))


def _first_steal_stands(table: Table, seat: int) -> Witnesses:
    """Taking a steal back and choosing another is no foul."""
    first = next((r for r in table.state.revocable if isinstance(r.move, m.Steal | m.StealCover)), None)
    if first is None or not isinstance(first.move, m.Steal) or first.move.card is None:
        return NONE_NEEDED
    spot, pile = table.scene.latest(first.move.card), table.state.holding(first.move.card)
    if spot is None or pile is None:
        return None
    if spot.left is None:
        return frozenset([spot.track])
    home = table.memory.place(first.move.victim, pile.kind)
    if spot.left - spot.seen > CARRY_S or table.reaches(home.pose if home else None, spot.seen):
        return None  # It was out of sight for long enough to have been put back.
    under_the_second = spot.left > table.scene.t - 2 * PICK_UP_S
    return NONE_NEEDED if under_the_second or (pile.covers and table.was_tucked(spot, pile)) else None


def _missed(table: Table, seat: int, move: Move) -> Witnesses:
    state, stock = table.state, table.stock_spot()
    if state.turn is None or state.turn.seat != seat or not state.turn.done:
        return None if stock is None or table.stock_hidings(table.memory.last_move) else frozenset([stock.track])
    if steps_owed(state, state.turn)[:1] == [Step.STEAL]:
        if _fetched_from_another(table, seat):
            return None
        stealable = state.stealable(seat)
        # Nothing would show of a card drawn out from under a cover.
        hiding = (pile for pile in state.piles if pile.seat != seat and pile not in stealable)
        if any(table.was_touched(pile, table.memory.last_move + PICK_UP_S) for pile in hiding):
            return None
        wanted = {p.kind for p in stealable if _is_open(table, p) and _is_unfinished(table, state.pile(seat, p.kind))}
        # Once cards have gone astray, the thief may have finished one character without our knowing.
        if len(wanted) <= (not table.is_sure(seat)):
            return None
        return _tops(table, (pile for pile in state.piles if pile.seat != seat and _may_change(table, pile, move)))
    coverable = [pile for pile in state.coverable(seat) if _may_change(table, pile, move)]
    if stock is None or not any(_is_open(table, pile) for pile in coverable):
        return None
    # A cover leaves a fanned pile's faces showing, so a hand that came from the draw pile may have brought one.
    since = table.memory.last_move
    touched = any(table.was_touched(pile, since) for pile in state.piles if pile.seat == seat)
    if table.hand_was_at(stock.card, seat, since) or (touched and table.stock_hidings(since) > 1):
        return None
    return _tops(table, coverable)


def _fetched_from_another(table: Table, seat: int) -> bool:
    """Whether a hand went to another player's cards and came home, perhaps with one that we never saw."""
    scene, since = table.scene, table.memory.last_move
    home = (r.t for r in scene.reaches if r.t > since and r.by in (None, seat) and scene.nearest_seat(r.at) == seat)
    return any(table.went_to_others(seat, since, until) for until in home)


def _bad_cover(table: Table, move: m.Cover) -> Witnesses:
    state = table.state
    pile = state.need_pile(move.owner, move.pile)
    if state.is_complete(pile) and _finished(table, pile) is None:
        return None
    back = table.scene.latest(GAME.back)
    fetched = table.hand_was_at(table.memory.stock, move.owner, table.memory.last_move)
    if move.owner != move.seat and (fetched or (back and back.by == move.owner)):
        return None  # It may be the owner's own cover, in a turn whose first steps we missed.
    own = [other for other in state.piles if other.seat == move.seat and (other is not pile or pile.covers)]
    return _tops(table, (other for other in own if _may_change(table, other, move)))


def _false_set(table: Table, seat: int, move: m.SetAside) -> Witnesses:
    if not table.is_sure(seat) or table.reaches(table.memory.stock, table.memory.last_move):
        return None
    if _may_have_grown(table, table.state.need_pile(move.seat, move.pile)):
        return None
    return _tops(table, (pile for pile in table.state.piles if pile.seat != seat and _may_change(table, pile, move)))


def _may_have_grown(table: Table, pile: Pile) -> bool:
    """Whether a hand ever went from the draw pile to this one, and no card was then read anywhere."""
    place, scene = table.place(pile), table.scene
    visits = table.reaches(place.pose if place else None, -math.inf)
    arrivals = [spot.since for spot in (*scene.departed, *scene.spots.values()) if not table.on_stock(spot.card.at)]
    return any(
        0 < visit - fetched < CARRY_S and not any(fetched < t < visit + ARRIVAL_S for t in arrivals)
        for fetched in table.reaches(table.memory.stock, -math.inf)
        for visit in visits
    )


def _bad_gift(table: Table, seat: int, move: Move, foul: Ruling) -> Witnesses:
    state = table.state
    if not foul.of_move:
        kept = [state.holding(card.card) for card in state.passing if card.owed and card.card is not None]
        piles = [pile for pile in kept if pile]
        sets = (_finished(table, state.pile(seat, pile.kind)) for pile in piles)
        return _all(_tops(table, piles), *sets) if piles else None
    if not isinstance(move, m.Give | m.Bury) or move.card is None or table.memory.hazy or not table.is_sure(seat):
        return None
    if isinstance(move, m.Give):
        drawn_just_now = state.turn is not None and state.turn.done == {Step.DRAW}
        return NONE_NEEDED if drawn_just_now and not table.reaches(table.memory.stock, table.memory.last_move) else None
    needy = [
        state.need_pile(other, kind)
        for kind in [table.rules.setup.deck.kinds[move.card]]
        for other in state.collecting(kind, but=seat)
    ]
    return _tops(table, needy) if all(table.is_sure(pile.seat) for pile in needy) else None
