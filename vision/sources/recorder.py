"""Saves live frames as a video, in a thread of its own, so that a slow or full disk never holds up the referee."""

import queue
import shutil
import threading
from contextlib import suppress
from pathlib import Path
from typing import Self

import cv2

from basics.errors import InputError
from vision.frame import Frame
from vision.sources.matroska import MatroskaWriter

RATE = 10
"""The most frames kept a second. Raising it makes the file larger and the recording dearer in proportion."""
JPEG_QUALITY = 70
"""Out of 100. Raising it keeps smaller stickers readable and makes the file larger."""
SPARE_BYTES = 100_000_000
"""Disk left free for the game's record, which matters more. Raising it stops the video sooner."""
BACKLOG_FRAMES = 4
"""Frames that may wait for the disk before new ones are dropped. Raising it rides out longer stalls, in memory."""


class Recorder:
    """Writes Matroska whatever the file is called, because an MP4 that was never closed cannot be opened."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self.problem: str | None = None
        """Why recording has stopped, as a sentence."""
        try:
            self._file = self.path.open("xb")
        except FileExistsError:
            raise InputError(f"{self.path}: already exists. Record to another name, or delete it first.") from None
        except OSError as error:
            raise InputError(f"{self.path}: cannot be written ({error.strerror}). Record to another folder.") from None
        self._slot: int | None = None
        self._writer: MatroskaWriter | None = None
        self._backlog: queue.Queue[Frame | None] = queue.Queue(BACKLOG_FRAMES)
        self._thread = threading.Thread(target=self._drain, name="recorder", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def wants(self, t: float) -> bool:
        """False when a frame of this time would not be kept."""
        return self.problem is None and _slot(t) != self._slot

    def add(self, frame: Frame) -> None:
        """Returns at once. The frame's pixels must not be changed afterwards."""
        if self.wants(frame.t):
            with suppress(queue.Full):
                self._backlog.put_nowait(frame)
                self._slot = _slot(frame.t)

    def close(self) -> None:
        if self._file.closed:
            return
        self._backlog.put(None)
        self._thread.join()
        with suppress(OSError):  # Only the rest of the frame that did not fit is left to flush.
            self._file.close()
        if self._writer is None:
            self.path.unlink(missing_ok=True)

    def _drain(self) -> None:
        while (frame := self._backlog.get()) is not None:
            if self.problem is None and (cause := self._write(frame)):
                self.problem = f"The video {self.path} stops here: {cause}. The game goes on."

    def _write(self, frame: Frame) -> str | None:
        """Why the frame could not be written, if so."""
        try:
            if shutil.disk_usage(self.path.absolute().parent).free < SPARE_BYTES:
                return "the disk is nearly full"
            size = frame.image.shape[1], frame.image.shape[0]
            self._writer = self._writer or MatroskaWriter(self._file, size, RATE)
            # A camera may come back with another size, and a video has only one.
            image = frame.image if size == self._writer.size else cv2.resize(frame.image, self._writer.size)
            _, jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])
            self._writer.write(frame.t, jpeg.tobytes())
        except OSError as error:
            return (error.strerror or "it cannot be written").lower()
        return None


def _slot(t: float) -> int:
    return round(t * RATE)
