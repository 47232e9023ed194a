"""One story held against the scene: where its piles lie, and what the camera says about them."""

import math
from dataclasses import dataclass, replace

from companion.contracts.rulebook import Move
from companion.games.jelly import GAME
from companion.games.jelly.reader.memory import Memory, Place
from companion.games.jelly.rules.moves import Kind, Pile
from companion.games.jelly.rules.rulebook import JellyRules
from companion.games.jelly.rules.state import State
from companion.referee.piles import apartness, quarter_turn
from companion.referee.scene import Scene, Spot
from vision.evidence import Point, Pose

REACH_MM = 75.0
"""Fingertips this close to a card's middle have gone to it."""
SAME_REACH_S = 0.7
"""A hand that stops twice at a place within this time has come once."""
PICK_UP_S = 0.5
"""A card is known to have left about this long after it was picked up."""
SWEPT = 0.6
"""With this share of the piles gone, the cards are being gathered up."""
MANY = 3
"""So many piles do not all go in one turn of play."""
SIDEWAYS_DEG = 55.0
UPRIGHT_DEG = 35.0
MISSED_S = 1.0
"""How long the next card of a pile gets to show when the one above has gone."""
FAR_MORE_CENTRAL = 3.0
"""A back so many times nearer the middle is the draw pile, whatever we thought. Lowering it takes covers for that."""
MM_PER_COST = 8.0
"""A card this much farther from a seat than from the nearest makes that seat its owner at a cost of 1."""


@dataclass(frozen=True, slots=True)
class Guess:
    """Moves that would account for something, before the rules have been asked about them."""

    moves: tuple[Move, ...]
    cost: float
    memory: Memory


@dataclass(frozen=True, slots=True)
class Table:
    rules: JellyRules
    state: State
    memory: Memory
    scene: Scene

    def after(self, guess: Guess) -> "Table":
        state = self.state
        for move in guess.moves:
            state = self.rules.apply(state, move).state
        return replace(self, state=state, memory=guess.memory)

    def place(self, pile: Pile) -> Place | None:
        return None if pile.spare else self.memory.place(pile.seat, pile.kind)

    def faces(self, pile: Pile) -> list[Spot]:
        """The pile's stickers that are not known to have left, the latest seen last."""
        spots = (self.scene.latest(card) for card in pile.cards if card is not None)
        return sorted((spot for spot in spots if spot and spot.left is None), key=lambda spot: (spot.seen, spot.since))

    def top(self, pile: Pile) -> Spot | None:
        """Where the pile's last card last rested."""
        return self.scene.latest(pile.cards[-1]) if pile.cards and pile.cards[-1] is not None else None

    def cover(self, pile: Pile) -> Spot | None:
        place = self.place(pile)
        return self.scene.spot(place.cover) if pile.covers and place and place.cover is not None else None

    def cover_tracks(self, pile: Pile) -> frozenset[int]:
        cover = self.cover(pile)
        return frozenset([cover.track] if cover else [])

    def cover_left(self, pile: Pile) -> float | None:
        """When a covered pile lost its back: the back vacated, or a face came to light in its place."""
        place = self.place(pile) if pile.covers else None
        cover = self.scene.spot(place.cover) if place and place.cover is not None else None
        if place is None or (cover and self.scene.in_view(cover)):
            return None
        if cover and cover.left is not None:
            return cover.left
        since = cover.seen if cover else place.since
        bared = (face for face in self.faces(pile) if face.since > since and apartness(place.pose, face.card.at) < 0.5)
        return next((face.since for face in bared), None)

    def is_missing(self, pile: Pile) -> bool:
        """Whether what should lie uppermost on a pile has gone."""
        if pile.covers:
            return self.cover_left(pile) is not None
        top = self.top(pile)
        if top is None or top.left is None or self.faces(pile) or self.unread(pile.seat):
            return False
        if pile.aside and self.state.is_complete(pile):
            return False  # Nobody needs to see a finished set again.
        place = self.place(pile)
        cover = self.scene.spot(place.cover) if place and place.cover is not None else None
        if cover and cover.left is None:
            return False  # The cover that we think was lifted has yet to be seen gone.
        return self.scene.t > max(top.left, cover.left or 0 if cover else 0) + MISSED_S

    def apart(self, pile: Pile, at: Point) -> float:
        """How far a card is from lying on a pile: under 1 it does."""
        place = self.place(pile)
        poses = [face.card for face in self.faces(pile)] + ([place.pose] if place else [])
        return min((apartness(pose, at) for pose in poses), default=math.inf)

    def on_stock(self, at: Point) -> bool:
        return self.memory.stock is not None and apartness(self.memory.stock, at) < 1

    def stock_spot(self) -> Spot | None:
        return None if self.memory.stock_track is None else self.scene.spot(self.memory.stock_track)

    def backs(self) -> list[Spot]:
        """The backs on the table, bar the draw pile."""
        spots = self.scene.spots.values()
        return [spot for spot in spots if spot.number == GAME.back and not self.on_stock(spot.card.at)]

    def reaches(self, pose: Pose | None, since: float) -> list[float]:
        """The times at which a hand went to a card, the latest first."""
        times: list[float] = []
        for reach in self.scene.reached(pose.at, REACH_MM, since) if pose else []:
            if not times or times[-1] - reach.t > SAME_REACH_S:
                times.append(reach.t)
        return times

    def hand_was_at(self, pose: Pose | None, seat: int, since: float) -> bool:
        """Whether an arm that seemed to be this player's went to a card."""
        return pose is not None and any(reach.by == seat for reach in self.scene.reached(pose.at, REACH_MM, since))

    def stock_hidings(self, since: float) -> int:
        """How often the draw pile was out of sight, if only under a passing arm."""
        stock = self.stock_spot()
        if stock is None or stock.left is not None:
            return len(self.state.piles) + 1
        replaced = [s for s in self.scene.departed if (s.left or 0) > since and self.on_stock(s.card.at)]
        blinks = sum(t > since for spot in (stock, *replaced) for t in spot.blinks)
        return max(len(replaced), stock.since > since) + blinks + (not self.scene.in_view(stock))

    def went_to_others(self, seat: int, since: float, until: float = math.inf) -> bool:
        """Whether a hand that may be this player's has been among another player's cards."""
        reaches = (reach for reach in self.scene.reaches if since < reach.t < until and reach.by in (None, seat))
        return any(self.scene.nearest_seat(reach.at) != seat and not self.on_stock(reach.at) for reach in reaches)

    def was_touched(self, pile: Pile, since: float) -> bool:
        """Whether a hand has been at or over a pile."""
        place, cover = self.place(pile), self.cover(pile)
        spots = [*self.faces(pile), *([cover] if cover else [])]
        return any(spot.obscured > since for spot in spots) or bool(place and self.reaches(place.pose, since))

    def was_tucked(self, card: Spot, pile: Pile) -> bool:
        """Whether the hand that picked a card up went straight to this pile's cover."""
        place = self.place(pile)
        if place is None or card.left is None:
            return False
        for reach in self.scene.reaches:
            to_pile = math.dist(reach.at, place.pose.at)
            if reach.t > card.left - PICK_UP_S and math.dist(reach.at, card.card.at) > min(to_pile, REACH_MM):
                return to_pile <= REACH_MM
        return False

    def turned(self, seat: int, card: Pose) -> float:
        """Degrees from upright for a player, up to 90."""
        held = self.scene.seats.get(seat)
        return quarter_turn(held.pose.angle, card.angle) if held else 0.0

    def owners(self, card: Pose, kind: Kind | None) -> dict[int, float]:
        """What it costs to say that a card lies before each player."""
        seats = [seat for seat in self.scene.seats.values() if seat.number in self.rules.setup.seats]
        far = {seat.number: math.dist(seat.pose.at, card.at) for seat in seats}
        costs = {seat: (mm - min(far.values())) / MM_PER_COST for seat, mm in far.items()}
        for pile in self.state.piles:
            if pile.kind == kind and (place := self.place(pile)) and apartness(place.pose, card.at) < 1:
                return {seat: 0.0 if seat == pile.seat else cost + 4 for seat, cost in costs.items()}
        return costs

    def unread(self, seat: int) -> list[Pile]:
        return [pile for pile in self.state.piles if pile.seat == seat and isinstance(pile.kind, int)]

    def is_sure(self, seat: int) -> bool:
        """Whether every card before a player is accounted for."""
        counted = all(pile.counted for pile in self.state.piles if pile.seat == seat)
        return counted and not (self.memory.unsure or self.unread(seat))

    def is_swept(self, fewest: int = MANY) -> bool:
        """Whether nearly all piles have gone from their places, as when the cards are gathered up."""
        piles = [pile for pile in self.state.piles if self.place(pile)]
        gone = sum(self.cover_left(pile) is not None if pile.covers else not self.faces(pile) for pile in piles)
        return gone >= max(fewest, SWEPT * len(piles))
