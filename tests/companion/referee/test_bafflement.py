"""When the referee says that it has lost the game."""

from tests.companion.games.jelly.positions import GREEN
from tests.companion.games.jelly.scenes import opened, to_anns_turn
from tests.companion.referee.staging import slot

PATTERNS = range(162, 166)
"""Of Jingle, so that no Jelly game has them."""


def test_cards_that_fit_no_game_lose_it():
    table = opened()
    for column, card in enumerate(PATTERNS, -1):
        table.draw(3, card, slot(3, column, down=-100))
    assert table.referee.lost


def test_one_such_card_does_not_however_often_it_is_laid_down():
    table = opened()
    table.draw(3, PATTERNS[0], slot(3, -1, down=-100))
    for column in range(-1, 2):
        table.carry(3, slot(3, column, down=-100), slot(3, column + 1, down=-100))
    assert not table.referee.lost


def test_a_game_that_is_swept_up_after_a_pause_is_not_lost():
    table = opened()
    to_anns_turn(table)
    table.wait(8)
    for seat in (2, 3):
        table.take(1, slot(seat, 0), count=2)
    for card in GREEN[:6]:  # Covers and the draw pile are turned over as they are gathered.
        table.lay(1, slot(1, 0, down=-120), card)
        assert not table.referee.lost
