"""Standings, the evening's page, history's numbers, and what the players choose on the command line."""

import json
import re
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

from basics.errors import InputError
from companion.cli.choices import choose
from companion.games.jelly.rules import moves as m
from companion.record.library import picture_files
from companion.record.renaming import rename_afterwards
from companion.registry import all_games
from companion.session.commands import Abandon, EndGame
from companion.storage.settings import Settings, load_settings, remember
from tests.companion.command_line import run
from tests.companion.report.test_report import NamedPictures
from tests.companion.session.table import DEAL, RED, WRONG_STEAL, Table, archive, recorded

A_PAIR = (*DEAL, m.Draw(1, RED + 1))


@pytest.fixture(autouse=True)
def in_a_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def played(*names, ending=None, moves=A_PAIR, long_ago=False):
    """The first player wins, unless an ending is given."""
    table = Table(archive()).begin(names=names, house={} if ending else {"cards-to-a-set": 2, "sets-to-win": 1})
    table.play(*moves)
    if ending:
        table.do(ending)
    path = table.close()
    if long_ago:
        path.write_text(re.sub(r'"started":"[^"]+"', '"started":"2020-05-01T12:00:00Z"', path.read_text()))
    return path


def rows(*options):
    return [tuple(json.loads(line).values()) for line in run("standings", "--json", *options).splitlines()]


def test_one_person_is_one_row_and_only_won_games_count():
    played("ANN", "Bo", long_ago=True)
    played("Bo", "ann ")
    played("Ann", "Cy", ending=EndGame())
    played("Ann", "Dee", ending=Abandon())
    recorded()
    assert rows() == [("Ann", 3, 2), ("Cy", 1, 1), ("Bo", 2, 1)]
    assert rows("--since", "2020-05-03") == [("Bo", 1, 1), ("Cy", 1, 1), ("Ann", 2, 1)]
    assert rows("--game", "jingle") == []
    with pytest.raises(InputError, match="not a date"):
        rows("--since", "1/5/2020")


def test_the_evenings_page_has_its_winners_and_praise_and_no_foul():
    played("Gran", "Bo", long_ago=True)
    played("Ann <b>", "Bo")
    played("Ann <b>", "Bo", ending=EndGame(), moves=WRONG_STEAL)
    run("report", "--evening")
    (page,) = (path.read_text(encoding="utf-8").partition("</style>")[2] for path in Path().glob("Game night, *.html"))
    assert all(words in page for words in ("Ann &lt;b&gt; won the evening", "2 games", "completed a set", "turned up"))
    assert not re.search("Gran|foul|safe under|<b>|pounced", page, re.IGNORECASE)


def test_a_game_and_an_evening_are_pdfs_when_asked_and_replace_only_their_like():
    table = Table(archive(), album=NamedPictures()).begin(names=("Zoë", "Bo"))
    table.play(*WRONG_STEAL)
    table.do(EndGame())
    for picture in picture_files(table.close())[1:]:
        Image.new("RGB", (32, 18)).save(picture)
    for arguments in ("-o game.PDF", "-o game.PDF", "--evening --pdf"):
        run("report", *arguments.split())
    game, evening = (pypdfium2.PdfDocument(next(Path().glob(name)).read_bytes()) for name in ("*.PDF", "Game*.pdf"))
    told, sent = (" ".join(page.get_textpage().get_text_bounded() for page in pdf) for pdf in (game, evening))
    assert "stealing from under a cover" in told
    assert "Zoë and Bo shared the honours" in sent and "Foul" not in sent
    assert pypdfium2.raw.FPDF_PAGEOBJ_IMAGE in {thing.type for thing in evening[0].get_objects()}
    Path("taxes.pdf").write_bytes(b"%PDF-1.4 mine")
    with pytest.raises(InputError, match="is not a report"):
        run("report", "-o", "taxes.pdf")


def test_a_report_has_a_name_to_keep_fouls_in_words_and_the_players_last_names():
    rename_afterwards(recorded().archive.path, 2, "Cy", all_games())
    run("report", "1")
    (page,) = (path.read_text(encoding="utf-8") for path in Path().glob("Jelly Fish Toast & Jam, *.html"))
    assert "Stealing from under a cover" in page and "Cy, that red" in page
    assert not re.search(r"\bBo\b|steal-protected", page)


def test_a_number_stands_for_a_record_unless_a_file_has_that_name():
    older, newer = recorded().archive.path, recorded(names=("Cy", "Dee")).archive.path
    assert run("replay", "2") == run("replay", older) != run("replay", "1")
    Path("2").write_bytes(newer.read_bytes())
    assert run("replay", "2") == run("replay", newer)
    for command in ("replay", "report", "resume"):
        with pytest.raises(InputError, match="lists 2 games"):
            run(command, "3")


@pytest.mark.parametrize(
    ("options", "chosen"),
    [
        ({"house": ("Sets to win = 2",)}, {"house": {"hand-limit": 9, "sets-to-win": 2}}),
        ({"house": ("hand-limit=",)}, {"house": {}}),
        ({"house": ("", "sets-to-win=2")}, {"house": {"sets-to-win": 2}}),
        ({"allow": ("Out_Of_Turn", "bad-move,false-set")}, {"allow": ("out-of-turn", "bad-move", "false-set")}),
        ({"gentle_for": ("bo", "Player 3")}, {"gentle": False, "gentle_for": ("bo", "Player 3")}),
        ({"hints_for": ("Bo",)}, {"hints": False, "hints_for": ("Bo",)}),
        ({"gentle": False}, {"gentle_for": ()}),
    ],
)
def test_options_change_the_settings(options, chosen):
    usual = Settings(("Ann", "Bo"), gentle=True, gentle_for=("Ann",), house={"hand-limit": 9})
    assert {name: getattr(choose(usual, options), name) for name in chosen} == chosen


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"house": ("set-to-win=2",)}, 'Did you mean "sets-to-win"'),
        ({"house": ("sets-to-win=0",)}, "from 1 to 9"),
        ({"house": ("sets-to-win=two",)}, "whole number"),
        ({"house": ("sets-to-win=2", "sets-to-win=3")}, "twice"),
        ({"allow": ("cheating",)}, "no foul"),
        ({"gentle_for": ("Zoë",)}, "not playing"),
    ],
)
def test_a_wrong_choice_is_refused_with_its_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        choose(Settings(("Ann", "Bo")), options)


@pytest.mark.parametrize("joint", ["，", "、", "،", ";", " and "])
def test_several_names_typed_as_one_earn_a_warning(joint, capsys):
    assert choose(Settings(), {"players": f"Ann{joint}Bo"}).players == (f"Ann{joint}Bo",)
    assert "taken for one player" in capsys.readouterr().err


def test_settings_with_a_name_twice_load_with_a_warning(capsys):
    remember(players=["Ann", "ann"])
    assert choose(load_settings(), {}).players == ("Ann", "ann")
    assert "settings.toml: ann is there twice" in capsys.readouterr().err


def test_the_settings_follow_a_new_name():
    renamed = Settings(("Ann", "Zoe"), gentle_for=("Zoe",)).with_player(5, "Zoe", "Zoë")
    assert (renamed.players, "Zoë" in renamed.gentle_for) == (("Ann", "Zoë"), True)
    assert Settings().with_player(3, "Player 3", "Cy").players == ("", "", "Cy")
