"""Cards that lie away from where the game has them, and the fouls that would hang on that."""

from companion.session import commands
from tests.companion.games.jelly.positions import GREEN, LIME, ORANGE, RED
from tests.companion.games.jelly.scenes import opened, to_anns_turn
from tests.companion.referee.staging import UNNOTICED, UNREAD, slot


def test_a_card_that_is_fetched_from_a_set_outside_the_picture_is_stolen_and_not_the_whole_set_moved():
    table = opened(house={"cards-to-a-set": 3})
    to_anns_turn(table)
    table.draw(1, RED[2], slot(1, 0), under=True, read=RED[2])
    table.carry(1, slot(1, 0), slot(1, 1), GREEN[0])
    table.carry(1, slot(1, 0), slot(1, -2, 90), count=3)
    table.carry(1, slot(1, -2, 90), None, count=3)
    table.carry(1, slot(2, 1), slot(1, 2))
    table.cover(1, slot(1, 2))
    table.draw(2, LIME[1], slot(2, 2))
    assert table.fouls(wait=3) == []
    table.carry(2, None, slot(2, -1), RED[2])
    assert table.fouls() == [(2, "steal-completed")]


def test_a_cover_on_what_seems_bare_table_protects_no_other_pile(table):
    to_anns_turn(table)
    table.piles[slot(1, -2)] = [UNNOTICED]
    table.draw(1, GREEN[0], slot(1, 1))
    table.carry(1, slot(2, 1), slot(1, 2))
    table.cover(1, slot(1, -2))
    table.draw(2, ORANGE[1], slot(2, 1))
    table.carry(2, slot(1, 1), slot(2, 2))
    table.cover(2, slot(2, 2))
    table.draw(3, LIME[1], slot(3, 1))
    table.carry(3, slot(1, 2), slot(3, 2))
    assert table.fouls() == []
    assert (table.piles_of(2)["green"], table.piles_of(3)["yellow"]) == ((1, True), (1, False))
    assert list(table.piles_of(1).values()) == [(2, True), (1, True)]


def test_a_cover_that_was_seen_to_go_and_never_landed_protects_nothing(table):
    to_anns_turn(table)
    table.take(2, slot(3, 0))
    table.wait(12)
    table.draw(1, GREEN[0], slot(1, 1))
    table.wait(3)
    table.carry(1, slot(3, 0), slot(1, 2))
    assert table.news(wait=15) == [("note",), ("draw", 1, GREEN[0]), ("steal", 1, ORANGE[0], 3)]


def test_a_pile_that_is_out_of_sight_mutes_no_foul_with_other_cards(table):
    table.carry(2, slot(3, 0), slot(2, 1))
    table.cover(2, slot(2, 0))
    table.carry(1, slot(1, 0), None, count=3)
    table.wait(20)
    table.draw(3, ORANGE[0], slot(3, 0))
    table.carry(3, slot(2, 1), slot(3, 1))
    table.carry(3, slot(1, 1), slot(3, 2))
    assert table.fouls() == [(3, "extra-steal")]


def test_a_short_pile_that_stays_aside_is_called_once_and_asks_for_no_cover(table):
    table.carry(2, slot(3, 0), slot(2, 1))
    table.cover(2, slot(2, 0))
    table.draw(3, LIME[1], slot(3, 0))
    table.carry(3, slot(1, 1), slot(3, 0))
    table.carry(3, slot(3, 0), slot(3, 2, 90), count=2)
    table.wait(6)
    table.draw(1, GREEN[0], slot(1, 1))
    assert table.fouls() == [(3, "false-set")]


def test_unread_cards_that_are_laid_aside_are_a_set_whose_character_is_asked():
    table = opened(house={"cards-to-a-set": 3})
    table.carry(2, slot(3, 0), slot(2, 1))
    table.cover(2, slot(2, 0))
    table.draw(3, UNREAD, slot(3, 0))
    table.carry(3, slot(1, 1), slot(3, 1))
    table.cover(3, slot(3, 1))
    table.draw(1, UNREAD, slot(1, 1))
    table.carry(1, slot(3, 0), slot(1, 1))
    table.carry(1, slot(1, 1), slot(1, -2, 90), count=2)
    table.wait(20)
    question = table.session.snapshot().question
    assert question.text.startswith("Ann, which character")
    table.press(commands.Reply([answer.text for answer in question.answers].index("green")))
    assert ("set", 1, "green") in table.news()
