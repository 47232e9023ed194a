"""The two sticker readers, behind one interface."""

from collections.abc import Callable
from dataclasses import replace

from markers.numbers import Style
from vision.frame import Image
from vision.readers import aruco, qr
from vision.readers.request import Request
from vision.sighting import Box, Sighting, grey

Reader = Callable[[Image, Request], list[Sighting]]
"""Gives the stickers in a grey picture."""

READERS: dict[Style, Reader] = {Style.ARUCO: aruco.read, Style.QR: qr.read}


def read_region(image: Image, box: Box, style: Style, request: Request) -> list[Sighting]:
    """The stickers that lie wholly in a part of a picture, placed in the whole."""
    rows, columns = box.slices
    part = image[rows, columns]
    if not part.size:
        return []
    origin = (columns.start, rows.start)
    known = tuple(middle - complex(*origin) for middle in request.known)
    found = READERS[style](grey(part), replace(request, known=known))
    return [sighting.at(sighting.corners + origin) for sighting in found]
