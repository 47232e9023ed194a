"""Whole pages: the first page, seat cards, stickers, and the trial page."""

from collections.abc import Sequence
from dataclasses import dataclass

from markers.canvas import LINE_SPACING, Canvas
from markers.numbers import Style
from markers.stickers import SEAT_CARD_MM, Sticker, draw_ruler, draw_seat_card, draw_sticker
from markers.stock import Area, LabelStock

MARGIN_MM = 14.0
RULER_ABOVE_FOOT_MM = 7.0
RULER_ROOM_MM = 10.5
"""A sheet of labels with less than this below its last row has no ruler."""
BODY_MM = 3.5
SEATS_ACROSS = 3
SEATS_PER_PAGE = 9
LIST_COLUMNS = 3
LIST_ROWS = 6
"""A longer list of cards is cut short, so that the first page stays one page."""
DRAWING_MM = 52.0


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    points: Sequence[str]
    table: Sequence[tuple[str, str]] = ()
    """Names, each with a remark."""
    shows_cards: bool = False
    """Has a drawing of where the stickers go."""


class Sheets:
    """A PDF in the making. `offset` moves stickers right and down, in millimetres, for a printer that shifts."""

    def __init__(self, title: str, stock: LabelStock, style: Style, offset: tuple[float, float] = (0, 0)) -> None:
        self.canvas = Canvas(stock.paper, title)
        self._title, self._stock, self._style = title, stock, style
        self._places = [place._replace(x=place.x + offset[0], y=place.y + offset[1]) for place in stock.places()]
        self._width = stock.paper.width - 2 * MARGIN_MM

    def first_page(self, subtitle: str, sections: Sequence[Section]) -> None:
        self._new_page()
        self.canvas.text(self._title, MARGIN_MM, MARGIN_MM + 5, 7, bold=True)
        self.canvas.text(self.canvas.shortened(subtitle, BODY_MM, self._width), MARGIN_MM, MARGIN_MM + 11, BODY_MM)
        top = MARGIN_MM + 14
        for section in sections:
            top = self._section(section, top)

    def seat_pages(self, numbers: Sequence[int]) -> None:
        for index, number in enumerate(numbers):
            if index % SEATS_PER_PAGE == 0:
                self._new_page()
                advice = "Print on plain paper or matte card, at actual size, and cut along the grey lines."
                self.canvas.text(advice, MARGIN_MM, MARGIN_MM + 4, BODY_MM)
            self._seat_card(number, index % SEATS_PER_PAGE, MARGIN_MM + 10)

    def sticker_pages(self, stickers: Sequence[Sticker], skip: int = 0) -> None:
        """`skip` labels at the start of the first sheet are left empty."""
        last = self._places[-1]
        has_room = self._stock.paper.height - last.y - last.height >= RULER_ROOM_MM
        for index, sticker in enumerate(stickers, start=skip):
            place = index % len(self._places)
            if index == skip or place == 0:
                self._new_page(ruler=has_room)
            self._sticker(sticker, self._places[place], outlined=not self._stock.maker)

    def trial_page(self, stickers: Sequence[Sticker], seats: Sequence[int], section: Section) -> None:
        """The stickers are outlined where the labels will be, to hold against a sheet of them."""
        self._new_page()
        for sticker, place in zip(stickers, self._places, strict=False):
            self._sticker(sticker, place, outlined=True)
        last = self._places[len(stickers) - 1]
        top = last.y + last.height + 3
        for index, number in enumerate(seats):
            self._seat_card(number, index, top)
        self._section(section, top + SEAT_CARD_MM[1])

    def _new_page(self, ruler: bool = True) -> None:
        self.canvas.new_page()
        if ruler:
            foot = self._stock.paper.height - RULER_ABOVE_FOOT_MM
            draw_ruler(self.canvas, MARGIN_MM, foot, f"Table Companion, page {self.canvas.pages}")

    def _sticker(self, sticker: Sticker, place: Area, outlined: bool) -> None:
        if outlined:
            self.canvas.outline(place)
        draw_sticker(self.canvas, sticker, self._style, place)

    def _seat_card(self, number: int, index: int, top: float) -> None:
        row, column = divmod(index, SEATS_ACROSS)
        left = (self._stock.paper.width - SEATS_ACROSS * SEAT_CARD_MM[0]) / 2
        draw_seat_card(self.canvas, number, self._style, left + column * SEAT_CARD_MM[0], top + row * SEAT_CARD_MM[1])

    def _section(self, section: Section, top: float) -> float:
        self.canvas.text(section.heading, MARGIN_MM, top + 6.5, 4.2, bold=True)
        top = least_bottom = top + 8
        width = self._width - 4
        if section.shows_cards:
            width -= DRAWING_MM + 4
            least_bottom = self._cards_drawing(MARGIN_MM + self._width - DRAWING_MM, top - 3)
        for point in section.points:
            self.canvas.text("•", MARGIN_MM, top + BODY_MM, BODY_MM)
            top = self.canvas.paragraph(point, MARGIN_MM + 4, top, BODY_MM, width) + 0.6
        return max(self._table(section.table, top), least_bottom)

    def _table(self, table: Sequence[tuple[str, str]], top: float) -> float:
        room = LIST_COLUMNS * LIST_ROWS
        if len(table) > room:
            table = [*table[: room - 1], (f"and {len(table) - room + 1} more", "")]
        rows, width, size = -(-len(table) // LIST_COLUMNS), (self._width - 4) / LIST_COLUMNS, BODY_MM * 0.85
        for index, entry in enumerate(table):
            column, row = divmod(index, rows)
            x, baseline = MARGIN_MM + 4 + column * width, top + (row + 1) * size * LINE_SPACING
            for text, share in zip(entry, (0.42, 0.58), strict=True):
                self.canvas.text(self.canvas.shortened(text, size, width * share - 2), x, baseline, size)
                x += width * share
        return top + rows * size * LINE_SPACING + (1 if rows else 0)

    def _cards_drawing(self, x: float, top: float) -> float:
        width, height, label = 23.0, 32.0, 9.0
        for name, left, inset in (
            ("face", x, (1.0, 1.0)),
            ("back", x + DRAWING_MM - width, ((width - label) / 2, (height - label) / 2)),
        ):
            self.canvas.shade(Area(left, top, width, height), 225)
            self.canvas.shade(Area(left + inset[0], top + inset[1], label, label), 255)
            self.canvas.shade(Area(left + inset[0] + 1, top + inset[1] + 1, label - 2, label - 2), 110)
            self.canvas.text(name, left + width / 2, top + height - 2, BODY_MM, align="centre")
        return top + height
