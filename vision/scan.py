"""Every sticker in one picture, of either style, mirrored or not."""

from markers.numbers import Style
from vision.frame import Image
from vision.readers import read_region
from vision.readers.request import Request
from vision.sighting import Box, Sighting, distinct, grey


def scan(image: Image, thorough: bool = True) -> list[Sighting]:
    """In order of number. `thorough` takes several times as long, and reads small, soft and shadowed stickers."""
    picture = grey(image)
    found = [seen for style in Style for seen in read_region(picture, Box.whole(picture), style, Request(thorough))]
    return sorted(distinct(found), key=lambda sighting: sighting.number)
