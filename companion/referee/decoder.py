"""Keeps the likeliest stories of a game as the evidence comes in. It knows no game."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import chain

from companion.contracts.table import Lapse
from companion.referee import survey
from companion.referee.explaining import Explaining
from companion.referee.fit import Fit
from companion.referee.history import Claim, History
from companion.referee.hunches import hunches
from companion.referee.moment import Moment
from companion.referee.places import Places
from companion.referee.sensor import HABITS, Sensor, cost
from companion.referee.sights import Sight
from companion.referee.story import Loose, Story
from companion.referee.visits import Visits, holding
from vision.evidence import Carried, Evidence, Gap, Reached

WIDTH = 12
"""Stories kept. Raising it survives longer muddles and costs time."""
TABLES = 3
"""How many of them may differ only in where the cards are."""
SURVIVES, RELEVANT = 0.5, 0.08
"""The chances that a dropped story would outlive the next sight, and would make a given foul fair."""
SPREAD = 9.0
"""A story that costs this much more than the best is dropped. It must be well over the margin for a verdict."""
CONTENDERS, CONTENDING = 6, 5.5
"""So many stories, this close to the best, are searched for moves that nothing showed."""
SECOND_THOUGHTS, ACCUSED = 10, 4
"""How many such moves are tried before a sight that surprises, and how many times more if it looks like a foul."""
SURPRISE = 3.0
"""A story that pays more for a sight is asked whether it missed a move. Raising it saves time."""
HUNCH = 4.5
"""The most that a story pays for a move which only visits speak for. Dearer ones wait for a surprise."""
RETRACTION = 3.0
"""By how much a story must beat those that hold all that was announced. Twice as much if it lacks a verdict."""
UNHEARD = 0.3
"""The share of that for a story that differs only in what had no event."""
QUIET_S, BUSY_S = 0.55, 1.5
"""Visits are weighed by themselves once there has been no other for the first time, or at most after the second."""
PAUSE_S, LONG_PAUSE_S = 2.5, 5.0
"""Most steps of one move follow each other within the first time, and nearly all within the second."""
CALM_S = 0.7
"""How long a table must lie unchanged to be taken as it lies."""
ADRIFT_COST_PER_S, ADRIFT_MOST = 1.5, 6.0
"""People who sort or sweep cards keep at it, so a table that lies still speaks for a game."""
RECALL = 24
"""Moves. What was worked out for those further back is let go."""
MOVE_S = 3.0
"""About how often a move is made."""


class Decoder:
    def __init__(self, places: Places, sensor: Sensor, story: Story) -> None:
        self._places, self._sensor = places, sensor
        self._visits = Visits(places, sensor)
        self._fit = Fit(places, story.history.model.faces, sensor)
        self._changed = self._taken = places.t
        self._hunch: tuple[float, float] | None = None
        """When the first and the last of the visits that are yet to be weighed came."""
        self.surprise = 0.0
        """What the last change cost the best story, its fouls apart."""
        self.restart(story)

    def restart(self, story: Story) -> None:
        """Go on with one story alone, all of which counts as announced."""
        self.stories = [story]
        """The best first."""
        self.told = story.history
        self._claims: dict[History, tuple[float, Counter[Claim]]] = {}
        self._surveyed = False
        self._dropped = SPREAD
        """How far behind the best story was that had to be dropped lately."""
        self._blind: dict[Claim, float] = {}

    @property
    def best(self) -> Story:
        return self.stories[0]

    def tell(self, history: History) -> None:
        """This is what has been announced now."""
        for old in history.since(history.length - RECALL)[: -RECALL // 2]:
            old.forget()
        # Who left off long ago would take the table as it lies in place of all that was followed since.
        self.stories = [
            s for s in self.stories if s.adrift is None or s.history.length + 2 >= history.length
        ] or self.stories
        self.told, self._claims = history, {}
        self._blind = {claim: gap for claim, gap in self._blind.items() if claim in self.claims(self.best)}

    def doubt(self, story: Story) -> float:
        now = self._places.t
        if story.adrift is not None:
            return story.cost + min(max(now - self._changed - CALM_S, 0.0) * ADRIFT_COST_PER_S, ADRIFT_MOST)
        return story.cost + story.owed(now) if story.loose or story.fumble else story.cost

    def unthought(self, claim: Claim) -> float:
        """How far behind a story might be that would have explained a claim away, had there been room for it."""
        return self._blind.get(claim, self._dropped) + cost(RELEVANT)

    def agrees(self, story: Story) -> bool:
        """Whether it holds all that was announced."""
        return not self._untold(story.history)[0]

    def claims(self, story: Story) -> Counter[Claim]:
        """What it would say that has not been said."""
        return self._untold(story.history)[1]

    def hear(self, clue: Evidence) -> None:
        if isinstance(clue, Reached | Carried):
            self._visits.add(clue)
            self._expect(clue.t)
        if isinstance(clue, Carried) and self._visits.is_first_read(clue):
            refund = cost(self._sensor.flight_read / self._sensor.flight_idle)
            self.stories = [story if story.adrift is None else story.spend(refund) for story in self.stories]
        elif isinstance(clue, Gap):
            followed = max(math.exp(-(((clue.t - clue.since) / MOVE_S) ** 2) / 2), HABITS.wait_for_picture)
            kept = (story if story.adrift is not None else story.spend(cost(followed)) for story in self.stories)
            self._keep([*kept, self._leave_off(1 - followed)])
            self._changed, self._surveyed = clue.t, False

    def see(self, sight: Sight) -> None:
        if sight.stirred:
            self._visits.stir(sight)
            self._expect(self._places.t - QUIET_S)
        concerned = [s for s in self.stories if s.adrift is None and (sight.changed or sight.place in s.unchecked)]
        others = [story for story in self.stories if story not in concerned]
        moment = self._moment()
        if sight.changed:
            over = self.told.is_won
            rummage = self._rummage(sight)
            left_off = self._leave_off(HABITS.pack_up if over else HABITS.leave_off)
            others = [story.spend(rummage) for story in (*others, left_off)]
            self._changed, self._surveyed = self._places.t, False
        elif not concerned:
            return
        moment.limit = min(map(self.doubt, others), default=math.inf) + SPREAD
        explain = Explaining(moment, sight)
        grown = {story: self._gather(moment, explain(story)) for story in concerned}
        likeliest = {
            story: min(grown[story], key=self.doubt, default=None) for story in self._contenders() if story in grown
        }
        surprised = {
            story: best for story, best in likeliest.items() if sight.changed and self._is_surprise(story, best)
        }
        before = self.doubt(self.best) - self.best.history.fouls
        self._keep([*others, *chain(*grown.values()), *self._second_thoughts(moment, surprised, explain)])
        if sight.changed:
            self.surprise = self.doubt(self.best) - self.best.history.fouls - before
            self._dropped = min(self._dropped + cost(SURVIVES), SPREAD + SURPRISE - self.surprise, SPREAD)
        if any(loose.pick for loose in self.best.loose):
            self._expect(self._places.t)

    def wait(self) -> None:
        """Time has passed, and all that was to be seen has been."""
        now, stories = self._places.t, self.stories
        if self._hunch and (now >= self._hunch[1] + QUIET_S or now >= self._hunch[0] + BUSY_S):
            stories, self._hunch = [*stories, *self._hunches(self._hunch[0] - 2 * QUIET_S)], None
        adrift = next((story for story in stories if story.adrift is not None), None)
        if adrift and not self._surveyed and now >= self._changed + CALM_S:
            self._surveyed = True
            stories = [*stories, *survey.adopted(self._places, self._fit, adrift)]
        if any(map(self._lapses, stories)):
            stories = [lapsed for story in stories for lapsed in self._lapsed(story)]
        if stories is not self.stories or adrift or any(story.owed(now) for story in stories):
            self._keep(map(self._aged, stories))

    def adopt(self) -> Story | None:
        return min(survey.adopted(self._places, self._fit, self.best), key=self.doubt, default=None)

    def _rummage(self, sight: Sight) -> float:
        """What a change costs a story that follows no game. Hands make it too, so visits count as in any other."""
        back = self._places.gaps[-1].until if self._places.gaps else -math.inf
        if sight.place.seen < back and self._places.t < back + BUSY_S:  # It changed while there was no picture.
            return cost(HABITS.unlooked)
        here = min((opening.cost for opening in self._visits.at(sight.place, shows=True)), default=0.0)
        if sight.shows.bare or sight.shows.nothing:
            self._taken = self._places.t
            return here
        fetched = self._visits.fetch() if self._taken < self._places.t - MOVE_S else 0.0
        return cost(HABITS.rummage) + here + fetched

    def _hunches(self, since: float) -> list[Story]:
        """The stories with a carry that visits or flights speak for, though no place has shown it."""
        moment, grown, fouled = self._moment(), list[Story](), dict[Story, Story | None]()
        ceiling = self.doubt(self.best) + SPREAD
        for story in self._contenders():
            moment.limit = min(self.doubt(story) + HUNCH, ceiling)
            own = list(hunches(moment, story, since))
            best = min(own, key=self.doubt, default=story)
            if best.history.fouls > story.history.fouls and self.doubt(best) < self.doubt(story) + HUNCH / 2:
                fouled[story] = best
            grown += own
        moment.limit = ceiling
        return grown + self._second_thoughts(moment, fouled, lambda story: hunches(moment, story, since))

    def _is_surprise(self, story: Story, best: Story | None) -> bool:
        """Whether a story took a foul, or something else unlikely, to explain a sight."""
        if best is None or self.doubt(best) > self.doubt(story) + SURPRISE:
            return True
        return any(claim.event == "foul" for claim in self.claims(best))

    def _second_thoughts(
        self, moment: Moment, surprised: Mapping[Story, Story | None], go_on: Callable[[Story], Iterable[Story]]
    ) -> list[Story]:
        """The stories in which a fair move went unseen before what surprised. That keeps the visits which it took."""
        limit, earlier = moment.limit, dict[Hashable, Story]()
        moment.limit = min(limit - moment.visits.best, self.doubt(self.best) + SPREAD)
        accused = {story for story, after in surprised.items() if after and after.history.fouls > story.history.fouls}
        latest = frozenset(visit.key for visit in self._visits.since(moment.now - BUSY_S))
        for story, after in surprised.items():
            taken = frozenset(after.used if after else ())
            # A foul may have helped itself to the very visit that the fair move needs.
            for kept in {keys.difference(story.used) for keys in (taken, latest if story in accused else taken)}:
                for one in hunches(moment, story.spend(0.0, kept), None):
                    one.used = tuple(key for key in one.used if key not in kept)
                    if one.history.fouls <= story.history.fouls and one.cost <= earlier.get(one.key, one).cost:
                        earlier[one.key] = one
        moment.limit = limit
        likeliest = sorted(earlier.values(), key=self.doubt)[: SECOND_THOUGHTS * (ACCUSED if accused else 1)]
        return [one for story in likeliest for one in self._gather(moment, go_on(story))]

    def _contenders(self) -> list[Story]:
        """The best story of each game before any second best. A verdict's rival is searched as hard as the best is."""
        least, games, verdicts = self.doubt(self.best), set[Hashable](), set[Hashable]()
        firsts, rivals, seconds = list[Story](), list[Story](), list[Story]()
        for story in (story for story in self.stories if story.adrift is None):
            close, voice = self.doubt(story) < least + CONTENDING, self._verdicts(story)
            if voice not in verdicts and (close or not voice >= self._verdicts(self.best)):
                rivals.append(story)
            elif close:
                (seconds if story.game in games else firsts).append(story)
            games.add(story.game)
            verdicts.add(voice)
        return [*rivals, *firsts, *seconds][: max(CONTENDERS, len(rivals))]

    def _verdicts(self, story: Story) -> frozenset[Claim]:
        return frozenset(claim for claim in self.claims(story) if claim.verdict)

    def _gather(self, moment: Moment, stories: Iterable[Story]) -> list[Story]:
        grown = []
        for story in stories:
            moment.limit = min(moment.limit, self.doubt(story) + SPREAD)
            grown.append(story)
        return grown

    def _moment(self) -> Moment:
        return Moment(self._places, self._visits, self._fit, self._sensor, self.told)

    def _expect(self, t: float) -> None:
        self._hunch = (self._hunch[0] if self._hunch else t), t

    def _leave_off(self, chance: float) -> Story:
        story = self.best.spend(self.best.owed(self._places.t) + cost(chance))
        story.adrift = self._places.t
        story.loose, story.fumble, story.unchecked = (), None, {}
        return story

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
                lapsed.notes = lapse.notes
                yield lapsed
        if not lapses:
            yield story

    def _aged(self, story: Story) -> Story:
        """Cards that have been in a hand for too long have been put down somewhere."""
        now = self._places.t
        over = [one for one in story.loose if one.pick and holding(now - one.pick.until, math.inf) > one.most + 4]
        if not over:
            return story
        story = story.spend(sum(one.ahead + one.most for one in over))
        kept = (one for one in story.loose if not (one in over and one.pieces[-1].zone.fleeting))
        story.loose = tuple(Loose(one.pieces, origin=one.origin) if one in over else one for one in kept)
        return story

    def _keep(self, stories: Iterable[Story]) -> None:
        """Merge those that are one, and keep the best. The best with each set of verdicts is never crowded out."""
        doubts = {story: self.doubt(story) for story in stories}
        least = min(doubts.values())
        kept: dict[Hashable, Story] = {}
        games, voiced, dropped = Counter[Hashable](), set[Hashable](), math.inf
        for story in sorted(doubts, key=lambda story: doubts[story] + self._untold(story.history)[0]):
            if doubts[story] > least + SPREAD:
                continue
            verdicts = None if story.adrift is not None else self._verdicts(story)
            game = story.game
            if (len(kept) < WIDTH and games[game] < TABLES) or (verdicts not in voiced and len(kept) < 2 * WIDTH):
                games[game] += kept.setdefault((story.key, verdicts), story) is story
                voiced.add(verdicts)
            elif not games[game]:
                dropped = min(dropped, doubts[story] - least)
        self.stories = list(kept.values())
        for claim in self.claims(self.best):
            self._blind.setdefault(claim, self._dropped)
        if not self._verdicts(self.best):
            self._dropped = min(self._dropped, dropped)

    def _untold(self, history: History) -> tuple[float, Counter[Claim]]:
        """What it costs to take back all that a history lacks, and what it has besides."""
        if history not in self._claims:
            shared = history.shared(self.told)
            claims = Counter(claim for one in history.since(shared.length) for claim in one.claims)
            said = Counter(claim for one in self.told.since(shared.length) for claim in one.claims)
            weights = (2.0 if claim.verdict else 1.0 if claim.event else 0.0 for claim in said - claims)
            weight = max((UNHEARD, *weights)) if shared is not self.told else 0.0
            self._claims[history] = RETRACTION * weight, claims - said
        return self._claims[history]
