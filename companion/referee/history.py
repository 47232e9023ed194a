"""The moves of all stories, as one tree, so that each is judged and each offer is made only once."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from companion.contracts.rulebook import ImpossibleMove, Move, Rules
from companion.contracts.table import Lapse, Offer, Piece, TableModel, Zone
from companion.referee.sensor import HABITS, cost

ASIDES = frozenset({"note", "reminder", "turn"})
"""Events that say nothing of which move was made."""


class Claim(NamedTuple):
    """An event, or a move that has none."""

    event: str
    facts: Hashable
    verdict: bool = False
    undone: bool = False
    """A foul that lies in what was not done."""
    seat: object = None

    @property
    def is_cheer(self) -> bool:
        return self.verdict and self.event not in ("", "foul")


class History:
    """A game after some moves. Two stories with the same moves have the same object."""

    def __init__(self, rules: Rules[Any], model: TableModel[Any], state: Hashable) -> None:
        self.rules, self.model, self.state = rules, model, state
        self.before: History | None = None
        self.move: Move | None = None
        self.length = 0
        self.fouls = 0.0
        """The cost of all the fouls so far."""
        self.claims: tuple[Claim, ...] = ()
        """What the last move says."""
        self.reproaches: tuple[Claim, ...] = ()
        """Its reminders to a player of something amiss."""
        self.takes_back = 0
        """How many of the moves before it that move undoes."""
        self._next: WeakValueDictionary[Move, History] = WeakValueDictionary()
        self._kept: dict[Move, History | None] = {}
        self._offers: dict[Hashable, list[tuple[float, Offer]]] = {}
        self._essences: dict[Hashable, frozenset[Hashable]] = {}
        self._lapses: dict[Hashable, list[Lapse]] = {}

    @cached_property
    def is_won(self) -> bool:
        return self.rules.view(self.state).winner is not None

    @cached_property
    def oddness(self) -> float:
        """A cost that is paid back when the players see to what is odd.

        A win adds none, and excuses only what the move before it left, which there has been no time to see to.
        """
        own, before = cost(self.model.oddness(self.state)), self.before
        if not (before and self.is_won):
            return own
        if not before.is_won:
            return min(before.oddness, (before.before or before).oddness)
        return max(before.oddness - max(cost(self.model.oddness(before.state)) - own, 0.0), 0.0)

    @cached_property
    def is_inferred(self) -> bool:
        """Whether the last move has something to cheer that counts a card which was never read."""
        cheers = any(claim.is_cheer for claim in self.claims)
        return cheers and self.before is not None and self.model.is_inferred(self.before.state, self.state)

    @property
    def seats(self) -> set[object]:
        """The players of whom the last move says something."""
        return {claim.seat for claim in self.claims}

    @property
    def accusations(self) -> list[Claim]:
        """The fouls among the last move's claims."""
        return [claim for claim in self.claims if claim.event == "foul"]

    @property
    def accused(self) -> set[object]:
        return {claim.seat for claim in self.accusations}

    @property
    def owing(self) -> set[object]:
        """The players whose foul, at the last move, lies in what they did not do."""
        return {claim.seat for claim in self.accusations if claim.undone}

    @cached_property
    def cards(self) -> Counter[Piece]:
        return Counter(chain(*self.model.holdings(self.state).values()))

    def overlooks(self, seats: Collection[object]) -> bool:
        """Whether a card turned up in these players' piles in their last turn, so that a move of theirs went unseen."""
        for one in self._back_to(0):
            if not (before := one.before) or self.rules.view(before.state).turn not in seats:
                break
            zones = ([piece.zone for piece in each.cards.elements()] for each in (before, one))
            own = [sum(zone.seat in seats and not zone.spread for zone in each) for each in zones]
            if own[1] > own[0] and all(claim.is_cheer or not claim.event for claim in one.claims):
                return True
        return False

    def is_spent(self, zone: Zone) -> bool:
        return self.model.is_spent(self.state, zone)

    def is_sideways(self, top: Piece) -> bool:
        """Whether the game has a pile laid so, which is when laying it upright would be a move."""
        return any(self.model.turned(self.state, top, False))

    def essence(self, notes: Hashable) -> frozenset[Hashable]:
        """In a set, which keeps its hash."""
        if notes not in self._essences:
            self._essences[notes] = frozenset({self.model.essence(self.state, notes)})
        return self._essences[notes]

    def offers(
        self, notes: Hashable, piece: Piece, kind: str | None, to: int | None, fouls: bool
    ) -> list[tuple[float, Offer]]:
        """With their costs."""
        key = notes, piece, kind, to, fouls
        if key not in self._offers:
            self._offers[key] = [(cost(offer.prior), offer) for offer in self.model.offers(self.state, *key)]
        return self._offers[key]

    def lapses(self, notes: Hashable, long: bool) -> list[Lapse]:
        if (notes, long) not in self._lapses:
            offered = self.model.lapses(self.state, notes, self.move, long)
            self._lapses[notes, long] = [lapse for lapse in offered if self.after(lapse.moves)]
        return self._lapses[notes, long]

    def after(self, moves: Iterable[Move]) -> "History | None":
        """None if they cannot have happened."""
        history: History | None = self
        for move in moves:
            if history is None:
                break
            if move not in history._kept:
                history._kept[move] = history._next.get(move) or history._make(move)
            history = history._kept[move]
        return history

    def since(self, length: int) -> list["History"]:
        """The histories that lead here from that length, one for each move."""
        return list(self._back_to(length))[::-1]

    def shared(self, other: "History") -> "History":
        """The longest beginning that two have in common."""
        one = self
        while one is not other:
            longer, other = (one, other) if one.length >= other.length else (other, one)
            assert longer.before is not None, "histories of different games"
            one = longer.before
        return one

    def retelling(self, told: "History") -> list["History"]:
        """Its moves from where it parts with another, up to the last that has an event of the other's."""
        shared = self.shared(told)
        said = {claim for one in told.since(shared.length) for claim in one.claims if claim.event}
        own = self.since(shared.length) if said else []
        while own and said.isdisjoint(own[-1].claims):
            own.pop()
        return own

    def forget(self, current: Collection["History"]) -> None:
        """Let go of all that was worked out from here on, except for the `current` histories and what may follow them.

        That undoes the cycles of the other branches, which would otherwise wait for a long pause of the collector.
        """
        if self in current:
            return
        for after in list(self._next.values()):
            after.forget(current)
        self._kept.clear()
        self._offers.clear()
        self._lapses.clear()
        self._essences.clear()

    def _back_to(self, length: int) -> Iterator["History"]:
        history: History | None = self
        while history and history.length > length:
            yield history
            history = history.before

    def _make(self, move: Move) -> "History | None":
        try:
            outcome = self.rules.apply(self.state, move)
        except ImpossibleMove:
            return None
        made = self._next[move] = History(self.rules, self.model, outcome.state)
        made.before, made.move, made.length, made.takes_back = self, move, self.length + 1, outcome.takes_back
        broken = (foul.fields["rule"] for foul in outcome.fouls)
        priors = (
            HABITS.allowed if rule in self.rules.setup.allowed else self.model.foul_prior(rule) for rule in broken
        )
        made.fouls = self.fouls + sum(map(cost, priors))
        said = (ruling for ruling in outcome.rulings if ruling.event not in ASIDES)
        claims = tuple(
            Claim(
                one.event, repr(one.fields), one.event in self.model.VERDICTS, not one.of_move, one.fields.get("seat")
            )
            for one in said
        )
        advice = () if outcome.takes_back else outcome.rulings
        reminders = (one for one in advice if one.event == "reminder" and one.fields["seat"])
        made.reproaches = tuple(Claim(one.event, one.text, seat=one.fields["seat"]) for one in reminders)
        taken_back = (claim for one in self.since(made.length - 1 - outcome.takes_back) for claim in one.claims)
        made.claims = claims or (Claim("", move, any(claim.verdict and claim.event != "foul" for claim in taken_back)),)
        return made
