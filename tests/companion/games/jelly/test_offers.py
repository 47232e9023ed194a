"""What Jelly's table model makes of a card that is read late."""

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
