from dataclasses import replace
from random import Random

import pytest

from companion.contracts.rulebook import Setup
from companion.games.jelly.rules import choices
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.rulebook import JellyRules
from tests.companion.games.jelly.positions import DECK

TURNING_UP = (m.Deal, m.Draw, m.StealCover, m.Reveal)


def with_a_real_card(move, state, rng):
    """A menu offers a face-down card by its character; the table would show its number."""
    if not isinstance(move, TURNING_UP) or move.kind is None:
        return move
    free = [card for card in DECK.cards[move.kind] if not state.holding(card)]
    return replace(move, card=rng.choice(free), kind=None) if free else None


def check_cards(state):
    cards = [card for pile in state.piles for card in pile.cards]
    assert len(cards) == len(set(cards))
    assert len(cards) + sum(pile.covers for pile in state.piles) + state.stock == len(DECK.kinds)
    assert all(DECK.kinds[card] == pile.kind for pile in state.piles for card in pile.cards)


@pytest.mark.parametrize("seed", range(10))
def test_no_card_is_lost_or_doubled_and_a_legal_move_is_never_a_foul(seed):
    rng, rules = Random(seed), JellyRules(Setup(DECK, tuple(range(1, 3 + seed % 5))))
    state, made = rules.start(), 0
    while made < 120 and (
        legal := list(filter(None, (with_a_real_card(x, state, rng) for x in rules.legal_moves(state))))
    ):
        outcome = rules.apply(state, rng.choice(legal))
        assert not outcome.fouls
        state, made = outcome.state, made + 1
        check_cards(state)
    assert made > 30


@pytest.mark.parametrize("seed", range(10))
def test_no_card_is_lost_or_doubled_by_fouls_either(seed):
    setup = Setup(DECK, tuple(range(1, 3 + seed % 5)))
    rng, rules = Random(seed), JellyRules(setup)
    state, fouls = rules.start(), 0
    for _ in range(120):
        thefts = [m.Steal(s, p.seat, p.cards[0]) for p in state.piles for s in setup.seats if p.cards and s != p.seat]
        moves = thefts if thefts and rng.random() < 0.2 else list(choices.candidates(setup, state))
        if moves and (move := with_a_real_card(rng.choice(moves), state, rng)):
            outcome = rules.apply(state, move)
            state, fouls = outcome.state, fouls + len(outcome.fouls)
            check_cards(state)
    assert fouls > 3
