"""Reads Jingle's moves from the table."""

import math
from collections.abc import Sequence

from companion.contracts.table import Question
from companion.games.jingle.reading import adoption, characters, hands, market, patterns, queries, stock, turns
from companion.games.jingle.reading.draft import Deed, Draft
from companion.games.jingle.reading.lattice import Lattice
from companion.games.jingle.reading.memory import Memory, Slot
from companion.games.jingle.rules import board
from companion.games.jingle.rules.rulebook import JingleRules
from companion.games.jingle.rules.state import State
from companion.referee.calls import Layout
from companion.referee.reading import Explanation
from companion.referee.scene import Scene
from markers.numbers import TURN_MARKER
from vision.evidence import Evidence, Gap, Looked, Point, Reached, Rested, Vacated

CORNER_NAMES = ("top left", "top right", "bottom left", "bottom right")
MOST_FRESH = 60
"""Stickers kept waiting while the grid is away."""


class JingleReader:
    """Clues are only noted as they come. Moves are read at the next look, when those of one moment are all in."""

    def __init__(self, rules: JingleRules) -> None:
        self._rules = rules

    def begin(self, state: State, scene: Scene, layout: Layout) -> Memory:
        if not state.grid:
            return Memory()
        slots = tuple(Slot(Point(*at), scene.t) for name, at in layout.items() if name.startswith("market"))
        corners = [layout[name] for name in CORNER_NAMES if name in layout]
        lattice = Lattice.between(*corners) if len(corners) == len(CORNER_NAMES) else None
        memory = Memory(lattice, slots, stock=layout.get("stock"), discards=layout.get("discards"))
        draft = Draft(self._rules, state, memory, scene)
        adoption.look_over(draft)
        market.open_gaps(draft)
        return draft.memory

    def explain(self, state: State, memory: Memory, clue: Evidence, scene: Scene) -> Sequence[Explanation[Memory]]:
        changed = None
        match clue:
            case Looked() if clue.t >= memory.wake:
                draft = Draft(self._rules, state, memory.changed(wake=math.inf), scene)
                return [story.explanation() for story in _look(draft)]
            case Rested() if state.grid and clue.number != TURN_MARKER and (spot := scene.spots.get(clue.track)):
                known = clue.number in self._rules.setup.deck.kinds or clue.number in Draft.backs
                changed = memory.changed(fresh=(*memory.fresh[-MOST_FRESH:], spot), wake=-math.inf) if known else None
            case Rested() | Vacated():
                changed = memory.changed(wake=-math.inf)
            case Reached():
                changed = stock.with_reach(memory, clue)
            case Gap() if clue.t - clue.since > stock.SHUFFLE_S:
                changed = memory.changed(muddled=state.begun)
        return [Explanation(changed)] if changed else []

    def misfit(self, state: State, memory: Memory, scene: Scene) -> float:
        return memory.misfit

    def adopt(self, state: State, memory: Memory, scene: Scene) -> Explanation[Memory]:
        draft = Draft(self._rules, state, memory, scene)
        adoption.adopt(draft)
        return draft.explanation()

    def layout(self, memory: Memory) -> Layout:
        places = {"stock": memory.stock, "discards": memory.discards}
        places |= {f"market {at}": slot.at for at, slot in enumerate(memory.slots, start=1)}
        if memory.lattice:
            places |= dict(zip(CORNER_NAMES, map(memory.lattice.point, board.CORNERS), strict=True))
        return {name: at for name, at in places.items() if at}

    def question(self, state: State, memory: Memory, scene: Scene) -> Question | None:
        if memory.lattice is None or not state.grid or state.winner is not None:
            return None
        return next(queries.questions(Draft(self._rules, state, memory, scene), memory.lattice), None)

    def problems(self, state: State, memory: Memory, scene: Scene) -> Sequence[str]:
        return [] if state.winner is not None else list(queries.problems(Draft(self._rules, state, memory, scene)))

    def is_new_game(self, state: State, memory: Memory, scene: Scene) -> bool:
        return adoption.is_new_game(Draft(self._rules, state, memory, scene))


def _look(draft: Draft) -> list[Draft]:
    """Read on until nothing more has happened, or the story forks."""
    lattice = draft.memory.lattice
    if lattice is None or not draft.state.grid:
        adoption.adopt(draft)
        return [draft]
    if draft.memory.cleared or len(patterns.vanished(draft, lattice, draft.memory.began)) > patterns.MOST_MISPLACED:
        # Clearing a game away is no move. If the cards come back as they were, it goes on.
        draft.remember(cleared=True)
        if adoption.is_back(draft):
            adoption.adopt(draft)
        return [draft]
    if draft.state.winner is not None:
        characters.watch(draft, lattice)
        draft.remember(fresh=())
        return [draft]
    marker = turns.passed_marker(draft)
    draft.closing = marker.since + turns.MARKER_S if marker else -math.inf
    if deed := _watch(draft, lattice):
        draft.remember(wake=-math.inf)
        return turns.whose(draft, deed) or [draft]
    if marker and not draft.moves:
        turns.pass_marker(draft, marker)
    elif draft.moves:
        draft.remember(wake=-math.inf)
    return [draft]


def _watch(draft: Draft, lattice: Lattice) -> Deed | None:
    stock.watch_shuffle(draft)
    deed = characters.watch_unmoved(draft, lattice) or market.watch(draft)
    deed = deed or patterns.watch(draft, lattice) or characters.watch(draft, lattice)
    if deed is None and draft.closing > -math.inf:
        patterns.infer_swap(draft, lattice)
    return deed or hands.watch(draft) or (None if market.is_open(draft) else stock.watch(draft))


READER = JingleReader
