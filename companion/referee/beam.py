"""The stories that are kept, how they rank, and what each would say that has not been announced."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable

from companion.referee.history import Claim, History
from companion.referee.places import Places
from companion.referee.sensor import HABITS, cost
from companion.referee.story import Story
from companion.referee.untold import Untold, compare
from companion.referee.visits import Visits

WIDTH = 60
"""Stories kept. Raising it survives longer muddles and costs time."""
RIVALS = 30
"""How many are kept at least that lack a foul of the best. One alone would soon fall behind, however right it is."""
TABLES = 12
"""How many of them may differ only in where the cards are."""
SURVIVES, RELEVANT = 0.5, 0.08
"""The chances that a dropped story would outlive the next sight, and would make a given foul fair."""
SPREAD = 10.5
"""A story that costs this much more than the best is dropped. It must be well over the margin for a verdict."""
CONTENDING = 8.5
"""Stories this close to the best are searched for moves that nothing showed."""
HEDGE = 1.0
"""By how much a story must beat another for each cheer more. A cheer can be made up later, and not unsaid."""
CALM_S = 0.7
"""How long a table must lie unchanged to be taken as it lies."""
ADRIFT_COST_PER_S, ADRIFT_MOST = 1.5, 6.0
"""People who sort or sweep cards keep at it, so a table that lies still speaks for a game."""
THINKING_S, OVER_COST_PER_S = 3.0, 0.8
"""A table that lies still for longer speaks for a story that has a winner, by this much a second."""
SHOCK = 13.0
"""A story that suddenly loses more may be wrong. It is over the spread, since the camera's slips cost every story."""
UPKEEP_PER_S = 0.5
"""What the right story may lose in a second for no reason, as while cards come from hidden hands and earn nothing."""
RECALL = 24
"""Moves. From so far back, what was worked out for branches that no story took is let go."""


class Beam:
    def __init__(self, places: Places, visits: Visits, story: Story) -> None:
        self._places, self._visits = places, visits
        self.calm_from = places.t + CALM_S
        """When the table will have lain still, if nothing else changes."""
        self._ending: float | None = None
        """How much it speaks for a winner that the film has ended."""
        self.restart(story)

    def restart(self, story: Story) -> None:
        """Go on with one story alone, all of which counts as announced."""
        self.stories = [story]
        """The best first."""
        self.told = story.history
        self._untolds: dict[History, Untold] = {}
        self._guesses: dict[History, float] = {}
        """The moves that were announced in doubt and still have a rival, each with its last lead."""
        self._dropped = SPREAD
        """How far behind the best story was that had to be dropped lately."""
        self._blind: dict[Claim, float] = {}
        self._lowest, self.shaken = math.inf, -math.inf
        """The least that the best story has cost, and when it last had a shock."""

    @property
    def best(self) -> Story:
        return self.stories[0]

    def tell(self, history: History) -> None:
        """This is what has been announced now."""
        for old in history.since(history.length - RECALL)[:1]:
            old.forget({story.history for story in self.stories})
        # Who left off long ago would take the table as it lies in place of all that was followed since.
        self.stories = [
            s for s in self.stories if s.adrift is None or s.history.length + 2 >= history.length
        ] or self.stories
        self.told, self._untolds = history, {}
        self._blind = {claim: gap for claim, gap in self._blind.items() if claim in self.claims(self.best)}

    def guess(self, told: History) -> None:
        """A move has been announced though another account was close."""
        self._guesses[told] = 0.0

    def look_back(self, margin: float) -> None:
        """A guess's rival speaks for itself while it is kept. One that goes while it is close may have been right."""
        for told, last in list(self._guesses.items()):
            rivals = [story for story in self.stories if told.claims[0] in self._untold(story.history).lacks]
            if rivals:
                self._guesses[told] = min(map(self.doubt, rivals)) - self.doubt(self.best)
            else:
                del self._guesses[told]
                if last < margin:
                    self.note_unsure(told)

    def note_unsure(self, told: History) -> None:
        """The stories that hold an announced move remember that it was never borne out."""
        if move := told.move:
            foul = bool(told.accusations)
            self.stories = [s.unsure_of(move, foul) if s.history.shared(told) is told else s for s in self.stories]

    def doubt(self, story: Story) -> float:
        now = self._places.t
        if story.adrift is not None:
            return story.cost + min(max(now - self.calm_from, 0.0) * ADRIFT_COST_PER_S, ADRIFT_MOST)
        doubt = story.cost + story.owed(now) if story.loose or story.fumbles else story.cost
        if self.is_over(story):
            if self._ending is not None:
                return doubt - self._ending
            return doubt - min((now - self.calm_from - THINKING_S) * OVER_COST_PER_S, cost(HABITS.long_think))
        return doubt

    @property
    def is_still(self) -> bool:
        """Whether the table has lain so for longer than players usually think."""
        return self._places.t > self.calm_from + THINKING_S

    def is_over(self, story: Story) -> bool:
        return story.history.is_won and (self.is_still or self._ending is not None)

    def run_out(self) -> None:
        """The end of a film counts as a long pause, and as more if play stood still in the middle of a turn."""
        last = self.best.history
        in_turn = self.is_still and last.rules.view(last.state).turn in last.seats
        self._ending = cost(HABITS.long_think * HABITS.stop_in_turn**in_turn)

    def within(self, margin: float) -> list[Story]:
        """The stories that are closer to the best than this."""
        limit = self.doubt(self.best) + margin
        return [story for story in self.stories if self.doubt(story) < limit]

    def unthought(self, claim: Claim) -> float:
        """How far behind a story might be that would have explained a claim away, had there been room for it."""
        return self._blind.get(claim, self._dropped) + cost(RELEVANT)

    def outlive(self, setback: float) -> None:
        """Stories that were dropped missed a sight too. They gain whatever it set the best one back."""
        self._dropped = min(self._dropped + cost(SURVIVES), SPREAD - setback, SPREAD)

    def agrees(self, story: Story) -> bool:
        """Whether it holds all that was announced."""
        return not self._untold(story.history).retraction

    def claims(self, story: Story) -> Counter[Claim]:
        """What it would say that has not been said."""
        return self._untold(story.history).claims

    def verdicts(self, story: Story) -> frozenset[Claim]:
        return self._untold(story.history).verdicts

    def fouls(self, story: Story) -> set[Claim]:
        return {claim for claim in self.claims(story) if claim.event == "foul"}

    def contenders(self) -> list[Story]:
        """One that is not searched falls behind with each move that nothing shows, however right it is."""
        return [story for story in self.within(CONTENDING) if story.adrift is None]

    def keep(self, stories: Iterable[Story]) -> None:
        """Merge those that are one, and keep the best. The best with each set of verdicts is never crowded out."""
        doubts = {story: self.doubt(story) for story in stories}
        least = min(doubts.values())
        kept: list[Story] = []
        games, voiced, dropped = Counter[Hashable](), set[Hashable](), math.inf
        same = defaultdict[Hashable, list[Story]](list)
        ranks = {story: doubt + self._handicap(story) for story, doubt in doubts.items() if doubt <= least + SPREAD}
        fresh = self._visits.fresh()

        def outdoes(other: Story, story: Story) -> bool:
            """Of two with one table, the worse matters only as a verdict's rival, or for visits that it has left."""
            left = sum(key in other.used and key not in story.used for key in fresh)
            ahead = ranks[other] + left * self._visits.worth <= ranks[story]
            return ahead and self.verdicts(other) <= self.verdicts(story)

        ranked = sorted(ranks, key=ranks.__getitem__)
        fouls, rivals = self.fouls(ranked[0]), 0
        for story in ranked:
            game, own = story.game, self.verdicts(story)
            voice, is_rival = (game is None, own), not fouls <= own
            room = len(kept) < WIDTH or (is_rival and rivals < RIVALS)
            if (room and games[game] < TABLES) or (voice not in voiced and len(kept) < 2 * WIDTH):
                ahead = same[story.key]
                if not any(outdoes(other, story) for other in ahead):
                    ahead.append(story)
                    kept.append(story)
                    games[game] += 1
                    voiced.add(voice)
                    rivals += is_rival
            elif not games[game]:
                dropped = min(dropped, doubts[story] - least)
        self.stories = kept
        self._note_setback(doubts[self.best] - self.best.history.fouls)
        for claim in self.claims(self.best):
            self._blind.setdefault(claim, self._dropped)
        if not self.verdicts(self.best):
            self._dropped = min(self._dropped, dropped)

    def _note_setback(self, doubt: float) -> None:
        """Play that is followed costs little. Where it suddenly costs much, the right story may have been dropped."""
        doubt -= UPKEEP_PER_S * self._places.t
        if doubt > self._lowest + SHOCK:
            self._lowest, self.shaken = doubt, self._places.t
        self._lowest = min(self._lowest, doubt)

    def _handicap(self, story: Story) -> float:
        untold = self._untold(story.history)
        if story.adrift is not None and story.history.is_won:  # A cheer that is held back now is never made up.
            return untold.taken_back + HEDGE * bool(untold.verdicts)
        return untold.retraction + HEDGE * untold.cheers * (not self.is_over(story))

    def _untold(self, history: History) -> Untold:
        if history not in self._untolds:
            self._untolds[history] = compare(history, self.told)
        return self._untolds[history]
