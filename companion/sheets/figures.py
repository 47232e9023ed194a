"""The kit's drawings."""

from functools import partial

from companion.contracts.animals import INK, animal_of
from companion.contracts.guide import TurnCard
from companion.contracts.sketch import Sketch
from companion.sheets.sketching import BACK, LEGEND_MM, arrow, draw_sketch, svg
from markers.canvas import Canvas
from markers.numbers import TURN_MARKER
from markers.prose import BODY_MM, Figure
from markers.stickers import SEAT_CARD_MM, SeatCard
from markers.stock import Area

TABLE = "#f3ede2"
LAYOUT_MM = 118.0
HEIGHT_PER_WIDTH = 0.7
"""How high a usual webcam, with a view of 78 degrees from corner to corner, hangs for the width that it must see."""
GOING_ROUND = svg(100, 100, '<path d="M50 14A36 36 0 1 1 16 42"/><path d="M4 60L16 40L35 54"/>', 7)


def seat_card(number: int) -> SeatCard:
    if number == TURN_MARKER:
        return SeatCard(number, "Turn marker", "Pass it on, if you like", "#e3e6ec", GOING_ROUND)
    animal = animal_of(number)
    return SeatCard(number, f"Seat {number}: {animal.name}", "This edge towards you", animal.colour, animal.svg)


def sticking(backs: bool) -> Figure:
    width, height, label = 23.0, 32.0, 9.0

    def draw(canvas: Canvas, area: Area) -> None:
        face, back = Area(area.x, area.y, width, height), Area(area.x + area.width - width, area.y, width, height)
        canvas.shade(face, "#f7d000")
        canvas.shade(back, BACK)
        corners = [(face.x + 1, face.y + 1), (back.x + (width - label) / 2, back.y + (height - label) / 2)]
        for x, y in corners if backs else corners[:1]:
            canvas.shade(Area(x, y, label, label), "#ffffff")
            canvas.shade(Area(x + 1.2, y + 1.2, label - 2.4, label - 2.4), INK)
        for card, name in ((face, "face"), (back, "back" if backs else "back: bare")):
            canvas.text(name, card.x + width / 2, card.y + height + 4, BODY_MM, align="centre")

    return Figure(2 * width + 6, height + 5, draw)


def layout(sketch: Sketch) -> Figure:
    def draw(canvas: Canvas, area: Area) -> None:
        canvas.shade(area, TABLE)
        draw_sketch(sketch, canvas, area)

    return Figure(LAYOUT_MM, LAYOUT_MM * sketch.height / sketch.width, draw)


def camera_height_cm(width_cm: float) -> int:
    return 5 * round(width_cm * HEIGHT_PER_WIDTH / 5)


def mounting(width_cm: float) -> Figure:
    """The camera from the side, with the width that it sees."""
    shapes = (
        '<path d="M33 13L8 48L58 48Z" fill="#e6f3ff" stroke="none"/>'
        f'<rect x="7" y="48" width="52" height="2.5" fill="{TABLE}"/>'
        '<path d="M11 50.5L11 66M55 50.5L55 66M3 66L3 4L33 4L33 7M0.5 66L5.5 66" stroke-width="0.9"/>'
        f'<rect x="28.5" y="7" width="9" height="4" rx="1" fill="{INK}"/><path d="M31 11L32 13L34 13L35 11Z"/>'
        + "".join(arrow((33, 30), (33, y), 0.4) for y in (14.5, 47))
        + "".join(arrow((33, 54), (x, 54), 0.4) for x in (12.5, 53.5))
    )

    def draw(canvas: Canvas, area: Area) -> None:
        canvas.drawing(svg(area.width, area.height, shapes, 0.3), area)
        canvas.text("camera", area.x + 39, area.y + 10, LEGEND_MM)
        canvas.text(f"{camera_height_cm(width_cm)} cm", area.x + 34.5, area.y + 40, 4, bold=True)
        canvas.text(f"sees {width_cm:.0f} cm", area.x + 33, area.y + 59, BODY_MM, align="centre")

    return Figure(60, 68, draw)


def turn_card(card: TurnCard) -> Figure:
    return Figure(2 * SEAT_CARD_MM[0], SEAT_CARD_MM[1], partial(_draw_turn_card, card))


def _draw_turn_card(card: TurnCard, canvas: Canvas, area: Area) -> None:
    canvas.outline(area)
    canvas.text(card.heading, area.x + area.width / 2, area.y + 8, 4.6, bold=True, align="centre")
    width = (area.width - 4) / len(card.steps)
    for index, step in enumerate(card.steps):
        panel = Area(area.x + 3 + index * width, area.y + 11, width - 2, 42)
        middle, baseline = panel.x + panel.width / 2, panel.y + panel.height + 5.5
        canvas.shade(panel, TABLE)
        draw_sketch(step.picture, canvas, Area(panel.x + 1, panel.y + 1, panel.width - 2, panel.height - 2))
        name = f"{index + 1}  {step.name}" if card.in_order else step.name
        canvas.text(name, middle, baseline, 4.6, bold=True, align="centre")
        for line in canvas.wrapped(step.words, LEGEND_MM, panel.width):
            baseline += LEGEND_MM * 1.25
            canvas.text(line, middle, baseline, LEGEND_MM, align="centre")
