"""Live frames. A thread drains the source, so a slow reader gets fewer frames and never older ones."""

import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import Self

import numpy as np

from basics.errors import InputError
from vision.frame import Frame, Image
from vision.sources.connection import Connection, Facts
from vision.sources.files import MAX_FRAME_PIXELS, check_size
from vision.sources.framing import Framing
from vision.sources.video import VideoFile

STALL_S = 1.5
"""Time without a frame before we say so. Raising it lets longer hiccups pass unsaid."""
FROZEN_S = 2.0
"""Time of identical frames, which no real sensor gives, before we connect afresh. Raising it delays the recovery."""
RETRY_S = 0.4
"""Pause between attempts to reconnect. Raising it delays the recovery."""
GLANCE_S = 0.5
"""A frame is converted this often even if nobody reads, to notice a freeze. Raising it notices one later."""
CLOSE_WAIT_S = 1.0
"""How long closing waits for a driver that hangs. Raising it can delay quitting."""
RATE_FRAMES = 30
"""Frames over which the rate is measured. Raising it makes the figure steadier and slower to follow."""
TORN_FRAMES = 15
"""So many pictures in a row that end in flat grey mean that the view does. Raising it delays such a view's start."""

_SAMPLE_STEP_PX = 8
_FILLER = 128
"""The grey with which a JPEG decoder fills the rest of a picture that breaks off."""


class Live(ABC):
    def __init__(self, facts: Facts, framing: Framing) -> None:
        self.facts, self.framing = facts, framing
        self.label = facts.label
        """Names the source, without any password."""
        self._closed = threading.Event()
        self._changed = threading.Condition()
        self._newest: Frame | None = None
        self._wanted: Callable[[float], bool] | None = None
        self._done = False
        self._failure: Exception | None = None
        self._times: deque[float] = deque(maxlen=RATE_FRAMES)
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed.set()
        self._thread.join(CLOSE_WAIT_S)

    def read(self, timeout: float, wanted: Callable[[float], bool] | None = None) -> Frame | None:
        """The newest frame, never one already given; None if none comes within `timeout` seconds.

        Frames whose time is not `wanted` are not even converted. It is asked from the source's thread, and only
        between this call and the one that returns a frame.
        """
        with self._changed:
            self._wanted = wanted or (lambda t: True)
            self._changed.wait_for(lambda: self._newest is not None or self._done, timeout)
            frame, self._newest = self._newest, None
            if frame is not None:
                self._wanted = None
            elif self._failure is not None:
                raise self._failure
            return frame

    @property
    def ended(self) -> bool:
        """No frame will come any more. Only a file ends by itself; cameras and streams are waited for."""
        with self._changed:
            return self._done and self._newest is None and self._failure is None

    @property
    def rate(self) -> float:
        """Frames a second that really arrive, read or not; 0 until it can be told."""
        with self._changed:
            span = self._times[-1] - self._times[0] if self._times else 0.0
            return (len(self._times) - 1) / span if span > 0 else 0.0

    @property
    @abstractmethod
    def status(self) -> str | None:
        """What is wrong with the source right now, as a sentence."""

    @abstractmethod
    def _drain(self) -> None:
        """Offer every frame, until closed."""

    def _run(self) -> None:
        try:
            self._drain()
        except Exception as failure:  # Raised again in the reader's thread, where someone can deal with it.
            self._failure = failure
        with self._changed:
            self._done = True
            self._changed.notify_all()

    def _offer(self, t: float, convert: Callable[[], Image | None]) -> Image | None:
        """Hand the frame over if a reader has asked for it, and return its picture then."""
        with self._changed:
            self._times.append(t)
            if self._wanted is None or not self._wanted(t):
                return None
        image = convert()
        with self._changed:
            # A reader who took the previous frame meanwhile is busy, and this one would be old when it is back.
            if image is not None and self._wanted is not None:
                self._newest = Frame(t, image)
                self._changed.notify_all()
        return image


class PlayedFile(Live):
    """A video file that passes in real time, read or not, as a camera would."""

    def __init__(self, video: VideoFile) -> None:
        self._video = video
        super().__init__(Facts("file", str(video.path), video.size, video.rate, video.codec, "FFMPEG"), video.framing)

    @property
    def status(self) -> str | None:
        return self._video.warning

    def _drain(self) -> None:
        with self._video as video:
            # The clock starts with the first reader, so that start-up does not swallow the deal.
            while not self._closed.wait(0.01) and self._wanted is None:
                pass
            began = time.monotonic()
            while not self._closed.wait(began + video.t - time.monotonic()):
                self._offer(video.t, video.picture)
                if not video.advance():
                    return


class LiveCamera(Live):
    """A camera or stream, timed by the clock since its own times are false, and reconnected however long it takes."""

    def __init__(self, connection: Connection, reconnect: Callable[[], Connection]) -> None:
        try:
            check_size(connection.facts.label, *connection.facts.size, MAX_FRAME_PIXELS)
        except InputError:
            connection.close()
            raise
        self._first_connection = connection
        self._reconnect = reconnect
        self._began = self._arrived = time.monotonic()
        self._sample: Image | None = None
        self._lost = self._frozen = False
        self._torn = 0
        super().__init__(connection.facts, Framing())

    @property
    def status(self) -> str | None:
        if self._lost or time.monotonic() - self._arrived > STALL_S:
            cure = "its cable" if self.facts.kind == "camera" else "the camera app and the network"
            return f"No picture from {self.label}. Check {cure}; it is picked up again as soon as it is back."
        if self._frozen:
            return f"The picture from {self.label} is frozen or covered. Reconnecting."
        return None

    def _drain(self) -> None:
        with suppress(InputError):
            self._follow(self._first_connection)
        while not self._closed.wait(RETRY_S):
            with suppress(InputError):
                self._follow(self._reconnect())

    def _follow(self, connection: Connection) -> None:
        """Until the connection fails or freezes."""
        self.facts = connection.facts
        with self._changed:
            self._times.clear()
        # A video codec repeats a still scene exactly; when such a stream freezes, its frames stop instead.
        may_repeat = connection.facts.kind == "stream" and connection.facts.codec != "MJPG"
        moved = time.monotonic()
        glanced = moved - GLANCE_S
        with closing(connection):
            while not self._closed.is_set():
                if not connection.advance():
                    self._lost = True
                    return
                now = time.monotonic()
                picture = partial(self._picture, connection, now)
                image = self._offer(now - self._began, picture)
                if image is None and now - glanced >= GLANCE_S:
                    image, glanced = picture(), now
                if image is not None:
                    self._lost, self._arrived, glanced = False, now, now
                    if may_repeat or self._differs(image):
                        self._frozen, moved = False, now
                if now - moved > FROZEN_S:
                    self._frozen = True
                    return

    def _picture(self, connection: Connection, now: float) -> Image | None:
        image = connection.picture()
        if image is None:
            return None
        self._torn = self._torn + 1 if (image[-2:, -4:] == _FILLER).all() else 0
        return None if 0 < self._torn <= TORN_FRAMES else self.framing.apply(now, image)

    def _differs(self, image: Image) -> bool:
        before, self._sample = self._sample, image[::_SAMPLE_STEP_PX, ::_SAMPLE_STEP_PX].copy()
        return before is None or not np.array_equal(before, self._sample)
