"""How one sticker, one seat card and the ruler look."""

from dataclasses import dataclass

from markers.canvas import CUT_LINE_MM, LINE_SPACING, Canvas
from markers.codes import MARGIN_CELLS, cells
from markers.numbers import BACKS, SEAT_CODE_MM, TURN_MARKER, Style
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
RULER_MM = 100


@dataclass(frozen=True, slots=True)
class Sticker:
    number: int
    name: str = ""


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
    code = cells(number, style)
    width = (side - 2 * CUT_LINE_MM) * len(code) / (len(code) + 2 * MARGIN_CELLS[style])
    canvas.code(code, x + (side - width) / 2, y + (side - width) / 2, width)


def _caption_below(canvas: Canvas, sticker: Sticker, style: Style, label: Area) -> None:
    strip = min(max(label.height * CAPTION_SHARE, CAPTION_LIMITS_MM[0]), CAPTION_LIMITS_MM[1])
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


def draw_seat_card(canvas: Canvas, number: int, style: Style, x: float, y: float) -> None:
    """A seat card or the turn marker."""
    width, height = SEAT_CARD_MM
    margin = (width - SEAT_CODE_MM) / 2
    canvas.outline(Area(x, y, width, height))
    canvas.code(cells(number, style), x + margin, y + margin, SEAT_CODE_MM)
    title, advice = (
        ("Turn marker", "Pass it on to end your turn")
        if number == TURN_MARKER
        else (f"Seat {number}", "This edge towards you")
    )
    canvas.text(title, x + width / 2, y + height - 8, 5.5, bold=True, align="centre")
    canvas.text(advice, x + width / 2, y + height - 3.5, 2.8, align="centre")


def draw_ruler(canvas: Canvas, x: float, y: float, note: str) -> None:
    """Two millimetres high, standing on `y`, with a note to its right."""
    canvas.line((x, y), (x + RULER_MM, y), grey=0)
    for mark in range(0, RULER_MM + 1, 5):
        canvas.line((x + mark, y), (x + mark, y - (1 if mark % 10 else 2)), grey=0)
    canvas.text(f"must measure {RULER_MM} mm (3 15/16 in).  {note}", x + RULER_MM + 2, y, 2.4)
