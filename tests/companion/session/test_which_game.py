"""Two boxes with bare backs, taught the same numbers."""

from dataclasses import replace

import pytest

from companion.referee.referee import Referee
from companion.registry import all_games, find_game
from companion.session.commands import Refused, Reply
from companion.session.session import Session
from tests.companion.referee.staging import MIDDLE, SEATS, slot
from vision.evidence import Looked, Rested, Seat, Seated

A_BULB = 100


@pytest.fixture
def session():
    """One face has lain in the middle for a second, which is the layout of no game."""
    jelly = find_game("jelly").box.builtin
    deck = replace(jelly, cards={**jelly.cards, "red": tuple(range(A_BULB, A_BULB + 8))})
    session = Session(Referee(all_games(), deck))
    session.step([Seated(0, tuple(Seat(*seat) for seat in SEATS.items())), Rested(0, 1, A_BULB, MIDDLE)])
    session.step([Looked(1, frozenset({1}))])
    return session


@pytest.mark.parametrize("answer", [0, 1])
def test_where_faces_and_layout_do_not_tell_the_players_are_asked(session, answer):
    assert (session.snapshot().question, session.snapshot().setup) == (None, None)
    session.step([Looked(5, frozenset({1}))])
    assert [one.text for one in session.snapshot().question.answers] == [game.title for game in all_games()]
    with pytest.raises(Refused, match="not one of the answers"):
        session.step(Reply(2))
    session.step(Reply(answer))
    session.step([Looked(6, frozenset({1}))])
    assert (session.snapshot().question, session.snapshot().setup.deck.game) == (None, all_games()[answer].id)


def test_a_face_that_only_one_box_has_answers_it(session):
    session.step([Looked(5, frozenset({1}))])
    session.step([Rested(6, 2, 150, slot(1, 0)), Looked(6, frozenset({1, 2}))])
    assert (session.snapshot().question, session.snapshot().setup.deck.game) == (None, "jingle-bell-run")
