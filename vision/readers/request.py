"""What a reader is asked for."""

from dataclasses import dataclass

USUAL_WIDTH_PX = 64.0
"""A seat card's code in a 1080p picture of a 1.2 m table. The readers' sizes are for that, and scale with it."""


@dataclass(frozen=True, slots=True)
class Request:
    """Whatever is known beforehand saves work."""

    thorough: bool = False
    """Spend several times as long on small, soft and shadowed stickers."""
    mirrored: bool | None = None
    width: float | None = None
    """Of a seat card's code, in pixels."""
    known: tuple[complex, ...] = ()
    """The middles of stickers that need not be read again."""

    def scale(self, shape: tuple[int, ...]) -> float:
        """How large codes are next to the usual. With no width given, the picture is taken for a whole table."""
        return (self.width or max(USUAL_WIDTH_PX, max(shape) / 30)) / USUAL_WIDTH_PX
