"""Runs the real command and says what it cost. Needs Linux or macOS."""

import multiprocessing
import os
import pty
import select
import subprocess
import sys
import termios
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass

COMPANION = (sys.executable, "-m", "companion")
TERMINAL = (48, 160)
DASHBOARD_IS_UP = b"Help"
"""The footer's first key."""
PATIENCE_S = 60.0


@dataclass(frozen=True)
class Cost:
    processor_s: float
    wall_s: float
    peak_mb: float


def peak_mb(usage):
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def apart(work, *arguments):
    """Does heavy work in another process, since a child's peak memory starts from its parent's."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def run(*arguments):
    """The cost of a command, and the lines that it printed."""
    began = time.perf_counter()
    child = subprocess.Popen([*COMPANION, *map(str, arguments)], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    with child.stdout:
        lines = child.stdout.readlines()
    return _cost(child, began), lines


def run_in_terminal(*arguments, stay_s, meanwhile=None):
    """The cost of a dashboard that is left open so long and then quit, and the seconds that it took to come up."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, TERMINAL)
    began = time.perf_counter()
    child = subprocess.Popen(
        [*COMPANION, *map(str, arguments)],
        stdin=theirs, stdout=theirs, stderr=theirs, env=os.environ | {"TERM": "xterm-256color"}, start_new_session=True,
    )  # fmt: skip
    os.close(theirs)
    try:
        screen = b""
        for output in _output(ours, PATIENCE_S):
            screen += output
            if DASHBOARD_IS_UP in screen:
                break
        else:
            raise RuntimeError(f"The dashboard did not come up: {screen[-300:].decode(errors='replace')}")
        up_s = time.perf_counter() - began
        with meanwhile or nullcontext():
            sum(map(len, _output(ours, stay_s)))
        os.write(ours, b"q")
        sum(map(len, _output(ours, PATIENCE_S)))
        return _cost(child, began), up_s
    finally:
        child.kill()
        os.close(ours)


def _output(terminal, seconds):
    """What is drawn in so many seconds, or until the program ends."""
    end = time.perf_counter() + seconds
    while (left := end - time.perf_counter()) > 0 and select.select([terminal], [], [], left)[0]:
        try:
            output = os.read(terminal, 1 << 16)
        except OSError:
            return
        if not output:
            return
        yield output


def _cost(child, began):
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, child.args)
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - began, peak_mb(usage))
