"""What only the players can tell, when a set or a win hangs on it."""

from collections.abc import Iterator

from companion.contracts.rulebook import Setup
from companion.contracts.table import Answer, Question
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.state import State
from companion.games.jelly.table import naming


def question(setup: Setup, state: State) -> Question | None:
    if state.winner is not None:
        return None
    deciding = [pile for pile in state.piles if not pile.counted and state.sets(pile.seat) == state.sets_to_win - 1]
    for pile in (*(pile for pile in state.piles if _passes_for_a_set(state, pile)), *deciding):
        if isinstance(pile.kind, int):
            return _which_character(setup, state, pile)
    return next((_how_many(setup, state, pile) for pile in deciding if not state.is_complete(pile)), None)


def endings(setup: Setup, state: State) -> Iterator[Answer]:
    deciding = (pile for pile in state.piles if state.sets(pile.seat) == state.sets_to_win - 1 and not pile.spare)
    nearly = (pile for pile in deciding if len(pile.cards) == state.set_size - 1 or not pile.counted)
    chances = {pile: naming.miscounted(state, pile) for pile in nearly}
    for pile in sorted(filter(chances.get, chances), key=chances.__getitem__, reverse=True):
        count = m.Count(pile.seat, pile.kind, state.set_size)
        yield Answer(f"{setup.name(pile.seat)}, with {pile.kind}", (count,))


def _passes_for_a_set(state: State, pile: m.Pile) -> bool:
    """Of a pile that was never read. The rules know of no set that has no character."""
    return len(pile.cards) >= state.set_size or (pile.aside and len(pile.cards) > 1)


def _how_many(setup: Setup, state: State, pile: m.Pile) -> Question:
    counts = range(max(sum(card is not None for card in pile.cards), 1), state.set_size + 1)
    answers = tuple(Answer(str(count), (m.Count(pile.seat, pile.kind, count),)) for count in counts)
    return Question(f"{setup.name(pile.seat)}, how many {pile.kind} cards do you have?", answers, optional=True)


def _which_character(setup: Setup, state: State, pile: m.Pile) -> Question:
    a_set = _passes_for_a_set(state, pile)
    where = "under the cover that I cannot see beneath" if pile.covers else "on the cards that I cannot read"
    # The first nine answers have a key of their own, so finished characters come last.
    kinds = sorted(setup.deck.cards, key=lambda kind: state.has_finished(pile.seat, kind))
    count = [m.Count(pile.seat, pile.kind, state.set_size)] * (a_set and len(pile.cards) < state.set_size)
    named = (Answer(kind, (*count, m.Name(pile.seat, pile.kind, None, kind))) for kind in kinds)
    without = m.TakeTable(tuple(other for other in state.piles if other is not pile), keep_turn=True)
    answers = (*named, Answer("There is no such card", (without,)))
    text = f"{setup.name(pile.seat)}, which character is {where}?"
    return Question(text, answers, unjudged=pile.seat) if a_set else Question(text, answers, optional=True)
