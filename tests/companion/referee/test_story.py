"""Single stories: what may be told otherwise, and what counts for or against one."""

import pytest

from companion.contracts.table import Offer, Piece
from companion.games.jelly.rules import moves as m
from companion.games.jelly.table.model import JellyTable
from companion.games.jelly.table.zones import zone
from companion.referee.beam import Beam
from companion.referee.carries import Fate, lodging
from companion.referee.grips import Grip
from companion.referee.history import History
from companion.referee.places import Places
from companion.referee.sights import Label, Place
from companion.referee.story import Deed, Story
from companion.referee.transit import Loose
from companion.referee.visits import Opening
from tests.companion.games.jelly.positions import LIME, RED, TEAL, Play, pile
from tests.companion.games.jelly.scenes import opened
from tests.companion.referee.staging import slot
from vision.evidence import Point, Pose

NOW = Deed(0.0, 0.0)


def story_of(piles, *moves):
    play = Play(*piles)
    start = History(play.rules, JellyTable(play.rules), play.state)
    story = Story(start, {})
    story.advance(start.after(moves), NOW)
    return start, story


def lands_on_the_reds(correction):
    """Whether a card that Ann drew unread can still prove red after a correction, and her piles then."""
    _, story = story_of([pile(1, RED[0]), pile(2, LIME[0], None)], m.Draw(1, None), correction)
    instead = Offer((m.Draw(1, None, "red"),), Piece(zone(1, "red"), None, True), 1.0)
    fits = story.complete(1, NOW, zone(1, 1), instead)
    return fits, {one.kind: len(one.cards) for one in story.history.state.piles if one.seat == 1}


def test_a_card_in_a_hand_can_go_to_another_pile_after_a_correction_elsewhere():
    assert lands_on_the_reds(m.Amend((pile(2, LIME[0], None),), (pile(2, LIME[0]),))) == (True, {"red": 2})


def test_a_move_is_not_told_otherwise_when_a_later_one_would_undo_that():
    as_it_lies = m.TakeTable((pile(1, RED[0]), pile(2, LIME[0]), m.Pile(1, 1, (None,))), keep_turn=True)
    assert lands_on_the_reds(as_it_lies) == (False, {"red": 1, 1: 1})


def test_only_a_move_that_was_put_back_is_unmade():
    def left_of(*moves):
        start, story = story_of([pile(1, *RED[:3], None), pile(2, LIME[0])], m.Draw(1, TEAL[0]), *moves)
        story.unmake(start)
        return story.history.length - 1

    assert left_of(m.Steal(1, 2, LIME[0]), m.PutBack(1, LIME[0])) == 0
    assert left_of(m.Name(1, "red", RED[3]), m.SetAside(1, "red")) == 2


def test_a_win_does_not_excuse_an_earlier_set_that_was_left_lying():
    piles = [pile(1, *RED[:4], aside=True), pile(1, *LIME[:3], None, covers=1), pile(1, *TEAL[:3], covers=1)]
    start, story = story_of(piles, m.Draw(1, TEAL[3]))
    assert story.history.is_won
    assert story.history.oddness == start.oddness > 0


def test_a_cover_that_is_lifted_after_a_move_was_no_muddle_then():
    _, story = story_of([pile(1, RED[0], covers=1)])
    story.lay(Place(Pose(Point(0, 0), 0, 20)), (Piece(zone(1, "red"), RED[0], True),))
    story.loose = (Loose((Piece(zone(1, "red")),), Opening(0.0, 5.0, 5.0)),)
    assert [story.is_muddled({1}, Deed(t - 1, t)) for t in (2.0, 5.0, 8.0)] == [False, True, True]


@pytest.mark.parametrize(("lead", "cheered"), [(0.5, False), (1.5, True)])
def test_a_set_that_is_a_toss_up_gives_way_to_the_story_without_it(lead, cheered):
    start, with_set = story_of([pile(1, *RED[:3])], m.Draw(1, None, "red"))
    without = Story(start.after([m.Draw(1, None)]), {}, with_set.cost + lead)
    beam = Beam(Places(), Story(start, {}))
    beam.keep([with_set, without])
    assert (beam.best is with_set) == cheered


def test_a_set_that_was_laid_aside_in_the_hand_is_expected_to_land_sideways():
    _, story = story_of([pile(1, *RED[:4])], m.SetAside(1, "red"))
    pieces = story.history.model.holdings(story.history.state)[zone(1, "red")]
    story.loose = (held := Loose(pieces, Opening(0.0, 0.0, 0.0), origin=Place(slot(1, 0))),)
    moment = opened().referee._umpire._decoder._moment()

    def price(turn):
        place = Place(pose := slot(1, 1, turn), [Label(1, None, pose, 0.0, 0.0, False)])
        return lodging(moment, story, Grip(held, pieces, ()), Fate(0.0, pieces), place)[0]

    assert price(turn=90) + 2 < price(turn=0)
