"""Which place a card comes to."""

from companion.referee.places import Places
from vision.evidence import Looked, Point, Pose, Rested, Unread, Vacated


def test_a_card_that_hides_a_sticker_joins_its_pile_though_an_empty_place_is_nearer():
    places = Places()
    empty = places.somewhere(Point(100, 0))
    places.add(Rested(0, 1, 10, Pose(Point(0, 0), 0, 20)))
    list(places.look(Looked(0.25, frozenset({1}))))
    pile, empty.pose = places.at(Point(0, 0)), Pose(Point(10, 0), 0, 0)
    places.add(Vacated(1, 1))
    places.add(Rested(1, 2, 10, Pose(Point(9, 0), 0, 20)))
    assert ([label.track for label in pile.labels], empty.labels) == ([2], [])


def test_a_pile_stays_where_it_is_when_a_card_was_only_held_over_its_edge():
    places = Places()
    places.add(Rested(0, 1, 10, Pose(Point(0, 0), 0, 20)))
    pile = places.at(Point(0, 0))
    places.add(Rested(1, 2, 10, Pose(Point(40, 0), 0, 20)))
    places.add(Vacated(2, 2))
    places.add(Vacated(3, 1))
    places.add(Rested(3, 3, 10, Pose(Point(-10, 0), 0, 20)))
    assert places.all == [pile]


def test_a_back_whose_sticker_gives_way_to_one_without_is_a_change():
    places, pose = Places(), Pose(Point(0, 0), 0, 20)
    places.add(Rested(0, 1, 10, pose))
    list(places.look(Looked(0.25, frozenset({1}))))
    places.add(Vacated(1, 1))
    places.add(Unread(1, 2, pose, True))
    assert [sight.changed for sight in places.look(Looked(1.25, frozenset({2})))] == [True]


def test_a_sticker_is_lost_to_a_card_that_reaches_just_over_its_edge():
    places = Places()
    places.add(Rested(0, 1, 20, Pose(Point(0, 0), 0, 20)))
    list(places.look(Looked(0.25, frozenset({1}))))
    places.add(Vacated(1, 1))
    places.add(Unread(1, 2, Pose(Point(0, -58), 0, 20), False))
    sights = places.look(Looked(2, frozenset({2})))
    assert [sight.shows.gone for sight in sights if sight.shows.gone] == []


def test_a_card_that_went_unnoticed_does_not_join_those_that_are_laid_at_its_two_ends():
    places = Places()
    for track, y in ((1, 0), (2, -48), (3, 48)):
        places.add(Unread(track, track, Pose(Point(0, y), 0, 63), False))
        list(places.look(Looked(track + 0.25, frozenset({track}))))
    assert places.at(Point(0, -48)) is not places.at(Point(0, 48))
