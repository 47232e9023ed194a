"""Keys pressed on the dashboard, through to a real session."""

import math
import time
from dataclasses import replace

import pytest

from companion.contracts.rulebook import SetTurn, SitOut
from companion.contracts.table import Answer, Question
from companion.dashboard.app import Dashboard
from companion.games.jelly.rules import moves as m
from companion.games.jingle.rules.moves import LayOut
from companion.record.reader import read_record
from companion.referee.calls import Asked
from companion.registry import all_games
from companion.session.commands import EndTurn
from companion.session.reels import RecordReel
from companion.session.replay import Replay
from tests.companion.dashboard.tables import SMALL, StagedFeed, jingle, screen_text, sees, until
from tests.companion.session.table import DEAL, FIRST_TURN, WRONG_STEAL, YELLOW, Table, recorded


class SessionFeed:
    finished = False

    def __init__(self, *moves, **game):
        self.table = Table().begin(**game)
        self.table.play(*moves)
        self.send, self.snapshot = self.table.do, self.table.session.snapshot

    def advance(self):
        time.sleep(0.01)
        return []


def moves(app):
    return [standing.move for standing in app.game_screen.board.snapshot.moves]


def progress(app):
    return app.game_screen.board.snapshot.progress


async def test_undo_redo_and_a_refusal():
    app = Dashboard(SessionFeed(*DEAL, *FIRST_TURN), all_games())
    async with app.run_test(size=SMALL) as pilot:
        await sees(app, "Bo’s turn")
        await pilot.press("u")
        await sees(app, "Ann’s turn")
        assert screen_text(app).count("Taken back") == 1
        await pilot.press("R")
        await sees(app, "Bo’s turn")
        await pilot.press("r")
        await until(lambda: any("redo" in note.message for note in app._notifications))


async def test_a_change_with_no_commentary_is_confirmed():
    lay_out = LayOut(tuple(range(161, 177)), tuple(range(100, 105)))
    app = Dashboard(SessionFeed(lay_out, SetTurn(1), game="jingle", names=("Ann", "Bo", "Cy")), all_games())
    async with app.run_test(size=SMALL) as pilot:
        await sees(app, "Ann’s turn")
        await pilot.press("s", "3", "u")
        said = ["Entered: Cy sits out.", "Taken back: Cy sits out."]
        await until(lambda: [note.message for note in app._notifications] == said)


async def test_a_missed_move_is_found_by_typing_and_an_earlier_one_corrected():
    app = Dashboard(SessionFeed(*DEAL), all_games())
    async with app.run_test(size=SMALL) as pilot:
        await sees(app, "Bo is dealt")
        await pilot.press("e", *"ann te", "enter")
        await until(lambda: moves(app)[2:] == [m.Draw(1, None, "teal")])
        await pilot.press("c", "1", "2", *"ann pi", "1")
        await until(lambda: moves(app)[2:] == [m.Draw(1, None, "pink")])
        await pilot.press("f", "3", "1", "1")
        await until(lambda: moves(app) == list(DEAL))


async def test_a_number_chosen_in_a_menu_does_not_also_answer_the_question():
    feed = SessionFeed(*DEAL, m.Draw(1, YELLOW))
    feed.table.hear(Asked(Question("Who sits out?", (Answer("Ann", (SitOut(1),)), Answer("Bo", (SitOut(2),))))))
    app = Dashboard(feed, all_games())
    async with app.run_test(size=SMALL) as pilot:
        await sees(app, "Who sits out?")
        await pilot.press("x", "2", "t", "2")
        await until(lambda: len(moves(app)) > 3)
        assert moves(app)[3:] == [SetTurn(2)]


@pytest.mark.parametrize(("count", "shown", "keys"), [(10, "0 Bo", "0"), (12, "0 another…", "03")])
async def test_answers_past_the_ninth_are_under_zero(count, shown, keys):
    feed = SessionFeed(*DEAL, m.Draw(1, YELLOW))
    answers = (*(Answer(f"Ann {n}", (SetTurn(1),)) for n in range(count - 1)), Answer("Bo", (SetTurn(2),)))
    feed.table.hear(Asked(Question("Whose turn?", answers)))
    app = Dashboard(feed, all_games())
    async with app.run_test(size=SMALL) as pilot:
        await sees(app, shown)
        await pilot.press(*keys)
        await until(lambda: len(moves(app)) > 3)
        assert moves(app)[3:] == [SetTurn(2)]


async def test_dismissing_a_foul_and_sitting_out():
    app = Dashboard(SessionFeed(*WRONG_STEAL), all_games())
    async with app.run_test(size=SMALL) as pilot:
        await sees(app, "D dismiss")
        await pilot.press("d")
        await until(lambda: "D dismiss" not in " ".join(screen_text(app).split()))
        await sees(app, "✗ Foul withdrawn")
        await pilot.press("s", "1")
        await until(lambda: app.game_screen.board.snapshot.view.away == {1})
        await pilot.press("s")
        await sees(app, "Ann comes back")


async def test_a_shared_win_gives_the_scores_once_and_a_rematch_is_one_key():
    app = Dashboard(SessionFeed(*DEAL), all_games())
    async with app.run_test(size=SMALL) as pilot:
        await sees(app, "Bo is dealt")
        await pilot.press("x", "1")
        await sees(app, "shared the win. Sets: Ann 0, Bo 0. N rematch")
        await pilot.press("n")
        await until(lambda: app.game_screen.board.snapshot.view is None)


@pytest.mark.parametrize("turn_to_end", [True, False])
async def test_space_ends_a_turn_only_where_the_rules_have_that(turn_to_end):
    class Rules:
        def end_turn(self, state):
            return [SetTurn(2)] if turn_to_end else []

    feed = StagedFeed(replace(jingle(), rules=Rules()))
    app = Dashboard(feed, all_games())
    async with app.run_test(size=SMALL) as pilot:
        await sees(app, "Space End turn" if turn_to_end else "Ann’s turn")
        await pilot.press("space")
    assert feed.sent == [EndTurn()] * turn_to_end


async def test_a_record_is_stepped_sought_and_hurried(tmp_path):
    replay = Replay(RecordReel(read_record(recorded(tmp_path / "game.jsonl").archive.path, all_games())))
    replay.pause(True)
    app = Dashboard(replay, all_games())
    async with app.run_test(size=SMALL) as pilot:
        await sees(app, "paused")
        await pilot.press("end")
        await sees(app, "Bo steals red from Ann")
        await pilot.press("home")
        await until(lambda: progress(app).t == 0)
        await pilot.click("ProgressLine", offset=(42, 0))
        await until(lambda: 0.4 < progress(app).t / progress(app).duration < 0.6)
        made = len(moves(app))
        await pilot.press("full_stop")
        await until(lambda: len(moves(app)) == made + 1)
        await pilot.press("comma")
        await until(lambda: len(moves(app)) == made)
        await pilot.press("plus", "plus", "plus")
        await sees(app, "8×")
        await pilot.press("space")
        await sees(app, "the end")
        await pilot.press("plus")
        await until(lambda: progress(app).speed == math.inf)
        await pilot.press("home")
        await until(lambda: progress(app).speed == 1 and not progress(app).ended)


async def test_a_menu_follows_the_move_that_a_revision_has_shifted():
    feed = SessionFeed(*DEAL, FIRST_TURN[1])
    app = Dashboard(feed, all_games())
    async with app.run_test(size=SMALL) as pilot:
        await until(lambda: len(moves(app)) == 3)
        await pilot.press("c", "1")
        app.driver.ask(lambda: feed.table.revise(1, *FIRST_TURN[:2]))
        await pilot.press("1")
        await until(lambda: moves(app) == [*DEAL, FIRST_TURN[0]])
