"""Whether a move of the best story is sure enough to be announced, and its foul to be called."""

import math

from companion.referee.beam import CALM_S
from companion.referee.decoder import Decoder
from companion.referee.history import Claim, History
from companion.referee.places import Places
from companion.referee.story import DEEDS, Deed, Story
from companion.referee.visits import CARRY_S, SHOW_S

MOVE_MARGIN = 2.0
"""A move is announced when the best story without it costs this much more. Raising it delays moves."""
VERDICT_MARGIN = 3.0
"""The same for a verdict. This is the dial between silence and a wrong call."""
UNREAD_MARGIN = 1.5
"""How much more a foul needs whose card vanished unread. It may have been another card, or none."""
RETOLD_MARGIN = 3.0
"""The same for one whose player's moves were retold since. A story that wins so is often the best of a poor lot."""
HASTE_MARGIN, HASTE_S = 1.5, 5.0
"""How much more a foul needs that is called within this time. What is done next often tells against a narrow lead."""
HIDDEN_MARGIN = 3.0
"""The same while a rival has a card lying where nothing has shown since. One look there will settle it."""
JUST_BEFORE = 3
"""Moves. A story may have guessed the answer to a question in these, only to make room for its foul."""
QUEUE_S, HOLD_UP_S = 5.0, 3.0
"""How long a move in doubt waits at least, and how long it may hold up a later one that is not."""
OVERLAP_S = 2.0
"""How long a card that may be in a hand gets to land, before it counts as kept or its step as left out."""
DITHER_S = 4.0
"""How long a foul waits whose card did not show where it went, since the hand may only have paused there."""
LANDING_S = 9.0
"""How long a move waits for its card to show."""
PATIENCE_S = 13.0
"""How long a move waits for its rivals to fall behind. A foul that is still in doubt then goes uncalled."""
STEADY_S = 1.2
"""How long a foul that was in doubt must stay clear of it. A rival falls behind for a moment while its card is held."""
BORNE_OUT_S = 3.0
"""How long a cheer that counts an unread card must have been the best story's."""
SHAKEN_S = 3.0
"""No foul is called that was made this soon after the best story was shaken, or before that."""


class Proof:
    def __init__(self, places: Places, decoder: Decoder) -> None:
        self._places, self._decoder, self._beam = places, decoder, decoder.beam
        self._led: dict[Claim, float] = {}
        """Since when each verdict that is yet to be told has been the best story's."""
        self._clear: dict[Claim, float] = {}
        """Since when each such foul has been beyond doubt."""
        self._uncalled: History | None = None
        """The last move that was told without its foul."""
        self._mistold: dict[object, float] = {}
        """When what was said of each player last had to be revised."""

    def look(self) -> None:
        verdicts = [claim for claim in self._beam.claims(self._beam.best) if claim.verdict]
        self._led = {claim: self._led.get(claim, self._places.t) for claim in verdicts}
        clear = (foul for foul in self._beam.fouls(self._beam.best) if not self._rivals(foul))
        self._clear = {foul: self._clear.get(foul, self._places.t) for foul in clear}

    def doubted(self, history: History) -> list[Claim]:
        """Those of a move's claims that have a close rival."""
        deed = self._beam.best.deed(history)
        retold = any(self._mistold.get(foul.seat, -math.inf) > deed.happened for foul in history.accusations)
        more = max(UNREAD_MARGIN * deed.unread, RETOLD_MARGIN * retold)
        return [claim for claim in history.claims if self._rivals(claim, more * (claim.event == "foul"))]

    def proves_foul(self, history: History, doubted: list[Claim], later: list[History]) -> bool:
        beam = self._beam
        fouls = history.accusations
        price = history.fouls - history.before.fouls if history.before else 0.0
        if not fouls or any(foul in doubted or beam.unthought(foul) - price < VERDICT_MARGIN for foul in fouls):
            return False
        happened = beam.best.deed(history).happened
        # Any number of moves may have been made while there was no picture, and only the fewest are tried.
        unseen = any(gap.since < happened <= gap.until for gap in self._places.gaps)
        # A story that has left off has no rivals any more, however close they were.
        shaken = beam.shaken > self._owed_since(history) - SHAKEN_S or beam.best.adrift is not None
        held = self._was_never_let_go(history, later) or self._was_under_way(history, later)
        unfounded = self._follows_an_uncalled(history) or self._awaits_an_answer(history)
        return not (unseen or shaken or held or unfounded or self._rests_on_a_muddle(history))

    def excuse(self, history: History) -> None:
        if history.accusations:
            self._uncalled = history

    def take_back(self, told: list[History], instead: list[History]) -> None:
        said, retold = ({claim for one in moves for claim in one.claims} for moves in (told, instead))
        self._mistold |= {claim.seat: self._places.t for claim in said ^ retold}

    def waits(self, history: History, doubted: list[Claim], later: list[History]) -> bool:
        best, now = self._beam.best, self._places.t
        deed = best.deed(history)
        waited = now - deed.happened
        close = self._beam.within(MOVE_MARGIN)
        open_choice = any(one.move == history.length and one.choices for story in close for one in story.loose)
        on_its_way = open_choice or history.length in (*(one.move for one in best.loose), *best.unchecked.values())
        if best.fumble and best.fumble.most and best.fumble.move == history.length and now < best.fumble.since:
            return True
        fouled = bool(history.accusations)
        choosing = best.fumble and best.fumble.choices and best.fumble.move == history.length
        if (fouled or choosing) and waited < QUEUE_S and self._is_in_hand(deed):
            return True
        if waited < QUEUE_S and self._is_only_shown(history):
            return True
        may_go_on = deed.is_from_hand and not later
        if may_go_on and waited < QUEUE_S and any(one.pick for one in best.loose):
            return True
        if (on_its_way and waited < LANDING_S) or ((may_go_on or deed.pocketed) and waited < OVERLAP_S):
            return True
        if fouled and self._may_prove_fair(history):
            return True
        if self._may_prove_a_foul(history, later):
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

    def _owed_since(self, history: History) -> float:
        """When a move was made. A step that it leaves out may have been taken at any time in its player's last turn."""
        owing, first = history.owing, history
        for one in reversed(history.since(history.length - DEEDS)[:-1] if owing else []):
            if one.seats & owing:
                first = one
            elif first is not history and one.seats - {None}:
                break
        return self._beam.best.deed(first).happened

    def _is_in_hand(self, deed: Deed) -> bool:
        """Whether the hand that laid a card is still with it, or stayed so long that it may be taking it elsewhere."""
        now = self._places.t
        left = self._places.hiding.attended(deed.places[-1], deed.happened, now) if deed.places else -math.inf
        return now <= left + OVERLAP_S * (left > deed.happened + SHOW_S)

    def _is_only_shown(self, history: History) -> bool:
        """Whether a card that would bring a cheer has yet to join its pile. Until then it may go back."""
        best = self._beam.best
        if not (history.before and any(claim.is_cheer for claim in history.claims)):
            return False
        completed = (zone for zone in best.homes if history.is_spent(zone) and not history.before.is_spent(zone))
        return any(sum(any(one.up for one in best.at(home)) for home in best.homes[zone]) > 1 for zone in completed)

    def _was_never_let_go(self, history: History, later: list[History]) -> bool:
        """Whether a card was taken back by a hand that had stayed with it, as one does that dithers."""
        if not later or later[0].takes_back != 1:
            return False
        laid, back = self._beam.best.deed(history), self._beam.best.deed(later[0])
        if not laid.places or laid.hands[1] is None or laid.hands[1] != back.hands[0]:
            return False
        return self._places.hiding.attended(laid.places[-1], laid.happened, self._places.t) >= back.picked

    def _was_under_way(self, history: History, later: list[History]) -> bool:
        """Whether a step that was left out came so soon after that its card must have been in a hand already."""
        best, owing = self._beam.best, history.owing
        made_up = (one for one in later[:1] if one.seats & owing)
        return any(best.deed(one).happened < best.deed(history).happened + CARRY_S for one in made_up)

    def _follows_an_uncalled(self, history: History) -> bool:
        """Telling that move has set back the stories without its foul, which may be without this one too."""
        lately = history.since(history.length - JUST_BEFORE)
        return any(one is self._uncalled and one.seats & history.seats for one in lately)

    def _awaits_an_answer(self, history: History) -> bool:
        """Whether the game lacked something, just before, that the rules need to judge a player concerned."""
        seats = {*history.seats, *self._beam.best.deed(history).owners} - {None}
        befores = (one.before for one in history.since(history.length - JUST_BEFORE) if one.before)
        questions = (history.model.question(before.state) for before in befores)
        return any(question and question.unjudged in seats for question in questions)

    def _may_prove_fair(self, history: History) -> bool:
        """Whether a card that would make a foul fair may still be in a hand."""
        best = self._beam.best
        deed = best.deed(history)
        wait = 0.0 if deed.shown else DITHER_S
        if any(self._rivals(claim, HASTE_MARGIN) for claim in history.accusations):
            wait = HASTE_S
        if any(claim.undone for claim in history.claims):
            wait = max(wait, OVERLAP_S)
        hiding = (story for claim in history.accusations for story in self._rivals(claim, HIDDEN_MARGIN))
        if self._rests_on_a_muddle(history) or any(story.unchecked.keys() - best.unchecked.keys() for story in hiding):
            wait = max(wait, LANDING_S)
        for doubted in (self._clear[claim] - deed.happened for claim in history.claims if claim in self._clear):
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
        best, fouls = self._beam.best, history.accusations
        deed, owing = best.deed(history), history.owing
        if owing and (best.unsettled_at(deed.happened) or self._decoder.is_far_off(owing) or history.overlooks(owing)):
            return True
        return deed.unplaced or best.is_muddled({*(foul.seat for foul in fouls), *deed.owners}, deed)

    def _may_prove_a_foul(self, history: History, later: list[History]) -> bool:
        """A move that has been announced never gains a foul, so it waits while it could yet turn out to be one.

        A card that was picked up before this one landed, and has gone nowhere yet, may be this very card. Between two
        close accounts of one deed, the next move mostly decides. A move with no event only prepares the one after it.
        """
        beam, best, now = self._beam, self._beam.best, self._places.t
        happened = best.deed(next((one for one in (history, *later) if one.claims[0].event), history)).happened
        if self._decoder.hangs_on_a_look(history, now - PATIENCE_S):
            return True
        if now >= happened + LANDING_S:
            return False
        if now >= happened + QUEUE_S:
            rivals = [one for one in beam.within(MOVE_MARGIN) if beam.claims(best) - beam.claims(one)]
        elif self._decoder.is_naming() or any(not one.laid for one in best.unsettled_at(happened)):
            return True
        else:
            rivals = beam.within(VERDICT_MARGIN)
        return any(beam.fouls(story) - beam.fouls(best) for story in rivals if beam.agrees(story))

    def _rivals(self, claim: Claim, more: float = 0.0) -> list[Story]:
        """The stories without a claim that are too good to be passed over."""
        beam = self._beam
        least = beam.doubt(beam.best) + more

        def margin(story: Story) -> float:
            """One that accuses the same player of doing something differs only in the name of the foul."""
            others = beam.claims(story) - beam.claims(beam.best) if claim.event == "foul" else ()
            agrees = any(other._replace(facts=claim.facts) == claim for other in others)
            return VERDICT_MARGIN if claim.verdict and not agrees else MOVE_MARGIN

        without = (story for story in beam.stories if claim not in beam.claims(story))
        return [story for story in without if beam.doubt(story) < least + margin(story)]
