"""One sitting at the table. It has no clock and no thread, so live play, replays and tests all take the same path."""

import dataclasses
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from companion.contracts.events import Event
from companion.record.archive import Archive
from companion.record.lines import Line
from companion.record.reader import Record
from companion.referee.referee import Referee
from companion.session.clerk import Clerk
from companion.session.commands import Command
from companion.session.favours import Favours, seats_of
from companion.session.interpreter import Interpreter
from companion.session.listener import Listener
from companion.session.outlook import outlook
from companion.session.snapshot import LOST, Snapshot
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
        favours: Favours | None = None,
    ) -> None:
        self.games = referee.games
        self._referee, self._tracker, self._archive, self._album = referee, tracker, archive, album
        self._clerk = Clerk(referee.games, archive, favours or Favours())
        self._listener = Listener(referee, self._clerk, archive, album)
        self._interpreter = Interpreter(referee, self._clerk, self._listener)
        self._epoch = 0.0
        self._told = 0
        self._lost = False
        self._outlook: Snapshot | None = None

    @property
    def saw_game(self) -> bool:
        return self._listener.saw_game

    @property
    def lines(self) -> Sequence[Line]:
        """All that this sitting has written down."""
        return self._clerk.lines

    def wants(self, t: float) -> bool:
        """False when a frame of this time may be skipped."""
        # The tracker is asked even in a pause, since that is how it knows the camera's rate.
        return (self._tracker is None or self._tracker.wants(t)) and not self._interpreter.paused

    def step(self, given: Frame | Command | Iterable[Evidence]) -> list[Event]:
        """The events that a frame, a command or some evidence leads to, already on disk. Raises `Refused`."""
        if isinstance(given, Command):
            self._interpreter.obey(given)
        elif self._interpreter.paused:
            return []
        elif isinstance(given, Frame):
            self._look(given)
        else:
            self._see(list(given))
        return self._news()

    def resume(self, record: Record) -> list[Event]:
        """Go on with a record's last game. Gives all its events so far; the time goes on from theirs."""
        match = self._clerk.resume(record)
        self._epoch, self._listener.saw_game = self._clerk.t, True
        self._referee.resume(match.ledger.setup, match.state, match.ledger.layout)
        self._news()
        return list(match.ledger.events)

    def finish(self, *, ran_out: bool = False) -> list[Event]:
        """The players have quit, or the input has ended. A film that `ran_out` speaks for a win that is in doubt."""
        self._listener.hear(self._referee.finish(ran_out=ran_out))
        self._listener.question = None
        self._clerk.end("stopped")
        return self._news()

    def snapshot(self) -> Snapshot:
        if self._outlook is None:
            self._outlook = outlook(self._clerk.match, self._archive.path if self._archive else None)
        setup = self._outlook.setup or self._referee.setup
        return dataclasses.replace(
            self._outlook,
            t=self._clerk.t,
            setup=setup,
            hinted=seats_of(self._clerk.favours.hints_for, setup) if setup else (),
            paused=self._interpreter.paused,
            question=self._listener.question or self._referee.which_game,
            lost=self._referee.lost,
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
            self._listener.hear(self._referee.see(evidence))
            was_lost, self._lost = self._lost, self._referee.lost
            if self._lost and not was_lost:
                self._clerk.say("reminder", {"seat": None}, LOST)

    def _reach(self, t: float) -> None:
        self._clerk.t = max(self._clerk.t, round(self._epoch + t, 3))
