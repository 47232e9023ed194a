"""Records written by earlier releases. The fixtures are never written again; a new format gets new ones."""

import dataclasses
import json
import shutil
from pathlib import Path

import pytest

from companion.games.jelly.rules.moves import Deal, Draw
from companion.record.reader import read_record
from companion.registry import all_games, find_game
from companion.report.page import render_page
from companion.session.commands import Undo
from companion.session.match import playable
from tests.companion.session.table import Table, archive, events_of, setup

FIXTURES = Path(__file__).parent / "fixtures"
RECORDS = [FIXTURES / f"{game}-format-1.jsonl" for game in ("jelly", "jingle")]
RECORDS += [FIXTURES / f"jelly-format-{name}.jsonl" for name in ("2", "2-house", "3", "4")]
each_record = pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)


@each_record
def test_it_replays_to_the_events_it_announced(path):
    announced = [json.loads(line) for line in path.with_suffix(".events").read_text().splitlines()]
    assert [event.public() for event in events_of(read_record(path, all_games()).closed_lines())] == announced


@each_record
def test_the_rules_can_still_make_its_moves(path):
    (ledger,) = read_record(path, all_games()).games
    match = playable(ledger, path)
    assert all(made.possible for made in match.made)
    assert (match.view.scores, match.view.turn) == (ledger.scores, 3)


@each_record
def test_it_can_be_reported_and_resumed(path, tmp_path):
    assert "Zoë" in render_page(read_record(path, all_games()))
    table = Table(archive(shutil.copyfile(path, tmp_path / path.name)))
    table.session.resume(table.archive.reopen(all_games()))
    moves = len(table.now.moves)
    table.do(Undo())
    assert len(read_record(table.close(), all_games()).games[0].steps) == moves - 1


def test_a_format_1_record_is_resumed_and_revised(tmp_path):
    path = shutil.copyfile(RECORDS[0], tmp_path / "game.jsonl")
    table = Table(archive(path))
    table.said = table.session.resume(table.archive.reopen(all_games()))
    table.play(Draw(3, None), excused=True)
    assert path.read_bytes().startswith(RECORDS[0].read_bytes())
    table.revise(1)
    record = read_record(table.close(), all_games())
    assert (record.format, events_of(record.lines)) == (2, table.said)
    assert record.body.startswith(RECORDS[0].read_bytes().partition(b"\n")[2])


@pytest.mark.parametrize(("kind", "needed"), [(None, 1), ("red", 1), (1, 3)])
def test_a_record_takes_the_format_that_its_moves_need(kind, needed, tmp_path):
    table = Table(archive(tmp_path / "game.jsonl")).begin()
    table.play(Deal(1, None), Deal(2, 28), Draw(1, None, kind))
    assert read_record(table.close(), all_games()).format == needed


def test_every_move_of_format_1_keeps_its_name_and_fields_and_new_fields_have_defaults():
    for game, name, *stored in map(str.split, (FIXTURES / "moves-format-1.txt").read_text().splitlines()):
        fields = dataclasses.fields(find_game(game).rules(setup(game=game)).MOVES[name])
        required = {field.name for field in fields if field.default is field.default_factory is dataclasses.MISSING}
        assert required <= set(stored) <= {field.name for field in fields}, (game, name)
