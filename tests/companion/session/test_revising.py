"""The referee changes its mind about moves that it has given."""

from dataclasses import replace

import pytest
from msgspec.structs import replace as amended

from companion.games.jelly.rules import moves as m
from companion.record.reader import read_record
from companion.referee.calls import Revised
from companion.registry import all_games
from companion.session import commands as c
from tests.companion.session.table import (
    DEAL,
    FIRST_TURN,
    GREEN,
    LIME,
    ORANGE,
    RED,
    WRONG_STEAL,
    YELLOW,
    Table,
    archive,
    events_of,
    names,
    played,
)

DRAW, STEAL, COVER = FIRST_TURN


@pytest.fixture
def table():
    return Table().begin()


def moves(table):
    return [move.move for move in table.now.moves]


def test_a_missed_move_is_said_and_the_moves_after_it_are_left_alone(table):
    table.play(*DEAL)
    table.play(STEAL, COVER, excused=True)
    keys = [move.key for move in table.now.moves[-2:]]
    assert names(table.revise(2, DRAW, STEAL, COVER)) == ["draw"]
    assert [move.key for move in table.now.moves[-2:]] == keys
    assert [move.t for move in table.now.moves] == sorted(move.t for move in table.now.moves)
    assert table.referee.corrections == []


def test_a_move_that_never_happened_is_retracted_alone(table):
    (draw,) = table.play(*DEAL, DRAW)
    table.play(STEAL)
    (retract,) = table.revise(2, STEAL)
    assert (retract.fields, retract.text) == ({"ids": [draw.id]}, "I saw this wrongly: Ann draws yellow.")


def test_a_misread_card_is_retracted_and_said_rightly(table):
    (wrong,) = table.play(*DEAL, DRAW)
    key = table.now.moves[-1].key
    retract, draw = table.revise(1, m.Draw(1, GREEN))
    assert (retract.fields["ids"], draw.fields["card"], table.now.moves[-1].key) == ([wrong.id], GREEN, key)


def test_moves_that_change_places_are_not_said_again(table):
    table.play(*DEAL)
    assert table.revise(2, *reversed(DEAL)) == []
    assert moves(table) == list(reversed(DEAL))


def test_a_revision_that_changes_nothing_writes_nothing(table):
    table.play(*WRONG_STEAL)
    lines = len(table.session.lines)
    table.revise(3, *WRONG_STEAL[-3:])
    assert len(table.session.lines) == lines


def test_filling_in_a_card_retracts_nothing_then_or_later(table):
    table.play(*DEAL, m.Draw(1, None), STEAL, m.Cover(1, 1, 1))
    assert table.revise(3, DRAW, STEAL, m.Cover(1, 1, "yellow")) == []
    assert table.now.moves[2].text == "Ann draws yellow"
    (deal,) = [event for event in table.said if event.fields == {"seat": 1, "card": RED}]
    retract, _ = table.do(c.Correct(0, m.Deal(1, RED + 1)))
    assert retract.fields["ids"] == [deal.id]


def test_a_card_that_a_person_names_is_said_anew(table):
    table.play(*DEAL, m.Draw(1, None))
    assert names(table.do(c.Correct(2, DRAW))) == ["retract", "draw"]


def test_a_set_that_another_move_completes_is_not_cheered_twice(table):
    piles = (m.Pile(1, "red", (RED, RED + 1, RED + 2)), m.Pile(2, "red", (RED + 3,)))
    draw, cheer = table.play(m.TakeTable(piles), m.Draw(1, RED + 3 + 1), excused=True)
    retract, steal = table.revise(1, m.Steal(1, 2, RED + 3), excused=True)
    assert (retract.fields["ids"], steal.event) == ([draw.id], "steal")
    assert sorted(table.do(c.Undo())[0].fields["ids"]) == [cheer.id, steal.id]


def test_a_foul_that_survives_stays_called(table):
    _, foul = table.play(*WRONG_STEAL)
    assert names(table.revise(2, m.Draw(2, GREEN), WRONG_STEAL[-1], excused=True)) == ["retract", "draw"]
    assert table.now.foul == foul
    assert table.play(m.PutBack(2, RED))[0].fields["foul"] == foul.id


def test_an_old_move_never_gains_a_foul(table):
    table.play(*DEAL, DRAW, STEAL)
    table.play(m.Draw(2, LIME), m.Steal(2, 1, RED), excused=True)
    assert names(table.revise(2, COVER, m.Draw(2, LIME), m.Steal(2, 1, RED))) == ["cover"]


def test_nor_does_one_whose_card_is_filled_in(table):
    table.play(*DEAL, *FIRST_TURN)
    table.play(m.Draw(1, None), excused=True)
    assert table.revise(1, m.Draw(1, GREEN)) == []


def test_an_inserted_move_makes_a_foul_lapse_for_good(table):
    *_, foul = table.play(*DEAL, DRAW, STEAL, m.Draw(2, LIME))
    retract, cover = table.revise(1, COVER, m.Draw(2, LIME))
    assert (foul.event, retract.fields["ids"], cover.event) == ("foul", [foul.id], "cover")
    assert names(table.revise(2, m.Draw(2, LIME))) == ["retract"]


@pytest.mark.parametrize(("excused", "said"), [(False, ["draw", "steal", "foul"]), (True, ["draw", "steal"])])
def test_each_new_move_is_excused_or_not_by_itself(table, excused, said):
    table.play(*WRONG_STEAL[:-2])
    draw, steal = WRONG_STEAL[-2:]
    assert names(table.hear(Revised(0, (played(draw, not excused), played(steal, excused))))) == said


def test_undo_takes_back_the_last_move_and_not_the_revision(table):
    table.play(*DEAL, STEAL, COVER, excused=True)
    table.revise(2, *FIRST_TURN)
    for left in (2, 1, 0):
        table.do(c.Undo())
        assert moves(table) == [*DEAL, *FIRST_TURN[:left]]
    for _ in FIRST_TURN:
        table.do(c.Redo())
    assert moves(table) == [*DEAL, *FIRST_TURN]


def test_a_revision_leaves_redo_alone(table):
    table.play(*DEAL, DRAW)
    table.do(c.Undo())
    table.revise(0, STEAL, excused=True)
    assert names(table.do(c.Redo())) == ["draw"]
    assert moves(table) == [*DEAL, DRAW, STEAL]


@pytest.mark.parametrize("typed", ["dismiss", "same move", "undo and redo"])
def test_nothing_is_revised_past_a_typed_change(table, typed):
    _, foul = table.play(*WRONG_STEAL)
    commands = {
        "dismiss": [c.DismissFoul(foul.id)],
        "same move": [c.Correct(0, DEAL[0])],
        "undo and redo": [c.Undo(), c.Redo()],
    }[typed]
    for command in commands:
        table.do(command)
    assert len(table.referee.corrections) == len(commands)
    assert table.revise(1) == []
    assert (moves(table), len(table.referee.corrections)) == (list(WRONG_STEAL), len(commands) + 1)


def test_dismissing_a_foul_loses_no_move_that_was_being_weighed(table):
    _, foul = table.play(*WRONG_STEAL)
    table.referee.weighing = [played(m.Cover(2, 2, "lime"))]
    assert names(table.do(c.DismissFoul(foul.id))) == ["cover", "retract"]


def test_a_revision_that_cannot_have_happened_changes_nothing_and_puts_the_referee_right(table):
    table.play(*DEAL, DRAW)
    assert table.revise(1, m.Steal(1, 2, GREEN)) == []
    assert (moves(table), table.referee.corrections) == ([*DEAL, DRAW], [table.now.state])


def test_a_referee_that_is_astray_revises_nothing(table):
    table.play(*DEAL)
    assert table.hear(played(m.Steal(1, 2, GREEN)), Revised(1, ())) == []
    assert moves(table) == list(DEAL)


def test_taking_the_table_carries_out_a_revision_on_the_way(table):
    table.play(*DEAL, m.Draw(1, GREEN))
    table.referee.table = [Revised(1, (played(DRAW),)), played(STEAL)]
    table.do(c.AdoptTable())
    assert moves(table) == [*DEAL, DRAW, STEAL]


def test_pictures_stay_with_their_moves_and_a_move_slipped_in_has_none(tmp_path):
    class Album:
        warning = None

        def illustrate(self, step, *_):
            return amended(step, pictures=("after",))

    table = Table(archive(tmp_path / "game.jsonl"), album=Album())
    table.begin().play(*DEAL, STEAL, excused=True)
    steal = table.now.moves[-1]
    table.revise(1, *FIRST_TURN)
    assert [bool(move.pictures) for move in table.now.moves[2:]] == [False, True, True]
    assert replace(table.now.moves[3], before=steal.before) == steal
    table.close()


def test_of_two_equal_moves_the_one_nearer_in_time_survives(table):
    table.play(*DEAL)
    table.hear(played(m.Draw(1, None), t=30.0))
    key = table.now.moves[-1].key
    table.hear(Revised(1, (played(m.Draw(1, None), True, 20.0), played(m.Draw(1, None), True, 30.0))))
    assert table.now.moves[-1].key == key


def test_a_record_takes_the_new_format_with_its_first_revision(tmp_path):
    table = Table(archive(tmp_path / "game.jsonl")).begin()
    table.play(*DEAL, m.Draw(1, YELLOW), m.Steal(1, 2, ORANGE))
    assert read_record(table.archive.path, all_games()).format == 1
    table.revise(1)
    table.play(STEAL)
    record = read_record(table.close(), all_games())
    assert (record.format, events_of(record.lines)) == (2, table.said)
    assert [file.name for file in tmp_path.iterdir()] == ["game.jsonl"]
