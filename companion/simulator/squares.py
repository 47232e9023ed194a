"""Which squares of the table are hidden when."""

import math
from collections import defaultdict
from collections.abc import Iterator
from random import Random

import numpy as np

from companion.simulator.errors import ErrorRates
from companion.simulator.sightlines import Sightlines
from companion.simulator.timeline import Placement
from vision.evidence import SQUARE_MM, Square, square_at

RIM_MM = 60.0
"""How far beyond the picture squares are told of."""
STICKER_MM = 20.0
LINGERS_TICKS = 4


def hidden_squares(
    sight: Sightlines, origin: Placement, every: int, errors: ErrorRates, rng: Random
) -> Iterator[frozenset[Square]]:
    """At every so many ticks, as seen from `origin`. While nothing moves, it is the same set."""
    timeline = sight.timeline
    half_width, half_depth = (mm / 2 + RIM_MM for mm in timeline.view)
    corners = [
        Placement(x, y).seen_from(origin).at for x in (-half_width, half_width) for y in (-half_depth, half_depth)
    ]
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*map(square_at, corners), strict=True))
    squares = [(column, row) for column in columns for row in rows]
    middles = [origin.moved((column + 0.5) * SQUARE_MM, (row + 0.5) * SQUARE_MM).at for column, row in squares]
    outside = frozenset(square for square, at in zip(squares, middles, strict=True) if not timeline.in_view(at))
    inside = [index for index, square in enumerate(squares) if square not in outside]
    named = np.fromiter((squares[index] for index in inside), object)
    coming = defaultdict(list)
    for since, until, under in sight.obstacles_over(np.array(middles)[inside], STICKER_MM, every):
        if rng.random() >= errors.hiding_missed:
            lingers = LINGERS_TICKS * (rng.random() < errors.hiding_lingers)
            coming[math.ceil(since / every) * every].append((until + lingers, named[under].tolist()))
    present: list[tuple[int, frozenset[Square]]] = []
    hidden = outside
    for tick in range(0, sight.ticks, every):
        before = [part for _, part in present]
        present = [it for it in present if it[0] > tick] + [(until, frozenset(it)) for until, it in coming[tick]]
        if before != [part for _, part in present]:
            hidden = outside.union(*(part for _, part in present))
        yield hidden
