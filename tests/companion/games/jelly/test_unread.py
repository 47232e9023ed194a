"""Jelly piles of which no card has been read."""

import pytest

from tests.companion.games.jelly.scenes import to_anns_turn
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
