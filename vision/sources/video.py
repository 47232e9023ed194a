"""A video file, read as cheaply as OpenCV allows."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Self, cast

import cv2

from basics.errors import InputError
from vision.frame import Frame, Image
from vision.sources.capture import codec_of, open_with_ffmpeg, size_of
from vision.sources.container import is_cut_off
from vision.sources.files import MAX_FRAME_PIXELS, check_size, read_head, starts_a_picture

CUT_OFF_SLACK_S = 1.0
"""How early a video may end unremarked, when only its duration can tell a cut. Raising it hides larger cuts."""
GRAB_TRIES = 30
"""Failed frames in a row that mean the end. Raising it reads on past longer damage."""

_RATE_IF_UNTOLD = 30.0
_TEXT_CODEC = "ansi"  # FFmpeg opens some text files as a film of a terminal.
_CONVERT = "Convert it to H.264, for example with `ffmpeg -i VIDEO -c:v libx264 new.mp4`."


class VideoFile:
    """Frames upright and at their true times, however the phone was held and however its rate varied."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self.t = 0.0
        """The time reached, in seconds."""
        self.warning: str | None = None
        """Set once the frames have run out, if they did so too early."""
        self._capture = _open(self.path)
        self.size = size_of(self._capture)
        self.codec = codec_of(self._capture)
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self.rate = rate if rate > 0 else _RATE_IF_UNTOLD
        self._promised = max(0.0, self._capture.get(cv2.CAP_PROP_FRAME_COUNT))
        self.duration = self._promised / self.rate
        """Seconds, as the file claims; 0 when it does not say."""
        self._cut_off = is_cut_off(self.path)
        self._count = 0
        self._clock_offset = 0.0
        try:
            check_size(self.path, *self.size, MAX_FRAME_PIXELS)
            if not self._grab():
                raise InputError(
                    f"{self.path}: no frame can be read; the video is cut off at its start, or OpenCV cannot decode "
                    f"its format ({self.codec or 'unknown'}). {_CONVERT}"
                )
        except InputError:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._capture.release()

    def frames(self, wanted: Callable[[float], bool] | None = None) -> Iterator[Frame]:
        """The frames from here on. Those whose time is not `wanted` are passed over at a fraction of the cost."""
        more = True
        while more:
            if (wanted is None or wanted(self.t)) and (image := self.picture()) is not None:
                yield Frame(self.t, image)
            more = self.advance()

    def picture(self) -> Image | None:
        """The frame at time `t`."""
        converted, image = self._capture.retrieve()
        return cast(Image, image) if converted else None

    def advance(self) -> bool:
        """Move on to the next frame without converting it. False at the end."""
        if self._grab():
            return True
        early = self._count < self._promised - 1 and self.t + 1 / self.rate < self.duration - CUT_OFF_SLACK_S
        if early if self._cut_off is None else self._cut_off:
            of_whole = f" of {_clock(self.duration)}" if early else ""
            self.warning = (
                f"{self.path}: the video is cut off at {_clock(self.t)}{of_whole}. Copy it again to get the rest."
            )
        return False

    def _grab(self) -> bool:
        if not any(self._capture.grab() for _ in range(GRAB_TRIES)):
            return False
        t = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 + self._clock_offset
        if self._count and t <= self.t:
            # A bare stream has no times, and the clock of joined recordings starts again.
            following = self.t + 1 / self.rate
            self._clock_offset += following - t
            t = following
        self.t = max(t, 0.0)
        self._count += 1
        return True


def _open(path: Path) -> cv2.VideoCapture:
    head = read_head(path, "video")
    if starts_a_picture(head):
        raise InputError(f"{path}: this is a picture, not a video. Give it to `companion scan` or `companion check`.")
    # An absolute path, or FFmpeg takes "18:30.mp4" for an address with the protocol "18".
    name = str(path.absolute())
    if name != name.encode(errors="replace").decode():
        raise InputError(f"{str(path)!a}: OpenCV cannot open a name that is not valid Unicode. Rename the file.")
    capture = open_with_ffmpeg(name)
    if capture.isOpened() and codec_of(capture) != _TEXT_CODEC:
        return capture
    capture.release()
    if head[4:8] == b"ftyp":
        raise InputError(
            f"{path}: this MP4 or MOV file has no video that can be read; most likely it is cut off. "
            "Copy it again, or let the recording finish first."
        )
    raise InputError(f"{path}: not a video that can be read. Use an MP4, MOV, MKV, WebM or AVI file.")


def _clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
