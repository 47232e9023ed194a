"""What a family does at a Jelly table, and what the referee makes of it."""

from dataclasses import replace

import pytest

from companion.referee.proof import Proof
from companion.referee.story import Story
from tests.companion.games.jelly.positions import BACK, DECK, GREEN, LIME, ORANGE, RED, TEAL, YELLOW
from tests.companion.games.jelly.scenes import JellyScene, opened, to_anns_turn
from tests.companion.referee.staging import BARE_BACK, MIDDLE, UNNOTICED, UNREAD, slot
from vision.evidence import Point, Pose


def test_a_new_face_with_a_cover_gone_is_a_stolen_cover(table):
    table.carry(2, slot(1, 0), slot(2, 1), GREEN[0])
    assert table.news() == [("steal-cover", 2, GREEN[0], 1)]


def test_a_drawn_card_that_goes_straight_under_a_cover_is_told_from_the_visits(table):
    to_anns_turn(table)
    table.draw(1, RED[2], slot(1, 0), under=True)
    table.carry(1, slot(2, 1), slot(1, 1))
    assert table.news(wait=10) == [("draw", 1, None), ("steal", 1, YELLOW[0], 2)]
    assert table.piles_of(1)["red"] == (3, True)


def test_a_tucked_card_that_was_read_in_flight_is_named(table):
    to_anns_turn(table)
    table.draw(1, RED[2], slot(1, 0), under=True, read=RED[2])
    assert table.news() == [("draw", 1, RED[2])]


def test_a_card_that_is_shown_first_and_then_tucked_is_one_draw(table):
    to_anns_turn(table)
    table.draw(1, RED[2], slot(1, 2))
    table.carry(1, slot(1, 2), slot(1, 0), under=True)
    assert table.news(wait=15) == [("draw", 1, RED[2])]


def test_a_cover_that_is_lifted_and_put_back_is_no_move(table):
    to_anns_turn(table)
    table.carry(1, slot(1, 0), slot(1, -1))
    table.draw(1, RED[2], slot(1, 0))
    table.carry(1, slot(1, -1), slot(1, 0))
    assert table.news(wait=15) == [("draw", 1, RED[2])]
    assert table.piles_of(1) == {"red": (3, True)}


def test_a_draw_before_the_last_cover_has_landed_is_no_foul(table):
    table.carry(2, slot(3, 0), slot(2, 1))
    table.take(2, MIDDLE)
    table.wait(1)
    table.draw(3, ORANGE[0], slot(3, 0))
    table.lay(2, slot(2, 1), BACK)
    assert table.news(wait=15)[1:] == [("cover", 2, "yellow"), ("draw", 3, ORANGE[0])]


def test_a_parent_may_play_for_the_youngest(table):
    table.carry(3, slot(3, 0), slot(2, 1))
    table.cover(1, slot(2, 0))
    assert table.news() == [("steal", 2, YELLOW[0], 3), ("cover", 2, "teal")]


def test_a_card_that_is_picked_up_and_put_back_is_no_steal(table):
    card = table.take(2, slot(1, 1))
    table.wait(2)
    table.lay(2, slot(1, 1), *card)
    table.carry(2, slot(3, 0), slot(2, 1))
    assert table.news(wait=15) == [("steal", 2, YELLOW[0], 3)]


def test_a_card_that_lies_halfway_before_another_player_is_the_thief_s(table):
    halfway = Pose(Point(20, -215), 40, 20)
    table.carry(2, slot(3, 0), halfway)
    table.carry(2, halfway, slot(2, 1))
    assert table.news(wait=15) == [("steal", 2, YELLOW[0], 3)]


def test_tidying_is_no_move_and_a_cover_goes_with_its_pile(table):
    table.carry(1, slot(1, 0), slot(1, -2), count=3)
    table.carry(1, slot(1, 1), slot(1, 2))
    assert table.news(wait=12) == []
    table.carry(2, slot(1, -2), slot(2, 1), GREEN[0])
    assert table.news() == [("steal-cover", 2, GREEN[0], 1)]


def test_a_mug_on_a_pile_for_a_minute_moves_no_card(table):
    table.visit(1, slot(1, 1), seconds=60)
    assert table.news(wait=15) == []


def test_a_card_laid_under_a_head_is_told_with_its_number_when_it_shows(table):
    table.hidden.add(slot(2, 1))
    table.carry(2, slot(1, 0), slot(2, 1), GREEN[0])
    table.cover(2, slot(2, 0))
    table.wait(3)
    table.hidden.clear()
    assert table.news() == [("steal-cover", 2, GREEN[0], 1), ("cover", 2, "teal")]


def test_a_card_that_shows_again_from_under_a_fan_is_no_draw(table):
    to_anns_turn(table)
    table.draw(1, YELLOW[1], slot(1, 1))
    table.carry(1, slot(2, 1), slot(1, 1, down=32))
    table.piles[slot(1, 1)] = [UNNOTICED]
    table.cover(1, slot(1, 1, down=32))
    table.draw(2, GREEN[0], slot(2, 1))
    table.news()
    table.carry(2, slot(1, 1, down=32), slot(2, -1), ORANGE[1])
    table.piles[slot(1, 1)] = [YELLOW[1]]
    assert table.news(wait=15) == [("steal-cover", 2, ORANGE[1], 1)]


def test_an_unread_card_is_named_by_the_card_that_is_laid_on_it(table):
    to_anns_turn(table)
    table.draw(1, UNREAD, slot(1, 1))
    table.carry(1, slot(2, 1), slot(1, 1))
    assert ("steal", 1, YELLOW[0], 2) in table.news(wait=15)
    assert table.piles_of(1)["yellow"] == (2, False)


def test_a_number_seen_twice_is_said_and_is_no_steal(table):
    table.carry(2, slot(3, 0), slot(2, 1))
    table.cover(2, slot(2, 0))
    table.draw(3, LIME[0], slot(3, 0))
    table.wait(5)
    assert f"Sticker {LIME[0]} is on the table twice" in table.said[-1]["text"]
    assert table.news(wait=0)[2:] == [("draw", 3, None), ("reminder", None)]


def test_backs_need_no_sticker():
    table = opened(back=BARE_BACK)
    table.carry(2, slot(1, 0), slot(2, 1), RED[1], beneath=True)
    assert table.fouls() == [(2, "steal-protected")]


def test_sets_may_be_stacked_or_put_out_of_the_picture():
    table = opened(house={"cards-to-a-set": 3, "sets-to-win": 2})
    to_anns_turn(table)
    table.draw(1, RED[2], slot(1, 0), under=True, read=RED[2])
    table.carry(1, slot(1, 0), slot(2, -1), GREEN[0])
    table.carry(1, slot(1, 0), None, count=3)
    assert table.news(wait=20) == [("draw", 1, RED[2]), ("set", 1, "red"), ("reveal", 1, 2, GREEN[0])]
    assert table.view.scores[1] == 1


def test_a_cover_that_is_moved_after_the_next_player_has_drawn_protects_its_new_pile(table):
    table.carry(1, slot(1, 0), slot(1, 1))
    table.wait(12)
    table.carry(2, slot(1, 0), slot(2, 1))
    assert table.fouls() == []
    assert table.piles_of(1) == {"red": (1, False), "lime": (1, True)}


def test_a_bare_cover_that_leaves_the_sticker_beneath_it_in_view_is_followed():
    table = opened(back=BARE_BACK)
    table.carry(2, slot(3, 0), slot(2, 1))
    table.take(2, MIDDLE, hand=90)
    table.lay(2, slot(2, 0), BARE_BACK, under=True, hand=90)
    table.draw(3, 28, slot(3, 0))
    assert table.fouls() == []
    assert table.piles_of(2)["teal"] == (1, True)


def test_a_muddled_pile_that_is_lifted_out_of_view_does_not_stop_the_game(table):
    table.carry(2, slot(3, 0), slot(2, 1))
    table.cover(2, slot(2, 0))
    table.carry(1, slot(1, 1), slot(1, 0))
    table.wait(3)
    table.carry(1, slot(1, 0), None, count=4)
    table.wait(2)
    table.carry(3, MIDDLE, None, read=RED[2])
    table.visit(1, slot(1, 2))
    table.wait(3)
    table.carry(1, MIDDLE, None, read=RED[3])
    table.draw(1, TEAL[1], slot(1, 1))
    table.wait(20)
    assert table.piles_of(1)["teal"] == (1, False)


def test_an_unread_card_whose_sticker_is_read_as_it_is_stolen_is_named(table):
    to_anns_turn(table)
    table.draw(1, UNREAD, slot(1, 1))
    table.carry(1, slot(2, 1), slot(1, -1))
    table.cover(1, slot(1, -1))
    table.draw(2, GREEN[0], slot(2, 1))
    table.news(wait=0)
    table.carry(2, slot(1, 1), slot(2, 0), under=True, read=TEAL[1])
    assert table.news(wait=15)[-1] == ("steal", 2, TEAL[1], 1)
    assert table.piles_of(2)["teal"] == (2, True)


def test_a_card_that_went_under_a_cover_unseen_is_found_when_the_cover_goes(table):
    table.piles[slot(1, 0)].insert(2, RED[2])
    table.carry(2, slot(1, 0), slot(2, 1), GREEN[0])
    assert ("steal-cover", 2, GREEN[0], 1) in table.news(wait=20)
    assert table.piles_of(1)["red"] == (3, False)


def test_cards_that_pause_on_their_way_among_idle_hands_are_still_play(table):
    def by_way_of(halfway, seat, source, to, shows=None):
        for start, end, face in ((source, halfway, shows), (halfway, to, None)):
            table.visit(1, slot(1, 3), seconds=0)
            table.carry(seat, start, end, face)

    by_way_of(Pose(Point(20, -215), 40, 20), 2, slot(3, 0), slot(2, 1))
    table.cover(2, slot(2, 0))
    by_way_of(Pose(Point(130, -110), 130, 20), 3, MIDDLE, slot(3, 0), ORANGE[0])
    by_way_of(Pose(Point(160, 20), 60, 20), 3, slot(1, 1), slot(3, 1))
    assert table.news(wait=15) == [
        *(("steal", 2, YELLOW[0], 3), ("cover", 2, "teal")),
        *(("draw", 3, ORANGE[0]), ("steal", 3, LIME[0], 1)),
    ]


def test_an_unread_card_may_join_an_unread_pile(table):
    table.carry(2, slot(1, 0), slot(2, 1), UNREAD)
    table.cover(2, slot(2, 1))
    table.draw(3, ORANGE[0], slot(3, 1))
    table.carry(3, slot(1, 1), slot(3, 2))
    table.cover(3, slot(3, 1))
    table.draw(1, LIME[1], slot(1, 1))
    table.carry(1, slot(3, 2), slot(1, 1))
    table.cover(1, slot(1, 1))
    table.news(wait=0)
    table.draw(2, UNREAD, slot(2, 1), under=True)
    table.carry(2, slot(3, 0), slot(2, 2))
    assert table.news(wait=12) == [("draw", 2, None), ("steal", 2, YELLOW[0], 3)]
    assert table.piles_of(2)[None] == (2, True)


def test_no_foul_is_called_that_rests_on_a_pile_lying_in_two_places(table):
    table.carry(1, slot(1, 0), slot(1, -2))
    table.wait(20)
    table.carry(2, slot(1, 0), slot(2, 1))
    assert table.fouls() == []


def test_a_steal_that_is_put_back_before_it_could_be_told_is_no_move(table):
    halfway = Pose(Point(20, -215), 40, 20)
    table.carry(2, slot(3, 0), halfway)
    table.carry(2, halfway, slot(3, 0))
    assert table.news(wait=15) == []


def test_a_card_that_was_taken_long_before_the_picture_ends_has_gone_somewhere(table):
    table.hidden.add(slot(2, 1))
    table.carry(2, slot(3, 0), slot(2, 1), seen=(True, False))
    table.wait(3)
    finished = [event.public() for event in table.session.finish()]
    assert [(one["seat"], one["card"]) for one in (*table.said, *finished) if one["event"] == "steal"] == [
        (2, YELLOW[0])
    ]


def test_the_draw_pile_s_last_card_may_be_a_cover():
    deck = replace(DECK, cards={"red": RED[:2], "lime": LIME[:2], "teal": TEAL[:1]})
    table = JellyScene({MIDDLE: [BACK] * 5}, deck=deck)
    for seat, card in ((1, RED[0]), (2, RED[1]), (3, TEAL[0])):
        table.draw(1, card, slot(seat, 0))
    table.draw(1, LIME[0], slot(1, 1))
    table.carry(1, slot(2, 0), slot(1, 0))
    table.cover(1, slot(1, 0), seen=(False, True))
    assert table.news(wait=0)[-1] == ("cover", 1, "red")


def test_moves_that_show_only_after_the_next_player_s_draw_came_before_it(table):
    table.hidden.add(slot(2, 1))
    table.carry(2, slot(1, 0), slot(2, 1), UNREAD, seen=(True, False))
    table.wait(1)
    table.cover(2, slot(2, 1), seen=(True, False))
    table.wait(1)
    table.draw(3, ORANGE[0], slot(3, 1))
    table.hidden.clear()
    assert [event[:2] for event in table.news(wait=15)] == [("steal-cover", 2), ("cover", 2), ("draw", 3)]


@pytest.mark.parametrize("shows_first", ["where it was held", "where it landed"])
def test_a_cover_that_is_held_over_one_pile_and_laid_on_another_is_told_once(table, shows_first):
    table.carry(2, slot(3, 0), slot(2, 1))
    table.news()
    hand = slot(2, 0, down=60)
    table.take(2, MIDDLE)
    table.hidden.add(hand)
    table.lay(2, slot(2, 0), BACK)
    table.wait(1.5)
    table.hidden = {slot(2, 0)} if shows_first == "where it landed" else set()
    table.lay(2, slot(2, 1), table.piles[slot(2, 0)].pop())
    table.hidden.clear()
    assert table.news(wait=15) == [("cover", 2, "yellow")]


def test_a_cover_that_is_moved_aside_does_not_go_back_on_the_draw_pile(table):
    table.carry(2, slot(3, 0), slot(2, 1))
    table.cover(2, slot(1, 1))
    assert table.fouls(wait=5) == [(2, "bad-cover")]
    table.carry(1, slot(1, 1), slot(1, 2))
    table.carry(1, slot(1, 2), slot(1, 1))
    assert table.news(wait=15) == []


def test_a_face_that_is_read_long_after_its_pile_was_last_hidden_went_there_later(table):
    to_anns_turn(table)
    table.hidden.add(slot(1, 0))
    table.take(1, MIDDLE)
    table.hidden.clear()
    table.wait(3.5)
    table.carry(1, None, slot(1, 0), BACK, read=RED[2], seen=(False, False))
    assert table.news(wait=15) == [("draw", 1, RED[2])]


def test_a_card_that_is_tucked_in_just_before_the_cover_comes_off_is_not_the_unread_one():
    table = opened(house={"cards-to-a-set": 5})
    to_anns_turn(table)
    table.draw(1, RED[2], slot(1, 0), under=True)
    table.wait(3)
    table.take(1, slot(2, 0), hand=90)
    table.visit(1, slot(1, 0), hand=90)
    table.piles[slot(1, 0)].insert(-1, RED[3])
    table.take(1, slot(1, 0), hand=91, seconds=0.25)
    table.wait(0.25)
    table.lay(1, slot(1, 0), BACK, hand=91)
    assert table.news(wait=15) == [("draw", 1, None), ("steal-cover", 1, RED[3], 2)]


def test_a_drawn_card_that_is_held_during_the_steal_may_then_go_under_a_cover(table):
    to_anns_turn(table)
    table.take(1, MIDDLE, hand=90)
    table.carry(1, slot(2, 1), slot(1, 1))
    table.lay(1, slot(1, 0), RED[2], under=True, hand=90)
    table.cover(1, slot(1, 1))
    table.news(wait=15)
    assert table.piles_of(1) == {"red": (3, True), "yellow": (1, True)}


def test_a_pile_with_an_unread_card_that_is_laid_aside_one_short_is_no_foul():
    table = opened(house={"cards-to-a-set": 3})
    to_anns_turn(table)
    table.draw(1, UNREAD, slot(1, 1))
    table.carry(1, slot(2, 1), slot(1, 1))
    table.carry(1, slot(1, 1), slot(1, 2, turn=90), count=2)
    assert table.fouls() == []


def test_a_card_that_goes_from_under_one_cover_to_under_another_is_a_protected_steal(table):
    table.carry(2, slot(3, 0), slot(2, 1))
    table.cover(2, slot(2, 1))
    table.draw(3, RED[2], slot(3, 0))
    table.carry(3, slot(1, 1), slot(3, 1))
    table.cover(3, slot(3, 0))
    table.draw(1, GREEN[0], slot(1, 1))
    table.carry(1, slot(3, 0), slot(1, 0), beneath=True, under=True)
    table.cover(1, slot(1, 1))
    assert table.fouls() == [(1, "steal-protected")]


@pytest.mark.parametrize(("hand", "fouls"), [(50, []), (51, [(1, "bad-cover")])])
def test_a_cover_that_rests_on_the_wrong_pile_is_no_foul_while_its_hand_stays_with_it(table, hand, fouls):
    to_anns_turn(table)
    table.draw(1, GREEN[0], slot(1, 1))
    table.carry(1, slot(2, 1), slot(1, 2))
    table.take(1, MIDDLE, hand=50)
    table.visit(1, slot(1, 0), hand=50)
    table.hidden.add(wrist := slot(1, 0, down=75))
    table.piles[slot(1, 0, down=20)] = [BACK]
    table.wait(4.5)
    table.take(1, slot(1, 0, down=20), hand=hand)
    table.hidden.discard(wrist)
    table.lay(1, slot(1, 1), BACK, hand=hand)
    assert table.fouls() == fouls


@pytest.mark.parametrize(("after", "fouls"), [(0.25, []), (3, [(2, "missed-step")])])
def test_a_cover_that_lands_just_after_the_next_draw_was_not_left_out(table, monkeypatch, after, fouls):
    monkeypatch.setattr(Proof, "rivals", lambda *_: [])  # The story that has it in time was lost.
    monkeypatch.setattr(Story, "put_in_order", lambda *_: False)
    table.carry(2, slot(3, 0), slot(2, 1))
    table.take(3, MIDDLE, hand=70)
    table.visit(3, slot(3, 0), hand=70)
    table.piles[slot(3, 0)] = [28]
    table.wait(after)
    table.take(2, MIDDLE, hand=71, seconds=0.25)
    table.lay(2, slot(2, 0), BACK, hand=71, seconds=0.25)
    assert table.fouls() == fouls
