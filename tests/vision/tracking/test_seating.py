from vision.evidence import Point, Pose
from vision.tracking.seating import Seating

POSES = {1: Pose(Point(0, 300), 0, 40), 2: Pose(Point(-300, -300), 180, 40), 3: Pose(Point(300, -300), 180, 40)}


def seated():
    seating = Seating()
    for number, pose in POSES.items():
        seating.rested(number, pose)
    assert len(seating.review(0, 12)) == 1
    return seating


def test_a_seat_card_hidden_during_a_game_keeps_its_seat():
    seating = seated()
    seating.vacated(1, 2, POSES[2])
    assert seating.review(600, 8) == []
    seating.rested(2, Pose(Point(-301, -300), 181, 40))
    assert seating.review(601, 8) + seating.review(700, 0) == []


def test_a_seat_card_that_is_missing_from_a_cleared_table_has_left():
    seating = seated()
    seating.vacated(1, 2, POSES[2])
    (change,) = seating.review(30, 1)
    assert [seat.number for seat in change.seats] == [1, 3]


def test_a_moved_seat_card_moves_its_seat():
    seating, moved = seated(), Pose(Point(30, 300), 10, 40)
    seating.rested(1, moved)
    seating.vacated(1, 1, POSES[1])
    (change,) = seating.review(30, 0)
    assert (change.seats[0].pose, len(change.seats)) == (moved, 3)
