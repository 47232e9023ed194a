"""A quick slice of the accuracy benchmark, which fails when accuracy drops."""

from dataclasses import replace

import pytest

from companion.registry import all_games
from companion.simulator.options import Mess
from tests.benchmarks.accuracy import Method, trial
from tests.benchmarks.games import seeded
from tests.benchmarks.scoring import fouls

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


@each_game
def test_a_rough_filmed_opening_is_followed(game):
    # In so short a game the bump may fall on a foul, and none is called across a gap in the picture.
    mess = seeded(7, game)[1].mess - {Mess.BUMP}
    (result,) = scores(game, [7], Method("frames"), turns=3, mess=mess)
    assert (result.missed, result.invented) == ([], [])


MISLEADING = {
    "a fanned pile covered unseen seems to want a cover": (11300, None),
    "a fanned pile covered unseen seems open to a steal": (20920, 14),
    "a card drawn seems the cover that moved unseen": (22365, 14),
    "a set with a card drawn unseen seems false": (42373, 14),
    "a card stolen unseen comes to light as if from under a cover": (100421, None),
    "an unread wild card taken seems a draw of two": (100019, None),
    "a swap with one card unread seems a second action": (100811, None),
    "an unread card that comes to light seems a first draw": (101129, None),
    "a character that went back unseen seems still on its pattern": (101178, None),
    "a refresh that was misread seems to use up the draw": (100835, None),
    "a marker that went round unseen seems never to have left": (200791, None),
    "a market card put back unread seems to fill the hand": (21431, 14),
    "a lost character going back seems the turn's action": (21902, 14),
    "a character put back unseen beside its corner seems to leap": (22622, 14),
    "a wild card taken unseen seems to leave the market stale": (40755, 14),
    "a character found mid-game seems still to stand on a pattern": (41975, 14),
}


@pytest.mark.parametrize(("seed", "turns"), MISLEADING.values(), ids=MISLEADING)
def test_nobody_is_accused_where_a_dropped_sighting_misleads(seed, turns):
    game, options = seeded(seed)
    result = trial(game, replace(options, turns=turns), Method(drop=0.1, reorder=True)).score
    assert result.missed
    assert result.false_fouls == []
