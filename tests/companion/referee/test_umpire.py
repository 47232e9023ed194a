"""When a verdict that stays in doubt is announced."""

import dataclasses

import pytest

from companion.games.jelly.rules import moves as m
from companion.referee.proof import Proof
from companion.referee.story import Deed, Story
from tests.companion.games.jelly.positions import RED, TEAL
from tests.companion.games.jelly.scenes import opened, to_anns_turn
from tests.companion.referee.staging import BARE_BACK, UNNOTICED, UNREAD, slot


def test_a_win_in_doubt_waits_for_as_long_as_cards_are_handled(monkeypatch):
    table = opened(house={"cards-to-a-set": 3, "sets-to-win": 1})
    to_anns_turn(table)
    monkeypatch.setattr(Proof, "rivals", lambda proof, claim, more=0: [proof._beam.best] * (claim.event == "win"))
    table.draw(1, RED[2], slot(1, 2))
    for column in range(1, 7):
        table.wait(1)
        table.carry(2, slot(2, 1 + (column + 1) % 2), slot(2, 1 + column % 2))
    assert ("win", 1) not in table.news(wait=0)
    assert ("win", 1) in table.news(wait=15)


@pytest.mark.parametrize(("later", "retold"), [(-1.0, 2), (5.0, 0)])
def test_a_revision_tells_no_new_move_for_being_just_like_one_that_it_takes_back(later, retold):
    table = opened()
    umpire = table.referee._umpire
    history = umpire._beam.told.before.after([m.Draw(2, TEAL[1]), m.Draw(2, TEAL[0])])
    umpire._beam.stories = [Story(history, {}, deeds=(Deed(0.0, 0.0), Deed(0.0, table.t + later)))]
    count, moves = dataclasses.astuple(umpire._revision())
    assert (count, len(moves)) == (1, retold)


@pytest.mark.parametrize("seconds", [3, 5])
def test_a_covered_pile_that_seems_an_unread_face_lying_sideways_for_a_while_is_no_false_set(seconds):
    table = opened(back=BARE_BACK)
    upright, across = slot(1, 0), slot(1, 0, turn=90)
    pile, table.piles[upright], table.piles[across] = table.piles[upright], [UNNOTICED], [UNREAD]
    table.wait(seconds)
    table.piles[upright], table.piles[across] = pile, [UNNOTICED]
    assert table.fouls() == []
