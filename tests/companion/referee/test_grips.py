"""What taking a card would change, and what bears out that it was there."""

import pytest

from companion.contracts.table import Piece, Zone
from companion.referee.grips import from_top
from companion.referee.sights import Label, Place, Shows
from companion.referee.transit import Loose
from companion.referee.visits import Opening
from tests.companion.referee.staging import slot

PILE = Zone("pile")
BENEATH, TOP = Piece(PILE, 20, True), Piece(PILE, 21, True)
BLANK = Label(1, None, slot(1, 0), 0.0, 0.0, False)


def top_card(shows, top=TOP):
    return next(from_top(Place(slot(1, 0), shows=shows), (BENEATH, top)))


@pytest.mark.parametrize("shows", [Shows((20, 21)), Shows((20,), hidden=frozenset({21})), Shows((20,), unread=BLANK)])
def test_a_top_card_that_shows_cannot_leave_unnoticed(shows):
    assert (top_card(shows).shows, top_card(shows).has_shown) == (True, True)


def test_a_top_card_of_which_nothing_shows_can_leave_unnoticed():
    grip = top_card(Shows((20,)))
    assert (grip.shows, grip.has_shown) == (False, False)


def test_a_cover_does_not_bear_out_an_unread_face_that_was_supposed_to_be_under_it():
    supposed = Piece(PILE, None, True)
    assert not top_card(Shows(back=True), supposed).has_shown
    assert top_card(Shows(back=True), supposed._replace(unread_at=frozenset({"anywhere"}))).has_shown


@pytest.mark.parametrize("shown", [True, False])
def test_picking_a_card_up_does_not_bear_out_where_it_lay(shown):
    held = Loose((TOP,), Opening(0.0, 0.0, 1.0), shown=shown)
    assert next(from_top(held, held.pieces)).has_shown is shown
