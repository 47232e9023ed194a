"""The four by four grid, as places to stand."""

from functools import cache

SIDE = 4
Cell = tuple[int, int]
"""Row and column, from the top left as the lowest seat sees the grid."""

CELLS: tuple[Cell, ...] = tuple((row, column) for row in range(SIDE) for column in range(SIDE))
CORNERS: tuple[Cell, ...] = tuple((row, column) for row in (0, SIDE - 1) for column in (0, SIDE - 1))


def steps(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


@cache
def neighbours(cell: Cell) -> tuple[Cell, ...]:
    return tuple(other for other in CELLS if steps(cell, other) == 1)


def opposite(corner: Cell) -> Cell:
    return SIDE - 1 - corner[0], SIDE - 1 - corner[1]


def nearest_corner(cell: Cell) -> Cell:
    return min(CORNERS, key=lambda corner: steps(corner, cell))


def corner_behind(corner: Cell, old: Cell, new: Cell) -> Cell:
    """A guess at the starting corner, bettered by a step: people mostly run away from where they began."""
    row, column = (
        guess if before == after else (SIDE - 1) * (after < before)
        for guess, before, after in zip(corner, old, new, strict=True)
    )
    return row, column


def where(cell: Cell) -> str:
    if cell in CORNERS:
        return f"the {'bottom' if cell[0] else 'top'} {'right' if cell[1] else 'left'} corner"
    return f"row {cell[0] + 1}, column {cell[1] + 1}"
