"""A Jelly game from the table as it lies: at first sight, after a gap, and when no story fits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, count

from companion.contracts.rulebook import Setup
from companion.contracts.table import Adoption, Found
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.moves import Kind, Pile
from companion.games.jelly.rules.state import State
from companion.games.jelly.table.priors import PRIORS
from companion.games.jelly.table.zones import STOCK, pile_in, zone, zone_of

Key = tuple[int, Kind]


def adopt(setup: Setup, state: State, found: Sequence[Found]) -> Iterator[Adoption]:
    free = [at for at, one in enumerate(found) if not one.faces and (one.back or STOCK in one.was)]
    free = [at for at in free if state.stock or STOCK in found[at].was]
    stock = min(free, key=lambda at: (STOCK not in found[at].was, bool(found[at].was), at), default=None)
    yield from _with_stock(setup, state, found, stock)
    # A bare back is not known for one until some have been seen.
    if found and found[0].unread and not (found[0].faces or found[0].was or state.piles):
        yield from (replace(it, prior=it.prior * PRIORS["unread-stock"]) for it in _with_stock(setup, state, found, 0))


def _with_stock(setup: Setup, state: State, found: Sequence[Found], stock: int | None) -> Iterator[Adoption]:
    others = {at: one for at, one in enumerate(found) if at != stock}
    if not state.piles and stock is not None:
        yield from _deal(setup, state, others, stock)
    if not state.piles and (stock is None or not others):
        return
    places, muddled = _places(setup, state, others)
    homes = {zone(*key): at for key, at in places.items()} | ({} if stock is None else {STOCK: stock})
    piles = _tucked(state, _piles(setup, state, found, places), found)
    prior = PRIORS["a-muddled-pile"] ** muddled
    if set(piles) == set(state.piles):
        yield Adoption((), homes, prior * PRIORS["as-it-was"])
    elif not state.piles:
        prior *= PRIORS["a-game-under-way" if any(pile.covers for pile in piles) else "a-game-without-covers"]
        prior *= PRIORS["a-player-without-cards"] ** len(set(setup.seats) - {pile.seat for pile in piles})
        yield Adoption((m.TakeTable(piles),), homes, prior)
    elif state.winner is None:
        vanished = {zone_of(pile) for pile in state.piles} - {zone_of(pile) for pile in piles}
        prior *= PRIORS["a-set-unseen"] ** sum(
            state.is_complete(p) and not state.has_finished(p.seat, p.kind) for p in piles
        )
        # More cards than show may have come to a pile, under its cover or under a new top card.
        known = [pile for pile in piles if not pile.covers and (pile in state.piles or state.is_complete(pile))]
        piles = tuple(pile if pile in known else replace(pile, counted=False) for pile in piles)
        yield Adoption(
            (m.TakeTable(piles),), homes, prior * PRIORS["changed"] * PRIORS["a-pile-vanished"] ** len(vanished)
        )


def _deal(setup: Setup, state: State, found: dict[int, Found], stock: int) -> Iterator[Adoption]:
    """At most one face lies before each player, read or not. The rest is clutter, such as spare stickers."""
    faces = {at: one for at, one in found.items() if one.faces}
    dealt = {one.seat: at for at, one in faces.items()}
    unread = {one.seat: at for at, one in reversed(found.items()) if one.unread and one.seat not in dealt}
    fresh = not any(one.back and one.was for one in found.values())

    def adoption(seats: dict[int, int]) -> Adoption:
        deals, homes, stand_ins = [], {STOCK: stock}, count(state.unread + 1)
        for seat, at in sorted(seats.items(), key=lambda dealt: dealt[1]):
            card = next(iter(found[at].faces), None)
            deals.append(m.Deal(seat, card))
            homes[zone(seat, setup.deck.kinds[card] if card else next(stand_ins))] = at
        clutter = {one.seat for at, one in found.items() if not one.faces and at not in seats.values()}
        prior = PRIORS["a-game-to-come"] * PRIORS["clutter"] ** len(clutter) * PRIORS["dealt-already"] ** len(deals)
        return Adoption(tuple(deals), homes, prior * PRIORS["dealt-unread"] ** len(seats.keys() - dealt), fresh)

    for size in range(len(unread) + 1) if len(dealt) == sum(len(one.faces) for one in faces.values()) else ():
        yield from (adoption(dealt | dict(some)) for some in combinations(unread.items(), size))
    if faces:
        undealt = adoption({})
        yield replace(undealt, prior=undealt.prior * PRIORS["a-stray-face"] ** len(faces), fresh=False)


def _places(setup: Setup, state: State, found: dict[int, Found]) -> tuple[dict[Key, int], int]:
    """Which pile lies at each place, and how many places do not look like a pile of this game."""
    kinds, places, muddled, nameless = setup.deck.kinds, dict[Key, int](), 0, []
    for at, one in sorted(found.items(), key=lambda item: not item[1].faces):
        olds = [pile for was in one.was if (pile := pile_in(state, was)) and not pile.spare]
        if one.faces:
            kind = kinds[one.faces[-1]]
            key = next((pile.seat for pile in olds if pile.kind == kind), one.seat), kind
            muddled += len({kinds[face] for face in one.faces}) > 1 or (key in places and not state.has_finished(*key))
            places.setdefault(key, at)
        elif not (olds := [pile for pile in olds if (pile.seat, pile.kind) not in places]):
            nameless += [at] * (one.back or one.unread)
        for pile in olds:
            if not one.faces or state.is_complete(pile):
                places.setdefault((pile.seat, pile.kind), at)
    for unread, at in enumerate(nameless, start=state.unread + 1):
        seat = found[at].seat
        lost = [p for p in state.piles if p.seat == seat and (seat, p.kind) not in places and not p.spare]
        lost = [pile for pile in lost if not state.is_complete(pile)]
        places[seat, max(lost, key=lambda pile: pile.covers).kind if lost else unread] = at
    return {key: at for key, at in places.items() if key[0] in setup.seats}, muddled


def _piles(setup: Setup, state: State, found: Sequence[Found], places: dict[Key, int]) -> tuple[Pile, ...]:
    kinds = setup.deck.kinds
    shown: dict[int, Key] = {face: (one.seat, kinds[face]) for one in found for face in one.faces}
    shown |= {face: key for key, at in places.items() for face in found[at].faces if kinds[face] == key[1]}
    spares = [p for p in state.piles if p.spare and all(shown.get(card or 0) == (p.seat, p.kind) for card in p.cards)]
    shown_apart = {card for pile in spares for card in pile.cards}
    lay = {was for one in found for was in one.was}
    piles = []
    for key in dict.fromkeys([*((pile.seat, pile.kind) for pile in state.piles), *places]):
        old, one = state.pile(*key), found[places[key]] if key in places else None
        # Sets get stacked and pushed out of the picture, and a card that never showed is not gone for not showing.
        if one is None and not (old and (state.is_complete(old) or (old.cards == (None,) and zone_of(old) not in lay))):
            continue
        covered = one.back if one and (one.faces or one.back or one.unread) else bool(old and old.covers)
        pile = old or Pile(*key, cards=(), counted=bool(state.piles) and not covered)
        cards = [card for card in pile.cards if shown.get(card or 0, key) == key]
        cards += [face for face, where in shown.items() if where == key and face not in (*cards, *shown_apart)]
        cards = cards or [None] * (not old)
        aside = one.sideways if one and one.faces else pile.aside
        if aside and not pile.aside and not covered and isinstance(pile.kind, str):
            cards, pile = [*[None] * (state.set_size - len(cards)), *cards], replace(pile, counted=True)
        if cards or covered:
            piles.append(replace(pile, cards=tuple(cards), covers=int(covered), aside=aside))
    return (*piles, *spares)


def _tucked(state: State, piles: tuple[Pile, ...], found: Sequence[Found]) -> tuple[Pile, ...]:
    """A card that has left an open pile and shows nowhere lies under the only other cover on its character."""
    if any(isinstance(pile.kind, int) and pile.covers for pile in piles):
        return piles  # Any card may lie under that one.
    now = replace(state, piles=piles)
    shown = {face for one in found for face in one.faces}
    for old in state.piles:
        card, source = old.cards[-1] if old.cards else None, now.pile(old.seat, old.kind)
        if card is None or card in shown or old.covers or old.spare or state.is_complete(old):
            continue
        bared = source.cards[-1] == card and not shown.isdisjoint(source.cards) if source else len(old.cards) == 1
        homes = [p for p in now.piles if p.kind == old.kind and p.seat != old.seat and p.covers]
        if bared and not (source and source.covers) and len(homes) == 1 and not now.is_complete(homes[0]):
            now = (now.remove(source, card) if source else now).add(homes[0].seat, card, old.kind)
    return now.piles
