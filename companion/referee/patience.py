"""How long a move of the best story is held back, because what is seen next may yet change it."""

import math

from companion.referee.beam import CALM_S
from companion.referee.decoder import Decoder
from companion.referee.history import Claim, History
from companion.referee.places import Places
from companion.referee.proof import MOVE_MARGIN, VERDICT_MARGIN, Proof
from companion.referee.story import Deed
from companion.referee.visits import CARRY_S, SHOW_S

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
HASTE_MARGIN, HASTE_S = 1.5, 5.0
"""How much more a foul needs that is called within this time. What is done next often tells against a narrow lead."""
HIDDEN_MARGIN = 3.0
"""The same while a rival has a card lying where nothing has shown since. One look there will settle it."""


class Patience:
    def __init__(self, places: Places, decoder: Decoder, proof: Proof) -> None:
        self._places, self._decoder, self._beam, self._proof = places, decoder, decoder.beam, proof
        self._led: dict[Claim, float] = {}
        """Since when each verdict that is yet to be told has been the best story's."""
        self._clear: dict[Claim, float] = {}
        """Since when each such foul has been beyond doubt."""

    def look(self) -> None:
        verdicts = [claim for claim in self._beam.claims(self._beam.best) if claim.verdict]
        self._led = {claim: self._led.get(claim, self._places.t) for claim in verdicts}
        clear = (foul for foul in self._beam.fouls(self._beam.best) if not self._proof.rivals(foul))
        self._clear = {foul: self._clear.get(foul, self._places.t) for foul in clear}

    def waits(self, history: History, doubted: list[Claim], later: list[History]) -> bool:
        return (
            self._is_unfinished(history, later)
            or self._may_prove_fair(history)
            or self._may_prove_a_foul(history, later)
            or self._may_prove_no_cheer(history)
            or self._may_come_clear(history, doubted, later)
        )

    def _waited(self, history: History) -> float:
        return self._places.t - self._beam.best.deed(history).happened

    def _is_unfinished(self, history: History, later: list[History]) -> bool:
        """Whether its card has yet to come to rest, or more cards may belong to it."""
        best, waited = self._beam.best, self._waited(history)
        deed, fumble = best.deed(history), best.fumble if best.fumble and best.fumble.move == history.length else None
        if fumble and fumble.most and self._places.t < fumble.since:
            return True
        may_go_on = deed.is_from_hand and not later
        if waited < QUEUE_S and (
            ((history.accusations or (fumble and fumble.choices)) and self._is_in_hand(deed))
            or self._is_only_shown(history)
            or (may_go_on and any(one.pick for one in best.loose))
        ):
            return True
        close = self._beam.within(MOVE_MARGIN)
        open_choice = any(one.move == history.length and one.choices for story in close for one in story.loose)
        on_its_way = open_choice or history.length in (*(one.move for one in best.loose), *best.unchecked.values())
        return (on_its_way and waited < LANDING_S) or ((may_go_on or deed.pocketed) and waited < OVERLAP_S)

    def _may_come_clear(self, history: History, doubted: list[Claim], later: list[History]) -> bool:
        """Whether its rivals still have time to fall behind."""
        waited = self._waited(history)
        if history.is_won and self._beam.best.adrift is None:
            # It holds nothing up, and play that goes on will tell against it.
            waited = min(waited, self._places.t - self._beam.calm_from)
        if not doubted or waited >= PATIENCE_S:
            return False
        if waited < QUEUE_S or any(claim.verdict for claim in doubted):
            return True
        return all(self._waited(one) < HOLD_UP_S for one in later if not self._proof.rivals(one.claims[0]))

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

    def _may_prove_fair(self, history: History) -> bool:
        """Whether a card that would make a foul fair may still be in a hand."""
        if not history.accusations:
            return False
        best = self._beam.best
        deed = best.deed(history)
        wait = 0.0 if deed.shown else DITHER_S
        if any(self._proof.rivals(claim, HASTE_MARGIN) for claim in history.accusations):
            wait = HASTE_S
        if any(claim.undone for claim in history.claims):
            wait = max(wait, OVERLAP_S)
        rivals = (story for claim in history.accusations for story in self._proof.rivals(claim, HIDDEN_MARGIN))
        unshown = (story.unchecked.keys() - best.unchecked.keys() for story in rivals)
        if self._proof.rests_on_a_muddle(history) or any(unshown):
            wait = max(wait, LANDING_S)
        for doubted in (self._clear[claim] - deed.happened for claim in history.claims if claim in self._clear):
            wait = max(wait, doubted + STEADY_S * (doubted > SHOW_S))
        waited = self._waited(history)
        return waited < wait or (CARRY_S < waited < QUEUE_S and self._decoder.is_landing())

    def _may_prove_no_cheer(self, history: History) -> bool:
        """Only what the players do next bears out a card that was never read. After a win, they stop."""
        if not history.is_inferred or self._waited(history) >= PATIENCE_S + LANDING_S:
            return False
        beam = self._beam
        led = max((self._led[claim] for claim in history.claims if claim in self._led), default=-math.inf)
        if history.is_won and beam.best.adrift is None:
            led = max(led, beam.calm_from - CALM_S)
        return self._places.t < max(led, beam.shaken) + BORNE_OUT_S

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
