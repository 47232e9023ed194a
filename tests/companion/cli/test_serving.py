"""The options for the voice, the table screen and the phone."""

import socket
import subprocess
import sys

import pytest

from basics.errors import InputError
from companion.storage.settings import remember
from companion.voice import programs
from companion.web.keys import key_of
from tests.companion.command_line import run
from tests.companion.session.table import DEAL, recorded


@pytest.fixture
def record(tmp_path):
    return recorded(tmp_path / "game.jsonl", moves=DEAL[:1]).archive.path


def test_help_loads_no_server_and_no_rules():
    command = [sys.executable, "-X", "importtime", "-m", "companion", "--help"]
    loaded = {line.split()[-1] for line in subprocess.run(command, capture_output=True, text=True).stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"aiohttp", "cryptography", "jinja2", "cv2", "textual", "companion.contracts.rulebook"}


def test_no_setting_opens_a_port(record, monkeypatch):
    remember(screen=True, phone=True, listen="127.0.0.1:0")
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("a port was opened"))
    assert "deal" in run("replay", record, "--json", "--listen=127.0.0.1:0")
    with pytest.raises(InputError, match="no-such-camera"):
        run("play", "--camera=./no-such-camera.mp4")


def test_the_link_is_printed_and_new_keys_change_it(record):
    remember(listen="127.0.0.1:0")
    old = key_of("screen")
    said = run("replay", record, "--screen", "--new-keys")
    assert "The table screen: http://127.0.0.1:" in said and key_of("screen") in said and old not in said


@pytest.mark.parametrize(
    ("flags", "speaks"), [((), False), (("--voice",), True), (("--voice", "--mute"), False), (("--no-voice",), False)]
)
def test_without_the_dashboard_it_speaks_only_when_asked(record, monkeypatch, flags, speaks):
    monkeypatch.setattr(programs, "find_program", lambda: None)
    assert run("replay", record, *flags).count("There is no speech program") == speaks


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("play", "--phone", "--camera=0"), "one or the other"),
        (("check", "--phone", "table.jpg"), "only one of"),
        (("deck", "teach", "jelly", "--phone", "table.jpg"), "--phone: pictures"),
        (("demo", "--listen=8000"), "--listen 8000: Write it as HOST:PORT"),
    ],
)
def test_options_that_cannot_be_met_are_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        run(*arguments)
