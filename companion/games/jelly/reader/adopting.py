"""Taking the table as it lies: at first sight, after a gap, and when no story fits."""

import math
from dataclasses import replace

from companion.games.jelly import GAME
from companion.games.jelly.reader.faces import NUDGE_ALLOWANCE, SET_ALLOWANCE
from companion.games.jelly.reader.memory import Memory, Place
from companion.games.jelly.reader.table import FAR_MORE_CENTRAL, SIDEWAYS_DEG, Table
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.moves import Kind, Pile
from companion.referee.piles import CARD_WIDTH_MM, apartness
from companion.referee.reading import Explanation
from companion.referee.scene import Spot

Key = tuple[int, Kind]
IN_HAND_S = 1.2
"""A sticker that left less than this long ago is still on its way."""
STALE_S = 20.0
"""A sticker unseen for this long no longer says where its card is."""


def anchor(table: Table) -> Memory:
    """Tie the draw pile and the piles of a known state to the stickers that lie there now."""
    memory = _find_stock(table)
    table = replace(table, memory=memory)
    backs = table.backs()
    for pile in table.state.piles:
        # A card that lies before someone else was taken while we were not looking, and says nothing of this pile.
        faces = [face for face in table.faces(pile) if face.seat == pile.seat]
        place = table.place(pile)
        poses = [place.pose] if place else [face.card for face in faces]
        apart = {back: min((apartness(pose, back.card.at) for pose in poses), default=1.0) for back in backs}
        if pile.covers and min(apart.values(), default=1.0) < 1:
            back = min(apart, key=apart.__getitem__)
            memory = memory.with_place(Place(pile.seat, pile.kind, back.card, back.since, back.track))
        elif faces and not (pile.covers or pile.spare):
            memory = memory.with_place(Place(pile.seat, pile.kind, faces[-1].card, faces[-1].since))
    return memory


def adopt(table: Table) -> Explanation[Memory]:
    state = table.state
    table = replace(table, memory=replace(_find_stock(table), waiting=(), strays=(), alibis=()))
    faces = _faces_by_pile(table)
    covers = _covers_by_pile(table, faces)
    memory = table.memory
    for key, spot in {**{key: spots[-1] for key, spots in faces.items()}, **covers}.items():
        memory = memory.with_place(Place(*key, spot.card, spot.since, spot.track if key in covers else None))
    if state.winner is not None:
        return Explanation(memory)
    dealing = state.turn is None and len(state.piles) == len(state.dealt) < len(table.rules.setup.seats)
    seats = [seat for (seat, _), spots in faces.items() for _ in spots]
    if dealing and not covers and len(seats) == len(set(seats)):
        deals = [m.Deal(seat, spots[0].number) for (seat, _), spots in faces.items() if seat not in state.dealt]
        return Explanation(memory, tuple(deals))
    piles = _piles(table, faces, covers)
    unwatched = not state.piles or table.scene.gap_ended > memory.last_move
    if unwatched:
        piles = _with_tucked_cards(table, piles, faces)
    if set(piles) == set(state.piles):
        return Explanation(memory.in_doubt(of_cards=False))
    memory = memory.after_lapse() if unwatched else memory.in_doubt(of_cards=True)
    return Explanation(replace(memory, last_move=table.scene.t), (m.TakeTable(piles),))


def _find_stock(table: Table) -> Memory:
    """The back where the draw pile was, else the one nearest the middle that lies on no pile.

    An arm may be hiding the draw pile just now, so a place that we know is given up only for a more central one.
    """
    scene, known = table.scene, table.memory.stock
    backs = [spot for spot in scene.spots.values() if spot.number == GAME.back]
    kept = [back for back in backs if table.on_stock(back.card.at)]
    was = scene.from_middle(known.at) if known else math.inf
    found = [
        back
        for back in backs
        if all(table.apart(pile, back.card.at) >= 1 for pile in table.state.piles)
        and (table.state.stock or not table.state.piles)
        and scene.from_middle(back.card.at) < (was / FAR_MORE_CENTRAL if kept else was + CARD_WIDTH_MM)
    ] or kept
    if not found:
        return replace(table.memory, stock_track=None)
    stock = min(found, key=lambda back: (not scene.in_view(back), scene.from_middle(back.card.at)))
    return replace(table.memory, stock=stock.card, stock_track=stock.track)


def _present(table: Table) -> list[Spot]:
    """What lies there, and what a hand has only just taken or hidden: that move is yet to be read in the usual way."""
    scene = table.scene
    lying = (spot for spot in scene.spots.values() if spot.seen > scene.t - STALE_S)
    lifted = (s for s in scene.departed if s.seen > scene.gap_ended and (s.left or 0) > scene.t - IN_HAND_S)
    moved = {spot.number for spot in scene.spots.values() if spot.since > scene.t - IN_HAND_S}
    return sorted([*lying, *(spot for spot in lifted if spot.number not in moved)], key=lambda spot: spot.since)


def _faces_by_pile(table: Table) -> dict[Key, list[Spot]]:
    piles: dict[Key, list[Spot]] = {}
    for spot in _present(table):
        kind = table.rules.setup.deck.kinds.get(spot.number)
        if kind is None or table.scene.latest(spot.number) is not spot or table.on_stock(spot.card.at):
            continue
        costs = table.owners(spot.card, kind)
        if (held := table.state.holding(spot.number)) and held.seat in costs:
            costs[held.seat] -= SET_ALLOWANCE if held.aside else NUDGE_ALLOWANCE
        if costs:
            piles.setdefault((min(costs, key=costs.__getitem__), kind), []).append(spot)
    return piles


def _covers_by_pile(table: Table, faces: dict[Key, list[Spot]]) -> dict[Key, Spot]:
    """A back belongs to the faces it overlaps, else to the pile that lay there, else to a covered pile that moved."""
    covers: dict[Key, Spot] = {}
    homeless = []
    for back in (spot for spot in _present(table) if spot.number == GAME.back and not table.on_stock(spot.card.at)):
        near = {key: min(apartness(spot.card, back.card.at) for spot in spots) for key, spots in faces.items()}
        for pile in table.state.piles:
            if (place := table.place(pile)) and (pile.covers or (pile.seat, pile.kind) not in faces):
                near[pile.seat, pile.kind] = apartness(place.pose, back.card.at)
        key = min(near, key=near.__getitem__, default=None)
        if key and near[key] < 1:
            covers[key] = back
        else:
            homeless.append(back)
    unread = table.state.unread
    for back in (back for back in homeless if back.seat in table.rules.setup.seats):
        keys = (((pile.seat, pile.kind), pile) for pile in table.state.piles if pile.seat == back.seat)
        lost = [key for key, pile in keys if key not in covers and key not in faces and not pile.spare]
        if not lost:
            unread += 1
        covers[lost[0] if lost else (back.seat, unread)] = back
    return covers


def _piles(table: Table, faces: dict[Key, list[Spot]], covers: dict[Key, Spot]) -> tuple[Pile, ...]:
    state = table.state
    shown = {spot.number: key for key, spots in faces.items() for spot in spots}
    spares = [p for p in state.piles if p.spare and all(shown.get(card or 0) == (p.seat, p.kind) for card in p.cards)]
    set_apart = {card for pile in spares for card in pile.cards}
    piles = []
    for key in dict.fromkeys([*((pile.seat, pile.kind) for pile in state.piles), *faces, *covers]):
        old = state.pile(*key)
        if old and key not in faces and key not in covers and not _may_lie_unseen(table, old):
            continue
        pile = old or Pile(*key, cards=(), counted=bool(state.piles) and key not in covers)
        cards = [card for card in pile.cards if shown.get(card or 0, key) == key]
        for spot in faces.get(key, ()):
            if spot.number not in cards and spot.number not in set_apart:
                cards.append(spot.number)
        if not old and not cards:
            cards = [None] if key in covers else []
        top = faces[key][-1] if key in faces else None
        aside = table.turned(key[0], top.card) > SIDEWAYS_DEG if top else pile.aside
        if aside and not pile.aside and key not in covers:
            unread = [None] * (state.set_size - len(cards))
            cards, pile = [*unread, *cards], replace(pile, counted=True)
        covered = int(key in covers or (pile.covers > 0 and _may_lie_unseen(table, pile)))
        if cards or (old and covered):
            piles.append(replace(pile, cards=tuple(cards), covers=covered, aside=aside))
    return (*piles, *spares)


def _with_tucked_cards(table: Table, piles: tuple[Pile, ...], faces: dict[Key, list[Spot]]) -> tuple[Pile, ...]:
    """A card that has left an open pile and shows nowhere lies under the only other cover on its character."""
    if any(isinstance(pile.kind, int) and pile.covers for pile in piles):
        return piles  # Any card may lie under that one.
    now = replace(table.state, piles=piles)
    shown = {spot.number for spots in faces.values() for spot in spots}
    for old in table.state.piles:
        card, source = old.cards[-1] if old.cards else None, now.pile(old.seat, old.kind)
        if card is None or card in shown or old.covers or old.spare or table.state.is_complete(old):
            continue
        bared = source.cards[-1] == card and (old.seat, old.kind) in faces if source else len(old.cards) == 1
        homes = [p for p in now.piles if p.kind == old.kind and p.seat != old.seat and p.covers]
        if bared and not (source and source.covers) and len(homes) == 1 and not now.is_complete(homes[0]):
            now = (now.remove(source, card) if source else now).add(homes[0].seat, card, old.kind)
    return now.piles


def _may_lie_unseen(table: Table, pile: Pile) -> bool:
    """A pile that the camera never saw, such as a card with a torn sticker, is not gone for being unseen now."""
    place = table.place(pile)
    if pile.aside and table.state.is_complete(pile):
        return True  # Sets get stacked, and pushed out of the picture.
    if pile.covers:
        return place is None or (place.cover is None and table.cover_left(pile) is None and not table.faces(pile))
    return bool(pile.cards) and pile.cards[-1] is None
