"""A picture on a canvas, two pixels to a cell."""

import cv2
from textual.geometry import Region

from companion.dashboard.canvas import CellCanvas, Ink
from vision.frame import Image

SHADE_MASK = 0xF8
"""Keeps five bits of each colour, so that a camera's noise does not make every cell a new colour."""


def paint_image(canvas: CellCanvas, room: Region, image: Image) -> Region:
    """As large as fits, in the middle of the room. Returns where it lies."""
    height, width = image.shape[:2]
    scale = min(room.width / width, 2 * room.height / height)
    columns, rows = max(1, int(width * scale)), max(1, int(height * scale / 2))
    place = Region(room.x + (room.width - columns) // 2, room.y + (room.height - rows) // 2, columns, rows)
    pixels = cv2.resize(image, (columns, 2 * rows), interpolation=cv2.INTER_AREA).astype(int) & SHADE_MASK
    shades = [[f"#{red:02x}{green:02x}{blue:02x}" for blue, green, red in row] for row in pixels.tolist()]
    for row in range(rows):
        for column in range(columns):
            canvas.put(place.x + column, place.y + row, "▀", Ink(shades[2 * row][column], shades[2 * row + 1][column]))
    return place
