"""What a replay winds through: the lines of a record, or those that refereeing a video is still adding."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from companion.contracts.game import Games
from companion.record.lines import Line
from companion.record.reader import Record
from companion.session.session import Session

if TYPE_CHECKING:  # Replaying a record has no need of OpenCV.
    from vision.sources.video import VideoFile


class Reel(Protocol):
    path: Path
    games: Games
    session: Session | None
    """Who takes commands at the newest moment."""
    t: float
    """The lines up to this time are all there."""
    duration: float
    complete: bool

    @property
    def lines(self) -> Sequence[Line]: ...

    @property
    def record(self) -> Path | None:
        """Where the pictures are to be found."""

    @property
    def warnings(self) -> tuple[str, ...]: ...

    def extend(self) -> None:
        """Work a little further."""

    def finish(self) -> None:
        """Work no further."""


class RecordReel:
    def __init__(self, record: Record) -> None:
        self.path = self.record = record.path
        self.games: Games = [ledger.game for ledger in record.games]
        self.session: Session | None = None
        self.lines = record.closed_lines()
        self.t = self.duration = max(line.t for line in self.lines)
        self.complete = True
        self.warnings = (record.warning,) if record.warning else ()

    def extend(self) -> None:
        """It is whole from the start."""

    finish = extend


class VideoReel:
    def __init__(self, video: "VideoFile", session: Session, record: Path | None) -> None:
        self.path, self.record, self.games = video.path, record, session.games
        self.session: Session | None = session
        self.t, self.duration, self.complete = 0.0, video.duration, False
        self.ran_out = False
        """The video was watched to its end."""
        self._video, self._session = video, session
        self._frames = video.frames(session.wants)

    @property
    def lines(self) -> Sequence[Line]:
        return self._session.lines

    @property
    def warnings(self) -> tuple[str, ...]:
        return (*self._session.warnings, *filter(None, [self._video.warning]))

    def extend(self) -> None:
        frame = next(self._frames, None)
        self.t = round(self._video.t, 3)
        if frame is None:
            self.duration, self.ran_out = self.t, True
            self.finish()
        else:
            self._session.step(frame)

    def finish(self) -> None:
        if not self.complete:
            self.complete = True
            self._session.finish(ran_out=self.ran_out)
