"""Follows one game: what to announce of the best story, and what to take back."""

import math
from collections.abc import Hashable, Iterable
from typing import Any

from companion.contracts.rulebook import Rules
from companion.contracts.table import TableModel
from companion.referee import survey
from companion.referee.asking import Asking
from companion.referee.bafflement import Bafflement
from companion.referee.calls import Call, Layout, Played, Revised
from companion.referee.decoder import Decoder
from companion.referee.history import History
from companion.referee.patience import Patience
from companion.referee.places import Places
from companion.referee.proof import MOVE_MARGIN, Proof
from companion.referee.sensor import HABITS, Sensor, cost
from companion.referee.sights import Sight
from companion.referee.story import BYSTANDER, Story
from companion.referee.visits import CARRY_S
from vision.evidence import Evidence, Looked

START_MARGIN = 3.5
"""By how much a game must beat every story that is adrift before it starts. A wrong start finds fouls in sorting."""
PACKING_S = 3.0
"""How long cards must have been swept together before that settles a win."""
REVISE_S = 1.5
"""How long a story that disagrees with what was announced must lead."""
UNDONE = 3
"""How many moves one Undo is looked for among."""


class Umpire:
    def __init__(
        self, rules: Rules[Any], model: TableModel[Any], places: Places, sensor: Sensor,
        stored: tuple[Hashable, Layout] | None = None,
    ) -> None:  # fmt: skip
        self._rules, self._model, self._places = rules, model, places
        state, layout = stored or (rules.start(), {})
        story = survey.anchored(places, History(rules, model, state), layout, {})
        story.adrift = places.t
        self._decoder = Decoder(places, sensor, story)
        self._beam = self._decoder.beam
        self._begun = stored is not None
        self._agreed = places.t
        """When the best story last held all that was announced."""
        self._spoke = places.t
        """When a move was last announced."""
        self._asking, self._bafflement = Asking(places, self._beam), Bafflement(self._decoder)
        self._proof = Proof(places, self._decoder)
        self._patience = Patience(places, self._decoder, self._proof)

    @property
    def lost(self) -> bool:
        return self._bafflement.lost and not self._beam.told.is_won

    def see(self, clue: Evidence, sights: Iterable[Sight]) -> list[Call]:
        """Take a clue, and for a look what it showed."""
        self._decoder.hear(clue)
        if not isinstance(clue, Looked):
            return []
        for sight in sights:
            self._decoder.see(sight)
            self._asking.see(sight)
            if self._begun:
                self._bafflement.see(sight)
        self._decoder.wait()
        self._beam.look_back(MOVE_MARGIN)
        calls = [*self._revise(), *self._announce(patient=True)]
        return [*calls, *self._asking.ask()] if self._begun else calls

    def flush(self, *, ran_out: bool = False) -> list[Call]:
        """Announce what the best story still holds, with no foul that is in doubt. A win waits for no lead."""
        beam = self._beam
        if ran_out:
            beam.run_out()
        self._decoder.finish()
        overlooked = beam.best.history.is_won and not (beam.told.is_won or beam.agrees(beam.best))
        return [*([self._revision()] if overlooked else self._revise()), *self._announce(patient=False)]

    def close(self) -> list[Call]:
        """The game's cards have gone."""
        return [*self.flush(), *self._asking.close()]

    def take_table(self) -> list[Call]:
        calls, beam = self.flush(), self._beam
        if beam.best.history is beam.told and (story := self._decoder.adopt()):
            calls += [self._played(story, one, excused=True) for one in story.history.since(beam.told.length)]
            self._decoder.restart(story)
        return calls

    def correct(self, state: Hashable) -> None:
        best, told = self._beam.best, self._beam.told
        story = survey.anchored(self._places, History(self._rules, self._model, state), survey.layout(best), best.sites)
        made = told.since(told.length - UNDONE)
        befores = [one.before and one.before.state for one in made]
        at = next((at for at in reversed(range(len(made))) if befores[at] == state), None)
        undone = () if at is None else tuple(one.move for one in made[at:] if one.move)
        lying = {
            place
            for place, heap in story.heaps.items()
            if heap[-1].zone == BYSTANDER and place in best.heaps and best.heaps[place][-1].zone != BYSTANDER
        }
        story.used, story.notes, self._begun = best.used, self._model.lasting(best.notes), True
        self._decoder.restart(story)
        self._asking.undone(undone, lying)
        if undone and lying and (again := story.history.after(undone)):
            # If play goes on with the card where it was, the key was a slip.
            rival = survey.anchored(self._places, again, survey.layout(best), best.sites)
            rival.used, rival.notes, rival.deeds = best.used, story.notes, best.deeds[-again.length :]
            self._beam.stories.append(rival.spend(cost(HABITS.stray_undo)))

    def problems(self) -> list[str]:
        """What keeps the game from beginning."""
        if self._begun:
            return []
        return list(self._model.problems(list(survey.find(self._places, self._beam.best).values())))

    def is_new_game(self) -> bool:
        """Whether this game's cards have gone, and the table is ready for another or starting one."""
        best = self._beam.best
        if not survey.is_cleared(self._places, best):
            return False
        return any(adoption.fresh for adoption in survey.first_sight(self._places, self._rules, self._model, best))

    def _announce(self, *, patient: bool) -> list[Call]:
        beam, calls = self._beam, list[Call]()
        best = beam.best
        untold = best.history.since(beam.told.length) if beam.agrees(best) else []
        if not (self._begun or self._is_under_way()) or (patient and self._is_adrift()):
            return []
        self._patience.look()
        for index, history in enumerate(untold):
            later, doubted = untold[index + 1 :], self._proof.doubted(history)
            if patient and self._patience.waits(history, doubted, later):
                break
            proven = not self.lost and self._proof.proves(history, doubted, later)
            if not proven:
                self._proof.excuse(history)
            calls.append(self._played(best, history, excused=not proven))
            beam.tell(history)
            if history.accusations and not proven:
                beam.note_unsure(history)  # A foul that is not worth calling is no ground for a later one.
            elif doubted:
                beam.guess(history)
            self._begun, self._spoke = True, self._places.t
        return calls

    def _is_adrift(self) -> bool:
        """Whether no game is being followed. One that is being packed up is told to its end."""
        best = self._beam.best
        if best.adrift is None:
            return False
        plays_on = any(story.adrift is None and not story.history.is_won for story in self._beam.stories)
        return self._beam.told.is_won or not best.history.is_won or plays_on or self._places.t < best.adrift + PACKING_S

    def _is_under_way(self) -> bool:
        """Whether the cards that have been seen to land make a game, beyond doubt."""
        beam = self._beam
        return (
            all(story.adrift is None for story in beam.within(START_MARGIN))
            and not any(loose.pick for loose in beam.best.loose)
            and bool(beam.best.used)
            and all(move == math.inf for move in beam.best.unchecked.values())
        )

    def _revise(self) -> list[Call]:
        if self._beam.agrees(self._beam.best) or self._is_adrift():
            self._agreed = self._places.t
        return [self._revision()] if self._places.t >= self._agreed + REVISE_S else []

    def _revision(self) -> Revised:
        """Take back what the best story does not hold, and put in its place as much as reaches to the same point."""
        beam = self._beam
        best, told = beam.best, beam.told
        shared = best.history.shared(told)
        # A move that was made since is a new one, though it be just like one that is taken back.
        own = best.history.since(shared.length)
        earlier = [one for one in own if best.deed(one).happened <= self._spoke + CARRY_S]
        others = earlier[-1].retelling(told) if earlier else []
        self._proof.take_back(told.since(shared.length), others)
        beam.tell(others[-1] if others else shared)
        return Revised(told.length - shared.length, tuple(self._played(best, one, excused=True) for one in others))

    def _played(self, story: Story, history: History, *, excused: bool) -> Played:
        assert history.move is not None
        deed = story.deed(history)
        return Played(history.move, excused, deed.happened, deed.places, survey.layout(story))
