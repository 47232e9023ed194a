"""What it costs a story that a card shows no sticker."""

import pytest

from companion.contracts.table import Piece, Zone
from companion.referee.fit import Fit
from companion.referee.places import Places
from companion.referee.sensor import SENSOR
from companion.referee.sights import BARE, CLEAR, Label, Place, Shows
from companion.referee.story import Story
from tests.companion.referee.staging import slot
from vision.evidence import Rested, Unread

KINDS = {20: "red", 30: "green", 40: "blue"}
FIT = Fit(Places(), KINDS, SENSOR)
FACE = Piece(Zone("discards", site="discards"), None, True)
BACK = Piece(Zone("1 red", 1, "red"))


def unread(*resembles):
    return Label(1, None, slot(1, 0), 0.0, 0.0, False, resembles)


def misfit(piece, place, label, **how):
    return FIT.misfit(Story(None, {place: (piece,)}), place, Shows(unread=label), **how)[0]


def test_a_face_that_was_unread_before_is_ever_likelier_to_be_so_again():
    here, *others = (Place(slot(1, column)) for column in range(3))
    fresh, once, twice = (misfit(FACE._replace(unread_at=frozenset(others[:n])), here, unread()) for n in range(3))
    assert fresh > once + 1.5
    assert once > twice == pytest.approx(0.35, abs=0.1)


def test_an_unread_face_that_looks_different_now_is_less_likely_the_same_card():
    place = Place(slot(1, 0), shows=Shows(unread=unread(20)))
    alike, unlike = (misfit(FACE, place, unread(face), handled=False) for face in (20, 30))
    assert unlike > alike + 2


def test_an_unread_card_needs_explaining_though_the_sticker_beneath_it_is_not_yet_told_as_gone():
    known, place = FACE._replace(number=20), Place(slot(1, 0), shows=Shows(faces=(20,)))
    shows = Shows(unread=unread(), hidden=frozenset({20}))
    same, another = (
        FIT.misfit(Story(None, {place: heap}), place, shows, handled=len(heap) > 1)[0]
        for heap in ((known,), (known, FACE))
    )
    assert same > another + 1


def after(*clues):
    places = Places()
    for clue in clues:
        places.add(clue)
    return Fit(places, KINDS, SENSOR)


def test_an_unreported_card_is_far_likelier_where_a_sticker_went_and_no_table_showed():
    went, was_bare = (Place(slot(1, 0), shows=shows) for shows in (Shows(), BARE))
    costs = [FIT.misfit(Story(None, {place: (BACK,)}), place, Shows(clear=True))[0] for place in (went, was_bare)]
    assert costs[0] < costs[1] - 2


def test_what_looks_like_a_back_is_likelier_an_unread_face_where_backs_have_stickers():
    place, label = Place(slot(1, 0)), Label(1, None, slot(1, 0), 0.0, 0.0, True)
    stickered, bare = (
        after(clue).misfit(Story(None, {place: (FACE,)}), place, Shows(back=True, unread=label))[0]
        for clue in (Rested(0, 1, 10, slot(2, 0)), Unread(0, 1, slot(2, 0), True))
    )
    assert stickered < bare - 2


def test_an_unread_face_is_less_odd_in_a_worn_deck():
    place = Place(slot(1, 0))
    read = [Rested(0, track, 20, slot(2, 0)) for track in range(60)]
    torn = [Unread(0, track, slot(2, 0), False) for track in range(60, 80)]
    new, worn = (
        after(*clues).misfit(Story(None, {place: (FACE,)}), place, Shows(unread=unread()))[0]
        for clues in (read, read + torn)
    )
    assert worn < new - 0.8


@pytest.mark.parametrize("heap", [(), (BACK,)], ids=["no card", "a back"])
def test_what_resembles_a_face_that_was_read_is_seldom_anything_else(heap):
    place = Place(slot(1, 0))
    story = Story(None, {place: heap} if heap else {})
    plain, lifelike = (FIT.misfit(story, place, Shows(unread=label))[0] for label in (unread(), unread(20)))
    assert lifelike > plain + 1.5


def test_a_face_that_comes_into_view_speaks_against_its_cover_though_the_cover_is_not_yet_told_as_gone():
    heap, shows = (BACK._replace(number=20, up=True), BACK), Shows(faces=(20,), hidden=frozenset({None}))
    was_covered, was_fanned = Place(slot(1, 0), shows=Shows(back=True)), Place(slot(1, 0), shows=Shows((20,), True))
    prices = [FIT.misfit(Story(None, {at: heap}), at, shows, handled=False)[0] for at in (was_covered, was_fanned)]
    assert prices[0] > 2 > prices[1]


def test_a_face_like_none_that_was_read_is_of_the_only_kind_that_never_was():
    places = Places()
    fit, looks = Fit(places, KINDS, SENSOR), []
    for track, number in enumerate(KINDS):
        places.add(Rested(0.0, track, number, slot(1, track)))
        looks.append(fit.look(unread()))
    assert looks == [None, "blue", None]


def test_a_face_goes_unreported_less_often_by_itself_than_on_a_pile():
    place = Place(slot(1, 0))
    alone, heaped = (FIT.misfit(Story(None, {place: heap}), place, CLEAR)[0] for heap in ((FACE,), (FACE, FACE)))
    assert alone > heaped + 1
