import pytest

from companion.contracts.rulebook import SetTurn, SitOut
from companion.contracts.table import Answer, Question
from companion.games.jelly.rules import moves as m
from companion.games.jingle.rules import moves as j
from companion.referee.calls import Asked, Noticed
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
    names,
    played,
)

THREE_REDS = m.TakeTable((m.Pile(1, "red", (RED, RED + 1, RED + 2)), m.Pile(2, "orange", (ORANGE,))))


@pytest.fixture
def table():
    return Table().begin()


def test_a_game_starts_and_ends_with_the_promised_fields(table):
    table.play(*DEAL)
    start, *_ = table.said
    (end,) = table.session.finish()
    game = "jelly-fish-toast-jam"
    assert start.public() == {"t": 1, "id": 1, "event": "start", "format": 1, "game": game, "seats": [1, 2]}
    assert end.public() == {"t": 3, "id": 4, "event": "end", "winner": None, "scores": {"1": 0, "2": 0}}
    assert table.session.finish() == []


def test_a_new_game_closes_the_one_before_and_ids_go_on(table):
    table.play(*DEAL)
    table.begin()
    assert [(event.id, event.event) for event in table.said[-2:]] == [(4, "end"), (5, "start")]
    assert names(table.now.events) == ["start"]


def test_a_foul_follows_its_move_and_names_it(table):
    steal, foul = table.play(*WRONG_STEAL)
    assert foul.fields == {"seat": 2, "rule": "steal-protected", "move": steal.id}
    assert foul.public()["text"] == f"{foul.text} {foul.remedy}"
    assert table.now.foul == foul


def test_a_foul_of_omission_names_no_move(table):
    _, foul = table.play(*DEAL, m.Draw(1, YELLOW), m.Cover(1, 1, "red"))
    assert (foul.fields["rule"], foul.fields["move"]) == ("missed-step", None)


def test_a_put_back_names_its_foul_and_retracts_the_steal_but_not_the_foul(table):
    steal, foul = table.play(*WRONG_STEAL)
    put_back, retract = table.play(m.PutBack(2, RED))
    assert put_back.fields == {"seat": 2, "card": RED, "foul": foul.id}
    assert retract.fields == {"ids": [steal.id]}
    assert table.now.foul is None


def test_a_put_back_leaves_alone_what_was_done_since(table):
    steal, _ = table.play(*WRONG_STEAL)
    (cover,) = table.play(m.Cover(2, 2, "lime"))
    _, retract = table.play(m.PutBack(2, RED))
    assert retract.fields == {"ids": [steal.id]}
    assert names(table.do(c.Undo())) == ["retract", "steal"]
    assert cover in table.standing


def test_an_excused_foul_is_never_called_nor_put_back(table):
    assert names(table.play(*WRONG_STEAL, excused=True)) == ["steal"]
    assert names(table.play(m.PutBack(2, RED))) == ["retract"]


@pytest.mark.parametrize(("excused", "expected"), [(False, ["draw", "reminder"]), (True, ["draw"])])
def test_a_gentle_game_reminds_of_turn_order(excused, expected):
    table = Table(gentle=True).begin(names=("Ann", "Bo", "Cy"))
    table.play(*DEAL, m.Deal(3, GREEN), *FIRST_TURN)
    assert names(table.play(m.Draw(3, LIME), excused=excused)) == expected


def test_a_gentle_game_still_calls_a_wrong_steal():
    assert names(Table(gentle=True).begin().play(*WRONG_STEAL)) == ["steal", "foul"]


def test_undo_retracts_and_redo_says_it_again(table):
    steal, foul = table.play(*WRONG_STEAL)
    (retract,) = table.do(c.Undo())
    assert retract.fields == {"ids": [steal.id, foul.id]}
    assert table.referee.corrections == [table.now.state]
    again, foul_again = table.do(c.Redo())
    assert (again.fields, foul_again.fields["move"]) == (steal.fields, again.id)


def test_a_new_move_leaves_nothing_to_redo(table):
    table.play(*DEAL, m.Draw(1, YELLOW))
    table.do(c.Undo())
    table.play(m.Draw(1, LIME))
    with pytest.raises(c.Refused, match="redo"):
        table.do(c.Redo())


def test_a_correction_retracts_only_what_changed(table):
    table.play(*DEAL)
    (draw,) = table.play(FIRST_TURN[0])
    table.play(*FIRST_TURN[1:])
    retract, corrected = table.do(c.Correct(2, m.Draw(1, GREEN)))
    assert (retract.fields["ids"], corrected.fields["card"]) == ([draw.id], GREEN)


def test_a_correction_keeps_a_set_that_still_stands(table):
    draw, _ = table.play(THREE_REDS, m.Draw(1, RED + 3))
    retract, _ = table.do(c.Correct(1, m.Draw(1, RED + 4)))
    assert retract.fields["ids"] == [draw.id]


def test_a_correction_withdraws_a_foul_that_no_longer_is_one(table):
    _, foul = table.play(*WRONG_STEAL)
    table.do(c.Correct(4, m.Cover(1, 1, "yellow")))
    assert foul.id in table.now.retracted


def test_a_correction_accuses_nobody_of_an_old_move(table):
    table.play(*DEAL, *FIRST_TURN, m.Draw(2, LIME), m.Steal(2, 1, YELLOW))
    assert names(table.do(c.Correct(4, m.Cover(1, 1, "yellow")))) == ["retract", "cover"]
    assert table.now.foul is None


def test_entering_a_missed_move_withdraws_the_foul_for_missing_it(table):
    _, foul = table.play(*DEAL, FIRST_TURN[0], FIRST_TURN[2])
    retract, steal = table.do(c.Enter(FIRST_TURN[1], before=3))
    assert (retract.fields["ids"], steal.event) == ([foul.id], "steal")


def test_moves_that_a_correction_makes_impossible_go_and_come_back_with_undo(table):
    table.play(*DEAL, *FIRST_TURN)
    before = [move.move for move in table.now.moves]
    assert names(table.do(c.Correct(1, m.Deal(2, GREEN)))) == ["retract", "deal", "reminder"]
    assert FIRST_TURN[1] not in [move.move for move in table.now.moves]
    table.do(c.Undo())
    assert [move.move for move in table.now.moves] == before


def test_a_dismissed_foul_goes_and_its_move_stays(table):
    _, foul = table.play(*WRONG_STEAL)
    (retract,) = table.do(c.DismissFoul(foul.id))
    assert (retract.fields["ids"], table.now.foul, table.referee.corrections) == ([foul.id], None, [table.now.state])
    assert "foul" not in names(table.do(c.Correct(5, m.Draw(2, GREEN))))


def test_the_turn_can_be_set_and_a_player_can_sit_out():
    table = Table().begin(names=("Ann", "Bo", "Cy"))
    table.do(c.Enter(SitOut(2)))
    table.do(c.Enter(SetTurn(3)))
    assert (table.now.view.turn, table.now.view.away) == (3, {2})


def test_a_question_is_said_and_its_answer_is_played_without_a_foul(table):
    table.play(*WRONG_STEAL[:-1])
    (asked,) = table.hear(Asked(Question("What happened?", (Answer("Nothing", ()), Answer("This", WRONG_STEAL[-1:])))))
    assert (asked.public()["text"], asked.fields) == ("What happened?", {"answers": ["Nothing", "This"]})
    assert names(table.do(c.Reply(1))) == ["steal"]
    assert table.now.question is None


def test_an_answer_that_changes_nothing_is_still_recorded(table):
    table.hear(Asked(Question("Is it right?", (Answer("No", ()),))))
    assert table.do(c.Reply(0)) == []
    assert table.session.lines[-1].typed == {"command": "reply", "answer": 0}


def test_a_problem_is_a_reminder_even_before_the_game():
    (reminder,) = Table().hear(Noticed("Sticker 20 lies in two places."))
    assert reminder.public()["text"] == "Sticker 20 lies in two places."


def test_taking_the_table_is_one_change(table):
    table.referee.table = [played(move) for move in DEAL]
    assert names(table.do(c.AdoptTable())) == ["deal", "deal"]
    table.do(c.Undo())
    assert table.now.moves == ()


def test_ending_a_game_shares_the_win_among_the_leaders(table):
    *wins, end = table.do(c.EndGame())
    assert ([win.fields["seat"] for win in wins], end.fields["winner"]) == ([1, 2], None)
    assert (table.now.over, table.now.decided, table.referee.rematches) == (True, True, 1)


def test_ending_a_game_counts_a_move_that_was_still_being_weighed(table):
    table.play(THREE_REDS)
    table.referee.weighing = [played(m.Draw(1, RED + 3))]
    events = table.do(c.EndGame())
    assert (names(events), events[-1].fields["winner"]) == (["draw", "set", "win", "end"], 1)


def test_a_rematch_closes_the_game_and_clears_the_screen(table):
    assert names(table.do(c.Rematch())) == ["end"]
    assert (table.now.view, table.referee.rematches) == (None, 1)


def test_space_ends_a_turn_after_what_was_seen_in_it():
    table = Table().begin("jingle")
    table.play(j.LayOut(tuple(range(161, 177)), tuple(range(100, 105))), SetTurn(1))
    table.referee.weighing = [played(j.Take(1, 100))]
    said = names(table.do(c.EndTurn()))
    assert (said[0], "draw" in said, table.now.view.turn) == ("take", False, 2)


@pytest.mark.parametrize(
    "command",
    [
        c.Redo(),
        c.Correct(9, None),
        c.Correct(-1, None),
        c.Enter(m.Steal(1, 2, GREEN)),
        c.Enter(SetTurn(5)),
        c.Enter(j.Reshuffle()),
        c.Enter(SetTurn(1), before=9),
        c.DismissFoul(1),
        c.Reply(0),
        c.AdoptTable(),
        c.EndTurn(),
    ],
    ids=repr,
)
def test_a_refused_command_changes_nothing(table, command):
    table.play(*DEAL)
    before, lines = table.now, len(table.session.lines)
    with pytest.raises(c.Refused, match=r"^[A-Z].*\.$"):
        table.do(command)
    assert (table.now, len(table.session.lines), table.referee.corrections) == (before, lines, [])


def test_commands_are_refused_before_a_game_and_after_it():
    table = Table()
    with pytest.raises(c.Refused, match="No game"):
        table.do(c.Undo())
    table.begin().do(c.EndGame())
    with pytest.raises(c.Refused, match="over"):
        table.do(c.Undo())


def test_a_referee_out_of_step_is_put_right(table):
    assert table.play(m.Steal(1, 2, GREEN)) == []
    assert table.referee.corrections == [table.now.state]


def test_choices_are_the_legal_moves_at_a_position(table):
    table.play(*DEAL, *FIRST_TURN)
    assert any(isinstance(choice.move, m.Steal) and "Ann" in choice.text for choice in table.now.choices(3))
    assert not any(isinstance(choice.move, m.Steal) for choice in table.now.choices())


def test_dismissing_a_foul_that_was_put_back_speaks_only_of_the_foul(table):
    _, foul = table.play(*WRONG_STEAL)
    table.play(m.PutBack(2, RED))
    retract = table.do(c.DismissFoul(foul.id))[0]
    assert (len(retract.fields["ids"]), retract.text) == (2, f"Foul withdrawn: {foul.text}")
