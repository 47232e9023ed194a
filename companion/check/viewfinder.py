"""The camera's picture in half blocks, with what was read on it."""

from dataclasses import dataclass

from companion.check.look import MeasuredSticker, PicturePoint
from companion.contracts.animals import animal_of
from companion.dashboard import colours
from companion.dashboard.canvas import CellCanvas, Inked, Painting, chip, width_of
from companion.dashboard.half_blocks import paint_image
from markers.numbers import SEATS, TURN_MARKER
from vision.frame import Image


@dataclass(frozen=True, slots=True, eq=False)
class MarkedPicture:
    image: Image
    stickers: tuple[MeasuredSticker, ...]
    troubles: tuple[tuple[str, PicturePoint], ...]


class Viewfinder(Painting[MarkedPicture]):
    def paint(self, canvas: CellCanvas, view: MarkedPicture) -> None:
        left, top, columns, rows = paint_image(canvas, canvas.region, view.image)
        labels = [(_label(sticker), sticker.at) for sticker in sorted(view.stickers, key=lambda seen: -seen.number)]
        labels += [((f" {topic} ", chip(colours.ALARM)), at) for topic, at in view.troubles]
        for label, at in labels:
            column = min(max(0, round(at.x * columns - width_of([label]) / 2)), columns - width_of([label]))
            canvas.write(left + column, top + min(int(at.y * rows), rows - 1), label)


def _label(sticker: MeasuredSticker) -> Inked:
    if sticker.spare:
        return "?", chip(colours.GOLD)
    if sticker.number in SEATS:
        return f"{animal_of(sticker.number).emoji} seat {sticker.number}", chip(colours.of_seat(sticker.number))
    if sticker.number == TURN_MARKER:
        return "turn", chip(colours.GOLD)
    return "✓", chip(colours.GOOD)
