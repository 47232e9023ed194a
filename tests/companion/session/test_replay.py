import math
from pathlib import Path

import pytest

from companion.record.reader import read_record
from companion.referee.calls import Began
from companion.registry import all_games
from companion.session.commands import Refused, Undo
from companion.session.feed import Playback
from companion.session.reels import RecordReel, VideoReel
from companion.session.replay import Replay
from tests.companion.session.table import WRONG_STEAL, Table, names, played, recorded, setup
from vision.evidence import Looked

ALL = ["start", "deal", "deal", "draw", "steal", "cover", "draw", "steal", "foul", "end"]


class Clock:
    t = 0.0

    def now(self):
        return self.t

    def sleep(self, seconds):
        self.t += seconds


class ToldVideo:
    """Ten frames a second, each costing 10 ms, and a call from the referee at each whole second."""

    path, duration, warning, t = Path("game.mp4"), 10.0, None, 0.0

    def __init__(self, referee, clock):
        self.referee, self.clock, self.read = referee, clock, 0

    def frames(self, wanted):
        calls = dict(enumerate([Began(setup()), *map(played, WRONG_STEAL)], start=1))
        for index in range(101):
            self.t, self.read = index / 10, self.read + 1
            self.clock.sleep(0.01)
            self.referee.calls = [calls[self.t]] if self.t in calls else []
            yield [Looked(self.t, frozenset())]


class Player:
    def __init__(self, kind, folder):
        self.clock = Clock()
        if kind == "record":
            reel = RecordReel(read_record(recorded(folder / "game.jsonl").archive.path, all_games()))
        else:
            table = Table()
            self.video = ToldVideo(table.referee, self.clock)
            reel = VideoReel(self.video, table.session, None)
        self.feed = Replay(reel, self.clock.now, self.clock.sleep)

    def run(self, seconds):
        until, events = self.clock.t + seconds, []
        while self.clock.t < until:
            events += self.feed.advance()
        return names(events)

    @property
    def moves(self):
        return len(self.feed.snapshot().moves)


@pytest.fixture(params=["record", "video"])
def player(request, tmp_path):
    return Player(request.param, tmp_path)


def test_it_plays_in_real_time_and_at_other_speeds(player):
    assert isinstance(player.feed, Playback)
    assert player.run(2.5) == ALL[:2]
    player.feed.set_speed(2)
    assert player.run(1) == ALL[2:4]
    player.feed.set_speed(math.inf)
    assert player.run(2) == ALL[4:]
    assert player.feed.finished
    assert player.feed.snapshot().over


def test_a_pause_holds_the_time(player):
    player.run(2.5)
    player.feed.pause(True)
    assert player.run(30) == []
    player.feed.pause(False)
    assert player.run(1) == ["deal"]


def test_seeking_goes_both_ways_and_says_nothing_of_what_it_skips(player):
    player.feed.pause(True)
    player.feed.seek(6.5)
    assert (player.run(2), player.moves, player.feed.snapshot().progress.t) == ([], 5, 6.5)
    player.feed.seek(2.5)
    assert player.moves == 1
    player.feed.seek(-5)
    assert player.feed.snapshot().view is None
    player.feed.pause(False)
    assert player.run(20) == ALL


def test_seeking_past_the_end_stops_there(player):
    player.feed.seek(1000)
    player.run(3)
    progress = player.feed.snapshot().progress
    assert (progress.ended, progress.t, player.moves) == (True, progress.duration, 7)


def test_stepping_goes_from_move_to_move(player):
    for expected in ("start", "deal", "deal"):
        player.feed.step(1)
        assert player.run(1) == [expected]
    player.feed.step(-1)
    assert (player.run(1), player.moves) == ([], 1)


def test_winding_back_does_not_read_the_video_again_and_refuses_changes(tmp_path):
    player = Player("video", tmp_path)
    player.run(4.5)
    player.feed.seek(2.5)
    with pytest.raises(Refused, match="wound back"):
        player.feed.send(Undo())
    player.run(2)
    assert names(player.feed.send(Undo())) == ["retract"]
    player.run(20)
    assert player.video.read == 101


def test_a_record_cannot_be_changed(tmp_path):
    player = Player("record", tmp_path)
    assert player.feed.snapshot().read_only
    with pytest.raises(Refused, match="record"):
        player.feed.send(Undo())
