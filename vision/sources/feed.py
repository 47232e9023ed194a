"""What a camera, a stream and a file played in real time have in common."""

from dataclasses import dataclass
from typing import Protocol, cast

import cv2

from vision.frame import Image
from vision.sources.capture import codec_of, size_of


@dataclass(frozen=True, slots=True)
class Facts:
    """What a live source granted, for people and for bug reports. Never holds a password."""

    kind: str
    """`camera`, `stream` or `file`."""
    label: str
    size: tuple[int, int]
    rate: float
    """Frames a second as the source claims; 0 when it makes no claim worth believing."""
    codec: str
    backend: str

    def __str__(self) -> str:
        rate = f"{self.rate:.0f} frames a second" if self.rate > 0 else ""
        return f"{self.label}: " + ", ".join(filter(None, ("{} by {}".format(*self.size), self.codec, rate)))


class Feed(Protocol):
    """One connection to a source. It is used by one thread at a time."""

    facts: Facts

    def advance(self) -> bool:
        """Wait for the next frame without converting it. False when none came."""

    def picture(self) -> Image | None:
        """That frame, or None if it is damaged."""

    def close(self) -> None: ...


class CaptureFeed:
    """A camera or stream that OpenCV has opened."""

    def __init__(self, capture: cv2.VideoCapture, kind: str, label: str, rate: float = 0.0) -> None:
        self._capture = capture
        self.facts = Facts(kind, label, size_of(capture), rate, codec_of(capture), capture.getBackendName())

    def advance(self) -> bool:
        try:
            return self._capture.grab()
        except cv2.error:
            return False

    def picture(self) -> Image | None:
        try:
            converted, image = self._capture.retrieve()
        except cv2.error:
            return None
        return cast(Image, image) if converted else None

    def close(self) -> None:
        self._capture.release()
