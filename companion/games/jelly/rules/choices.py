"""Moves as people enter and read them."""

from collections.abc import Iterator

from companion.contracts.rulebook import ComeBack, Move, SetTurn, Setup, SitOut
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.fouls import label
from companion.games.jelly.rules.state import State, Step
from companion.games.jelly.rules.turns import is_possible, up_next


def candidates(setup: Setup, state: State) -> Iterator[Move]:
    """The moves that could be made next, fouls among them. A face-down card is entered by its character."""
    if state.winner is not None:
        return
    kinds = list(setup.deck.cards)
    if state.turn is None and (undealt := [seat for seat in setup.seats if seat not in state.dealt | state.away]):
        yield from (m.Deal(seat, None, kind) for seat in undealt for kind in kinds)
        return
    for pile in state.piles:
        if pile.spare:
            yield from (m.Give(pile.seat, to, pile.cards[-1], pile.kind) for to in setup.seats if to != pile.seat)
            yield m.Bury(pile.seat, pile.cards[-1], pile.kind)
        elif pile.covers and state.is_complete(pile):
            yield from (m.Reveal(pile.seat, pile.kind, to, None, kind) for to in setup.seats for kind in kinds)
            yield m.Reveal(pile.seat, pile.kind, None, None)
        elif isinstance(pile.kind, int):
            yield from (m.Name(pile.seat, pile.kind, None, kind) for kind in kinds)
    for seat in dict.fromkeys([*([state.turn.seat] if state.turn else []), *up_next(state, setup.seats)]):
        yield from _steps(state, seat, kinds)
    for earlier in state.revocable:
        if earlier.rule:
            yield m.PutBack(getattr(earlier.move, "seat", 0), getattr(earlier.move, "card", None))


def _steps(state: State, seat: int, kinds: list[str]) -> Iterator[Move]:
    if is_possible(state, seat, Step.DRAW):
        yield from (m.Draw(seat, None, kind) for kind in kinds)
    yield from (m.Steal(seat, pile.seat, pile.cards[-1], pile.kind) for pile in state.stealable(seat))
    for pile in state.piles:
        if pile.covers and pile.seat != seat:
            yield from (m.StealCover(seat, pile.seat, pile.kind, None, kind) for kind in kinds)
    if is_possible(state, seat, Step.COVER):
        yield from (m.Cover(seat, seat, pile.kind) for pile in state.coverable(seat))


def describe(setup: Setup, move: Move) -> str:
    name = setup.name
    kind = setup.deck.kinds.get(getattr(move, "card", None) or 0) or getattr(move, "kind", None)
    card = kind if isinstance(kind, str) else "an unread card"
    match move:
        case m.Deal(seat):
            return f"{name(seat)} is dealt {card}"
        case m.Draw(seat):
            return f"{name(seat)} draws {card}"
        case m.Steal(seat, victim):
            return f"{name(seat)} steals {card} from {name(victim)}"
        case m.StealCover(seat, victim, pile):
            return f"{name(seat)} steals the cover of {name(victim)}'s {label(pile)} pile: it is {card}"
        case m.Cover(seat, owner, pile):
            whose = "" if owner == seat else f"{name(owner)}'s "
            return f"{name(seat)} covers {whose}{pile if isinstance(pile, str) else 'an unread card'}"
        case m.Give(seat, to):
            return f"{name(seat)} gives {card} to {name(to)}"
        case m.Bury(seat):
            return f"{name(seat)} puts {card} under the draw pile"
        case m.Reveal(seat, pile, to):
            fate = "it goes under the draw pile" if to is None else f"{card} for {name(to)}"
            return f"{name(seat)} turns over the cover of {label(pile)}: {fate}"
        case m.SetAside(seat, pile):
            return f"{name(seat)} sets {label(pile)} aside"
        case m.TurnBack(seat, pile):
            return f"{name(seat)} turns {label(pile)} back"
        case m.PutBack(seat):
            return f"{name(seat)} puts {card if kind else 'the last card'} back"
        case m.Name(seat):
            return f"{name(seat)}'s unread card is {card}"
        case m.Count(seat, pile, cards):
            return f"{name(seat)}'s {label(pile)} pile holds {cards}"
        case m.Amend(were, are):
            owners = dict.fromkeys(f"{name(pile.seat)}'s" for pile in (*were, *are))
            return f"I had {' and '.join(owners)} cards wrong, and have put that right"
        case m.Waive(seat):
            return f"{name(seat)} had no more to do"
        case m.Stock(empty):
            return "The draw pile has run out" if empty else "The draw pile is back"
        case SetTurn(seat):
            return f"It is {name(seat)}'s turn"
        case SitOut(seat):
            return f"{name(seat)} sits out"
        case ComeBack(seat):
            return f"{name(seat)} is back"
    return "The table is taken as it lies"
