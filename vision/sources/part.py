"""One video file: its frames at their true times, and what is wrong with it."""

import math
from collections.abc import Iterator
from pathlib import Path

import av
from av.container import InputContainer

from basics.clock import clock
from basics.errors import InputError
from vision.sources.container import ends_in_zeros, is_cut_off
from vision.sources.decoder import VideoDecoder
from vision.sources.files import MAX_FRAME_PIXELS, check_size, read_head, starts_a_picture
from vision.sources.matroska import WRITER

CUT_OFF_SLACK_S = 1.0
"""How early a video may end unremarked, when only its duration can tell a cut. Raising it hides larger cuts."""
CLOCK_RESTART_S = 1.0
"""A smaller step back in time is frames out of order. Raising it evens out the times of short joined clips."""
HOLD_STEP_S = 0.1
"""A picture that stays on show is given again this often. Raising it lets a card's short rest go unseen."""
LONGEST_HOLD_S = 600.0
"""A longer step in time is a jump of the clock, and no still table. Raising it spends longer on such a jump."""

_RATE_IF_UNTOLD = 25.0
_TEXT_CODEC = "ansi"  # FFmpeg opens some text files as a film of a terminal.
_JPEG_STREAMS = (".mjpeg", ".mjpg")
_PAST_ANY_HOLE = {"resync_size": str(2**31 - 1)}  # FFmpeg gives up on an MTS or TS file after 64 KB of damage.
_CONVERT = "Convert it to H.264, for example with `ffmpeg -i VIDEO -c:v libx264 new.mp4`."


class Part:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.warning: str | None = None
        """Set once the frames have run out, if any were missing or their times are a guess."""
        container = _open(path)
        self.decoder = VideoDecoder(container)
        stream = self.decoder.stream
        self._bare = av.format.Flags.no_timestamps in av.format.Flags(container.format.flags)
        # AVI times frames by counting them as they are stored, which is not always the order in which they are shown.
        self._counted = container.format.name == "avi"
        self._told_rate = stream.codec_context.framerate if self._bare else stream.guessed_rate
        if container.format.name == "mjpeg":
            self._told_rate = None  # JPEGs state no rate, and FFmpeg makes one up.
        self.rate = float(self._told_rate or _RATE_IF_UNTOLD)
        self.duration = _duration(container, stream)
        """Seconds, as the file claims; 0 when it does not say."""
        # Some recorders write nothing while nothing moves. Ours does, so a pause in its files is a lost camera.
        self._holds = container.metadata.get("encoder") != WRITER
        try:
            check_size(path, *self.decoder.coded_size, MAX_FRAME_PIXELS)
        except InputError:
            self.decoder.close()
            raise

    def frames(self) -> Iterator[tuple[float, av.VideoFrame]]:
        """Each sound frame, with its time from the file's start. There is at least one."""
        step = max(HOLD_STEP_S, 1 / self.rate)
        shown: av.VideoFrame | None = None
        shown_at, damaged, holes = 0.0, False, []
        for t, frame in self._timed():
            if frame is None:
                damaged = True
                continue
            if damaged:
                holes.append((shown_at, t))
            elif shown is not None and self._holds and t - shown_at < LONGEST_HOLD_S:
                for repeat in range(1, round((t - shown_at) / step)):
                    yield shown_at + repeat * step, shown
            shown, shown_at, damaged = frame, t, False
            yield t, frame
        if shown is None:
            raise InputError(
                f"{self.path}: no frame can be read; the video is cut off at its start, or its format "
                f"({self.decoder.codec}) cannot be decoded. {_CONVERT}"
            )
        faults = [*filter(None, (_damage(holes), self._cut(shown_at, damaged), self._guess()))]
        self.warning = f"{self.path}: {' Also, '.join(faults)}" if faults else None

    def _timed(self) -> Iterator[tuple[float, av.VideoFrame | None]]:
        stream = self.decoder.stream
        tick = float(stream.time_base or 0)
        offset = None if stream.start_time is None else -stream.start_time * tick
        t, following = -math.inf, 0.0
        for frame in self.decoder.frames():
            stamp = None if frame is None or self._bare else frame.dts if self._counted else frame.pts
            # The clock of recordings that were joined end to end starts again.
            if stamp is not None and (offset is None or stamp * tick + offset < t - CLOCK_RESTART_S):
                offset = following - stamp * tick
            told = -math.inf if stamp is None or offset is None else max(stamp * tick + offset, 0.0)
            now = told if told > t else following
            t, following = t if frame is None else now, now + 1 / self.rate
            yield now, frame

    def _cut(self, last: float, damaged: bool) -> str | None:
        early = last + 1 / self.rate < self.duration - CUT_OFF_SLACK_S
        cut_off = is_cut_off(self.path)
        if damaged or cut_off or (early and (cut_off is None or ends_in_zeros(self.path))):
            of_whole = f" of {clock(self.duration)}" if early else ""
            return f"the video is cut off at {clock(last)}{of_whole}, and the rest is missing. Copy it again to get it."
        if early and self._counted:
            lost = clock(self.duration - last)
            return f"the video is damaged: {lost} of it was not seen, and later times are early. Copy it again."
        return None

    def _guess(self) -> str | None:
        if self._told_rate or not self._bare:
            return None
        return (
            f"the video holds no times, so {self.rate:.0f} frames a second were assumed. If it has another rate, "
            "give it one with `ffmpeg -r RATE -i VIDEO -c copy new.mp4`."
        )


def _damage(holes: list[tuple[float, float]]) -> str | None:
    if not holes:
        return None
    first, last = clock(holes[0][0]), clock(holes[-1][1])
    span = f"at {first}" if first == last else f"between {first} and {last}"
    where = span if len(holes) == 1 else f"in {len(holes)} places {span}"
    return f"the video is damaged {where}, and what happened there was not seen. Copy it again."


def _duration(container: InputContainer, stream: av.VideoStream) -> float:
    if stream.duration and stream.time_base:
        return max(0.0, float(stream.duration * stream.time_base))
    return max(0.0, (container.duration or 0) / av.time_base)


def _open(path: Path) -> InputContainer:
    head = read_head(path, "video")
    jpegs = path.suffix.casefold() in _JPEG_STREAMS and starts_a_picture(head)
    if starts_a_picture(head) and not jpegs:
        raise InputError(f"{path}: this is a picture, not a video. Give it to `companion scan` or `companion check`.")
    try:
        # An absolute path, or FFmpeg takes "18:30.mp4" for an address with the protocol "18".
        container = av.open(
            str(path.absolute()),
            format="mjpeg" if jpegs else None,
            container_options=_PAST_ANY_HOLE,
            metadata_errors="replace",
        )
    except av.FFmpegError:
        pass
    else:
        if VideoDecoder.can_decode(container) and container.streams.video[0].name != _TEXT_CODEC:
            return container
        container.close()
    if head[4:8] == b"ftyp":
        raise InputError(
            f"{path}: this MP4 or MOV file has no video that can be read; most likely it is cut off. "
            "Copy it again, or let the recording finish first."
        )
    raise InputError(f"{path}: not a video that can be read. Use an MP4, MOV, MKV, WebM or AVI file.")
