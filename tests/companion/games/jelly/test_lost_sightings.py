"""Seeded games in which several sightings are lost together, so that a fair move looks like a foul."""

from dataclasses import replace

import pytest

from companion.games.jelly import GAME
from companion.simulator.options import Mess
from tests.benchmarks.accuracy import Method, trial
from tests.benchmarks.games import seeded

LOSSY = Method(drop=0.1, reorder=True)


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(205, id="a cover on a pile never seen"),
        pytest.param(252, id="a steal after an unseen draw is no gift"),
        pytest.param(275, id="a nudged cover is no second cover"),
        pytest.param(405, id="an unseen steal and a cover on the wrong pile"),
        pytest.param(507, id="a card beside a cover is not under it"),
        pytest.param(535, id="an unseen steal from under a cover"),
        pytest.param(575, id="a story that won only after a question"),
        pytest.param(837, id="a card put back and drawn again unseen"),
        pytest.param(1565, id="two steps unseen in one turn"),
        pytest.param(1641, id="a clue that was put off for long"),
        pytest.param(2555, id="a card that left and came back unseen"),
        pytest.param(2808, id="a steal taken back unseen"),
    ],
)
def test_nobody_is_accused(seed):
    result = trial(GAME, replace(seeded(seed, GAME)[1], turns=14), LOSSY)
    assert (result.crash, result.score.false_fouls) == ("", [])


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(848, id="a deal that went unseen"),
        pytest.param(1257, id="a steal of a card wrongly drawn"),
        pytest.param(4008, id="a cover in a turn whose draw went unseen"),
        pytest.param(4180, id="a steal after an unseen draw out of turn"),
        pytest.param(4347, id="an unseen cover on a fanned pile"),
        pytest.param(7775, id="a steal just after the table was taken as it lay"),
    ],
)
def test_nobody_is_accused_in_an_opening(seed):
    result = trial(GAME, replace(seeded(seed, GAME)[1], turns=9), LOSSY)
    assert (result.crash, result.score.false_fouls) == ("", [])


@pytest.mark.parametrize("mess", [Mess.TORN, Mess.DOUBLED, Mess.BLACKOUT, Mess.MID_GAME, Mess.TWO_GAMES], ids=str)
@pytest.mark.parametrize("seed", [1, 3])
def test_most_of_a_game_is_followed_through_a_mishap_and_nobody_is_accused(mess, seed):
    result = trial(GAME, replace(seeded(seed, GAME, [mess])[1], turns=16), Method())
    assert (result.crash, result.score.false_fouls) == ("", [])
    assert len(result.score.found) >= 4 * len(result.score.missed)
