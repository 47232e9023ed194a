"""What carrying a pattern, a character or the turn marker can mean."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.contracts.rulebook import Move, SetTurn
from companion.contracts.table import Offer, Piece
from companion.games.jingle.rules import board
from companion.games.jingle.rules import moves as m
from companion.games.jingle.rules.board import Cell
from companion.games.jingle.rules.state import Action, Runner
from companion.games.jingle.table import turns, zones
from companion.games.jingle.table.draft import Begun, Draft
from markers.numbers import TURN_MARKER


def pattern(draft: Draft, piece: Piece, cell: Cell, fouls: bool) -> Iterator[Offer]:
    """A swap is made when the first of its cards lands. The other then belongs where that one was."""
    state, rewind = draft.state, draft.state.rewind

    def onto(mover: Draft, seat: int, other: Cell, move: m.Swap | m.TakeBack) -> Offer:
        home, away = zones.pattern(other), zones.pattern(cell)
        # A character that stood on either card is put back afterwards.
        lifted = (
            zones.runner(it.seat, it.corner, it.cell) for it in state.runners if it.corner and it.cell in (cell, other)
        )
        return mover.offer(piece._replace(zone=home), seat, move, renames={home: away} | {it: it for it in lifted})

    if not fouls and rewind and isinstance(swap := rewind.action, m.Swap) and cell in (swap.one, swap.other):
        back = draft.times("put-right" if state.open_foul else "second-thoughts")
        yield onto(back, swap.seat, swap.other if cell == swap.one else swap.one, m.TakeBack())
    for seat, mover in turns.movers(draft, fouls, lambda turn: turn.action is Action.SWAP and not turn.swapped):
        if mover.state.is_up(seat):
            paid = mover.note(played=draft.notes.played) if mover.state.turn.plugs else mover.times("swap")
            own = mover.state.turn if mover.state.turn.seat == seat else mover.state.last
            unpaid = fouls and own and own.action and not (own.plugs or own.discarded)
            # The rules call only the second action, but that it lacks a plug is as odd as ever.
            mover = paid.times("this-pair").times("swap-no-plug" if unpaid else None)
            yield from (onto(mover, seat, other, m.Swap(seat, cell, other)) for other in board.CELLS if other != cell)


def named_first(moves: Sequence[Move], name: m.NamePattern) -> Sequence[Move] | None:
    """Some moves, with a pattern named before the last swap that brought it to its cell."""
    for at in reversed(range(len(moves))):
        if isinstance(swap := moves[at], m.Swap) and name.cell in (swap.one, swap.other):
            earlier = replace(name, cell=swap.other if name.cell == swap.one else swap.one)
            return (*moves[:at], earlier, *moves[at:])
        if isinstance(swap, m.TakeBack | m.LayOut):
            break
    return None


def character(draft: Draft, runner: Runner, face: int | None, fouls: bool) -> Iterator[Offer]:
    """One that is in the game."""
    state, begun, seat, rewind = draft.state, draft.notes.begun, runner.seat, draft.state.rewind

    def standing(corner: Cell | None, cell: Cell | None) -> Piece:
        return Piece(zones.runner(seat, corner or board.CORNERS[0], cell), face, True)

    if not fouls and rewind and isinstance(rewind.action, m.Run) and rewind.action.seat == seat:
        old = rewind.before.runner(seat)
        back = draft.note(begun=None).times("put-right" if state.open_foul else "second-thoughts")
        yield back.note(played=frozenset()).offer(standing(old.corner, old.cell), seat, m.TakeBack())
    if state.winner is not None:
        return
    if not fouls and (runner.guessed or not runner.entered):  # One that was only found midway may never have set out.
        for place in _starts(seat, runner.character):
            if (place.corner, place.cell) != (runner.corner, runner.cell):
                own = "steps-on" if place.cell else "second-thoughts"
                late = own if place.corner == runner.corner else "late-start"
                moved = draft.times("another-corner").times(late if state.begun else None)
                moved = draft.times("stood-elsewhere") if runner.entered else moved
                yield _set_down(moved, place).offer(standing(place.corner, place.cell), seat, place)
    if begun and begun.seat == seat and not begun.dipped:
        movers = [] if fouls else [draft.times("odd-order" if begun.step else None)]
    else:
        movers = [mover.times("character-first") for who, mover in turns.movers(draft, fouls) if who == seat]
        begun = Begun(seat)
        if fouls and (lost := _order_lost(draft, seat)).state.winner is None:
            for cell in runner.reachable:
                yield lost.offer(standing(runner.corner, cell), seat, m.LoseCount(), SetTurn(seat), m.Run(seat, cell))
    for mover, cell in ((mover.times("run"), cell) for mover in movers for cell in board.CELLS if cell != runner.cell):
        lands, found = standing(runner.corner, cell), mover.note(astray=mover.notes.astray - {seat})
        yield _step(found, begun, cell, lands)
        if cell not in runner.reachable and (runner.entered or seat in mover.notes.astray):
            caught_up = _caught_up(found, runner, cell).times(None if seat in mover.notes.astray else "stood-elsewhere")
            yield _step(caught_up, begun, cell, lands)._replace(borne_out=False)


def newcomer(draft: Draft, number: int | None, fouls: bool, *, lay: bool = False) -> Iterator[Offer]:
    """A character that is not in the game yet is put at a corner, runs from where it was found, or comes to light.

    It comes from where it `lay` by a seat card, or else from nobody knows where.
    """
    unread_last = sorted(draft.notes.waiting, key=lambda it: (it.character is None, it.character, it.seat, it.corner))
    waiting, by_seat = {it.character: it for it in unread_last}, {it.seat: it for it in unread_last}
    for seat in (runner.seat for runner in draft.state.runners if runner.corner is None):
        known = waiting.get(number) if number else by_seat.get(seat)
        come = draft.note(waiting=draft.notes.waiting - {known})
        if known and not known.seat:
            placed = come.play(replace(known, seat=seat))
            yield from character(placed, placed.state.runner(seat), number, fouls)
            continue
        if number and not fouls and (begun := draft.notes.begun) and begun.seat == seat and begun.laid:
            for corner in board.CORNERS:  # It stood on that card unread, or where it lay was beside it.
                placed = come.times("late-start").play(m.Stand(seat, number, corner, None if lay else corner))
                runner = placed.state.runner(seat)
                steps = {zones.runner(seat, corner, cell) for cell in runner.reachable}
                yield from (one for one in character(placed, runner, number, fouls) if one.lands.zone in steps)
        if not fouls:
            theirs = known == by_seat.get(seat) and (known is not None or 0 not in by_seat)
            come = come.times("start" if theirs else "another-s-character")
            come = come.times("kept-in-hand" if known and not lay else None)
            come = come.times("late-start" if draft.state.begun else None)
            # A character that comes unread from a hand no longer lies where it was last read.
            left = frozenset([zones.before(seat, "waiting")] if known and not (lay or number) else ())
            midway = (cell for cell in board.CELLS if cell not in board.CORNERS and draft.state.begun and number)
            guesses = (m.Stand(seat, number, board.nearest_corner(cell), cell, True, True) for cell in midway)
            for place in (*_starts(seat, known.character if known else number), *guesses):
                lands = Piece(zones.runner(seat, place.corner, place.cell), number, True)
                placed = _set_down(come, place).times("a-game-under-way" if place.guessed else None)
                yield placed.offer(lands, seat, place, clears=left)


def no_win(draft: Draft) -> Draft | None:
    """A leap to the far corner, if play goes on, shows that the character began elsewhere than was thought."""
    state = draft.state
    if state.winner is None or state.open_foul != "bad-move":
        return None
    it = state.runner(state.winner)
    stood = m.Stand(it.seat, it.character, it.goal or board.CORNERS[0], it.cell, entered=True, guessed=True)
    return draft.play(m.TakeBack(), stood, m.LoseCount(), SetTurn(state.after(it.seat))).times("no-win")


def set_out(draft: Draft, number: int | None, to: int) -> Iterator[Offer]:
    """A character is laid by a seat card."""
    known = any(it.character == number if number else it.seat == to for it in draft.notes.waiting)
    if draft.state.runner(to).corner is None and not known:
        draft = draft.note(waiting=draft.notes.waiting | {m.Stand(to, number, board.CORNERS[0])})
        yield draft.times("start").offer(Piece(zones.before(to, "waiting"), number, True), to)


def named_waiting(draft: Draft, lands: Piece) -> Offer:
    """An unread character by a seat card shows its face."""
    waiting = draft.notes.waiting
    unread = {it for it in waiting if it.seat == lands.zone.seat and it.character is None}
    return draft.note(waiting=waiting - unread | {replace(it, character=lands.number) for it in unread}).offer(
        lands, None
    )


def marker(draft: Draft, to: int) -> Iterator[Offer]:
    """It ends every turn up to that player's."""
    lands, state = Piece(zones.before(to, "marker"), TURN_MARKER, True), draft.state
    if to in state.away:
        return
    if to == state.turn.seat:
        if not draft.notes.marker:
            late = state.turn.action or draft.notes.begun
            yield draft.note(marker=True).times("marker-catches-up" if late else "pass-marker").offer(lands, None)
        return
    if not (state.begun or state.turn.action or draft.notes.begun):
        yield draft.note(marker=True).times("someone-else-starts").offer(lands, None, SetTurn(to))
    if to != state.after(state.turn.seat) and (state.turn.action or draft.notes.begun):
        draft = draft.play(m.LoseCount())  # It was passed on unseen, perhaps before that action.
    while draft.state.turn.seat != to and draft.state.winner is None:
        draft = turns.ended(draft, by_marker=True)
    yield draft.times("pass-marker").offer(lands, None)


def _order_lost(draft: Draft, seat: int) -> Draft:
    """A character that has moved has moved, whatever was missed. To deny it would make its next move a foul.

    Its cards were missed along with the rest, unless its player's have just been seen to reach the discards.
    """
    draft = turns.finished(draft).times("lost-the-order").times("despite-the-marker" if draft.notes.marker else None)
    turn = draft.state.turn
    followed = turn.seat == seat and (turn.discarded or turn.plugs)
    return draft.times("character-first").times("run").times("cards-unseen" if followed else None)


def _set_down(draft: Draft, place: m.Stand) -> Draft:
    """A character that comes onto a card once play has begun may have been paid for with five that went unseen."""
    return draft.doubt(place.seat) if draft.state.begun and place.cell else draft


def _step(draft: Draft, begun: Begun, cell: Cell, lands: Piece) -> Offer:
    if begun.laid:
        return turns.running(draft, begun).offer(lands, begun.seat, turns.run(begun, cell))
    return draft.note(begun=begun._replace(step=cell)).offer(lands, begun.seat)


def _caught_up(draft: Draft, runner: Runner, cell: Cell) -> Draft:
    """Nobody saw where a character stood, so it came from next door, however far that is from where it was known."""
    lost, before = min((board.steps(known, one), one) for known in runner.reachable for one in board.neighbours(cell))
    stood = m.Stand(runner.seat, runner.character, runner.corner or before, before, True, runner.guessed)
    sent_back = cell == runner.corner  # It begins again, however far it had got.
    return draft.play(stood).times("further-astray" if lost and not sent_back else None)


def _starts(seat: int, number: int | None) -> Iterator[m.Stand]:
    return (m.Stand(seat, number, corner, cell) for corner in board.CORNERS for cell in (None, corner))
