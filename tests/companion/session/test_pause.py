import pytest

from companion.record.reader import read_record
from companion.referee.referee import Referee
from companion.registry import all_games
from companion.session import commands
from companion.session.session import Session
from tests.companion.session.table import DEAL, FIRST_TURN, Table, archive
from tests.companion.web.scenes import SAMPLE
from vision.frame import Frame
from vision.sources.video import VideoFile
from vision.tracking.tracker import Tracker


def test_nothing_is_heard_in_a_pause_which_is_recorded_and_settles_no_move(tmp_path):
    table = Table(archive(tmp_path / "game.jsonl")).begin()
    table.play(*DEAL)
    table.do(commands.Pause(True))
    assert (table.play(FIRST_TURN[0]), table.now.paused, table.session.wants(99)) == ([], True, False)
    table.do(commands.Pause(False))
    assert table.play(FIRST_TURN[0]) and not table.referee.corrections
    lines = read_record(table.close(), all_games()).lines
    assert [line.typed["paused"] for line in lines if line.typed] == [True, False]


@pytest.mark.parametrize("ending", [commands.Rematch(), commands.EndGame(), commands.Abandon()])
def test_the_pause_ends_with_its_game(ending):
    table = Table().begin()
    table.do(commands.Pause(True))
    table.do(ending)
    assert not table.now.paused


def test_a_foul_made_and_mended_in_a_pause_is_not_called_and_the_table_is_caught_up_with():
    """In the sample, Bo steals from under a cover at 11 s and puts it back at 17. Two moves follow by 21."""
    session, events = Session(Referee(all_games()), tracker=Tracker()), []
    with VideoFile(SAMPLE) as video:
        while video.t < 29 and video.advance():
            if (paused := 10.7 < video.t < 21) != session.snapshot().paused:
                session.step(commands.Pause(paused))
            if session.wants(video.t):
                events += session.step(Frame(video.t, video.picture()))
    events += session.finish()
    assert "foul" not in [event.event for event in events]
    assert {"brown", "orange"} <= {pile.kind for pile in session.snapshot().view.piles[2]}
