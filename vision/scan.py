"""Every sticker in one picture, of either style, mirrored or not."""

import math

from markers.numbers import Style
from vision.frame import Image
from vision.readers import READERS
from vision.readers.light import resized
from vision.readers.request import Request
from vision.sighting import Sighting, distinct, grey

LARGE_PX = 13_000_000
REDUCED_PX = 6_000_000
"""A larger picture is read at this size, and then for small codes alone. Raising them costs time and memory."""
SMALL_WIDTH_PX = {Style.ARUCO: 64.0, Style.QR: 160.0}
"""The width of a seat card's code that the search for small codes goes by. Lowering it costs time."""


def scan(image: Image, thorough: bool = True) -> list[Sighting]:
    """In order of number. `thorough` takes several times as long, and reads small, soft and shadowed stickers."""
    picture = grey(image)
    if picture.size <= LARGE_PX:
        found = _read(picture, Request(thorough))
    else:
        zoom = math.sqrt(REDUCED_PX / picture.size)
        reduced = _read(resized(picture, zoom), Request(thorough))
        found = [seen.at((seen.corners + 0.5) / zoom - 0.5) for seen in reduced]
        known = tuple(complex(*seen.middle) for seen in found)
        for style in Style:
            found += READERS[style](picture, Request(width=SMALL_WIDTH_PX[style], known=known))
    return sorted(distinct(found), key=lambda sighting: sighting.number)


def _read(picture: Image, request: Request) -> list[Sighting]:
    return [seen for style in Style for seen in READERS[style](picture, request)]
