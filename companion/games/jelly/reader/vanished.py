"""Moves whose card leaves and is not seen to arrive: under a cover, or into the draw pile."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.jelly.reader.table import PICK_UP_S, Guess, Table
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.mending import off_table
from companion.games.jelly.rules.moves import Pile
from companion.games.jelly.rules.state import Revocable
from companion.referee.piles import apartness
from companion.referee.scene import Spot

ARRIVAL_S = 0.8
"""How long a card gets to show after the hand that carried it has stopped."""
VANISHED_S = 3.5
"""A card that has left and shown nowhere for this long went somewhere out of sight."""
NO_STOCK_S = 4.0
FEW_CARDS = 6
"""A draw pile of so few cards has run out once it has been gone for so long."""
CARRY_S = 2.0
"""The longest that a card is on its way."""


def overdue(table: Table) -> Guess | None:
    """A move that is certain enough by now, although its card never showed."""
    return next(vanished(table, patient=True), None) or (_stock(table) if table.state.winner is None else None)


def vanished(table: Table, *, patient: bool) -> Iterator[Guess]:
    """Where the cards that have gone may be. `patient` leaves out those that may yet show."""
    state = table.state
    if state.revocable and (guess := _put_back(table, state.revocable[-1], patient=patient)):
        yield guess
    for pile in state.piles if state.winner is None else ():
        if pile.spare and pile.cards:
            guess = _passed_on(table, pile, patient=patient)
        elif pile.covers and state.is_complete(pile):
            guess = _revealed(table, pile, patient=patient)
        elif pile.covers and isinstance(pile.kind, int):
            guess = _named_by_its_company(table, pile)
        else:
            continue
        if guess:
            yield guess


def _left_at(table: Table, spot: Spot | None) -> float | None:
    """When a card left, unless it is hidden only because another was laid on it."""
    if spot is None or spot.left is None:
        return None
    spots = table.scene.spots.values()
    beneath = table.state.holding(spot.number)
    for other in (other for other in spots if other.since > spot.seen and apartness(spot.card, other.card.at) < 1):
        came_to_light = beneath and other.number in beneath.cards[: beneath.cards.index(spot.number)]
        if not came_to_light and table.state.holding(other.number) in (None, beneath):
            return None
    return spot.left


def _is_due(table: Table, left: float, reaches: list[float]) -> bool:
    return table.scene.t >= (max(left, reaches[-1]) + ARRIVAL_S if reaches else left + VANISHED_S)


def _passed_on(table: Table, pile: Pile, *, patient: bool) -> Guess | None:
    """A spare card has gone: under the draw pile, or straight under somebody's cover."""
    top, card = table.top(pile), pile.cards[-1]
    left = _left_at(table, top)
    if top is None or left is None:
        return None
    to_stock = table.reaches(table.memory.stock, top.seen)
    needy = [table.state.need_pile(seat, pile.kind) for seat in table.state.collecting(pile.kind, but=pile.seat)]
    for other in needy:
        place = table.place(other)
        if place and (reaches := table.reaches(place.pose, top.seen)) and not to_stock:
            if patient and not _is_due(table, left, reaches if other.covers else []):
                return None
            return Guess((m.Give(pile.seat, other.seat, card),), 1.0, table.memory.in_doubt(of_cards=False))
    if patient and not _is_due(table, left, to_stock):
        return None
    memory = table.memory if to_stock else table.memory.in_doubt(of_cards=True)
    return Guess((m.Bury(pile.seat, card),), 0.5, memory)


def _named_by_its_company(table: Table, unread: Pile) -> Guess | None:
    """A card slid under the cover of an unread pile shows what the pile is."""
    for pile in table.state.piles:
        if pile.seat != unread.seat or pile.covers or pile.spare or not isinstance(pile.kind, str):
            continue
        top = table.top(pile)
        left = _left_at(table, top) if len(pile.cards) == 1 else None
        if top and left and ARRIVAL_S < table.scene.t - left < VANISHED_S and table.was_tucked(top, unread):
            return Guess((m.Name(unread.seat, unread.kind, None, pile.kind),), 0.0, table.memory)
    return None


def _revealed(table: Table, pile: Pile, *, patient: bool) -> Guess | None:
    """The cover of a completed pile has gone, and its face never showed."""
    left = table.cover_left(pile)
    if left is None or (patient and table.scene.t < left + VANISHED_S):
        return None
    place = table.place(pile)
    away = [
        r
        for r in table.scene.reaches
        if r.t > left - 2 * PICK_UP_S and not (place and apartness(place.pose, r.at) < 1.5)
    ]
    buried = bool(away) and away[0].t in table.reaches(table.memory.stock, left - 2 * PICK_UP_S)
    to = None if buried else table.scene.nearest_seat(away[0].at) if away else pile.seat
    if to not in (None, *table.rules.setup.seats):
        return None
    return Guess((m.Reveal(pile.seat, pile.kind, to, None),), 3.0, table.memory.in_doubt(of_cards=True))


def _put_back(table: Table, last: Revocable, *, patient: bool) -> Guess | None:
    """A card slid back under a cover, or onto the draw pile, is never seen again: leaving is enough."""
    move, state, memory = last.move, table.state, table.memory
    if not last.rule or any(isinstance(later, m.Cover | m.Steal | m.StealCover) for later in last.since):
        return None
    if isinstance(move, m.Cover):
        pile = state.pile(move.owner, move.pile)
        left = table.cover_left(pile) if pile else None
        if left is None or not (reaches := table.reaches(memory.stock, left - 2 * PICK_UP_S)):
            return None
        return (
            None if patient and not _is_due(table, left, reaches) else Guess((m.PutBack(move.seat, None),), 0.0, memory)
        )
    if not isinstance(move, m.Steal | m.Draw) or move.card is None:
        return None
    spot, pile = table.scene.latest(move.card), state.holding(move.card)
    left = _left_at(table, spot)
    if spot is None or left is None or pile is None or pile.seat != move.seat:
        return None
    home, out_of_sight = memory.stock, True
    if isinstance(move, m.Steal):
        source, place = last.before.holding(move.card), memory.place(move.victim, pile.kind)
        home, out_of_sight = place.pose if place else None, source is not None and source.covers > 0
    reaches = [t for t in table.reaches(home, spot.seen) if t < left + CARRY_S]
    if pile.covers and table.was_tucked(spot, pile):
        return None  # It went under the taker's own cover: the table plays on.
    if not reaches and (pile.covers or not out_of_sight or isinstance(move, m.Draw)):
        return None
    if patient and not _is_due(table, left, reaches if out_of_sight else []):
        return None
    return Guess((m.PutBack(move.seat, move.card),), 0.5, memory if reaches else memory.in_doubt(of_cards=True))


def _stock(table: Table) -> Guess | None:
    stock, state = table.stock_spot(), table.state
    if stock is None:
        return None
    # The more cards there should be, the likelier it is that the top one merely cannot be read.
    early = state.stock > FEW_CARDS
    if state.stock and stock.left is not None and table.scene.t > stock.left + NO_STOCK_S * (4 if early else 1):
        memory = table.memory.in_doubt(of_cards=True) if early else table.memory
        return Guess((m.Stock(empty=True),), 0.0, replace(memory, stock_track=None))
    lasting = stock.left is None and stock.seen > table.memory.last_move + 2 * PICK_UP_S
    if not state.stock and lasting and off_table(table.rules.setup, state.piles):
        return Guess((m.Stock(empty=False),), 0.0, table.memory)
    return None
