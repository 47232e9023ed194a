"""Puts a guide's sketch on the page."""

import cmath
import math

from companion.contracts.animals import INK, animal_of
from companion.contracts.sketch import Arrow, Drawn, DrawnCard, DrawnPlayer, DrawnSeat, Legend, Sketch
from markers.canvas import Canvas
from markers.stickers import SEAT_CARD_MM
from markers.stock import Area
from vision.cards import CARD_HEIGHT_MM, CARD_WIDTH_MM

BACK = "#56627a"
YOU, OTHER = "#ffe07a", "#e3e6ec"
LEGEND_MM = 3.0
CARD_CM = (CARD_WIDTH_MM / 10, CARD_HEIGHT_MM / 10)


def svg(width: float, height: float, shapes: str, pen: float) -> str:
    style = f'fill="none" stroke="{INK}" stroke-width="{pen}" stroke-linejoin="round" stroke-linecap="round"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"><g {style}>{shapes}</g></svg>'


def draw_sketch(sketch: Sketch, canvas: Canvas, area: Area) -> None:
    """As large as fits, in the middle of the area."""
    scale = min(area.width / sketch.width, area.height / sketch.height)
    width, height = sketch.width * scale, sketch.height * scale
    place = Area(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
    canvas.drawing(svg(sketch.width, sketch.height, "".join(map(_shapes, sketch.parts)), 0.25), place)
    for part in sketch.parts:
        if isinstance(part, Legend):
            x, y = place.x + part.x * scale, place.y + part.y * scale
            canvas.text(part.text, x, y + LEGEND_MM * 0.35, LEGEND_MM, align="centre")


def arrow(start: tuple[float, float], end: tuple[float, float], pen: float = 0.8) -> str:
    tip, along = complex(*end), complex(*end) - complex(*start)
    barbs = (tip - cmath.rect(3 * pen, cmath.phase(along) + side * math.pi / 5) for side in (-1, 1))
    lines = "".join(f"M{tail.real:.2f} {tail.imag:.2f}L{tip.real} {tip.imag}" for tail in (complex(*start), *barbs))
    return f'<path d="{lines}" stroke-width="{pen}"/>'


def _shapes(part: Drawn) -> str:
    match part:
        case DrawnCard():
            return _placed(part.x, part.y, part.turned, _card(part))
        case DrawnSeat():
            return _placed(part.x, part.y, part.turned, _seat(part.seat))
        case DrawnPlayer():
            face = f'<circle cx="0" cy="0" r="4" fill="{YOU if part.you else OTHER}"/>'
            smile = '<path d="M-1.4 -1.4L-1.4 -0.8M1.4 -1.4L1.4 -0.8M-2 1C-1 2.8 1 2.8 2 1" stroke-width="0.5"/>'
            return _placed(part.x, part.y, 0, face + smile)
        case Arrow():
            return arrow(part.start, part.end)
        case Legend():
            return ""


def _placed(x: float, y: float, turned: float, shapes: str) -> str:
    return f'<g transform="translate({x} {y}) rotate({turned})">{shapes}</g>'


def _oblong(width: float, height: float, style: str) -> str:
    return f'<rect x="{-width / 2}" y="{-height / 2}" width="{width}" height="{height}" rx="0.5" {style}/>'


def _card(card: DrawnCard) -> str:
    shapes = _oblong(*CARD_CM, f'fill="{card.colour or BACK}"')
    if card.colour is None:
        lines = f'fill="{BACK}" stroke="#ffffff" stroke-width="0.25"'
        shapes += _oblong(CARD_CM[0] - 1.4, CARD_CM[1] - 1.4, lines) + f'<path d="M0 -2L1.3 0L0 2L-1.3 0Z" {lines}/>'
    for index, colour in enumerate(card.dots):
        x, y = 1.2 if index % 2 else -1.2, 1.4 * (index - (len(card.dots) - 1) / 2)
        shapes += f'<circle cx="{x}" cy="{y:.2f}" r="1" fill="{colour}" stroke="none"/>'
    return shapes + (f'<path d="{card.sign}" fill="#ffffff"/>' if card.sign else "")


def _seat(seat: int) -> str:
    """Larger than life, so that the animal shows."""
    animal, (width, height) = animal_of(seat), (side / 7 for side in SEAT_CARD_MM)
    fitted = f'transform="translate(-3.5 -3.5) scale(0.07)" fill="{animal.colour}" stroke-width="3"'
    return _oblong(width, height, 'fill="#ffffff"') + f"<g {fitted}>{animal.shapes}</g>"
