"""What the camera sees and how well, for showing to people."""

from dataclasses import dataclass

from markers.numbers import Style


@dataclass(frozen=True, slots=True)
class Mark:
    """A resting sticker, placed by fractions of the picture's width and height."""

    number: int
    x: float
    y: float
    in_view: bool


@dataclass(frozen=True, slots=True)
class Health:
    size: tuple[int, int] = (0, 0)
    """Width and height of the picture in pixels."""
    rate: float = 0.0
    """Frames a second."""
    style: Style | None = None
    mirrored: bool = False
    marks: tuple[Mark, ...] = ()
    troubles: tuple[str, ...] = ()
    """Plain sentences, the worst first. Empty when all is well."""
