import errno
import os
import shutil
from pathlib import Path

import pytest

from basics.errors import InputError
from companion.games.jelly.rules import moves as m
from companion.record.library import delete_record, last_unfinished, past_games, picture_path, record_files
from companion.record.reader import looks_like_record, read_record
from companion.referee.calls import Noticed
from companion.registry import all_games
from companion.session.commands import EndGame, Undo
from tests.companion.session.table import DEAL, FIRST_TURN, RED, Table, archive, events_of, names, recorded


def resumed(path):
    table = Table(archive(path))
    table.said = table.session.resume(table.archive.reopen(all_games()))
    return table


def test_a_line_is_synced_before_its_events_are_given(tmp_path, monkeypatch):
    table = Table(archive(tmp_path / "game.jsonl")).begin()
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda _: synced.append(events_of(read_record(table.archive.path, all_games()).lines))
    )
    table.play(DEAL[0])
    assert synced == [table.said]
    table.close()


def test_a_full_disk_is_said_and_the_record_catches_up(tmp_path, monkeypatch):
    def full(descriptor):
        os.ftruncate(descriptor, os.fstat(descriptor).st_size - 9)
        raise OSError(errno.ENOSPC, "No space left on device")

    table = Table(archive(tmp_path / "game.jsonl")).begin()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert names(table.play(*DEAL)) == ["deal"]
        assert "No space left" in table.now.warnings[0]
    table.play(*FIRST_TURN)
    assert table.now.warnings == ()
    assert events_of(read_record(table.close(), all_games()).lines) == table.said


def test_a_home_that_cannot_be_written_does_not_stop_the_game(companion_home):
    companion_home.write_text("a file in the way")
    table = Table(archive()).begin()
    assert names(table.play(*DEAL)) == ["deal"]
    assert "not being saved" in table.now.warnings[0]
    table.close()


def test_two_companions_never_write_one_record():
    table = Table(archive()).begin()
    path = table.archive.path
    before = path.read_bytes()
    for attempt in (lambda: archive(path).reopen(all_games()), lambda: delete_record(path, all_games())):
        with pytest.raises(InputError, match="another companion"):
            attempt()
    assert path.read_bytes() == before
    table.close()
    resumed(path).close()
    assert list(path.parent.iterdir()) == [path]


def test_a_file_that_is_there_is_never_written_over(tmp_path):
    path = tmp_path / "essay.txt"
    path.write_text("mine")
    saving = archive(path)
    with pytest.raises(InputError, match="already exists"):
        saving.claim()
    saving.close()
    assert path.read_text() == "mine"


def test_a_newer_record_is_not_touched_by_resuming(tmp_path):
    path = tmp_path / "future.jsonl"
    path.write_text('{"record":"table-companion","format":99}\n{"half')
    before = path.stat().st_mtime_ns
    with pytest.raises(InputError, match="format 99"):
        archive(path).reopen(all_games())
    assert (list(tmp_path.iterdir()), path.stat().st_mtime_ns) == ([path], before)


@pytest.mark.parametrize("ending", [b"\n", b"", b'\n{"line":"chan', b"\n" + bytes(100)])
def test_resuming_goes_on_from_the_last_whole_line(ending):
    first = recorded(finish=False)
    path = first.archive.path
    path.write_bytes(path.read_bytes().rstrip() + ending)
    second = resumed(path)
    assert second.said == first.said
    assert second.referee.resumed == (first.now.setup, first.now.state, {"stock": (10, -20)})
    put_back, _ = second.play(m.PutBack(2, RED))
    assert (put_back.fields["foul"], put_back.id, put_back.t) == (first.said[-1].id, len(first.said) + 1, first.t + 1)
    assert events_of(read_record(second.close(), all_games()).lines) == second.said


def test_a_game_that_was_quit_is_resumed_with_its_end_retracted_and_its_undos():
    first = recorded()
    second = resumed(last_unfinished(all_games()).record)
    assert second.said[-1].fields == {"ids": [first.said[-1].id]}
    assert not second.now.over
    assert second.do(Undo())[0].fields == {"ids": [event.id for event in first.said[-3:-1]]}
    second.close()


def test_each_live_game_has_its_own_record_and_only_the_last_is_unfinished():
    table = Table(archive()).begin()
    table.begin(names=("Cy", "Dee"))
    path = table.close()
    assert [(game.players, game.finished) for game in past_games(all_games())] == [
        (("Cy", "Dee"), False),
        (("Ann", "Bo"), True),
    ]
    assert (len(record_files()), last_unfinished(all_games()).record) == (2, path)


def test_a_saved_record_holds_every_game_of_its_video(tmp_path):
    table = Table(archive(tmp_path / "two.jsonl")).begin()
    table.play(*DEAL)
    table.begin().play(*DEAL)
    record = read_record(table.close(), all_games())
    assert (len(record.games), events_of(record.lines)) == (2, table.said)


def test_a_game_ended_by_agreement_is_not_resumed():
    table = Table(archive()).begin()
    table.do(EndGame())
    table.close()
    assert (last_unfinished(all_games()), past_games(all_games())[0].result) == (None, "Ann and Bo shared the win.")


def test_a_sitting_with_no_game_leaves_no_record():
    table = Table(archive())
    table.hear(Noticed("The grid is not 4 by 4."))
    assert not table.close().exists()


def test_deleting_takes_the_pictures_and_nothing_else(tmp_path):
    path = recorded().archive.path
    picture = picture_path(path, 1, "after")
    picture.parent.mkdir()
    for file in (picture, picture.with_name("grandma.jpg"), tmp_path / "essay.jsonl"):
        file.write_text("x")
    delete_record(path, all_games())
    assert [file.name for file in path.parent.rglob("*") if file.is_file()] == ["grandma.jpg"]
    with pytest.raises(InputError, match="not a record"):
        delete_record(tmp_path / "essay.jsonl", all_games())


@pytest.mark.parametrize(
    "mishap", [Path.unlink, lambda path: shutil.rmtree(path.parent), lambda path: path.write_text("")]
)
@pytest.mark.parametrize("moves", [FIRST_TURN, ()], ids=["playing on", "quitting"])
@pytest.mark.skipif(os.name == "nt", reason="Windows does not delete a file that is open")
def test_a_record_that_is_lost_during_play_is_written_again(mishap, moves):
    table = Table(archive()).begin()
    table.play(*DEAL)
    mishap(table.archive.path)
    for move in moves:
        table.play(move)
        with pytest.raises(InputError, match="another companion"):
            delete_record(table.archive.path, all_games())
    assert events_of(read_record(table.close(finish=False), all_games()).lines) == table.said


RESAVED = {
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end, no mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n")).encode("utf-8-sig"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
}


@pytest.mark.parametrize("form", RESAVED)
def test_a_record_saved_again_by_an_editor_is_the_same_and_can_be_resumed(form, tmp_path):
    first = recorded(tmp_path / "game.txt", names=("Zoë", "Åsa"), finish=False)
    path = first.archive.path
    path.write_bytes(RESAVED[form](path.read_text(encoding="utf-8")))
    assert looks_like_record(path)
    second = resumed(path)
    assert second.said == first.said
    second.play(m.PutBack(2, RED))
    assert events_of(read_record(second.close(), all_games()).lines) == second.said
    assert "Zoë" in path.read_text(encoding="utf-8")


def test_a_record_saved_in_another_code_page_is_refused_with_the_cure():
    path = recorded(names=("Маша", "Петя")).archive.path
    path.write_bytes(path.read_text(encoding="utf-8").encode("cp1251"))
    with pytest.raises(InputError, match=r"line 3.*UTF-8"):
        read_record(path, all_games())
