"""A map of what the camera sees. Cards are only dots, since a number could betray a hidden one."""

from typing import NamedTuple

from textual.geometry import Region

from companion.contracts.animals import animal_of
from companion.dashboard import colours
from companion.dashboard.canvas import QUIET, CellCanvas, Ink, Inked, Painting, chip, clip, width_of
from markers.numbers import BACKS, SEATS, STYLE_NAMES, TURN_MARKER
from vision.health import Health, Mark

FELT = "#1c3a32"
PLACES = 200
"""Positions are rounded to this many steps across the picture, so that jitter does not repaint the map."""
LEGEND = "■ face  ▒ back  ◆ marker  · hidden"


class Chart(NamedTuple):
    facts: str
    shape: float
    """The picture's width over its height."""
    marks: tuple[tuple[float, float, Inked], ...]


class CameraMap(Painting[Chart]):
    def watch_over(self, health: Health) -> None:
        width, height = health.size
        facts = [f"{width}×{height}", f"{health.rate:.0f} fps"] if height else ["No picture yet"]
        facts += [STYLE_NAMES[health.style]] if health.style else []
        facts += ["mirrored"] if health.mirrored else []
        marks = tuple(
            (round(mark.x * PLACES) / PLACES, round(mark.y * PLACES) / PLACES, _sign(mark))
            for mark in sorted(health.marks, key=lambda mark: (mark.number in SEATS, mark.in_view))
        )
        self.show(Chart(" · ".join(facts), width / height if height else 16 / 9, marks))

    def paint(self, canvas: CellCanvas, sight: Chart) -> None:
        # A cell is about twice as high as it is wide.
        rows = max(1, min(canvas.height - 2, round(canvas.width / sight.shape / 2)))
        columns = max(3, min(canvas.width, round(rows * sight.shape * 2)))
        picture = Region((canvas.width - columns) // 2, max(0, canvas.height - rows - 2) // 2, columns, rows)
        canvas.fill(picture, FELT)
        for x, y, sign in sight.marks:
            column = min(max(0, int(x * columns) - width_of([sign]) // 2), columns - width_of([sign]))
            canvas.write(picture.x + column, picture.y + min(max(0, int(y * rows)), rows - 1), sign)
        for row, line in enumerate((sight.facts, LEGEND), picture.bottom):
            canvas.centre(canvas.region, row, (clip(line, canvas.width), QUIET))


def _sign(mark: Mark) -> Inked:
    if mark.number in SEATS:
        sign = f"{animal_of(mark.number).emoji}{mark.number}"
        return (f" {sign} ", chip(colours.behind_animal(mark.number))) if mark.in_view else (f"({sign})", QUIET)
    if not mark.in_view:
        return "·", QUIET
    if mark.number == TURN_MARKER:
        return "◆", Ink(colours.GOLD)
    return "▒" if mark.number in BACKS else "■", Ink(colours.PAPER)
