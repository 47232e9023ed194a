"""What a screen drives: a live game, a video or a record. A feed has no thread; call it from one thread only."""

from typing import Protocol, runtime_checkable

from companion.contracts.events import Event
from companion.session.commands import Command
from companion.session.snapshot import Snapshot

BEAT_S = 0.05
"""The longest that `advance` waits. Raising it makes keys answer later."""


class GameFeed(Protocol):
    """Whoever opens a feed closes it; a screen only drives it."""

    @property
    def finished(self) -> bool:
        """The input has run out. `advance` may still be called, and a replay may still be wound back."""

    @property
    def warnings(self) -> tuple[str, ...]:
        """As in a snapshot, for those who need nothing else of one."""

    def advance(self) -> list[Event]:
        """Go on a little and give the events newly reached. It keeps time by waiting, so call it in a plain loop."""

    def send(self, command: Command) -> list[Event]:
        """Raises `Refused`, having changed nothing."""

    def finish(self) -> list[Event]:
        """Stop here and close the game. For whoever opened the feed."""

    def snapshot(self) -> Snapshot:
        """Cheap. Its `moves`, `events` and `view` stay the same objects until the game changes."""


@runtime_checkable
class Playback(GameFeed, Protocol):
    """A feed that can be wound. Its snapshots have `progress`. `advance` leaves out events that are jumped over."""

    def pause(self, paused: bool) -> None: ...

    def set_speed(self, speed: float) -> None:
        """1 is real time, and `math.inf` as fast as can be."""

    def step(self, direction: int) -> None:
        """Pause at the next (1) or the previous (-1) thing that happened."""

    def seek(self, t: float) -> None:
        """Go to a time, earlier or later. The next calls to `advance` hurry through video not yet watched."""
