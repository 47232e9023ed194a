from companion.session.commands import Reply
from tests.companion.games.jelly.positions import BACK, GREEN, LIME, ORANGE, RED, STOCK, TEAL, YELLOW, Table, slot


def test_a_new_face_with_a_cover_gone_is_a_stolen_cover(table):
    table.carry(2, GREEN[0], slot(1, 0), slot(2, 1), bares=RED[1])
    assert table.news() == [("steal-cover", 2, GREEN[0], 1)]


def test_a_new_face_with_every_cover_in_place_is_an_extra_draw(table):
    table.carry(2, GREEN[0], STOCK, slot(2, 1))
    assert table.news() == [("draw", 2, GREEN[0]), ("foul", 2, "extra-draw")]


def test_a_new_face_while_a_cover_is_hidden_accuses_nobody(table):
    table.hide(slot(1, 0))
    table.carry(2, GREEN[0], STOCK, slot(2, 1))
    assert "foul" not in [event[0] for event in table.news(wait=15)]


def test_a_card_from_under_a_cover_is_a_foul_and_leaving_the_thief_puts_it_back(table):
    table.carry(2, RED[1], slot(1, 0), slot(2, 1), lifts=False)
    assert table.news() == [("steal", 2, RED[1], 1), ("foul", 2, "steal-protected")]
    table.carry(2, None, slot(2, 1), slot(1, 0))
    assert table.news() == [("put-back", 2, RED[1]), ("retract",)]


def test_a_wrongly_stolen_card_that_is_then_covered_was_not_put_back(table):
    table.carry(2, RED[1], slot(1, 0), slot(2, 1), lifts=False)
    table.carry(2, BACK, STOCK, slot(2, 1))
    assert table.news(wait=6)[2:] == [("cover", 2, "red")]


def test_a_forgotten_steal_is_called_once_every_pile_shows_in_place(table):
    table.carry(2, BACK, STOCK, slot(2, 0))
    assert table.news() == [("cover", 2, "teal"), ("foul", 2, "missed-step")]


def test_a_forgotten_steal_is_not_called_while_a_hand_rests_on_a_pile(table):
    table.hide(slot(3, 0))
    table.carry(2, BACK, STOCK, slot(2, 0))
    said = table.news(wait=15)
    assert ("cover", 2, "teal") in said
    assert "foul" not in [event[0] for event in said]


def test_a_steal_that_never_shows_is_told_from_the_card_that_went(table):
    table.carry(2, None, slot(3, 0), slot(2, 1))
    table.carry(2, BACK, STOCK, slot(2, 0))
    assert table.news() == [("steal", 2, YELLOW[0], 3), ("cover", 2, "teal")]


def test_a_cover_begun_before_the_stolen_card_shows_is_no_foul(table):
    table.carry(2, None, slot(3, 0), slot(2, 1))
    table.reach(2, STOCK)
    table.vacate(slot(2, 0))
    table.rest(BACK, slot(2, 0), 2)
    table.wait(0.25)
    table.rest(YELLOW[0], slot(2, 1), 2)
    assert table.news() == [("steal", 2, YELLOW[0], 3), ("cover", 2, "teal")]


def test_tidying_is_no_move_and_a_cover_goes_with_its_pile(table):
    table.carry(1, BACK, slot(1, 0), slot(1, -2))
    table.carry(1, LIME[0], slot(1, 1), slot(1, 2))
    assert table.news(wait=12) == []
    table.carry(2, GREEN[0], slot(1, -2), slot(2, 1), bares=RED[1])
    assert table.news() == [("steal-cover", 2, GREEN[0], 1)]


def test_a_short_pile_carried_aside_is_a_false_set_and_one_knocked_askew_is_not(table):
    table.vacate(slot(3, 0))
    table.rest(YELLOW[0], slot(3, 0, turn=80), 3)
    assert table.news() == []
    table.carry(2, TEAL[0], slot(2, 0), slot(2, 2, turn=90))
    assert table.news() == [("foul", 2, "false-set")]


def test_a_torn_sticker_is_an_unread_card_until_someone_names_it(table):
    table.carry(2, YELLOW[0], slot(3, 0), slot(2, 1))
    table.carry(2, BACK, STOCK, slot(2, 0))
    table.carry(3, None, STOCK, slot(3, 0))
    table.carry(3, LIME[0], slot(1, 1), slot(3, 1))
    assert table.news(wait=6)[2:] == [("draw", 3, None), ("steal", 3, LIME[0], 1), ("question",)]
    table.session.step(Reply(1))
    assert [shown.kind for shown in table.session.snapshot().view.piles[3]] == ["orange", "lime"]


def test_a_number_seen_twice_is_said_and_is_no_steal(table):
    table.carry(2, YELLOW[0], slot(3, 0), slot(2, 1))
    table.carry(2, BACK, STOCK, slot(2, 0))
    table.carry(3, LIME[0], STOCK, slot(3, 0))
    table.wait(5)
    assert f"Sticker {LIME[0]} is on the table twice" in table.said[-1]["text"]
    assert table.news(wait=0)[2:] == [("draw", 3, None), ("reminder", None)]


def test_after_a_black_out_the_table_is_taken_as_it_lies_with_no_foul(table):
    table.black_out(10)
    table.vacate(slot(1, 1))
    table.rest(LIME[0], slot(3, 1))
    table.rest(ORANGE[0], slot(3, -1))
    assert table.news() == [("note",)]
    piles = table.session.snapshot().view.piles
    assert [(shown.kind, shown.count, shown.covered) for shown in piles[1]] == [("red", 2, True)]
    assert {shown.kind for shown in piles[3]} == {"yellow", "lime", "orange"}


def test_a_game_found_under_way_is_adopted_and_asked_about():
    table = Table(looking=False)
    table.rest(BACK, slot(1, 0))
    table.rest(RED[0], slot(2, 2, turn=90))
    table.wait(6)
    assert [event["event"] for event in table.said] == ["start", "note", "question"]
    assert table.said[-1]["text"].startswith("Ann, which character is under the cover")
    assert table.session.snapshot().view.scores == {1: 0, 2: 1, 3: 0}


def test_a_cleared_table_and_a_new_deal_are_a_second_game(table):
    for place in (slot(1, 0), slot(1, 1), slot(2, 0), slot(3, 0)):
        table.vacate(place)
    assert table.news(wait=20) == []
    table.carry(1, LIME[0], STOCK, slot(2, 0))
    assert [event[0] for event in table.news()] == ["end", "start", "deal"]


def test_an_unread_card_that_is_not_there_can_be_answered_away(table):
    table.carry(2, YELLOW[0], slot(3, 0), slot(2, 1))
    table.carry(2, BACK, STOCK, slot(2, 0))
    table.carry(3, None, STOCK, slot(3, 0))
    table.carry(3, LIME[0], slot(1, 1), slot(3, 1))
    table.wait(6)
    answers = [answer.text for answer in table.session.snapshot().question.answers]
    table.session.step(Reply(answers.index("There is no such card")))
    view = table.session.snapshot().view
    assert ([shown.kind for shown in view.piles[3]], view.turn, view.step) == (["lime"], 3, "Cover")


def test_a_draw_pile_that_an_arm_hides_after_a_black_out_is_not_swapped_for_a_new_cover(table):
    table.black_out(10)
    table.vacate(STOCK)
    table.rest(BACK, slot(3, 1))
    table.wait(2)
    table.rest(BACK, STOCK)
    table.news()
    piles = table.session.snapshot().view.piles
    assert {seat: sum(shown.covered for shown in piles[seat]) for seat in piles} == {1: 1, 2: 0, 3: 1}


def test_a_game_taken_as_it_lies_names_nobody_s_turn_until_somebody_plays(table):
    table.black_out(10)
    table.rest(ORANGE[0], slot(3, -1))
    table.news()
    assert table.session.snapshot().view.turn is None
    table.carry(3, GREEN[0], STOCK, slot(3, 1))
    assert table.session.snapshot().view.turn == 3


def test_piles_of_mixed_characters_point_to_the_deck(table):
    for seat, card, place in ((2, GREEN[0], slot(2, 0)), (3, ORANGE[0], slot(3, 0)), (1, TEAL[1], slot(1, 1))):
        table.carry(seat, card, STOCK, place)
        table.wait(3)
    table.wait(10)
    assert any("--deck" in event.get("text", "") for event in table.said)


def test_a_card_that_vanished_in_a_black_out_is_under_the_cover_on_its_character(table):
    table.carry(2, YELLOW[0], slot(3, 0), slot(2, 1))
    table.carry(2, BACK, STOCK, slot(2, 0))
    table.carry(3, RED[2], STOCK, slot(3, 0))
    table.black_out(10)
    table.vacate(slot(3, 0))
    table.news()
    piles = table.session.snapshot().view.piles
    assert ([shown.count for shown in piles[1] if shown.kind == "red"], piles[3]) == ([3], ())
