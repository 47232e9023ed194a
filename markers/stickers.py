"""How one sticker, one seat card and the ruler look."""

from dataclasses import dataclass

from markers.canvas import CUT_LINE_MM, LINE_SPACING, Canvas
from markers.codes import MARGIN_CELLS, cells
from markers.numbers import BACKS, SEAT_CODE_MM, Style
from markers.stock import Area

WIDEST_STICKER_MM = 56.0
"""A wider label would hang over the card's edge, so it gets a line to trim along."""
CAPTION_SHARE = 0.09
CAPTION_LIMITS_MM = (2.0, 3.2)
"""The strip under a code, as a share of the label and at least and at most. Raising them shrinks the code."""
SIDE_CAPTION_MM = 12.0
"""A label with this much room beside a full-height code has its caption there."""
SIDE_NAME_MM = 2.6
SIDE_NUMBER_MM = 3.6
CAPTION_INSET_MM = 1.2
SEAT_CARD_MM = (60.0, 70.0)
SEAT_BAND_MM = 14.0
"""The coloured foot of a seat card. Raising it takes from the white below the code."""
RULER_MM = 100


@dataclass(frozen=True, slots=True)
class Sticker:
    number: int
    name: str = ""


@dataclass(frozen=True, slots=True)
class SeatCard:
    """Or the turn marker."""

    number: int
    title: str
    advice: str
    colour: str
    svg: str


def code_width(style: Style, label: tuple[float, float]) -> float:
    """Of the code on a label of this width and height, without its margin."""
    width, height = label
    return _code_within(height - (_strip(height) if width - height < SIDE_CAPTION_MM else 0), style)


def _code_within(side: float, style: Style) -> float:
    across = len(cells(0, style))
    return (side - 2 * CUT_LINE_MM) * across / (across + 2 * MARGIN_CELLS[style])


def _strip(height: float) -> float:
    return min(max(height * CAPTION_SHARE, CAPTION_LIMITS_MM[0]), CAPTION_LIMITS_MM[1])


def draw_sticker(canvas: Canvas, sticker: Sticker, style: Style, label: Area) -> None:
    """The code is as large as it can be with a clear margin: no caption and no cut line comes into that."""
    if label.width > WIDEST_STICKER_MM:
        label = label._replace(width=WIDEST_STICKER_MM)
        canvas.line((label.x + label.width, label.y), (label.x + label.width, label.y + label.height))
    if label.width - label.height < SIDE_CAPTION_MM:
        _caption_below(canvas, sticker, style, label)
    elif sticker.number in BACKS:
        # The code belongs in the middle of the card's back, so it is in the middle of its label.
        side = (label.width - label.height) / 2
        _code_in_square(canvas, sticker.number, style, label.x + side, label.y, label.height)
        canvas.text(str(sticker.number), label.x + label.width - side, label.y + label.height / 2, SIDE_NAME_MM)
    else:
        _caption_beside(canvas, sticker, style, label)


def _code_in_square(canvas: Canvas, number: int, style: Style, x: float, y: float, side: float) -> None:
    width = _code_within(side, style)
    canvas.code(cells(number, style), x + (side - width) / 2, y + (side - width) / 2, width)


def _caption_below(canvas: Canvas, sticker: Sticker, style: Style, label: Area) -> None:
    strip = _strip(label.height)
    side, size = label.height - strip, strip * 0.8
    _code_in_square(canvas, sticker.number, style, label.x + (label.width - side) / 2, label.y, side)
    # Apart, so that a name written from right to left never swaps places with the number.
    number = f"{sticker.number} " if sticker.name else str(sticker.number)
    indent = canvas.width_of(number, size, bold=True)
    name = canvas.shortened(sticker.name, size, label.width - 2 * CAPTION_INSET_MM - indent)
    left = label.x + (label.width - indent - canvas.width_of(name, size)) / 2
    baseline = label.y + label.height - strip * 0.28
    canvas.text(number, left, baseline, size, bold=True)
    canvas.text(name, left + indent, baseline, size)


def _caption_beside(canvas: Canvas, sticker: Sticker, style: Style, label: Area) -> None:
    _code_in_square(canvas, sticker.number, style, label.x, label.y, label.height)
    left, room = label.x + label.height + CAPTION_INSET_MM / 2, label.width - label.height - 2 * CAPTION_INSET_MM
    baseline = label.y + label.height * 0.1 + SIDE_NUMBER_MM
    canvas.text(str(sticker.number), left, baseline, SIDE_NUMBER_MM, bold=True)
    first, second, *rest = [*canvas.wrapped(sticker.name, SIDE_NAME_MM, room), ""]
    for line in (first, second, " ".join(rest).strip()):
        baseline += SIDE_NAME_MM * LINE_SPACING
        canvas.text(canvas.shortened(line, SIDE_NAME_MM, room), left, baseline, SIDE_NAME_MM)


def draw_seat_card(canvas: Canvas, card: SeatCard, style: Style, x: float, y: float) -> None:
    width, height = SEAT_CARD_MM
    margin, band = (width - SEAT_CODE_MM) / 2, y + height - SEAT_BAND_MM
    canvas.shade(Area(x + 18, band, width - 18, SEAT_BAND_MM), card.colour)
    canvas.outline(Area(x, y, width, height))
    canvas.code(cells(card.number, style), x + margin, y + margin, SEAT_CODE_MM)
    canvas.drawing(card.svg, Area(x + 2, band - 0.7, SEAT_BAND_MM, SEAT_BAND_MM))
    canvas.text(card.title, x + 21, band + 6.8, 5, bold=True)
    canvas.text(card.advice, x + 21, band + 11.2, 2.8)


def draw_ruler(canvas: Canvas, x: float, y: float, note: str) -> None:
    """Two millimetres high, standing on `y`, with a note to its right."""
    canvas.line((x, y), (x + RULER_MM, y), grey=0)
    for mark in range(0, RULER_MM + 1, 5):
        canvas.line((x + mark, y), (x + mark, y - (1 if mark % 10 else 2)), grey=0)
    canvas.text(f"must measure {RULER_MM} mm (3 15/16 in).  {note}", x + RULER_MM + 2, y, 2.4)
