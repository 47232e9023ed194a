"""Which stops of a hand are one visit, and what a visit can have been for."""

import pytest

from companion.referee.places import Places
from companion.referee.sensor import SENSOR
from companion.referee.sights import Place
from companion.referee.stirs import Stirs
from companion.referee.visits import Opening, Visits
from vision.evidence import Looked, Point, Pose, Reached, Rested, Seat, Stirred, Unread, Vacated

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


@pytest.mark.parametrize(("later", "by", "hands"), [(0.2, 1, [7]), (0.2, 2, [7, 8]), (0.6, 1, [7, 8])])
def test_two_hands_from_one_side_that_stop_together_are_one_arm(later, by, hands):
    visits = Visits(Places(), SENSOR)
    visits.add(Reached(0.0, PILE, 1, 7))
    visits.add(Reached(later, Point(-30, -40), by, 8))
    assert [visit.hand for visit in visits.since(0.0)] == hands


def seated():
    places = Places()
    places.seats = {1: Seat(1, Pose(Point(0, 300), 0, 40))}
    return places, Visits(places, SENSOR)


def test_a_card_was_not_laid_by_a_hand_that_came_after_it_had_shown():
    places, visits = seated()
    places.add(Rested(1.0, 1, 10, Pose(PILE, 0, 20)))
    for hand, t in enumerate((0.8, 2.0)):
        visits.add(Reached(t, PILE, 1, hand))
    places.t, place = 2.1, places.at(PILE)
    routes = visits.routes([Opening(0.0, 0.0, 0.5)], visits.at(place, shows=True), 10.0, place)
    assert [route.drop.since for route in routes if route.drop.visit] == [0.8]


def test_a_visit_with_no_stir_speaks_less_against_a_card_going_from_a_pile_with_no_sticker():
    def cheapest(top):
        places, visits = seated()
        places.add(top)
        visits.add(Reached(0.5, PILE, 1, 1))
        places.t = 1.0
        list(places.look(Looked(1.0, frozenset({1}))))
        return min(opening.cost for opening in visits.at(places.at(PILE), shows=False))

    pose = Pose(PILE, 0, 20)
    assert cheapest(Unread(0, 1, pose, True)) < cheapest(Rested(0, 1, 10, pose)) - 0.5


def cheapest_after(hidden_s, *, covered=False, visited=False):
    """Of a card going unseen from a pile that has been hidden, and shows again."""
    places, visits = seated()
    places.add(Rested(0, 1, 20, Pose(PILE, 0, 20)))
    list(places.look(Looked(0.25, frozenset({1}))))
    list(places.look(Looked(0.5, frozenset())))
    if visited:
        visits.add(Reached(0.75, PILE, 1, 1))
    places.t = t = 0.5 + hidden_s
    if covered:
        places.add(Vacated(t, 1))
        places.add(Rested(t, 2, 10, Pose(PILE, 0, 20)))
    list(places.look(Looked(t, frozenset({1 + covered}))))
    return min(opening.cost for opening in visits.at(places.at(PILE), shows=False))


def test_a_pile_that_is_stirred_speaks_for_a_card_going_though_no_hand_was_seen_there():
    places, visits = seated()
    places.add(Rested(0, 1, 10, Pose(PILE, 0, 20)))
    list(places.look(Looked(0.25, frozenset({1}))))
    places.add(Stirred(1.0, 1))
    for sight in places.look(Looked(1.0, frozenset({1}))):
        visits.stir(sight)
    assert -visits.worth < min(opening.cost for opening in visits.at(places.at(PILE), shows=False)) < 0


def test_a_head_that_has_gone_may_still_have_hidden_a_hand():
    assert cheapest_after(6) < cheapest_after(1) - 1


def test_no_stir_is_expected_of_a_pile_that_has_been_covered_meanwhile():
    assert cheapest_after(1, covered=True, visited=True) < cheapest_after(1, visited=True) - 1


def test_no_stir_says_more_of_a_pile_that_has_shown_every_card_than_of_one_that_has_shown_none():
    stirs, loose, squared = Stirs(SENSOR), Place(Pose(PILE, 0, 20)), Place(Pose(BESIDE, 0, 20))
    unvisited = stirs.unstirred(squared, taken=True)
    for _ in range(12):
        stirs.visit(squared)
        stirs.visit(loose)
        stirs.stir(loose)
    assert stirs.unstirred(squared, taken=True) == stirs.unstirred(loose, taken=False) == unvisited
    assert stirs.unstirred(loose, taken=True) > unvisited + 1
