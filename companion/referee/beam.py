"""A few rival stories of what happened, and what they agree on."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

from companion.contracts.rulebook import ImpossibleMove, Move, Rules
from companion.referee.reading import Explanation, Reader
from companion.referee.scene import Scene
from vision.evidence import Evidence, Looked, Point

WIDTH = 8
"""Stories kept. Raising it survives longer muddles and costs time."""
SPREAD = 14.0
"""A story this much worse than the best is dropped."""
FOUL_COST = 5.0
"""What a foul adds to a story. Raising it prefers unseen legal moves to seen fouls."""
MOVE_MARGIN = 2.5
"""A move is agreed when every story this close to the best has it. Raising it delays moves and asks more."""
FOUL_MARGIN = 3.5
"""The same for a foul."""


@dataclass(frozen=True, slots=True)
class Told:
    """A move in a story, not yet announced."""

    move: Move
    accuses: bool
    happened: float
    places: tuple[Point, ...]
    before: Hashable
    """The state it was made in."""

    def same(self, other: "Told") -> bool:
        return self.move == other.move and self.accuses == other.accuses


@dataclass(frozen=True, slots=True)
class Story:
    state: Hashable
    memory: Hashable
    cost: float = 0.0
    untold: tuple[Told, ...] = ()
    misfit: float = 0.0

    @property
    def doubt(self) -> float:
        return self.cost + self.misfit


class Beam:
    def __init__(self, rules: Rules[Any], reader: Reader[Any, Any], state: Hashable, memory: Hashable) -> None:
        self._rules = rules
        self._reader = reader
        self._stories = [Story(state, memory)]

    @property
    def best(self) -> Story:
        return self._stories[0]

    def explain(self, clue: Evidence, scene: Scene) -> None:
        """Let every story account for a clue, and keep the likeliest."""
        grown: list[Story] = []
        for story in self._stories:
            accounts = self._reader.explain(story.state, story.memory, clue, scene)
            grown += (
                filter(None, (self._extend(story, account, clue.t) for account in accounts)) if accounts else [story]
            )
        if len(grown) == 1 and not isinstance(clue, Looked):
            self._stories = grown  # Nothing to rank it against, and nothing is announced before the next look.
            return
        if len(grown) > 1:
            cheapest_last = sorted(grown, key=lambda story: -story.cost)
            grown = list({(story.state, story.memory): story for story in cheapest_last}.values())
        ranked = sorted((self._fitted(story, scene) for story in grown or self._stories), key=lambda s: s.doubt)
        self._stories = [story for story in ranked[:WIDTH] if story.doubt <= ranked[0].doubt + SPREAD]

    def settle(self, account: Explanation[Any], t: float) -> None:
        """Go on with the best story alone, extended by an account that accuses nobody."""
        self._stories = [self._extend(self.best, replace(account, proven=False), t) or self.best]

    def rivals(self) -> list[Story]:
        """The good stories that do not have the best one's next move."""
        told = self.best.untold[0]
        limit = self.best.doubt + (FOUL_MARGIN if told.accuses else MOVE_MARGIN)
        return [s for s in self._stories if s.doubt < limit and not (s.untold and s.untold[0].same(told))]

    def tell(self) -> Told:
        """Take the best story's next move as fact, and let go of the stories that have fallen well behind."""
        told = self.best.untold[0]
        self._stories = [
            replace(story, untold=story.untold[1:])
            for story in self._stories
            if story.untold and story.untold[0].move == told.move and story.cost < self.best.cost + FOUL_COST
        ]
        return told

    def _fitted(self, story: Story, scene: Scene) -> Story:
        misfit = self._reader.misfit(story.state, story.memory, scene)
        return story if misfit == story.misfit else replace(story, misfit=misfit)

    def _extend(self, story: Story, account: Explanation[Any], t: float) -> Story | None:
        state, cost, untold = story.state, story.cost + account.cost, story.untold
        for move in account.moves:
            try:
                outcome = self._rules.apply(state, move)
            except ImpossibleMove:
                return None
            fouls = len(outcome.fouls)
            cost += FOUL_COST * fouls
            untold += (Told(move, account.proven and fouls > 0, t, account.places, state),)
            state = outcome.state
        return Story(state, account.memory, cost, untold)
