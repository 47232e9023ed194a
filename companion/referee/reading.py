"""What a game offers the referee for reading its table."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from companion.contracts.rulebook import Move
from companion.contracts.table import Question
from companion.referee.calls import Layout
from companion.referee.scene import Scene
from vision.evidence import Evidence, Point

StateT = TypeVar("StateT", bound=Hashable, contravariant=True)
MemoryT = TypeVar("MemoryT", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Explanation(Generic[MemoryT]):
    """One way to account for a clue."""

    memory: MemoryT
    moves: tuple[Move, ...] = ()
    cost: float = 0.0
    """How unlikely it is: 0 for a move plainly seen, about 3 for an unseen one. The referee adds the fouls' cost."""
    proven: bool = True
    """False when a foul in these moves rests on something not seen. The moves are then made and no foul is called."""
    places: tuple[Point, ...] = ()
    """The cards in question, to mark in pictures."""


class Reader(Protocol[StateT, MemoryT]):
    """Reads one game's moves from evidence. A game's `reader` names the class `READER`; it is given the rules.

    A reader keeps nothing itself. What a story knows beyond the state, such as where each pile lies, is its memory.
    """

    def begin(self, state: StateT, scene: Scene, layout: Layout) -> MemoryT:
        """A memory for a state that the reader did not arrive at: a new game, a resumed one, or a corrected one."""

    def explain(self, state: StateT, memory: MemoryT, clue: Evidence, scene: Scene) -> Sequence[Explanation[MemoryT]]:
        """Every fair account of a clue that is already in the scene. None at all when the clue changes nothing."""

    def misfit(self, state: StateT, memory: MemoryT, scene: Scene) -> float:
        """How badly the story fits the table right now: about 4 for each thing in plain view that it gets wrong."""

    def adopt(self, state: StateT, memory: MemoryT, scene: Scene) -> Explanation[MemoryT]:
        """Take the table as it lies, keeping what is known of hidden cards. No moves when the state already fits.

        Used when a table is first seen, after a gap, when no story fits, and on request. It never leads to a foul.
        """

    def layout(self, memory: MemoryT) -> Layout: ...

    def question(self, state: StateT, memory: MemoryT, scene: Scene) -> Question | None:
        """What only the players can tell, such as the name of an unread card. Each text is asked once."""

    def problems(self, state: StateT, memory: MemoryT, scene: Scene) -> Sequence[str]:
        """What is wrong with the table and where, as plain sentences."""

    def is_new_game(self, state: StateT, memory: MemoryT, scene: Scene) -> bool:
        """Whether the game in `state` has been cleared away and the table is ready for, or starting, another."""
