"""Takes in a whole table at once: where the grid, the market, the stock and the characters lie."""

import itertools
import math
from collections.abc import Sequence

from companion.games.jingle.reading.draft import Draft
from companion.games.jingle.reading.lattice import Lattice, Shape, fit
from companion.games.jingle.reading.memory import Slot
from companion.games.jingle.rules import board, moves
from companion.games.jingle.rules.board import Cell
from companion.games.jingle.rules.cards import Card
from companion.games.jingle.rules.state import MARKET_SIZE
from companion.referee.scene import Spot
from vision.cards import CARD_HEIGHT_MM, CARD_WIDTH_MM
from vision.evidence import Point

BY_SEAT_MM = 200.0
"""A character this near a seat card, and nearer to it than to a corner, is waiting by that seat."""
BESIDE = 2.4
"""A character at most so many cells from a corner card starts beside it."""
ROW_MM = 32.0
"""How far out of line a market card may lie."""
MARKET_MM = 480.0
"""How long the market may be."""


def lying(draft: Draft, numbers: frozenset[int]) -> list[Spot]:
    """The stickers among these that are not known to have gone, each where it last rested."""
    scene = draft.scene
    return [spot for spot in scene.spots.values() if spot.number in numbers and scene.latest(spot.number) is spot]


def _patterns(draft: Draft) -> list[Spot]:
    """The patterns in view, after those that a character has covered."""
    characters = lying(draft, draft.cards.characters)
    covered = [
        spot
        for spot in filter(None, map(draft.scene.latest, draft.cards.patterns))
        if spot.left is not None
        and any(math.dist(spot.card.at, it.card.at) < CARD_HEIGHT_MM and it.since >= spot.seen - 1 for it in characters)
    ]
    return sorted(covered + lying(draft, draft.cards.patterns), key=lambda spot: spot.seen)


def shape(draft: Draft) -> Shape | None:
    return fit([spot.card for spot in _patterns(draft)])


def find_lattice(draft: Draft) -> Lattice | None:
    """The grid, turned as the game has it, or at first as the lowest seat sees it."""
    found, seat = shape(draft), next(iter(draft.scene.seats.values()), None)
    if found is None or found.lattice is None or seat is None:
        return None
    return min(found.lattice.turnings(), key=lambda it: (changed_cells(draft, it), -it.facing(seat.pose.angle)))


def read_grid(draft: Draft, lattice: Lattice) -> dict[Cell, int]:
    cells = ((lattice.cell(spot.card.at), spot.number) for spot in _patterns(draft))
    return {cell: number for cell, number in cells if cell}


def changed_cells(draft: Draft, lattice: Lattice) -> int:
    """How many cells show a pattern other than the one that the game has there."""
    grid = draft.state.grid
    seen = read_grid(draft, lattice).items() if grid else ()
    return sum(isinstance(card := draft.state.pattern(cell), int) and card != number for cell, number in seen)


def grid_as_it_lies(draft: Draft, lattice: Lattice) -> tuple[Card, ...]:
    """What cannot be seen stays as it was, or takes the place of the one pattern that has left a hidden cell."""
    seen, old = read_grid(draft, lattice), draft.state.grid or (None,) * len(board.CELLS)
    missing = [card for cell, card in zip(board.CELLS, old, strict=True) if cell in seen and card not in seen.values()]
    swapped = missing[0] if len(missing) == 1 else None
    return tuple(
        seen.get(cell, swapped if card in seen.values() else card) for cell, card in zip(board.CELLS, old, strict=True)
    )


def home_seat(draft: Draft, lattice: Lattice | None, spot: Spot) -> int | None:
    """The seat by which a character is waiting, if it is."""
    if (apart := draft.from_seat(spot)) > BY_SEAT_MM:
        return None
    cells = (math.dist(spot.card.at, lattice.point(cell)) for cell in board.CELLS) if lattice else ()
    return spot.seat if all(apart < other for other in cells) else None


def owner(draft: Draft, lattice: Lattice, character: int) -> int | None:
    """The seat by which it last lay; or the only seat that is left for the only character that is."""
    homes = (home_seat(draft, lattice, stay) for stay in reversed(draft.stays(character)))
    if seat := next(filter(None, homes), None):
        return seat
    owned = {runner.character for runner in draft.state.runners}
    others = [spot for spot in lying(draft, draft.cards.characters) if spot.number not in {*owned, character}]
    waiting = [home_seat(draft, lattice, spot) for spot in others]
    free = [runner.seat for runner in draft.state.runners if runner.character is None and runner.seat not in waiting]
    return free[0] if len(free) == 1 and all(waiting) else None


def start(draft: Draft, lattice: Lattice, spot: Spot, seat: int) -> moves.Place | None:
    """A character's first known place: beside a corner, on one, or somewhere along its way."""
    at, cell = spot.card.at, lattice.cell(spot.card.at)
    corner = min(board.CORNERS, key=lambda corner: math.dist(at, lattice.point(corner)))
    if cell:
        under_way = cell != corner or not draft.state.runner(seat).certain
        return moves.Place(seat, spot.number, corner, cell, entered=under_way, guessed=under_way)
    beside = lattice.off(at, corner) <= BESIDE and home_seat(draft, lattice, spot) is None
    return moves.Place(seat, spot.number, corner) if beside else None


def find_shop(draft: Draft) -> None:
    """Find the stock, the market and the discards. Places that we know are kept while they still fit."""
    memory, scene = draft.memory, draft.scene
    backs = [spot for spot in scene.spots.values() if spot.number in draft.backs]
    # Other backs are hands that were put down, and they lie by their players.
    back = max(backs, key=draft.from_seat, default=None)
    draft.remember(back=back, stock=back.card.at if back else memory.stock, clearing=None)
    faces = sorted(lying(draft, draft.cards.playing), key=lambda spot: -spot.seen)
    row, places = [spot for spot in faces if _in_slot(draft, spot)], [slot.at for slot in memory.slots]
    if len(row) < MARKET_SIZE - 2:
        row = _row(faces, draft)
        places = _with_gaps([spot.card.at for spot in row]) or places
    draft.remember(slots=tuple(_slot(at, row, scene.t) for at in places))
    loose = [spot for spot in faces if spot not in row and not draft.before_seat(spot)]
    near = memory.discards or draft.memory.stock
    top = min(loose, key=lambda it: (not scene.in_view(it), math.dist(it.card.at, near or it.card.at)), default=None)
    draft.remember(top=top, discards=top.card.at if top else memory.discards)


def _slot(at: Point, row: list[Spot], now: float) -> Slot:
    spot = next((spot for spot in row if math.dist(spot.card.at, at) < CARD_WIDTH_MM / 2), None)
    return Slot(spot.card.at, now, spot) if spot else Slot(at, now, guessed=True)


def _in_slot(draft: Draft, spot: Spot) -> bool:
    return any(math.dist(spot.card.at, slot.at) < CARD_WIDTH_MM / 2 for slot in draft.memory.slots)


def _row(faces: Sequence[Spot], draft: Draft) -> list[Spot]:
    """The market: the longest straight row of cards that lie clear of each other, or else the five by the stock."""
    rows: list[list[Spot]] = []
    for one, other in itertools.combinations(faces, 2):
        start, line = complex(*one.card.at), complex(*other.card.at) - complex(*one.card.at)
        if not CARD_WIDTH_MM <= abs(line) <= MARKET_MM:
            continue
        along = {spot: (complex(*spot.card.at) - start) / line * abs(line) for spot in faces}
        row = [spot for spot, at in along.items() if abs(at.imag) <= ROW_MM and -1 <= at.real <= abs(line) + 1]
        if abs(line) >= (len(row) - 1) * CARD_WIDTH_MM * 0.85:
            rows.append(sorted(row, key=lambda spot: along[spot].real))
    best = max(rows, key=len, default=[])
    apart = [spot for spot in faces if not draft.before_seat(spot)]
    return apart if len(best) < MARKET_SIZE - 1 and len(apart) == MARKET_SIZE else best if len(best) > 2 else []


def _with_gaps(row: list[Point]) -> list[Point]:
    """The five places of a market in which some cards cannot be seen: in its widest gaps, or else at its end."""
    while row and len(row) < MARKET_SIZE:
        gaps = [math.dist(*pair) for pair in itertools.pairwise(row)]
        at = gaps.index(max(gaps))
        if max(gaps) > 1.5 * min(*gaps, 1.3 * CARD_WIDTH_MM):
            row.insert(at + 1, Point((row[at].x + row[at + 1].x) / 2, (row[at].y + row[at + 1].y) / 2))
        else:
            row.append(Point(2 * row[-1].x - row[-2].x, 2 * row[-1].y - row[-2].y))
    return row
