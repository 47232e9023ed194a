"""A grid of character cells to paint on, and the widget that shows one. Nothing painted is ever read as markup."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from companion.dashboard import colours
from companion.text import plain

T = TypeVar("T")

_JOINERS = dict.fromkeys(map(ord, "\u200d\ufe0f"))
"""Terminals disagree on the width of emoji built with these, which would shift the rest of the line."""


class Ink(NamedTuple):
    colour: str = colours.PAPER
    on: str | None = None
    """The background; None keeps what is there."""
    bold: bool = False


Inked = tuple[str, Ink]
PLAIN = Ink()
BOLD = Ink(bold=True)
QUIET = Ink(colours.MUTED)


def chip(background: str) -> Ink:
    return Ink(colours.ink_on(background), background, bold=True)


def width_of(runs: Iterable[Inked]) -> int:
    return sum(cell_len(_printable(text)) for text, _ in runs)


def clip(text: str, width: int) -> str:
    """As much of the text as fits, with an ellipsis when that is not all."""
    text = _printable(text)
    if cell_len(text) <= width:
        return text
    text = text[: 2 * width]
    while text and cell_len(text) >= width:
        text = text[:-1]
    return f"{text}…" if width > 0 else ""


def _printable(text: str) -> str:
    return text if text.isascii() and text.isprintable() else plain(text).translate(_JOINERS)


@lru_cache(maxsize=1024)
def _style(ink: Ink) -> Style:
    return Style(color=ink.colour, bgcolor=ink.on, bold=ink.bold)


class CellCanvas:
    """Whatever falls outside is cut off."""

    def __init__(self, width: int, height: int, background: str = colours.NIGHT) -> None:
        self.width, self.height = width, height
        self.region = Region(0, 0, width, height)
        # The right half of a wide character is a cell with no text.
        self._rows = [[(" ", Ink(on=background))] * width for _ in range(height)]

    def fill(self, region: Region, background: str, pattern: str = " ", colour: str = colours.PAPER) -> None:
        ink = Ink(colour, background)
        inside = region.intersection(self.region)
        for y in inside.line_range:
            for x in inside.column_range:
                self.put(x, y, pattern, ink)

    def tile(self, region: Region, background: str) -> None:
        """Fill all but half a row at the top and bottom, so that tiles which touch still look apart."""
        self.fill(region.shrink((1, 0, 1, 0)), background)
        for x in region.column_range:
            self.put(x, region.y, "▄", Ink(background))
            self.put(x, region.bottom - 1, "▀", Ink(background))

    def write(self, x: int, y: int, *runs: Inked) -> int:
        """Returns the column after the text."""
        for text, ink in runs:
            for character in _printable(text):
                cells = cell_len(character)
                if cells == 0:
                    self._combine(x - 1, y, character)
                elif x + cells <= self.width:
                    self.put(x, y, character, ink)
                    if cells == 2 and x >= 0 and 0 <= y < self.height:
                        self.put(x + 1, y, "", ink)
                x += cells
        return x

    def centre(self, region: Region, row: int, *runs: Inked) -> None:
        """Write in the middle of one of a region's rows."""
        self.write(region.x + max(0, region.width - width_of(runs)) // 2, region.y + row, *runs)

    def pixels(self, x: int, y: int, rows: Sequence[str], colour: str) -> None:
        """Paint each `#` as half a cell, which is about square."""
        for line in range(0, len(rows), 2):
            lower = rows[line + 1] if line + 1 < len(rows) else " " * len(rows[line])
            for column, (top, bottom) in enumerate(zip(rows[line], lower, strict=True)):
                if top == bottom == "#":
                    # A painted background leaves no seams between cells, as block characters do in some fonts.
                    self.put(x + column, y + line // 2, "█", Ink(colour, colour))
                elif "#" in (top, bottom):
                    self.put(x + column, y + line // 2, "▀" if top == "#" else "▄", Ink(colour))

    def put(self, x: int, y: int, character: str, ink: Ink) -> None:
        if not (0 <= x < self.width and 0 <= y < self.height):
            return
        row = self._rows[y]
        if character and not row[x][0]:
            row[x - 1] = (" ", row[x - 1][1])
        if x + 1 < self.width and not row[x + 1][0]:
            row[x + 1] = (" ", row[x + 1][1])
        row[x] = (character, ink if ink.on else ink._replace(on=row[x][1].on))

    def strips(self) -> list[Strip]:
        return [
            Strip(
                Segment("".join(character for character, _ in cells), _style(ink))
                for ink, cells in groupby(row, key=lambda cell: cell[1])
            )
            for row in self._rows
        ]

    def _combine(self, x: int, y: int, accent: str) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            row = self._rows[y]
            x -= not row[x][0]
            row[x] = (row[x][0] + accent, row[x][1])


class Painting(Widget, Generic[T]):
    """Paints one value, and again only when the value or the size changes."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._subject: T | None = None
        self._painted: list[Strip] = []

    def show(self, subject: T) -> None:
        if subject != self._subject:
            self._subject = subject
            self._painted = []
            self.refresh()

    def paint(self, canvas: CellCanvas, subject: T) -> None:
        raise NotImplementedError

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        if len(self._painted) != height or (height and self._painted[0].cell_length != width):
            canvas = CellCanvas(width, height, self.background_colors[1].hex6)
            if self._subject is not None:
                self.paint(canvas, self._subject)
            self._painted = canvas.strips()
        return self._painted[y] if y < height else Strip.blank(width)
