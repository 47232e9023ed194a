import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import companion
from companion.registry import all_games
from tests.benchmarks.scoring import score

SAMPLES = Path(__file__).parents[3] / "samples"


def truth_of(short):
    return [json.loads(line) for line in (SAMPLES / f"{short}.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("short", [game.short for game in all_games()])
def test_the_demo_says_exactly_what_happened_in_its_sample(short):
    run = CliRunner().invoke(companion, ["demo", short, "--json"], catch_exceptions=False)
    result = score(truth_of(short), [json.loads(line) for line in run.stdout.splitlines()])
    assert (run.exit_code, result.missed, result.invented, result.questions) == (0, [], [], [])


def test_the_jelly_sample_shows_an_illegal_steal_put_back_a_set_and_a_win():
    assert {"steal-protected", "put-back", "set", "win"} <= {one.get("rule", one["event"]) for one in truth_of("jelly")}
