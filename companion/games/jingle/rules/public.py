"""What follows from the cards that everyone can see: the counts, the choices, the hint and the view."""

import itertools
from collections.abc import Iterator

from companion.contracts.rulebook import Move
from companion.games.jingle.deck import BROKEN, BUBBLE
from companion.games.jingle.rules import board, moves
from companion.games.jingle.rules.cards import Cards, number
from companion.games.jingle.rules.state import DRAW, MARKET_SIZE, STALE_WILDS, Action, State
from companion.games.jingle.rules.view import JingleView, PatternView, RunnerView
from companion.text import counted


def is_stale(cards: Cards, state: State) -> bool:
    return cards.count(BUBBLE, state.market) >= STALE_WILDS


def stock(cards: Cards, state: State) -> int:
    held = sum(runner.hand for runner in state.runners)
    return max(0, len(cards.playing) - held - len(state.market) - state.discards)


def drawable(cards: Cards, state: State) -> int:
    """How many cards a stock draw gives: with the stock and the discards both empty, what there is."""
    return min(DRAW, stock(cards, state) + state.discards)


def owes_second_card(cards: Cards, state: State) -> bool:
    turn = state.turn
    return len(turn.taken) == 1 and not turn.drawn and not cards.count(BUBBLE, turn.taken)


def candidates(cards: Cards, state: State) -> Iterator[Move]:
    """The moves worth offering to a person, before the rules strike out the fouls."""
    if state.rewind and state.open_foul:
        yield moves.TakeBack()
    if state.winner is not None or not state.grid:
        return
    turn, seat, runner = state.turn, state.turn.seat, state.runner(state.turn.seat)
    if is_stale(cards, state):
        yield moves.Refresh((None,) * MARKET_SIZE)
    if turn.action is None:
        yield moves.Draw(seat, drawable(cards, state))
        yield from (moves.Run(seat, cell) for cell in runner.reachable)
    yield from (moves.Take(seat, card) for card in dict.fromkeys(state.market))
    if turn.action in (None, Action.SWAP) and not turn.plugs:
        yield moves.Plug(seat)
    if turn.action is Action.SWAP:
        yield from (moves.Swap(seat, *pair) for pair in itertools.combinations(board.CELLS, 2))
    if turn.action is None:
        counts = range(1, min(runner.hand, cards.count(BROKEN, cards.playing)) + 1)
        opponents = (other.seat for other in state.runners if other.seat != seat and other.seat not in state.away)
        yield from (moves.GiveBroken(seat, to, count) for to in opponents for count in counts)
    yield from (moves.Discard(other.seat) for other in state.runners if other.hand > state.hand_limit)
    if turn.action:
        yield moves.Pass()
    if len(state.market) < MARKET_SIZE:
        yield moves.Refill(None)
    if None in state.market:
        yield from (moves.NameMarketCard(kind) for kind in cards.playing_kinds)
    if state.discards and stock(cards, state) <= DRAW:
        yield moves.Reshuffle()


def _step(cards: Cards, state: State) -> tuple[str, str]:
    """What comes next in a word or two, and as a hint."""
    turn, extra = state.turn, state.runner(state.turn.seat).hand - state.hand_limit
    if state.winner is not None:
        return "finished", ""
    if not state.grid or not (state.begun or all(runner.corner for runner in state.runners)):
        return "set up", "Look at your hand, then put your character at a corner of the grid."
    if is_stale(cards, state):
        return "new market", "Discard the whole market and deal five new cards."
    if len(state.market) < MARKET_SIZE and turn.taken and drawable(cards, state):
        return "refill", "Fill the gap in the market from the stock."
    if turn.action is None:
        return "choose", "Draw two cards, give broken bulbs, plug and swap, or play five cards and move."
    if owes_second_card(cards, state):
        return "take", "Take one more market card, but not a bubble bulb."
    if turn.action is Action.SWAP and not turn.swapped:
        return "swap", "Swap two patterns that nobody stands on."
    if turn.action is Action.SWAP and not turn.plugs:
        return "plug", "Discard a plug to pay for the swap."
    if extra > 0:
        return "discard", f"Discard {counted(extra, 'card')}, one at a time."
    return "pass", "That was your turn. The player on your left is next."


def view(cards: Cards, state: State) -> JingleView:
    step, hint = _step(cards, state)
    scores = {runner.seat: runner.to_go for runner in state.runners}
    patterns = [PatternView(number(card), cards.kind(card), cards.bulbs(card)) for card in state.grid]
    choosing = state.winner is None and state.turn.action is None and bool(state.grid)
    return JingleView(
        turn=None if state.winner is not None else state.turn.seat,
        step=step,
        hint=hint,
        scores=scores,
        score_name="to go",
        winner=state.winner,
        leaders=tuple(seat for seat, to_go in scores.items() if to_go == min(scores.values())),
        may_end=False,
        foul_open=state.open_foul is not None,
        away=state.away,
        grid=tuple(tuple(patterns[at : at + board.SIDE]) for at in range(0, len(patterns), board.SIDE)),
        runners={
            it.seat: RunnerView(it.corner, it.goal, it.cell, it.to_go, it.hand, it.certain) for it in state.runners
        },
        market=tuple(cards.kind(card) for card in state.market),
        wild=frozenset({BUBBLE}),
        reachable=frozenset(state.runner(state.turn.seat).reachable if choosing else ()),
        stock=stock(cards, state),
        discards=state.discards,
        hand_limit=state.hand_limit,
    )
