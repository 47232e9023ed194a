"""What everyone at a Jelly table may know."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.contracts.rulebook import Setup, View
from companion.games.jelly.rules.fouls import label
from companion.games.jelly.rules.state import State, Step, Turn
from companion.games.jelly.rules.turns import is_owed, is_possible, steps_ahead, up_next


@dataclass(frozen=True)
class PileView:
    kind: str | None
    """None for a card that was never read."""
    count: int
    covered: bool
    complete: bool


@dataclass(frozen=True)
class JellyView(View):
    piles: Mapping[int, tuple[PileView, ...]]
    set_size: int
    sets_to_win: int
    draw_pile: int
    """Cards left to draw, by the deck's count."""


def public_view(setup: Setup, state: State) -> JellyView:
    turn, step, hint = _next_up(setup, state)
    scores = {seat: state.sets(seat) for seat in setup.seats}
    return JellyView(
        turn=turn,
        step=step,
        hint=hint,
        scores=scores,
        score_name="sets",
        winner=state.winner,
        leaders=tuple(seat for seat, sets in scores.items() if sets == max(scores.values())),
        may_end=state.stock == 0 and state.winner is None,
        foul_open=_foul_open(state),
        away=state.away,
        piles={
            seat: tuple(
                PileView(p.kind if isinstance(p.kind, str) else None, len(p.cards), p.covers > 0, state.is_complete(p))
                for p in state.piles
                if p.seat == seat
            )
            for seat in setup.seats
        },
        set_size=state.set_size,
        sets_to_win=state.sets_to_win,
        draw_pile=state.stock,
    )


def _foul_open(state: State) -> bool:
    turns = (turn for turn in (state.turn, state.late) if turn)
    return (
        any(earlier.rule for earlier in state.revocable)
        or any(turn.called - turn.done for turn in turns)
        or any(pile.aside and not state.is_complete(pile) for pile in state.piles if _just_played(state, pile.seat))
        or any(pile.spare for pile in state.piles if _just_played(state, pile.seat))
    )


def _just_played(state: State, seat: int) -> bool:
    return state.turn is not None and state.turn.seat == seat


def _next_up(setup: Setup, state: State) -> tuple[int | None, str, str]:
    """Who is to act, what they do, and a hint."""
    if state.winner is not None:
        return state.winner, "Wins", ""
    if state.turn is None and not state.dealt.union(state.away).issuperset(setup.seats):
        return None, "Deal", "Deal each player one card, face up."
    for card in state.passing:
        if card.owed:
            return card.seat, "Pass on", f"You have finished {label(card.kind)}: give it to someone who needs it."
    for pile in state.piles:
        if pile.covers and state.is_complete(pile):
            return pile.seat, "Reveal", f"Turn over the cover of your {pile.kind} set and give it to someone."
    if state.turn is None and state.stock and any(pile.covers or len(pile.cards) > 1 for pile in state.piles):
        return None, "Play on", "Whoever has the turn plays on, and I will follow."
    turns = [state.turn] if state.turn and state.turn.seat not in state.away else []
    for turn in (*turns, *(Turn(seat) for seat in up_next(state, setup.seats))):
        for step in steps_ahead(turn):
            if is_possible(state, turn.seat, step):
                return turn.seat, step.name.title(), _hint(setup, state, turn.seat, step)
    return None, "No moves", "Nothing is left to draw or steal. End the game: most sets wins."


def _hint(setup: Setup, state: State, seat: int, step: Step) -> str:
    if step is Step.DRAW:
        return "Draw the top card and lay it face up."
    if step is Step.COVER:
        return f"Cover one of your piles: {', '.join(label(pile.kind) for pile in state.coverable(seat))}."
    if not is_owed(state, seat, step):
        return "Only covers can be stolen. Take one, or skip this step."
    matching = [pile for pile in state.stealable(seat) if state.pile(seat, pile.kind)]
    if not matching:
        return "Steal a face-up card or a cover."
    return f"Steal a card. To match yours: {', '.join(f'{label(p.kind)} ({setup.name(p.seat)})' for p in matching)}."
