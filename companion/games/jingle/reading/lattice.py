"""Finds the grid among the pattern cards, wherever and whichever way round it lies."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from companion.games.jingle.rules import board
from companion.games.jingle.rules.board import Cell
from vision.evidence import Point, Pose

NEIGHBOUR_MM = 150.0
"""A pattern further than this from all others is a spare. Raising it allows wider grids, but no near spares."""
LINE_GAP_MM = 30.0
"""Between the nearest cards of two rows or columns. Raising it forgives more crooked lines and joins close ones."""
FEWEST_CARDS = 9
"""With fewer patterns in view there is no grid yet."""
MIDDLE = (board.SIDE - 1) / 2


@dataclass(frozen=True, slots=True)
class Lattice:
    """The grid's middle, and the steps to the next column and row, as complex table millimetres."""

    middle: complex
    across: complex
    down: complex

    @classmethod
    def between(cls, *corners: Point) -> "Lattice":
        """The grid with these corner cells, given row by row."""
        first, right, below, last = (complex(*corner) for corner in corners)
        return cls((first + last) / 2, (right - first) / (board.SIDE - 1), (below - first) / (board.SIDE - 1))

    def point(self, cell: Cell) -> Point:
        at = self.middle + (cell[1] - MIDDLE) * self.across + (cell[0] - MIDDLE) * self.down
        return Point(at.real, at.imag)

    def coordinates(self, at: Point) -> tuple[float, float]:
        """Row and column, with fractions."""
        offset = complex(*at) - self.middle
        return MIDDLE + (offset / self.down).real, MIDDLE + (offset / self.across).real

    def off(self, at: Point, cell: Cell) -> float:
        """How far a place is from a cell, in cells."""
        row, column = self.coordinates(at)
        return max(abs(row - cell[0]), abs(column - cell[1]))

    def cell(self, at: Point) -> Cell | None:
        row, column = (round(value) for value in self.coordinates(at))
        return (row, column) if 0 <= row < board.SIDE and 0 <= column < board.SIDE else None

    def turnings(self) -> list["Lattice"]:
        """The same grid as seen from each of its four sides."""
        across, down = self.across, self.down
        steps = ((across, down), (down, -across), (-across, -down), (-down, across))
        return [Lattice(self.middle, *step) for step in steps]

    def facing(self, angle: float) -> float:
        """How well its rows suit a reader who is turned so many degrees: 1 at best."""
        return math.cos(cmath.phase(self.across) - math.radians(angle))


@dataclass(frozen=True, slots=True)
class Shape:
    """How the patterns lie."""

    rows: int
    columns: int
    lattice: Lattice | None
    """None unless they lie four by four."""


def fit(cards: Sequence[Pose]) -> Shape | None:
    cards = _largest_group(cards)
    if len(cards) < FEWEST_CARDS:
        return None
    # Four times the angle is the same whichever way up a card lies.
    right = cmath.rect(1, cmath.phase(sum(cmath.rect(1, 4 * math.radians(card.angle)) for card in cards)) / 4)
    places = [complex(*card.at) / right for card in cards]
    columns, rows = _lines([place.real for place in places]), _lines([place.imag for place in places])
    if not len(rows) == len(columns) == board.SIDE:
        return Shape(len(rows), len(columns), None)
    across, down = ((lines[-1] - lines[0]) / (board.SIDE - 1) for lines in (columns, rows))
    lattice = Lattice(complex(fmean(columns), fmean(rows)) * right, across * right, down * right * 1j)
    return Shape(len(rows), len(columns), lattice)


def _largest_group(cards: Sequence[Pose]) -> list[Pose]:
    left, groups = list(cards), []
    while left:
        group = [left.pop()]
        for card in group:
            group += [other for other in left if math.dist(card.at, other.at) <= NEIGHBOUR_MM]
            left = [other for other in left if math.dist(card.at, other.at) > NEIGHBOUR_MM]
        groups.append(group)
    return max(groups, key=len, default=[])


def _lines(values: list[float]) -> list[float]:
    lines: list[list[float]] = []
    for value in sorted(values):
        if not lines or value - lines[-1][-1] > LINE_GAP_MM:
            lines.append([])
        lines[-1].append(value)
    return [fmean(line) for line in lines]
