"""Drawing on a PDF, in millimetres from the top left of the page. The PDF library stays inside this module."""

import io
import logging
import tempfile
import unicodedata
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Literal

from fpdf import FPDF, ViewerPreferences
from fpdf.enums import Duplex
from PIL import Image

from markers.codes import Cells
from markers.fonts import box_font, fonts_for, installed_fonts
from markers.stock import Area, Paper

CREATOR = "Table Companion"
POINTS_PER_MM = 72 / 25.4
STANDARD_FONT = "Helvetica"
STANDARD_ENCODING = "windows-1252"
LINE_SPACING = 1.32
CUT_LINE_MM = 0.15
CUT_LINE_GREY = 170
"""Pale, because a reader takes a dark frame near a code for the code's own border."""

Align = Literal["left", "centre"]

# It reports every font table that it leaves out.
logging.getLogger("fontTools").setLevel(logging.ERROR)


class Canvas:
    def __init__(self, paper: Paper, title: str) -> None:
        self.paper = paper
        self.unwritable: set[str] = set()
        """Characters for which this computer has no font."""
        self._families: dict[Path | str, str] = {}
        self._pdf = FPDF(unit="mm", format=(paper.width, paper.height))
        self._pdf.core_fonts_encoding = STANDARD_ENCODING
        self._pdf.c_margin = 0
        self._pdf.set_auto_page_break(False)
        # Otherwise "{nb}" in a name turns into the number of pages.
        self._pdf.alias_nb_pages("")
        self._pdf.set_title(title)
        self._pdf.set_creator(CREATOR)
        self._pdf.viewer_preferences = ViewerPreferences(print_scaling="None", duplex=Duplex.SIMPLEX)

    @property
    def pages(self) -> int:
        return self._pdf.pages_count

    @property
    def warnings(self) -> list[str]:
        lacking = "".join(sorted(self.unwritable))[:20]
        cure = "Install a font that has them, such as Noto Sans, and make the PDF again."
        return [f"This computer has no font for {lacking}, which will print as boxes. {cure}"] if lacking else []

    def new_page(self) -> None:
        self._pdf.add_page()

    def finish(self) -> bytes:
        return bytes(self._pdf.output())

    def code(self, cells: Cells, x: float, y: float, width: float) -> None:
        """As one shape: separate squares would show hairlines between them."""
        cell = width / len(cells)
        with self._pdf.new_path() as path:
            path.style.fill_color = "#000000"
            path.style.stroke_color = None
            for row, blacks in enumerate(cells):
                column = 0
                for black, run in groupby(blacks):
                    length = len(list(run))
                    if black:
                        path.rectangle(x + column * cell, y + row * cell, length * cell, cell)
                    column += length

    def line(self, start: tuple[float, float], end: tuple[float, float], grey: int = CUT_LINE_GREY) -> None:
        self._pen(grey)
        self._pdf.line(*start, *end)

    def outline(self, area: Area, grey: int = CUT_LINE_GREY) -> None:
        self._pen(grey)
        self._pdf.rect(*area)

    def shade(self, area: Area, colour: str) -> None:
        """The colour is `#rrggbb`."""
        with self._pdf.local_context(fill_color=tuple(bytes.fromhex(colour[1:]))):
            self._pdf.rect(*area, style="F")

    def drawing(self, svg: str, area: Area) -> None:
        """As lines and shapes. Nobody's text belongs in the SVG."""
        self._pdf.image(io.BytesIO(svg.encode()), *area)

    def photograph(self, file: Path, area: Area) -> float:
        """As large as fits, from the area's top left. Gives the top of what follows."""
        with Image.open(file) as image:
            scale = min(area.width / image.width, area.height / image.height)
            self._pdf.image(io.BytesIO(file.read_bytes()), area.x, area.y, image.width * scale, image.height * scale)
            return area.y + image.height * scale

    def width_of(self, text: str, size: float, bold: bool = False) -> float:
        self._choose_font(text, size, bold)
        return self._pdf.get_string_width(text)

    def shortened(self, text: str, size: float, width: float) -> str:
        """As much as fits, with an ellipsis for the rest."""
        shown, length = text, len(text)
        while length and (wide := self.width_of(shown, size)) > width:
            length = min(length - 1, int(length * width / wide))
            shown = text[:length].rstrip() + "…" if length else ""
        return shown

    def text(
        self, text: str, x: float, baseline: float, size: float, bold: bool = False, align: Align = "left"
    ) -> None:
        """One line, never read as markup. The size is that of the font."""
        width = self.width_of(text, size, bold)
        # A cell, unlike the library's plain text, joins and orders letters. Its baseline is 0.8 of the way down.
        self._pdf.set_xy(x - width / 2 if align == "centre" else x, baseline - 0.8 * size)
        self._pdf.cell(width, size, text)

    def wrapped(self, text: str, size: float, width: float, bold: bool = False) -> list[str]:
        lines: list[str] = []
        for word in text.split(" "):
            if lines and self.width_of(f"{lines[-1]} {word}", size, bold) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def paragraph(self, text: str, x: float, top: float, size: float, width: float) -> float:
        """Gives the top of what follows."""
        for line in self.wrapped(text, size, width):
            self.text(line, x, top + size, size)
            top += size * LINE_SPACING
        return top

    def _pen(self, grey: int) -> None:
        self._pdf.set_draw_color(grey)
        self._pdf.set_line_width(CUT_LINE_MM)

    def _choose_font(self, text: str, size: float, bold: bool) -> None:
        if text.encode(STANDARD_ENCODING, "ignore").decode(STANDARD_ENCODING) == text:
            self._pdf.set_text_shaping(False)
            self._pdf.set_fallback_fonts([])
            self._pdf.set_font(STANDARD_FONT, "B" if bold else "", size * POINTS_PER_MM)
        else:
            first, *others = self._families_for(text)
            self._pdf.set_text_shaping(True)
            self._pdf.set_fallback_fonts(others)
            self._pdf.set_font(first, "", size * POINTS_PER_MM)

    @cached_property
    def _fonts(self) -> list[Path]:
        return installed_fonts()

    def _families_for(self, text: str) -> list[str]:
        fonts, lacking = fonts_for(text, self._fonts)
        for font in fonts:
            try:
                self._embed(font, font)
            except Exception:  # A damaged or unusual font can fail in any way, and another may do.
                self._fonts.remove(font)
                return self._families_for(text)
        families = [self._families[font] for font in fonts]
        if lacking:
            self.unwritable |= {character for character in lacking if unicodedata.category(character)[0] not in "CZ"}
            families.append(self._boxes("".join(sorted(lacking))))
        return families

    def _boxes(self, characters: str) -> str:
        if characters not in self._families:
            file = Path(self._scratch.name) / f"{len(self._families)}.ttf"
            file.write_bytes(box_font(characters))
            self._embed(characters, file)
        return self._families[characters]

    @cached_property
    def _scratch(self) -> tempfile.TemporaryDirectory[str]:
        """The library takes fonts only from files. The folder goes when the canvas does."""
        return tempfile.TemporaryDirectory(ignore_cleanup_errors=True)

    def _embed(self, key: Path | str, file: Path) -> None:
        if key not in self._families:
            family = f"font{len(self._families)}"
            self._pdf.add_font(family, fname=file)
            self._families[key] = family
