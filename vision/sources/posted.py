"""Pictures that are brought to us, by a phone's browser."""

import threading
import time
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from vision.frame import Image
from vision.sources.connection import Facts
from vision.sources.drain import STALL_S, Live
from vision.sources.framing import Framing
from vision.sources.mjpeg import decode_jpeg, jpeg_size

LABEL = "the phone"


class PostedPictures(Live):
    """Holds one picture: a newer one takes the place of one that has not been looked at."""

    def __init__(self) -> None:
        self.belongings = ExitStack()
        """What brings the pictures. It is closed along with this."""
        self.has_begun = threading.Event()
        self._posted: tuple[float, bytes] | None = None
        self._post = threading.Condition()
        self._began = self._arrived = time.monotonic()
        super().__init__(Facts("phone", LABEL, (0, 0), 0.0, "MJPG", "HTTPS"), Framing())

    def post(self, jpeg: bytes) -> None:
        """A JPEG whose size has been checked. Never waits."""
        with self._post:
            now = time.monotonic()
            if not self.has_begun.is_set():
                self._began = now
            if now - self._arrived > STALL_S:
                with self._changed:
                    self._times.clear()
            self.facts = replace(self.facts, size=jpeg_size(jpeg) or self.facts.size)
            self._posted, self._arrived = (now - self._began, jpeg), now
            self._post.notify()
        self.has_begun.set()

    def close(self) -> None:
        self.belongings.close()
        with self._post:
            self._closed.set()
            self._post.notify()
        super().close()

    @property
    def status(self) -> str | None:
        if time.monotonic() - self._arrived > STALL_S:
            return f"No picture from {LABEL}. Unlock it and show its page; it is picked up again as soon as it is back."
        return None

    def _drain(self) -> None:
        while True:
            with self._post:
                self._post.wait_for(lambda: self._posted or self._closed.is_set())
                posted, self._posted = self._posted, None
            if posted is None:
                return
            self._offer(posted[0], partial(self._picture, *posted))

    def _picture(self, t: float, jpeg: bytes) -> Image | None:
        image = decode_jpeg(jpeg)
        return None if image is None else self.framing.apply(t, image)
