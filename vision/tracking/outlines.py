"""Finding a card by its shape: four straight edges, as far apart as a card's are."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self, cast

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.cards import CARD_HEIGHT_MM, CARD_WIDTH_MM
from vision.evidence import Point, Pose
from vision.frame import Image

SEARCH_MM = 160
"""Width of the square in which a card is looked for."""
STRIDE_MM = 48
"""Between such squares. Raising it misses cards that lie across two."""
EDGE_STEP = 0.045
"""Least change of a colour in a millimetre, as a share of itself. Lowering it takes wood grain for edges."""
STRAIGHT = 2.5
"""How many times steeper an edge must be across a side than along it."""
SLACK_MM = 2
"""How far an edge may be from where it should: a border has two, and the top of a pile looks larger."""
CORNER_MM = 6
"""Of each side's ends, which are rounded."""
WHOLE_SIDE = 0.78
"""Share of the worst side that must show. Lowering it finds cards under fingers, and ones that are not there."""
WHOLE_OUTLINE = 0.9
"""The same for all four together."""
BEYOND_MM = (4, 20)
RUNS_ON = 0.45
"""Of this stretch beyond each corner."""
DIRECTIONS = 3
"""So many of the commonest directions of edges are tried."""
NEAR_DEGREES = (-3.0, 3.0)
"""Tried about the best of them, since the cards of a pile share one."""
END_MM = 40
"""Of a card's length, that must show where the rest is hidden. Lowering it finds cards in cuffs and checks."""
HALF_MM = 30
"""Width of the middle of each half, which must not be the table."""

Levels = NDArray[np.float32]

_LOG = np.log(np.arange(256, dtype=np.float32) + 12)


@dataclass(frozen=True, slots=True)
class Outline:
    pose: Pose
    """In the picture's pixels."""
    runs_on: bool
    """Whether its edges go on beyond its corners, as the lines of a checked cloth do."""
    fit: float
    """From 0 to 1: how exactly its edges lie."""


def top_card(picture: Image) -> Outline | None:
    """The most complete card in a colour picture taken from straight above, at a pixel to the millimetre."""
    return _best(_slopes(picture), _whole_cards)


def card_end(picture: Image, table: Image) -> Outline | None:
    """The same of a card of which only one end shows, which is then its top. `table` masks what cannot be a card's."""
    slopes = _slopes(picture)
    slopes[cv2.erode(table, np.ones((2 * SLACK_MM + 1,) * 2)) > 0] = 0
    return _best(slopes, lambda edges: (end for end in _ends(edges) if _is_off_table(end.pose, table)))


def all_cards(picture: Image) -> list[Outline]:
    """Every whole card in such a picture, the most complete first. It takes about a second for a table."""
    found = []
    for y, x in itertools.product(*(range(0, side, STRIDE_MM) for side in picture.shape[:2])):
        part = cv2.getRectSubPix(picture, (SEARCH_MM, SEARCH_MM), (x + 0.5, y + 0.5))
        if outline := top_card(cast(Image, part)):
            at = Point(*(np.add(outline.pose.at, (x, y)) + 1 - SEARCH_MM / 2).tolist())
            found.append(replace(outline, pose=replace(outline.pose, at=at)))
    cards: list[Outline] = []
    for outline in sorted(found, key=lambda outline: -outline.fit):
        if all(math.dist(outline.pose.at, other.pose.at) > CARD_WIDTH_MM / 2 for other in cards):
            cards.append(outline)
    return cards


def _slopes(picture: Image) -> Levels:
    """Across and down, of whichever colour is steepest. In the logarithm, so that shade does not weaken them."""
    best = steepest = None
    for colour in cv2.split(cv2.LUT(picture, _LOG)):
        across, down = (cv2.Sobel(colour, -1, dx, 1 - dx, scale=1 / 8) for dx in (1, 0))
        steepness, slopes = cv2.magnitude(across, down), cv2.merge([across, down])
        if best is None or steepest is None:
            best, steepest = slopes, steepness
        else:
            cv2.copyTo(slopes, cv2.compare(steepness, steepest, cv2.CMP_GT), best)
            steepest = cv2.max(steepness, steepest)
    return cast(Levels, best)


def _directions(slopes: Levels) -> list[float]:
    """Degrees from 0 to 90, the commonest first."""
    steepness, degrees = cv2.cartToPolar(slopes[..., 0], slopes[..., 1], angleInDegrees=True)
    edges = steepness > 2 * EDGE_STEP
    counts = np.bincount(np.rint(degrees[edges]).astype(int) % 90, minlength=90).astype(np.float64)
    counts = np.convolve(np.concatenate([counts[-2:], counts, counts[:2]]), (1, 2, 3, 2, 1), "valid")
    peaks = np.flatnonzero((counts > np.roll(counts, 1)) & (counts >= np.roll(counts, -1)))
    return [float(peak) for peak in peaks[np.argsort(-counts[peaks])][:DIRECTIONS]]


@dataclass(frozen=True, slots=True)
class _Edges:
    """Masks of those that are upright, and of those that are level, in a picture that is turned so that they are."""

    degrees: float
    turn: MatLike
    exact: tuple[MatLike, MatLike]
    loose: tuple[MatLike, MatLike]

    @classmethod
    def of(cls, slopes: Levels, degrees: float) -> Self:
        size = slopes.shape[1::-1]
        turn = cv2.getRotationMatrix2D(((size[0] - 1) / 2, (size[1] - 1) / 2), degrees, 1)
        turned = cv2.transform(cv2.warpAffine(slopes, turn, size, flags=cv2.INTER_NEAREST), turn[:, :2])
        across, down = cv2.split(np.abs(turned))
        upright = (across > np.maximum(down * STRAIGHT, EDGE_STEP)).view(np.uint8) * np.uint8(255)
        level = (down > np.maximum(across * STRAIGHT, EDGE_STEP)).view(np.uint8) * np.uint8(255)
        slack = np.ones((1, 2 * SLACK_MM + 1))
        return cls(degrees, turn, (upright, level), (cv2.dilate(upright, slack), cv2.dilate(level, slack.T)))

    def rectangle(self, width: float, height: float, shown: Sequence[int] = range(4)) -> Outline | None:
        """The best of this size, by the sides that are `shown`: from left, right, top and bottom."""
        half = math.floor(width / 2), round(height / 2 - 0.6)
        sides = _sides(*self.loose, half)[shown]
        worst = sides.min(axis=0)
        if not worst.size or worst.max() < WHOLE_SIDE * 255:
            return None
        whole, (upright, level) = sides.mean(axis=0, dtype=np.float32), self.exact
        exact = _sides(cv2.blur(upright, (3, 1)), cv2.blur(level, (1, 3)), half)[shown].mean(axis=0, dtype=np.float32)
        fits = (whole + worst + exact) * ((worst >= WHOLE_SIDE * 255) & (whole >= WHOLE_OUTLINE * 255)) / (3 * 255)
        _, fit, _, (x, y) = cv2.minMaxLoc(fits)
        if not fit:
            return None
        beyond = np.concatenate([_beyond_side(*self.loose, (x, y), half, side) for side in shown])
        runs_on = float(beyond.mean()) > RUNS_ON * 255
        middle = cv2.invertAffineTransform(self.turn) @ (x + half[0], y + half[1], 1)
        return Outline(Pose(Point(*middle.tolist()), self.degrees, CARD_WIDTH_MM), runs_on, fit)


def _best(slopes: Levels, shapes: Callable[[_Edges], Iterator[Outline]]) -> Outline | None:
    found = [outline for degrees in _directions(slopes) for outline in shapes(_Edges.of(slopes, degrees))]
    if not found:
        return None
    angle = max(found, key=lambda outline: outline.fit).pose.angle
    found += [outline for turn in NEAR_DEGREES for outline in shapes(_Edges.of(slopes, (angle + turn) % 90))]
    return max(found, key=lambda outline: outline.fit)


def _whole_cards(edges: _Edges) -> Iterator[Outline]:
    for width, height, lying in ((CARD_WIDTH_MM, CARD_HEIGHT_MM, 0), (CARD_HEIGHT_MM, CARD_WIDTH_MM, 90)):
        if found := edges.rectangle(width, height):
            yield replace(found, pose=replace(found.pose, angle=edges.degrees + lying))


def _ends(edges: _Edges) -> Iterator[Outline]:
    for hidden, turn in enumerate((90, 270, 180, 0)):
        width, height = (END_MM, CARD_WIDTH_MM) if hidden < 2 else (CARD_WIDTH_MM, END_MM)
        if found := edges.rectangle(width, height, [side for side in range(4) if side != hidden]):
            end = replace(found.pose, angle=edges.degrees + turn)
            yield replace(found, pose=replace(end, at=end.offset(0, (CARD_HEIGHT_MM - END_MM) / 2)))


def _is_off_table(card: Pose, table: Image) -> bool:
    """Whether both halves of a card are, as far as the picture shows."""
    halves = (card.offset(0, down * CARD_HEIGHT_MM / 4) for down in (-1, 1))
    return all(cv2.getRectSubPix(table, (HALF_MM, HALF_MM), middle).mean() < 255 / 2 for middle in halves)


def _beyond_side(
    upright: MatLike, level: MatLike, corner: tuple[int, int], half: tuple[int, int], side: int
) -> NDArray[np.uint8]:
    """The edges that cross one side of a rectangle, where the two sides next to it would run on."""
    edges, (x, y), (across, down) = (level.T, corner[::-1], half[::-1]) if side < 2 else (upright, corner, half)
    start = y + 2 * down + BEYOND_MM[0] if side % 2 else y - BEYOND_MM[1]
    stretch = slice(max(start, 0), max(start + BEYOND_MM[1] - BEYOND_MM[0], 0))
    return np.ravel(edges[stretch, [x, x + 2 * across]]).astype(np.uint8)


def _sides(upright: MatLike, level: MatLike, half: tuple[int, int]) -> Image:
    """For each place of a rectangle's top left corner, how much of each of its four sides is edge."""
    x, y = half
    columns = cv2.blur(upright, (1, 2 * (y - CORNER_MM) + 1))[y:-y]
    rows = cv2.blur(level, (2 * (x - CORNER_MM) + 1, 1))[:, x:-x]
    return np.array([columns[:, : -2 * x], columns[:, 2 * x :], rows[: -2 * y], rows[2 * y :]], np.uint8)
