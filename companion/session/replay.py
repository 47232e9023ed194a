"""A video or a record, played with a clock that can be paused, hurried and wound."""

import dataclasses
import math
import time
from bisect import bisect_right
from collections.abc import Callable

from companion.contracts.events import Event
from companion.record.ledger import Ledger
from companion.record.lines import Start
from companion.session.commands import Command, Pause, Refused
from companion.session.feed import BEAT_S
from companion.session.match import Match
from companion.session.outlook import outlook
from companion.session.reels import Reel
from companion.session.snapshot import Progress, Snapshot


class Replay:
    """Winding back never looks at the video again: it folds fewer of the lines already written."""

    def __init__(
        self, reel: Reel, now: Callable[[], float] = time.monotonic, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self._reel, self._now, self._sleep = reel, now, sleep
        self._t, self._speed, self._paused = 0.0, 1.0, False
        self._ticked: float | None = None
        self._shown = 0
        """How many of the reel's lines have been reached."""
        self._seeking: float | None = None
        self._stepping = False
        self._past: tuple[int, Match | None, Snapshot] = (0, None, Snapshot())

    @property
    def finished(self) -> bool:
        return self._reel.complete and self._shown == len(self._reel.lines) and self._t >= self._reel.t

    @property
    def warnings(self) -> tuple[str, ...]:
        return self._reel.warnings

    def advance(self) -> list[Event]:
        began = self._now()
        passed, self._ticked = 0.0 if self._ticked is None else began - self._ticked, began
        events: list[Event] = []
        if self._seeking is not None:
            if self._wind(self._seeking, began):
                self._seeking = None
            self._reach()
        elif self._stepping:
            events = self._step_on(began)
        elif not self._paused:
            self._wind(math.inf if self._speed == math.inf else self._t + passed * self._speed, began)
            events = self._reach()
        hurrying = self._seeking is not None or self._stepping or (self._speed == math.inf and not self._paused)
        if not events and (self.finished or not hurrying):
            self._sleep(max(0.0, began + BEAT_S - self._now()))
        return events

    def send(self, command: Command) -> list[Event]:
        if isinstance(command, Pause):
            self.pause(command.paused)
            return []
        if self._reel.session is None:
            raise Refused("A record plays as it was, and cannot be changed.")
        if self._reel.complete:
            raise Refused("The video has ended, so the game cannot be changed any more.")
        if not self._at_head:
            raise Refused("This moment has been wound back to. Play on to the newest one to change the game.")
        self._reel.session.step(command)
        self._t = self._reel.t
        return self._reach()

    def finish(self) -> list[Event]:
        self._reel.finish()
        self._t = self._reel.t
        return self._reach()

    def pause(self, paused: bool) -> None:
        self._paused = paused

    def set_speed(self, speed: float) -> None:
        self._speed = speed

    def step(self, direction: int) -> None:
        self._paused, self._seeking, self._stepping = True, None, direction > 0
        if direction < 0:
            times = sorted({line.t for line in self._reel.lines[: self._shown] if line.events})
            self._t = times[-2] if len(times) > 1 else 0.0
            self._shown = self._count(self._t) if len(times) > 1 else 0

    def seek(self, t: float) -> None:
        t = max(t, 0.0)
        if t < self._t and self._speed == math.inf:
            self._speed = 1.0  # At top speed it would be back here before anything was shown.
        self._t, self._stepping = min(t, self._reel.t), False
        self._seeking = t if t > self._reel.t and not self._reel.complete else None
        self._shown = self._count(self._t)

    def snapshot(self) -> Snapshot:
        reel = self._reel
        snapshot = reel.session.snapshot() if reel.session and self._at_head else self._folded()
        seeking = self._seeking is not None or self._stepping
        duration = max(reel.duration, self._t) if reel.duration else 0.0
        return dataclasses.replace(
            snapshot,
            source=reel.path.name,
            t=self._t,
            paused=self._paused,
            warnings=reel.warnings,
            progress=Progress(self._t, duration, self._speed, self._paused, seeking, self.finished),
            read_only=reel.complete or not self._at_head,
        )

    @property
    def _at_head(self) -> bool:
        return self._shown == len(self._reel.lines)

    def _wind(self, t: float, began: float) -> bool:
        """Go toward a time for at most a beat. A machine too slow for the speed just plays slower. True on arrival."""
        reel, known = self._reel, len(self._reel.lines)
        while reel.t < t and not reel.complete and self._now() - began < BEAT_S:
            reel.extend()
        # The frame that was just read may lie a little past `t`. What it led to is shown at once all the same.
        self._t = min(t, reel.t) if len(reel.lines) == known else reel.t
        return reel.complete or reel.t >= t

    def _step_on(self, began: float) -> list[Event]:
        reel = self._reel
        while not (ahead := [line.t for line in reel.lines[self._shown :] if line.events]) and not reel.complete:
            if self._now() - began >= BEAT_S:
                self._t = reel.t
                return []
            reel.extend()
        self._t, self._stepping = ahead[0] if ahead else reel.t, False
        return self._reach()

    def _count(self, t: float) -> int:
        lines = self._reel.lines
        return len(lines) if t >= self._reel.t else bisect_right(lines, t, key=lambda line: line.t)

    def _reach(self) -> list[Event]:
        before, self._shown = self._shown, max(self._shown, self._count(self._t))
        return [event for line in self._reel.lines[before : self._shown] for event in line.events]

    def _folded(self) -> Snapshot:
        folded, match, snapshot = self._past
        if folded != self._shown:
            if folded > self._shown:
                folded, match = 0, None
            for line in self._reel.lines[folded : self._shown]:
                if isinstance(line, Start):
                    match = Match(Ledger(line, self._reel.games))
                elif match:
                    match.add(line)
            snapshot = outlook(match, self._reel.record)
            self._past = (self._shown, match, snapshot)
        return snapshot if match else dataclasses.replace(snapshot, waiting_for="The game has not begun yet.")
