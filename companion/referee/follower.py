"""Follows one game: when to announce a move, when to ask, and when to take the table as it lies."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from companion.contracts.rulebook import Rules
from companion.contracts.table import Answer, Question
from companion.referee.beam import Beam, Story
from companion.referee.calls import Asked, Call, Layout, Played
from companion.referee.reading import Reader
from companion.referee.scene import Scene
from vision.evidence import Evidence, Gap, Looked, Seated

LOOK_AROUND_S = 1.0
"""How long the tracker gets to see the whole table before it is adopted."""
SHORT_GAP_S = 2.5
"""After a shorter gap, moves are read as usual; after a longer one the table is adopted."""
CALM_S = 1.5
"""No foul is called in what comes to light this soon after a gap or a correction."""
WARY_MOVES = 6
"""Nor in this many moves after one that was only the best guess, or a foul that was let pass."""
FOUL_HOLD_S = 0.4
"""A foul has to stand this long. Raising it delays fouls and gives contrary evidence more time."""
PATIENCE_S = 4.0
"""How long rival stories get to sort themselves out before anyone is asked."""
TOSS_UP = 1.0
"""Rivals closer than this are worth a question; otherwise the best story goes ahead."""
LOST_MISFIT = 3.5
LOST_S = 8.0
"""The game is lost when even the best story has fitted this badly for this long."""
ANSWER_S = 7.0
"""How long the players get to answer before the referee goes on with its best story."""
CURIOUS_S = 2.5
"""How long the table gets to answer a game's own question before it is put to the players."""


@dataclass(frozen=True, slots=True)
class _Doubt:
    question: Question
    since: float
    state: Hashable


class Follower:
    def __init__(
        self, rules: Rules[Any], reader: Reader[Any, Any], scene: Scene, state: Hashable, layout: Layout
    ) -> None:
        self.rules = rules
        self._reader = reader
        self._scene = scene
        self._beam = Beam(rules, reader, state, reader.begin(state, scene, layout))
        self._adopt_at: float | None = scene.t + LOOK_AROUND_S
        self._calm_until = -math.inf
        self._wary = 0
        self._fitted = scene.t
        self._open: Question | None = None
        self._torn: _Doubt | None = None
        """Between stories."""
        self._lost: _Doubt | None = None
        """With no story that fits."""
        self._wonder: _Doubt | None = None
        """The game's own question."""

    def see(self, clue: Evidence) -> list[Call]:
        now = self._scene.t
        if isinstance(clue, Gap):
            self._calm_until = now + CALM_S
            if clue.t - clue.since > SHORT_GAP_S:
                self._adopt_at = now + LOOK_AROUND_S
                return self.flush()
        if isinstance(clue, Seated) and clue.t == self._scene.gap_ended:
            # The table was surveyed anew, so the places we remember may be in other coordinates.
            calls, state = self.flush(), self._beam.best.state
            self._beam = Beam(self.rules, self._reader, state, self._reader.begin(state, self._scene, {}))
            self._adopt_at = now + LOOK_AROUND_S
            return calls
        if self._adopt_at is not None:
            return self.take_table() if isinstance(clue, Looked) and now >= self._adopt_at else []
        self._beam.explain(clue, self._scene)
        if not isinstance(clue, Looked):
            return []
        return [*self._announce(now), *self._recover(now), *self._ask(now)]

    def flush(self) -> list[Call]:
        """Announce what the best story still holds, with no foul that is in any doubt."""
        calls: list[Call] = []
        while self._beam.best.untold:
            calls.append(self._tell(self._beam.rivals()))
        return calls

    def take_table(self) -> list[Call]:
        calls = self.flush()
        best = self._beam.best
        self._beam.settle(self._reader.adopt(best.state, best.memory, self._scene), self._scene.t)
        self._adopt_at, self._torn, self._lost, self._fitted = None, None, None, self._scene.t
        return [*calls, *self.flush()]

    def correct(self, state: Hashable) -> None:
        memory = self._reader.begin(state, self._scene, self._reader.layout(self._beam.best.memory))
        self._beam = Beam(self.rules, self._reader, state, memory)
        self._calm_until, self._fitted, self._torn, self._lost = self._scene.t + CALM_S, self._scene.t, None, None

    def problems(self) -> list[str]:
        return list(self._reader.problems(self._beam.best.state, self._beam.best.memory, self._scene))

    def is_new_game(self) -> bool:
        return self._reader.is_new_game(self._beam.best.state, self._beam.best.memory, self._scene)

    def _announce(self, now: float) -> list[Call]:
        calls: list[Call] = []
        while untold := self._beam.best.untold:
            waited = now - untold[0].happened
            rivals = self._beam.rivals()
            if waited < (PATIENCE_S if rivals else FOUL_HOLD_S if untold[0].accuses else 0):
                break
            if rivals and waited < PATIENCE_S + ANSWER_S and (question := self._which(rivals)):
                self._torn = self._torn or _Doubt(question, now, self._beam.best.state)
                return calls
            calls.append(self._tell(rivals))
            self._torn = None
        self._torn = None
        return calls

    def _tell(self, rivals: list[Story]) -> Played:
        guessed = any(not rival.untold or rival.untold[0].move != self._beam.best.untold[0].move for rival in rivals)
        told = self._beam.tell()
        doubted = bool(rivals or self._wary or self._torn)
        excused = doubted or not told.accuses or told.happened < self._calm_until
        shaky = guessed or self._torn or (told.accuses and excused)
        self._wary = WARY_MOVES if shaky else max(self._wary - 1, 0)
        return Played(told.move, excused, told.happened, told.places, self._reader.layout(self._beam.best.memory))

    def _which(self, rivals: list[Story]) -> Question | None:
        """A question that tells the nearly equal stories apart, if they differ in more than blame."""
        best = self._beam.best
        answers: dict[str, Answer] = {}
        for story in (best, *(rival for rival in rivals if rival.doubt < best.doubt + TOSS_UP)):
            text = self.rules.describe(story.untold[0].before, story.untold[0].move) if story.untold else "Nothing"
            answers.setdefault(text, Answer(text, tuple(told.move for told in story.untold)))
        return Question("What just happened?", tuple(answers.values())) if len(answers) > 1 else None

    def _recover(self, now: float) -> list[Call]:
        best = self._beam.best
        if best.misfit < LOST_MISFIT:
            self._fitted, self._lost = now, None
        elif best.untold:
            pass
        elif self._lost and (now >= self._lost.since + ANSWER_S or best.state != self._lost.state):
            return self.take_table()  # Nobody has answered, or they have played on.
        elif not self._lost and now >= self._fitted + LOST_S:
            moves = self._reader.adopt(best.state, best.memory, self._scene).moves
            if not moves:
                return self.take_table()
            answers = (Answer("Yes, take the table as it lies", moves), Answer("No, we will put the cards right", ()))
            self._lost = _Doubt(
                Question("I missed something. Is the table right as it lies?", answers), now, best.state
            )
        return []

    def _ask(self, now: float) -> list[Call]:
        best = self._beam.best
        wonder = self._reader.question(best.state, best.memory, self._scene)
        if wonder is None or self._wonder is None or wonder.text != self._wonder.question.text:
            self._wonder = _Doubt(wonder, now, best.state) if wonder else None
        ripe = self._wonder if self._wonder and now >= self._wonder.since + CURIOUS_S else None
        doubt = self._torn or self._lost or ripe
        question = doubt.question if doubt else None
        if question is self._open:
            return []
        self._open = question
        return [Asked(question)]
