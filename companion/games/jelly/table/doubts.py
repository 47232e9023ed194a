"""Where a game rests on a card that was never read, so that the next move may show it to have been wrong."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.contracts.rulebook import Move, Setup
from companion.contracts.table import Zone
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.mending import mend
from companion.games.jelly.rules.state import State, Step, Turn
from companion.games.jelly.rules.turns import steps_owed
from companion.games.jelly.table.zones import zone_of


class Doubt(NamedTuple):
    correction: Move
    why: str
    """The name of its prior."""
    state: State
    """On which the next move is made."""
    imagined: Zone | None = None
    """The pile that has a card fewer. Only a card that comes from its player, or goes to them, can bear that out."""
    completed: bool = False
    """Of those, only one that lands on that pile and would have made it a set."""


def doubts(setup: Setup, state: State) -> Iterator[Doubt]:
    yield from _recounts(setup, state)
    if state.turn:
        yield from _not_owed(setup, state, state.turn)


def _recounts(setup: Setup, state: State) -> Iterator[Doubt]:
    """A set that has not been laid aside is none, or a pile that lacks one card lacks two."""
    for pile in state.piles:
        if None not in pile.cards or pile.spare or not isinstance(pile.kind, str):
            continue
        size, short = len(pile.cards), state.set_size - 1
        if size - pile.cards.count(None) <= short < size and not pile.aside:
            count = m.Count(pile.seat, pile.kind, short)
            yield Doubt(count, "no-set", mend(setup, state, count)[0], zone_of(pile))
        elif 1 < size == short:
            count = m.Count(pile.seat, pile.kind, size - 1)
            yield Doubt(count, "one-fewer", mend(setup, state, count)[0], zone_of(pile), completed=True)


def _not_owed(setup: Setup, state: State, turn: Turn) -> Iterator[Doubt]:
    """Steps that are owed only for piles that are laid aside, or have an unread top card, may not be."""
    asking = {Step.STEAL: state.stealable(turn.seat), Step.COVER: state.coverable(turn.seat)}
    owed = asking.keys() & steps_owed(state, turn)
    if steps := {step for step in owed if all(pile.aside or pile.cards[-1:] == (None,) for pile in asking[step])}:
        unread = Step.STEAL in steps and not any(any(pile.cards) for pile in asking[Step.STEAL])
        why = "a-finished-character" if unread and state.sets(turn.seat) else "step-not-owed"
        waive = m.Waive(turn.seat, tuple(sorted(map(int, steps))))
        yield Doubt(waive, why, mend(setup, state, waive)[0])
