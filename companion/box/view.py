"""The camera's picture, with the number of each face sticker on it."""

from dataclasses import dataclass

from companion.contracts.deck import Deck
from companion.dashboard import colours
from companion.dashboard.canvas import CellCanvas, Painting, chip
from companion.dashboard.half_blocks import paint_image
from markers.numbers import CARDS
from vision.frame import Image
from vision.sighting import Sighting


@dataclass(frozen=True, slots=True, eq=False)
class NumberedFrame:
    image: Image
    sightings: list[Sighting]


class NumberedPicture(Painting[tuple[NumberedFrame, Deck]]):
    """A number has its kind's colour, or is white if it is not taught."""

    def paint(self, canvas: CellCanvas, subject: tuple[NumberedFrame, Deck]) -> None:
        shot, deck = subject
        place = paint_image(canvas, canvas.region, shot.image)
        height, width = shot.image.shape[:2]
        written: set[tuple[int, int]] = set()
        for sighting in shot.sightings:
            if sighting.number not in CARDS:
                continue
            kind, label = deck.kinds.get(sighting.number), str(sighting.number)
            x, y = sighting.middle
            column = place.x + max(0, min(int(x / width * place.width), place.width - len(label)))
            row = place.y + min(int(y / height * place.height), place.height - 1)
            # Numbers that touch would read as another number.
            if any((column + step, row) in written for step in range(-1, len(label) + 1)):
                label = "•" if (column, row) not in written else ""
            else:
                written.update((column + step, row) for step in range(len(label)))
            canvas.write(column, row, (label, chip(colours.of_kind(deck, kind) if kind else colours.PAPER)))
