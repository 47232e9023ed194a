"""What a camera, a stream and a file played in real time have in common."""

from dataclasses import dataclass
from typing import Protocol

from vision.frame import Image


@dataclass(frozen=True, slots=True)
class Facts:
    """What a live source granted, for people and for bug reports. Never holds a password."""

    kind: str
    """`camera`, `stream`, `phone` or `file`."""
    label: str
    size: tuple[int, int]
    rate: float
    """Frames a second as the source claims; 0 when it makes no claim worth believing."""
    codec: str
    backend: str

    def __str__(self) -> str:
        rate = f"{self.rate:.0f} frames a second" if self.rate > 0 else ""
        return f"{self.label}: " + ", ".join(filter(None, ("{} by {}".format(*self.size), self.codec, rate)))


class Connection(Protocol):
    """One connection to a source. It is used by one thread at a time."""

    facts: Facts

    def advance(self) -> bool:
        """Wait for the next frame without converting it. False when none came."""

    def picture(self) -> Image | None:
        """That frame, or None if it is damaged."""

    def close(self) -> None: ...
