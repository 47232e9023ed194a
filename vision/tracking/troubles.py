"""What is wrong with the picture, in words for the people at the table."""

from collections.abc import Iterator

from markers.numbers import CARDS, SEATS
from vision import advice
from vision.sighting import Sighting
from vision.tracking.finder import Finder
from vision.tracking.tabletop import Tabletop

LOST_S = 1.0
HIDDEN_S = 5.0
"""How long the table, or a sticker, must be out of sight before anyone is told. Lowering them makes us nag."""

BLACK = "The picture is blank. Uncover the camera, or turn on the light."
FROZEN = "The picture has frozen. Check the camera's cable or connection."


def while_searching(finder: Finder) -> Iterator[str]:
    seats = {seen.number for seen in finder.sightings if seen.number in SEATS}
    yield from filter(None, [finder.advice or advice.on_seats(seats)])
    yield from _too_small(finder.sightings)


def while_following(t: float, table: Tabletop) -> Iterator[str]:
    if table.lost_since is not None:
        if t - table.lost_since >= LOST_S:
            yield "The table is out of sight. Point the camera at it, with the seat cards in view."
        return
    gone = [number for number, since in table.seating.missing.items() if t - since >= HIDDEN_S]
    yield from filter(None, [advice.on_lost_seats(gone)])
    if any(stay.unclear_since is not None and t - stay.unclear_since >= HIDDEN_S for stay in table.stays.all):
        yield "A sticker is lost in glare, in deep shadow or at the picture's edge. Move its card, or the lamp."
    yield from _too_small(table.places.sightings(in_view=True))


def of_camera(white: float, rate: float) -> Iterator[str]:
    yield from filter(None, [advice.on_light(white, advice.PLAY_SLACK), advice.on_rate(rate, advice.PLAY_SLACK)])


def _too_small(sightings: list[Sighting]) -> Iterator[str]:
    faces = sorted((seen for seen in sightings if seen.number in CARDS), key=lambda seen: seen.width)
    if faces:
        usual = faces[len(faces) // 2]
        yield from filter(None, [advice.on_distance(usual.style, usual.width, advice.PLAY_SLACK)])
