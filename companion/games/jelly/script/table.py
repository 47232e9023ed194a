"""Where simulated Jelly players keep their piles, and how they handle them. It knows no rules."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from basics.errors import InputError
from companion.games.jelly.rules.moves import Kind
from companion.games.jelly.rules.state import set_size
from companion.simulator import packing
from companion.simulator.options import Mess
from companion.simulator.stage import Detour, TableStage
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
TUCKS, LIFTS, FUMBLES, SHELVES = 0.85, 0.85, 0.25, 0.85
"""How often players who have these habits follow them."""
JOGS_COVER = 0.5
LIFTS_FIRST = 0.6
"""The chance that a cover is moved aside before the card is fetched, and not once the card has lain in the open."""
HALFWAY_S = (0.2, 1.4)
CHOOSING_S = (1.5, 3.5)
DITHER_S = (0.5, 2.0)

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
    shelved: bool = False
    """Out of the picture, or under another set."""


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
        self._stacks_sets = {seat: stage.whim.random() < 0.5 for seat in stage.seats}
        askew = [self._stock_place.moved(*(self._rng.gauss(0, usual) for usual in (0.8, 0.8, 1.0))) for _ in self.stock]
        packing.unpack(stage, self.stock)
        packing.set_out(stage, self.stock, askew, face_up=False)

    def lay(self, actor: int, card: Card, key: PileKey, via: Sequence[Detour] = ()) -> float:
        """Lay a card face up on its pile, or in the open if that pile has a cover, and say when it lay there.

        Some players put it under the cover at once.
        """
        stage = self._stage
        heap = self.heaps.get(key) or self.heaps.setdefault(key, Heap(self._free_slot(key[0])))
        if not heap.covers:
            self._bring(actor, card, self._place(heap, len(heap.cards)), key[0], via)
            heap.cards.append(card)
        elif stage.does(Mess.TUCK, TUCKS / (1 + stage.has(Mess.LIFT))):
            self._slide_under(actor, card, heap, via)
        elif stage.does(Mess.LIFT, LIFTS * LIFTS_FIRST):
            return self._lift_cover(actor, card, heap, via)
        else:
            self._bring(actor, card, self._free_slot(key[0]).place, key[0], via)
        return stage.t

    def tuck(self, actor: int, card: Card, key: PileKey) -> None:
        """Put a card under the cover of its pile."""
        if self._stage.does(Mess.LIFT, LIFTS):
            self._lift_cover(actor, card, self.heaps[key])
        else:
            self._slide_under(actor, card, self.heaps[key])

    def cover(self, actor: int, key: PileKey, *, choosing: bool) -> float:
        """Gives the time at which the card had left the draw pile. A player who is `choosing` holds it for a while."""
        stage, heap, card = self._stage, self.heaps[key], self.stock.pop()
        over = stage.seats[key[0]].moved(stage.whim.uniform(-90, 90), -stage.whim.uniform(40, 150))
        via = [Detour(over, stage.whim.uniform(*CHOOSING_S))] * choosing
        flown = len(stage.flights)
        stage.carry(actor, card, self._place(heap, len(heap.cards)), via=via)
        heap.covers.append(card)
        return stage.flights[flown].until

    def dither(self, actor: int, card: Card) -> None:
        """Pick a card up, think, and put it back."""
        stage, place = self._stage, self._stage.place(card)
        over = _between(place, stage.seats[actor], stage.whim.uniform(0.1, 0.4))
        stage.carry(actor, card, place, via=[Detour(over, stage.whim.uniform(*DITHER_S))])
        stage.beat()

    def _bring(self, actor: int, card: Card, to: Placement, owner: int, via: Sequence[Detour]) -> None:
        stage = self._stage
        if stage.does(Mess.FUMBLE, FUMBLES):
            halfway = stage.free_spot(_between(to, stage.place(card), stage.whim.uniform(0.35, 0.65)), within=0)
            stage.carry(actor, card, halfway, face_up=True, via=via)
            stage.wait(stage.whim.uniform(*HALFWAY_S))
            actor, via = stage.whim.choice((actor, owner)), ()
        stage.carry(actor, card, to, face_up=True, via=via)

    def _slide_under(self, actor: int, card: Card, heap: Heap, via: Sequence[Detour] = ()) -> None:
        stage = self._stage
        stage.carry(actor, card, stage.place(heap.covers[0]), face_up=True, under=heap.covers[0], via=via)
        heap.cards.append(card)
        if stage.does(Mess.TUCK, JOGS_COVER):
            stage.jog(heap.covers[-1], 1.5, 2.5)

    def _lift_cover(self, actor: int, card: Card, heap: Heap, via: Sequence[Detour] = ()) -> float:
        stage = self._stage
        stage.carry(actor, heap.covers, stage.free_spot(stage.place(heap.covers[0]), within=75))
        stage.carry(actor, card, self._place(heap, len(heap.cards)), face_up=True, via=via)
        heap.cards.append(card)
        landed = stage.t
        stage.wait(stage.whim.choice((0, stage.whim.uniform(0.2, 1.0))))
        stage.carry(actor, heap.covers, self._place(heap, len(heap.cards)))
        return landed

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

    def shelve(self, key: PileKey) -> bool:
        """Put a finished set out of the picture, or on top of the last, if that is these players' way."""
        stage, seat, heap = self._stage, key[0], self.heaps[key]
        last = [other for (owner, *_), other in self.heaps.items() if owner == seat and other.sideways]
        last = [other for other in last if not other.shelved and len(other.cards) >= len(heap.cards)]
        if (self._stacks_sets[seat] and not last) or not stage.does(Mess.SHELVE, SHELVES):
            return False
        heap.sideways = True
        if self._stacks_sets[seat]:
            heap.slot, last[0].shelved = last[0].slot, True
            stage.carry(seat, heap.cards, self._place(heap, 0).moved(*(stage.whim.uniform(-9, 9) for _ in "xya")))
        else:
            heap.slot, heap.shelved = PilePlace(stage.seats[seat]), True
            stage.carry(seat, heap.cards, None)
        return True

    def tidy(self, *, anywhere: bool = False) -> None:
        """Someone moves a pile to another free place before them."""
        if upright := [key for key, heap in self.heaps.items() if not heap.sideways]:
            key = self._rng.choice(upright)
            heap, slot = self.heaps[key], self._free_slot(key[0])
            if anywhere:
                slot = self._rng.choice(self._free_slots(key[0])[:5])
            fits, heap.slot = slot.fan_steps >= heap.slot.fan_steps, slot
            if fits:
                self._stage.shift(key[0], heap.cards + heap.covers, slot.place)
            else:
                self._stage.carry(key[0], heap.cards + heap.covers, slot.place)

    def nudge(self) -> None:
        key = self._rng.choice([key for key, heap in self.heaps.items() if not heap.shelved])
        self._stage.nudge(key[0], self.heaps[key].cards + self.heaps[key].covers)

    def _place(self, heap: Heap, index: int) -> Placement:
        if heap.sideways:
            return heap.slot.place.moved(turn=90)
        return heap.slot.place.moved(down=self._fan_mm * min(index, heap.slot.fan_steps))

    def _free_slot(self, seat: int, *, roomy: bool = False) -> PilePlace:
        free = self._free_slots(seat)
        return ([slot for slot in free if slot.roomy] or free)[-1] if roomy else free[0]

    def _free_slots(self, seat: int) -> list[PilePlace]:
        taken = {heap.slot.place for key, heap in self.heaps.items() if key[0] == seat}
        free = [slot for slot in self._slots[seat] if slot.place not in taken]
        if not free:
            raise InputError("--deck: the simulated table has no room for so many characters. Try fewer players.")
        return free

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


def _between(one: Placement, other: Placement, share: float) -> Placement:
    return Placement(one.x + (other.x - one.x) * share, one.y + (other.y - one.y) * share, one.angle)
