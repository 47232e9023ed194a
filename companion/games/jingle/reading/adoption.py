"""Takes the table as it lies: at the start, in the middle of a game, and after the picture was lost."""

import math

from companion.contracts.rulebook import SetTurn
from companion.games.jingle.reading import market, survey
from companion.games.jingle.reading.draft import Draft
from companion.games.jingle.reading.lattice import Lattice
from companion.games.jingle.reading.memory import Memory
from companion.games.jingle.rules import board, moves
from companion.games.jingle.rules.state import MARKET_SIZE
from companion.referee.scene import Spot

JUST_AFTER_GAP_S = 3.0
RESHUFFLED = 8
"""So many patterns in new places are a new grid."""


def look_over(draft: Draft) -> None:
    """Start afresh from what is in view, without changing the game."""
    survey.find_shop(draft)
    marker = draft.latest_marker()
    draft.remember(
        lattice=survey.find_lattice(draft) or draft.memory.lattice,
        marker=marker if marker and marker.left is None else None,
        fresh=(), laid=(), dips=(), began=draft.scene.t, inferred=False, cleared=False, misfit=0.0, wake=-math.inf,
    )  # fmt: skip


def is_set_up(draft: Draft) -> bool:
    """A game begins when its first character is at the grid. Until then players may still sit down."""
    characters = survey.lying(draft, draft.cards.characters)
    lattice, trial = survey.find_lattice(draft), draft.fork()
    if lattice is None or all(survey.home_seat(draft, lattice, spot) for spot in characters):
        return False
    survey.find_shop(trial)
    return sum(slot.spot is not None for slot in trial.memory.slots) >= MARKET_SIZE - 2


def adopt(draft: Draft) -> None:
    before, first = draft.memory, not draft.state.grid
    draft.proven = False
    if draft.state.winner is not None or (first and not is_set_up(draft)):
        return
    if _is_new_grid(draft):
        draft.remember(cleared=True)
        return
    look_over(draft)
    if (lattice := draft.memory.lattice) is None:
        return
    laid_out = moves.LayOut(survey.grid_as_it_lies(draft, lattice), market.as_it_lies(draft))
    if (laid_out.grid, laid_out.market) != (draft.state.grid, draft.state.market):
        draft.play(laid_out)
    holder, characters = _holder(draft, before), survey.lying(draft, draft.cards.characters)
    if first:
        _note_cards_out(draft)
        cells = [lattice.cell(spot.card.at) for spot in characters]
        unseen = draft.memory.top is not None or any(cell and cell not in board.CORNERS for cell in cells)
    else:
        changed = bool(draft.moves) or holder != draft.state.turn.seat
        unseen = changed or before.muddled or draft.scene.t - draft.scene.gap_ended < JUST_AFTER_GAP_S
    if unseen and any(runner.certain for runner in draft.state.runners):
        draft.play(moves.LoseCount())
    for spot in characters:
        _find_runner(draft, lattice, spot)
    if holder != draft.state.turn.seat and draft.state.winner is None:
        draft.play(SetTurn(holder))
    if unseen:
        in_view, top = {spot.number for spot in characters}, draft.memory.top
        lost = frozenset(runner.seat for runner in draft.state.runners if runner.character not in in_view)
        draft.remember(muddled=True, lost=lost, pile=frozenset({top.number} if top else ()), spent=())


def _holder(draft: Draft, before: Memory) -> int:
    """Whose turn it is: the marker's, unless that still lies where it was forgotten."""
    marker = draft.memory.marker
    if marker is None or marker.seat not in draft.rules.setup.seats:
        return draft.state.turn.seat
    forgotten = before.inferred and before.marker is not None and before.marker.seat == marker.seat
    return draft.state.turn.seat if forgotten else marker.seat


def _note_cards_out(draft: Draft) -> None:
    """Cards that lie before a player when the recording begins belong to a move that is under way."""
    row = {slot.spot for slot in draft.memory.slots}
    out = (spot for spot in survey.lying(draft, draft.cards.playing) if draft.before_seat(spot) and spot not in row)
    draft.remember(fresh=tuple(out))


def _is_new_grid(draft: Draft) -> bool:
    found = survey.find_lattice(draft) if draft.state.grid else None
    return found is not None and survey.changed_cells(draft, found) >= RESHUFFLED


def _find_runner(draft: Draft, lattice: Lattice, spot: Spot) -> None:
    state, cell = draft.state, lattice.cell(spot.card.at)
    runner = next((runner for runner in state.runners if runner.character == spot.number), None)
    if state.winner is not None:
        return
    if runner is None:
        seat = survey.owner(draft, lattice, spot.number)
        free = any(runner.seat == seat and runner.character is None for runner in state.runners)
        if seat and free and (start := survey.start(draft, lattice, spot, seat)):
            draft.play(start)
    elif cell and cell != runner.cell and (cell in runner.reachable or cell == runner.goal):
        draft.play(SetTurn(runner.seat), moves.Run(runner.seat, cell))
    elif cell and cell != runner.cell:
        corner = runner.corner or board.nearest_corner(cell)
        draft.play(moves.Place(runner.seat, spot.number, corner, cell, entered=True, guessed=runner.guessed))


def is_new_game(draft: Draft) -> bool:
    """The patterns lie in a new order, or the characters that were running are back by their seats."""
    state, lattice = draft.state, draft.memory.lattice
    if not state.grid or lattice is None:
        return False
    characters = filter(None, (draft.scene.latest(runner.character or 0) for runner in state.runners))
    if not (state.winner or draft.memory.cleared or draft.memory.misfit or any(map(draft.before_seat, characters))):
        return False
    running = {runner.character for runner in state.runners if runner.entered or not state.begun}
    at_home = [spot for spot in survey.lying(draft, draft.cards.characters) if survey.home_seat(draft, lattice, spot)]
    back = [spot for spot in at_home if spot.number in running]
    if state.begun and len(at_home) >= len(state.runners) - len(state.away) and len(back) >= min(2, len(running)) > 0:
        return True
    return _is_new_grid(draft)


def is_back(draft: Draft) -> bool:
    """Whether a game that was gathered up, or moved along the table, lies ready to go on with."""
    hidden = len(draft.state.runners) + 1
    if len(survey.lying(draft, draft.cards.patterns)) < len(board.CELLS) - hidden or is_new_game(draft):
        return False
    return is_set_up(draft)
