"""Seeded games in which several sightings are lost together, so that a fair move looks like a foul."""

from dataclasses import replace

import pytest

from companion.games.jingle import GAME
from tests.benchmarks.accuracy import Method, trial
from tests.benchmarks.games import seeded


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(4004, id="five cards played out of turn, and a character unread"),
        pytest.param(4062, id="the first discard of a game, with neither card nor hand seen"),
        pytest.param(4640, id="an unread broken bulb for a nearly empty hand"),
        pytest.param(4781, id="a new market that was hardly read"),
        pytest.param(4931, id="an unread plug, and then a plug as a discard"),
    ],
)
def test_nobody_is_accused_in_an_opening(seed):
    result = trial(GAME, replace(seeded(seed, GAME)[1], turns=16), Method(drop=0.1, reorder=True))
    assert (result.crash, result.score.false_fouls) == ("", [])


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(6009, id="a nudged market card during a swap"),
        pytest.param(6475, id="half a swap, noticed a turn later"),
        pytest.param(7415, id="a swap of a pattern that a character left unread"),
        pytest.param(7420, id="a second move after an unread first"),
        pytest.param(7877, id="a move onto half of a swap"),
        pytest.param(6149, id="a pattern swapped unread between two characters' visits"),
    ],
)
def test_nobody_is_accused_in_a_whole_game(seed):
    result = trial(*seeded(seed, GAME), Method(drop=0.1, reorder=True))
    assert (result.crash, result.score.false_fouls) == ("", [])


def test_a_row_of_broken_bulbs_that_reaches_the_next_seat_is_one_gift():
    result = trial(*seeded(311, GAME), Method()).score
    assert [event for event in result.missed + result.invented if event["event"] in ("give-broken", "foul")] == []
