"""Carries out what the referee calls, and keeps the referee in step with the record."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, assert_never

from msgspec.structs import replace

from companion.contracts.rulebook import ImpossibleMove
from companion.contracts.table import Question
from companion.record.archive import Archive
from companion.record.lines import RecordedStep, Splice
from companion.referee.calls import Asked, Began, Call, Noticed, Played, Revised
from companion.referee.referee import Referee
from companion.session.clerk import Clerk
from companion.session.match import Match
from companion.session.revising import counterparts

if TYPE_CHECKING:  # A session that is given evidence has no need of OpenCV.
    from companion.session.album import Album


class Listener:
    def __init__(self, referee: Referee, clerk: Clerk, archive: Archive | None, album: "Album | None") -> None:
        self.question: Question | None = None
        self.saw_game = False
        self._referee, self._clerk, self._archive, self._album = referee, clerk, archive, album
        self._revisable: list[Played] = []
        """The last of the standing moves: those that the referee has given since it last started afresh."""

    def hear(self, calls: Iterable[Call]) -> None:
        astray = False
        for call in calls:
            match call:
                case Began():
                    self._clerk.begin(call.setup)
                    self.question, self.saw_game, self._revisable, astray = None, True, [], False
                case Played():
                    astray |= not self._play(call)
                case Revised():
                    # A referee that is astray counts moves which the record does not have.
                    astray = astray or not self._revise(call)
                case Asked():
                    self._ask(call.question)
                case Noticed():
                    self._clerk.say("reminder", {"seat": None}, call.text)
                case _:
                    assert_never(call)
        if astray:
            # The record is the game, so a referee that has lost step with it gives way.
            self.restart()

    def restart(self) -> None:
        """Have the referee go on from the game as it stands. No move so far can be revised after this."""
        self._revisable = []
        if match := self._clerk.playing:
            self._referee.correct(match.state)

    def _ask(self, question: Question | None) -> None:
        self.question = question
        if question:
            self._clerk.say("question", {"answers": [answer.text for answer in question.answers]}, question.text)

    def _play(self, played: Played) -> bool:
        """False if the move cannot have happened."""
        if not (match := self._clerk.playing):
            return True
        try:
            (step,) = self._clerk.steps(match, match.state, [played.move], played.excused)
        except ImpossibleMove:
            return False
        step = self._illustrated(step, played, match)
        splice = Splice(len(match.ledger.steps), 0, (step,))
        self._clerk.change(match, splice, {step.key: played.excused}, layout=played.layout)
        self._revisable.append(played)
        return True

    def _revise(self, revised: Revised) -> bool:
        """False if it reaches back too far, or cannot have happened."""
        if not (match := self._clerk.playing):
            return True
        if revised.remove > len(self._revisable):
            return False
        at, kept = len(match.ledger.steps) - revised.remove, len(self._revisable) - revised.remove
        try:
            steps, fresh = self._revised_steps(match, at, self._revisable[kept:], revised.played)
        except ImpossibleMove:
            return False
        if steps != match.ledger.steps[at:]:
            layout = revised.played[-1].layout if revised.played else None
            self._clerk.change(
                match, Splice(at, revised.remove, tuple(steps)), fresh, direction="revise", layout=layout
            )
        self._revisable[kept:] = revised.played
        return True

    def _revised_steps(
        self, match: Match, at: int, before: list[Played], after: tuple[Played, ...]
    ) -> tuple[list[RecordedStep], dict[int, bool]]:
        """The steps from `at` on, and the fresh ones among them as `Clerk.change` takes them."""
        old = match.made[at:]
        state, judged = match.state_before(at), []
        for played in after:
            judged += self._clerk.steps(match, state, [played.move], played.excused)
            state = match.rules.apply(state, played.move).state
        new = list(match.make(match.state_before(at), judged))
        pairs = counterparts(old, [one.happened for one in before], new, [one.happened for one in after])
        steps, fresh = [], {}
        for index, (made, played) in enumerate(zip(new, after, strict=True)):
            if pair := pairs.get(index):
                step = pair.step_for(made)
            elif later := [other.old.step.t for position, other in pairs.items() if position > index]:
                # It was slipped in before moves already told, so the frame in hand is no picture of it.
                step = replace(made.step, t=min(later))
            else:
                step = self._illustrated(made.step, played, match)
            steps.append(step)
            if not (pair and pair.survives):
                fresh[step.key] = played.excused
        return steps, fresh

    def _illustrated(self, step: RecordedStep, played: Played, match: Match) -> RecordedStep:
        if self._album and self._archive:
            return self._album.illustrate(step, played, match.ledger.game, self._archive.path)
        return step
