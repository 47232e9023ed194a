"""Commands lose no game, and let out nothing that they should not."""

import errno
import os
import re
import zipfile
from itertools import takewhile
from pathlib import Path

import pytest

from basics.errors import InputError
from companion.cli import companion as commands
from companion.cli.home import run_errand
from companion.dashboard.home.errand import Errand
from companion.record.library import last_unfinished, picture_path
from companion.registry import all_games
from tests.companion.command_line import exit_code
from tests.companion.report.test_report import NamedPictures
from tests.companion.session.table import DEAL, Table, archive, recorded
from tests.companion.session.test_commands import QuickCamera
from vision.sources.video import VideoFile

SAMPLE = Path(__file__).parents[3] / "samples" / "jelly.mp4"


@pytest.fixture
def companion(monkeypatch, capsys, tmp_path):
    """Runs the command, and gives its exit code and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        code = exit_code(*arguments)
        return code, "".join(capsys.readouterr())

    return run


@pytest.fixture
def full_disk(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda: monkeypatch.setattr(os, "fsync", full)


def test_a_game_that_could_not_be_saved_is_the_last_word_and_resume_is_not_advised(companion, monkeypatch, full_disk):
    monkeypatch.setattr("vision.sources.live.open_live", lambda spec: QuickCamera(SAMPLE, 0, 7))
    full_disk()
    code, said = companion("play", "--no-pictures")
    assert (code, "resume" in said) == (0, False)
    assert "could not be saved (No space left" in said.splitlines()[-1]
    tidings = run_errand(commands, Errand(("play", "--no-pictures")))
    assert tidings.failed and "could not be saved" in tidings.text


def test_a_replay_that_could_not_be_saved_exits_1(companion, monkeypatch, full_disk):
    frames = VideoFile.frames
    monkeypatch.setattr(VideoFile, "frames", lambda *given: takewhile(lambda frame: frame.t < 7, frames(*given)))
    full_disk()
    code, said = companion("replay", SAMPLE, "--save", "game.jsonl", "--no-pictures")
    assert (code, said.splitlines()[-1][:50]) == (1, "companion: game.jsonl: the game could not be saved")


def test_the_latest_game_goes_by_its_own_date_and_not_its_files(companion):
    older, newer = recorded().archive.path, recorded(names=("Cy", "Dee")).archive.path
    os.utime(newer, (0, 0))
    assert last_unfinished(all_games()).record == newer
    assert companion("report", "-o", "game.html")[0] == companion("report", "--pack", "-o", "bug.zip")[0] == 0
    assert "Dee" in Path("game.html").read_text(encoding="utf-8")
    with zipfile.ZipFile("bug.zip") as packed:
        assert packed.read("record.jsonl") == newer.read_bytes() != older.read_bytes()


def test_pictures_left_by_an_earlier_record_of_the_same_name_are_not_packed(companion, tmp_path):
    path = tmp_path / "game.jsonl"
    for key, moment in ((1, "before"), (9, "after")):
        picture_path(path, key, moment).parent.mkdir(exist_ok=True)
        picture_path(path, key, moment).write_text("another evening")
    table = Table(archive(path), album=NamedPictures()).begin()
    table.play(*DEAL)
    companion("report", table.close(), "--pack")
    with zipfile.ZipFile("game.zip") as packed:
        assert [packed.read(name) for name in packed.namelist() if ".jpg" in name] == [b"1 after", b"2 after"]


@pytest.mark.parametrize(
    ("arguments", "kind", "start"),
    [
        ("report -o game.zip", ".html", b"<!doctype"),
        ("report --pdf -o game.png", ".pdf", b"%PDF"),
        ("report --pack -o game.html", ".zip", b"PK"),
        ("sheets jelly --trial -o game.png", ".pdf", b"%PDF"),
    ],
)
def test_a_file_with_the_ending_of_another_kind_is_written_with_a_warning(companion, arguments, kind, start):
    recorded()
    code, said = companion(*arguments.split())
    assert (code, f"it is a {kind} file" in said) == (0, True)
    assert Path(arguments.split()[-1]).read_bytes().strip().startswith(start)


def test_an_empty_record_is_not_called_a_video(companion):
    Path("game.jsonl").touch()
    code, said = companion("replay", "game.jsonl")
    assert (code, "empty, so it is not a record" in said, "video" in said) == (1, True, False)


PLACES = [
    *("{}", "demo {}", "replay {}", "resume {}", "report {}", "scan {}", "history {}", "history --delete={}"),
    *("report game.jsonl -o{}", "sheets {}", "sheets jelly --deck {}", "sheets jelly --paper {}", "check {} {}"),
    *("deck show {}", "deck check {}", "deck teach jelly {}", "deck spare {} 1", "simulate jelly --seed={}"),
    *("play {}", "play --deck {}", "replay game.jsonl --save {}"),
]
PASSWORDS = ["hunter", "hun/ter", "hun@t#er", "hun/t?e=r", "12/hun?t=er", "hun ter", "hun\nter", "hün'ter\\", "hun&ter"]
ADDRESSES = [
    "rtsp://ann:{}@127.0.0.1:9/live",
    "rtsp//a:{}@127.0.0.1/live",
    "a:{}@127.0.0.1:9",
    "http://127.0.0.1:9/video?user=ann&pwd={}",
]


@pytest.mark.parametrize("place", PLACES)
def test_no_message_shows_a_password(companion, tmp_path, place):
    recorded(tmp_path / "game.jsonl")
    for address in (address.format(password) for address in ADDRESSES for password in PASSWORDS):
        _, said = companion(*(word.format(address) for word in place.split()))
        assert not re.search(r"h[uü]n|ter\b(?<![a-z]{2}ter)|[#=]e?r\b", said.replace(str(tmp_path), "")), address


@pytest.mark.parametrize(
    "command", ["play --camera {}", "play --camera={}", "check {}", "deck teach jelly --camera {}"]
)
def test_the_camera_is_given_the_whole_address(companion, monkeypatch, command):
    def refuse(spec):
        opened.append(spec)
        raise InputError("No picture.")

    opened, address = [], ADDRESSES[0].format("hun/t?e=r")
    monkeypatch.setattr("vision.sources.live.open_live", refuse)
    companion(*(word.format(address) for word in command.split()))
    assert opened == [address]


def test_a_password_that_the_shell_split_is_not_shown(companion):
    code, said = companion("scan", "rtsp://ann:hun", "ter@127.0.0.1:9/live")
    assert (code, said) == (
        1,
        "companion: The stream's address has a space in it. Put quotes around the whole address.\n",
    )


@pytest.mark.skipif(os.name == "nt", reason="no such names on Windows")
@pytest.mark.parametrize("name", ["18:30@home.html", "key=1.html", "why?key=1.html"])
def test_a_name_that_is_no_address_is_left_as_it_is(companion, name):
    recorded()
    assert (companion("report", "-o", name)[0], Path(name).is_file()) == (0, True)


@pytest.mark.skipif(os.name == "nt", reason="no such names on Windows")
@pytest.mark.parametrize("place", PLACES)
def test_control_characters_in_a_name_never_reach_the_terminal(companion, monkeypatch, tmp_path, place):
    recorded(tmp_path / "game.jsonl")
    _, said = companion(*(word.format("a\x1b]0;title\x07\x9b2J\rb.html") for word in place.split()))
    assert said and not re.search(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", said)
