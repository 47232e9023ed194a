"""Finds the grid, the market, the stock and the discards, wherever and whichever way round they lie."""

import cmath
import itertools
import math
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from companion.contracts.table import Found
from companion.games.jingle.rules import board
from companion.games.jingle.rules.board import Cell
from companion.games.jingle.rules.state import MARKET_SIZE
from companion.games.jingle.table.zones import DISCARDS, MARKET, STOCK

NEIGHBOUR_MM = 150.0
"""A pattern further than this from all others is a spare. Raising it allows wider grids, but no near spares."""
LINE_GAP_MM = 30.0
"""Between the nearest cards of two rows or columns. Raising it forgives more crooked lines and joins close ones."""
FEWEST_PATTERNS = 9
"""With fewer in view there is no grid yet."""
BY_SEAT_MM = 200.0
"""A card this near a seat card, and nearer to it than to the grid, is that player's."""
BY_MARKET_MM = 250.0
"""How far from the nearest market card most stocks lie at most."""
ROW_MM, PITCH_MM, MARKET_MM = 32.0, 75.0, 480.0
"""How far out of line a market card may lie, how far from the next one it usually does, and how long the row may be."""
MIDDLE = (board.SIDE - 1) / 2


class Lattice(NamedTuple):
    """The grid's middle, and the steps to the next column and row."""

    middle: complex
    across: complex
    down: complex

    @property
    def facing(self) -> float:
        """How well its rows suit the lowest seat: 1 at best."""
        return math.cos(cmath.phase(self.across))

    def point(self, cell: Cell) -> complex:
        return self.middle + (cell[1] - MIDDLE) * self.across + (cell[0] - MIDDLE) * self.down

    def cell(self, at: complex) -> Cell | None:
        row, column = (round(MIDDLE + ((at - self.middle) / step).real) for step in (self.down, self.across))
        return (row, column) if (row, column) in board.CELLS else None

    def turnings(self) -> list["Lattice"]:
        """The same grid as seen from each of its four sides."""
        middle, across, down = self
        return [Lattice(middle, *step) for step in ((across, down), (down, -across), (-across, -down), (-down, across))]


class Shape(NamedTuple):
    rows: int
    columns: int
    lattice: Lattice | None
    """None unless the patterns lie four by four."""


def grid(patterns: Sequence[Found], found: Sequence[Found] = ()) -> Shape | None:
    """A lamp can make a whole row shine, so unread cards count if they make up the four by four."""
    if len(patterns) < FEWEST_PATTERNS:
        return None
    shape = _shape(_largest_group(patterns))
    if shape and shape.lattice:
        return shape
    whole = _shape(_largest_group([*patterns, *(one for one in found if one.unread and not one.faces)]))
    return whole if whole and whole.lattice else shape


def _shape(patterns: Sequence[Found]) -> Shape | None:
    if len(patterns) < FEWEST_PATTERNS:
        return None
    # Four times the angle is the same whichever way up a card lies.
    right = cmath.rect(1, cmath.phase(sum(cmath.rect(1, 4 * math.radians(one.angle)) for one in patterns)) / 4)
    places = [one.at / right for one in patterns]
    columns, rows = _lines([place.real for place in places]), _lines([place.imag for place in places])
    if not len(rows) == len(columns) == board.SIDE:
        return Shape(len(rows), len(columns), None)
    across, down = ((lines[-1] - lines[0]) / (board.SIDE - 1) for lines in (columns, rows))
    lattice = Lattice(complex(fmean(columns), fmean(rows)) * right, across * right, down * right * 1j)
    return Shape(len(rows), len(columns), lattice)


def is_by_seat(lattice: Lattice, one: Found) -> bool:
    return one.from_seat < min(BY_SEAT_MM, *(abs(one.at - lattice.point(cell)) for cell in board.CORNERS))


class Shop(NamedTuple):
    stock: Found | None
    slots: list[tuple[complex, Found | None]]
    """The market's, with what shows at each."""
    discards: Found | None

    @property
    def is_stock_astray(self) -> bool:
        """Whether it lies where a hand that was put down is as likely: by a seat, or far from the market."""
        stock = self.stock
        if stock is None or STOCK in stock.was:
            return False
        return stock.from_seat < BY_SEAT_MM or all(abs(stock.at - at) > BY_MARKET_MM for at, _ in self.slots)

    def has_room_for(self, card: Found) -> bool:
        """Whether a card lies just where the market lacks one."""
        return any(one is None and abs(card.at - at) < ROW_MM for at, one in self.slots)


def shops(found: Sequence[Found], playing: frozenset[int]) -> Iterator[Shop]:
    """With the stock at the innermost back, as others are hands put down.

    A bare back may pass for an unread face, and a face that shines for a back.
    """
    backs = [one for one in found if one.back or STOCK in one.was]
    back, next_back, *_ = *sorted(backs, key=lambda one: (STOCK not in one.was, -one.from_seat)), None, None
    faces = [one for one in found if one is not back and (one.unread or not playing.isdisjoint(one.faces))]
    yield from (first := _shops(found, faces, back))
    if first[0].is_stock_astray:
        yield from _shops(found, faces, None)
    if back and STOCK in back.was:
        return
    if back and any(shop.has_room_for(back) for shop in first):
        yield from _shops(found, [*(one for one in faces if one is not next_back), back], next_back)
    market = [one for _, one in first[0].slots]
    for stock in faces:
        if not (stock.faces or stock in market):
            yield from _shops(found, [one for one in (*faces, back) if one and one is not stock], stock)


def _shops(found: Sequence[Found], faces: Sequence[Found], stock: Found | None) -> list[Shop]:
    row = [one for one in found if MARKET in one.was]
    if len(row) < MARKET_SIZE or sum(one in faces for one in row) < MARKET_SIZE - 2:
        row = _row([one for one in faces if DISCARDS not in one.was])
    points = [one.at for one in row]
    one_way, other_way = _with_gaps(points), _with_gaps(points[::-1])[::-1]
    rows = [one_way, other_way] if row and abs(one_way[0] - other_way[0]) > ROW_MM else [one_way]
    rest = [
        one for one in faces if one not in row and one.faces and stock and abs(one.at - stock.at) < 2 * one.from_seat
    ]
    near = min(rest, key=lambda one: (DISCARDS not in one.was, abs(one.at - stock.at) if stock else 0), default=None)
    cards = [one for one in found if one is not stock]
    return [
        Shop(stock, [(at, next((one for one in cards if abs(one.at - at) < ROW_MM), None)) for at in slots], near)
        for slots in rows
    ]


def _row(faces: Sequence[Found]) -> list[Found]:
    """The straight row with the most cards that lie clear of each other, or else the only five that are nobody's."""
    rows: list[list[Found]] = []
    for one, other in itertools.combinations(faces, 2):
        if PITCH_MM * 0.8 <= (length := abs(other.at - one.at)) <= MARKET_MM:
            along = {card: (card.at - one.at) / (other.at - one.at) * length for card in faces}
            row = [card for card, at in along.items() if abs(at.imag) <= ROW_MM and -1 <= at.real <= length + 1]
            if len(row) <= MARKET_SIZE and length >= (len(row) - 1) * PITCH_MM * 0.7:
                rows.append(sorted(row, key=lambda card: along[card].real))
    best = max(rows, key=len, default=[])
    apart = [one for one in faces if one.from_seat > BY_SEAT_MM]
    return apart if len(best) < MARKET_SIZE - 1 and len(apart) == MARKET_SIZE else best if len(best) > 2 else []


def _with_gaps(row: list[complex]) -> list[complex]:
    """The five slots of a market in which some cards cannot be seen: in its widest gaps, or else at its end."""
    row = [*row]
    while row and len(row) < MARKET_SIZE:
        gaps = [abs(one - other) for one, other in itertools.pairwise(row)]
        at = gaps.index(max(gaps))
        if (steps := round(gaps[at] / min(*gaps, PITCH_MM * 1.1))) > 1:
            row.insert(at + 1, row[at] + (row[at + 1] - row[at]) / steps)
        else:
            row.append(2 * row[-1] - row[-2])
    return row


def _largest_group(cards: Sequence[Found]) -> list[Found]:
    left, groups = list(cards), []
    while left:
        group = [left.pop()]
        for card in group:
            group += [other for other in left if abs(card.at - other.at) <= NEIGHBOUR_MM]
            left = [other for other in left if abs(card.at - other.at) > NEIGHBOUR_MM]
        groups.append(group)
    return max(groups, key=len, default=[])


def _lines(values: list[float]) -> list[float]:
    lines: list[list[float]] = []
    for value in sorted(values):
        if not lines or value - lines[-1][-1] > LINE_GAP_MM:
            lines.append([])
        lines[-1].append(value)
    return [fmean(line) for line in lines]
