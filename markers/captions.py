"""A kind of card, named in large letters beside a swatch of its colour."""

from dataclasses import dataclass

from markers.canvas import Canvas
from markers.stock import Area

CAPTION_MM = 6.5
"""The height of the whole line."""
NAME_MM = 4.2
REMARK_MM = 3.2
SWATCH_MM = 4.6
SWATCH_WIDTH_MM = 18.0
NAME_SHARE = 0.6
"""The most that a long name takes of the room after the swatch."""


@dataclass(frozen=True, slots=True)
class Caption:
    name: str
    remark: str = ""
    colours: tuple[str, ...] = ()
    """As `#rrggbb`, side by side."""


def draw_caption(canvas: Canvas, caption: Caption, x: float, top: float, width: float) -> None:
    for index, colour in enumerate(caption.colours):
        stripe = SWATCH_WIDTH_MM / len(caption.colours)
        canvas.shade(Area(x + index * stripe, top + (CAPTION_MM - SWATCH_MM) / 2, stripe, SWATCH_MM), colour)
    indent = SWATCH_WIDTH_MM + 2 if caption.colours else 0
    baseline = top + CAPTION_MM / 2 + NAME_MM * 0.35
    name = canvas.shortened(caption.name, NAME_MM, (width - indent) * NAME_SHARE)
    canvas.text(name, x + indent, baseline, NAME_MM, bold=True)
    indent += canvas.width_of(name, NAME_MM, bold=True) + 3
    canvas.text(canvas.shortened(caption.remark, REMARK_MM, max(width - indent, 0)), x + indent, baseline, REMARK_MM)
