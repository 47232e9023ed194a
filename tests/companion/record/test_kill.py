"""A process that dies with no chance to tidy up. tests/benchmarks/kills.py does the same to the real command."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from companion.record.library import last_unfinished
from companion.record.reader import read_record
from companion.registry import all_games
from tests.companion.session.table import WRONG_STEAL, Table, archive

GAME = """
import json, os, sys
from tests.companion.session.table import WRONG_STEAL, Table, archive

def die_before(original, calls):
    def call(*arguments, **options):
        if next(calls) == 0:
            os.kill(os.getpid(), 9)
        return original(*arguments, **options)
    return call

table = Table(archive()).begin()
calls = iter(range(int(sys.argv[1]), -1, -1))
os.fsync, say = die_before(os.fsync, calls), die_before(print, calls)
for move in WRONG_STEAL:
    for event in table.play(move):
        say(json.dumps(event.public()), flush=True)
"""


@pytest.mark.parametrize("moment", [2, 5, 14])
def test_a_killed_game_resumes_with_every_event_that_was_announced(moment):
    run = subprocess.run([sys.executable, "-c", GAME, str(moment)], capture_output=True, cwd=Path(__file__).parents[3])
    announced = [json.loads(line) for line in run.stdout.splitlines()]
    assert (run.returncode != 0, run.stderr, len(announced)) == (True, b"", moment // 2)

    table = Table(archive(last_unfinished(all_games()).record))
    _, *kept = table.session.resume(table.archive.reopen(all_games()))
    assert [event.public() for event in kept[: len(announced)]] == announced
    assert [move.move for move in table.now.moves] == list(WRONG_STEAL[: moment // 2 + (moment < 14)])
    table.close()


REVISING = """
import os, sys
from tests.companion.session.table import DEAL, Table, archive

table = Table(archive()).begin()
table.play(*DEAL)
setattr(os, sys.argv[1], lambda *_, **__: os.kill(os.getpid(), 9))
table.revise(1)
"""


@pytest.mark.parametrize(("dying_in", "moves"), [("fsync", 2), ("replace", 2), ("unlink", 1)])
def test_a_kill_while_the_format_is_raised_leaves_the_old_record_or_the_new(dying_in, moves):
    run = subprocess.run([sys.executable, "-c", REVISING, dying_in], cwd=Path(__file__).parents[3])
    assert run.returncode != 0
    assert len(read_record(last_unfinished(all_games()).record, all_games()).games[0].steps) == moves
