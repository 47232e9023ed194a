"""Compressed video, from a file or a stream, by FFmpeg through PyAV.

OpenCV's own FFmpeg hides damage, knows no times in a bare stream, and spends 0.2 s on the colours of each HDR frame.
"""

from collections.abc import Iterator
from typing import Any, cast

import av
import cv2
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from vision.frame import Image
from vision.sources.files import MAX_FRAME_PIXELS

THREADS = 1
"""Raising it finishes a replay sooner on many cores, but takes more processor time and delays a stream's frames."""
KEYFRAME_WAIT_FRAMES = 1000
"""Frames left out after damage while no keyframe comes. Raising it loses more of a video that has no keyframes."""

# Older releases, which macOS 13 needs on Apple silicon, convert on one thread and have no such option.
_THREADING: dict[str, Any] = {"threads": THREADS} if int(av.__version__.partition(".")[0]) >= 17 else {}
_TURNS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}


class VideoDecoder:
    """The main video of a container, which must have one. Closing it closes the container."""

    def __init__(self, container: InputContainer) -> None:
        self._container = container
        self.stream = cast(av.VideoStream, container.streams.best("video"))
        context = self.stream.codec_context
        context.thread_count = THREADS
        context.options["max_pixels"] = str(MAX_FRAME_PIXELS)
        self.coded_size = context.width, context.height
        self.codec = "MJPG" if context.name == "mjpeg" else context.codec.canonical_name
        self._pixel_shape = float(self.stream.sample_aspect_ratio or 1)
        self._reformatter = VideoReformatter()

    @staticmethod
    def can_decode(container: InputContainer) -> bool:
        stream = container.streams.best("video")
        return stream is not None and stream.codec_context is not None

    def frames(self) -> Iterator[av.VideoFrame | None]:
        """Every frame, with None for a damaged one, until the container ends or fails.

        Up to the next keyframe, what follows damage is painted over an old picture. That would show cards where they
        no longer lie, so it counts as damaged too.
        """
        doubted = 0
        for frame in self._decoded():
            if frame is None or frame.is_corrupt:
                doubted = KEYFRAME_WAIT_FRAMES
                yield None
            else:
                doubted = 0 if frame.key_frame else max(doubted - 1, 0)
                yield None if doubted else frame

    def size(self, frame: av.VideoFrame) -> tuple[int, int]:
        """Width and height of its picture."""
        width, height = self._with_square_pixels(frame)
        return (height, width) if frame.rotation % 180 == 90 else (width, height)

    def picture(self, frame: av.VideoFrame) -> Image:
        """Upright and with square pixels. HDR keeps its flat look, in which stickers read just as well."""
        width, height = self._with_square_pixels(frame)
        image = self._reformatter.reformat(frame, width, height, "bgr24", **_THREADING).to_ndarray()
        turn = _TURNS.get(frame.rotation % 360)
        return cast(Image, image if turn is None else cv2.rotate(image, turn))

    def close(self) -> None:
        self._container.close()

    def _with_square_pixels(self, frame: av.VideoFrame) -> tuple[int, int]:
        """Stretched and never squeezed, so that no detail is lost."""
        width = round(frame.width * max(self._pixel_shape, 1))
        height = round(frame.height / min(self._pixel_shape, 1))
        return (width, height) if width * height <= MAX_FRAME_PIXELS else (frame.width, frame.height)

    def _decoded(self) -> Iterator[av.VideoFrame | None]:
        try:
            for packet in self._container.demux(self.stream):
                try:
                    frames = self.stream.decode(packet)
                except av.FFmpegError:
                    yield None
                else:
                    yield from [None] if packet.is_corrupt else frames
        except av.FFmpegError:
            yield None
