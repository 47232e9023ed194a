"""What Jelly's table model makes of cards that are read late, or never."""

from dataclasses import replace

import pytest

from companion.contracts.table import Piece
from companion.games.jelly import GAME
from companion.games.jelly.rules import moves as m
from companion.games.jelly.table.zones import STOCK, zone
from companion.referee.history import History
from companion.referee.sights import Place
from companion.referee.story import Deed, Story
from tests.companion.games.jelly.positions import GREEN, LIME, RED, TEAL, Play, pile
from tests.companion.referee.staging import slot


@pytest.mark.parametrize(("kind", "lay_in"), [("green", zone(1, "green", True)), (None, zone(1, 1))])
def test_a_spare_card_is_not_taken_for_the_unread_one_in_its_set(kind, lay_in):
    play = Play(pile(1, GREEN[0], None, GREEN[1], GREEN[2], aside=True), pile(2, RED[0]))
    play(m.Draw(1, None, kind))
    named = GAME.table(play.rules).naming(play.state, None, lay_in, GREEN[3])
    assert play(*named.moves, m.Bury(1, GREEN[3])) == ["bury"]
    assert play.view.scores[1] == 1


def test_a_set_with_an_unread_card_is_seldom_put_away_with_its_cover_on():
    def oddness(*cards, covers):
        play = Play(pile(1, *cards, covers=covers, aside=True))
        return GAME.table(play.rules).oddness(play.state)

    assert oddness(*GREEN[:3], None, covers=1) < 0.05
    assert oddness(*GREEN[:3], None, covers=0) == oddness(*GREEN[:4], covers=1) == 1


def test_an_unread_card_that_was_told_as_a_new_pile_may_go_under_a_cover_and_make_a_set():
    play = Play(pile(1, *GREEN[:3], covers=1), pile(2, RED[0]))
    play(m.Draw(1, None))
    offers = GAME.table(play.rules).offers(play.state, None, Piece(zone(1, 1), None, True), None, 1, False)
    (joined,) = (offer for offer in offers if offer.lands.zone == zone(1, "green"))
    assert "set" in play(*joined.moves)


def test_if_play_goes_on_after_a_win_the_set_in_doubt_is_one_that_was_not_laid_aside():
    laid_aside = pile(1, RED[0], None, None, None, aside=True), pile(1, *TEAL[:4], aside=True)
    play = Play(*laid_aside, pile(1, GREEN[0], GREEN[1], None), pile(2, LIME[0]))
    assert "win" in play(m.Draw(1, GREEN[2]))
    offers = GAME.table(play.rules).offers(play.state, None, Piece(zone(2, "lime"), LIME[0], True), None, 1, False)
    assert {offer.moves[0] for offer in offers} == {m.Count(1, "green", 3)}


def test_a_set_is_less_likely_if_its_cover_stays_on_into_the_next_turn():
    play = Play(pile(1, *GREEN[:3], covers=1), pile(2, RED[0]))
    play(m.Draw(1, None, "green"))
    at_first = GAME.table(play.rules).oddness(play.state)
    play(m.Steal(1, 2, RED[0]), m.Cover(1, 1, "red"), m.Draw(2, RED[1]))
    assert GAME.table(play.rules).oddness(play.state) < at_first < 1


def drawn(play, card):
    """The offers for a card that the first player draws, each with the game after it."""
    model = GAME.table(play.rules)
    for offer in model.offers(play.state, None, Piece(STOCK, card), None, 1, False):
        state = play.state
        for move in offer.moves:
            state = play.rules.apply(state, move).state
        yield offer, {one.kind: one.cards for one in state.piles if one.seat == 1}


def test_a_pile_that_was_never_read_may_prove_to_be_of_another_character_or_not_of_its_own():
    play = Play(replace(pile(1, GREEN[0]), cards=(None,)), pile(2, RED[0]))
    assert {"lime": (None, LIME[0])} in [piles for _, piles in drawn(play, LIME[0])]
    assert {1: (None,), "green": (GREEN[0],)} in [piles for _, piles in drawn(play, GREEN[0])]


def test_a_pile_with_a_card_that_was_read_keeps_its_character():
    play = Play(pile(1, GREEN[0], None), pile(2, RED[0]))
    assert {piles["lime"] for _, piles in drawn(play, LIME[0])} == {(LIME[0],)}


def test_a_set_that_counts_an_unread_card_has_a_rival_that_never_claims_it():
    play = Play(pile(1, GREEN[0], GREEN[1], None), pile(2, RED[0]))
    (likely, whole), (rival, short), *_ = sorted(drawn(play, GREEN[2]), key=lambda made: -made[0].prior)
    assert (len(whole["green"]), len(short["green"])) == (4, 3)
    assert rival.prior < likely.prior / 10
    assert "set" not in play(*rival.moves)


def test_the_card_that_a_recount_drops_leaves_the_table_too():
    play = Play(pile(1, GREEN[0], GREEN[1], None), pile(2, RED[0]))
    model, place = GAME.table(play.rules), Place(slot(1, 0))
    story = Story(History(play.rules, model, play.state), {place: model.holdings(play.state)[zone(1, "green")]})
    (recount,) = (offer for offer, piles in drawn(play, GREEN[2]) if len(piles.get("green", ())) == 3)
    assert story.make(recount, Deed(0, 0))
    assert [piece.number for piece in story.at(place)] == list(GREEN[:2])


@pytest.mark.parametrize(("to", "event"), [(2, "give"), (None, "bury")])
def test_a_card_that_is_passed_on_may_tell_the_character_of_a_set_known_only_by_its_look(to, event):
    def fair_offers(*cards):
        by_look = replace(pile(1, RED[0], aside=True), cards=cards)
        play = Play(by_look, pile(2, TEAL[0]))
        play(m.Draw(1, GREEN[0]))
        offers = GAME.table(play.rules).offers(
            play.state, None, Piece(zone(1, "green"), GREEN[0], True), None, to, False
        )
        return play, [offer for offer in offers if offer.renames == {zone(1, "red"): zone(1, "green")}]

    play, (offer,) = fair_offers(None, None, None, None)
    assert event in (said := play(*offer.moves))
    assert (1, "bad-gift") not in said
    assert play.state.has_finished(1, "green")
    assert play.view.scores[1] == 1
    assert not fair_offers(RED[0], None, None, None)[1]


def test_a_spare_card_that_is_read_before_its_draw_is_told_is_owed_like_any_other():
    play = Play(pile(1, *GREEN[:3], None, aside=True), pile(2, RED[0]))
    table, before, draw = GAME.table(play.rules), play.state, m.Draw(1, None)
    play(draw)
    named = table.naming(play.state, None, zone(1, 1), GREEN[3])
    assert table.restate([(before, draw)], named) == [m.Draw(1, GREEN[3])]


def test_a_cover_that_tells_of_a_set_is_a_spare_card_if_it_is_of_that_character():
    play = Play(pile(1, *GREEN[:3], covers=1), pile(2, RED[0]))
    table = GAME.table(play.rules)
    offers = table.offers(play.state, None, Piece(zone(1, "green"), GREEN[4]), None, 1, False)
    (counted, *_) = (offer for offer in offers if isinstance(offer.moves[0], m.Count))
    play(*counted.moves)
    assert table.holdings(play.state)[counted.lands.zone] == (counted.lands,)


def test_only_that_card_is_put_back_which_the_rules_would_take_back():
    play = Play(pile(1, GREEN[0]), pile(2, RED[0]))
    play(m.Draw(1, GREEN[1]), m.Draw(1, None), m.Cover(1, 1, "green"))
    table = GAME.table(play.rules)

    def puts_back(piece):
        return any(
            one.moves == (m.PutBack(1, None),) for one in table.offers(play.state, None, piece, None, None, False)
        )

    assert puts_back(Piece(zone(1, "green")))
    assert not puts_back(Piece(zone(1, 1), None, True))


@pytest.mark.parametrize(("count", "overlooked"), [((m.Count(1, "green", 4),), True), ((), False)])
def test_a_card_that_turns_up_in_a_player_s_turn_may_be_the_step_that_they_seem_to_miss(count, overlooked):
    play = Play(pile(1, *GREEN[:3], covers=1), pile(1, LIME[0]), pile(2, RED[0]))
    start = History(play.rules, GAME.table(play.rules), play.state)
    history = start.after((m.Draw(1, TEAL[0]), *count, m.Draw(2, RED[1])))
    assert history.owing == {1}
    assert history.overlooks({1}) is overlooked
