"""What simulated Jelly players choose to do, and how they break each rule on request."""

import itertools
from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

from companion.games.jelly.rules.moves import Pile
from companion.games.jelly.rules.state import State, Step
from companion.games.jelly.rules.turns import is_owed
from companion.games.jelly.script.players import JellyActions, Won, key_of
from companion.simulator.options import Mess
from companion.simulator.stage import Script, TableStage
from companion.simulator.timeline import Card

T = TypeVar("T")

THEFTS = ("steal-protected", "steal-completed", "steal-finished")
FOULS = (
    *THEFTS, "extra-steal", "extra-draw", "out-of-turn", "missed-step", "bad-cover", "bad-gift", "false-set",
)  # fmt: skip
HABITS = (
    Mess.PEEK, Mess.TUCK, Mess.LIFT, Mess.OVERLAP, Mess.HELPED, Mess.TIDY, Mess.SHELVE, Mess.DITHER, Mess.FUMBLE,
)  # fmt: skip
RARE_CHANCES = frozenset({"steal-completed", "steal-finished", "bad-gift"})
"""Fouls that are made at the first chance, since another may not come."""
TEMPTED = 0.2
GREEDY = 0.8
STEALS_A_COVER = 0.25
THINKS_AGAIN = 0.15
TIDIES, NUDGES = 0.15, 0.15
REARRANGES = 0.25
"""The chance that tidy players move a pile, or yet another, between two turns."""
NOTICED_S = (2.0, 4.0)
"""How long a foul stands before it is put right."""
ROUNDS_WITHOUT_STOCK = 3
"""Then the players give up."""


class JellyChoices:
    def __init__(self, stage: TableStage) -> None:
        self._stage, self._rng = stage, stage.rng
        self._players = JellyActions(stage)
        self._seats = stage.setup.seats
        self._fouls = list(stage.options.fouls)
        self._calm_turns = 1
        """Turns to go before another foul, so that each stands by itself."""

    @property
    def _state(self) -> State:
        return self._players.state

    def play(self) -> tuple[int | None, dict[int, int]]:
        self._stage.wait(1.5)
        dealer = self._rng.choice(self._seats)
        for seat in self._seats:
            self._players.deal(dealer, seat)
        with suppress(Won):
            self._take_turns()
        return self._state.winner, {seat: self._state.sets(seat) for seat in self._seats}

    def _take_turns(self) -> None:
        seat, limit, dry_turns = self._seats[0], self._stage.options.turns, 0
        for _ in range(limit) if limit else itertools.count():
            seat = self._left_of(self._turn(seat))
            self._calm_turns -= 1
            dry_turns += not self._state.stock
            if not limit and dry_turns > ROUNDS_WITHOUT_STOCK * len(self._seats):
                return
            table = self._players.table
            for mess, chance, act in ((Mess.TIDYING, TIDIES, table.tidy), (Mess.FIDGETS, NUDGES, table.nudge)):
                if self._rng.random() < chance and self._stage.has(mess):
                    act()
                    self._stage.beat()
            while self._stage.does(Mess.TIDY, REARRANGES):
                table.tidy(anywhere=True)
                self._stage.beat()

    def _left_of(self, seat: int) -> int:
        return self._seats[(self._seats.index(seat) + 1) % len(self._seats)]

    def _turn(self, seat: int) -> int:
        """Gives the seat that took the turn in the end."""
        if self._state.stock:
            seat = self._draw(seat)
        if is_owed(self._state, seat, Step.STEAL) and self._misses(seat):
            self._cover(seat)
            if self._puts_right():
                self._steal(seat)
        else:
            self._steal(seat)
            if not self._misses(seat):
                self._cover(seat)
        short = [pile for pile in self._state.coverable(seat) if not pile.aside]
        if pile := self._tempted("false-set", short):
            self._players.set_aside(pile)
            if self._puts_right():
                self._players.turn_back(pile)
        return seat

    def _draw(self, seat: int) -> int:
        players, eager = self._players, self._left_of(seat)
        if self._is_plain_draw(eager) and self._breaks("out-of-turn"):
            card = players.draw(eager)
            if not self._puts_right():
                players.settle(eager, card)
                return eager
            players.return_to_stock(eager, card, seen=True)
        card = players.draw(seat)
        if not self._withholds(seat, card):
            players.settle(seat, card)
        if self._is_plain_draw(seat) and self._breaks("extra-draw"):
            card = players.draw(seat)
            if self._puts_right():
                players.return_to_stock(seat, card, seen=True)
            else:
                players.settle(seat, card)
        return seat

    def _withholds(self, seat: int, card: Card) -> bool:
        """Keep or bury a drawn card that another player is collecting."""
        owed = self._players.is_spare(seat, card) and self._state.collecting(self._players.kind(card), but=seat)
        if not owed or not self._breaks("bad-gift"):
            return False
        if self._rng.random() < 0.5:
            self._players.bury(seat, card)
        return True

    def _steal(self, seat: int) -> None:
        players = self._players
        for rule in THEFTS:
            if (pile := self._tempted(rule, self._forbidden(seat, rule))) and self._steal_wrongly(seat, pile):
                return
        doubts = self._rng.random() < THINKS_AGAIN and self._stage.has(Mess.SECOND_THOUGHTS)
        if doubts and self._state.stock and self._calm_turns <= 0 and (piles := self._plain_steals(seat)):
            pile = self._rng.choice(piles)
            card = players.steal(seat, pile)
            self._stage.show()
            players.return_steal(seat, card, pile)
        piles = self._state.stealable(seat)
        covered = [pile for pile in self._state.piles if pile.covers and pile.seat != seat]
        if covered and self._rng.random() < (STEALS_A_COVER if piles else 1 - STEALS_A_COVER):
            pile, take = self._rng.choice(covered), players.steal_cover
        elif piles:
            pile, take = self._best(seat, piles), players.steal
        else:
            return
        players.dither(seat, pile)
        players.settle(seat, take(seat, pile))
        if self._state.stock and (pile := self._tempted("extra-steal", self._plain_steals(seat))):
            self._steal_wrongly(seat, pile)

    def _steal_wrongly(self, seat: int, pile: Pile) -> bool:
        """Whether the table played on from it. A card that leaves its cover bare always goes back."""
        card = self._players.steal(seat, pile)
        if self._puts_right(must=bool(pile.covers) and len(pile.cards) == 1):
            self._players.return_steal(seat, card, pile)
            return False
        if not self._players.is_spare(seat, card):
            self._players.settle(seat, card)
        if pile.aside and self._state.is_complete(pile):
            self._players.turn_back(pile)
        return True

    def _cover(self, seat: int) -> None:
        if not is_owed(self._state, seat, Step.COVER):
            return
        others = [pile for other in self._seats if other != seat for pile in self._state.coverable(other)]
        own = self._state.coverable(seat)
        chosen = self._best(seat, own)
        twice = [pile for pile in own if pile is not chosen] if self._state.stock > 1 else []
        wrong = self._tempted("bad-cover", others + twice)
        if wrong is None or wrong in twice:
            self._players.cover(seat, chosen, last=wrong is None)
        if wrong:
            card = self._players.cover(seat, wrong)
            if self._puts_right():
                self._players.return_to_stock(seat, card, seen=False)
                if wrong not in twice:
                    self._players.cover(seat, chosen)

    def _forbidden(self, seat: int, rule: str) -> list[Pile]:
        """The piles from which a steal would break this rule and no other."""
        state = self._state

        def broken(pile: Pile) -> list[str]:
            reasons = (pile.covers, state.is_complete(pile), state.has_finished(seat, pile.kind))
            return list(itertools.compress(THEFTS, reasons))

        return [
            pile
            for pile in state.piles
            if pile.seat != seat and broken(pile) == [rule] and not state.pile(pile.seat, pile.kind, spare=True)
            if not self._players.table.heaps[key_of(pile)].shelved
        ]

    def _held(self, seat: int, pile: Pile) -> int:
        own = self._state.pile(seat, pile.kind)
        return len(own.cards) if own else 0

    def _plain_steals(self, seat: int) -> list[Pile]:
        """Those that complete no set, which would set off more than is simple to take back."""
        return [pile for pile in self._state.stealable(seat) if self._held(seat, pile) < self._state.set_size - 1]

    def _is_plain_draw(self, seat: int) -> bool:
        if self._state.stock < 2:
            return False
        own = self._state.pile(seat, self._players.kind(self._players.table.stock[-1]))
        return own is None or len(own.cards) < self._state.set_size - 1

    def _best(self, seat: int, piles: Sequence[Pile]) -> Pile:
        """Mostly the character of which the player has most; in a long game, least."""
        shuffled = self._rng.sample(piles, len(piles))
        if self._stage.has(Mess.LONG):
            return min(shuffled, key=lambda pile: self._held(seat, pile))
        return max(shuffled, key=lambda pile: self._held(seat, pile)) if self._rng.random() < GREEDY else shuffled[0]

    def _misses(self, seat: int) -> bool:
        """Whether to skip the next step. Only where a later one will show it: a cover, or the next player's draw."""
        return is_owed(self._state, seat, Step.COVER) and self._breaks("missed-step")

    def _breaks(self, rule: str) -> bool:
        return self._tempted(rule, [rule]) is not None

    def _tempted(self, rule: str, ways: Sequence[T]) -> T | None:
        """One of the ways to break a rule, if that was asked for and now is the time."""
        if rule not in self._fouls or not ways or self._calm_turns > 0:
            return None
        if rule not in RARE_CHANCES and self._rng.random() > TEMPTED:
            return None
        self._fouls.remove(rule)
        self._calm_turns = 2
        return self._rng.choice(ways)

    def _puts_right(self, *, must: bool = False) -> bool:
        if self._state.winner is not None:
            raise Won
        if not must and self._rng.random() >= self._stage.options.put_back:
            return False
        self._stage.wait(self._rng.uniform(*NOTICED_S))
        return True


SCRIPT = Script(FOULS, lambda stage: JellyChoices(stage).play(), HABITS)
