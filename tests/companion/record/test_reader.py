import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basics.errors import InputError
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.rulebook import JellyRules
from companion.record import reader
from companion.record.library import PastGame
from companion.record.reader import read_games, read_record
from companion.registry import all_games
from companion.report.page import render_page
from companion.session.commands import Undo
from companion.session.match import playable
from companion.session.outlook import outlook
from tests.companion.session.table import RED, WRONG_STEAL, Table, archive, events_of

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=3,
)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    table = Table(archive(tmp_path_factory.mktemp("record") / "game.jsonl")).begin(names=("Zoë", "李"))
    table.play(*WRONG_STEAL, m.PutBack(2, RED))
    table.do(Undo())
    table.close()
    return table


@pytest.fixture(scope="module")
def data(game):
    return game.archive.path.read_bytes()


@pytest.fixture(scope="module")
def copy(game):
    def write(content):
        path = game.archive.path.with_name("copy.jsonl")
        path.write_bytes(content)
        return path

    return write


def use_fully(path):
    record = read_games(path, all_games())
    render_page(record)
    json.dumps([event.public() for event in events_of(record.closed_lines())])
    for ledger in record.games:
        PastGame(path, ledger).public()
        outlook(playable(ledger, path), path)


def test_a_record_gives_the_events_as_announced_without_asking_the_rules(game, monkeypatch):
    monkeypatch.delattr(JellyRules, "apply")
    assert events_of(read_record(game.archive.path, all_games()).closed_lines()) == game.said


def test_a_record_cut_at_any_byte_loses_only_its_last_line(game, data, copy):
    whole = read_record(game.archive.path, all_games()).lines
    for cut in range(data.index(b"\n"), len(data), 7):
        record = read_record(copy(data[:cut]), all_games())
        assert record.lines == whole[: data[: cut + 1].count(b"\n") - 1]
        assert bool(record.warning) == (b"\n" not in data[cut - 1 : cut + 1])


def test_the_zeros_that_a_power_cut_leaves_cost_nothing(game, data, copy):
    assert events_of(read_record(copy(data + bytes(4096)), all_games()).lines) == game.said


def test_a_record_saved_by_a_windows_editor_is_the_same(game, data, copy):
    path = copy(b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") + b"\r\n")
    assert reader.looks_like_record(path)
    assert events_of(read_record(path, all_games()).lines) == game.said


def test_a_killed_game_is_closed_when_it_is_replayed(game, data, copy):
    record = read_record(copy(b"".join(data.splitlines(keepends=True)[:-1])), all_games())
    assert events_of(record.closed_lines()) == game.said


def test_damage_in_the_middle_is_named_by_line(data, copy):
    rows = data.split(b"\n")
    with pytest.raises(InputError, match=r"copy\.jsonl: the record is damaged \(line 5"):
        read_record(copy(b"\n".join([*rows[:4], b"{oops", *rows[4:]])), all_games())


def test_a_newer_format_is_refused_by_name(data, copy):
    with pytest.raises(InputError, match=r"copy\.jsonl: this record has format 99.*Update"):
        read_record(copy(data.replace(b'"format":1', b'"format":99', 1)), all_games())


@pytest.mark.parametrize("content", [b"", b"hello", b'{"t": 0, "event": "start", "format": 1}\n', b"[" * 10**5])
def test_other_files_are_not_records(content, copy):
    with pytest.raises(InputError, match="not a record"):
        read_record(copy(content), all_games())


def test_a_record_past_the_limit_is_refused(data, copy, monkeypatch):
    monkeypatch.setattr(reader, "MAX_RECORD_MB", 1)
    with pytest.raises(InputError, match="over 1 MB"):
        read_record(copy(data + b" " * 2**20), all_games())


@SEEDED
@given(at=st.floats(0, 1), length=st.integers(0, 40), junk=st.binary(max_size=8))
def test_damaged_bytes_are_read_or_refused_in_one_line(data, copy, at, length, junk):
    cut = int(at * len(data))
    try:
        use_fully(copy(data[:cut] + junk + data[cut + length :]))
    except InputError as error:
        assert "copy.jsonl" in str(error) and "\n" not in str(error)


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list) and key != "cards":
            yield from places(inner)


@SEEDED
@given(choice=st.data(), value=JSON)
def test_any_value_in_any_place_is_read_or_refused_and_the_file_untouched(data, copy, choice, value):
    rows = [json.loads(row) for row in data.splitlines()]
    holder, key = choice.draw(st.sampled_from(list(places(rows))))
    holder[key] = value
    content = "\n".join(map(json.dumps, rows)).encode()
    path = copy(content)
    with suppress(InputError):
        use_fully(path)
    assert path.read_bytes() == content
