"""The parts of a page of instructions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from markers.canvas import Canvas
from markers.captions import CAPTION_MM, Caption, draw_caption
from markers.stock import Area

BODY_MM = 3.5
INDENT_MM = 4.0
TERM_MM = 28.0
LIST_COLUMNS = 2
LIST_ROWS = 9
"""A longer list of cards is cut short, so that the first page stays one page."""


@dataclass(frozen=True, slots=True)
class Figure:
    width: float
    height: float
    draw: Callable[[Canvas, Area], None]


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    points: Sequence[str] = ()
    captions: Sequence[Caption] = ()
    terms: Sequence[tuple[str, str]] = ()
    """Paragraphs, each with a word or two beside it."""
    above: Sequence[Figure] = ()
    beside: Figure | None = None


def draw_section(canvas: Canvas, section: Section, left: float, top: float, width: float) -> float:
    """Gives the top of what follows."""
    canvas.text(section.heading, left, top + 7.5, 4.2, bold=True)
    top = least_bottom = _figures(canvas, section.above, left, top + 9.5, width)
    room = width - INDENT_MM
    if figure := section.beside:
        figure.draw(canvas, Area(left + width - figure.width, top, figure.width, figure.height))
        room, least_bottom = room - figure.width - INDENT_MM, top + figure.height
    for point in section.points:
        canvas.text("•", left, top + BODY_MM, BODY_MM)
        top = canvas.paragraph(point, left + INDENT_MM, top, BODY_MM, room) + 0.6
    for term, words in section.terms:
        canvas.text(term, left, top + BODY_MM, BODY_MM, bold=True)
        top = canvas.paragraph(words, left + TERM_MM, top, BODY_MM, width - TERM_MM) + 0.6
    return max(_captions(canvas, section.captions, left + INDENT_MM, top, width - INDENT_MM), least_bottom)


def _figures(canvas: Canvas, figures: Sequence[Figure], left: float, top: float, width: float) -> float:
    gap = (width - sum(figure.width for figure in figures)) / max(len(figures) - 1, 1)
    for figure in figures:
        figure.draw(canvas, Area(left, top, figure.width, figure.height))
        left += figure.width + gap
    return top + max((figure.height + 3 for figure in figures), default=0)


def _captions(canvas: Canvas, captions: Sequence[Caption], left: float, top: float, width: float) -> float:
    room = LIST_COLUMNS * LIST_ROWS
    if len(captions) > room:
        captions = [*captions[: room - 1], Caption(f"and {len(captions) - room + 1} more")]
    rows, width = -(-len(captions) // LIST_COLUMNS), width / LIST_COLUMNS
    for index, caption in enumerate(captions):
        column, row = divmod(index, rows)
        draw_caption(canvas, caption, left + column * width, top + 1 + row * CAPTION_MM, width - 2)
    return top + rows * CAPTION_MM
