"""What it costs a story that a card shows no sticker."""

import pytest

from companion.contracts.table import Piece, Zone
from companion.referee.fit import Fit
from companion.referee.places import Places
from companion.referee.sensor import SENSOR
from companion.referee.sights import Label, Place, Shows
from companion.referee.story import Story
from tests.companion.referee.staging import slot

KINDS = {20: "red", 30: "green", 40: "blue"}
FIT = Fit(Places(), KINDS, SENSOR)
FACE = Piece(Zone("discards", site="discards"), None, True)


def unread(*resembles):
    return Label(1, None, slot(1, 0), 0.0, 0.0, False, resembles)


def misfit(piece, place, label, **how):
    return FIT.misfit(Story(None, {place: (piece,)}), place, Shows(unread=label), **how)[0]


def test_a_face_that_was_unread_before_is_ever_likelier_to_be_so_again():
    here, *others = (Place(slot(1, column)) for column in range(3))
    fresh, once, twice = (misfit(FACE._replace(unread_at=frozenset(others[:n])), here, unread()) for n in range(3))
    assert fresh > once + 1.5
    assert once > twice == pytest.approx(0.25, abs=0.1)


def test_an_unread_face_that_looks_different_now_is_less_likely_the_same_card():
    place = Place(slot(1, 0), shows=Shows(unread=unread(20)))
    alike, unlike = (misfit(FACE, place, unread(face), handled=False) for face in (20, 30))
    assert unlike > alike + 2
