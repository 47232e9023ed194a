"""One sitting at the table. It has no clock and no thread, so live play, replays and tests all take the same path."""

import dataclasses
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, assert_never

from msgspec.structs import replace

from companion.contracts.events import Event
from companion.contracts.rulebook import ImpossibleMove, Move
from companion.record.archive import Archive
from companion.record.lines import Line, Splice
from companion.record.reader import Record
from companion.referee.calls import Asked, Began, Call, Noticed, Played
from companion.referee.reading import Layout, Question
from companion.referee.referee import Referee
from companion.session import commands, editor
from companion.session.clerk import Clerk
from companion.session.commands import Command, Refused
from companion.session.match import Match, as_json
from companion.session.outlook import outlook
from companion.session.snapshot import Snapshot
from companion.text import counted
from vision.evidence import Evidence
from vision.frame import Frame

if TYPE_CHECKING:  # A session that is given evidence has no need of OpenCV.
    from companion.session.album import Album
    from vision.tracking.tracker import Tracker


class Session:
    def __init__(
        self,
        referee: Referee,
        *,
        tracker: "Tracker | None" = None,
        archive: Archive | None = None,
        album: "Album | None" = None,
        gentle: bool = False,
    ) -> None:
        self._referee, self._tracker, self._archive, self._album = referee, tracker, archive, album
        self._clerk = Clerk(referee.games, archive, gentle)
        self.games = referee.games
        self._question: Question | None = None
        self._epoch = 0.0
        self._told = 0
        self._outlook: Snapshot | None = None
        self.saw_game = False

    @property
    def lines(self) -> Sequence[Line]:
        """All that this sitting has written down."""
        return self._clerk.lines

    def wants(self, t: float) -> bool:
        """False when a frame of this time may be skipped."""
        return self._tracker is None or self._tracker.wants(t)

    def step(self, given: Frame | Command | Iterable[Evidence]) -> list[Event]:
        """The events that a frame, a command or some evidence leads to, already on disk. Raises `Refused`."""
        if isinstance(given, Frame):
            self._look(given)
        elif isinstance(given, Command):
            self._obey(given)
        else:
            self._see(list(given))
        return self._news()

    def resume(self, record: Record) -> list[Event]:
        """Go on with a record's last game. Gives all its events so far; the time goes on from theirs."""
        match = self._clerk.resume(record)
        self._epoch, self.saw_game = self._clerk.t, True
        self._referee.resume(match.ledger.setup, match.state, match.ledger.layout)
        self._news()
        return list(match.ledger.events)

    def finish(self) -> list[Event]:
        """The input has ended, or the players have quit."""
        self._hear(self._referee.finish())
        self._question = None
        self._clerk.end("stopped")
        return self._news()

    def snapshot(self) -> Snapshot:
        if self._outlook is None:
            self._outlook = outlook(self._clerk.match, self._archive.path if self._archive else None)
        return dataclasses.replace(
            self._outlook,
            t=self._clerk.t,
            setup=self._outlook.setup or self._referee.setup,
            question=self._question,
            problems=self._referee.problems,
            waiting_for=self._referee.waiting_for,
            health=self._tracker.health if self._tracker else None,
            warnings=self.warnings,
        )

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(part.warning for part in (self._archive, self._album) if part and part.warning)

    def _news(self) -> list[Event]:
        lines, self._told = self._clerk.lines[self._told :], len(self._clerk.lines)
        if lines:
            self._outlook = None
        return [event for line in lines for event in line.events]

    def _look(self, frame: Frame) -> None:
        if self._tracker is None:
            raise TypeError("a session without a tracker takes evidence, not frames")
        self._reach(frame.t)
        if self._album:
            self._album.watch(frame)
        self._see(self._tracker.step(frame))

    def _see(self, evidence: Sequence[Evidence]) -> None:
        if evidence:
            self._reach(max(clue.t for clue in evidence))
            self._hear(self._referee.see(evidence))

    def _reach(self, t: float) -> None:
        self._clerk.t = max(self._clerk.t, round(self._epoch + t, 3))

    def _hear(self, calls: Iterable[Call]) -> None:
        astray = False
        for call in calls:
            match call:
                case Began():
                    self._clerk.begin(call.setup)
                    self._question, self.saw_game = None, True
                case Played():
                    try:
                        self._play(call)
                    except ImpossibleMove:
                        astray = True
                case Asked():
                    self._ask(call.question)
                case Noticed():
                    self._clerk.say("reminder", {"seat": None}, call.text)
        if astray and self._clerk.playing:
            # The record is the game, so a referee that has lost step with it gives way.
            self._referee.correct(self._clerk.playing.state)

    def _play(self, played: Played) -> None:
        if not (match := self._clerk.playing):
            return
        (step,) = self._clerk.steps(match, match.state, [played.move], played.excused)
        if self._album and self._archive:
            step = self._album.illustrate(step, played, match.ledger.game, self._archive.path)
        splice = Splice(len(match.ledger.steps), 0, (step,))
        self._clerk.change(match, splice, [step], excused=played.excused, layout=played.layout)

    def _ask(self, question: Question | None) -> None:
        self._question = question
        if question:
            self._clerk.say("question", {"answers": [answer.text for answer in question.answers]}, question.text)

    def _obey(self, command: Command) -> None:
        match = self._clerk.playing
        if match is None and not (isinstance(command, commands.Rematch) and self._clerk.match):
            raise Refused("This game is over." if self._clerk.match else "No game has begun yet.")
        name = commands.RECORDED_AS[type(command)]
        self._clerk.typed = {"command": name, **as_json(command)}
        before = match.state if match else None
        try:
            if match:
                self._carry_out(match, command)
            self._clerk.note_typed()
        except ImpossibleMove as error:
            raise Refused(f"That cannot have happened. {error}") from None
        finally:
            self._clerk.typed = None
        if isinstance(command, commands.Rematch):
            self._clerk.match = None
        if not (match and self._clerk.playing):
            self._question = None
            self._referee.rematch()
        elif match.state != before or isinstance(command, commands.Reply):
            self._referee.correct(match.state)

    def _carry_out(self, match: Match, command: Command) -> None:
        ledger, last = match.ledger, len(match.ledger.steps)
        match command:
            case commands.Enter(move, before):
                self._rewrite(match, last if before is None else editor.position(before, last + 1), 0, [move])
            case commands.Correct(position, move):
                self._rewrite(match, editor.position(position, last), 1, [move] if move else [])
            case commands.Undo():
                self._clerk.change(match, editor.latest(ledger.undos, "undo"), direction="undo")
            case commands.Redo():
                self._clerk.change(match, editor.latest(ledger.redos, "redo"), direction="redo")
            case commands.DismissFoul(event):
                self._clerk.change(match, editor.dismissal(match, event))
            case commands.Reply(answer):
                if self._question is None or answer not in range(len(self._question.answers)):
                    raise Refused("That is not one of the answers." if self._question else "No question is open.")
                self._rewrite(match, last, 0, self._question.answers[answer].moves, excused=True)
                self._question = None
            case commands.AdoptTable():
                self._take_table(match)
            case commands.EndTurn():
                self._end_turn(match)
            case commands.EndGame():
                self._catch_up()
                self._clerk.end("agreed", match.view.leaders)
            case commands.Rematch():
                self._catch_up()
                self._clerk.end("new-game")
            case _:
                assert_never(command)

    def _catch_up(self) -> None:
        """Hear the moves that the referee has seen and is still weighing, since they came before the key."""
        typed, self._clerk.typed = self._clerk.typed, None
        self._hear(self._referee.finish())
        self._clerk.typed = typed

    def _end_turn(self, match: Match) -> None:
        if not match.rules.end_turn(match.state):
            raise Refused("There is no turn to end by hand just now.")
        turn = match.view.turn
        self._catch_up()
        if turn in (None, match.view.turn):
            self._rewrite(match, len(match.ledger.steps), 0, match.rules.end_turn(match.state))

    def _take_table(self, match: Match) -> None:
        """As one change, so that one undo takes it back."""
        played = [call for call in self._referee.take_table() if isinstance(call, Played)]
        if not played:
            raise Refused("The game already matches what the camera can see.")
        moves = [call.move for call in played]
        self._rewrite(match, len(match.ledger.steps), 0, moves, excused=True, layout=played[-1].layout)

    def _rewrite(
        self,
        match: Match,
        at: int,
        remove: int,
        moves: Sequence[Move],
        *,
        excused: bool = False,
        layout: Layout | None = None,
    ) -> None:
        if not (moves or remove):
            return
        steps = self._clerk.steps(match, match.state_before(at), moves, excused)
        if steps and remove:
            # It stays the same moment of the game, so it keeps its pictures and what was rightly said of it.
            steps = [replace(match.ledger.steps[at], move=steps[0].move, fields=steps[0].fields, fouls=steps[0].fouls)]
        splice, struck = editor.rewrite(match, at, remove, steps)
        self._clerk.change(match, splice, steps, excused=excused, layout=layout)
        if struck:
            text = f"{counted(struck, 'later move')} no longer fitted and had to go. Undo brings everything back."
            self._clerk.say("reminder", {"seat": None}, text)
