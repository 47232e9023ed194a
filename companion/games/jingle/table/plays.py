"""What carrying a playing card can mean. Fouls are offered like any move: the rules will say what they are."""

from collections.abc import Iterator

from companion.contracts.table import MANY, Offer, Piece
from companion.games.jingle.deck import BROKEN, BUBBLE, PATTERN_SIZE, PLUG
from companion.games.jingle.rules import moves as m
from companion.games.jingle.rules import public
from companion.games.jingle.rules.cards import Card
from companion.games.jingle.rules.state import DRAW, MARKET_SIZE, STALE_WILDS, Action, Turn
from companion.games.jingle.table import turns
from companion.games.jingle.table.draft import Begun, Draft
from companion.games.jingle.table.zones import DISCARDS, HANDS, MARKET, STOCK, before

IN_HAND = Piece(HANDS)


def from_market(draft: Draft, face: int | None, fouls: bool) -> Iterator[Offer]:
    state, notes, cards = draft.state, draft.notes, draft.rules.cards
    card: Card = face or next((card for card in state.market if not isinstance(card, int)), None)

    def goes_on(turn: Turn) -> bool:
        bubble = cards.count(BUBBLE, (*turn.taken, card))
        return len(turn.taken) + turn.drawn == 1 and not bubble

    for seat, mover in turns.movers(draft, fouls, goes_on) if card in (*state.market, *notes.dealt) else ():
        # The order of play cannot tell a card that is taken out of turn from one that is handed over.
        if mover.state.is_up(seat):
            mover = mover.times("second-card" if mover.state.turn.taken else "take")
            mover = mover.note(held=notes.held | {(face, seat)}) if face else mover
            yield mover.times("mixed-draw" if mover.state.turn.drawn else None).offer(IN_HAND, seat, m.Take(seat, card))
    if fouls:
        return
    if card in state.market:
        clearing = draft if notes.cleared else turns.finished(draft)
        clearing = clearing.note(cleared=(*notes.cleared, card)).times(_need_to_clear(draft))
        yield from (clearing.offer(lands, None) for lands in (IN_HAND, Piece(DISCARDS, face, True)))
    if state.rewind and state.open_foul == "market-limit" and state.market[-1:] == (card,):
        yield from (draft.times("put-right").offer(lands, None) for lands in (IN_HAND, Piece(STOCK)))


def _need_to_clear(draft: Draft) -> str:
    market, notes = draft.state.market, draft.notes
    if notes.cleared or public.is_stale(draft.rules.cards, draft.state):
        return "odd-order" if notes.dealt else "clear-market"
    return "miscounted" if draft.rules.cards.count(BUBBLE, market) + market.count(None) >= STALE_WILDS else "needless"


def from_stock(draft: Draft, face: int | None, fouls: bool) -> Iterator[Offer]:
    if fouls:
        return
    yield from _dealt(draft, face)
    if face is None:
        yield from _drawn(draft)


def ran_out(draft: Draft) -> Iterator[Offer]:
    """The last of the stock is taken."""
    left = public.stock(draft.rules.cards, draft.state) - len(draft.notes.dealt)
    sure = all(runner.certain for runner in draft.state.runners)
    draft = draft.note(no_stock=True).times("another-card-short", min(max(left - DRAW, 0), 12) // (1 if sure else 2))
    yield draft.times("gather").offer(IN_HAND, None, whole=True)
    yield from (offer._replace(whole=True) for offer in _drawn(draft))


def from_discards(draft: Draft) -> Iterator[Offer]:
    """They become the stock. A card that was seen going into a hand may have been played unseen, and be in it."""
    low = draft.notes.no_stock or public.stock(draft.rules.cards, draft.state) <= DRAW
    draft = draft.times("reshuffle" if low else "needless").note(no_stock=False, held=frozenset())
    yield draft.offer(Piece(STOCK, MANY), None, m.Reshuffle(), whole=True, clears=frozenset({STOCK, DISCARDS}))


def from_before(draft: Draft, piece: Piece, to: int | None, fouls: bool) -> Iterator[Offer]:
    """Cards that lay before a player are picked up. One that is part of no play may go on as from their hand."""
    notes, begun, seat, face = draft.notes, draft.notes.begun, piece.zone.seat or 0, piece.number
    played = face in (*notes.played, *(begun.laid if begun else ()))
    draft = draft.note(glimpse=notes.glimpse and not piece.up)
    if face and not played and to != seat:  # It may have gone long ago, so it lends no unread card its face.
        yield from (offer._replace(shown=face) for offer in from_hand(draft.times("gather"), face, to, fouls))
    if to or fouls:
        return
    if not piece.up:  # Faces are always picked up in the end, so that costs nothing.
        early = seat in notes.resting and not turns.is_about_to_play(draft, seat)
        draft = draft.times("gather").note(resting=notes.resting - {seat}).times("looks-at-hand" if early else None)
    elif begun and face in begun.laid:
        draft = draft.note(begun=begun._replace(gathered=True))
        draft = turns.finished(draft) if turns.receiver(draft, begun) else draft
    yield draft.offer(IN_HAND, None, whole=True)
    if piece.up:
        yield draft.times(None if played else "needless").offer(Piece(DISCARDS, face, True), None, whole=True)


def from_hand(draft: Draft, face: int | None, to: int | None, fouls: bool) -> Iterator[Offer]:
    state, notes, begun = draft.state, draft.notes, draft.notes.begun
    lands = Piece(before(to, "shown") if to else DISCARDS, face, True)
    giver = None
    if not fouls:
        if to and face is None:
            idle = state.begun and to == state.turn.seat and not (state.turn.action or begun)
            rested = (
                draft.note(resting=notes.resting | {to}).times("rest-hand").times("looks-at-hand" if idle else None)
            )
            yield rested.offer(Piece(before(to, "resting")), to)
        if to and face:
            yield turns.once_set_up(draft).glimpse_over().times("glimpse").note(glimpse=True).offer(lands, to)
        if face in (*notes.played, *notes.cleared, *(begun.laid if begun else ())) or (face is None and notes.played):
            passed_on = notes.marker and not (state.turn.action or begun or notes.cleared)
            again = draft.times("late-discard" if passed_on else None)
            yield again.times("shows-again" if to or face is None else None).offer(lands, None)
            if face and not to:
                return
        if not to:
            yield from _to_the_middle(draft, face, lands)
        short = begun and not begun.dipped and len(begun.laid) < PATTERN_SIZE and not (begun.gathered and to)
        if begun and short and not (face and face in begun.laid):
            yield _one_more(draft, begun, to, lands)
            giver = begun.seat if to and to == turns.receiver(draft, begun) else None
    kind = draft.rules.cards.kind(face)
    for seat, mover in turns.movers(draft, fouls, lambda turn: kind == BROKEN and turn.receiver == to):
        if seat == giver and mover.state.turn.receiver == to:
            continue  # Bulbs that are laid before one player at one go are one gift.
        mover = mover.out_of_hand(face, seat)
        if to in (seat, None) and kind in (PLUG, None) and not fouls:
            plugging = mover.times("plug").times(None if kind else "miscounted").times("show" if to else None)
            yield plugging.note(played=frozenset({face})).offer(lands, seat, m.Plug(seat))
        how = "flash" if to is None else "show" if to == seat else "give"
        misplaced, useless = how == "give" and kind not in (BROKEN, None), turns.is_useless(kind, given=how == "give")
        odd = "before-a-neighbour" if misplaced else "useless-card" if useless else None
        begins = mover.times(how).times(odd).note(begun=Begun(seat, (face,), to))
        yield begins.offer(
            lands._replace(zone=before(to, "given")) if to and how == "give" and not odd else lands, seat
        )
    turn = state.turn
    if kind in (PLUG, None) and not fouls:
        if turn.swapped and not turn.plugs:
            paid = draft.out_of_hand(face, turn.seat).note(played=frozenset({face}))
            paid = paid.times("show" if to else None).times(None if to in (None, turn.seat) else "before-a-neighbour")
            yield paid.times("one-more").offer(lands, turn.seat, m.Plug(turn.seat))
        elif state.open_foul == "swap-no-plug":
            late = next(seat for seat, rule in turn.called if rule == state.open_foul)
            yield draft.times("put-right").offer(lands, late, m.Plug(late))


def named(draft: Draft, lands: Piece) -> Offer | None:
    """A card that was played unread shows its face, and counts as if it had done so at once."""
    begun, face = draft.notes.begun, lands.number
    kind = draft.rules.cards.kind(face)
    if begun and face in begun.laid:
        return None
    if begun and None in begun.laid and lands.zone.seat in (None, begun.before):
        at = len(begun.laid) - 1 - begun.laid[::-1].index(None)
        given = begun.before not in (None, begun.seat)
        useless = not at and turns.is_useless(kind, given=given)
        draft = draft.out_of_hand(face, begun.seat).times("useless-card" if useless else None)
        draft = draft.note(begun=begun._replace(laid=(*begun.laid[:at], face, *begun.laid[at + 1 :])))
    elif None in draft.notes.played:
        draft = draft.note(played=draft.notes.played | {face})
    elif lands.zone.kind:
        return None
    return draft.times("before-a-neighbour" if lands.zone.kind not in (None, kind) else None).offer(lands, None)


def _one_more(draft: Draft, begun: Begun, to: int | None, lands: Piece) -> Offer:
    elsewhere = "odd-order" if begun.before is None else "before-a-neighbour" if to else "gather"
    draft = draft.out_of_hand(lands.number, begun.seat).times(
        "one-more" if to == begun.before or not begun.laid else elsewhere
    )
    draft = draft.glimpse_over()
    if to and to == turns.receiver(draft, begun):
        lands = lands._replace(zone=before(to, "given"))
    begun = begun._replace(laid=(*begun.laid, lands.number), before=begun.before if begun.laid else to)
    draft = draft.note(begun=begun)
    return (turns.finished(draft) if begun.step and len(begun.laid) == PATTERN_SIZE else draft).offer(lands, begun.seat)


def _to_the_middle(draft: Draft, face: int | None, lands: Piece) -> Iterator[Offer]:
    """A card from a hand that starts no action."""
    state, rewind = draft.state, draft.state.rewind
    if draft.notes.no_stock:
        yield from _dealt(draft, face)
    take = rewind.action if rewind and not draft.notes.cleared else None
    if rewind and isinstance(take, m.Take) and (take.card == face or (state.open_foul and None in (take.card, face))):
        back = draft.out_of_hand(take.card, take.seat).note(begun=None, put_back=True)
        back = back.times("put-right" if state.open_foul else "second-thoughts")
        as_it_shows = m.LayOut(state.grid, (*rewind.before.without_market_card(take.card).market, face))
        yield back.offer(Piece(MARKET, face, True), take.seat, m.TakeBack(), *[as_it_shows] * (take.card != face))
    if face is None and draft.notes.no_stock:
        yield from from_discards(draft)
    if face:
        yield draft.out_of_hand(face, None).times("card-from-beneath").offer(lands, None)
    yield from _discarded(turns.finished(draft), lands)


def _discarded(draft: Draft, lands: Piece) -> Iterator[Offer]:
    state, turn = draft.state, draft.state.turn
    latest = turn if turn.action else state.last or turn
    for it in state.runners if state.winner is None else ():
        theirs, discard = it.seat == (turn.seat if turn.action else state.last and state.last.seat), draft
        if it.seat == turn.seat and not theirs and it.hand + DRAW > state.hand_limit:
            discard, chance = draft.play(m.Draw(it.seat, DRAW, seen=False)), "draw-unseen-by-marker"
        elif it.hand > state.hand_limit:
            chance = "discard" if theirs else "put-right" if state.open_foul == "hand-limit" else "late-discard"
        elif theirs:
            # One who has discarded below the limit has shown the count to be wrong, by nobody knows how much.
            shown_wrong = it.hand < state.hand_limit and latest.discarded
            trusted = it.certain or it.hand < state.hand_limit - DRAW
            chance = "needless" if trusted and not shown_wrong else "miscounted"
        else:
            continue
        chosen = theirs and lands.number and lands.number in latest.taken
        discard = discard.out_of_hand(lands.number, it.seat).times(chance).times("just-taken" if chosen else None)
        if (theirs or it.seat == turn.seat) and discard.state.runner(it.seat).hand <= state.hand_limit + 1:
            # Going down to the limit bears the count out, though not against what is doubted later in the turn.
            discard = discard.note(doubted=tuple(seat for seat in discard.notes.doubted if seat != it.seat))
        yield discard.offer(lands, it.seat, m.Discard(it.seat, lands.number))


def _dealt(draft: Draft, face: int | None) -> Iterator[Offer]:
    """A card is turned up into the market."""
    draft = draft.out_of_hand(face, None)
    state, notes, lands = draft.state, draft.notes, Piece(MARKET, face, True)
    if len(notes.dealt) < len(notes.cleared):
        draft = draft.note(dealt=(*notes.dealt, face)).times("refill")
        draft = draft.times("odd-order" if len(notes.cleared) < MARKET_SIZE - 1 and not notes.dealt else None)
        yield (turns.finished(draft) if len(draft.notes.dealt) == MARKET_SIZE else draft).offer(lands, None)
    elif len(state.market) < MARKET_SIZE:
        at_once = len(state.market) == MARKET_SIZE - 1 and state.rewind and isinstance(state.rewind.action, m.Take)
        taker = state.turn.seat if at_once and state.rewind and state.rewind.moves == 1 else None
        yield draft.times("refill").offer(lands, taker, m.Refill(face))


def _drawn(draft: Draft) -> Iterator[Offer]:
    """A card goes from the stock to a hand."""
    state, begun = draft.state, draft.notes.begun
    if begun and begun.dipped and not state.turn.taken:
        both = draft.note(begun=None).times("second-card")
        guessed = both.offer(IN_HAND, begun.seat, m.Draw(begun.seat, seen=begun.seen))
        yield both.offer(IN_HAND, begun.seat, m.Draw(begun.seat), guessed=guessed)
    if draft.notes.drew_once and state.rewind and isinstance(state.rewind.action, m.Draw):
        yield draft.note(drew_once=False).times("second-card").offer(IN_HAND, state.rewind.action.seat)
    for seat, mover in turns.movers(draft, False, lambda turn: turn.action is Action.MARKET and len(turn.taken) == 1):
        mixed = "mixed-draw" if mover.state.turn.taken else "draw"
        guessed = mover.note(begun=Begun(seat, dipped=True, seen=False)).offer(IN_HAND, seat)
        yield mover.times(mixed).note(begun=Begun(seat, dipped=True)).offer(IN_HAND, seat, guessed=guessed)
