"""Follows one game: what to announce of the best story, and what to take back."""

import math
from collections.abc import Hashable, Iterable
from typing import Any

from companion.contracts.rulebook import Rules
from companion.contracts.table import TableModel
from companion.referee import survey
from companion.referee.asking import Asking
from companion.referee.bafflement import Bafflement
from companion.referee.beam import CALM_S
from companion.referee.calls import Call, Layout, Played, Revised
from companion.referee.decoder import Decoder
from companion.referee.history import Claim, History
from companion.referee.places import Places
from companion.referee.sensor import HABITS, Sensor, cost
from companion.referee.sights import Sight
from companion.referee.story import BYSTANDER, Deed, Story
from companion.referee.visits import CARRY_S, SHOW_S
from vision.evidence import Evidence, Looked

MOVE_MARGIN = 2.0
"""A move is announced when the best story without it costs this much more. Raising it delays moves."""
VERDICT_MARGIN = 3.0
"""The same for a verdict. This is the dial between silence and a wrong call."""
START_MARGIN = 3.5
"""The same for the start of a game. A wrong one would find fouls in cards that are only being sorted."""
QUEUE_S, HOLD_UP_S = 5.0, 3.0
"""How long a move in doubt waits at least, and how long it may hold up a later one that is not."""
OVERLAP_S = 2.0
"""How long a card that may be in a hand gets to land, before it counts as kept or its step as left out."""
DITHER_S = 4.0
"""How long a foul waits whose card did not show where it went, since the hand may only have paused there."""
LANDING_S = 9.0
"""How long a move waits for its card to show."""
PATIENCE_S = 13.0
"""How long anything waits. A foul that is still in doubt then goes uncalled."""
STEADY_S = 1.2
"""How long a foul that was in doubt must stay clear of it. A rival falls behind for a moment while its card is held."""
BORNE_OUT_S = 3.0
"""How long a cheer that counts an unread card must have been the best story's."""
SHAKEN_S = 3.0
"""No foul is called that was made this soon after the best story was shaken, or before that."""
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
        self._led: dict[Claim, float] = {}
        self._clear: dict[Claim, float] = {}
        """Since when each verdict that is yet to be told has been the best story's, and been beyond doubt."""
        self._asking, self._bafflement = Asking(places, self._beam), Bafflement(self._decoder)

    @property
    def lost(self) -> bool:
        return self._bafflement.lost and not (self._beam.told.is_won or self._beam.best.is_given_up)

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
        return [*calls, *self._asking.ask()] if self._begun else calls

    def flush(self) -> list[Call]:
        """Announce what the best story still holds, with no foul that is in doubt. A win waits for no lead."""
        self._decoder.finish()
        beam = self._beam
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
        verdicts = [claim for claim in beam.claims(best) if claim.verdict]
        self._led = {claim: self._led.get(claim, self._places.t) for claim in verdicts}
        self._clear = {claim: self._clear.get(claim, self._places.t) for claim in verdicts if not self._rivals(claim)}
        for index, history in enumerate(untold):
            doubted = [claim for claim in history.claims if self._rivals(claim)]
            if patient and self._waits(history, doubted, untold[index + 1 :]):
                break
            fouls = {claim for claim in history.claims if claim.event == "foul"}
            price = history.fouls - history.before.fouls if history.before else 0.0
            proven = all(foul not in doubted and beam.unthought(foul) - price >= VERDICT_MARGIN for foul in fouls)
            # Any number of moves may have been made while there was no picture, and only the fewest are tried.
            unseen = any(gap.since < best.deed(history).happened <= gap.until for gap in self._places.gaps)
            shaken = beam.shaken > best.deed(history).happened - SHAKEN_S
            held = self._was_never_let_go(history, untold[index + 1 :])
            proven = proven and not (unseen or shaken or held or self.lost or self._rests_on_a_muddle(history))
            calls.append(self._played(best, history, excused=not (fouls and proven)))
            beam.tell(history, sure=not doubted)
            self._begun = True
        return calls

    def _waits(self, history: History, doubted: list[Claim], later: list[History]) -> bool:
        best, now = self._beam.best, self._places.t
        deed = best.deed(history)
        waited = now - deed.happened
        close = self._beam.within(MOVE_MARGIN)
        open_choice = any(one.move == history.length and one.choices for story in close for one in story.loose)
        on_its_way = open_choice or history.length in (*(one.move for one in best.loose), *best.unchecked.values())
        if best.fumble and best.fumble.most and best.fumble.move == history.length and now < best.fumble.since:
            return True
        fouled = any(claim.event == "foul" for claim in history.claims)
        choosing = best.fumble and best.fumble.choices and best.fumble.move == history.length
        if (fouled or choosing) and waited < QUEUE_S and self._is_in_hand(deed):
            return True
        if (on_its_way and waited < LANDING_S) or (deed.pocketed and waited < OVERLAP_S):
            return True
        if fouled and self._may_prove_fair(history):
            return True
        if waited < QUEUE_S and (self._may_prove_a_foul(deed) or self._decoder.is_naming()):
            return True
        if history.is_inferred and waited < PATIENCE_S + LANDING_S and self._may_prove_no_cheer(history):
            return True
        if history.is_won and best.adrift is None:  # It holds nothing up, and play that goes on will tell against it.
            waited = min(waited, now - self._beam.calm_from)
        if not doubted or waited >= PATIENCE_S:
            return False
        if waited < QUEUE_S or any(claim.verdict for claim in doubted):
            return True
        sure = (one for one in later if not self._rivals(one.claims[0]))
        return all(now - best.deed(one).happened < HOLD_UP_S for one in sure)

    def _is_in_hand(self, deed: Deed) -> bool:
        """Whether the hand that laid a card is still with it, or stayed so long that it may be taking it elsewhere."""
        now = self._places.t
        left = self._places.hiding.attended(deed.places[-1], deed.happened, now) if deed.places else -math.inf
        return now <= left + OVERLAP_S * (left > deed.happened + SHOW_S)

    def _was_never_let_go(self, history: History, later: list[History]) -> bool:
        """Whether a card was taken back by a hand that had stayed with it, as one does that dithers."""
        if not later or later[0].takes_back != 1:
            return False
        laid, back = self._beam.best.deed(history), self._beam.best.deed(later[0])
        if not laid.places or laid.hands[1] is None or laid.hands[1] != back.hands[0]:
            return False
        return self._places.hiding.attended(laid.places[-1], laid.happened, self._places.t) >= back.picked

    def _may_prove_fair(self, history: History) -> bool:
        """Whether a card that would make a foul fair may still be in a hand."""
        best = self._beam.best
        deed = best.deed(history)
        wait = 0.0 if deed.shown else DITHER_S
        if any(claim.undone for claim in history.claims):
            wait = max(wait, OVERLAP_S)
        if self._rests_on_a_muddle(history):
            wait = max(wait, LANDING_S)
        fouls = (claim for claim in history.claims if claim.event == "foul" and claim in self._clear)
        for doubted in (self._clear[claim] - deed.happened for claim in fouls):
            wait = max(wait, doubted + STEADY_S * (doubted > SHOW_S))
        waited = self._places.t - deed.happened
        return waited < wait or (CARRY_S < waited < QUEUE_S and self._decoder.is_landing())

    def _may_prove_no_cheer(self, history: History) -> bool:
        """Only what the players do next bears out a card that was never read. After a win, they stop."""
        beam = self._beam
        led = max((self._led[claim] for claim in history.claims if claim in self._led), default=-math.inf)
        if history.is_won and beam.best.adrift is None:
            led = max(led, beam.calm_from - CALM_S)
        return self._places.t < max(led, beam.shaken) + BORNE_OUT_S

    def _rests_on_a_muddle(self, history: History) -> bool:
        """A foul follows from where the cards lie. A story that cannot keep them in piles is as often wrong as not."""
        best, fouls = self._beam.best, [claim for claim in history.claims if claim.event == "foul"]
        deed = best.deed(history)
        owing = {foul.seat for foul in fouls if foul.undone}
        if owing and (best.unsettled_at(deed.happened) or self._decoder.is_far_off(owing)):
            return True
        return deed.unplaced or best.is_muddled({*(foul.seat for foul in fouls), *deed.owners}, deed)

    def _may_prove_a_foul(self, deed: Deed) -> bool:
        """A move that has been announced never gains a foul, so it waits while it could yet turn out to be one.

        A card that was picked up before this one landed, and has gone nowhere yet, may be this very card.
        """
        beam, best = self._beam, self._beam.best
        if any(not one.laid for one in best.unsettled_at(deed.happened)):
            return True
        return any(beam.fouls(story) - beam.fouls(best) for story in beam.within(VERDICT_MARGIN) if beam.agrees(story))

    def _rivals(self, claim: Claim) -> list[Story]:
        """The stories without a claim that are too good to be passed over."""
        beam = self._beam
        least = beam.doubt(beam.best)

        def margin(story: Story) -> float:
            """One that accuses the same player of doing something differs only in the name of the foul."""
            others = beam.claims(story) - beam.claims(beam.best) if claim.event == "foul" else ()
            agrees = any(other._replace(facts=claim.facts) == claim for other in others)
            return VERDICT_MARGIN if claim.verdict and not agrees else MOVE_MARGIN

        without = (story for story in beam.stories if claim not in beam.claims(story))
        return [story for story in without if beam.doubt(story) < least + margin(story)]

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
        shared, others = best.history.shared(told), best.history.retelling(told)
        beam.tell(others[-1] if others else shared)
        return Revised(told.length - shared.length, tuple(self._played(best, one, excused=True) for one in others))

    def _played(self, story: Story, history: History, *, excused: bool) -> Played:
        assert history.move is not None
        deed = story.deed(history)
        return Played(history.move, excused, deed.happened, deed.places, survey.layout(story))
