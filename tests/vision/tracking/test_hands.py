from vision.evidence import Point, Pose, Seat
from vision.tracking.hands import Hands

SEATS = [
    Seat(1, Pose(Point(0, 300), 0, 40)),
    Seat(2, Pose(Point(-350, -300), 180, 40)),
    Seat(3, Pose(Point(350, -300), 180, 40)),
]


def reaches(hands, base, *tips):
    arms = [[(Point(*base), Point(*tip))] for tip in tips] + [[]]
    return [(reach.at, reach.by) for i, arm in enumerate(arms) for reach in hands.follow(i / 10, arm, SEATS)]


def test_a_hand_reaches_where_it_turns_back_and_not_where_it_passes():
    path = [(0, y) for y in (300, 200, 100, 0, 100, 200, 300)]
    assert reaches(Hands(), (0, 350), *path) == [((0, 0), 1)]


def test_a_resting_hand_reaches_once():
    path = [(0, 300), (0, 200), *[(0, 100), (3, 102)] * 20, (0, 200), (0, 300)]
    assert reaches(Hands(), (0, 350), *path) == [((0, 100), 1)]


def test_a_hand_seen_only_once_reached_there():
    assert reaches(Hands(), (340, -350), (200, -100)) == [((200, -100), 3)]


def test_an_arm_along_the_edge_belongs_to_the_seat_it_leads_back_to():
    assert reaches(Hands(), (-60, -350), (-380, -230)) == [((-380, -230), 3)]


def test_an_arm_from_between_two_seats_is_nobodys():
    assert reaches(Hands(), (0, -350), (0, -100)) == [((0, -100), None)]


def test_the_last_hand_at_a_place_is_remembered_for_a_while():
    hands = Hands()
    reaches(hands, (0, 350), (0, 100))
    assert (hands.last_at(Point(20, 80)), hands.last_at(Point(300, 0))) == (1, None)
    hands.follow(60, [], SEATS)
    assert hands.last_at(Point(20, 80)) is None
