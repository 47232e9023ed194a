"""The camera's picture in half blocks, with what was read on it."""

from dataclasses import dataclass

import cv2

from companion.check.look import Spot, Sticker
from companion.dashboard import colours
from companion.dashboard.canvas import Canvas, Ink, Painting, Run, chip, width_of
from markers.numbers import SEATS, TURN_MARKER
from vision.frame import Image

SHADE_MASK = 0xF8
"""Keeps five bits of each colour, so that a camera's noise does not make every cell a new colour."""


@dataclass(frozen=True, slots=True, eq=False)
class View:
    image: Image
    stickers: tuple[Sticker, ...]
    troubles: tuple[tuple[str, Spot], ...]


class Viewfinder(Painting[View]):
    def paint(self, canvas: Canvas, view: View) -> None:
        height, width = view.image.shape[:2]
        scale = min(canvas.width / width, 2 * canvas.height / height)
        columns, rows = max(1, int(width * scale)), max(1, int(height * scale / 2))
        left, top = (canvas.width - columns) // 2, (canvas.height - rows) // 2
        pixels = cv2.resize(view.image, (columns, 2 * rows), interpolation=cv2.INTER_AREA).astype(int) & SHADE_MASK
        shades = [[f"#{red:02x}{green:02x}{blue:02x}" for blue, green, red in row] for row in pixels.tolist()]
        for row in range(rows):
            for column in range(columns):
                canvas.put(left + column, top + row, "▀", Ink(shades[2 * row][column], shades[2 * row + 1][column]))

        labels = [(_label(sticker), sticker.at) for sticker in sorted(view.stickers, key=lambda seen: -seen.number)]
        labels += [((f" {topic} ", chip(colours.ALARM)), at) for topic, at in view.troubles]
        for label, at in labels:
            column = min(max(0, round(at.x * columns - width_of([label]) / 2)), columns - width_of([label]))
            canvas.write(left + column, top + min(int(at.y * rows), rows - 1), label)


def _label(sticker: Sticker) -> Run:
    if sticker.number in SEATS:
        return f"seat {sticker.number}", chip(colours.of_seat(sticker.number))
    if sticker.number == TURN_MARKER:
        return "turn", chip(colours.GOLD)
    return "✓", chip(colours.GOOD)
