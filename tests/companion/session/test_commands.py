"""`play`, `resume`, `replay`, `history` and `report`, from the command line to what is printed."""

import itertools
import json
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.record.library import picture_files, record_files
from companion.registry import find_game
from companion.session.live import LiveGame
from companion.simulator.film import write_film
from companion.simulator.options import Options
from companion.simulator.play import play
from companion.storage.settings import load_settings
from tests.companion.command_line import exit_code
from tests.companion.session.table import recorded
from tests.vision.mjpeg_server import MjpegServer
from vision.frame import Frame
from vision.sources.connection import Facts
from vision.sources.recorder import Recorder
from vision.sources.video import VideoFile


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    path = tmp_path_factory.mktemp("film") / "soirée à deux.mp4"
    write_film(play(find_game("jelly"), Options(seed=1, turns=2, height=720, fps=5, label_mm=38)), path)
    return path


@pytest.fixture
def companion(monkeypatch, capsys, tmp_path):
    """Runs the command, and gives its exit code, lines of output and error text."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        code = exit_code(*arguments)
        out, err = capsys.readouterr()
        lines = out.splitlines()
        return code, list(map(json.loads, lines)) if "--json" in arguments else lines, err

    return run


class QuickCamera:
    """Part of a video as a camera, without the waiting."""

    label, rate, status, ended = "quick", 5.0, None, False
    facts = Facts("file", label, (1280, 720), rate, "mp4v", "FFMPEG")

    def __init__(self, path, since, until):
        self._video = VideoFile(path)
        frames = itertools.takewhile(lambda frame: frame.t < until, self._video.frames(lambda t: t >= since))
        self._frames = (Frame(frame.t - since, frame.image) for frame in frames)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._video.close()

    def read(self, timeout, wanted):
        frame = next(self._frames, None)
        self.ended = frame is None
        return frame


def moves(events):
    told = (event for event in events if event["event"] in ("deal", "draw", "steal", "steal-cover", "cover", "foul"))
    return [{name: value for name, value in event.items() if name not in ("t", "id")} for event in told]


def truth(film):
    return [json.loads(line) for line in film.with_suffix(".jsonl").read_text().splitlines()]


def test_a_saved_replay_gives_the_true_moves_and_its_record_the_same_events(companion, film):
    code, events, err = companion("replay", film, "--save", "my game.jsonl", "--players", "Zoë, 李", "--json")
    assert (code, err, events[0]["event"], events[-1]["event"]) == (0, "", "start", "end")
    assert moves(events) == moves(truth(film))
    assert len(picture_files(Path("my game.jsonl"))) >= len(moves(events))
    assert companion("replay", "my game.jsonl", "--json") == (0, events, "")
    assert "Zoë and 李 are playing" in companion("replay", "my game.jsonl")[1][0]


def test_the_parts_of_a_recording_are_one_game_and_are_all_packed(companion, film):
    cut = [event["t"] for event in truth(film) if event["event"] == "draw"][1]
    with VideoFile(film) as video:
        parts = [cv2.VideoWriter(f"{n}.mp4", cv2.VideoWriter.fourcc(*"mp4v"), video.rate, video.size) for n in (0, 1)]
        for frame in video.frames():
            parts[frame.t >= cut].write(frame.image)
    for part in parts:
        part.release()
    code, events, _ = companion("replay", "0.mp4", "1.mp4", "--save", "game.jsonl", "--no-pictures", "--json")
    assert (code, moves(events), [event["event"] for event in events].count("start")) == (0, moves(truth(film)), 1)
    companion("report", "game.jsonl", "--pack")
    with zipfile.ZipFile("game.zip") as packed:
        assert packed.namelist()[-2:] == ["video-1.mp4", "video-2.mp4"]


def test_a_game_is_played_stopped_and_resumed_in_one_record(companion, film, monkeypatch):
    cut = [event["t"] for event in truth(film) if event["event"] == "draw"][1] - 0.8
    monkeypatch.setattr("vision.sources.live.open_live", lambda spec: QuickCamera(spec, 0, cut))
    _, first, _ = companion("play", "--camera", film, "--players", "Ann,Bo", "--no-pictures", "--json")
    (game,) = companion("history", "--json")[1]
    assert (game["finished"], game["players"], picture_files(Path(game["record"]))) == (False, ["Ann", "Bo"], [])
    assert (load_settings().players, load_settings().camera) == (("Ann", "Bo"), str(film))

    monkeypatch.setattr("vision.sources.live.open_live", lambda spec: QuickCamera(spec, cut - 2, 1000))
    code, second, err = companion("resume", "--json")
    assert (code, err, second[: len(first)]) == (0, "", first)
    assert moves(second) == moves(truth(film))
    assert companion("replay", game["record"], "--json")[1] == second
    assert len(record_files()) == 1


def test_a_record_kept_elsewhere_is_named_in_how_to_resume(companion, film, monkeypatch):
    monkeypatch.setattr("vision.sources.live.open_live", lambda spec: QuickCamera(film, 0, 8))
    assert "`companion resume` goes on" in companion("play")[2]
    record_files()[0].rename("our game.jsonl")
    monkeypatch.setattr("vision.sources.live.open_live", lambda spec: QuickCamera(film, 7, 10))
    assert '`companion resume "our game.jsonl"` goes on' in companion("resume", "our game.jsonl")[2]


def test_a_video_remembered_as_the_camera_is_pointed_out(companion, film, monkeypatch):
    monkeypatch.setattr("vision.sources.live.open_live", lambda spec: QuickCamera(film, 0, 8))
    assert "is a video" not in companion("play", "--camera", film)[2]
    assert "The camera of last time is a video" in companion("play")[2]


@pytest.mark.parametrize(
    ("arguments", "status", "cure"),
    [
        (("play", "--players", "Ann,", "Bo"), 2, "Put quotes around"),
        (("replay", "My", "Videos/game.mp4"), 2, "Put quotes around"),
        (("play", "jelly"), 2, "the game is recognised from the cards"),
        (("sheets",), 2, "Choose jelly or jingle."),
        (("deck", "teach"), 2, "Choose jelly or jingle."),
        (("sheets", "jelly", "--trial", "-o", "."), 1, "this is a folder"),
        (("play", "--camera", "127.0.0.1:8080/video"), 1, "Begin it with http://"),
        (("check", "--camera", "localhost:8080"), 1, "Begin it with http://"),
    ],
)
def test_a_newcomers_slip_is_given_its_cure(companion, arguments, status, cure):
    code, _, error = companion(*arguments)
    assert code == status and cure in error


def test_ctrl_c_ends_a_stream_cleanly_and_its_password_is_kept_nowhere(companion, companion_home, monkeypatch):
    advance, beats = LiveGame.advance, itertools.count()

    def interrupted(game):
        if next(beats) == 10:
            signal.raise_signal(signal.SIGINT)
        return advance(game)

    monkeypatch.setattr(LiveGame, "advance", interrupted)
    with MjpegServer(login="ann:hunter2") as server:
        assert companion("play", "--camera", server.url, "--record", "evening.mkv", "--json") == (0, [], "")
        assert "camera of last time" in companion("play", "--json")[2]
    assert companion("report", "--pack", "-o", "bug.zip")[0] == 0
    with zipfile.ZipFile("bug.zip") as packed:
        assert packed.namelist() == ["record.jsonl", "facts.json", "video-1.mkv"]
        assert b"127.0.0.1" in packed.read("facts.json") and b"hunter2" not in packed.read("facts.json")
    assert not any(b"hunter2" in file.read_bytes() for file in companion_home.rglob("*") if file.is_file())


def test_a_closed_pipe_leaves_no_traceback(tmp_path):
    path = recorded(tmp_path / "game.jsonl").archive.path
    command = [sys.executable, "-m", "companion", "replay", path, "--json"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, cwd=Path(__file__).parents[3]
    ) as run:
        run.stdout.close()
        assert run.stderr.read() == b""


def test_history_lists_past_an_unreadable_record_and_deletes_by_number(companion):
    older, newer = recorded().archive.path, recorded(names=("Cy", "Dee")).archive.path
    older.with_name("future.jsonl").write_text('{"record":"table-companion","format":99}\n')
    code, lines, err = companion("history")
    assert (code, "Cy and Dee. Unfinished." in lines[0], "future.jsonl" in err) == (0, True, True)
    assert companion("history", "--delete", "2")[0] == 0
    assert [game["record"] for game in companion("history", "--json")[1]] == [str(newer)]


def test_a_report_of_the_latest_game_may_replace_a_report(companion):
    recorded()
    assert [companion("report", "-o", "game.html")[0] for _ in range(2)] == [0, 0]
    assert "Ann" in Path("game.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("replay missing.mp4", "missing.mp4"),
        ("replay empty.mp4", "empty.mp4"),
        ("replay essay.txt", "essay.txt: not a video"),
        ("replay .", "folder"),
        ("replay wall.mkv --json", "wall.mkv: no table"),
        ("replay wall.mkv --save new.jsonl", "wall.mkv: no table"),
        ("replay wall.mkv --save essay.txt", "essay.txt: already exists"),
        ("replay wall.mkv --save wall.mkv", "wall.mkv: already exists"),
        ("replay wall.mkv --save nowhere/game.jsonl", "game.jsonl"),
        ("replay wall.mkv --deck essay.txt", "essay.txt"),
        ("replay wall.mkv --players Ann,Ann", "--players: Ann is given twice"),
        ("replay wall.mkv --players a,b,c,d,e,f,g", "--players: 7 names"),
        ("replay wall.mkv missing.mkv", "missing.mkv"),
        ("replay game.jsonl --save new.jsonl", "--save: game.jsonl is a record"),
        ("play --camera wall.mkv --record essay.txt", "essay.txt: already exists"),
        ("play --camera empty.mp4 --record new.mkv", "empty.mp4"),
        ("resume", "no unfinished game"),
        ("resume essay.txt", "essay.txt: this is not a record"),
        ("history --delete 1", "--delete 1"),
        ("history --delete essay.txt", "not a record"),
        ("report", "no game to report"),
        ("report wall.mkv", "wall.mkv: this is not a record"),
        ("report game.jsonl -o game.jsonl", "already exists"),
        ("demo chess", "no game 'chess'"),
    ],
)
def test_bad_input_gets_one_line_and_changes_no_file(companion, tmp_path, arguments, said):
    recorded(tmp_path / "game.jsonl")
    Path("empty.mp4").touch()
    Path("essay.txt").write_text("What I did in the holidays.\n" * 50)
    with Recorder("wall.mkv") as recorder:
        for t in range(3):
            recorder.add(Frame(t, np.full((240, 320, 3), 128, np.uint8)))
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    code, lines, err = companion(*arguments.split())
    assert (code, lines, err.count("\n")) == (1, [], 1)
    assert said in err
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_bad_deck_does_not_stop_the_others_being_checked(companion, tmp_path):
    (tmp_path / "good.toml").write_text('game = "jelly"\n[cards]\nBun = "20-23"\nEgg = "30-33"\nJam = "40-43"\n')
    status, (said,), errors = companion("deck", "check", "one.toml", "good.toml", "two.toml")
    assert (status, said[:16]) == (1, "good.toml: fine.")
    assert [line.split(": ")[1] for line in errors.splitlines()] == ["one.toml", "two.toml"]


def test_a_record_among_the_parts_of_a_video_is_a_wrong_command_line(tmp_path, capsys):
    recorded(record := tmp_path / "game.jsonl")
    assert exit_code("replay", record, record) == 2
    assert "a record is no part of a video" in capsys.readouterr().err
