"""The two sticker readers, behind one interface."""

from typing import Protocol

from markers.numbers import Style
from vision.frame import Image
from vision.readers import aruco, qr
from vision.sighting import Box, Sighting, grey


class Reader(Protocol):
    def __call__(self, picture: Image, *, thorough: bool, mirrored: bool | None, width: float | None) -> list[Sighting]:
        """The stickers in a grey picture.

        `thorough` spends several times as long on small, soft and shadowed ones. `mirrored` and `width` (of a seat
        card's code, in pixels) save work when they are known.
        """


READERS: dict[Style, Reader] = {Style.ARUCO: aruco.read, Style.QR: qr.read}


def read_region(
    image: Image,
    box: Box,
    style: Style,
    *,
    thorough: bool = False,
    mirrored: bool | None = None,
    width: float | None = None,
) -> list[Sighting]:
    """The stickers that lie wholly in a part of a picture, placed in the whole."""
    rows, columns = box.slices
    part = image[rows, columns]
    if not part.size:
        return []
    found = READERS[style](grey(part), thorough=thorough, mirrored=mirrored, width=width)
    return [sighting.at(sighting.corners + (columns.start, rows.start)) for sighting in found]
