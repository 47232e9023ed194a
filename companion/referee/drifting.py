"""The stories that follow no game: cards are being set out, sorted or packed up, or play has got away from the rest."""

import math
from collections.abc import Iterator, Sequence

from companion.referee.beam import THINKING_S, Beam
from companion.referee.places import Places
from companion.referee.sensor import HABITS, Sensor, cost
from companion.referee.sights import Sight
from companion.referee.story import Deed, Story
from companion.referee.visits import LEAN_S, Visits

SELDOM_GIVEN_UP = 2.0
"""Giving up is priced this much too low, so that packing up soon passes for no move. A win is let off as much."""
HEAP_MM = 60.0
"""Cards that are swept together land this near each other."""
BACK_S = 1.5
"""What changed while there was no picture shows within this time of its coming back."""


class Drifting:
    def __init__(self, places: Places, visits: Visits, sensor: Sensor, beam: Beam) -> None:
        self._places, self._visits, self._sensor, self._beam = places, visits, sensor, beam
        self._lull = -math.inf
        """When the table last began to lie still for as long as players think. Hands may have stirred it before."""

    def wait(self) -> None:
        if self._beam.is_still:
            self._lull = self._places.t - THINKING_S

    def see(self, adrift: Sequence[Story], sight: Sight) -> list[Story]:
        """After a change: the stories that were adrift, and those that leave off now."""
        leaving = (self._rummaged(story, sight) for story in (*self._packed_up(), self._broken_off()))
        return [*self._drifted(adrift, sight), *leaving]

    def leave_off(self, story: Story, chance: float) -> Story:
        story = story.spend(story.owed(self._places.t) + cost(chance))
        story.adrift, story.last = self._places.t, story.last._replace(places=())
        story.loose, story.fumbles, story.unchecked = (), (), {}
        return story

    def _drifted(self, adrift: Sequence[Story], sight: Sight) -> Iterator[Story]:
        """How cards are swept together says nothing of the game before, so it costs all who have left off the same."""
        if first := min(adrift, key=lambda story: story.cost, default=None):
            after = self._rummaged(first, sight)
            for story in (story.spend(after.cost - first.cost) for story in adrift):
                story.used, story.last = after.used, after.last
                yield story

    def _packed_up(self) -> list[Story]:
        """People pause and then pack up when somebody has won, which speaks for a win that was in doubt."""
        beam = self._beam
        close = beam.within(cost(_giving_up(beam.best) / HABITS.pack_up) + SELDOM_GIVEN_UP)
        won = (story for story in close if story.history.is_won)
        if not beam.told.is_won:
            won = (story for story in won if story.adrift is None and story.deeds[-1].picked < self._lull)
        if (story := next(won, None)) is None:
            return []
        behind = story.cost + story.owed(self._places.t) - beam.doubt(beam.best)
        return [self.leave_off(story.spend(-min(max(behind, 0.0), SELDOM_GIVEN_UP)), HABITS.pack_up)]

    def _broken_off(self) -> Story:
        """A game that is given up, as at bedtime, first stands still. Hardly any such goes on afterwards."""
        best = self._beam.best
        given_up = best.adrift is None and best.last.happened < self._lull
        chance = _giving_up(best) if given_up else HABITS.leave_off
        story = self.leave_off(best, chance)
        story.resuming += cost(HABITS.leave_off / chance)
        return story

    def _rummaged(self, story: Story, sight: Sight) -> Story:
        """Hands made the change, so visits and flights count once."""
        back = self._places.gaps[-1].until if self._places.gaps else -math.inf
        if sight.place.seen < back and self._places.t < back + BACK_S:  # It changed while there was no picture.
            return story.spend(cost(HABITS.unlooked))
        now, taken = self._places.t, sight.shows.bare or sight.shows.nothing
        if taken and sight.place.shows.nothing:
            return story
        at, heap = sight.place.pose.at, story.last.places
        swept = any(math.dist(at, other) < HEAP_MM for other in heap)
        price = 0.0 if taken else cost(HABITS.sweep if swept else HABITS.rummage)
        story = story.spend(price).visit(openings := self._visits.at(sight.place, shows=True))
        reads = (one for one in self._visits.flights if one.number in sight.shows.faces and one.t > now - LEAN_S)
        if keys := [one.key for one in reads if not (one.lay or one.key in story.used)]:
            story = story.spend(self._sensor.flight(lay=False), keys)
        if not taken and story.last_picked < now - LEAN_S:  # No place has shown where this card came from.
            story = story.visit(self._visits.fetches(openings))
        story.last = Deed(now if taken else -math.inf, now, heap if taken else (at,))
        return story


def _giving_up(story: Story) -> float:
    history = story.history
    run_out = any(zone.endless and history.is_spent(zone) for zone in history.model.holdings(history.state))
    return HABITS.give_up_dry if run_out else HABITS.give_up
