"""What it takes to call a foul, and how long a doubt lasts."""

from tests.companion.games.jelly.positions import BACK, GREEN, LIME, ORANGE, RED, STOCK, TEAL, YELLOW, Table, slot


def fouls(said):
    return [event[1:] for event in said if event[0] == "foul"]


def test_a_second_steal_is_called_though_the_arm_paused_over_the_draw_pile(table):
    table.carry(2, YELLOW[0], slot(3, 0), slot(2, 1))
    table.reach(2, STOCK)
    table.carry(2, LIME[0], slot(1, 1), slot(2, -1))
    assert fouls(table.news()) == [(2, "extra-steal")]


def test_a_cover_picked_up_in_passing_and_laid_on_another_s_pile_is_called(table):
    table.carry(2, YELLOW[0], slot(3, 0), slot(2, 1))
    table.hide(STOCK)
    table.wait(0.75)
    table.hidden.clear()
    table.reach(2, slot(1, 1))
    table.wait(0.25)
    table.vacate(slot(1, 1))
    table.rest(BACK, slot(1, 1), 2)
    assert fouls(table.news()) == [(2, "bad-cover")]


def test_a_hand_that_came_home_from_another_s_cards_may_have_stolen_one_we_never_saw(table):
    table.carry(2, None, slot(3, 2), slot(2, 1))
    table.carry(2, BACK, STOCK, slot(2, 0))
    assert table.news(wait=15) == [("cover", 2, "teal")]


def test_a_step_that_could_have_fallen_in_a_gap_is_not_called_missed(table):
    table.black_out(1)
    table.wait(3)
    table.carry(2, BACK, STOCK, slot(2, 0))
    assert table.news(wait=15) == [("cover", 2, "teal")]


def test_a_draw_pile_that_cannot_be_read_makes_no_turn_look_stolen(table):
    table.vacate(STOCK)
    table.wait(20)
    table.carry(2, YELLOW[0], slot(3, 0), slot(2, 1))
    table.carry(2, LIME[0], slot(1, 1), slot(2, -1))
    assert fouls(table.news(wait=15)) == []


def test_two_fouls_that_could_not_be_proved_do_not_excuse_a_plain_illegal_steal(table):
    for card, column in ((GREEN[0], 1), (ORANGE[0], -1)):
        table.reach(2, STOCK)
        table.wait(1)
        table.carry(2, card, STOCK, slot(2, column))
        assert table.news() == [("draw", 2, card)]
    table.carry(2, RED[1], slot(1, 0), slot(2, 2), lifts=False)
    assert (2, "steal-protected") in fouls(table.news())


def test_one_unread_cover_does_not_end_a_game_of_few_piles():
    table = Table()
    for seat, card in ((1, RED[0]), (2, RED[1]), (3, RED[2])):
        table.carry(1, card, STOCK, slot(seat, 0))
    table.carry(1, RED[3], STOCK, slot(1, 0))
    table.carry(1, RED[1], slot(2, 0), slot(1, 0))
    table.carry(1, BACK, STOCK, slot(1, 0))
    table.carry(2, RED[4], STOCK, slot(2, 0))
    table.carry(2, RED[2], slot(3, 0), slot(2, 0))
    table.vacate(slot(1, 0))
    table.vacate(slot(2, 0))
    table.wait(3)
    table.carry(3, TEAL[0], STOCK, slot(3, 0))
    assert [event[0] for event in table.news()].count("start") == 1


def test_a_card_drawn_in_passing_casts_no_doubt_while_every_cover_is_in_view(table):
    table.carry(2, YELLOW[0], slot(3, 0), slot(2, 1))
    table.carry(2, BACK, STOCK, slot(2, 0))
    table.hide(STOCK)
    table.reach(3, slot(2, 2))
    table.wait(0.75)
    table.hidden.clear()
    table.rest(GREEN[0], slot(3, 1), 3)
    table.wait(1)
    table.carry(3, YELLOW[0], slot(2, 1), slot(3, 0))
    table.carry(3, LIME[0], slot(1, 1), slot(3, -1))
    assert fouls(table.news()) == [(3, "extra-steal")]


def test_a_bad_cover_is_called_though_the_hand_pauses_over_the_draw_pile_on_its_way_back(table):
    table.carry(2, YELLOW[0], slot(3, 0), slot(2, 1))
    table.reach(2, STOCK)
    table.wait(1)
    table.reach(2, slot(1, 1))
    table.wait(0.5)
    table.reach(2, STOCK)
    table.vacate(slot(1, 1))
    table.rest(BACK, slot(1, 1), 2)
    assert fouls(table.news()) == [(2, "bad-cover")]


def test_a_steal_that_was_put_back_out_of_sight_makes_the_next_no_second_steal(table):
    table.carry(2, YELLOW[0], slot(3, 0), slot(2, 1))
    table.hide(slot(2, 1))
    table.carry(2, None, slot(2, 1), slot(3, 0), lifts=False)
    table.carry(2, LIME[0], slot(1, 1), slot(2, 1))
    assert fouls(table.news(wait=15)) == []
