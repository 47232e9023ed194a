"""What Jelly's table model makes of a card that is read late."""

from companion.contracts.table import Piece
from companion.games.jelly import GAME
from companion.games.jelly.rules import moves as m
from companion.games.jelly.table.zones import zone
from tests.companion.games.jelly.positions import GREEN, RED, Play, pile


def test_a_spare_card_is_not_taken_for_the_unread_one_in_its_set():
    play = Play(pile(1, GREEN[0], None, GREEN[1], GREEN[2], aside=True), pile(2, RED[0]))
    play(m.Draw(1, None, "green"))
    named = GAME.table(play.rules).naming(play.state, None, zone(1, "green", True), GREEN[3])
    assert play(*named.moves, m.Bury(1, GREEN[3])) == ["bury"]
    assert play.view.scores[1] == 1


def test_an_unread_card_that_was_told_as_a_new_pile_may_go_under_a_cover_and_make_a_set():
    play = Play(pile(1, *GREEN[:3], covers=1), pile(2, RED[0]))
    play(m.Draw(1, None))
    offers = GAME.table(play.rules).offers(play.state, None, Piece(zone(1, 1), None, True), None, 1, False)
    (joined,) = (offer for offer in offers if offer.lands.zone == zone(1, "green"))
    assert "set" in play(*joined.moves)
