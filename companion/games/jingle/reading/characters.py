"""Watches the characters: whose each is, where it starts, and where it runs."""

import math
from dataclasses import replace

from companion.games.jingle.deck import PATTERN_SIZE
from companion.games.jingle.reading import hands, patterns, survey
from companion.games.jingle.reading.draft import Deed, Draft, most_named
from companion.games.jingle.reading.lattice import Lattice
from companion.games.jingle.reading.memory import Laid
from companion.games.jingle.rules import board, moves
from companion.games.jingle.rules.board import Cell
from companion.games.jingle.rules.cards import number
from companion.games.jingle.rules.state import Runner
from companion.referee.scene import Spot
from vision.cards import CARD_WIDTH_MM

A_PLAY = 3
"""So many cards shown are a play, even if the rest were not read."""
SHARING = 0.75
"""How many cells off a character may lie when it makes room for another on the same card."""
REST_OF_PLAY_S = 2.0
"""How long a move with some of its five cards waits for the others."""
AT_ONCE_S = 1.0
"""Two things this close together were one movement of a hand."""
NO_PLAY_S = 5.0
"""How long a move with none waits, and a play with no move."""


def watch(draft: Draft, lattice: Lattice) -> Deed | None:
    for spot in draft.fresh(draft.cards.characters):
        if draft.scene.latest(spot.number) is not spot:
            draft.done_with(spot)
        elif deed := _rested(draft, lattice, spot):
            return deed
    return None


def _rested(draft: Draft, lattice: Lattice, spot: Spot) -> Deed | None:
    state, shown = draft.state, hands.shown(draft)
    runner = next((runner for runner in state.runners if runner.character == spot.number), None)
    if runner is None:
        return _stranger(draft, lattice, spot, shown)
    cell = _cell(draft, lattice, spot, runner)
    if cell != runner.cell and len(shown) < A_PLAY and _take_back(draft, runner, cell):
        return _rested(draft, lattice, spot)
    if state.winner is None and cell and cell != runner.cell:
        return _moved(draft, lattice, spot, runner, cell)
    start = None if cell or runner.entered or state.winner else survey.start(draft, lattice, spot, runner.seat)
    if start and (start.corner, start.cell) != (runner.corner, runner.cell):
        draft.play(start)
    if cell == runner.cell:
        draft.remember(lost=draft.memory.lost - {runner.seat})
    elif runner.guessed:
        draft.remember(lost=draft.memory.lost | {runner.seat})
    draft.done_with(spot)
    return None


def _take_back(draft: Draft, runner: Runner, cell: Cell | None) -> bool:
    """Undo the character's last move if it has gone back, or after a foul has gone elsewhere on the same cards."""
    state, last, played = draft.state, draft.state.rewind, draft.memory.spent
    if not (last and isinstance(last.action, moves.Run) and last.action.seat == runner.seat):
        return False
    back = cell == last.before.runner(runner.seat).cell
    if not ((state.open_foul and (back or cell)) or (back and state.turn.seat == runner.seat)):
        return False
    draft.play(moves.TakeBack())
    draft.remember(laid=() if back else tuple(Laid(card, False) for card in played), spent=())
    draft.remember(pile=draft.memory.pile - {card.number for card in played}, lost=draft.memory.lost | {runner.seat})
    return True


def _cell(draft: Draft, lattice: Lattice, spot: Spot, runner: Runner) -> Cell | None:
    at, nearest = spot.card.at, lattice.cell(spot.card.at)
    if nearest and (nearest == runner.cell or nearest in runner.reachable):
        return nearest
    shared = (cell for cell in runner.reachable if draft.state.occupied(cell) and cell != runner.cell)
    return next((cell for cell in shared if lattice.off(at, cell) <= SHARING), nearest)


def _stranger(draft: Draft, lattice: Lattice, spot: Spot, shown: list[Spot]) -> Deed | None:
    """A character whose owner we have yet to learn: from the seat it lay by, or else from who plays for it."""
    free = [runner.seat for runner in draft.state.runners if runner.character is None]
    cell, earlier = lattice.cell(spot.card.at), [stay for stay in draft.stays(spot.number) if stay is not spot][-1:]
    came = lattice.cell(earlier[0].card.at) != cell if earlier else not _was_uncovered(draft, spot)
    player = _player(draft, shown) if len(shown) >= A_PLAY and cell and came else None
    seat, start = survey.owner(draft, lattice, spot.number) or player, None
    if seat and seat in free and draft.state.winner is None:
        start = survey.start(draft, lattice, earlier[0] if player and earlier else spot, seat)
        if player and cell and not (start and earlier):
            start = moves.Place(seat, spot.number, board.nearest_corner(cell), guessed=cell not in board.CORNERS)
            draft.remember(lost=draft.memory.lost | {seat})
    if start:
        draft.play(start)
        owned = {runner.character for runner in draft.state.runners}
        unowned = survey.lying(draft, draft.cards.characters - owned - {it.number for it in draft.memory.fresh})
        draft.remember(fresh=(*draft.memory.fresh, *unowned))
        return _rested(draft, lattice, spot)
    draft.done_with(spot)
    return None


def _was_uncovered(draft: Draft, spot: Spot) -> bool:
    return any(
        math.dist(other.card.at, spot.card.at) < CARD_WIDTH_MM and abs((other.left or 0) - spot.since) < AT_ONCE_S
        for other in draft.scene.departed
        if other.number in draft.cards.characters
    )


def _moved(draft: Draft, lattice: Lattice, spot: Spot, runner: Runner, cell: Cell) -> Deed | None:
    state, shown = draft.state, hands.shown(draft)
    if len(shown) >= A_PLAY and _player(draft, shown) not in (runner.seat, None):
        # The cards are another player's, whose own character is about to show, or has uncovered this one.
        if not draft.due(spot.since, NO_PLAY_S):
            return None
        shown = []
    if len(shown) >= A_PLAY:
        swept = any(card.left is not None for card in shown)
        if len(shown) < PATTERN_SIZE and not swept and not draft.due(max(spot.since, shown[-1].since), REST_OF_PLAY_S):
            return None
        return _run(draft, lattice, runner, cell, spot)
    if not state.begun and not runner.entered and cell in board.CORNERS:
        draft.play(moves.Place(runner.seat, spot.number, cell, cell))
    elif not draft.due(spot.since, NO_PLAY_S):
        return None
    elif cell == runner.goal or (cell in runner.reachable and (shown or _may_act(draft, runner))):
        return replace(_run(draft, lattice, runner, cell, spot), proven=False)
    else:
        corner = runner.corner or board.nearest_corner(cell)
        draft.play(moves.Place(runner.seat, spot.number, corner, cell, entered=True, guessed=runner.guessed))
    draft.done_with(spot)
    return None


def _player(draft: Draft, shown: list[Spot]) -> int | None:
    """Who laid these cards, by the arms that brought them and by where they lie."""
    before = [card.spot.seat for card in draft.memory.laid if not card.discarded and card.spot in shown]
    return most_named([*(card.by for card in shown), most_named(before)])


def _may_act(draft: Draft, runner: Runner) -> bool:
    turn = draft.state.turn
    return turn.seat == runner.seat and turn.action is None and runner.seat not in draft.memory.lost


def _run(draft: Draft, lattice: Lattice, runner: Runner, cell: Cell, spot: Spot | None) -> Deed:
    shown = hands.shown(draft)

    def do(draft: Draft, seat: int) -> None:
        # A character that we had lost may only be going back to where it was.
        draft.remember(muddled=draft.memory.muddled or seat in draft.memory.lost)
        draft.remember(laid=(), spent=tuple(shown), lost=draft.memory.lost - {seat})
        draft.remember(pile=draft.memory.pile | {card.number for card in shown})
        draft.play(moves.Run(seat, cell, tuple(card.number for card in shown)))
        if spot:
            draft.done_with(spot)

    t = shown[0].since if shown else spot.since if spot else draft.scene.t
    proven = spot is not None and len(shown) >= A_PLAY and _was_plain(draft, lattice, runner, cell, spot)
    places = [lattice.point(cell), *(card.card.at for card in shown)]
    return Deed(do, t, owner=runner.seat, proven=proven, places=places)


def _was_plain(draft: Draft, lattice: Lattice, runner: Runner, cell: Cell, spot: Spot) -> bool:
    """Whether we truly saw where the character came from, and which pattern it went to."""
    state, since = draft.state, draft.memory.began
    if runner.seat in draft.memory.lost or runner.corner is None or (runner.guessed and not runner.cell):
        return False
    if cell not in runner.reachable and any(lattice.off(spot.card.at, near) <= SHARING for near in runner.reachable):
        return False
    if cell not in runner.reachable:
        seen = patterns.seen_at(draft, lattice, runner.character, runner.cell, since)
        return seen or _came_from_afar(draft, lattice, runner, cell)
    pattern = draft.scene.latest(number(state.pattern(cell)) or 0)
    if pattern is None or lattice.cell(pattern.card.at) != cell:
        return False
    lay_until_now = pattern.seen >= since and (pattern.left or spot.since) >= spot.since - REST_OF_PLAY_S
    return lay_until_now or _covered_by_character(draft, lattice, pattern)


def _came_from_afar(draft: Draft, lattice: Lattice, runner: Runner, cell: Cell) -> bool:
    """A character that lay hidden, as under another, stood on no pattern that was in view as the turn began."""
    began = draft.memory.began

    def lay_bare(near: Cell) -> bool:
        stays = draft.stays(number(draft.state.pattern(near)) or 0)
        return any(stay.since < began <= stay.seen and lattice.cell(stay.card.at) == near for stay in stays)

    covered = runner.cell and any(it is not runner and it.cell == runner.cell for it in draft.state.runners)
    may_enter = cell in board.CORNERS and not covered
    return not may_enter and all(map(lay_bare, (cell, *board.neighbours(cell))))


def _covered_by_character(draft: Draft, lattice: Lattice, pattern: Spot) -> bool:
    """Whether a pattern went out of sight under a character that is still on it, and so was not swapped away unread."""
    cell, left = lattice.cell(pattern.card.at), pattern.left or pattern.seen
    for runner in draft.state.runners:
        stays = [stay for stay in draft.stays(runner.character or 0) if stay.since >= left - REST_OF_PLAY_S]
        there = runner.cell == cell and all(lattice.cell(stay.card.at) == cell for stay in stays)
        if there and stays and stays[0].since <= left + REST_OF_PLAY_S:
            return True
    return False


def watch_unmoved(draft: Draft, lattice: Lattice) -> Deed | None:
    """Five cards went to the discards and no character was seen to move: it stayed on its corner, or was not read."""
    shown, top, state = hands.shown(draft), draft.memory.top, draft.state
    if len(shown) < A_PLAY or draft.fresh(draft.cards.characters):
        return None
    ended = shown[0].since <= draft.closing
    if all(card.left is None for card in shown) and not ended:
        return None
    seat, last = _player(draft, shown) or state.turn.seat, max(card.left or card.since for card in shown)
    if seat not in draft.rules.setup.seats or not (
        ended or _play_goes_on(draft, last) or draft.waited(last, NO_PLAY_S)
    ):
        return None
    runner = state.runner(seat)
    character, cells = _still_there(draft, runner, shown[0].since, last), _covered_now(draft, lattice, runner, shown)
    own = character is not None and character.number == runner.character
    if own or (character and not patterns.vanished(draft, lattice, shown[0].since)):
        swept = top is None or top.left is not None or top.since > shown[0].since
        if runner.cell and not runner.entered and swept and _fits(draft, shown, runner.cell):
            return _run(draft, lattice, runner, runner.cell, character if own else None)
        if not ended and not _play_goes_on(draft, last):
            return None
    elif len(cells) == 1:
        return _run(draft, lattice, runner, cells[0], None)
    if seat != state.turn.seat:
        draft.play(moves.LoseCount())  # A muddled turn casts doubt only on the hand of the player in turn.
    draft.remember(laid=(), spent=tuple(shown), muddled=True, lost=draft.memory.lost | {seat})
    return None


def _play_goes_on(draft: Draft, since: float) -> bool:
    """Whether something else has happened since, so that no character is still to be moved."""
    memory, since = draft.memory, since + AT_ONCE_S
    laid = any(spot.since > since and draft.before_seat(spot) for spot in draft.fresh(draft.cards.playing))
    taken = any(slot.spot and (slot.spot.left or since) > since for slot in memory.slots)
    return laid or taken or sum(dip.t > since for dip in memory.dips) > 1


def _still_there(draft: Draft, runner: Runner, first: float, last: float) -> Spot | None:
    """The character, or one that lies on top of it, if it has not stirred while these cards were played."""
    sharing = (it for it in draft.state.runners if it is runner or (runner.cell and it.cell == runner.cell))
    own = draft.scene.latest(runner.character or 0)
    if own and own.left is not None and own.left >= first:
        return None
    spots = filter(None, (draft.scene.latest(it.character or 0) for it in sharing))
    return next((spot for spot in spots if spot.left is None and spot.since < first and spot.seen >= last), None)


def _fits(draft: Draft, shown: list[Spot], cell: Cell) -> bool:
    """Wrong cards for one's own corner are a foul, but only once the turn has ended with no move to explain them."""
    pattern = draft.state.pattern(cell)
    fits = draft.cards.matching((card.number for card in shown), pattern) == len(shown)
    # A few cards that went straight to the discards may be just that, after a draw that we missed.
    played = len(shown) >= PATTERN_SIZE or not all(card.discarded for card in draft.memory.laid)
    return fits or not draft.cards.bulbs(pattern) or (played and shown[0].since <= draft.closing)


def _covered_now(draft: Draft, lattice: Lattice, runner: Runner, shown: list[Spot]) -> list[Cell]:
    """Where a character that was not read may have gone."""
    cells = [cell for cell in patterns.vanished(draft, lattice, shown[0].since) if cell != runner.cell]
    for other in draft.state.runners:
        spot = draft.scene.latest(other.character or 0)
        if other.cell and other.cell != runner.cell and spot and spot.left and spot.left >= shown[0].since:
            cells.append(other.cell)
    if cells or runner.entered or not runner.cell:
        return list(dict.fromkeys(cells))
    hidden = [
        cell
        for cell in runner.reachable
        if not patterns.seen_at(draft, lattice, draft.state.pattern(cell), cell, shown[0].since)
    ]
    return [cell for cell in hidden if _fits(draft, shown, cell)]
