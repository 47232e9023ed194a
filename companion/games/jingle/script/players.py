"""A simulated game with all its hidden cards. Each action is played out on the table, then told to the rules."""

from collections.abc import Sequence

from basics.errors import InputError
from companion.contracts.rulebook import Move
from companion.games.jingle.deck import BUBBLE
from companion.games.jingle.rules import board, moves, public
from companion.games.jingle.rules.board import Cell
from companion.games.jingle.rules.rulebook import JingleRules
from companion.games.jingle.rules.state import FIRST_HAND, MARKET_SIZE, STALE_WILDS
from companion.games.jingle.script.table import JingleLayout
from companion.simulator import packing
from companion.simulator.options import Mess
from companion.simulator.stage import TableStage
from markers.numbers import TURN_MARKER

SHUFFLE_S = 3.0
SECOND_THOUGHT_S = 4.0
"""From a foul to its being put right."""
STARTS_ON_CORNER = 0.3
LAYS_HAND_DOWN, FLASHES, REFILLS_LATE = 0.8, 0.85, 0.85
"""How often players who have these habits follow them."""
ONE_BY_ONE = 0.25
"""The chance that five cards which go straight to the discards do so singly."""


class JingleActions:
    def __init__(self, stage: TableStage, rules: JingleRules, stacked: bool) -> None:
        """A `stacked` deck has three bubble bulbs on their way to the market, which a fair shuffle seldom gives."""
        self.stage, self.rules, self.table = stage, rules, JingleLayout(stage)
        cards, rng, seats = rules.cards, stage.rng, stage.setup.seats
        if len(cards.characters) < len(seats) or len(cards.playing) <= FIRST_HAND * len(seats) + MARKET_SIZE:
            raise InputError(f"--players: this deck has too few cards for {len(seats)}. Ask for fewer players.")
        self.state = rules.start()
        self.stock = rng.sample(sorted(cards.playing), len(cards.playing))
        wilds = [card for card in self.stock if cards.kind(card) == BUBBLE][:STALE_WILDS]
        self.stacked = stacked and len(wilds) == STALE_WILDS
        if self.stacked:
            self.stock = [card for card in self.stock if card not in wilds]
            for depth, wild in zip((0, 2, MARKET_SIZE + 2), wilds, strict=True):
                self.stock.insert(len(self.stock) - depth, wild)
        self.market = [self.stock.pop() for _ in range(MARKET_SIZE)]
        self.hands = {seat: [self.stock.pop(0) for _ in range(FIRST_HAND)] for seat in seats}
        self.discards: list[int] = []
        self.grid = dict(zip(board.CELLS, rng.sample(sorted(cards.patterns), len(board.CELLS)), strict=True))
        self.characters = dict(zip(seats, rng.sample(sorted(cards.characters), len(seats)), strict=True))
        self._gaps: list[int] = []
        """Market slots that wait to be filled. `market` still names the cards that were taken from them."""
        self._down: set[int] = set()
        """The seats whose hands lie on the table."""
        self._parent = stage.whim.choice(seats[1:])
        self._set_up()

    @property
    def on_offer(self) -> list[int]:
        return [card for slot, card in enumerate(self.market) if slot not in self._gaps]

    def _set_up(self) -> None:
        stage, table, first = self.stage, self.table, self.stage.setup.seats[0]
        lying = {card: table.cell(cell) for cell, card in self.grid.items()}
        lying |= dict(zip(self.market, table.slots, strict=True)) | {TURN_MARKER: table.marker(first)}
        lying |= {character: table.home(seat) for seat, character in self.characters.items()}
        if stage.has(Mess.NO_MARKER):
            del lying[TURN_MARKER]
        stock = [stage.card(card) for card in self.stock]
        packing.unpack(stage, [*stock, *map(stage.card, self.grid.values())])
        for card, place in lying.items():
            askew = place.moved(*(stage.rng.uniform(-2, 2) for _ in "xya"))
            packing.set_out(stage, [stage.card(card)], [askew], face_up=True)
        packing.set_out(stage, stock, [table.stock] * len(stock), face_up=False)
        self.play(moves.LayOut(tuple(self.grid.values()), tuple(self.market)))
        stage.wait(2.5)
        for seat, character in self.characters.items():
            corner, on = stage.rng.choice(board.CORNERS), stage.rng.random() < STARTS_ON_CORNER
            beneath = sum(other.corner == corner and bool(other.cell) == on for other in self.state.runners)
            table.carry(seat, character, table.cell(corner, beneath) if on else table.beside(corner, beneath))
            self.play(moves.Stand(seat, character, corner, corner if on else None))
            stage.show()
        for seat in stage.setup.seats[1:]:
            self._lay_hand_down(seat)
        self.refresh(first)

    def play(self, move: Move) -> None:
        outcome = self.rules.apply(self.state, move)
        self.state = outcome.state
        self.stage.say(outcome.rulings, self.rules.view(self.state))

    def take(self, seat: int, card: int, *, back: bool = False, late: bool = False) -> None:
        """A gap that is to be filled `late` waits for `refill`."""
        slot = self.market.index(card)
        self._pick_hand_up(seat)
        self.table.carry(seat, card, None)
        self.play(moves.Take(seat, card))
        if late and not back:
            self._gaps.append(slot)
            self.hands[seat].append(card)
            return
        self._deal(seat, slot)
        self.play(moves.Refill(self.market[slot]))
        if back and self.stock:
            self.stage.wait(SECOND_THOUGHT_S)
            self.table.carry(seat, self.market[slot], self.table.stock, face_up=False)
            self.stock.append(self.market[slot])
            self.market[slot] = card
            self.table.carry(seat, card, self.table.slots[slot])
            self.play(moves.TakeBack())
        else:
            self.hands[seat].append(card)
            self._reshuffle(seat)
        self.stage.beat()

    def refills_late(self) -> bool:
        return not self.stacked and self.stage.does(Mess.LATE_REFILL, REFILLS_LATE)

    def refill(self) -> None:
        """A parent fills the gaps that were left."""
        while self._gaps:
            self.stage.beat()
            slot = self._gaps.pop(self.stage.whim.randrange(len(self._gaps)))
            self._deal(self._parent, slot)
            self.play(moves.Refill(self.market[slot]))
            self._reshuffle(self._parent)
            if not self._gaps:
                self.stage.beat()

    def draw(self, seat: int) -> None:
        self._pick_hand_up(seat)
        count = public.drawable(self.rules.cards, self.state)
        for left in reversed(range(count)):
            self.hands[seat].append(self._top(seat))
            self.table.carry(seat, self.hands[seat][-1], None)
            if left:
                self._reshuffle(seat)
        self.play(moves.Draw(seat, count))
        self._reshuffle(seat)
        self.stage.beat()

    def give(self, seat: int, to: int, broken: Sequence[int]) -> None:
        self._pick_hand_up(seat)
        self._pick_hand_up(to)
        drawn = self.stage.rng.sample(self.hands[to], min(len(broken), len(self.hands[to])))
        self.hands[seat][:] = [card for card in self.hands[seat] if card not in broken] + drawn
        self.hands[to][:] = [card for card in self.hands[to] if card not in drawn] + list(broken)
        self.table.show(seat, broken, before=to)
        self.play(moves.GiveBroken(seat, to, len(broken)))
        self.stage.show()
        self.table.carry(to, broken, None)
        self.stage.beat()

    def swap(self, seat: int, one: Cell, other: Cell, plug: int | None) -> None:
        table, grid = self.table, self.grid
        self._pick_hand_up(seat)
        if plug is not None:
            self._lay_on_discards(seat, [plug])
            self.play(moves.Plug(seat))
            self.stage.beat()
        lifted = [runner.character for runner in self.state.runners if runner.cell == one and runner.character]
        for character in lifted:
            table.carry(seat, character, None)
        table.carry(seat, grid[one], None)
        table.carry(seat, grid[other], table.cell(one))
        table.carry(seat, grid[one], table.cell(other))
        grid[one], grid[other] = grid[other], grid[one]
        self.play(moves.Swap(seat, one, other))
        for character in lifted:
            table.carry(seat, character, table.cell(one))
        self.stage.beat()

    def run(self, seat: int, to: Cell, cards: Sequence[int], *, back: bool = False) -> None:
        table, character = self.table, self.characters[seat]
        old = self.stage.place(self.stage.card(character))
        self._pick_hand_up(seat)
        if not back and self.stage.does(Mess.FLASH, FLASHES) and (flashed := self._to_flash(to, cards)):
            for some in [[card] for card in flashed] if self.stage.whim.random() < ONE_BY_ONE else [flashed]:
                self._lay_on_discards(seat, some)
        else:
            table.show(seat, cards, before=seat)
            self.stage.show()
            if not back:
                self._lay_on_discards(seat, cards)
        if to != self.state.runner(seat).cell:
            table.carry(seat, character, table.cell(to, sum(runner.cell == to for runner in self.state.runners)))
        self.play(moves.Run(seat, to, tuple(cards)))
        if back:
            self.stage.wait(SECOND_THOUGHT_S)
            table.carry(seat, character, old)
            self.play(moves.TakeBack())
            table.carry(seat, cards, None)
        self.stage.beat()

    def discard(self, seat: int, card: int) -> None:
        self._pick_hand_up(seat)
        self._lay_on_discards(seat, [card])
        self.play(moves.Discard(seat, card))
        self.stage.beat()

    def refresh(self, seat: int) -> None:
        while public.is_stale(self.rules.cards, self.state):
            self.stacked = False
            for card in self.market:
                self._lay_on_discards(seat, [card])
            for slot in range(MARKET_SIZE):
                self._deal(seat, slot)
            self.play(moves.Refresh(tuple(self.market)))
            self._reshuffle(seat)
            self.stage.beat()

    def nudge(self, seat: int) -> None:
        free = [card for cell, card in self.grid.items() if not self.state.occupied(cell)]
        self.stage.nudge(seat, [self.stage.card(self.stage.rng.choice([*free, *self.market * 3]))])
        self.stage.beat()

    def end_turn(self, seat: int, *, marked: bool) -> None:
        self._lay_hand_down(seat)
        if marked := marked and not self.stage.has(Mess.NO_MARKER):
            self.table.pass_marker(seat, self.state.after(seat))
        self.play(moves.Pass() if marked else moves.TurnOver())
        self.stage.show()

    def _to_flash(self, to: Cell, cards: Sequence[int]) -> list[int]:
        """Five cards in an order whose top one shows whether they are right. Empty if no single card would."""
        pattern, matching = self.state.pattern(to), self.rules.cards.matching
        order = sorted(self.stage.whim.sample(cards, len(cards)), key=lambda card: -matching([card], pattern))
        return order if matching(cards, pattern) == len(cards) or not matching(order[-1:], pattern) else []

    def _lay_hand_down(self, seat: int) -> None:
        if self.hands[seat] and seat not in self._down and self.stage.does(Mess.HAND_DOWN, LAYS_HAND_DOWN):
            self._down.add(seat)
            self.table.carry(seat, self.hands[seat], self.table.hand_place(seat), face_up=False)

    def _pick_hand_up(self, seat: int) -> None:
        if seat in self._down:
            self._down.remove(seat)
            self.table.carry(seat, self.hands[seat], None)
            self.stage.beat()

    def _lay_on_discards(self, seat: int, cards: Sequence[int]) -> None:
        self.hands[seat][:] = [card for card in self.hands[seat] if card not in cards]
        self.discards += cards
        self.table.carry(seat, cards, self.table.discards)

    def _deal(self, seat: int, slot: int) -> None:
        self.market[slot] = self._top(seat)
        self.table.carry(seat, self.market[slot], self.table.slots[slot])

    def _top(self, seat: int) -> int:
        self._reshuffle(seat)
        if not self.stock:
            raise InputError("--players: this deck runs out of cards with so many players. Ask for fewer.")
        return self.stock.pop()

    def _reshuffle(self, seat: int) -> None:
        if self.stock or not self.discards:
            return
        self.stage.beat()
        self.table.carry(seat, self.discards, None)
        self.stock, self.discards = self.stage.rng.sample(self.discards, len(self.discards)), []
        self.stage.wait(SHUFFLE_S)
        self.table.carry(seat, self.stock, self.table.stock, face_up=False)
        self.play(moves.Reshuffle())
        self.stage.beat()
