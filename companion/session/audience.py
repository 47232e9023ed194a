"""Lets others follow a feed beside the screen that drives it: the voice, and the table screen."""

import time
from collections.abc import Sequence
from typing import Protocol

from companion.contracts.events import Event
from companion.session.commands import Command
from companion.session.feed import BEAT_S, GameFeed, Playback
from companion.session.snapshot import Snapshot


class Onlooker(Protocol):
    """It is called on the feed's thread, so it must never wait for anything."""

    def follow(self, snapshot: Snapshot, events: Sequence[Event]) -> None:
        """Called with all events, and every beat or so without any."""

    def act(self, feed: GameFeed) -> list[Event]:
        """Its chance to send commands. Gives their events."""
        return []


def with_audience(feed: GameFeed, onlookers: Sequence[Onlooker]) -> GameFeed:
    """The same feed to whoever drives it, except that the onlookers' commands are among its events."""
    if not onlookers:
        return feed
    return _AttendedPlayback(feed, onlookers) if isinstance(feed, Playback) else _AttendedFeed(feed, onlookers)


class _AttendedFeed:
    def __init__(self, feed: GameFeed, onlookers: Sequence[Onlooker]) -> None:
        self._feed, self._onlookers = feed, onlookers
        self._due = 0.0

    @property
    def finished(self) -> bool:
        return self._feed.finished

    @property
    def warnings(self) -> tuple[str, ...]:
        return self._feed.warnings

    def advance(self) -> list[Event]:
        events = self._shared(self._feed.advance())
        for onlooker in self._onlookers:
            events += self._shared(onlooker.act(self._feed))
        return events

    def send(self, command: Command) -> list[Event]:
        return self._shared(self._feed.send(command))

    def finish(self) -> list[Event]:
        self._due = 0.0
        return self._shared(self._feed.finish())

    def snapshot(self) -> Snapshot:
        return self._feed.snapshot()

    def _shared(self, events: list[Event]) -> list[Event]:
        now = time.monotonic()
        if events or now >= self._due:
            self._due = now + BEAT_S / 2
            snapshot = self._feed.snapshot()
            for onlooker in self._onlookers:
                onlooker.follow(snapshot, tuple(events))
        return events


class _AttendedPlayback(_AttendedFeed):
    def __init__(self, feed: Playback, onlookers: Sequence[Onlooker]) -> None:
        super().__init__(feed, onlookers)
        self.pause, self.set_speed, self.step, self.seek = feed.pause, feed.set_speed, feed.step, feed.seek
