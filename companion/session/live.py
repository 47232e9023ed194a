"""A game in front of a camera."""

import dataclasses
import time

from companion.contracts.events import Event
from companion.record.library import games_tonight
from companion.record.standings import Standing, standings
from companion.session.commands import Command, Refused, RenamePlayer
from companion.session.feed import BEAT_S
from companion.session.session import Session
from companion.session.snapshot import Snapshot
from companion.text import tidy
from vision.sources.live import Live
from vision.sources.recorder import Recorder


class LiveGame:
    """Only ever takes the newest frame, so a slow machine sees fewer frames and no older ones."""

    def __init__(self, session: Session, camera: Live, recorder: Recorder | None = None) -> None:
        self._session, self._camera, self._recorder = session, camera, recorder
        self.finished = False
        self.renamed: list[tuple[int, str, str]] = []
        """A seat with its old and its new name, for the settings to follow."""
        self._tallied: tuple[tuple[Event, ...], tuple[Standing, ...]] = (), ()

    def advance(self) -> list[Event]:
        if self.finished:
            time.sleep(BEAT_S)
            return []
        frame = self._camera.read(BEAT_S, self._wanted)
        if frame is None:
            return self.finish() if self._camera.ended else []
        if self._recorder:
            self._recorder.add(frame)
        return self._session.step(frame) if self._session.wants(frame.t) else []

    def send(self, command: Command) -> list[Event]:
        if self.finished:
            raise Refused("The video has ended.")
        before = self._session.snapshot().setup
        events = self._session.step(command)
        if before and isinstance(command, RenamePlayer):
            self.renamed.append((command.seat, before.name(command.seat), tidy(command.name)))
        return events

    def finish(self) -> list[Event]:
        if self.finished:
            return []
        self.finished = True
        return self._session.finish()

    @property
    def warnings(self) -> tuple[str, ...]:
        troubles = (self._camera.status, self._recorder.problem if self._recorder else None)
        return (*self._session.warnings, *filter(None, troubles))

    def snapshot(self) -> Snapshot:
        now = self._session.snapshot()
        return dataclasses.replace(
            now, source=self._camera.label, warnings=self.warnings, read_only=self.finished, tonight=self._tonight(now)
        )

    def _tonight(self, now: Snapshot) -> tuple[Standing, ...]:
        """Read from the disk, which has this game's win before it is announced."""
        if not now.decided:
            return ()
        if self._tallied[0] is not now.events:
            self._tallied = now.events, standings(games_tonight(self._session.games))
        return self._tallied[1]

    def _wanted(self, t: float) -> bool:
        return self._session.wants(t) or (self._recorder is not None and self._recorder.wants(t))
