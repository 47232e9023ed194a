"""Jingle's zones: the grid's cells, the market, the stock, the discards, the hands, and what lies before a player."""

from functools import cache

from companion.contracts.table import MANY, Heap, Piece, Zone
from companion.games.jingle.deck import BROKEN
from companion.games.jingle.rules import board
from companion.games.jingle.rules.board import Cell
from companion.games.jingle.rules.cards import number
from companion.games.jingle.rules.state import State
from markers.numbers import TURN_MARKER

STOCK = Zone("stock", endless=True, site="stock")
HANDS = Zone("hands", endless=True, hidden=True)
"""All of them. Whose hand a card goes to is for the order of play to tell."""
MARKET = Zone("market", spread=True, site="market")
DISCARDS = Zone("discards", site="discards")


def site(cell: Cell) -> str:
    return f"cell {cell[0]} {cell[1]}"


@cache
def pattern(cell: Cell) -> Zone:
    return Zone(site(cell), key=cell, site=site(cell), fixed=True)


@cache
def runner(seat: int, corner: Cell, cell: Cell | None) -> Zone:
    return Zone(f"runner {seat}", key=seat, site=site(cell or corner), fixed=True, beside=cell is None)


@cache
def unowned(corner: Cell, cell: Cell | None) -> Zone:
    """A character that was found at the grid, and is nobody's until it moves."""
    at = site(cell or corner)
    return Zone(f"unowned at {at}", key="unowned", site=at, fixed=True, beside=cell is None)


@cache
def before(seat: int, what: str) -> Zone:
    """Cards that are "shown" or "given", a hand that is "resting" face down, the "marker", or a "waiting" character."""
    return Zone(f"{what} {seat}", seat, BROKEN if what == "given" else None, key=what, spread=True)


def holdings(state: State) -> dict[Zone, Heap]:
    if not state.grid:
        return {}
    found: dict[Zone, Heap] = {zone: (Piece(zone, MANY),) for zone in (STOCK, HANDS)}
    faces = [
        *((pattern(cell), number(card)) for cell, card in zip(board.CELLS, state.grid, strict=True)),
        *((MARKET, number(card)) for card in state.market),
        *((runner(it.seat, it.corner, it.cell), it.character) for it in state.runners if it.corner),
        *[(DISCARDS, None)] * bool(state.discards),
        (before(state.turn.seat, "marker"), TURN_MARKER),
    ]
    for zone, face in faces:
        found[zone] = (*found.get(zone, ()), Piece(zone, face, True))
    return found
