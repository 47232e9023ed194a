"""What it takes to call a foul, and what keeps one from being called."""

import pytest

from companion.referee.patience import Patience
from tests.companion.games.jelly.positions import GREEN, LIME, ORANGE, RED, TEAL, YELLOW
from tests.companion.games.jelly.scenes import JellyScene, opened, to_anns_turn
from tests.companion.referee.staging import MIDDLE, UNNOTICED, UNREAD, slot


def test_a_new_face_with_every_cover_in_place_is_an_extra_draw(table):
    table.draw(2, GREEN[0], slot(2, 1))
    assert table.news() == [("draw", 2, GREEN[0]), ("foul", 2, "extra-draw")]


def test_a_card_from_under_a_cover_is_a_foul_and_tucking_it_in_again_puts_it_back(table):
    table.carry(2, slot(1, 0), slot(2, 1), beneath=True)
    assert table.news() == [("steal", 2, RED[1], 1), ("foul", 2, "steal-protected")]
    table.carry(2, slot(2, 1), slot(1, 0), under=True)
    assert table.news() == [("put-back", 2, RED[1]), ("retract",)]


def test_a_wrongly_stolen_card_that_is_then_covered_was_not_put_back(table):
    table.carry(2, slot(1, 0), slot(2, 1), beneath=True)
    table.cover(2, slot(2, 1))
    assert table.news(wait=6)[2:] == [("cover", 2, "red")]


def test_a_forgotten_steal_is_called(table):
    table.cover(2, slot(2, 0))
    assert table.fouls() == [(2, "missed-step")]


def test_a_forgotten_cover_is_called_once_no_hand_can_still_hold_it(table):
    table.carry(2, slot(3, 0), slot(2, 1))
    table.draw(3, ORANGE[0], slot(3, 0))
    assert table.fouls() == [(2, "missed-step")]


def test_a_second_steal_is_called_though_the_arm_paused_over_the_draw_pile(table):
    table.carry(2, slot(3, 0), slot(2, 1))
    table.visit(2, MIDDLE)
    table.carry(2, slot(1, 1), slot(2, -1))
    assert table.fouls() == [(2, "extra-steal")]


def test_a_cover_on_another_s_pile_is_called(table):
    table.carry(2, slot(3, 0), slot(2, 1))
    table.cover(2, slot(1, 1))
    assert table.fouls() == [(2, "bad-cover")]


def test_a_draw_out_of_turn_is_called(table):
    table.carry(2, slot(3, 0), slot(2, 1))
    table.cover(2, slot(2, 0))
    table.draw(1, GREEN[0], slot(1, -1))
    assert table.fouls() == [(1, "out-of-turn")]


def test_a_short_pile_carried_aside_is_a_false_set_and_one_knocked_askew_is_not(table):
    table.piles[slot(3, 0, turn=80)] = table.take(3, slot(3, 0))
    assert table.news(wait=15) == []
    table.carry(2, slot(2, 0), slot(2, 2, turn=90))
    assert table.fouls() == [(2, "false-set")]


def test_a_foul_is_called_right_after_moves_that_went_unseen(table):
    to_anns_turn(table)
    table.draw(1, RED[2], slot(1, 0), under=True)
    table.carry(1, slot(2, 0), slot(1, 1), beneath=True)
    assert table.fouls() == [(1, "steal-protected")]


def test_a_new_face_while_a_visited_cover_is_hidden_accuses_nobody(table):
    table.hidden.add(slot(1, 0))
    table.visit(2, MIDDLE)
    table.carry(2, slot(1, 0), slot(2, 1), GREEN[0], seen=(False, True))
    assert table.fouls() == []


@pytest.mark.parametrize("seen", [(True, True), (False, True), (True, False), (False, False)], ids=str)
def test_a_steal_from_under_a_head_to_an_unnoticed_place_is_no_missed_step(table, seen):
    table.hidden |= {slot(3, 0), slot(2, 1)}
    table.carry(2, slot(3, 0), slot(2, 1), UNNOTICED, seen=seen)
    table.cover(2, slot(2, 0))
    assert table.fouls() == []


@pytest.mark.parametrize("seen", [(True, True), (False, True), (True, False), (False, False)], ids=str)
def test_a_tucked_draw_is_no_missed_step_whichever_visits_are_lost(table, seen):
    to_anns_turn(table)
    table.draw(1, RED[2], slot(1, 0), under=True, seen=seen)
    table.carry(1, slot(2, 1), slot(1, 1))
    assert table.fouls() == []


@pytest.mark.parametrize("card", [UNREAD, UNNOTICED])
def test_a_cover_whose_sticker_is_not_read_is_no_missed_step(table, card):
    table.carry(2, slot(3, 0), slot(2, 1))
    table.draw(2, card, slot(2, 0))
    table.draw(3, ORANGE[0], slot(3, 0))
    assert table.fouls() == []


def test_a_steal_that_was_put_back_out_of_sight_makes_the_next_no_second_steal(table):
    table.carry(2, slot(3, 0), slot(2, 1))
    table.hidden |= {slot(2, 1), slot(3, 0)}
    table.carry(2, slot(2, 1), slot(3, 0))
    table.carry(2, slot(1, 1), slot(2, -1))
    assert table.fouls() == []


def test_a_draw_that_could_have_fallen_in_a_gap_is_not_called_missed(table):
    to_anns_turn(table)
    table.black_out(2)
    table.carry(1, slot(2, 1), slot(1, 1))
    assert table.fouls() == []


@pytest.mark.parametrize("seconds", [0, 0.5, 1])
def test_a_cover_that_is_held_over_a_covered_pile_and_then_laid_on_an_open_one_is_no_foul(table, seconds):
    to_anns_turn(table)
    table.draw(1, GREEN[0], slot(1, 1))
    table.carry(1, slot(2, 1), slot(1, -1))
    table.take(1, MIDDLE, hand=90)
    table.lay(1, slot(1, 0), under=True, hand=90)
    table.take(2, MIDDLE, hand=91)
    table.wait(seconds)
    table.lay(1, slot(1, 1), table.back, hand=90, seconds=1)
    table.lay(2, slot(2, 1), ORANGE[1], hand=91)
    assert table.news(wait=15)[2:] == [("cover", 1, "green"), ("draw", 2, ORANGE[1])]


def test_a_forgotten_cover_is_called_though_the_next_player_takes_up_their_own_card_again(table):
    table.carry(2, slot(3, 0), slot(2, 1))
    table.draw(3, ORANGE[0], slot(3, 0))
    card = table.take(3, slot(3, 0), hand=90)
    table.wait(4)
    table.lay(3, slot(3, 1), *card, hand=90)
    assert table.fouls() == [(2, "missed-step")]


def test_a_short_pile_that_is_laid_aside_and_turned_back_is_no_set_though_a_card_is_unread():
    table = opened(house={"cards-to-a-set": 3})
    to_anns_turn(table)
    table.draw(1, UNREAD, slot(1, 1))
    table.carry(1, slot(2, 1), slot(1, 2))
    table.cover(1, slot(1, 1))
    table.draw(2, GREEN[0], slot(2, 1))
    table.carry(2, slot(3, 1), slot(2, 2))
    table.cover(2, slot(2, 1))
    table.draw(3, LIME[1], slot(3, 1))
    table.carry(3, slot(2, 2), slot(3, 1))
    table.cover(3, slot(3, 1))
    table.draw(1, YELLOW[1], slot(1, 2))
    table.carry(1, slot(1, 2), slot(1, -2, turn=90), count=2)
    table.wait(4)
    table.carry(1, slot(1, -2, turn=90), slot(1, 2), count=2)
    assert "set" not in [event[0] for event in table.news(wait=20)]
    assert table.view.scores[1] == 0


def test_a_second_draw_is_called_though_the_only_card_to_steal_is_unread():
    table = JellyScene()
    for seat, card in ((1, RED[0]), (2, UNREAD), (3, UNREAD)):
        table.draw(1, card, slot(seat, 0))
    table.draw(1, RED[1], slot(1, 0))
    table.carry(1, slot(2, 0), slot(1, 1))
    table.cover(1, slot(1, 0))
    table.draw(2, LIME[0], slot(2, 0))
    table.draw(2, TEAL[0], slot(2, 1))
    assert table.fouls() == [(2, "extra-draw")]


def test_a_false_set_that_is_laid_under_a_head_is_called_when_it_shows(table):
    aside = slot(2, 2, turn=90)
    table.hidden.add(aside)
    table.carry(2, slot(2, 0), aside)
    table.wait(2)
    table.hidden.clear()
    assert table.fouls() == [(2, "false-set")]


@pytest.mark.parametrize(("seat", "fouls"), [(1, [(1, "missed-step")]), (3, [])])
def test_no_cover_is_owed_for_certain_on_a_pile_that_lies_before_another_player(table, seat, fouls):
    to_anns_turn(table)
    table.draw(1, YELLOW[1], slot(1, 1))
    table.carry(1, slot(2, 1), slot(1, 1))
    table.carry(1, slot(1, 1), slot(seat, -1), count=2)
    table.wait(5)
    assert table.referee._umpire._decoder.is_far_off({1}) is (seat != 1)
    table.draw(2, GREEN[0], slot(2, 1))
    table.carry(2, slot(3, 1), slot(2, 2))
    table.cover(2, slot(2, 2))
    assert table.fouls() == fouls


@pytest.mark.parametrize(("card", "retold", "called"), [(UNREAD, 2, False), (UNREAD, 1, True), (GREEN[0], 2, True)])
def test_only_a_plain_foul_is_called_on_a_player_whose_moves_were_retold(table, monkeypatch, card, retold, called):
    umpire = table.referee._umpire
    with monkeypatch.context() as patch:
        patch.setattr(Patience, "waits", lambda *_: True)
        table.draw(2, card, slot(2, 1))
        told = umpire._beam.told.since(0)
        umpire._proof.take_back(told, [one for one in told if retold not in one.seats])
    assert table.fouls() == [(2, "extra-draw")] * called


def test_a_move_that_is_slipped_in_retells_its_player_s_moves_too(table, monkeypatch):
    umpire = table.referee._umpire
    with monkeypatch.context() as patch:
        patch.setattr(Patience, "waits", lambda *_: True)
        table.draw(2, UNREAD, slot(2, 1))
        told = umpire._beam.told.since(0)
        umpire._proof.take_back([one for one in told if 2 not in one.seats], told)
    assert table.fouls() == []
