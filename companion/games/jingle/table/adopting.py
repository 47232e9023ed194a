"""A Jingle game from the table as it lies: at first sight, after a gap, and when no story fits."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.contracts.rulebook import SetTurn
from companion.contracts.table import Adoption, Found, Zone
from companion.games.jingle.rules import board
from companion.games.jingle.rules import moves as m
from companion.games.jingle.rules.board import Cell
from companion.games.jingle.rules.cards import Card, Cards
from companion.games.jingle.rules.rulebook import JingleRules
from companion.games.jingle.rules.state import MARKET_SIZE, State
from companion.games.jingle.table import layout, zones
from companion.games.jingle.table.draft import Draft
from companion.games.jingle.table.layout import Lattice
from companion.games.jingle.table.zones import DISCARDS, MARKET, STOCK
from markers.numbers import TURN_MARKER

RESHUFFLED = 8
"""So many patterns in new places are a new grid."""


def adopt(draft: Draft, found: Sequence[Found]) -> Iterator[Adoption]:
    state, cards = draft.state, draft.rules.cards
    patterns = _showing(found, cards.patterns)
    shape = layout.grid([one for one in found if one in patterns.values() or any(map(_is_cell, one.was))], found)
    if not (shape and shape.lattice) or state.winner is not None:
        return
    seen = {
        lattice: {lattice.cell(one.at): face for face, one in patterns.items()} for lattice in shape.lattice.turnings()
    }
    lattice = min(seen, key=lambda it: (_changed(state, seen[it]), -it.facing))
    others = [one for one in found if not lattice.cell(one.at)]
    for shop in layout.shops(others, cards.playing) if _changed(state, seen[lattice]) < RESHUFFLED else ():
        shown = [one for _, one in shop.slots]
        markets: list[Sequence[Found | None]] = [shown]
        if not (state.grid or all(shown)):
            markets.append([one for one in shown if one])  # The dealer may not be done.
        for market in markets if len(shown) >= MARKET_SIZE else ():
            lying = m.LayOut(_grid(state, seen[lattice]), _market(state, cards, market))
            yield _adoption(draft, found, lattice, lying, shop)


def _adoption(draft: Draft, found: Sequence[Found], lattice: Lattice, lying: m.LayOut, shop: layout.Shop) -> Adoption:
    state, cards, (stock, slots, discards) = draft.state, draft.rules.cards, shop
    draft = draft.times(
        None if stock and (stock.back or STOCK in stock.was) else "unread-stock" if stock else "no-stock"
    )
    draft = draft.times("stock-astray" if shop.is_stock_astray else None)
    if lying.grid != state.grid or Counter(lying.market) != Counter(state.market):
        draft = draft.play(lying)
    characters = _showing(found, cards.characters)
    running = any(lattice.cell(one.at) not in (None, *board.CORNERS) for one in characters.values())
    under_way = running or discards is not None
    if state.grid or under_way:
        draft = draft.play(m.LoseCount()).times("changed" if state.grid else "a-game-under-way")
    else:
        unseen = set(board.CELLS) - {lattice.cell(one.at) for one in found}
        draft = draft.times("a-game-to-come").times("a-card-unseen", len(unseen))
    draft = draft.times("a-card-unseen", sum(one is None for _, one in slots))
    for face, one in characters.items():
        draft = _runner(draft, lattice, face, one)
    draft = _owners(draft)
    passed = (one.seat for one in found if TURN_MARKER in one.faces and zones.before(one.seat, "marker") not in one.was)
    holder = next(passed, None)
    if holder in draft.rules.setup.seats and holder != draft.state.turn.seat and draft.state.winner is None:
        draft = draft.play(SetTurn(holder))
    sites = {zones.site(cell): [lattice.point(cell)] for cell in board.CELLS}
    sites[MARKET.name] = [at for at, _ in slots]
    sites |= {zone.name: [one.at] for zone, one in ((STOCK, stock), (DISCARDS, discards)) if one}
    at_home = sum(layout.is_by_seat(lattice, one) for one in characters.values())
    kept = sum(one.kept for one in _showing(found, cards.patterns).values())
    fresh = not under_way and (kept < RESHUFFLED or at_home == len(characters) > 1)
    holders = {one.seat for one in found if TURN_MARKER in one.faces}
    astray = frozenset(it.seat for it in draft.state.runners if it.corner and it.character not in characters)
    notes = draft.notes._replace(marker=draft.state.turn.seat in holders, astray=astray)
    waiting = {
        it.character: zones.before(it.seat, "waiting") if it.seat else zones.unowned(it.corner, it.cell)
        for it in notes.waiting
        if it.character
    }
    return Adoption(draft.moves, {}, draft.prior, fresh, sites, notes, waiting)


def problems(rules: JingleRules, found: Sequence[Found]) -> Iterator[str]:
    shape = layout.grid(list(_showing(found, rules.cards.patterns).values()), found)
    if shape is None:
        return
    if (lattice := shape.lattice) is None:
        sides = sorted((shape.rows, shape.columns))
        yield f"The patterns lie {sides[0]} by {sides[1]}. Lay 16 of them 4 by 4, and put the rest away."
        return
    characters = _showing(found, rules.cards.characters).values()
    for seat, count in Counter(one.seat for one in characters if layout.is_by_seat(lattice, one)).items():
        if count > 1:
            yield f"{count} characters lie by {rules.setup.name(seat)}'s seat card. Keep one, and put the rest away."
    lattice = max(lattice.turnings(), key=lambda it: it.facing)
    for cell in sorted(set(board.CELLS) - {lattice.cell(one.at) for one in found}):
        yield f"I see no pattern at {board.where(cell)} of the grid. Lay one there, with its sticker in view."


def _showing(found: Sequence[Found], numbers: frozenset[int]) -> dict[int, Found]:
    return {face: one for one in found for face in one.faces if face in numbers}


def _is_cell(zone: Zone) -> bool:
    return zone.key in board.CELLS


def _changed(state: State, seen: dict[Cell | None, int]) -> int:
    """How many cells show a pattern other than the one that the game has there."""
    old = dict(zip(board.CELLS, state.grid, strict=False))
    return sum(isinstance(old.get(cell), int) and old[cell] != face for cell, face in seen.items() if cell)


def _grid(state: State, seen: dict[Cell | None, int]) -> tuple[Card, ...]:
    """What cannot be seen stays as it was, or takes the place of the one pattern that has left a hidden cell."""
    old = dict(zip(board.CELLS, state.grid or (None,) * len(board.CELLS), strict=True))
    missing = [card for cell, card in old.items() if cell in seen and card not in seen.values()]
    swapped = missing[0] if len(missing) == 1 else None
    return tuple(seen.get(cell, swapped if card in seen.values() else card) for cell, card in old.items())


def _market(state: State, cards: Cards, slots: Sequence[Found | None]) -> tuple[Card, ...]:
    """A card that is not in view is unread. Those that the players named keep their names."""
    faces = [next((face for face in one.faces[::-1] if face in cards.playing), None) if one else None for one in slots]
    named = [card for card in state.market if isinstance(card, str)]
    return tuple(face or (named.pop() if named else None) for face in faces)


def _runner(draft: Draft, lattice: Lattice, face: int, one: Found) -> Draft:
    """A character that is in the game is where it lies. Of another, what is known waits until it moves."""
    cell, corner = lattice.cell(one.at), min(board.CORNERS, key=lambda corner: abs(one.at - lattice.point(corner)))
    runner = next((runner for runner in draft.state.runners if runner.character == face), None)
    if draft.state.winner is not None or (runner and cell in (None, runner.cell)):
        return draft
    if runner and cell:
        if cell in (*runner.reachable, runner.goal):
            return draft.play(SetTurn(runner.seat), m.Run(runner.seat, cell))
        return draft.play(m.Stand(runner.seat, face, runner.corner or corner, cell, True, runner.guessed))
    under_way = cell is not None and (cell != corner or draft.state.begun)
    known = m.Stand(0, face, corner, cell, entered=under_way, guessed=under_way)
    known = replace(known, seat=one.seat) if layout.is_by_seat(lattice, one) else known
    return draft.note(waiting=draft.notes.waiting | {known})


def _owners(draft: Draft) -> Draft:
    """A character that is nobody's belongs to the only player who has none. Several are told apart as they move."""
    waiting = draft.notes.waiting
    unowned = [place for place in waiting if not place.seat]
    free = {it.seat for it in draft.state.runners if it.corner is None} - {place.seat for place in waiting}
    if len(unowned) == len(free) == 1 and draft.state.winner is None:
        return draft.play(replace(unowned[0], seat=free.pop())).note(waiting=waiting - {unowned[0]})
    return draft.times("owner-unseen", min(len(unowned), 2))
