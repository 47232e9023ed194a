"""Simulated players of Jingle Bell Run. They play to win, and break a rule when asked to."""

import itertools
from collections.abc import Sequence
from functools import cache

from companion.games.jingle.deck import BROKEN, BUBBLE, PATTERN_SIZE, PLUG
from companion.games.jingle.rules import board, moves, public
from companion.games.jingle.rules.board import Cell
from companion.games.jingle.rules.rulebook import JingleRules
from companion.games.jingle.rules.state import DRAW
from companion.games.jingle.rules.wording import FOULS
from companion.games.jingle.script.players import JingleActions
from companion.simulator.options import Mess
from companion.simulator.stage import Script, TableStage

HABITS = (Mess.NO_MARKER, Mess.HAND_DOWN, Mess.FLASH, Mess.LATE_REFILL)
MOST_TURNS = 400
FORGETS = 0.15
"""The chance that a forgetful player leaves the marker where it is."""
GIVES = 0.35
"""The chance that a player with broken bulbs and no move gives them away."""


class JingleChoices:
    def __init__(self, stage: TableStage) -> None:
        self.stage, self.rng = stage, stage.rng
        self.owed = list(stage.options.fouls)
        self.game = JingleActions(
            stage, JingleRules(stage.setup), "stale-market" in self.owed or self.rng.random() < 0.3
        )
        self.cards = self.game.rules.cards
        self._matching = cache(lambda hand, pattern: self.cards.matching(tuple(hand), pattern))
        self.marked = True
        """The marker is with the player in turn. Fouls wait for that, since only then can the table show them."""

    def play(self) -> tuple[int | None, dict[int, int]]:
        game = self.game
        for _ in range(self.stage.options.turns or MOST_TURNS):
            seat, owed = game.state.turn.seat, len(self.owed)
            self.take_turn(seat)
            if game.state.winner is not None:
                break
            self.end_turn(seat, may_forget=owed == len(self.owed))
        return game.state.winner, {runner.seat: runner.to_go for runner in game.state.runners}

    def dares(self, rule: str) -> bool:
        """Whether to break this rule now that there is the chance."""
        if rule not in self.owed or not self.marked or not self.game.state.begun or self.game.state.open_foul:
            return False
        self.owed.remove(rule)
        return True

    def repents(self) -> bool:
        return self.rng.random() < self.stage.options.put_back

    def take_turn(self, seat: int) -> None:
        game = self.game
        self.break_a_rule(seat)
        if game.state.turn.action is None and not (self.run(seat) or self.swap(seat) or self.give(seat)):
            self.draw(seat)
        if game.state.winner is None and game.state.turn.taken:
            for cell, cards in self.runs(seat):
                if cell != game.state.runner(seat).goal and self.dares("extra-action"):
                    game.run(seat, cell, cards, back=self.repents())
                    break

    def end_turn(self, seat: int, *, may_forget: bool) -> None:
        game, hand = self.game, self.game.hands[seat]
        game.refresh(seat)
        keeps = (
            len(hand) > game.state.hand_limit
            and game.state.runner(seat).certain
            and may_forget
            and self.dares("hand-limit")
        )
        # A plug on the discards would pay for a swap, whatever it was laid there for.
        paying = self.held(seat, PLUG) if game.state.turn.swapped and not game.state.turn.plugs else []
        while len(hand) > game.state.hand_limit and not keeps:
            game.discard(seat, min(hand, key=lambda card: (card in paying, self.worth(seat, card))))
        if self.stage.has(Mess.FIDGETS) and self.rng.random() < 0.15:
            game.nudge(seat)
        forgets = self.stage.has(Mess.FORGETFUL) and self.rng.random() < FORGETS
        forgets = forgets and not self.stage.has(Mess.NO_MARKER)
        self.marked = not (forgets and may_forget and self.marked and not keeps)
        game.end_turn(seat, marked=self.marked)

    # What a hand is good for.

    def ahead(self, seat: int) -> list[Cell]:
        runner = self.game.state.runner(seat)
        goal, here = runner.goal or board.CORNERS[0], runner.cell
        return [cell for cell in runner.reachable if not here or board.steps(cell, goal) < board.steps(here, goal)]

    def lit(self, hand: Sequence[int], cell: Cell) -> int:
        return self._matching(frozenset(hand), self.game.state.pattern(cell))

    def promise(self, seat: int, hand: Sequence[int]) -> int:
        return max(self.lit(hand, cell) for cell in self.ahead(seat))

    def worth(self, seat: int, card: int) -> int:
        others = [other for other in self.game.hands[seat] if other != card]
        kind = self.cards.kind(card) or ""
        spare = {BUBBLE: 9, PLUG: 1, BROKEN: 0}.get(kind, 3) - self.cards.count(kind, others)
        return 10 * (self.promise(seat, [*others, card]) - self.promise(seat, others)) + spare

    def five_for(self, seat: int, cell: Cell) -> tuple[int, ...]:
        """The five cards of a hand that come closest to a pattern."""
        fives = itertools.combinations(self.game.hands[seat], PATTERN_SIZE)
        return max(fives, key=lambda five: (self.lit(five, cell), -self.cards.count(BUBBLE, five)))

    def runs(self, seat: int, cells: Sequence[Cell] | None = None) -> list[tuple[Cell, tuple[int, ...]]]:
        cells, hand = self.ahead(seat) if cells is None else cells, self.game.hands[seat]
        return [(cell, self.five_for(seat, cell)) for cell in cells if self.lit(hand, cell) == PATTERN_SIZE]

    def held(self, seat: int, kind: str) -> list[int]:
        return [card for card in self.game.hands[seat] if self.cards.kind(card) == kind]

    # The four actions.

    def run(self, seat: int) -> bool:
        runner = self.game.state.runner(seat)
        runs = self.runs(seat, [runner.cell]) if runner.cell and not runner.entered and self.rng.random() < 0.3 else []
        runs += [run for run in self.runs(seat) if run[0] != runner.goal or not self.stage.has(Mess.LONG)]
        if runs:
            self.game.run(seat, *runs[0])
        return bool(runs)

    def swap(self, seat: int) -> bool:
        """Bring a pattern that the hand makes to the next cell."""
        free = [cell for cell in board.CELLS if not self.game.state.occupied(cell)]
        ahead, plugs = [cell for cell in self.ahead(seat) if cell in free], self.held(seat, PLUG)
        made = [cell for cell in free if cell not in ahead and self.lit(self.game.hands[seat], cell) == PATTERN_SIZE]
        if plugs and ahead and made:
            self.game.swap(seat, ahead[0], self.rng.choice(made), plugs[0])
        return bool(plugs and ahead and made)

    def give(self, seat: int) -> bool:
        broken, to = self.held(seat, BROKEN), self.rng.choice([other for other in self.game.hands if other != seat])
        gives = bool(broken) and self.rng.random() < GIVES
        if gives:
            self.game.give(seat, to, broken)
        return gives

    def draw(self, seat: int) -> None:
        game, hand = self.game, self.game.hands[seat]

        def gain(card: int) -> int:
            return self.promise(seat, [*hand, card]) - self.promise(seat, hand)

        bubbles = [card for card in game.market if self.cards.kind(card) == BUBBLE]
        late = game.refills_late()
        if bubbles and not game.stacked and self.promise(seat, hand) == PATTERN_SIZE - 1:
            game.take(seat, bubbles[0], late=late)
        elif game.stacked or any(gain(card) for card in self.ordinary()):
            for _ in range(DRAW):
                game.take(seat, max(self.ordinary(), key=gain), late=late)
                if not (public.is_stale(self.cards, game.state) and len(game.state.turn.taken) == 1):
                    continue
                if not self.dares("stale-market"):
                    game.refresh(seat)
        else:
            game.draw(seat)
        game.refill()

    def ordinary(self) -> list[int]:
        return [card for card in self.game.on_offer if self.cards.kind(card) != BUBBLE]

    # Fouls that take the place of an action.

    def break_a_rule(self, seat: int) -> None:
        game, state, hand = self.game, self.game.state, self.game.hands[seat]
        if not self.owed or self.rng.random() < 0.5:
            return
        # With no marker, the last player would only be taking a second action.
        runner, back = state.runner(seat), 1 + bool(state.last)
        last = state.runners[state.runners.index(runner) - back]
        free = [cell for cell in board.CELLS if not state.occupied(cell)]
        stood = [cell for cell in board.CELLS if sum(other.cell == cell for other in state.runners) == 1]
        wrong = [cell for cell in self.ahead(seat) if cell != runner.goal and self.lit(hand, cell) < PATTERN_SIZE]
        here = runner.cell or runner.corner or board.CORNERS[0]
        leaps = self.runs(seat, [cell for cell in free if board.steps(cell, here) == 2 and cell != runner.goal])
        early = [run for run in self.runs(last.seat) if run[0] not in (last.goal, last.cell)]
        if wrong and len(hand) >= PATTERN_SIZE and self.dares("wrong-pattern"):
            game.run(seat, wrong[0], self.five_for(seat, wrong[0]), back=self.repents())
        elif leaps and self.dares("bad-move"):
            game.run(seat, *leaps[0], back=self.repents())
        elif early and last is not runner and self.dares("out-of-turn"):
            game.run(last.seat, *early[0], back=self.repents())
        elif stood and self.held(seat, PLUG) and self.dares("swap-occupied"):
            game.swap(seat, stood[0], self.rng.choice(free), self.held(seat, PLUG)[0])
        elif self.dares("swap-no-plug"):
            one, other = self.rng.sample(free, 2)
            game.swap(seat, one, other, None)
        elif not game.stacked and self.dares("market-limit"):
            self.overdraw(seat)

    def overdraw(self, seat: int) -> None:
        """A bubble bulb and another card where there is one, or else a third card."""
        game = self.game
        while True:
            game.refresh(seat)
            card = max(game.market, key=lambda card: self.cards.kind(card) == BUBBLE)
            if game.rules.apply(game.state, moves.Take(seat, card)).fouls:
                game.take(seat, card, back=self.repents())
                return
            game.take(seat, card)


SCRIPT = Script(tuple(FOULS), lambda stage: JingleChoices(stage).play(), HABITS)
