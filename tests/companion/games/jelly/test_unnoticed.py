"""Cards that are laid where nothing shows of them."""

import pytest

from companion.games.jelly.rules.state import State
from companion.games.jelly.table.naming import miscounted
from companion.games.jelly.table.priors import PRIORS
from companion.referee.proof import VERDICT_MARGIN
from companion.referee.sensor import cost
from tests.companion.games.jelly.positions import BACK, GREEN, LIME, RED, TEAL, YELLOW, pile
from tests.companion.games.jelly.scenes import opened, to_anns_turn
from tests.companion.referee.staging import BARE_BACK, MIDDLE, UNNOTICED, UNREAD, slot


def test_a_pile_that_is_pushed_under_an_elbow_need_not_lie_as_the_last_thing_there_did(table):
    elbow = slot(3, 2, turn=90)
    table.piles[elbow] = [BACK]
    table.wait(2)
    table.piles[elbow] = []
    table.wait(20)
    table.hidden.add(elbow)
    table.carry(3, slot(3, 0), elbow)
    table.wait(2)
    heaps = table.referee._umpire._beam.best.heaps
    assert [place.pose.at for place, heap in heaps.items() if heap[-1].number == YELLOW[0]] == [elbow.at]


def test_a_back_that_lands_before_a_player_covers_the_card_that_they_drew_unnoticed(table):
    to_anns_turn(table)
    table.draw(1, UNNOTICED, slot(1, 2), seen=(True, False))
    table.cover(1, slot(1, 2))
    table.draw(2, GREEN[0], slot(2, 2))
    assert [event[:2] for event in table.news(wait=15) if event[0] != "foul"] == [
        ("draw", 1),
        ("cover", 1),
        ("draw", 2),
    ]


def test_a_first_face_may_land_on_the_unread_card_that_never_showed(table):
    to_anns_turn(table)
    table.draw(1, UNNOTICED, slot(1, 2), seen=(True, False))
    table.carry(1, slot(2, 1), slot(1, 2))
    table.cover(1, slot(1, 2))
    table.wait(15)
    assert table.piles_of(1) == {"red": (2, True), "yellow": (2, True)}


def test_each_unread_card_in_another_pile_may_be_the_one_that_a_set_lacks():
    short = pile(1, *GREEN[:3])
    one, two = (
        miscounted(State(4, 3, 40, (short, *others)), short)
        for others in ([pile(1, RED[0], None)], [pile(1, RED[0], None), pile(1, TEAL[0], None), pile(2, LIME[0], None)])
    )
    assert 1.9 * one < two < 2 * one


def test_a_short_pile_is_no_proof_of_a_false_set_where_an_earlier_set_had_an_unread_card():
    short = pile(1, *GREEN[:3])
    read, unread = (
        miscounted(State(4, 3, 40, (short, pile(1, *RED[:3], last, aside=True))), short) for last in (RED[3], None)
    )
    assert cost(unread) < cost(PRIORS["false-set"]) + VERDICT_MARGIN < cost(read)


def test_a_card_that_is_found_in_a_pile_is_its_unread_one_and_no_further_one(table):
    to_anns_turn(table)
    table.draw(1, UNREAD, slot(1, 0), under=True)
    table.wait(6)
    table.carry(1, slot(1, 0), slot(1, 2))
    table.take(1, slot(1, 0))
    table.piles[slot(1, 0)].append(RED[2])
    table.wait(6)
    for story in table.referee._umpire._beam.stories:
        reds = story.history.state.pile(1, "red")
        faces = [piece for piece in story.pieces if piece.up and piece.zone.key == (1, "red", False)]
        assert story.adrift is not None or len(faces) <= len(reds.cards)


@pytest.mark.parametrize(("mislaid", "fouls"), [(False, [(2, "extra-steal")]), (True, [])])
def test_an_unread_card_from_nobody_knows_where_proves_no_steal(table, mislaid, fouls):
    to_anns_turn(table)
    table.draw(1, UNREAD, slot(1, 2))
    table.carry(1, slot(2, 1), slot(1, 1))
    table.cover(1, slot(1, 1))
    table.draw(2, GREEN[0], slot(2, 1))
    table.carry(2, slot(3, 1), slot(2, 2))
    if mislaid:
        table.carry(1, slot(1, 2), None)
        table.wait(10)
        table.visit(2, slot(1, -1), hand=99)
        table.lay(2, slot(2, -1), UNREAD, hand=99)
    else:
        table.carry(2, slot(1, 2), slot(2, -1))
    assert table.fouls() == fouls


def test_a_muddle_before_whoever_sits_nearest_the_draw_pile_mutes_no_other_player_s_extra_draw(table):
    table.carry(1, slot(1, 0), slot(1, -1))
    table.wait(15)
    table.draw(2, GREEN[0], slot(2, 1))
    assert table.fouls() == [(2, "extra-draw")]


def test_an_old_visit_to_a_place_that_proved_clear_does_not_pay_off_again(table):
    to_anns_turn(table)
    table.take(1, MIDDLE, hand=50)
    table.visit(1, slot(1, 1, down=-90), hand=50)
    table.wait(4)
    beam = table.referee._umpire._beam
    settled = beam.doubt(beam.best)
    table.visit(3, slot(3, -2), hand=60)
    for _ in range(8):
        assert beam.doubt(beam.best) >= settled
        table.wait(0.25)


def test_a_back_that_came_from_nowhere_and_stays_on_a_pile_is_its_cover():
    table = opened(back=BARE_BACK)
    to_anns_turn(table)
    table.piles[slot(2, 1)].append(BARE_BACK)
    table.wait(20)
    table.draw(1, GREEN[0], slot(1, 1))
    table.carry(1, slot(2, 1), slot(1, 2), TEAL[1])
    table.cover(1, slot(1, 1))
    events = table.news(wait=15)
    assert ("steal-cover", 1, TEAL[1], 2) in events and "foul" not in [event[0] for event in events]


def test_a_steal_that_only_visits_show_is_no_proof_that_the_unnoticed_draw_before_it_was_left_out(table):
    table.carry(2, slot(3, 0), slot(2, 1))
    table.cover(2, slot(2, 0))
    table.draw(3, RED[2], slot(3, 0))
    table.carry(3, slot(1, 1), slot(3, 1))
    table.cover(3, slot(3, 1))
    table.take(1, MIDDLE)
    table.wait(1)
    table.carry(1, slot(3, 0), slot(1, 0), under=True)
    table.wait(2)
    assert table.fouls() == []
