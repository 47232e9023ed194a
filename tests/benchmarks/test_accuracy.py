"""A quick slice of the accuracy benchmark, which fails when accuracy drops."""

from dataclasses import replace

import pytest

from companion.registry import all_games, find_game
from companion.simulator.options import Mess
from tests.benchmarks.accuracy import trial
from tests.benchmarks.choosing import Method
from tests.benchmarks.games import family_seeded, seeded
from tests.benchmarks.scoring import VERDICTS, fouls

each_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.short)


def scores(game, seeds, method, **changes):
    trials = [trial(game, replace(seeded(seed, game)[1], **changes), method) for seed in seeds]
    assert [one.crash for one in trials if one.crash] == []
    assert [foul for one in trials for foul in one.score.false_fouls] == []
    return [one.score for one in trials]


def share_found(results, kinds=list):
    found = kinds(event for result in results for event, _ in result.found)
    return len(found) / (len(found) + len(kinds(event for result in results for event in result.missed)))


@each_game
def test_whole_games_of_made_up_evidence_are_followed(game):
    results = scores(game, (0, 1, 5), Method())
    assert share_found(results) >= 0.99
    assert share_found(results, fouls) >= 0.9
    assert all(result.right_winner for result in results)
    assert sum(len(result.questions) for result in results) <= len(results)


@each_game
def test_nobody_is_accused_when_sightings_are_dropped_and_reordered(game):
    assert share_found(scores(game, range(4, 10), Method(drop=0.1, reorder=True), turns=10)) >= 0.75


def test_a_story_that_lies_far_down_for_minutes_keeps_up_and_saves_a_false_foul():
    assert trial(*family_seeded(542015, find_game("jelly")), Method(drop=0.1)).score.false_fouls == []


@pytest.mark.parametrize(("seed", "turns"), [(553008, 7), (553014, 13)])
def test_a_game_that_is_given_up_and_swept_together_has_no_last_verdict(seed, turns):
    game, options = family_seeded(seed, find_game("jelly"), [Mess.UNPACK])
    result = trial(game, replace(options, turns=turns), Method(drop=0.1)).score
    assert [event for event in result.invented if event["event"] in VERDICTS] == []


@each_game
def test_a_rough_filmed_opening_is_followed(game):
    # In so short a game the bump may fall on a foul, and none is called across a gap in the picture.
    mess = seeded(7, game)[1].mess - {Mess.BUMP}
    (result,) = scores(game, [7], Method("frames"), turns=3, mess=mess)
    assert (result.missed, result.invented) == ([], [])
