"""A simulated Jingle table: where everything lies, and the hands that move it. It knows no rules."""

import math
from collections.abc import Sequence

from companion.games.jingle.rules import board
from companion.games.jingle.rules.board import Cell
from companion.games.jingle.rules.state import MARKET_SIZE
from companion.simulator.options import Mess
from companion.simulator.stage import TableStage
from companion.simulator.timeline import Placement
from markers.numbers import TURN_MARKER

PITCH_MM = (73.0, 97.0)
MARKET_PITCH_MM = 74.0
FAN_MM = 42.0
"""Between cards that are shown: enough to leave each sticker in view."""
CLEAR_MM = 88.0
"""Between the middles of a shown card and of anything else."""
BESIDE_SEAT_MM = 76.0
SHARING_MM = 14.0
"""How far a character lies from the one beneath it."""


class JingleLayout:
    def __init__(self, stage: TableStage) -> None:
        self.stage = stage
        rng, turned = stage.rng, stage.has(Mess.TURNED)
        side, skew = rng.choice((-1, 1)), 6 if stage.size[1] < 700 else 20
        quarter, twist = (rng.randrange(4) * 90, rng.uniform(-skew, skew)) if turned else (0, 0)
        self._grid = Placement(side * -235 + rng.uniform(-20, 20), rng.uniform(-8, 8), quarter + twist)
        shop = Placement(side * 300 + rng.uniform(-20, 20), 0, rng.choice((0, 90, 180, 270)) + twist if turned else 0)
        self.slots = [shop.moved((slot - 2) * MARKET_PITCH_MM, 58) for slot in range(MARKET_SIZE)]
        self.stock, self.discards = shop.moved(-55, -58), shop.moved(55, -58)
        self._fans: dict[tuple[int, int], list[Placement]] = {}
        self._hand_places: dict[int, Placement] = {}
        self._taken = [self.stock, self.discards, *self.slots, *map(self.cell, board.CELLS)]
        for seat, place in stage.seats.items():
            self._taken += [place, self.marker(seat)]

    def cell(self, cell: Cell, beneath: int = 0) -> Placement:
        """A cell as the grid's own cards see it. Which way up the referee numbers them makes no difference."""
        middle, (across, down) = (board.SIDE - 1) / 2, PITCH_MM
        return self._grid.moved((cell[1] - middle) * across, (cell[0] - middle) * down + min(beneath, 2) * SHARING_MM)

    def beside(self, corner: Cell, beneath: int) -> Placement:
        place = self.cell((corner[0], board.SIDE if corner[1] else -1), beneath)
        self._taken.append(place)
        return place

    def marker(self, seat: int) -> Placement:
        return self.stage.seats[seat].moved(-BESIDE_SEAT_MM)

    def home(self, seat: int) -> Placement:
        return self.stage.seats[seat].moved(BESIDE_SEAT_MM, -14)

    def hand_place(self, seat: int) -> Placement:
        """Where a player's hand lies face down: the same roomy place each time, give or take."""
        if seat not in self._hand_places:
            home = self.stage.seats[seat]
            places = (home.moved(right, -up) for up in (8, 30, 60) for right in (-165, 165, 100, -200, 200))
            self._hand_places[seat] = max(places, key=lambda place: min(CLEAR_MM, self._room(place)))
            self._taken.append(self._hand_places[seat])
        return self._hand_places[seat].moved(*(self.stage.whim.uniform(-most, most) for most in (12, 6, 18)))

    def carry(self, seat: int, cards: int | Sequence[int], to: Placement | None, *, face_up: bool = True) -> None:
        numbers = [cards] if isinstance(cards, int) else cards
        self.stage.carry(seat, [self.stage.card(card) for card in numbers], to, face_up=face_up)

    def pass_marker(self, seat: int, to: int) -> None:
        if math.dist(self.stage.place(self.stage.card(TURN_MARKER)).at, self.marker(to).at) > BESIDE_SEAT_MM:
            self.carry(seat, TURN_MARKER, self.marker(to))

    def show(self, seat: int, cards: Sequence[int], before: int) -> None:
        """Fan cards out face up, in the free place nearest to a seat."""
        for card, place in zip(cards, self._fan(before, len(cards)), strict=True):
            self.carry(seat, card, place)

    def _fan(self, before: int, count: int) -> list[Placement]:
        fans = (
            [self.stage.seats[before].moved(right + (at - count / 2) * FAN_MM, -up) for at in range(count)]
            for up in (92, 60, 30, 10)
            for right in (20, -40, 80, -100, 140, 200, -160, -250)
        )
        if (before, count) not in self._fans:
            self._fans[before, count] = max(fans, key=lambda fan: min(CLEAR_MM, *map(self._room, fan)))
        return self._fans[before, count]

    def _room(self, place: Placement) -> float:
        in_view = abs(place.x) < self.stage.size[0] / 2 - CLEAR_MM / 2
        return in_view * min(math.hypot(place.x - x, place.y - y) for x, y, _ in self._taken)
