"""The plain bars that apps and editors put about a picture. Arms come in at the picture's edge, not at the bars'."""

import numpy as np
from numpy.typing import NDArray

from vision.frame import Image
from vision.sighting import Box

PLAIN_LEVELS = 4
"""How far a bar's colour may vary. Raising it takes a smooth floor beside the table for a bar."""
PLAIN_SHARE = 0.8
"""Share of a line that has the bar's colour. The rest leaves room for an app's logo or clock."""
EDGE_LEVELS = 16
EDGE_SHARE = 0.55
"""At a bar's edge, this share of a line steps by so much. A plain cloth ends in no such line."""
WIDEST_SHARE = 0.45
"""Of the picture, for one bar. A portrait picture in a wide frame has bars of 0.34."""
FRINGE_PX = 2
"""Compression smears a bar's edge over about so many lines, which go with it."""

_SAMPLES = 40
_BLOCK_PX = 16


def within_bars(image: Image) -> Box | None:
    """The part that is picture. None when a blank picture leaves no telling."""
    height, width = image.shape[:2]
    rows, columns = image[:, :: max(width // _SAMPLES, 1)], image[:: max(height // _SAMPLES, 1)].swapaxes(0, 1)
    if is_blank(rows[:: max(height // _SAMPLES, 1)]):
        return None
    top, bottom, left, right = (_bar(lines) for lines in (rows, rows[::-1], columns, columns[::-1]))
    return Box(left, top, width - right, height - bottom)


def is_blank(small: Image) -> bool:
    """Of one colour, or of stripes as a test card is."""
    return any(
        all(np.ptp(line, axis=0).max() <= EDGE_LEVELS for line in lines) for lines in (small, small.swapaxes(0, 1))
    )


def _bar(lines: Image) -> int:
    """How many of the first lines are a bar."""
    colour = np.sort(lines[0], axis=0)[lines.shape[1] // 2].astype(np.int16)

    def distance(part: Image) -> Image:
        apart = np.abs(np.atleast_3d(part) - colour)
        return np.asarray(np.maximum.reduce(np.moveaxis(apart, 2, 0).copy()))

    def plain(part: Image) -> NDArray[np.bool_]:
        return np.asarray((distance(part) <= PLAIN_LEVELS).mean(axis=1) >= PLAIN_SHARE)

    if not plain(lines[:1])[0]:
        return 0
    blocks = int(np.argmin(plain(lines[: int(WIDEST_SHARE * len(lines)) : _BLOCK_PX])))
    start = max(blocks - 1, 0) * _BLOCK_PX
    apart = distance(lines[start : start + 3 * _BLOCK_PX])
    step = (apart[FRINGE_PX:] - apart[:-FRINGE_PX] > EDGE_LEVELS).mean(axis=1) >= EDGE_SHARE
    edges = np.flatnonzero(step & (np.median(apart[:-FRINGE_PX], axis=1) <= EDGE_LEVELS))
    return start + int(edges[0]) + 2 * FRINGE_PX if blocks and edges.size else 0
