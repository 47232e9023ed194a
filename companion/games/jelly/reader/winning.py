"""What is still heard after a win. People fiddle with the cards then, so nearly nothing is."""

from dataclasses import replace

from companion.games.jelly.reader.memory import Memory
from companion.games.jelly.reader.table import Table
from companion.games.jelly.reader.weighing import PLAIN
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.moves import Pile
from companion.referee.reading import Explanation

PLAYED_ON_STEPS = 4
"""More than a turn of fair play shows that nobody has won. Lowering it takes a real win back when people toy."""


def after_the_win(table: Table, accounts: list[Explanation[Memory]]) -> list[Explanation[Memory]]:
    """The winning card may be put back. A win that counts cards we never read may be none, so play is followed on."""
    plain = [account for account in accounts if account.cost <= PLAIN]
    put_back = [account for account in plain if account.moves and isinstance(account.moves[0], m.PutBack)]
    doubted = _least_read_set(table)
    if put_back or doubted is None or table.is_swept():
        return put_back
    return [_played_on(table, account, doubted) for account in plain if _is_fair(table, account)]


def _least_read_set(table: Table) -> Pile | None:
    state = table.state
    sets = (pile for pile in state.piles if pile.seat == state.winner and state.is_complete(pile))
    return max((pile for pile in sets if None in pile.cards), key=lambda pile: pile.cards.count(None), default=None)


def _is_fair(table: Table, account: Explanation[Memory]) -> bool:
    return len(account.moves) < 2 and not any(table.rules.apply(table.state, move).fouls for move in account.moves)


def _played_on(table: Table, account: Explanation[Memory], doubted: Pile) -> Explanation[Memory]:
    steps = table.memory.steps_since_win
    steps += any(isinstance(move, m.Draw | m.Steal | m.StealCover | m.Cover) for move in account.moves)
    if steps < PLAYED_ON_STEPS:
        return replace(account, memory=replace(account.memory, steps_since_win=steps))
    short = m.Count(doubted.seat, doubted.kind, table.state.set_size - 1)
    memory = replace(account.memory.in_doubt(of_cards=True), steps_since_win=0)
    return replace(account, moves=(*account.moves, short), memory=memory)
