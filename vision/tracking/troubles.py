"""What is wrong with the picture, in words for the people at the table."""

from collections.abc import Iterator

from markers.numbers import CARDS, SEATS, Style
from vision.sighting import Sighting
from vision.tracking.finder import Finder
from vision.tracking.tabletop import Tabletop

LOST_S = 1.0
HIDDEN_S = 5.0
"""How long the table, or a sticker, must be out of sight before anyone is told. Lowering them makes us nag."""
DIM_LEVEL = 60
"""Of the brightest things in view. Raising it complains of light in which stickers still read."""
SLOWEST_RATE = 4.5
"""Frames a second below which a hand can come and go unseen."""
SMALLEST_PX = {Style.ARUCO: 14, Style.QR: 33}
"""Width of a card's code below which it is often missed."""

BLACK = "The picture is blank. Uncover the camera, or turn on the light."
FROZEN = "The picture has frozen. Check the camera's cable or connection."


def while_searching(finder: Finder) -> Iterator[str]:
    seats = {seen.number for seen in finder.sightings if seen.number in SEATS}
    if finder.advice:
        yield finder.advice
    elif not seats:
        yield "No seat card is in view. Lay one before each player, where the camera can see it."
    elif len(seats) == 1:
        yield f"Only seat card {min(seats)} is in view. Lay one before each player, where the camera can see it."
    yield from _too_small(finder.sightings)


def while_following(t: float, table: Tabletop) -> Iterator[str]:
    if table.lost_since is not None:
        if t - table.lost_since >= LOST_S:
            yield "The table is out of sight. Point the camera at it, with the seat cards in view."
        return
    for number, since in sorted(table.seating.missing.items()):
        if t - since >= HIDDEN_S:
            yield f"Seat card {number} is out of view. Uncover it, or put it back."
    if any(stay.unclear_since is not None and t - stay.unclear_since >= HIDDEN_S for stay in table.stays.all):
        yield "A sticker is lost in glare, in deep shadow or at the picture's edge. Move its card, or the lamp."
    yield from _too_small([likeness.sighting for likeness in table.places.likenesses.values()])


def of_camera(white: float, rate: float) -> Iterator[str]:
    if white < DIM_LEVEL:
        yield "The picture is very dark. Turn on more light."
    if 0 < rate < SLOWEST_RATE:
        yield f"Only {rate:.1f} frames a second arrive, so quick moves may be missed. More light often helps."


def _too_small(sightings: list[Sighting]) -> Iterator[str]:
    faces = sorted((seen for seen in sightings if seen.number in CARDS), key=lambda seen: seen.width)
    if faces and (usual := faces[len(faces) // 2]).width < SMALLEST_PX[usual.style]:
        yield "The stickers are very small in the picture. Bring the camera closer, or raise its resolution."
