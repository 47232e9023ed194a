"""Wins that count cards which were never read, and games that are packed up."""

import pytest

from companion.games.jelly.table.model import JellyTable
from companion.games.jelly.table.priors import PRIORS
from companion.games.jelly.table.zones import STOCK
from companion.games.jingle import GAME as JINGLE
from companion.referee.patience import Patience
from companion.session import commands
from tests.companion.games.jelly.positions import BACK, GREEN, LIME, ORANGE, RED, TEAL, YELLOW
from tests.companion.games.jelly.scenes import JellyScene, opened, to_anns_turn
from tests.companion.referee.staging import MIDDLE, UNREAD, slot


def pack_up(table, after=8):
    table.wait(after)
    for place in [place for place, pile in table.piles.items() if pile and place != MIDDLE]:
        table.carry(1, place, slot(1, 0, down=-120), count=len(table.piles[place]))
    table.carry(1, MIDDLE, slot(1, 0, down=-120), count=len(table.piles[MIDDLE]))


@pytest.fixture
def won():
    """Ann had two piles lying sideways when the camera started, and has now drawn the last card of a third set."""
    sets = {slot(1, -2, 90): [RED[0]], slot(1, 2, 90): [ORANGE[0]]}
    fan = {slot(1, 0, down=30 * at - 30): [YELLOW[at]] for at in range(3)}
    table = JellyScene(
        {**sets, **fan, slot(2, 0): [LIME[0]], slot(3, 0): [TEAL[0]], slot(2, 1): [GREEN[1]], slot(3, 1): [BACK]}
    )
    table.draw(3, TEAL[1], slot(3, 0))
    table.carry(3, slot(2, 1), slot(3, -1))
    table.cover(3, slot(3, -1))
    table.draw(1, YELLOW[3], slot(1, 0, down=30))
    assert ("win", 1) in table.news(wait=10)
    return table


def test_a_win_stands_when_somebody_only_looks_at_the_next_card(won):
    won.draw(2, GREEN[0], slot(2, 1))
    assert won.news(wait=30) == []


def test_a_win_that_counts_unread_cards_is_taken_back_when_the_table_plays_on(won):
    won.carry(1, slot(2, 0), slot(1, 1))
    won.cover(1, slot(1, 1))
    won.draw(2, GREEN[0], slot(2, 1))
    won.carry(2, slot(3, 0), slot(2, 0))
    won.cover(2, slot(2, 0))
    assert ("cover", 2, "teal") in won.news()
    assert won.view.winner is None


@pytest.fixture
def one_short():
    """Ann is to draw, and a third red would win her the game."""
    table = opened(house={"cards-to-a-set": 3, "sets-to-win": 1})
    to_anns_turn(table)
    return table


@pytest.mark.parametrize("seen", [(True, False), (False, True)])
def test_that_play_stops_settles_a_win_whose_last_card_was_half_seen(one_short, seen):
    one_short.draw(1, RED[2], slot(1, 0), under=True, seen=seen)
    assert one_short.news(wait=30)[-3:] == [("draw", 1, None), ("set", 1, "red"), ("win", 1)]


def test_a_long_think_alone_wins_nothing(one_short):
    assert one_short.news(wait=120) == []


def test_a_long_stop_just_as_a_covered_pile_came_within_one_of_the_win_asks_who_won():
    table = opened(house={"sets-to-win": 1})
    to_anns_turn(table)
    table.draw(1, RED[2], slot(1, 0), under=True, read=RED[2])
    assert table.news(wait=20) == [("draw", 1, RED[2])]
    assert table.news(wait=10) == [("question",)]
    table.carry(1, slot(2, 1), slot(1, 1))
    table.wait(3)
    assert (table.session.snapshot().question, table.view.winner) == (None, None)


def test_packing_up_one_short_of_a_win_names_no_winner(one_short):
    one_short.draw(1, UNREAD, slot(1, 1))
    one_short.carry(1, slot(2, 1), slot(1, 2))
    pack_up(one_short)
    assert "win" not in [event[0] for event in one_short.news(wait=20)]


@pytest.mark.parametrize(("answer", "winner"), [("Ann, with red", 1), ("Nobody", None)])
def test_a_game_that_is_packed_up_one_short_asks_once_who_won(one_short, answer, winner):
    pack_up(one_short)
    assert one_short.news(wait=10) == [("question",)]
    answers = [one.text for one in one_short.session.snapshot().question.answers]
    assert answers == ["Ann, with red", "Nobody"]
    one_short.press(commands.Reply(answers.index(answer)))
    one_short.news(wait=10)
    one_short.carry(1, slot(1, 0, down=-120), slot(2, 0), count=40)
    one_short.carry(1, slot(2, 0), slot(3, 0), count=20)
    assert ("question",) not in one_short.news(wait=20)
    assert one_short.view.winner == winner


@pytest.mark.parametrize(
    ("rarer", "run_out", "said"), [(150, False, "win"), (5000, False, "question"), (30, True, "question")]
)
def test_packing_up_settles_a_win_that_is_well_behind_unless_it_is_far_fetched_or_the_cards_have_run_out(
    monkeypatch, rarer, run_out, said
):
    if run_out:
        monkeypatch.setattr(JellyTable, "is_spent", lambda _, state, zone: zone == STOCK)
    monkeypatch.setitem(PRIORS, "this-character", PRIORS["this-character"] / rarer)
    monkeypatch.setitem(PRIORS, "tucked-unseen", 1e-9)
    monkeypatch.setitem(PRIORS, "card-misplaced", 1e-9)
    table = opened(house={"cards-to-a-set": 3, "sets-to-win": 1})
    to_anns_turn(table)
    table.hidden |= {slot(1, 0), slot(1, 1)}
    table.take(1, MIDDLE, hand=0)
    table.visit(1, slot(1, 1), hand=0)
    table.lay(1, slot(1, 0), RED[2], under=True, hand=0)
    pack_up(table)
    assert table.news(wait=20)[-1][0] == said


def test_a_game_can_be_corrected_while_the_other_box_is_set_out(one_short):
    pack_up(one_short)
    one_short.piles = {place: [] for place in one_short.piles} | {MIDDLE: [JINGLE.back] * 40}
    one_short.news(wait=20)
    assert one_short.referee.setup.deck.game == JINGLE.id
    one_short.press(commands.Reply(0))
    assert ("win", 1) in one_short.news(wait=20)
    assert one_short.referee.setup.deck.game == JINGLE.id


def test_a_foul_in_doubt_is_not_proven_by_packing_up(table, monkeypatch):
    monkeypatch.setattr(Patience, "waits", lambda *_: True)
    table.draw(3, GREEN[0], slot(3, 1))
    pack_up(table, after=5)
    table.said += [event.public() for event in table.session.finish()]
    said = [event[0] for event in table.news(wait=0)]
    assert "draw" in said
    assert "foul" not in said


def test_a_game_that_is_packed_up_far_from_its_end_asks_nothing(table):
    pack_up(table)
    assert ("question",) not in table.news(wait=20)


@pytest.fixture
def overlooked(one_short):
    """Ann's winning card may as well have gone elsewhere, and her draw was announced without the win."""
    one_short.hidden |= {slot(1, 0), slot(1, 1)}
    one_short.take(1, MIDDLE, hand=0)
    one_short.visit(1, slot(1, 1), hand=0)
    one_short.lay(1, slot(1, 0), RED[2], under=True, hand=0)
    for column in (0, 1, 0, 1):  # Cy fidgets, so that the table does not lie still.
        one_short.carry(3, slot(3, 1, down=-90 * column), slot(3, 1, down=-90 * (1 - column)))
        one_short.wait(1)
    assert one_short.news(wait=6) == [("draw", 1, None)]
    return one_short


def test_packing_up_settles_a_win_that_was_overlooked(overlooked):
    pack_up(overlooked, after=0)
    assert ("win", 1) in overlooked.news(wait=20)


def test_a_win_that_has_only_just_come_to_light_is_told_when_the_recording_ends(overlooked):
    beam = overlooked.referee._umpire._beam
    overlooked.hidden.clear()
    for _ in range(40):
        overlooked.wait(0.25 * beam.agrees(beam.best))
    assert [event.event for event in overlooked.session.finish()][-3:] == ["set", "win", "end"]


def test_a_pause_counts_after_a_move_that_changed_nothing_in_view(table):
    to_anns_turn(table)
    table.wait(2)
    table.draw(1, UNREAD, slot(1, 0), under=True)
    table.wait(6)
    for seat in (1, 2, 3):
        table.carry(1, slot(seat, 0), slot(1, 0, down=-120), count=len(table.piles[slot(seat, 0)]))
    assert any(story.is_given_up for story in table.referee._umpire._beam.stories)


def test_a_table_that_stays_still_after_a_win_that_was_overlooked_is_asked_who_won(overlooked):
    assert overlooked.news(wait=30) == [("question",)]
    overlooked.press(commands.Reply(0))
    assert overlooked.view.winner == 1


def test_a_win_that_counts_an_unread_card_waits_for_play_to_stop(monkeypatch):
    monkeypatch.setitem(PRIORS, "one-fewer", 1e-9)  # No rival speaks against it.
    table = opened(house={"sets-to-win": 1})
    to_anns_turn(table)
    table.draw(1, UNREAD, slot(1, 0), under=True)
    for seat, card, source in ((1, None, slot(2, 1)), (2, GREEN[0], slot(3, 1)), (3, TEAL[1], slot(2, 2))):
        if card:
            table.draw(seat, card, slot(seat, 1))
        table.carry(seat, source, slot(seat, 2))
        table.cover(seat, slot(seat, 2 if seat == 1 else 1))
    table.news(wait=0)
    table.draw(1, RED[2], slot(1, 0))
    assert ("win", 1) not in table.news(wait=1)
    assert ("win", 1) in table.news(wait=10)


@pytest.mark.parametrize(("ran_out", "covers", "winner"), [(True, False, 1), (False, False, None), (True, True, None)])
def test_only_a_film_that_ends_in_the_middle_of_a_turn_settles_a_win_that_lacks_a_card(ran_out, covers, winner):
    table = opened(house={"sets-to-win": 1})
    table.carry(2, slot(3, 0), slot(2, 1))
    table.cover(2, slot(2, 0))
    table.draw(3, RED[2], slot(3, 0))
    table.carry(3, slot(1, 1), slot(3, 1))
    table.cover(3, slot(3, 1))
    table.draw(1, UNREAD, slot(1, 1))
    table.carry(1, slot(3, 0), slot(1, 0), under=True)
    if covers:
        table.cover(1, slot(1, 1))
    table.wait(6)
    assert table.session.finish(ran_out=ran_out)[-1].public()["winner"] == winner


def test_a_film_that_ends_one_card_from_a_win_has_no_winner(one_short):
    one_short.draw(1, GREEN[0], slot(1, 1))
    one_short.wait(6)
    assert one_short.session.finish(ran_out=True)[-1].public()["winner"] is None


@pytest.mark.parametrize("answers", [False, True])
def test_players_who_leave_a_count_unanswered_are_asked_for_no_other(answers):
    sets = {slot(1, -2, 90): [RED[0]], slot(1, 2, 90): [ORANGE[0]]}
    table = JellyScene({**sets, slot(1, 0): [YELLOW[0]], slot(1, 1): [GREEN[0]], slot(2, 0): [LIME[0]]})
    table.draw(3, TEAL[0], slot(3, 0))
    table.carry(3, slot(2, 0), slot(3, 1))
    table.cover(3, slot(3, 0))
    assert table.news(wait=40).count(("question",)) == 1
    first = table.session.snapshot().question.text
    if answers:
        table.press(commands.Reply(0))
    else:
        table.draw(1, TEAL[1], slot(1, -1))
        table.carry(1, slot(3, 1), slot(1, 3))
        table.cover(1, slot(1, -1))
        table.draw(2, TEAL[2], slot(2, 0))
        table.carry(2, slot(1, 0) if "yellow" in first else slot(1, 1), slot(2, 1))
    assert (("question",) in table.news(wait=20)) is answers
    assert (table.session.snapshot().question is not None) is answers
