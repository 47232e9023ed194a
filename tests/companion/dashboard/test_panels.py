from dataclasses import replace

import pytest

from companion.dashboard import lettering
from companion.dashboard.canvas import PLAIN, CellCanvas, clip
from companion.dashboard.panel import Tableau, abbreviations
from companion.games.jelly.rules.view import PileView
from tests.companion.dashboard.tables import NAMES, jelly, jingle

ROOMS = [(80, 8), (80, 12), (80, 15), (115, 36), (200, 60)]
"""What is left for a panel, from a small terminal showing a foul and a question to a very large one."""


def holding(piles):
    snapshot = jelly(6)
    return replace(snapshot, view=replace(snapshot.view, piles={1: piles}))


def painted(snapshot, room, hints=True):
    canvas = CellCanvas(*room)
    snapshot.game.panel().paint(canvas, Tableau(snapshot.setup, snapshot.view, hints))
    strips = canvas.strips()
    assert {strip.cell_length for strip in strips} == {room[0]}
    return "\n".join(strip.text for strip in strips)


@pytest.mark.parametrize("room", ROOMS)
@pytest.mark.parametrize("players", range(2, 7))
def test_every_jelly_pile_of_every_player_is_named(players, room):
    snapshot = jelly(players, piles=10)
    shown = painted(snapshot, room)
    for kind in snapshot.setup.deck.cards:
        assert shown.count(kind[:3]) >= players, shown
    assert all(name[:6] in shown for name in NAMES[:players])
    assert shown.count("▶") == 1


@pytest.mark.parametrize("room", ROOMS)
def test_count_cover_and_set_each_show_without_colour(room):
    piles = [
        PileView("red", 1, False, False),
        PileView("red", 2, False, False),
        PileView("red", 2, True, False),
        PileView("red", 3, False, True),
        PileView(None, 1, False, False),
    ]
    assert len({painted(holding((pile,)), room) for pile in piles}) == len(piles)


def test_piles_that_do_not_fit_are_counted():
    many = (PileView("red", 1, False, False),) * 20
    shown = painted(holding(many), (80, 7))
    assert f"+{20 - shown.count('re')}" in shown


@pytest.mark.parametrize("room", ROOMS)
@pytest.mark.parametrize("players", range(2, 7))
def test_jingle_shows_grid_goals_hands_and_market(players, room):
    shown = painted(jingle(players), room)
    assert (shown.count("Y"), shown.count("K"), "no-" in shown) == (13, 14, False)
    assert shown.count("⚑") == {2: 2, 3: 2, 4: 3}.get(players, 4)
    assert shown.count("to go") == players
    assert all(words in shown for words in ("hand 4", "hand 5?", "plug", "*", "Stock 31")), shown


def test_patterns_in_reach_are_a_hint():
    assert painted(jingle(), (80, 14)).count("▸") == 3
    assert "▸" not in painted(jingle(), (80, 14), hints=False)


def test_jingle_before_the_grid_is_laid_out():
    assert "4 by 4" in painted(jingle(grid=(), market=()), (80, 14))


@pytest.mark.parametrize("table", [jelly, jingle])
def test_any_room_at_all_can_be_painted(table):
    snapshot = table(6, names=("李小龍" * 9, "e\u0301\u0302" * 30, "👨‍👩‍👧"))
    for width in (0, 1, 9, 37, 60):
        for height in (1, 2, 5, 9, 21):
            assert painted(snapshot, (width, height)).count("\n") == height - 1


def test_someone_sitting_out_is_said_to():
    snapshot = jelly()
    assert "out" in painted(replace(snapshot, view=replace(snapshot.view, away=frozenset({2}))), (80, 14))


def test_abbreviations_tell_names_apart():
    short = abbreviations(["Jelly Fish", "Jelly Bean", "Jam", "李小龍", "李小虎"], 4)
    assert short == {"Jelly Fish": "JelF", "Jelly Bean": "JelB", "Jam": "Jam", "李小龍": "李 2", "李小虎": "李 1"}


def test_writing_over_half_a_wide_character_keeps_the_line_its_width():
    canvas = CellCanvas(6, 1)
    canvas.write(0, 0, ("李小龍", PLAIN))
    canvas.write(1, 0, ("ab", PLAIN))
    assert canvas.strips()[0].text == " ab 龍"


def test_clipping_counts_columns():
    assert [clip("李小龍", width) for width in (6, 5, 4, 0)] == ["李小龍", "李小…", "李…", ""]


def test_large_letters_drop_accents_and_decline_other_scripts():
    assert [lettering.spell(name) for name in ("Zoë", "Søren", "李", "Ann [/x]", " ")] == [
        "ZOE",
        "SOREN",
        None,
        None,
        None,
    ]
