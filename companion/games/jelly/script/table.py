"""Where simulated Jelly players keep their piles, and how they handle them. It knows no rules."""

import math
from dataclasses import dataclass, field
from random import Random

from basics.errors import InputError
from companion.games.jelly.rules.moves import Kind
from companion.games.jelly.rules.state import set_size
from companion.simulator.options import Mess
from companion.simulator.stage import TableStage
from companion.simulator.timeline import Card, Placement

ROW_MM, COLUMN_MM = 102.0, 82.0
SIDEWAYS_COLUMN_MM = 100.0
FAN_MARGIN_MM = 5.0
"""How much more than its label each card of a fanned pile shows."""
OWN_SIDE_MM = 60.0
"""How much nearer to its owner's seat card a pile lies than to any other."""
CLEAR_OF_STOCK_MM = 115.0
SPARE_SLOTS = 2
"""Places beyond one for each character: to show a card, and to move a pile to."""

PileKey = tuple[int, Kind, bool]
"""Seat, character, and whether the seat has finished that character before."""


@dataclass(frozen=True)
class PilePlace:
    place: Placement
    fan_steps: int = 0
    """How many cards can be fanned out toward the player before they have to be squared."""
    roomy: bool = False
    """Beside the seat card, with room for a pile to lie sideways."""


@dataclass
class Heap:
    slot: PilePlace
    cards: list[Card] = field(default_factory=list)
    covers: list[Card] = field(default_factory=list)
    sideways: bool = False


class JellyLayout:
    def __init__(self, stage: TableStage) -> None:
        self._stage, self._rng = stage, Random(f"piles {stage.options.seed}")
        self._fan_mm = stage.options.label_mm + FAN_MARGIN_MM
        self._stock_place = Placement(0, 0, self._rng.uniform(0, 360) if stage.has(Mess.TURNED) else 90)
        self._slots = {seat: self._lay_out(seat) for seat in stage.seats}
        self.heaps: dict[PileKey, Heap] = {}
        self.stock = [stage.card(number) for number in stage.setup.deck.kinds]
        """From the bottom up."""
        stage.rng.shuffle(self.stock)
        for card in self.stock:
            askew = (self._rng.gauss(0, usual) for usual in (0.8, 0.8, 1.0))
            stage.put(card, self._stock_place.moved(*askew), face_up=False)

    def lay(self, actor: int, card: Card, key: PileKey) -> None:
        """Lay a card face up on its pile, or in the open if that pile has a cover."""
        heap = self.heaps.get(key) or self.heaps.setdefault(key, Heap(self._free_slot(key[0])))
        if heap.covers:
            self._stage.carry(actor, card, self._free_slot(key[0]).place, face_up=True)
        else:
            self._stage.carry(actor, card, self._place(heap, len(heap.cards)), face_up=True)
            heap.cards.append(card)

    def tuck(self, actor: int, card: Card, key: PileKey) -> None:
        """Slide a card under the cover of its pile."""
        heap = self.heaps[key]
        self._stage.carry(actor, card, self._stage.place(heap.covers[0]), under=heap.covers[0])
        heap.cards.append(card)

    def cover(self, actor: int, key: PileKey) -> None:
        heap, card = self.heaps[key], self.stock.pop()
        self._stage.carry(actor, card, self._place(heap, len(heap.cards)))
        heap.covers.append(card)

    def release(self, card: Card) -> None:
        """Forget a card that is about to be carried off."""
        for key, heap in list(self.heaps.items()):
            heap.cards = [other for other in heap.cards if other is not card]
            heap.covers = [other for other in heap.covers if other is not card]
            if not heap.cards and not heap.covers:
                del self.heaps[key]

    def restock(self, actor: int, card: Card, *, bury: bool) -> None:
        self.release(card)
        under = self.stock[0] if bury and self.stock else None
        self._stage.carry(actor, card, self._stock_place, face_up=False, under=under, exact=True)
        self.stock.insert(0 if bury else len(self.stock), card)

    def turn(self, key: PileKey, *, sideways: bool) -> None:
        """Square a pile and lay it off to the side, or back among the others."""
        heap = self.heaps[key]
        heap.slot, heap.sideways = self._free_slot(key[0], roomy=sideways), sideways
        self._stage.carry(key[0], heap.cards + heap.covers, self._place(heap, 0))

    def tidy(self) -> None:
        """Someone moves a pile to another free place before them."""
        if upright := [key for key, heap in self.heaps.items() if not heap.sideways]:
            key = self._rng.choice(upright)
            heap, slot = self.heaps[key], self._free_slot(key[0])
            fits, heap.slot = slot.fan_steps >= heap.slot.fan_steps, slot
            if fits:
                self._stage.shift(key[0], heap.cards + heap.covers, slot.place)
            else:
                self._stage.carry(key[0], heap.cards + heap.covers, slot.place)

    def nudge(self) -> None:
        key = self._rng.choice(list(self.heaps))
        self._stage.nudge(key[0], self.heaps[key].cards + self.heaps[key].covers)

    def _place(self, heap: Heap, index: int) -> Placement:
        if heap.sideways:
            return heap.slot.place.moved(turn=90)
        return heap.slot.place.moved(down=self._fan_mm * min(index, heap.slot.fan_steps))

    def _free_slot(self, seat: int, *, roomy: bool = False) -> PilePlace:
        taken = {heap.slot for heap in self.heaps.values()}
        free = [slot for slot in self._slots[seat] if slot not in taken]
        if not free:
            raise InputError("--deck: the simulated table has no room for so many characters. Try fewer players.")
        return ([slot for slot in free if slot.roomy] or free)[-1] if roomy else free[0]

    def _lay_out(self, seat: int) -> list[PilePlace]:
        """Fans are as long as leaves room for a pile of every character."""
        stage, stagger = self._stage, self._rng.uniform(-20, 20)
        longest = (set_size(len(stage.seats)) - 1) * stage.has(Mess.FANNED)
        choices = [self._rows(seat, stagger, fan_steps) for fan_steps in range(longest, -1, -1)]
        return next(
            (slots for slots in choices if len(slots) >= len(stage.setup.deck.cards) + SPARE_SLOTS), choices[-1]
        )

    def _rows(self, seat: int, stagger: float, fan_steps: int) -> list[PilePlace]:
        """A player's places in the order they are used: rows before the seat card, then those beside it."""
        home, first = self._stage.seats[seat], ROW_MM + self._fan_mm * fan_steps
        slots = [
            PilePlace(home.moved(stagger + COLUMN_MM * column, -first - ROW_MM * row), fan_steps * (row == 0))
            for row in range(3)
            for column in sorted(range(-5, 6), key=abs)
        ]
        slots += [PilePlace(home.moved(SIDEWAYS_COLUMN_MM * column, -4), roomy=True) for column in (1, -1, 2, -2)]
        return [slot for slot in slots if self._is_own(seat, slot.place)]

    def _is_own(self, seat: int, place: Placement) -> bool:
        away = {other: math.dist(home.at, place.at) for other, home in self._stage.seats.items()}
        own = away.pop(seat)
        in_view = abs(place.x) < self._stage.size[0] / 2 - 50
        own_half = place.y / self._stage.seats[seat].y > 0.15
        clear = math.hypot(place.x, place.y) > CLEAR_OF_STOCK_MM
        return in_view and own_half and clear and own + OWN_SIDE_MM < min(away.values())
