"""A game that no shared code has heard of is followed from staged evidence."""

import pytest

from companion.registry import all_games
from tests.companion.referee.staging import MIDDLE, UNREAD, Scene, slot
from tests.companion.third_game.game import GAME
from vision.evidence import Point, Pose

LADDER = Pose(Point(120, 0), 90, 20)
ANN, BO, CY = 1, 2, 3


def new_table():
    return Scene({MIDDLE: [GAME.back] * 18}, games=[*all_games(), GAME])


def draw(table, seat, card, **how):
    table.carry(seat, MIDDLE, slot(seat, 0), card, **how)


def play(table, seat, **how):
    table.carry(seat, slot(seat, 0), LADDER, **how)


def opened():
    """Ann has played a 5. Bo holds a 3, and Cy a 7."""
    table = new_table()
    for seat, card in ((ANN, 25), (BO, 23), (CY, 27)):
        draw(table, seat, card)
    play(table, ANN)
    assert table.news()[-1] == ("play", ANN, 25)
    return table


def test_a_clean_game_is_followed_to_its_win():
    table = new_table()
    for seat, card in ((ANN, 22), (BO, 24), (ANN, 36)):
        draw(table, seat, card)
    play(table, BO)
    play(table, ANN)
    draw(table, BO, 29)
    play(table, BO)
    news = table.news(15)
    assert news[0][0] == "start"
    assert table.referee.setup.deck.game == "ladder"
    assert news[1:] == [
        ("draw", ANN, 22),
        ("draw", BO, 24),
        ("draw", ANN, 36),
        ("play", BO, 24),
        ("play", ANN, 36),
        ("draw", BO, 29),
        ("play", BO, 29),
        ("win", BO),
    ]
    assert table.view.scores == {ANN: 1, BO: 2, CY: 0}


def test_a_card_that_is_too_low_is_called_and_play_goes_on():
    table = opened()
    play(table, BO)
    assert table.news() == [("play", BO, 23), ("foul", BO, "too-low")]
    play(table, CY)
    assert table.news(15) == [("play", CY, 27)]
    assert table.view.scores == {ANN: 1, BO: 0, CY: 1}


@pytest.mark.parametrize("seen", [(False, True), (True, False), (False, False)])
def test_moves_are_followed_though_visits_were_lost(seen):
    table = opened()
    draw(table, ANN, 31, seen=seen)
    play(table, CY, seen=seen)
    assert table.news(15) == [("draw", ANN, 31), ("play", CY, 27)]


def test_a_card_that_shines_is_drawn_when_it_is_read():
    table = opened()
    draw(table, ANN, UNREAD)
    table.wait(5)
    table.piles[slot(ANN, 0)] = [38]
    assert table.news(15) == [("draw", ANN, 38)]


def test_the_table_is_taken_as_it_lies_after_a_long_gap():
    table = opened()
    table.piles |= {slot(BO, 0): [], slot(ANN, 0): [34], LADDER: [25, 21, 23]}
    table.black_out(60)
    assert table.fouls() == []
    play(table, ANN)
    assert table.news(15) == [("play", ANN, 34), ("win", ANN)]
