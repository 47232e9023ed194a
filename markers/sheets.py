"""Whole pages: instructions, seat cards, stickers, and the trial page."""

from collections.abc import Sequence
from dataclasses import dataclass

from markers.canvas import Canvas
from markers.captions import CAPTION_MM, Caption, draw_caption
from markers.numbers import Style
from markers.prose import BODY_MM, Figure, Section, draw_section
from markers.stickers import SEAT_CARD_MM, SeatCard, Sticker, draw_ruler, draw_seat_card, draw_sticker
from markers.stock import PLAIN_FOOT_MM, PLAIN_TOP_MM, Area, LabelStock

MARGIN_MM = 14.0
RULER_ABOVE_FOOT_MM = 7.0
RULER_ROOM_MM = 10.5
"""A sheet of labels with less than this below its last row has no ruler."""
ROW_SIDE_MM = 5.0
"""The least beside a row of one kind. A printer that leaves more blank loses only a cut line and white margin."""
SEATS_ACROSS = 3
SEATS_PER_PAGE = 9


@dataclass(frozen=True, slots=True)
class Row:
    caption: Caption
    stickers: Sequence[Sticker]


class Sheets:
    """A PDF in the making. `offset` moves stickers right and down, in millimetres, for a printer that shifts."""

    def __init__(self, title: str, stock: LabelStock, style: Style, offset: tuple[float, float] = (0, 0)) -> None:
        self.canvas = Canvas(stock.paper, title)
        self._title, self._stock, self._style, self._offset = title, stock, style, offset
        self._width = stock.paper.width - 2 * MARGIN_MM

    def instructions(self, subtitle: str, sections: Sequence[Section]) -> None:
        self._new_page()
        self.canvas.text(self._title, MARGIN_MM, MARGIN_MM + 5, 7, bold=True)
        self.canvas.text(self.canvas.shortened(subtitle, BODY_MM, self._width), MARGIN_MM, MARGIN_MM + 11, BODY_MM)
        top = MARGIN_MM + 13
        for section in sections:
            top = draw_section(self.canvas, section, MARGIN_MM, top, self._width)

    def seat_pages(self, cards: Sequence[SeatCard], last: Figure | None = None) -> None:
        """`last` is cut out too. It follows the last card, and must fit in that card's row or fill the next."""
        top = MARGIN_MM + 10
        for index, card in enumerate(cards):
            if index % SEATS_PER_PAGE == 0:
                self._new_page()
                advice = "Print on plain paper or matte card, at actual size, and cut along the grey lines."
                self.canvas.text(advice, MARGIN_MM, MARGIN_MM + 4, BODY_MM)
            draw_seat_card(self.canvas, card, self._style, *self._seat_place(index, top))
        if last:
            last.draw(self.canvas, Area(*self._seat_place(len(cards), top), last.width, last.height))

    def sticker_pages(self, stickers: Sequence[Sticker], skip: int = 0) -> None:
        """One on every label, but for `skip` labels at the start of the first sheet."""
        places = self._stock.places()
        has_room = self._stock.paper.height - places[-1].y - places[-1].height - self._offset[1] >= RULER_ROOM_MM
        for index, sticker in enumerate(stickers, start=skip):
            place = index % len(places)
            if index == skip or place == 0:
                self._new_page(ruler=has_room)
            self._sticker(sticker, places[place], outlined=not self._stock.maker)

    def row_pages(self, rows: Sequence[Row]) -> None:
        """For plain paper: each row begins under its caption, which is repeated if it runs on to another page."""
        paper, (width, height) = self._stock.paper, self._stock.label
        across = int((paper.width - 2 * (ROW_SIDE_MM + abs(self._offset[0]))) // width)
        left, top = (paper.width - across * width) / 2, paper.height
        for row in rows:
            for start in range(0, len(row.stickers), across):
                if turned := top + height + (0 if start else CAPTION_MM) > paper.height - PLAIN_FOOT_MM:
                    self._new_page()
                    top = PLAIN_TOP_MM
                if turned or not start:
                    x, y = left + 2 + self._offset[0], top + self._offset[1]
                    draw_caption(self.canvas, row.caption, x, y, across * width - 4)
                    top += CAPTION_MM
                for column, sticker in enumerate(row.stickers[start : start + across]):
                    self._sticker(sticker, Area(left + column * width, top, width, height), outlined=True)
                top += height
            top += 1.5

    def trial_page(self, stickers: Sequence[Sticker], cards: Sequence[SeatCard], section: Section) -> None:
        """The stickers are outlined where the labels will be, to hold against a sheet of them."""
        self._new_page()
        places = self._stock.places()[: len(stickers)]
        for sticker, place in zip(stickers, places, strict=True):
            self._sticker(sticker, place, outlined=True)
        top = places[-1].y + places[-1].height + self._offset[1] + 3
        for index, card in enumerate(cards):
            draw_seat_card(self.canvas, card, self._style, *self._seat_place(index, top))
        draw_section(self.canvas, section, MARGIN_MM, top + SEAT_CARD_MM[1] - 1, self._width)

    def _new_page(self, ruler: bool = True) -> None:
        self.canvas.new_page()
        if ruler:
            foot = self._stock.paper.height - RULER_ABOVE_FOOT_MM
            draw_ruler(self.canvas, MARGIN_MM, foot, f"Table Companion, page {self.canvas.pages}")

    def _sticker(self, sticker: Sticker, place: Area, outlined: bool) -> None:
        place = place._replace(x=place.x + self._offset[0], y=place.y + self._offset[1])
        if outlined:
            self.canvas.outline(place)
        draw_sticker(self.canvas, sticker, self._style, place)

    def _seat_place(self, index: int, top: float) -> tuple[float, float]:
        row, column = divmod(index % SEATS_PER_PAGE, SEATS_ACROSS)
        left = (self._stock.paper.width - SEATS_ACROSS * SEAT_CARD_MM[0]) / 2
        return left + column * SEAT_CARD_MM[0], top + row * SEAT_CARD_MM[1]
