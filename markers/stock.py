"""Papers, and where the labels lie on a sheet. All lengths are in millimetres."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from basics.errors import InputError
from markers.numbers import Style


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Paper:
    name: str
    width: float
    height: float


A4 = Paper("A4", 210.0, 297.0)
LETTER = Paper("Letter", 215.9, 279.4)
PAPERS = {"a4": A4, "letter": LETTER}


@dataclass(frozen=True, slots=True)
class LabelStock:
    maker: str
    """Empty for plain paper, which is cut by hand."""
    product: str
    paper: Paper
    label: tuple[float, float]
    grid: tuple[int, int]
    """Columns and rows."""
    corner: tuple[float, float]
    """Top left of the first label."""
    pitch: tuple[float, float]

    @property
    def title(self) -> str:
        return f"{self.maker} {self.product}" if self.maker else "plain paper"

    @property
    def description(self) -> str:
        """What one would look for in a shop."""
        width, height = (f"{side:.0f}" for side in self.label)
        if not self.maker:
            return f"plain paper, cut into {width} mm squares"
        return f"{self.paper.name} labels, {width} × {height} mm ({self.product})"

    def places(self) -> list[Area]:
        """Every label of one sheet, in reading order."""
        return [
            Area(self.corner[0] + column * self.pitch[0], self.corner[1] + row * self.pitch[1], *self.label)
            for row in range(self.grid[1])
            for column in range(self.grid[0])
        ]


LABEL_STOCK = (
    LabelStock("Herma", "8831", A4, (25.4, 25.4), (6, 11), (16.1, 8.8), (30.48, 25.4)),
    LabelStock("Avery", "L7651", A4, (38.1, 21.2), (5, 13), (4.7, 10.9), (40.6, 21.2)),
    LabelStock("Avery", "L7160", A4, (63.5, 38.1), (3, 7), (7.2, 15.15), (66.04, 38.1)),
    LabelStock("OnlineLabels", "OL3008", LETTER, (19.05, 19.05), (10, 14), (12.7, 6.35), (19.05, 19.05)),
    LabelStock("OnlineLabels", "OL5425", LETTER, (25.4, 25.4), (8, 10), (6.35, 12.7), (25.4, 25.4)),
    LabelStock("OnlineLabels", "OL2681", LETTER, (38.1, 38.1), (4, 6), (19.84, 12.7), (46.04, 43.18)),
    LabelStock("Avery", "5160", LETTER, (66.68, 25.4), (3, 10), (4.78, 12.7), (69.85, 25.4)),
)
PLAIN_SIZES = (19, 25, 38)
USUAL_SIZE = {Style.ARUCO: 25, Style.QR: 38}
PLAIN_SIDE_MM = 9.0
PLAIN_TOP_MM = 12.0
PLAIN_FOOT_MM = 16.0
"""The least that is left around plain stickers. Printers leave about 5 mm blank, and the foot holds the ruler."""

STOCK_NAMES = (
    "plain",
    *(f"plain-{size}" for size in PLAIN_SIZES),
    *(f"{stock.maker}-{stock.product}".lower() for stock in LABEL_STOCK),
)


def find_stock(name: str, paper: Paper | None, style: Style) -> LabelStock:
    """By maker and product or product alone, however spaced and capitalised. Labels bring their own paper."""
    wanted = re.sub(r"[\W_]", "", name).casefold()
    sizes = {"plain": USUAL_SIZE[style]} | {f"plain{size}": size for size in PLAIN_SIZES}
    if wanted in sizes:
        return _plain(sizes[wanted], paper or A4)
    for stock in LABEL_STOCK:
        if wanted in (stock.product.casefold(), (stock.maker + stock.product).casefold()):
            if paper not in (None, stock.paper):
                raise InputError(f"--labels: {stock.title} comes on {stock.paper.name} only. Leave out --paper.")
            return stock
    raise InputError(f"--labels: there is no stock {name!r}. Choose from {', '.join(STOCK_NAMES)}.")


def stock_choices() -> dict[str, str]:
    """Each of `STOCK_NAMES`, with its size and paper."""
    choices = {name: find_stock(name, None, Style.ARUCO).description for name in STOCK_NAMES}
    return choices | {"plain": "plain paper or full-sheet labels"}


def _plain(size: int, paper: Paper) -> LabelStock:
    columns = int((paper.width - 2 * PLAIN_SIDE_MM) // size)
    rows = int((paper.height - PLAIN_TOP_MM - PLAIN_FOOT_MM) // size)
    corner = ((paper.width - columns * size) / 2, PLAIN_TOP_MM)
    return LabelStock("", f"plain-{size}", paper, (size, size), (columns, rows), corner, (size, size))
