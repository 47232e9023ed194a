import math

import pytest

from companion.referee.piles import apartness, quarter_turn
from companion.referee.referee import Referee
from companion.registry import all_games
from tests.companion.games.jelly.positions import RED, YELLOW
from tests.companion.games.jelly.scenes import opened
from tests.companion.referee.staging import MIDDLE, SEATS, slot
from vision.cards import card_pose
from vision.evidence import Looked, Point, Pose, Rested, Seat, Seated


def test_it_says_what_it_is_waiting_for():
    referee = Referee(all_games())
    assert "seat card" in referee.waiting_for
    referee.see([Seated(0, tuple(Seat(*seat) for seat in SEATS.items())), Looked(0, frozenset())])
    assert "deck" in referee.waiting_for


@pytest.mark.parametrize(("back", "game"), [(10, "jelly-fish-toast-jam"), (11, "jingle-bell-run")])
def test_the_back_in_view_says_which_game_and_names_go_by_seat_number(back, game):
    referee = Referee(all_games(), players=["Ann", "Bo"])
    seats = (Seat(2, SEATS[1]), Seat(5, SEATS[2]), Seat(4, SEATS[3]))
    referee.see([Seated(0, seats), Rested(0, 1, back, MIDDLE), Looked(0, frozenset({1}))])
    assert (referee.setup.deck.game, referee.setup.seats) == (game, (2, 5, 4))
    assert [referee.setup.name(seat) for seat in (2, 4, 5)] == ["Ann", "Bo", "Player 5"]


def test_a_card_of_another_deck_is_mentioned_once_and_play_goes_on():
    table = opened()
    table.piles[slot(2, 2)] = [150]
    table.wait(10)
    assert [event["text"] for event in table.said] == [
        "Sticker 150 near Bo has not been taught. Teach it under My box, or take the card away."
    ]
    table.carry(2, slot(3, 0), slot(2, 1))
    assert table.news()[-1] == ("steal", 2, YELLOW[0], 3)


def test_a_face_sticker_is_in_the_top_left_corner_and_a_back_in_the_middle():
    upside_down = Pose(Point(0, 0), 180, 20)
    assert math.dist(card_pose(RED[0], upside_down).at, (-17, -29.5)) < 0.01
    assert card_pose(10, upside_down) == upside_down


def test_fanned_cards_are_one_pile_and_neighbours_are_not():
    card = Pose(Point(0, 0), 90, 20)
    assert apartness(card, card.offset(0, 45)) < 1 < apartness(card, card.offset(66, 0))
    assert [quarter_turn(10, other) for other in (10, 100, 190, 350)] == [0, 90, 0, 20]
