"""Watches the pattern cards for swaps."""

from companion.games.jingle.reading import hands, survey
from companion.games.jingle.reading.draft import Deed, Draft, most_named
from companion.games.jingle.reading.lattice import Lattice
from companion.games.jingle.rules import board, moves
from companion.games.jingle.rules.board import Cell
from companion.games.jingle.rules.cards import number
from companion.games.jingle.rules.state import Action, Runner
from companion.referee.scene import Spot

ASTRAY = 0.35
"""A pattern this many cells out of place may mean that the whole grid has moved."""
MOST_MISPLACED = 4
"""More patterns out of place than this are not swaps."""
MISPLACED_MISFIT = 4.0
UNDER_CHARACTER_S = 4.0
"""How long to wait for the second card of a swap when it has gone under a character."""
HALF_SWAP_S = 18.0
"""The same when it is just out of the picture."""
BARE_S = 6.0
"""A character lifted for a swap leaves its pattern bare for less. Raising it blames swaps after an unread move."""


def watch(draft: Draft, lattice: Lattice) -> Deed | None:
    misplaced: dict[Cell, Spot] = {}
    astray = False
    for spot in draft.fresh(draft.cards.patterns):
        cell = lattice.cell(spot.card.at)
        astray |= cell is None or lattice.off(spot.card.at, cell) > ASTRAY
        if cell and draft.state.pattern(cell) != spot.number and draft.scene.latest(spot.number) is spot:
            misplaced[cell] = spot
        else:
            draft.done_with(spot)
    moved = survey.find_lattice(draft) if astray or len(misplaced) > MOST_MISPLACED else None
    if moved and moved != lattice and survey.changed_cells(draft, moved) <= 2:
        draft.remember(lattice=moved)
        return watch(draft, moved)
    draft.remember(misfit=MISPLACED_MISFIT * (len(misplaced) > MOST_MISPLACED))
    if len(misplaced) <= MOST_MISPLACED:
        for cell, spot in misplaced.items():
            if deed := _arrived(draft, lattice, cell, spot, misplaced):
                return deed
    return None


def _arrived(draft: Draft, lattice: Lattice, cell: Cell, spot: Spot, misplaced: dict[Cell, Spot]) -> Deed | None:
    state, ousted = draft.state, draft.state.pattern(cell)
    if ousted == spot.number:
        return None
    if spot.number not in state.grid:
        return _newcomer(draft, cell, spot, misplaced)
    home = board.CELLS[state.grid.index(spot.number)]
    other = misplaced.get(home)
    if not (other and (other.number == ousted or not isinstance(ousted, int))):
        stays = draft.scene.latest(ousted) if isinstance(ousted, int) else None
        if stays and stays.left is None and stays.seen > spot.since and lattice.cell(stays.card.at) == cell:
            return None
        if spot.left is not None and not state.occupied(cell) and not _covered(draft, lattice, cell):
            draft.done_with(spot)
            return None
        hidden = state.occupied(home) or not (hands.plugs(draft) or _lay_this_turn(draft, lattice, home))
        if not draft.due(spot.since, UNDER_CHARACTER_S * state.occupied(home) if hidden else HALF_SWAP_S):
            return None
    elif not isinstance(ousted, int):
        draft.play(moves.NamePattern(cell, other.number))
    return _swap(draft, lattice, (cell, home), [spot, other] if other else [spot])


def _newcomer(draft: Draft, cell: Cell, spot: Spot, misplaced: dict[Cell, Spot]) -> Deed | None:
    """A pattern that we did not have: read at last, or half of a swap with one that was never read."""
    ousted = draft.state.pattern(cell)
    if not any(other.number == ousted for other in misplaced.values()) and (
        not isinstance(ousted, int) or draft.due(spot.since, HALF_SWAP_S)
    ):
        draft.play(moves.NamePattern(cell, spot.number))
        draft.done_with(spot)
    return None


def _covered(draft: Draft, lattice: Lattice, cell: Cell) -> bool:
    characters = filter(None, map(draft.scene.latest, draft.cards.characters))
    return any(spot.left is None and lattice.cell(spot.card.at) == cell for spot in characters)


def seen_at(draft: Draft, lattice: Lattice, card: object, cell: Cell | None, since: float) -> bool:
    """Whether a card has been in plain view on a cell, or with None off the grid, since some time."""
    stays = draft.stays(card) if isinstance(card, int) else []
    return any(stay.seen >= since and lattice.cell(stay.card.at) == cell for stay in stays)


def _lay_this_turn(draft: Draft, lattice: Lattice, cell: Cell) -> bool:
    return seen_at(draft, lattice, draft.state.pattern(cell), cell, draft.memory.began)


def _swap(draft: Draft, lattice: Lattice, cells: tuple[Cell, Cell], spots: list[Spot]) -> Deed | None:
    state, memory, (one, other) = draft.state, draft.memory, cells
    last = state.rewind.action if state.rewind else None
    undoes = isinstance(last, moves.Swap) and {last.one, last.other} == set(cells) and not hands.plugs(draft)
    if undoes and (state.turn.swapped or state.open_foul):
        draft.play(moves.TakeBack())
        draft.remember(muddled=True)
        draft.done_with(*spots)
        return None
    if not any(_lay_this_turn(draft, lattice, cell) for cell in cells) and not (len(spots) > 1 and hands.plugs(draft)):
        # They changed places in some earlier turn, and it is too late to say whose.
        draft.play(moves.NamePattern(other, state.pattern(one)), moves.NamePattern(one, state.pattern(other)))
        draft.done_with(*spots)
        return None

    def do(draft: Draft, seat: int) -> None:
        draft.done_with(*spots)
        if plugs := hands.plugs(draft):
            hands.play_plug(draft, seat, plugs[-1])
        draft.play(moves.Swap(seat, one, other))

    standing = [runner for runner in state.runners if runner.cell in cells]
    proven = not standing or any(_stood_there(draft, lattice, runner) for runner in standing)
    # A swap noticed only after play has gone on may have been made in the turn before.
    proven &= spots[0].since >= memory.began and not memory.inferred
    proven &= len(spots) > 1 or state.turn.action in (None, Action.SWAP)
    hint = most_named(spot.by for spot in (*spots, *hands.plugs(draft)))
    return Deed(do, spots[0].since, hint, proven=proven, places=[lattice.point(cell) for cell in cells])


def _stood_there(draft: Draft, lattice: Lattice, runner: Runner) -> bool:
    """Whether a character was seen on its pattern in this turn, and had not left it bare long before the swap."""
    cell, began = runner.cell, draft.memory.began
    if cell is None or runner.seat in draft.memory.lost or not seen_at(draft, lattice, runner.character, cell, began):
        return False
    last = draft.state.rewind.action if draft.state.open_foul and draft.state.rewind else None
    if isinstance(last, moves.Run) and last.seat == runner.seat:
        return False  # It was asked to go back, and may have.
    bare = (stay for stay in draft.stays(number(draft.state.pattern(cell)) or 0) if stay.since >= began)
    return all(stay.seen - stay.since < BARE_S for stay in bare if lattice.cell(stay.card.at) == cell)


def vanished(draft: Draft, lattice: Lattice, since: float) -> list[Cell]:
    """The cells whose pattern has gone out of sight since some time, and has not been seen again."""
    spots = (
        (cell, draft.scene.latest(card))
        for cell, card in zip(board.CELLS, draft.state.grid, strict=True)
        if isinstance(card, int)
    )
    return [
        cell
        for cell, spot in spots
        if spot and spot.left is not None and spot.left >= since and lattice.cell(spot.card.at) == cell
    ]


def infer_swap(draft: Draft, lattice: Lattice) -> None:
    """At the end of a turn: a plug was played, and two patterns went that were not read again."""
    turn = draft.state.turn
    if (turn.plugs and not turn.swapped) or (turn.action is None and hands.plugs(draft)):
        gone = [cell for cell in vanished(draft, lattice, draft.memory.began) if not draft.state.occupied(cell)]
        if len(gone) == 2:
            if not turn.plugs:
                hands.play_plug(draft, turn.seat, hands.plugs(draft)[-1])
            draft.play(moves.Swap(turn.seat, *gone))
            draft.proven = False
