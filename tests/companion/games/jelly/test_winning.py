"""A win that counts cards which were never read."""

import pytest

from tests.companion.games.jelly.positions import BACK, GREEN, LIME, ORANGE, RED, STOCK, TEAL, YELLOW, Table, slot


@pytest.fixture
def won():
    """Ann had two piles lying sideways when the camera started, and has now made a set of yellow."""
    table = Table(looking=False)
    for card, place in ((RED[0], slot(1, -2, 90)), (ORANGE[0], slot(1, 2, 90)), (LIME[0], slot(2, 0))):
        table.rest(card, place)
    table.rest(TEAL[0], slot(3, 0))
    table.wait(2)
    for card in YELLOW[:4]:
        table.carry(1, card, STOCK, slot(1, 0))
        table.wait(12)
    table.win = next(event["id"] for event in table.said if event["event"] == "win")
    table.news()
    return table


def retracted(table):
    return [one for event in table.said if event["event"] == "retract" for one in event["ids"]]


def test_it_stands_when_somebody_only_looks_at_the_next_card(won):
    won.carry(2, GREEN[0], STOCK, slot(2, 1))
    won.wait(30)
    assert retracted(won) == []
    assert won.session.snapshot().view.winner == 1


def test_it_is_taken_back_when_the_table_plays_on(won):
    won.carry(1, LIME[0], slot(2, 0), slot(1, 1))
    won.carry(1, BACK, STOCK, slot(1, 1))
    won.carry(2, GREEN[0], STOCK, slot(2, 1))
    won.carry(2, TEAL[0], slot(3, 0), slot(2, 0))
    assert retracted(won) == [won.win]
    assert won.session.snapshot().view.winner is None
    won.news()
    won.carry(2, BACK, STOCK, slot(2, 0))
    assert ("cover", 2, "teal") in won.news()
