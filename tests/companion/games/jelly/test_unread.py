"""Jelly piles of which no card has been read."""

import pytest

from companion.games.jelly.rules import moves as m
from companion.games.jelly.table.zones import zone
from companion.session import commands
from tests.companion.games.jelly.positions import BACK, GREEN, TEAL, YELLOW
from tests.companion.games.jelly.scenes import opened, to_anns_turn
from tests.companion.referee.staging import UNREAD, slot


@pytest.fixture
def table(table):
    """Ann and Bo each have an unread card, and Bo is to steal."""
    to_anns_turn(table)
    table.draw(1, UNREAD, slot(1, 1))
    table.carry(1, slot(2, 1), slot(1, 2))
    table.cover(1, slot(1, 2))
    table.draw(2, UNREAD, slot(2, 1))
    table.news(wait=10)
    return table


def test_an_unread_card_that_is_laid_on_another_makes_one_pile_with_it(table):
    table.carry(2, slot(1, 1), slot(2, 1), under=True)
    table.cover(2, slot(2, 1))
    table.wait(15)
    assert table.piles_of(2) == {"teal": (1, True), None: (2, True)}


@pytest.fixture
def tucked():
    """Ann has put an unread card under the cover on her two reds, or so it seemed, and is to steal."""
    table = opened()
    to_anns_turn(table)
    table.draw(1, UNREAD, slot(1, 0), under=True)
    table.news(wait=10)
    assert table.piles_of(1) == {"red": (3, True)}
    return table


def test_an_unread_card_is_not_in_a_pile_whose_last_card_shows_when_the_cover_goes(tucked):
    tucked.piles[slot(1, 0)].remove(UNREAD)
    tucked.carry(1, slot(2, 1), slot(1, 1))
    tucked.cover(1, slot(1, 1))
    tucked.draw(2, GREEN[0], slot(2, 1))
    tucked.carry(2, slot(1, 0), slot(2, 2), GREEN[1] + 8)
    tucked.wait(10)
    assert tucked.piles_of(1)["red"] == (2, False)


@pytest.mark.parametrize("aside", [None, slot(1, -2, turn=90)], ids=["out of the picture", "sideways"])
def test_a_pile_that_is_put_aside_one_short_may_be_a_set_with_a_card_that_we_had_elsewhere(aside):
    table = opened(house={"cards-to-a-set": 3})
    to_anns_turn(table)
    for seat, card, source in ((1, UNREAD, slot(2, 1)), (2, GREEN[0], slot(3, 1)), (3, TEAL[1], slot(2, 2))):
        table.draw(seat, card, slot(seat, 1))
        table.carry(seat, source, slot(seat, 2))
        table.cover(seat, slot(seat, 1))
    table.draw(1, YELLOW[1], slot(1, 2))
    table.carry(1, slot(1, 2), aside, count=2)
    assert ("set", 1, "yellow") in table.news(wait=20)
    assert faces(table, zone(1, "yellow")) == 3


def test_dealing_with_a_set_of_which_no_card_was_read_is_no_foul():
    table = opened(house={"cards-to-a-set": 3})
    to_anns_turn(table)
    table.piles[slot(1, 1)] = [UNREAD, UNREAD, BACK]
    nameless = m.Pile(1, 1, (None, None), covers=1)
    table.press(commands.Enter(m.Amend((), (nameless,))))
    table.wait(3)
    table.draw(1, UNREAD, slot(1, 1), under=True)
    table.carry(1, slot(1, 1), slot(2, 2), GREEN[0])
    table.carry(1, slot(1, 1), slot(1, 2, turn=90), count=3)
    assert table.fouls() == []


def test_one_unread_card_that_is_laid_aside_is_no_set_whatever_its_character():
    table = opened()
    table.carry(2, slot(3, 0), slot(2, 1))
    table.cover(2, slot(2, 0))
    table.draw(3, UNREAD, slot(3, 0))
    table.carry(3, slot(1, 1), slot(3, 1))
    table.cover(3, slot(3, 1))
    table.carry(3, slot(3, 0), slot(3, -2, turn=90))
    assert table.fouls() == [(3, "false-set")]


def test_a_pile_that_proves_to_be_a_set_gains_its_unseen_card_on_the_table_too(tucked):
    tucked.piles[slot(1, 0)].insert(-1, UNREAD)
    tucked.carry(1, slot(1, 0), slot(2, 2), GREEN[0])
    tucked.carry(1, slot(1, 0), slot(1, -2, turn=90), count=4)
    assert ("set", 1, "red") in tucked.news(wait=20)
    assert faces(tucked, zone(1, "red")) == 4


def faces(table, pile):
    return sum(piece.up and piece.zone == pile for piece in table.referee._umpire._beam.best.pieces)
