"""The real command, with a terminal or standard streams that let it down."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import pytest

from companion.record.reader import read_record
from companion.registry import all_games
from tests.companion.session.table import recorded

pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")

ROOT = Path(__file__).parents[3]
SAMPLE = ROOT / "samples" / "jelly.mp4"
COMPANION = (sys.executable, "-m", "companion")
PATIENCE_S = 120


class Terminal:
    def __init__(self, arguments, environment):
        self.ours, self.theirs = pty.openpty()
        termios.tcsetwinsize(self.theirs, (24, 80))
        self.modes, self.shown = termios.tcgetattr(self.theirs), b""
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.theirs)
        environment = os.environ | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8", **environment}
        # Tests that run under `nohup` would hand its deafness to hang-ups down.
        hearing = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
        self.child = subprocess.Popen(
            [*COMPANION, *arguments], env=environment, cwd=ROOT, preexec_fn=hearing, **streams
        )

    def watch(self, done):
        deadline = time.monotonic() + PATIENCE_S
        while (waiting := select.select([self.ours], [], [], 0.05)[0]) or not done():
            assert time.monotonic() < deadline, self.shown[-2000:]
            if waiting:
                self.shown += os.read(self.ours, 65536)

    def shows(self, words):
        self.watch(lambda: words in self.shown or self.child.poll() is not None)
        assert words in self.shown

    def exit_code(self):
        self.watch(lambda: self.child.poll() is not None)
        return self.child.returncode

    def assert_restored(self):
        assert termios.tcgetattr(self.theirs) == self.modes
        assert self.shown.rfind(b"\x1b[?1049l") > self.shown.rfind(b"\x1b[?1049h")
        assert b"Traceback" not in self.shown


@contextmanager
def terminal(*arguments, **environment):
    opened = Terminal(arguments, environment)
    try:
        yield opened
    finally:
        opened.child.kill()
        opened.child.wait()
        for descriptor in (opened.ours, opened.theirs):
            with suppress(OSError):
                os.close(descriptor)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_ends_a_replay_with_the_terminal_restored_and_no_pictures_left(name, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    with terminal("replay", SAMPLE, TMPDIR=str(temporary)) as screen:
        screen.shows(b"Help")
        assert list(temporary.iterdir())
        screen.child.send_signal(getattr(signal, name))
        assert screen.exit_code() == 0
        screen.assert_restored()
    assert list(temporary.iterdir()) == []


def test_a_signal_ends_the_check_of_the_table_with_the_terminal_restored():
    with terminal("check", "--camera", SAMPLE) as screen:
        screen.shows(b"Forget seat cards")
        screen.child.terminate()
        assert screen.exit_code() == 0
        screen.assert_restored()


def test_closing_the_window_closes_the_game_and_lets_go_of_its_record():
    record = recorded(finish=False).archive.path
    with terminal("resume", "--camera", SAMPLE) as screen:
        screen.shows(b"Help")
        os.close(screen.ours)
        for _ in range(2):
            screen.child.send_signal(signal.SIGHUP)
        screen.child.wait(PATIENCE_S)
    assert list(record.parent.glob("*.lock")) == []
    assert read_record(record, all_games()).games[0].end.why == "stopped"


def test_a_signal_in_a_game_begun_from_the_home_screen_ends_both():
    recorded()
    with terminal() as screen:
        for words, key in ((b"Past games", b"6"), (b"Unfinished", b"1"), (b"Replay it", b"2")):
            screen.shows(words)
            os.write(screen.ours, key)
        screen.shows(b"Help")
        screen.child.terminate()
        assert screen.exit_code() == 0
        screen.assert_restored()


def test_a_terminal_that_is_not_unicode_gets_commentary_and_the_cure():
    with terminal("replay", recorded(names=("Zoë", "李")).archive.path, PYTHONIOENCODING="latin-1") as screen:
        assert screen.exit_code() == 0
    assert screen.shown.count(b"need UTF-8") == 1
    assert "Zoë and ? are playing".encode("latin-1") in screen.shown
    assert b"\\u" not in screen.shown


def test_a_hang_up_without_a_terminal_closes_the_game():
    record = recorded(finish=False).archive.path
    command = [*COMPANION, "resume", "--camera", SAMPLE, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as run:
        run.stdout.readline()
        run.send_signal(signal.SIGHUP)
        assert b'"event": "end"' in run.stdout.read()
    assert (run.returncode, list(record.parent.glob("*.lock"))) == (0, [])


def redirected(redirection, *arguments):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *COMPANION, *arguments]
    return subprocess.run(command, capture_output=True, text=True, cwd=ROOT)


@pytest.mark.parametrize(
    ("redirection", "arguments"),
    [(">&-", "history"), (">&-", "deck show"), ("1</dev/null", "--help"), ("1</dev/null", "history --json")],
)
def test_output_that_cannot_be_written_gets_one_line(redirection, arguments):
    recorded()
    run = redirected(redirection, *arguments.split())
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert run.stderr.startswith("companion: Standard output cannot be written")


@pytest.mark.parametrize("redirection", ["2>&-", "2</dev/null", "<&-"])
def test_a_warning_that_cannot_be_written_stops_nothing(redirection):
    recorded().archive.path.with_name("damaged.jsonl").write_text("oops")
    run = redirected(redirection, "history")
    assert (run.returncode, "Ann and Bo" in run.stdout) == (0, True)
