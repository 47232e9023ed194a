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
from companion.simulator.stage import TableStage
from markers.numbers import TURN_MARKER

SHUFFLE_S = 3.0
SECOND_THOUGHT_S = 4.0
"""From a foul to its being put right."""
STARTS_ON_CORNER = 0.3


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
        self._marked = True
        """This turn began with the marker. Nobody who watches can be sure of one that did not."""
        self.grid = dict(zip(board.CELLS, rng.sample(sorted(cards.patterns), len(board.CELLS)), strict=True))
        self.characters = dict(zip(seats, rng.sample(sorted(cards.characters), len(seats)), strict=True))
        self._set_up()

    def _set_up(self) -> None:
        stage, table, first = self.stage, self.table, self.stage.setup.seats[0]
        lying = {card: table.cell(cell) for cell, card in self.grid.items()}
        lying |= dict(zip(self.market, table.slots, strict=True)) | {TURN_MARKER: table.marker(first)}
        lying |= {character: table.home(seat) for seat, character in self.characters.items()}
        for card, place in lying.items():
            stage.put(stage.card(card), place.moved(*(stage.rng.uniform(-2, 2) for _ in "xya")), face_up=True)
        for card in self.stock:
            stage.put(stage.card(card), table.stock, face_up=False)
        self.play(moves.LayOut(tuple(self.grid.values()), tuple(self.market)))
        stage.wait(2.5)
        for seat, character in self.characters.items():
            corner, on = stage.rng.choice(board.CORNERS), stage.rng.random() < STARTS_ON_CORNER
            beneath = sum(other.corner == corner and bool(other.cell) == on for other in self.state.runners)
            table.carry(seat, character, table.cell(corner, beneath) if on else table.beside(corner, beneath))
            self.play(moves.Place(seat, character, corner, corner if on else None))
            stage.show()
        self.refresh(first)

    def play(self, move: Move) -> None:
        outcome = self.rules.apply(self.state, move)
        self.state = outcome.state
        self.stage.say(outcome.rulings)

    def take(self, seat: int, card: int, *, back: bool = False) -> None:
        slot = self.market.index(card)
        self.table.carry(seat, card, None)
        self.play(moves.Take(seat, card))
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

    def draw(self, seat: int) -> None:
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
        if marked:
            self.table.pass_marker(seat, self.state.after(seat))
        self.play(moves.Pass(marked, clear=self._marked))
        self._marked = marked
        self.stage.show()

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
