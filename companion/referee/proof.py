"""Whether a move of the best story is sure enough to be announced, and its foul to be called."""

import math

from companion.referee.decoder import Decoder
from companion.referee.history import Claim, History
from companion.referee.places import Places
from companion.referee.story import Story
from companion.referee.visits import CARRY_S

MOVE_MARGIN = 2.0
"""A move is announced when the best story without it costs this much more. Raising it delays moves."""
VERDICT_MARGIN = 3.0
"""The same for a verdict. This is the dial between silence and a wrong call."""
UNREAD_MARGIN = 1.5
"""How much more a foul needs whose card vanished unread. It may have been another card, or none."""
RETOLD_MARGIN = 3.0
"""The same for one whose player's moves were retold since. A story that wins so is often the best of a poor lot."""
JUST_BEFORE = 3
"""Moves. A story may have guessed the answer to a question in these, only to make room for its foul."""
SHAKEN_S = 3.0
"""No foul is called that was made this soon after the best story was shaken, or before that."""


class Proof:
    def __init__(self, places: Places, decoder: Decoder) -> None:
        self._places, self._decoder, self._beam = places, decoder, decoder.beam
        self._uncalled: History | None = None
        """The last move that was told without its foul."""
        self._mistold: dict[object, float] = {}
        """When what was said of each player last had to be revised."""

    def doubted(self, history: History) -> list[Claim]:
        """Those of a move's claims that have a close rival."""
        deed = self._beam.best.deed(history)
        retold = any(self._mistold.get(seat, -math.inf) > deed.happened for seat in history.accused)
        more = max(UNREAD_MARGIN * deed.unread, RETOLD_MARGIN * retold)
        return [claim for claim in history.claims if self.rivals(claim, more * (claim.event == "foul"))]

    def proves(self, history: History, doubted: list[Claim], later: list[History]) -> bool:
        """Whether what a move holds against a player may be said."""
        if history.accusations:
            return self._proves_foul(history, doubted, later)
        return all(self._is_deserved(reproach, history) for reproach in history.reproaches)

    def _is_deserved(self, reproach: Claim, history: History) -> bool:
        """Whether every close story has it too, or else a foul of that player's."""
        since = self._beam.best.deed(history).happened - CARRY_S
        return all(
            any(reproach in one.reproaches or reproach.seat in one.accused for one in story.made_since(since))
            for story in self._beam.within(VERDICT_MARGIN)
        )

    def _proves_foul(self, history: History, doubted: list[Claim], later: list[History]) -> bool:
        beam = self._beam
        fouls = history.accusations
        price = history.fouls - history.before.fouls if history.before else 0.0
        if any(foul in doubted or beam.unthought(foul) - price < VERDICT_MARGIN for foul in fouls):
            return False
        happened = beam.best.deed(history).happened
        # Any number of moves may have been made while there was no picture, and only the fewest are tried.
        unseen = any(gap.since < happened <= gap.until for gap in self._places.gaps)
        # A story that has left off has no rivals any more, however close they were.
        shaken = beam.shaken > self._owed_since(history) - SHAKEN_S or beam.best.adrift is not None
        held = self._was_never_let_go(history, later) or self._was_under_way(history, later)
        unfounded = self._follows_an_uncalled(history) or self._awaits_an_answer(history)
        return not (unseen or shaken or held or unfounded or self.rests_on_a_muddle(history))

    def excuse(self, history: History) -> None:
        if history.accusations:
            self._uncalled = history

    def take_back(self, told: list[History], instead: list[History]) -> None:
        said, retold = ({claim for one in moves for claim in one.claims} for moves in (told, instead))
        self._mistold |= {claim.seat: self._places.t for claim in said ^ retold}

    def _owed_since(self, history: History) -> float:
        """When a move was made. A step that it leaves out may have been taken at any time in its player's last turn."""
        owing, first = history.owing, history
        for one in reversed(history.since(0)[:-1] if owing else []):
            if one.seats & owing:
                first = one
            elif first is not history and one.seats - {None}:
                break
        return self._beam.best.deed(first).happened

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

    def rests_on_a_muddle(self, history: History) -> bool:
        """A foul follows from where the cards lie. A story that cannot keep them in piles is as often wrong as not."""
        best = self._beam.best
        deed, owing = best.deed(history), history.owing
        if owing and (best.unsettled_at(deed.happened) or self._decoder.is_far_off(owing) or history.overlooks(owing)):
            return True
        return deed.unplaced or best.is_muddled(history.accused | deed.owners, deed)

    def rivals(self, claim: Claim, more: float = 0.0) -> list[Story]:
        """The stories without a claim that are too good to be passed over."""
        beam = self._beam
        least = beam.doubt(beam.best) + more

        def margin(story: Story) -> float:
            """One that accuses the same player of doing something differs only in the name of the foul."""
            others = beam.claims(story) - beam.claims(beam.best) if claim.event == "foul" else ()
            agrees = any(other._replace(facts=claim.facts) == claim for other in others)
            return VERDICT_MARGIN if claim.verdict and not agrees else MOVE_MARGIN

        without = (story for story in beam.stories if claim not in beam.claims(story))
        close = (story for story in without if beam.doubt(story) < least + margin(story))
        return [story for story in close if not self._lacks_only_an_older(story, claim)]

    def _lacks_only_an_older(self, story: Story, claim: Claim) -> bool:
        """Like moves have one claim, so a story that is one short of them since long ago may well have this one."""
        best = self._beam.best
        made = [one for one in best.history.since(self._beam.told.length) if claim in one.claims]
        since = best.deed(made[0]).happened - CARRY_S if made else math.inf
        theirs, ours = (sum(claim in one.claims for one in each.made_since(since)) for each in (story, best))
        return theirs >= ours > 0
