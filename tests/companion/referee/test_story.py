"""Single stories: what may be told otherwise, and what counts for or against one."""

import gc
import weakref

import pytest

from companion.contracts.rulebook import SetTurn
from companion.contracts.table import Offer, Piece
from companion.games.jelly.rules import moves as m
from companion.games.jelly.table.model import JellyTable
from companion.games.jelly.table.priors import PRIORS
from companion.games.jelly.table.zones import STOCK, zone
from companion.referee import naming
from companion.referee.beam import Beam
from companion.referee.carries import UNSEEN, Fate, fates, lodging
from companion.referee.drifting import Drifting
from companion.referee.fit import Fit
from companion.referee.grips import Grip
from companion.referee.history import History
from companion.referee.moment import Moment
from companion.referee.places import Places
from companion.referee.sensor import SENSOR
from companion.referee.sights import Label, Place, Shows, Sight
from companion.referee.story import Deed, Story
from companion.referee.transit import Loose
from companion.referee.visits import Opening, Visits
from tests.companion.games.jelly.positions import GREEN, LIME, RED, TEAL, YELLOW, Play, pile
from tests.companion.games.jelly.scenes import opened
from tests.companion.referee.staging import MIDDLE, slot
from vision.evidence import Point, Pose, Reached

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
    beam = Beam(places := Places(), Visits(places, SENSOR), Story(start, {}))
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


def test_a_card_that_is_laid_beside_its_pile_after_a_move_was_no_muddle_then():
    _, story = story_of([pile(1, *RED[:2])])
    for column, since in enumerate((0.0, 10.0)):
        place = Place(pose := slot(1, column), [Label(column, RED[column], pose, since, since, False)])
        story.lay(place, (Piece(zone(1, "red"), RED[column], True),))
    assert [story.is_muddled({1}, Deed(t - 1, t)) for t in (5.0, 12.0)] == [False, True]


def test_an_unread_card_that_stays_beside_a_covered_pile_is_ever_less_likely_of_its_kind():
    _, story = story_of([pile(1, RED[0], covers=1)])
    story.lay(Place(slot(1, 0)), story.history.model.holdings(story.history.state)[zone(1, "red")])
    offer = Offer((m.Draw(1, None, "red"),), Piece(zone(1, "red"), None, True), 1.0, apart=PRIORS["shown-first"])
    beside = Place(pose := slot(1, 1), [Label(1, None, pose, 0.0, 0.0, False)])
    moment = opened().referee._umpire._decoder._moment()
    price, left = lodging(
        moment, story, Grip(Place(MIDDLE), (Piece(STOCK),), ()), Fate(0.0, (offer.lands,), offer), beside
    )
    assert price + left.owed(moment.now + 3) < 2 < 5 < price + left.owed(moment.now + 10)


@pytest.mark.parametrize(("ago", "kept"), [(1.0, 2), (10.0, 1)])
def test_of_two_stories_with_one_table_the_worse_is_kept_while_it_could_still_use_a_visit(ago, kept):
    _, story = story_of([pile(1, RED[0])])
    visits = Visits(places := Places(), SENSOR)
    visits.add(Reached(0.0, MIDDLE.at, 1, 1))
    places.t = ago
    beam = Beam(places, visits, story)
    beam.keep([story.spend(0.0, [visit.key for visit in visits.since(0.0)]), story.spend(1.0)])
    assert len(beam.stories) == kept


def test_a_winner_may_still_lay_aside_a_set_that_was_left_lying():
    piles = [pile(1, *GREEN[:4], aside=True), pile(1, *RED[:3], None), pile(1, *YELLOW[:3])]
    _, story = story_of(piles, m.Draw(1, YELLOW[3]))
    won = story.history
    (aside,) = won.model.turned(won.state, Piece(zone(1, "red"), None, True), True)
    assert won.is_won and won.oddness > 0 == won.after(aside.moves).oddness


def test_a_set_whose_cover_wins_the_game_was_not_left_lying():
    piles = [pile(1, *GREEN[:4], aside=True), pile(1, *RED[:3], covers=1), pile(1, *YELLOW[:3])]
    _, story = story_of(piles, m.Draw(1, None, "red"), m.Reveal(1, "red", 1, YELLOW[3]))
    assert story.history.is_won and story.history.before.oddness > 0 == story.history.oddness


def test_stories_that_have_left_off_keep_their_distance_whichever_visits_they_had_used():
    places = opened().referee.places
    visits, (_, story) = Visits(places, SENSOR), story_of([])
    visits.add(Reached(places.t, slot(1, 2).at, 1, 1))
    drifting = Drifting(places, visits, SENSOR, Beam(places, visits, story))
    ahead, behind = drifting.leave_off(story.spend(0.0, [0]), 1.0), drifting.leave_off(story.spend(1.0), 1.0)
    sight = Sight(places.somewhere(slot(1, 2).at), Shows(faces=(GREEN[0],)), True, False)
    ahead, behind, *_ = drifting.see([ahead, behind], sight)
    assert behind.cost - ahead.cost == pytest.approx(1.0)


def test_a_cover_on_its_way_can_go_to_no_other_pile_once_a_face_has_joined_it():
    _, story = story_of([pile(1, RED[0]), pile(1, LIME[0])], m.Cover(1, 1, "red"))
    red, cover = Piece(zone(1, "red"), RED[0], True), Piece(zone(1, "red"))
    instead = Offer((m.Cover(1, 1, "lime"),), Piece(zone(1, "lime")), 1.0)
    story.loose = (Loose((cover,), Opening(0.0, 0.0, 0.0), move=1, choices=(instead,)),)
    story.leave(story.loose[0], (red, cover))
    (both,) = story.loose
    assert [fate.pieces for fate in fates(story, Grip(both, both.pieces, ()), UNSEEN, {})] == [(red, cover)]


def test_the_first_move_of_a_long_game_keeps_its_time():
    _, story = story_of([pile(1, RED[0])])
    for turn in range(1, 100):
        story.advance(story.history.after([SetTurn(1 + turn % 2)]), Deed(turn, turn))
    assert [story.deed(one).happened for one in story.history.since(0)] == list(range(1, 100))


def test_moves_keep_their_times_and_their_cards_when_a_name_is_put_before_them():
    start, story = story_of([pile(1, RED[0]), pile(2, LIME[0], None)])
    draw, drawn = m.Draw(1, TEAL[0]), Deed(1.0, 2.0)
    story.advance(start.after([draw]), drawn)
    story.loose = (Loose((Piece(zone(1, "teal"), TEAL[0], True),), move=1),)
    story.retell(start.after([m.Name(2, "lime", LIME[1]), draw]), Deed(8.0, 9.0))
    assert (story.deed(story.history), story.loose[0].move) == (drawn, story.history.length)


def test_branches_that_no_story_took_are_let_go_without_the_collector():
    start, story = story_of([pile(1, RED[0]), pile(2, LIME[0])], m.Draw(1, TEAL[0]))
    onward = weakref.ref(story.history.after([m.Cover(1, 1, "red")]))
    other = weakref.ref(start.after([m.Draw(1, GREEN[0]), m.Cover(1, 1, "red")]))
    gc.disable()
    try:
        start.forget({story.history})
        assert (onward() is None, other() is None) == (False, True)
    finally:
        gc.enable()


def test_a_card_that_has_lain_on_a_pile_all_along_is_beneath_the_one_that_showed_there():
    start, story = story_of([pile(1, RED[0]), pile(1, LIME[0], None, covers=1)])
    reds, limes = (Place(Pose(slot(1, column).at, 0, 0)) for column in (0, 1))
    reds.shows = Shows((RED[0],))
    holdings = start.model.holdings(start.state)
    story.heaps = {reds: holdings[zone(1, "red")], limes: holdings[zone(1, "lime")]}
    places = Places()
    moment = Moment(places, Visits(places, SENSOR), Fit(places, start.model.faces, SENSOR), SENSOR, start)
    (named,) = naming.shown(moment, story, RED[1], reds)
    assert [piece.number for piece in named.at(reds)] == [RED[1], RED[0]]


@pytest.mark.parametrize(("last_lead", "unsure"), [(1.0, True), (6.0, False)])
def test_a_guess_stays_in_doubt_only_if_its_rival_is_lost_while_it_is_close(monkeypatch, last_lead, unsure):
    monkeypatch.setattr(JellyTable, "unsure", lambda *_: "unsure")
    start, told = story_of([pile(1, RED[0])], m.Draw(1, GREEN[0]))
    beam = Beam(places := Places(), Visits(places, SENSOR), told)
    beam.guess(told.history)
    for lead in (0.5, last_lead):
        beam.keep([told, Story(start, {}, told.cost + lead)])
        beam.look_back(2.0)
        assert beam.best.notes is None
    beam.keep([told])
    beam.look_back(2.0)
    assert (beam.best.notes == "unsure") == unsure
