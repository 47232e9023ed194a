from dataclasses import replace

from companion.contracts.events import Event
from companion.session.commands import EndGame
from companion.session.spotlight import LINGER_S, Highlight, Spotlight
from tests.companion.session.table import DEAL, WRONG_STEAL, Table


def following(table, events):
    spotlight = Spotlight(now=lambda: table.t)
    spotlight.follow(table.now, events)
    return spotlight


def test_a_foul_is_highlighted_except_during_a_break():
    table = Table().begin()
    spotlight = following(table, table.play(*WRONG_STEAL))
    assert spotlight.highlight == Highlight("foul", (2,), table.now.foul)
    spotlight.follow(replace(table.now, paused=True), ())
    assert spotlight.highlight == Highlight("paused")


def test_all_who_share_a_win_are_highlighted():
    table = Table().begin()
    table.play(*DEAL)
    assert following(table, table.do(EndGame())).highlight == Highlight("over", (1, 2))


def test_a_game_that_is_over_lights_up_nobodys_turn():
    table = Table().begin()
    table.play(*WRONG_STEAL)
    assert table.now.view.turn == 2
    table.do(EndGame())
    assert table.now.view.turn is None


def test_a_reminder_leads_the_notices_for_a_while_and_is_not_said_twice():
    table, reminder = Table().begin(), Event(9, 1.0, "reminder", {"seat": None}, "Too dark.")
    spotlight = following(table, ())
    spotlight.follow(replace(table.now, events=(reminder,), problems=("No stock.", "Too dark.")), [reminder])
    assert spotlight.notices == ("Too dark.", "No stock.")
    table.t += LINGER_S["reminder"]
    assert spotlight.notices == ("No stock.", "Too dark.")


def test_getting_lost_is_a_highlight_and_no_notice():
    table = Table().begin()
    table.referee.lost = True
    (reminder,) = table.hear()
    spotlight = following(table, [reminder])
    assert (spotlight.highlight, spotlight.notices) == (Highlight("lost"), ())
