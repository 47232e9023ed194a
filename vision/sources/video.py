"""A recording, in one file or in the parts that a camera split it into."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import Self

import av

from basics.errors import InputError
from vision.frame import Frame, Image
from vision.sources.decoder import VideoDecoder
from vision.sources.framing import Framing
from vision.sources.part import Part


class VideoFile:
    """Frames upright and at their true times, however the phone was held and however its rate varied.

    Further parts follow on the same clock. All are opened at once, so that a wrong name is refused before any work.
    """

    def __init__(self, path: Path | str, *further: Path | str) -> None:
        self.paths = tuple(map(Path, (path, *further)))
        self.path = self.paths[0]
        self.warning: str | None = None
        """What was wrong with the parts whose frames have run out."""
        parts = _surveyed(self.paths)
        self.codec, self.rate = parts[0].decoder.codec, parts[0].rate
        self.duration = sum(part.duration for part in parts)
        """Seconds, as the files claim; 0 when they do not say."""
        self.framing = Framing()
        self._joined = self._join()
        self.t, self._frame, self._decoder = next(self._joined)
        """`t` is the time reached, in seconds."""
        self.size = self._decoder.size(self._frame)
        self._converted: tuple[av.VideoFrame, Image] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._joined.close()

    def frames(self, wanted: Callable[[float], bool] | None = None) -> Iterator[Frame]:
        """The frames from here on. Those whose time is not `wanted` are passed over at a fraction of the cost."""
        more = True
        while more:
            if wanted is None or wanted(self.t):
                yield Frame(self.t, self.picture())
            more = self.advance()

    def picture(self) -> Image:
        """The frame at time `t`."""
        if self._converted is None or self._converted[0] is not self._frame:
            self._converted = self._frame, self.framing.apply(self.t, self._decoder.picture(self._frame))
        return self._converted[1]

    def advance(self) -> bool:
        """Move on to the next frame without converting it. False at the end."""
        following = next(self._joined, None)
        if following is not None:
            self.t, self._frame, self._decoder = following
        return following is not None

    def _join(self) -> Generator[tuple[float, av.VideoFrame, VideoDecoder]]:
        began = t = 0.0
        for path in self.paths:
            part = Part(path)
            with closing(part.decoder):
                for t, frame in part.frames():
                    yield began + t, frame, part.decoder
            self.warning = " ".join(filter(None, (self.warning, part.warning))) or None
            # What a cut-off part lacks did happen, so the next one must not follow on as if nothing had.
            began += max(t + 1 / part.rate, part.duration if part.warning else 0.0)


def _surveyed(paths: tuple[Path, ...]) -> list[Part]:
    """Closed again, since a long recording has many parts."""
    parts: list[Part] = []
    for path in paths:
        part = Part(path)
        with closing(part.decoder):
            if any(path.samefile(earlier.path) for earlier in parts):
                raise InputError(f"{path}: this part is given twice. Name each part of the recording once, in order.")
            if parts:
                next(part.frames())
        parts.append(part)
    return parts
