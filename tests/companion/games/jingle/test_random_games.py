"""What holds in every game of Jingle."""

from random import Random

import msgspec
import pytest

from companion.contracts.rulebook import Setup
from companion.games.jingle import GAME
from companion.games.jingle.rules import board, moves
from companion.games.jingle.rules.rulebook import JingleRules
from companion.games.jingle.script.game import SCRIPT
from companion.games.jingle.script.players import JingleActions
from companion.simulator.options import Options
from companion.simulator.play import play


@pytest.mark.parametrize("seed", range(5))
def test_legal_moves_are_never_fouls_and_never_run_out(seed):
    rng = Random(seed)
    rules = JingleRules(Setup(GAME.box.builtin, tuple(range(1, 3 + seed))))
    grid = tuple(rng.sample(sorted(rules.cards.patterns), 16))
    state = rules.apply(rules.start(), moves.LayOut(grid, tuple(rng.sample(sorted(rules.cards.playing), 5)))).state
    for seat in rules.setup.seats:
        state = rules.apply(state, moves.Stand(seat, None, rng.choice(board.CORNERS))).state
    for _ in range(150):
        legal = rules.legal_moves(state)
        kind = rng.choice(sorted({type(move) for move in legal}, key=str))
        move = rng.choice([move for move in legal if isinstance(move, kind)])
        assert rules.describe(state, move)
        assert msgspec.json.decode(msgspec.json.encode(move), type=kind) == move
        outcome = rules.apply(state, move)
        state = outcome.state
        assert outcome.fouls == ()
        assert sorted(state.grid) == sorted(grid)
        assert all(0 <= to_go <= 7 for to_go in rules.view(state).scores.values())
        if state.winner:
            break


@pytest.mark.parametrize("seed", range(5))
def test_the_rules_count_the_hidden_cards_rightly_and_none_is_lost(seed, monkeypatch):
    end_turn, turns = JingleActions.end_turn, []

    def checked(game, seat, *, marked):
        view = game.rules.view(game.state)
        held = [card for hand in game.hands.values() for card in hand]
        assert sorted([*held, *game.stock, *game.market, *game.discards]) == sorted(game.rules.cards.playing)
        assert [runner.hand for runner in view.runners.values()] == [len(hand) for hand in game.hands.values()]
        assert (view.stock, view.discards) == (len(game.stock), len(game.discards))
        turns.append(seat)
        end_turn(game, seat, marked=marked)

    monkeypatch.setattr(JingleActions, "end_turn", checked)
    truth = play(GAME, Options(seed=seed, players=2 + seed)).truth
    assert len(turns) > 20
    assert [event["event"] for event in truth if event["event"] in ("foul", "win")] == ["win"]


@pytest.mark.parametrize("rule", SCRIPT.fouls)
def test_simulated_players_break_just_the_rule_that_is_asked_for(rule):
    truth = play(GAME, Options(seed=1, players=3, fouls=(rule,), turns=40)).truth
    assert [event["rule"] for event in truth if event["event"] == "foul"] == [rule]
