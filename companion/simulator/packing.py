"""What happens to the cards before a game and after it."""

import math
from collections.abc import Iterator, Sequence

from companion.simulator.options import Mess
from companion.simulator.stage import TableStage
from companion.simulator.timeline import Card, Placement

LYING_ABOUT = (6, 16)
LOOKING_S, SHUFFLING_S, GLOATING_S = (2.0, 5.0), (2.0, 5.0), (3.0, 7.0)
HANDFUL_MM, PILE_MM = 130.0, 45.0
"""How near to its top card the others lie, in a handful that is gathered up and in a pile that is swept."""
REST_STACKED = 0.6
"""The chance that the cards which do not lie about are already stacked in the middle."""


def unpack(stage: TableStage, cards: Sequence[Card]) -> None:
    """With `unpack`: some of the cards lie face up anywhere, and all are gathered and shuffled off the table."""
    if not stage.has(Mess.UNPACK):
        return
    whim, (width, depth) = stage.whim, stage.size
    mixed = whim.sample(cards, len(cards))
    count, stack = whim.randint(*LYING_ABOUT), Placement(0, 0, whim.uniform(0, 180))
    stacked = mixed[count:] if whim.random() < REST_STACKED else []
    for card in stacked:
        stage.put(card, stack, face_up=False)
    for card in mixed[:count]:
        spot = Placement(
            width * whim.uniform(-0.35, 0.35), whim.uniform(-1, 1) * (depth / 2 - 140), whim.uniform(0, 360)
        )
        stage.put(card, stage.free_spot(spot, within=0) if math.hypot(*spot.at) < 110 else spot, face_up=True)
    stage.wait(whim.uniform(*LOOKING_S))
    if stacked:
        for pile in _handfuls(stage, [card for card in stage.lying() if card not in stacked], PILE_MM):
            stage.carry(_nearest(stage, pile[-1]), pile, stack, face_up=False)
    clear(stage)
    stage.wait(whim.uniform(*SHUFFLING_S))


def set_out(stage: TableStage, cards: Sequence[Card], places: Sequence[Placement], *, face_up: bool) -> None:
    """A stack for the game to come. It simply lies there, unless the box has just been unpacked."""
    if stage.has(Mess.UNPACK):
        seat = min(stage.seats, key=lambda seat: math.dist(stage.seats[seat].at, places[0].at))
        stage.carry(seat, cards, places[0], face_up=face_up, exact=True)
    else:
        for card, place in zip(cards, places, strict=True):
            stage.put(card, place, face_up=face_up)


def sweep(stage: TableStage) -> None:
    """With `unpack`: the piles are pushed into one untidy heap."""
    if not stage.has(Mess.UNPACK):
        return
    whim = stage.whim
    stage.wait(whim.uniform(*GLOATING_S))
    sweepers = whim.sample(stage.setup.seats, whim.randint(1, 2))
    heap = stage.free_spot(stage.seats[sweepers[0]].moved(whim.uniform(-80, 80), -whim.uniform(120, 220)), within=0)
    piles = list(_handfuls(stage, stage.lying(), PILE_MM))
    for pile in sorted(piles, key=lambda pile: math.dist(stage.place(pile[-1]).at, heap.at)):
        to = heap.moved(whim.uniform(-25, 25), whim.uniform(-20, 20), whim.uniform(-60, 60))
        stage.carry(whim.choice(sweepers), pile, to, face_up=whim.choice((None, True)))


def clear(stage: TableStage) -> None:
    """Gather up all but the seat cards."""
    for handful in _handfuls(stage, stage.lying(), HANDFUL_MM):
        stage.carry(_nearest(stage, handful[-1]), handful, None)


def _handfuls(stage: TableStage, cards: Sequence[Card], within: float) -> Iterator[list[Card]]:
    while cards:
        top = stage.place(cards[-1]).at
        handful = [card for card in cards if math.dist(stage.place(card).at, top) < within]
        cards = [card for card in cards if card not in handful]
        yield handful


def _nearest(stage: TableStage, card: Card) -> int:
    return min(stage.seats, key=lambda seat: math.dist(stage.seats[seat].at, stage.place(card).at))
