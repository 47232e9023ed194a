from vision.evidence import Point, Pose, Seat
from vision.tracking.hands import Fingers, Hands

SEATS = [
    Seat(1, Pose(Point(0, 300), 0, 40)),
    Seat(2, Pose(Point(-350, -300), 180, 40)),
    Seat(3, Pose(Point(350, -300), 180, 40)),
]
SKIN = (120, 150, 215)


def fingers(base, tip, swept=9000):
    return Fingers(Point(*base), Point(*tip), swept, SKIN)


def follow(hands, looks, lingers=False):
    looks = [*looks, *[[]] * 5]
    return [
        reach
        for i, arms in enumerate(looks)
        for reach in hands.follow(i / 10, arms, SEATS, lambda at, seconds: lingers)
    ]


def reaches(hands, base, *tips):
    return [(reach.at, reach.by) for reach in follow(hands, [[fingers(base, tip)] for tip in tips])]


def test_a_hand_reaches_where_it_turns_back_and_not_where_it_passes():
    path = [(0, y) for y in (300, 200, 100, 0, 100, 200, 300)]
    assert reaches(Hands(), (0, 350), *path) == [((0, 0), 1)]


def test_a_resting_hand_reaches_once():
    path = [(0, 300), (0, 200), *[(0, 100), (3, 102)] * 20, (0, 200), (0, 300)]
    assert reaches(Hands(), (0, 350), *path) == [((0, 100), 1)]


def test_what_is_seen_once_and_leaves_nothing_behind_made_no_visit():
    assert reaches(Hands(), (340, -350), (200, -100)) == []


def test_fingers_at_the_edge_are_told_once_their_leaving_shows_them_to_be_a_hand():
    looks = [[fingers((0, 350), (0, y), swept)] for y, swept in ((290, 1500), (290, 100), (345, 4000))]
    assert [reach.at for reach in follow(Hands(), looks)] == [(0, 290)]


def test_a_forearm_that_shifts_a_little_is_no_visit():
    assert follow(Hands(), [[fingers((0, 350), (x, 150), 1500)] for x in (0, 15, 30, 40, 40, 40)]) == []


def test_two_arms_out_at_once_keep_their_own_visits():
    one = [(0, y) for y in (250, 100, 100, 250)] + [(100, 250)] * 2 + [(100, 330)]
    other = [(x, -200) for x in (300, 200, 100, 100, 200, 300, 380)]
    found = follow(Hands(), [[fingers((0, 350), a), fingers((400, -350), b)] for a, b in zip(one, other, strict=True)])
    hands = {tuple(reach.at): reach.hand for reach in found}
    assert hands[0, 100] == hands[100, 250] != hands[100, -200]


def test_a_hand_that_stops_moving_is_still_out():
    hands = Hands()
    follow(hands, [[fingers((0, 350), (0, y))] for y in (250, 120, 100)], lingers=True)
    assert (hands.tips, hands.moving) == ([(0, 100)], False)


def test_an_arm_along_the_edge_belongs_to_the_seat_it_leads_back_to():
    assert reaches(Hands(), (-60, -350), *[(-380, -230)] * 2) == [((-380, -230), 3)]


def test_a_long_reach_across_a_neighbour_is_not_theirs():
    shoulder, tip = -220 - 650j, 700 - 150j
    base = shoulder + (tip - shoulder) * 0.5
    assert [by for _, by in reaches(Hands(), (base.real, base.imag), *[(tip.real, tip.imag)] * 2)] == [2]


def test_the_looks_at_a_hand_that_has_hardly_come_in_do_not_outvote_those_at_its_whole_arm():
    coming = [[fingers((200, -400), (200 + step, -370 + step))] for step in range(0, 140, 20)]
    stretched = [[fingers((200, -400), tip)] for tip in ((450, -230), (650, -130), (650, -130))]
    assert [reach.by for reach in follow(Hands(), coming + stretched)] == [2]


def test_an_arm_from_between_two_seats_is_nobodys():
    assert reaches(Hands(), (0, -350), *[(0, -100)] * 2) == [((0, -100), None)]


def test_the_last_hand_at_a_place_is_remembered_for_a_while():
    hands = Hands()
    reaches(hands, (0, 350), (0, 100))
    assert (hands.last_at(Point(20, 80)), hands.last_at(Point(300, 0))) == (1, None)
    hands.follow(60, [], SEATS, lambda at, seconds: False)
    assert hands.last_at(Point(20, 80)) is None
