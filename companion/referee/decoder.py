"""Grows the stories of a game as the evidence comes in. It knows no game."""

import math
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from itertools import chain

from companion.contracts.table import Lapse
from companion.referee import naming, survey
from companion.referee.beam import CALM_S, SPREAD, Beam
from companion.referee.carries import LATEST_S
from companion.referee.drifting import Drifting
from companion.referee.explaining import Explaining
from companion.referee.fit import Fit
from companion.referee.history import History
from companion.referee.hunches import hunches
from companion.referee.moment import Moment
from companion.referee.places import Places
from companion.referee.sensor import HABITS, Sensor, cost
from companion.referee.sights import Sight
from companion.referee.story import Story
from companion.referee.transit import Loose
from companion.referee.visits import SHOW_S, Visits, holding
from vision.evidence import Carried, Evidence, Gap, Reached

SECOND_THOUGHTS, ACCUSED = 10, 4
"""How many such moves are tried before a sight that surprises, and how many times more if it looks like a foul."""
DEFENDERS, DEFENCE = 3, 5.5
"""How many of a foul's rivals are searched again for a use of the latest visits, and how close that must bring them."""
USUAL_SETBACK = 3.0
"""What a sight may set the best story back without the dropped ones being taken to gain on it."""
SURPRISE = 2.5
"""A story that pays more for a sight is asked whether it missed a move. Raising it saves time."""
FAIR_AFTER_ALL = 1.5
"""The most that a new foul costs in choosing what a sight likeliest was, since a missed move may make it fair."""
HUNCH = 4.5
"""The most that a story pays for a move which only visits speak for. Dearer ones wait for a surprise."""
HALVED = 1.0
"""A story that is this far behind the best may pay half as much for what is unlikely."""
QUIET_S, BUSY_S = 0.55, 1.5
"""Visits are weighed by themselves once there has been no other for the first time, or at most after the second."""
PAUSE_S, LONG_PAUSE_S = 2.5, 5.0
"""Most steps of one move follow each other within the first time, and nearly all within the second."""
LATE_S = 2.0
"""For so long after a held card has cost all that it can, its hand may still lay it down."""
FAR_OFF = 5.0
"""A pile whose place costs more lies plainly before another player."""
MOVE_S = 3.0
"""About how often a move is made."""


class Decoder:
    def __init__(self, places: Places, sensor: Sensor, story: Story) -> None:
        self._places, self._sensor = places, sensor
        self._visits = Visits(places, sensor)
        self._fit = Fit(places, story.history.model.faces, sensor)
        self.beam = Beam(places, self._visits, story)
        self._drifting = Drifting(places, self._visits, sensor, self.beam)
        self._surveyed = False
        self._defended: set[Story] = set()
        self._hunch: tuple[float, float] | None = None
        """When the first and the last of the visits that are yet to be weighed came."""
        self.surprise = 0.0
        """What the last change cost the best story, its fouls apart."""

    def restart(self, story: Story) -> None:
        self.beam.restart(story)
        self._surveyed = False

    def hear(self, clue: Evidence) -> None:
        beam = self.beam
        if isinstance(clue, Reached | Carried):
            self._visits.add(clue)
            self._expect(clue.t)
        if isinstance(clue, Carried) and self._visits.is_first_read(clue):
            refund = self._sensor.flight(lay=True)
            beam.stories = [story if story.adrift is None else story.spend(refund) for story in beam.stories]
        elif isinstance(clue, Gap):
            followed = max(math.exp(-(((clue.t - clue.since) / MOVE_S) ** 2) / 2), HABITS.wait_for_picture)
            kept = (story if story.adrift is not None else story.spend(cost(followed)) for story in beam.stories)
            beam.keep([*kept, self._drifting.leave_off(beam.best, 1 - followed)])
            beam.calm_from, self._surveyed = clue.t + CALM_S, False

    def see(self, sight: Sight) -> None:
        beam = self.beam
        if sight.stirred:
            self._visits.stir(sight)
            self._expect(self._places.t - QUIET_S)
        concerned = [s for s in beam.stories if s.adrift is None and (sight.changed or sight.place in s.unchecked)]
        others = [story for story in beam.stories if story not in concerned]
        moment = self._moment()
        if sight.changed:
            others = self._drifting.see(others, sight)
            beam.calm_from, self._surveyed = self._places.t + CALM_S, False
        elif not concerned:
            return
        moment.limit = min(map(beam.doubt, others), default=math.inf) + SPREAD
        explain = Explaining(moment, sight)
        grown = {story: self._gather(moment, story, explain) for story in concerned}
        likeliest = {story: self._fittest(story, grown[story]) for story in beam.contenders() if story in grown}
        surprised = {
            story: best
            for story, best in likeliest.items()
            if sight.changed and (self._is_surprise(story, best) or self._is_early(story, sight))
        }
        before = beam.doubt(beam.best) - beam.best.history.fouls
        stories, thoughts = [*others, *chain(*grown.values())], self._second_thoughts(moment, surprised, explain)
        least = min(map(beam.doubt, stories), default=math.inf)
        if any(beam.doubt(story) < least for story in thoughts):
            # They have found a move that the others have yet to look for, and must not win for having looked first.
            rest = {story: best for story, best in likeliest.items() if story not in surprised}
            thoughts += self._second_thoughts(moment, rest, explain)
        beam.keep([*stories, *thoughts])
        if sight.changed:
            self.surprise = beam.doubt(beam.best) - beam.best.history.fouls - before
            beam.outlive(self.surprise - USUAL_SETBACK)
        if any(loose.pick and loose.origin is sight.place for story in beam.contenders() for loose in story.loose):
            self._expect(self._places.t)

    def wait(self) -> None:
        """Time has passed, and all that was to be seen has been."""
        beam = self.beam
        now, stories = self._places.t, beam.stories
        self._drifting.wait()
        if self._hunch and (now >= self._hunch[1] + QUIET_S or now >= self._hunch[0] + BUSY_S):
            stories, self._hunch = [*stories, *self._hunches(self._hunch[0] - 2 * QUIET_S)], None
        adrift = next((story for story in stories if story.adrift is not None), None)
        if adrift and not self._surveyed and now >= beam.calm_from:
            self._surveyed = True
            stories = [*stories, *survey.adopted(self._places, self._fit, adrift)]
        if any(map(self._lapses, stories)):
            stories = [lapsed for story in stories for lapsed in self._lapsed(story)]
        if stories is not beam.stories or adrift or any(story.owed(now) or beam.is_over(story) for story in stories):
            beam.keep(map(self._aged, stories))
        if defence := self._defence():
            beam.keep([*beam.stories, *defence])

    def finish(self) -> None:
        """No more will be seen, so a card that has been in a hand for long is not going to land."""
        self.beam.keep(self._aged(story, self._places.t - LATEST_S) for story in self.beam.stories)

    def adopt(self) -> Story | None:
        return min(survey.adopted(self._places, self._fit, self.beam.best), key=self.beam.doubt, default=None)

    def is_far_off(self, seats: Collection[object]) -> bool:
        """Whether the best story has a pile in play, of one of these players, lying before another."""
        best = self.beam.best
        piles = ((heap[-1].zone, place) for place, heap in best.heaps.items() if heap[-1].zone.seat in seats)
        in_play = ((zone, place) for zone, place in piles if not (zone.spread or best.history.is_spent(zone)))
        return any(self._fit.territory(zone.seat, place.pose.at) > FAR_OFF for zone, place in in_play)

    def is_landing(self) -> bool:
        """Whether a hand has just been somewhere that the best story has no use for, so that a card may yet show."""
        return any(visit.key not in self.beam.best.used for visit in self._visits.since(self._places.t - SHOW_S))

    def is_naming(self) -> bool:
        """Whether a face has just been read in flight that may yet prove to be one of the best story's unread cards."""
        return self._hunch is not None and bool(self._moment().turned_up(self.beam.best))

    def hangs_on_a_look(self, history: History, since: float) -> bool:
        return naming.hangs_on_a_look(self._fit, self.beam.best, history, since)

    def _hunches(self, since: float) -> list[Story]:
        """The stories with a carry that visits or flights speak for, though no place has shown it."""
        beam = self.beam
        moment, grown, fouled = self._moment(), list[Story](), dict[Story, Story | None]()
        ceiling = beam.doubt(beam.best) + SPREAD
        for story in beam.contenders():
            moment.limit = min(beam.doubt(story) + self._leeway(story, HUNCH), ceiling)
            named = list(naming.in_flight(moment, story))
            own = [*named, *(one for start in (story, *named) for one in hunches(moment, start, since))]
            # A foul that is behind now takes the lead if no card lands, and by then it is too late to look.
            if accusing := [one for one in own if one.history.fouls > story.history.fouls]:
                fouled[story] = min(accusing, key=beam.doubt)
            grown += own
        moment.limit = ceiling
        return grown + self._second_thoughts(moment, fouled, lambda story: hunches(moment, story, since))

    def _defence(self) -> list[Story]:
        """The best stories without a foul that the best one has, each with any fair move that went unseen."""
        beam = self.beam
        fouls = beam.fouls(beam.best)
        if not fouls:
            return []
        rivals = [story for story in beam.stories if story.adrift is None and not fouls <= beam.claims(story).keys()]
        unheard, self._defended = set(rivals[:DEFENDERS]) - self._defended, set(rivals)
        moment = self._moment()
        moment.limit = beam.doubt(beam.best) + DEFENCE
        grown = ((story, one) for story in rivals if story in unheard for one in hunches(moment, story, None))
        fair = ((story, one) for story, one in grown if one.history.fouls <= story.history.fouls)
        return [one for story, one in fair if beam.doubt(one) < beam.doubt(story)]

    def _fittest(self, story: Story, grown: Iterable[Story]) -> Story | None:
        """What a sight most likely was, if a move that went unseen could make any foul fair."""
        fouls = story.history.fouls + FAIR_AFTER_ALL
        return min(grown, key=lambda one: self.beam.doubt(one) - max(one.history.fouls - fouls, 0.0), default=None)

    def _is_surprise(self, story: Story, best: Story | None) -> bool:
        """Whether a story took a foul, or something else unlikely, to explain a sight."""
        beam = self.beam
        if best is None or beam.fouls(best):
            return True
        # Visits show that a card was carried, and not what for, so what they paid back is left out.
        repaid = self._visits.worth * len(set(best.used).difference(story.used))
        return beam.doubt(best) - beam.doubt(story) + repaid > SURPRISE

    def _is_early(self, story: Story, sight: Sight) -> bool:
        """Whether a new face shows from under a cover before the visits are weighed that may have put it there."""
        heap = story.at(sight.place)
        return bool(self._hunch and heap and not heap[-1].up and self._fit.strays(heap, sight.shows))

    def _second_thoughts(
        self, moment: Moment, surprised: Mapping[Story, Story | None], go_on: Callable[[Story], Iterable[Story]]
    ) -> list[Story]:
        """The stories in which a fair move went unseen before what surprised. That keeps the visits which it took."""
        beam = self.beam
        limit, earlier = moment.limit, dict[Hashable, Story]()
        ceiling = min(limit - moment.visits.best, beam.doubt(beam.best) + SPREAD)
        accused = {story for story, after in surprised.items() if after and after.history.fouls > story.history.fouls}
        latest = frozenset(visit.key for visit in self._visits.since(moment.now - BUSY_S))
        for story, after in surprised.items():
            moment.limit = min(ceiling, beam.doubt(story) + self._leeway(story, SPREAD))
            taken = frozenset(after.used if after else ())
            # A foul may have helped itself to the very visit that the fair move needs.
            for kept in {keys.difference(story.used) for keys in (taken, latest if story in accused else taken)}:
                for one in hunches(moment, story.spend(0.0, kept), None):
                    one.used = tuple(key for key in one.used if key not in kept)
                    if one.history.fouls > story.history.fouls:
                        continue
                    key = one.key, beam.verdicts(one)
                    if one.cost <= earlier.get(key, one).cost:
                        earlier[key] = one
        moment.limit = limit
        likeliest = sorted(earlier.values(), key=beam.doubt)[: SECOND_THOUGHTS * (ACCUSED if accused else 1)]
        return [one for story in likeliest for one in self._gather(moment, story, go_on)]

    def _gather(self, moment: Moment, story: Story, go_on: Callable[[Story], Iterable[Story]]) -> list[Story]:
        """The ways in which a story goes on. The further behind it is, the fewer but its likeliest are worth making."""
        grown, limit, leeway = [], moment.limit, self._leeway(story, SPREAD)
        for one in go_on(story):
            doubt = self.beam.doubt(one)
            limit, moment.limit = min(limit, doubt + SPREAD), min(moment.limit, doubt + leeway)
            grown.append(one)
        moment.limit = limit
        return grown

    def _leeway(self, story: Story, most: float) -> float:
        return most / (1 + max(self.beam.doubt(story) - self.beam.doubt(self.beam.best), 0.0) / HALVED)

    def _moment(self) -> Moment:
        return Moment(self._places, self._visits, self._fit, self._sensor, self.beam.told)

    def _expect(self, t: float) -> None:
        self._hunch = (self._hunch[0] if self._hunch else t), t

    def _lapses(self, story: Story) -> list[Lapse]:
        pause = self._places.t - story.last.happened
        if pause < PAUSE_S or story.adrift is not None or any(one.pick for one in story.loose):
            return []
        return story.history.lapses(story.notes, pause >= LONG_PAUSE_S)

    def _lapsed(self, story: Story) -> Iterator[Story]:
        """A story goes on with what its table model makes of a pause."""
        lapses = self._lapses(story)
        for lapse in lapses:
            if history := story.history.after(lapse.moves):
                lapsed = story.spend(cost(lapse.prior))
                lapsed.advance(history, story.last)
                lapsed.add(lapse.overlooked)
                lapsed.notes = lapse.notes
                yield lapsed
        if not lapses:
            yield story

    def _aged(self, story: Story, picked_by: float = -math.inf) -> Story:
        """Cards that have been in a hand for too long have been put down somewhere."""
        now = self._places.t
        over = [
            one
            for one in story.loose
            if one.pick and (one.pick.until < picked_by or holding(now - one.pick.until - LATE_S, math.inf) > one.most)
        ]
        if not over:
            return story
        story = story.spend(sum(one.ahead + one.most for one in over))
        kept = (one for one in story.loose if not (one in over and one.pieces[-1].zone.fleeting))
        story.loose = tuple(Loose(one.pieces, origin=one.origin) if one in over else one for one in kept)
        return story
