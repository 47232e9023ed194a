import base64
import json
import zipfile
from html.parser import HTMLParser

import numpy as np
import pytest
from msgspec.structs import replace

from basics.errors import InputError
from companion.games.jelly.rules import moves as m
from companion.record.library import picture_path
from companion.record.reader import read_record
from companion.registry import all_games
from companion.report.pack import pack
from companion.report.page import render_page
from companion.session.commands import DismissFoul
from tests.companion.session.table import DEAL, RED, WRONG_STEAL, Table, archive, recorded
from vision.frame import Frame
from vision.sources.recorder import Recorder


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(render_page(read_record(path, all_games())))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.addresses += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


class NamedPictures:
    warning = None

    def illustrate(self, step, played, game, record):
        moments = ("before", "after") if step.fouls else ("after",)
        for moment in moments:
            picture_path(record, step.key, moment).parent.mkdir(exist_ok=True)
            picture_path(record, step.key, moment).write_text(f"{step.key} {moment}")
        return replace(step, pictures=moments)


@pytest.fixture
def table(tmp_path):
    table = Table(archive(tmp_path / "game.jsonl"), album=NamedPictures()).begin()
    table.play(*WRONG_STEAL)
    return table


def test_the_page_has_result_timeline_and_fouls_and_needs_no_other_file(table):
    foul = table.now.foul
    table.play(m.PutBack(2, RED))
    page = Page(table.close())
    assert all(text in page.text for text in ("Unfinished.", table.said[3].text, foul.text, foul.remedy, "Put back"))
    assert all(address.startswith(("data:", "#")) for address in page.addresses)
    pictures = {base64.b64decode(address.partition(",")[2]) for address in page.addresses}
    assert {b"1 after", b"7 before", b"7 after"} <= pictures


def test_a_dismissed_foul_is_not_held_against_anyone(table):
    foul = table.now.foul
    table.do(DismissFoul(foul.id))
    page = Page(table.close())
    assert page.text.count("Withdrawn") == 2 and "1 foul" not in page.text and foul.remedy not in page.text


def test_pictures_that_were_deleted_are_left_out(table):
    for move in table.now.moves:
        for picture in move.pictures:
            picture.path.unlink()
    assert "img" not in Page(table.close()).tags


def test_names_stay_text(tmp_path):
    names = ("<script>Bo</script>", 'Ann [/x] "{{ 7 * 7 }}" &amp;', "李\x1b[31m")
    page = Page(recorded(tmp_path / "game.jsonl", names=names).archive.path)
    assert "script" not in page.tags and "\x1b" not in page.text
    assert all(name in page.text for name in (*names[:2], "李"))


def test_a_pack_holds_the_record_its_video_and_the_facts(tmp_path):
    video = tmp_path / "evening.mkv"
    with Recorder(video) as recorder:
        recorder.add(Frame(0.0, np.zeros((48, 64, 3), np.uint8)))
    table = Table(archive(tmp_path / "game.jsonl", video=str(video))).begin()
    table.play(*DEAL)
    record = read_record(table.close(), all_games())
    assert pack(record, tmp_path / "bug.zip") == [video]
    with zipfile.ZipFile(tmp_path / "bug.zip") as packed:
        assert (packed.read("record.jsonl"), packed.read("video-1.mkv")) == (
            record.path.read_bytes(),
            video.read_bytes(),
        )
        assert json.loads(packed.read("facts.json"))["cameras"][0]["source"] == "test"
    with pytest.raises(InputError, match="already exists"):
        pack(record, tmp_path / "bug.zip")


def test_a_record_cannot_have_any_other_file_packed(tmp_path):
    diary = tmp_path / "diary.txt"
    diary.write_text("private")
    table = Table(archive(tmp_path / "game.jsonl", video=str(diary))).begin()
    assert pack(read_record(table.close(), all_games()), tmp_path / "bug.zip") == []
