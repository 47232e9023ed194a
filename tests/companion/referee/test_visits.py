"""Which stops of a hand are one visit."""

import pytest

from companion.referee.places import Places
from companion.referee.sensor import SENSOR
from companion.referee.visits import Visits
from vision.evidence import Point, Reached

PILE, BESIDE = Point(0, 0), Point(0, 120)


@pytest.mark.parametrize(
    ("stops", "count"),
    [
        ({0.0: PILE, 0.8: PILE}, 1),
        ({0.0: PILE, 0.4: BESIDE, 0.8: PILE}, 3),
        ({0.0: PILE, 0.4: BESIDE, 0.45: PILE}, 2),
    ],
    ids=["lingers", "fetches a cover", "wobbles"],
)
def test_a_hand_that_comes_back_to_a_pile_has_visited_it_again_only_if_it_stopped_elsewhere(stops, count):
    visits = Visits(Places(), SENSOR)
    for t, at in stops.items():
        visits.add(Reached(t, at, 1, 7))
    assert len(list(visits.since(0.0))) == count
