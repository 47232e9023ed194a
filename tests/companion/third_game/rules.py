"""The rules of Ladder, a race with no turns.

Draw a card and lay it face up on your pile, or play one from your pile onto the ladder in the middle. It must be higher
than the card that it covers, and then scores a rung. Two rungs win.
"""

from dataclasses import dataclass, replace
from typing import ClassVar

from companion.contracts.rulebook import (
    COMMON_MOVES,
    ComeBack,
    ImpossibleMove,
    Move,
    Outcome,
    Rules,
    Ruling,
    SitOut,
    View,
    foul,
)

RUNGS_TO_WIN = 2


@dataclass(frozen=True)
class Draw(Move):
    seat: int
    card: int


@dataclass(frozen=True)
class Play(Move):
    seat: int
    card: int


@dataclass(frozen=True)
class Find(Move):
    """A card lies on a player's pile, or with no seat on the ladder. Nobody saw it come, so it is not judged."""

    seat: int | None
    card: int


@dataclass(frozen=True)
class State:
    cards: tuple[tuple[int | None, int], ...] = ()
    """Each face with its seat, or None on the ladder, in the order in which they were laid."""
    rungs: tuple[int, ...] = ()
    """Who scored each."""
    away: frozenset[int] = frozenset()

    def pile(self, seat):
        return tuple(card for owner, card in self.cards if owner == seat)

    def laid(self, seat, card):
        return replace(self, cards=(*(one for one in self.cards if one[1] != card), (seat, card)))

    @property
    def winner(self):
        return next((seat for seat in self.rungs if self.rungs.count(seat) >= RUNGS_TO_WIN), None)


class LadderRules(Rules[State]):
    MOVES: ClassVar = {**COMMON_MOVES, "draw": Draw, "play": Play, "find": Find}
    TURN_ORDER_FOULS = frozenset()

    def __init__(self, setup):
        self.setup = setup

    def start(self):
        return State()

    def apply(self, state, move):
        match move:
            case Draw() | Play() if state.winner:
                raise ImpossibleMove("The game is over.")
            case Draw(seat, card):
                if any(card == known for _, known in state.cards):
                    raise ImpossibleMove("That card is not in the draw pile.")
                return Outcome(state.laid(seat, card), (self._told("draw", state, move),))
            case Play():
                return self._play(state, move)
            case Find(seat, card):
                state = state.laid(seat, card)
            case SitOut(seat):
                state = replace(state, away=state.away | {seat})
            case ComeBack(seat):
                state = replace(state, away=state.away - {seat})
        return Outcome(state)

    def legal_moves(self, state):
        plays = (Play(seat, card) for seat, card in state.cards if seat and self._is_higher(state, card))
        return [] if state.winner else list(plays)

    def end_turn(self, state):
        return ()

    def describe(self, state, move):
        match move:
            case Draw(seat, card):
                return f"{self.setup.name(seat)} draws a {self._height(card)}"
            case Play(seat, card):
                return f"{self.setup.name(seat)} plays a {self._height(card)}"
        return "The game is put right"

    def view(self, state):
        scores = {seat: state.rungs.count(seat) for seat in self.setup.seats}
        leaders = tuple(seat for seat in scores if scores[seat] == max(scores.values()))
        return View(
            turn=None, step="play", hint="Draw, or play a higher card.", scores=scores, score_name="rungs",
            winner=state.winner, leaders=leaders, may_end=True, foul_open=False, away=state.away,
        )  # fmt: skip

    def _play(self, state, move):
        if move.card not in state.pile(move.seat):
            raise ImpossibleMove("That card is not in this player's pile.")
        name, after = self.setup.name(move.seat), state.laid(None, move.card)
        rulings = [self._told("play", state, move)]
        if self._is_higher(state, move.card):
            after = replace(after, rungs=(*state.rungs, move.seat))
        else:
            rulings.append(foul(move.seat, "too-low", f"{name}'s card is too low.", "It stays, and scores nothing."))
        if after.winner:
            rulings.append(Ruling("win", {"seat": move.seat}, f"{name} wins!"))
        return Outcome(after, tuple(rulings))

    def _is_higher(self, state, card):
        return all(self._height(card) > self._height(top) for top in state.pile(None)[-1:])

    def _height(self, card):
        return int(self.setup.deck.kinds[card])

    def _told(self, event, state, move):
        return Ruling(event, {"seat": move.seat, "card": move.card}, f"{self.describe(state, move)}.")
