"""Follows one game: what to announce of the best story, and what to take back."""

from collections.abc import Hashable, Iterable
from typing import Any

from companion.contracts.rulebook import Rules
from companion.contracts.table import TableModel
from companion.referee import survey
from companion.referee.asking import Asking
from companion.referee.bafflement import Bafflement
from companion.referee.calls import Call, Layout, Played, Revised
from companion.referee.decoder import Decoder
from companion.referee.history import Claim, History
from companion.referee.places import Places
from companion.referee.sensor import HABITS, Sensor, cost
from companion.referee.sights import Sight
from companion.referee.story import BYSTANDER, Story
from vision.evidence import Evidence, Looked

MOVE_MARGIN = 2.0
"""A move is announced when the best story without it costs this much more. Raising it delays moves."""
VERDICT_MARGIN = 3.5
"""The same for a verdict, and for the start of a game. This is the dial between silence and a wrong call."""
QUEUE_S = 5.0
"""How long a move in doubt may hold up later ones that are not."""
OVERLAP_S = 2.0
"""How long a step that seems left out gets to show, since its card may be in a hand already."""
LANDING_S = 9.0
"""How long a move waits for its card to show."""
PATIENCE_S = 13.0
"""How long anything waits. A foul that is still in doubt then goes uncalled."""
REVISE_S = 1.5
"""How long a story that disagrees with what was announced must lead."""
UNDONE = 3
"""How many moves one Undo is looked for among."""
CLEARED_SHARE = 0.66
"""Of a game's cards, the share that must have left the table for it to be over."""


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
        self._begun = stored is not None
        self._agreed = places.t
        """When the best story last held all that was announced."""
        self._asking, self._bafflement = Asking(self._decoder), Bafflement(self._decoder)

    @property
    def lost(self) -> bool:
        return self._bafflement.lost and not self._decoder.told.is_won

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
        calls = [*self._revise(), *self._announce(patient=True)]
        return [*calls, *self._asking.ask(self._places.t)] if self._begun else calls

    def flush(self) -> list[Call]:
        """Announce what the best story still holds, with no foul that is in doubt."""
        return [*self._revise(), *self._announce(patient=False)]

    def take_table(self) -> list[Call]:
        calls, decoder = self.flush(), self._decoder
        if decoder.best.history is decoder.told and (story := decoder.adopt()):
            calls += [self._played(story, one, excused=True) for one in story.history.since(decoder.told.length)]
            decoder.restart(story)
        return calls

    def correct(self, state: Hashable) -> None:
        best, told = self._decoder.best, self._decoder.told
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
            self._decoder.stories.append(rival.spend(cost(HABITS.stray_undo)))

    def problems(self) -> list[str]:
        """What keeps the game from beginning."""
        if self._begun:
            return []
        return list(self._model.problems(list(survey.find(self._places, self._decoder.best).values())))

    def is_new_game(self) -> bool:
        """Whether this game's cards have gone, and the table is ready for another or starting one."""
        best = self._decoder.best
        holdings = self._model.holdings(best.history.state)
        in_play = [zone for zone, heap in holdings.items() if not best.history.is_spent(zone) for _ in heap]
        in_play = [zone for zone in in_play if not zone.endless]
        gone = sum(piece.zone in in_play for loose in best.loose for piece in loose.pieces)
        if best.adrift is None and gone < max(CLEARED_SHARE * len(in_play), 3):
            return False
        return any(adoption.fresh for adoption in survey.first_sight(self._places, self._rules, self._model, best))

    def _announce(self, *, patient: bool) -> list[Call]:
        decoder, calls = self._decoder, list[Call]()
        best = decoder.best
        untold = best.history.since(decoder.told.length) if decoder.agrees(best) else []
        if not (self._begun or self._is_under_way()) or (patient and best.adrift is not None):
            return []
        for index, history in enumerate(untold):
            doubted = [claim for claim in history.claims if self._rivals(claim)]
            if patient and self._waits(history, doubted, untold[index + 1 :]):
                break
            fouls = {claim for claim in history.claims if claim.event == "foul"}
            price = history.fouls - history.before.fouls if history.before else 0.0
            proven = all(foul not in doubted and decoder.unthought(foul) - price >= VERDICT_MARGIN for foul in fouls)
            # What a player had to do follows from where the cards lie, so it is open while some could be anywhere.
            proven = proven and not self.lost and not (best.unsettled and any(foul.undone for foul in fouls))
            calls.append(self._played(best, history, excused=not (fouls and proven)))
            decoder.tell(history)
            self._begun = True
        return calls

    def _waits(self, history: History, doubted: list[Claim], later: list[History]) -> bool:
        best, now = self._decoder.best, self._places.t
        waited = now - best.deed(history).happened
        on_its_way = history.length in (*(loose.move for loose in best.loose), *best.unchecked.values())
        if best.fumble and best.fumble.most and best.fumble.move == history.length and now < best.fumble.since:
            return True
        if on_its_way and waited < LANDING_S:
            return True
        if any(claim.undone for claim in history.claims) and waited < (QUEUE_S if best.unsettled else OVERLAP_S):
            return True
        if waited < QUEUE_S and self._may_prove_a_foul():
            return True
        if not doubted or waited >= PATIENCE_S:
            return False
        if waited < QUEUE_S or any(claim.verdict for claim in doubted):
            return True
        return all(self._rivals(one.claims[0]) for one in later)

    def _may_prove_a_foul(self) -> bool:
        """A move that has been announced never gains a foul, so it waits while a card in a hand could yet show one."""
        decoder, best = self._decoder, self._decoder.best
        if not (best.unchecked or any(loose.pick for loose in best.loose)):
            return False
        close = (story for story in decoder.stories if decoder.doubt(story) < decoder.doubt(best) + VERDICT_MARGIN)
        claims = (claim for story in close if decoder.agrees(story) for claim in decoder.claims(story))
        return any(claim.event == "foul" and claim not in decoder.claims(best) for claim in claims)

    def _rivals(self, claim: Claim) -> list[Story]:
        """The stories without a claim that are too good to be passed over."""
        decoder = self._decoder
        limit = decoder.doubt(decoder.best) + (VERDICT_MARGIN if claim.verdict else MOVE_MARGIN)
        return [
            story for story in decoder.stories if claim not in decoder.claims(story) and decoder.doubt(story) < limit
        ]

    def _is_under_way(self) -> bool:
        """Whether the cards that have been seen to land make a game, beyond doubt."""
        decoder = self._decoder
        limit = decoder.doubt(decoder.best) + VERDICT_MARGIN
        rivals = (story for story in decoder.stories if story.adrift is not None and decoder.doubt(story) < limit)
        return (
            not any(rivals)
            and not any(loose.pick for loose in decoder.best.loose)
            and bool(decoder.best.used)
            and not decoder.best.unchecked
        )

    def _revise(self) -> list[Call]:
        """Take back what the best story does not hold, and put in its place as much as reaches to the same point."""
        decoder, now = self._decoder, self._places.t
        best, told = decoder.best, decoder.told
        if decoder.agrees(best) or best.adrift is not None:
            self._agreed = now
        if now < self._agreed + REVISE_S:
            return []
        shared = best.history.shared(told)
        said = {claim for one in told.since(shared.length) for claim in one.claims}
        others = best.history.since(shared.length)
        while others and said.isdisjoint(others[-1].claims):
            others.pop()
        decoder.tell(others[-1] if others else shared)
        return [Revised(told.length - shared.length, tuple(self._played(best, one, excused=True) for one in others))]

    def _played(self, story: Story, history: History, *, excused: bool) -> Played:
        assert history.move is not None
        deed = story.deed(history)
        return Played(history.move, excused, deed.happened, deed.places, survey.layout(story))
