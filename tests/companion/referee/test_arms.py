"""What it costs that a move is made by what seems another player's arm."""

from types import SimpleNamespace

import pytest

from companion.referee import arms
from companion.referee.sensor import SENSOR, cost
from companion.referee.story import Deed, Story
from companion.referee.visits import Opening, Route, Visit
from tests.companion.referee.staging import MIDDLE, SEATS
from vision.evidence import Seat

MOMENT = SimpleNamespace(sensor=SENSOR, places=SimpleNamespace(seats={n: Seat(n, pose) for n, pose in SEATS.items()}))


def second_move_by_bo_s_arm_for_ann(*, last_mover):
    story = Story(None, {}, arms={1: (1,) * 6 + (2,)}, last=Deed(0, 0, seat=last_mover))
    visit = Opening(0.0, 0, 0, Visit(0, 0, 0, [MIDDLE.at], by=2))
    arms.reach(MOMENT, story, 1, Route(0.0, visit, visit), own=False)
    return story.cost


def test_an_arm_that_seems_another_s_is_likely_to_do_so_for_the_rest_of_its_turn():
    assert second_move_by_bo_s_arm_for_ann(last_mover=1) == pytest.approx(cost(SENSOR.arm_again / SENSOR.arm_right))


def test_it_is_not_in_the_next_turn():
    assert second_move_by_bo_s_arm_for_ann(last_mover=3) > second_move_by_bo_s_arm_for_ann(last_mover=1) + 1
