"""The moves that only bring the state into line with the table. No rule bears on them."""

from dataclasses import replace

from companion.contracts.rulebook import ComeBack, ImpossibleMove, Move
from companion.games.jingle.rules import board, moves
from companion.games.jingle.rules.state import State


def noted(state: State, move: Move) -> State:
    match move:
        case moves.LayOut() if len(move.grid) == len(board.CELLS):
            return replace(state, grid=move.grid, market=move.market)
        case moves.Stand() if move.corner in board.CORNERS and move.cell in (None, *board.CELLS):
            state = state.with_runner(move.seat, character=move.character, corner=move.corner, guessed=move.guessed)
            return state.with_runner(move.seat, cell=move.cell, entered=move.entered)
        case moves.LoseCount():
            return replace(state, runners=tuple(replace(it, certain=False) for it in state.runners), begun=True)
        case moves.NameMarketCard():
            return replace(state, market=(*state.without_market_card(None).market, move.card))
        case moves.NamePattern():
            return state.with_pattern(move.cell, move.card)
        case ComeBack() if move.seat in state.away:
            return replace(state, away=state.away - {move.seat})
    raise ImpossibleMove("That cannot be done at this table now.")
