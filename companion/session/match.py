"""One game's ledger together with the states that its moves lead to."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from companion.contracts.rulebook import ImpossibleMove, Move, Outcome, Rules, View
from companion.record.ledger import Ledger
from companion.record.lines import Change, Line, RecordedStep, Rename
from companion.record.reader import damaged


@dataclass(frozen=True)
class Made:
    """A move, made."""

    step: RecordedStep
    move: Move
    before: Hashable
    outcome: Outcome[Any]
    possible: bool
    rules: Rules[Any]

    @cached_property
    def text(self) -> str:
        return self.rules.describe(self.before, self.move) if self.possible else "A move that no longer fits the game"


class Match:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.rules: Rules[Any] = ledger.game.rules(ledger.setup)
        self._names = {kind: name for name, kind in self.rules.MOVES.items()}
        self._made: list[Made] = []

    def add(self, line: Line) -> None:
        self.ledger.add(line)
        if isinstance(line, Change):
            del self._made[line.splice.at :]
        elif isinstance(line, Rename):
            self.rules, self._made = self.ledger.game.rules(self.ledger.setup), []

    @property
    def made(self) -> list[Made]:
        """The standing moves. Worked out when asked for, so that winding through a record makes each move once."""
        done = len(self._made)
        self._made += self.make(self._made[-1].outcome.state if done else self.rules.start(), self.ledger.steps[done:])
        return self._made

    @property
    def state(self) -> Hashable:
        return self.state_before(len(self.ledger.steps))

    @property
    def view(self) -> View:
        return self.rules.view(self.state)

    def state_before(self, position: int) -> Hashable:
        state: Hashable = self.made[position - 1].outcome.state if position else self.rules.start()
        return state

    def make(self, state: Hashable, steps: Iterable[RecordedStep]) -> Iterator[Made]:
        """Moves made one after another. An impossible one changes nothing."""
        for step in steps:
            move = self.move(step)
            try:
                outcome, possible = self.rules.apply(state, move), True
            except ImpossibleMove:
                outcome, possible = Outcome(state), False
            yield Made(step, move, state, outcome, possible, self.rules)
            state = outcome.state

    def move(self, step: RecordedStep) -> Move:
        return msgspec.convert(step.fields, self.rules.MOVES[step.move], str_keys=True)

    def stored(self, key: int, t: float, move: Move) -> RecordedStep:
        if type(move) not in self._names:
            raise ImpossibleMove(f"It is not a move of {self.ledger.game.title}.")
        return RecordedStep(key, t, self._names[type(move)], as_json(move), format=move.record_format)


def playable(ledger: Ledger, record: Path) -> Match:
    """A stored game, after checking that the rules can make sense of its deck and moves."""
    try:
        match = Match(ledger)
        match.rules.view(match.state)
        for splice in (*ledger.undos, *ledger.redos):
            for step in splice.insert:
                match.move(step)
    except (ValueError, LookupError, msgspec.ValidationError) as error:
        raise damaged(record, f"a move or the deck makes no sense: {error}") from None
    return match


def as_json(value: object) -> dict[str, Any]:
    """A dataclass or mapping just as it will read back from a record, so that the two compare equal."""
    return msgspec.json.decode(msgspec.json.encode(value), type=dict[str, Any])
