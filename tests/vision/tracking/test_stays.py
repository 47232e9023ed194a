import pytest

from tests.vision.drawing import only
from vision.evidence import Carried, Obscured, Point, Pose, Rested, Unread, Vacated
from vision.tracking.stays import Seen, Showing, Stays


class Looks:
    """Ten looks a second. A place whose sticker is not sighted shows `otherwise`."""

    def __init__(self, *stickers):
        self.stays, self.t = Stays(lambda at: 2), 0.0
        self.first = self.see(*stickers)

    def see(self, *stickers, seconds=1.0, otherwise=Showing.BODY, held=False, size=20):
        evidence = []
        for _ in range(round(seconds * 10)):
            self.t += 0.1
            seen = [self.stays.sight(Seen(n, Pose(Point(x, 0), angle, size), self.t)) for n, x, angle in stickers]
            views = {stay: Showing.ITSELF if stay in seen else otherwise for stay in self.stays.all}
            changes = self.stays.judge(self.t, views, seen if held else ())
            evidence += [clue for _, clue in changes]
        return evidence


def kinds(evidence):
    return [type(clue) for clue in evidence]


def test_a_still_sticker_rests_once_and_soon():
    (rested,) = Looks((30, 0, 0)).first
    assert (rested.number, rested.by) == (30, 2)
    assert rested.t < 0.35


def test_a_carried_face_never_rests_and_is_said_once_for_each_flight():
    looks = Looks()
    for _ in range(2):
        flight = [clue for x in range(0, 90, 9) for clue in looks.see((30, x, 0), seconds=0.1)]
        assert [(type(clue), clue.number) for clue in flight + looks.see(seconds=4)] == [(Carried, 30)]


def test_a_carried_back_is_not_worth_saying():
    looks = Looks()
    assert [clue for x in range(0, 90, 9) for clue in looks.see((10, x, 0), seconds=0.1)] == []


def test_a_face_held_still_in_the_fingers_is_carried_until_it_is_let_go():
    looks = Looks()
    assert kinds(looks.see((30, 0, 0), seconds=1.2, held=True)) == [Carried]
    assert kinds(looks.see((30, 0, 0), seconds=0.1)) == [Rested]


def test_a_mug_on_a_card_only_hides_it():
    looks = Looks((30, 0, 0))
    assert kinds(looks.see(seconds=0.3) + looks.see(seconds=60, otherwise=Showing.THING)) == [Obscured]


def test_a_card_without_a_sticker_takes_the_place_of_one_with_and_gives_way_to_it():
    looks = Looks((10, 0, 0))
    unread = looks.stays.sight(Seen(None, Pose(Point(3, 0), 0, 63), looks.t))
    changes = looks.stays.judge(looks.t + 0.5, {looks.stays.all[0]: Showing.THING, unread: Showing.ITSELF})
    assert kinds(clue for _, clue in changes) == [Vacated, Unread]
    looks.t += 0.5
    assert kinds(looks.see((10, 3, 0), otherwise=Showing.ITSELF)) == [Vacated, Rested]


def test_a_card_held_up_to_the_camera_never_rests():
    assert only(Rested, Looks((10, 200, 0)).see((30, 0, 0), seconds=5, held=True, size=24)) == []


def test_a_sticker_crossed_by_an_arm_before_it_rests_does_not_start_again():
    looks = Looks()
    assert looks.see((30, 0, 0), seconds=0.1) + looks.see(seconds=0.5) == [Carried(pytest.approx(1.2), 30, (17, 29.5))]
    assert kinds(looks.see((30, 0, 0), seconds=0.1)) == [Rested]


def test_unseen_is_not_gone():
    looks = Looks((30, 0, 0))
    assert kinds(looks.see(seconds=60) + looks.see(seconds=60, otherwise=Showing.UNCLEAR)) == [Obscured]
    assert looks.see((30, 0, 0)) == []


def test_a_place_is_vacated_soon_after_a_hand_and_slowly_without_one():
    touched, untouched = Looks((30, 0, 0)), Looks((30, 0, 0))
    touched.see(seconds=0.2)
    assert kinds(touched.see(seconds=0.2, otherwise=Showing.OTHER)) == [Vacated]
    assert untouched.see(seconds=1, otherwise=Showing.OTHER) == []
    assert kinds(untouched.see(seconds=1, otherwise=Showing.OTHER)) == [Vacated]


def test_a_nudge_keeps_the_track_and_a_move_or_turn_starts_another():
    looks = Looks((30, 0, 358))
    assert looks.see((30, 4, 3)) == []
    assert kinds(looks.see((30, 9, 0))) == [Obscured, Vacated, Rested]
    assert kinds(looks.see((30, 9, 15))) == [Obscured, Vacated, Rested]


def test_a_face_that_rests_elsewhere_has_left_but_a_back_proves_nothing():
    assert kinds(Looks((30, 0, 0)).see((30, 300, 0))) == [Obscured, Vacated, Rested]
    assert kinds(Looks((10, 0, 0)).see((10, 300, 0))) == [Obscured, Rested]


def test_a_sticker_in_the_place_of_another_vacates_it_first():
    assert kinds(Looks((30, 0, 0)).see((31, 5, 0))) == [Obscured, Vacated, Rested]


def test_a_doubled_face_does_not_vacate_its_hidden_twin():
    looks = Looks((30, 0, 0), (30, 100, 0))
    assert kinds(looks.first) == [Rested, Rested]
    assert only(Vacated, looks.see((30, 300, 0))) == []
