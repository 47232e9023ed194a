"""Moves that are not play: they bring the game back in line with the table, or with what the players say."""

from dataclasses import replace
from itertools import zip_longest

from companion.contracts.rulebook import ComeBack, ImpossibleMove, Move, Ruling, SetTurn, Setup, SitOut
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.choices import describe
from companion.games.jelly.rules.state import State, Step, Turn


def mend(setup: Setup, state: State, move: Move) -> tuple[State, list[Ruling]]:
    match move:
        case SetTurn(seat):
            state = replace(state, turn=Turn(seat), late=None, revocable=(), away=state.away - {seat})
        case SitOut(seat):
            if set(setup.seats) <= state.away | {seat}:
                raise ImpossibleMove("Somebody has to keep playing.")
            state = replace(state, away=state.away | {seat})
        case ComeBack(seat):
            state = replace(state, away=state.away - {seat})
        case m.TurnBack(seat, kind):
            pile = state.need_pile(seat, kind)
            state = state.swap(pile, replace(pile, aside=False))
        case m.Stock(empty):
            state = replace(state, stock=0 if empty else off_table(setup, state.piles))
        case m.Name():
            state = _name(setup, state, move)
        case m.Count():
            state = _count(state, move)
        case m.TakeTable():
            state = _take_table(setup, state, move)
        case m.Amend():
            state = _amend(setup, state, move)
        case m.Waive(seat, steps):
            if not (state.turn and state.turn.seat == seat):
                raise ImpossibleMove("It is not that player's turn.")
            waived = state.turn.waived.union(step for step in Step if step in steps)
            state = replace(state, turn=replace(state.turn, waived=waived))
        case _:
            raise ImpossibleMove("That is not a move of this game.")
    if state.winner is not None and state.sets(state.winner) < state.sets_to_win:
        state = replace(state, winner=None)
    return state, [Ruling("note", {}, f"{describe(setup, move)}.")]


def off_table(setup: Setup, piles: tuple[m.Pile, ...]) -> int:
    """How many cards the deck leaves for the draw pile."""
    return max(len(setup.deck.kinds) - sum(len(pile.cards) + pile.covers for pile in piles), 0)


def character(setup: Setup, card: int | None, kind: m.Kind | None) -> str:
    found = kind if card is None else setup.deck.kinds.get(card)
    if not isinstance(found, str) or found not in setup.deck.cards:
        raise ImpossibleMove("That card is not in this deck.")
    return found


def _name(setup: Setup, state: State, move: m.Name) -> State:
    kind = character(setup, move.card, move.kind)
    if move.card is not None and state.holding(move.card):
        raise ImpossibleMove("That card is already face up on the table.")
    if isinstance(move.pile, int):
        state.need_pile(move.seat, move.pile)
        for pile in [pile for pile in state.piles if pile.kind == move.pile]:
            state = merged(state, pile, kind)
    elif move.pile != kind:
        raise ImpossibleMove("That card does not belong in that pile.")
    if move.card is None:
        return state
    for pile in state.piles:
        if (pile.seat, pile.kind) == (move.seat, kind) and None in pile.cards:
            cards = list(pile.cards)
            cards[cards.index(None)] = move.card
            unread = (move.seat, None, kind)
            passing = (replace(p, card=move.card) if (p.seat, p.card, p.kind) == unread else p for p in state.passing)
            return replace(state.swap(pile, replace(pile, cards=tuple(cards))), passing=tuple(passing))
    return replace(state.add(move.seat, move.card, kind), stock=max(state.stock - 1, 0))


def merged(state: State, unread: m.Pile, kind: m.Kind) -> State:
    """With a pile that was never read put down to a character, as one with its player's other cards of it."""
    spare = state.has_finished(unread.seat, kind) and not unread.covers
    known = state.pile(unread.seat, kind, spare=spare)
    if known is None:
        return state.swap(unread, replace(unread, kind=kind, spare=spare))
    joined = replace(
        known,
        cards=known.cards + unread.cards,
        covers=known.covers + unread.covers,
        counted=known.counted and unread.counted,
    )
    return state.swap(unread, None).swap(known, joined)


def _count(state: State, move: m.Count) -> State:
    pile = state.need_pile(move.seat, move.pile)
    read = [card for card in pile.cards if card is not None]
    if move.cards < max(len(read), 1):
        raise ImpossibleMove("More cards than that have been seen in the pile.")
    cards = (*[None] * (move.cards - len(read)), *read)
    stock = state.stock and max(state.stock - len(cards) + len(pile.cards), 0)  # It may have been seen to run out.
    return replace(state.swap(pile, replace(pile, cards=cards, counted=True)), stock=stock)


def amendment(state: State, mended: State) -> m.Amend:
    """The move that gives one state the piles of another."""
    return m.Amend(
        tuple(pile for pile in state.piles if pile not in mended.piles),
        tuple(pile for pile in mended.piles if pile not in state.piles),
    )


def _amend(setup: Setup, state: State, move: m.Amend) -> State:
    lying = {pile: pile for pile in state.piles}
    if not lying.keys() >= set(move.were):
        raise ImpossibleMove("Those piles are not on the table.")
    for was, pile in zip_longest(move.were, move.are):
        state = state.swap(lying.get(was), pile)
    names = [(pile.seat, pile.kind, pile.spare) for pile in state.piles]
    cards = [card for pile in state.piles for card in pile.cards if card is not None]
    if len(set(names)) < len(names) or len(set(cards)) < len(cards):
        raise ImpossibleMove("Those cards are on the table already.")
    touched = {(pile.seat, pile.kind) for pile in move.were}
    passing = tuple(card for card in state.passing if (card.seat, card.kind) not in touched)
    amended = replace(_with_piles(setup, state, state.piles), passing=passing)
    return amended if state.stock else replace(amended, stock=0)  # It may have been seen to run out.


def _take_table(setup: Setup, state: State, move: m.TakeTable) -> State:
    return replace(
        _with_piles(setup, state, move.piles),
        dealt=frozenset(setup.seats),
        turn=state.turn if move.keep_turn else None,
        late=None,
        passing=(),
        revocable=(),
    )


def _with_piles(setup: Setup, state: State, piles: tuple[m.Pile, ...]) -> State:
    if any(pile.seat not in setup.seats for pile in piles):
        raise ImpossibleMove("Nobody sits there.")
    unread = max([state.unread, *(pile.kind for pile in piles if isinstance(pile.kind, int))])
    return replace(state, piles=piles, stock=off_table(setup, piles), unread=unread)
