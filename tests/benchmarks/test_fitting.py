import math
from dataclasses import replace

import numpy as np
import pytest

from companion.referee.sensor import HABITS, SENSOR, cost
from tests.benchmarks.choosing import Method
from tests.benchmarks.fitting.contests import Contest, contests
from tests.benchmarks.fitting.fit import Pool
from tests.benchmarks.fitting.slopes import CHANCES, slope_of, sloping
from tests.benchmarks.games import family_seeded


def price(seen, tidy):
    return 2 * cost((1 - seen) / tidy) - cost(seen**2 + 0.1 / (1 + tidy)) / 3


def test_a_cost_s_slope_is_what_a_nudge_of_the_odds_does_to_it():
    with sloping():
        slope = slope_of(price(SENSOR.visit_seen, HABITS.tidy))[list(CHANCES).index("habits.tidy")]
    nudged = 1 / (1 + (1 / HABITS.tidy - 1) * math.exp(-1e-6))
    assert slope == pytest.approx((price(SENSOR.visit_seen, nudged) - price(SENSOR.visit_seen, HABITS.tidy)) / 1e-6)
    assert type(cost(HABITS.tidy)) is type(HABITS.tidy) is float


def test_a_chance_that_wrong_stories_rest_on_is_lowered_unless_it_is_held():
    pool = Pool([Contest(np.array([0.0, 0.3]), np.array([[-1.0, -1.0], [0.0, 0.0]]), np.array([1, 0]))] * 400)
    shifts = pool.fit(np.array([True, False]))
    assert shifts[0] < -0.3
    assert shifts[1] == 0
    assert (pool.wrong_events(np.zeros(2)), pool.wrong_events(shifts)) == (400, 0)


def test_with_faultless_evidence_the_truest_story_mostly_leads():
    game, options = family_seeded(0)
    found = contests(Method().watch(game, replace(options, turns=3, fouls=())))
    assert len(found) > 5
    assert sum(contest.wrongs[0] == 0 for contest in found) > 0.8 * len(found)
    assert all(contest.slopes.any() for contest in found)
