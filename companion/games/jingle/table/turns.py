"""Whose move a carry belongs to: what must have been finished before it, and what a pause finishes."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache

from companion.contracts.rulebook import SetTurn
from companion.games.jingle.deck import BROKEN, PATTERN_SIZE, PLUG
from companion.games.jingle.rules import moves as m
from companion.games.jingle.rules import public
from companion.games.jingle.rules.state import LEFT_UNDONE, MARKET_SIZE, Action, Turn
from companion.games.jingle.table.draft import Begun, Draft

KEPT = 256
"""How many drafts' results are kept. Many cards are tried on the same few."""
MOST_UNSEEN = 2
"""How many turns in a row may end between two carries, unless the marker says more."""

Movers = list[tuple[int, Draft]]


@lru_cache(KEPT)
def finished(draft: Draft) -> Draft:
    """With the move that was begun made, as what it most likely was."""
    state, notes, begun = draft.state, draft.notes, draft.notes.begun
    draft = draft.glimpse_over()
    if notes.cleared:
        kept = (Counter(state.market) - Counter(notes.cleared)).elements()
        draft = draft.play(m.Refresh((*kept, *notes.dealt))).note(cleared=(), dealt=(), played=frozenset(notes.cleared))
        draft = draft.times("miscounted", 2 * MARKET_SIZE - len(notes.cleared) - len(notes.dealt))
    if begun is None:
        return draft
    draft, seat = draft.note(begun=None, played=frozenset(begun.laid)), begun.seat
    if begun.dipped:
        if state.turn.taken:
            return draft.play(m.Draw(seat, 1, begun.seen))
        draw = m.Draw(seat, public.drawable(draft.rules.cards, state), begun.seen)
        return draft.play(draw).note(drew_once=True).times("both-at-once")
    if to := begun.step or _own_corner(draft, begun):
        return running(draft, begun).play(run(begun, to))
    if opponent := receiver(draft, begun):
        held = frozenset((card, holder) for card, holder in notes.held if holder != opponent)
        if state.runner(opponent).hand <= len(begun.laid) < state.runner(seat).hand:
            draft = draft.doubt(seat, 1)  # A bulb that went unseen was given for nothing.
        return draft.play(m.GiveBroken(seat, opponent, len(begun.laid))).note(played=frozenset(), held=held)
    draft = draft.note(astray=notes.astray | {seat}).times("slow-to-move", -begun.pauses)
    draft = draft.times("shown-for-nothing", 1 + len(begun.laid) // 3)
    if begun.before is None:
        return draft.play(m.LoseCount())
    return draft.doubt(seat).times(None if begun.gathered else "left-lying", len(begun.laid))


def running(draft: Draft, begun: Begun) -> Draft:
    """Five cards are shown, unless they go to the discards together, where only the last is seen."""
    draft, unseen = draft.note(begun=None, played=frozenset(begun.laid)), PATTERN_SIZE - len(begun.laid)
    if not begun.laid:
        return draft.times("cards-unseen")
    if is_useless(draft.rules.cards.kind(begun.laid[0]), given=False):
        draft = draft.times("useless-card", -1)  # The rules will find the pattern wrong, which is odd enough.
    together = begun.before is None and len(begun.laid) == 1
    return draft if together or unseen <= 0 else draft.times("shown-card-unseen").times("a-card-unseen", unseen - 1)


def is_useless(kind: str | None, *, given: bool) -> bool:
    return kind == PLUG or (kind == BROKEN and not given)


def run(begun: Begun, to: tuple[int, int]) -> m.Run:
    return m.Run(begun.seat, to, tuple(card for card in begun.laid if isinstance(card, int)))


@lru_cache(KEPT)
def ended(draft: Draft, *, by_marker: bool = False) -> Draft:
    """With the turn over. One in which nothing was seen is a stock draw."""
    draft = finished(draft)
    state, turn, cards = draft.state, draft.state.turn, draft.rules.cards
    if state.winner is not None:
        return draft
    half_done = _lacks_a_step(draft) and not (turn.swapped or draft.notes.put_back)
    draft = draft.note(put_back=False, drew_once=False)
    if turn.action is None:
        draft = draft.with_hand(turn.seat).play(m.Draw(turn.seat, public.drawable(cards, state), seen=False))
        draft = draft.times("draw-unseen-by-marker" if by_marker else "draw-unseen")
        draft = draft.note(astray=draft.notes.astray | {turn.seat})
    elif half_done:
        draft = draft.times("miscounted" if None in turn.taken else "half-done" if turn.taken else "plug-for-nothing")
    draft = _counted(draft, turn)
    if by_marker:
        return draft.play(m.Pass()).note(marker=True)
    draft = draft.times("forgot-marker" if draft.notes.marker else None).note(marker=False)
    if half_done and None in turn.taken:  # If that was no bubble bulb, this hand has more cards, and not fewer.
        return draft.play(m.TurnOver(), m.LoseCount())
    if turn.action is None or half_done:
        draft = draft.play(m.LoseCount())  # As likely as not, something before this was another player's.
    return draft.play(m.TurnOver())


def _counted(draft: Draft, turn: Turn) -> Draft:
    """Too many cards at the end of a turn are a foul only if nothing speaks against the count."""
    runner, limit = draft.state.runner(turn.seat), draft.state.hand_limit
    if runner.hand <= limit:
        return draft
    may_be_within = draft.notes.least(runner) <= limit
    if turn.action and (turn.discarded or not runner.certain or may_be_within):
        draft = draft.play(*[m.LoseCount()] * (may_be_within and not turn.discarded)).times("miscounted")
    return draft.doubt(turn.seat)


def movers(draft: Draft, fouls: bool, goes_on: Callable[[Turn], bool] = lambda _: False) -> Movers:
    """Who may begin an action now, or with `goes_on` add to theirs. With `fouls`, who would be out of order to."""
    turn = finished(draft).state.turn
    return _with_hands(draft, fouls, turn.action is None or goes_on(turn))


@lru_cache(KEPT)
def _with_hands(draft: Draft, fouls: bool, in_order: bool) -> Movers:
    return [(seat, mover.with_hand(seat)) for seat, mover in _movers(draft, fouls, in_order)]


def once_set_up(draft: Draft) -> Draft:
    """A card that turns up before any character is at its corner is most likely part of setting up."""
    placed = any(it.corner for it in draft.state.runners) or any(not it.seat for it in draft.notes.waiting)
    return draft.times(None if placed or draft.state.begun else "before-the-start")


def is_about_to_play(draft: Draft, seat: int) -> bool:
    state = draft.state
    acted = state.turn.action or draft.notes.begun
    return not state.begun or seat == state.turn.seat or bool(acted and seat == state.after(state.turn.seat))


def _movers(given: Draft, fouls: bool, in_order: bool) -> Iterator[tuple[int, Draft]]:
    draft = finished(given).note(drew_once=False, played=frozenset())
    state, turn = draft.state, draft.state.turn
    playing = [runner.seat for runner in state.runners if runner.seat not in state.away]
    if state.winner is not None:
        return
    if not state.begun and turn.action is None:
        draft = once_set_up(draft)
        other = draft.times("someone-else-starts").times("starts-without-marker" if draft.notes.marker else None)
        for seat in () if fouls else playing:
            yield seat, draft if seat == turn.seat else other.play(SetTurn(seat))
        return
    if fouls:
        # What the last player left undone is called as this turn begins, and is no slip in it.
        slipped = {seat for seat, rule in turn.called if rule not in LEFT_UNDONE}
        slipped |= {turn.seat} if draft.notes.put_back else set()
        due = {turn.seat} if in_order else set()
        due |= {state.after(turn.seat)} if turn.action else set()  # That ends the turn, whatever it lacks.
        paused = state.last and state.last.seat
        for seat in (seat for seat in playing if seat not in due):
            slip = draft.times("out-of-order").times("second-slip" if seat in slipped else None)
            yield seat, slip.times("after-a-pause" if seat == paused else None)
        unexpected = (seat for seat in playing if not state.is_up(seat) and seat != state.after(turn.seat))
        others = () if draft.notes.marker else unexpected
        yield from ((seat, draft.play(m.LoseCount(), SetTurn(seat)).times("lost-the-order")) for seat in others)
        return
    if in_order:
        yield turn.seat, draft
    yield from _next_turns(given)


@lru_cache(KEPT)
def _next_turns(draft: Draft) -> Movers:
    draft, found = finished(draft), []
    draft = draft.times("without-a-pause" if draft.state.turn.action and not draft.notes.marker else None)
    for _ in range(MOST_UNSEEN):
        draft = ended(draft).note(played=frozenset())
        found.append((draft.state.turn.seat, draft))
    return found


def after_a_pause(draft: Draft, *, long: bool) -> Draft | None:
    """A move that is as good as made is made, and without the marker a turn that lacks nothing is over."""
    state, notes, begun = draft.state, draft.notes, draft.notes.begun
    if notes.cleared:
        return finished(draft) if long and notes.dealt and not notes.no_stock else None
    if begun and begun.step and begun.laid:
        return finished(draft)
    if begun:
        in_place = _own_corner(draft, begun) and (begun.gathered or begun.before is None)
        drawn = begun.dipped and not notes.no_stock
        glimpsed = begun.gathered and len(begun.laid) <= PATTERN_SIZE // 2
        over = begun.step or in_place or drawn or glimpsed or receiver(draft, begun)
        if not over and (begun.gathered or begun.before is None) and begun.laid and begun.pauses <= long:
            return draft.note(begun=begun._replace(pauses=begun.pauses + 1)).times("slow-to-move")
        return finished(draft) if long and over else None
    waits = _lacks_a_step(draft) or state.runner(state.turn.seat).hand > state.hand_limit
    refilling = len(state.market) < MARKET_SIZE or public.is_stale(draft.rules.cards, state)
    if state.turn.action is None or notes.marker or waits or (refilling and not long):
        return None
    return ended(draft).note(drew_once=notes.drew_once)


def _lacks_a_step(draft: Draft) -> bool:
    turn = draft.state.turn
    swapping = turn.action is Action.SWAP and not (turn.swapped and turn.plugs)
    return swapping or public.owes_second_card(draft.rules.cards, draft.state)


def receiver(draft: Draft, begun: Begun) -> int | None:
    kinds = {draft.rules.cards.kind(card) for card in begun.laid}
    gives = kinds <= {BROKEN, None} and begun.before != begun.seat and not begun.step
    return begun.before if gives else None


def _own_corner(draft: Draft, begun: Begun) -> tuple[int, int] | None:
    """The corner card that a character stands on, if these cards may be its first play, which is for that card."""
    runner, kinds = draft.state.runner(begun.seat), {draft.rules.cards.kind(card) for card in begun.laid}
    enough = begun.before is None or len(begun.laid) > PATTERN_SIZE // 2
    played = enough and kinds - {PLUG, BROKEN} and not receiver(draft, begun)
    return runner.cell if played and not runner.entered else None
