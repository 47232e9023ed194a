from collections import Counter
from contextlib import nullcontext
from itertools import count
from unittest.mock import MagicMock

import cv2
import numpy as np
import pytest

from basics.errors import InputError
from companion.decks.choice import deck_for
from companion.decks.files import load_deck
from companion.registry import all_games, find_game
from companion.storage.settings import load_settings
from markers.codes import cells
from markers.numbers import Style
from tests.companion.command_line import run
from vision.frame import Frame

JELLY, JINGLE = find_game("jelly"), find_game("jingle")
BY_HAND = """\
# Grandma's box
Game = "jelly"

[Cards]
"Bun" = "20-23"  # the round one
Egg = [
    "30-32",  # these are worn
    33,
]
Jam = "40-43"  # sticky
"""


def table(numbers):
    image = np.full((80, 70 * max(len(numbers), 1) + 20), 230, np.uint8)
    for index, number in enumerate(numbers):
        code = np.where(cells(number, Style.ARUCO), 20, 230).repeat(5, 0).repeat(5, 1)
        image[20:60, 20 + 70 * index : 60 + 70 * index] = code
    return image


@pytest.fixture
def pictures(tmp_path):
    names = count()

    def take(*layouts):
        paths = [tmp_path / f"photo {next(names)}.png" for _ in layouts]
        for path, numbers in zip(paths, layouts, strict=True):
            path.write_bytes(cv2.imencode(".png", table(numbers))[1])
        return paths

    return take


@pytest.fixture
def show_camera(monkeypatch):
    """Stands in for a camera under which the layouts appear one after another; None is no picture."""

    def show(*layouts):
        frames = (None if numbers is None else Frame(0, table(numbers)) for numbers in layouts for _ in range(3))
        camera = MagicMock(status="The camera has gone.", read=lambda timeout: next(frames))
        monkeypatch.setattr("vision.sources.live.open_live", lambda spec: nullcontext(camera))

    return show


@pytest.fixture
def by_hand(tmp_path):
    path = tmp_path / "by hand.toml"
    path.write_text(BY_HAND, encoding="utf-16")
    return path


def in_use(game):
    return deck_for(game, None, print, all_games())


def test_a_box_is_taught_from_pictures_and_then_used(pictures):
    shots = pictures([50, 21, 33, 90], [20, 22, 23, 10], [], [60, 61, 62], [70, 71, 72])
    output = run("deck", "teach", "jelly", *shots, typed='Bun\n李 "Li"\n\n Zoë \n')
    assert in_use(JELLY).cards == {"Bun": (21, 33, 50, 90), '李 "Li"': (20, 22, 23), "Zoë": (70, 71, 72)}
    assert "1 card lying face down" in output
    assert "no face sticker" in output


def test_a_box_is_taught_from_the_camera(show_camera):
    show_camera([20, 21, 22], None, [20, 21, 22, 30, 31], [99], [40, 41, 42, 42])
    output = run("deck", "teach", "jelly", typed="Bun\n\nEgg\nEgg\nn\n7, 20, 32\ny\nOops\nn\nJam\n\n\n")
    assert in_use(JELLY).cards == {"Bun": (20, 21, 22), "Egg": (30, 31, 32), "Jam": (40, 41, 42)}
    assert "The camera has gone." in output
    assert "Reserved or already taught: 7, 20" in output
    assert "same sticker (42)" in output


def test_a_lesson_that_is_cut_short_is_kept_and_goes_on(pictures):
    output = run("deck", "teach", "jelly", *pictures([20, 21, 22], [30, 31, 32]), typed="Bun\n")
    assert "not yet playable" in output
    assert in_use(JELLY) == JELLY.box.builtin
    run("deck", "teach", "jelly", *pictures([23], [30, 31, 32], [40, 41, 42]), typed="BUN\nEgg\nJam\n")
    assert in_use(JELLY).cards["Bun"] == (20, 21, 22, 23)


@pytest.fixture
def at_a_terminal(monkeypatch):
    monkeypatch.setattr("companion.cli.deck.sys", MagicMock(**{"stdin.isatty.return_value": True}))


@pytest.mark.parametrize("answer", ["n\n", "\n", ""])
def test_part_of_a_box_replaces_no_deck_unasked_and_is_not_lost(pictures, at_a_terminal, answer):
    shots = pictures([20, 21, 22], [30, 31, 32], [40, 41, 42])
    output = run("deck", "teach", "jelly", *shots, typed=f"Bun\nEgg\nJam\n{answer}")
    assert "You have taught 9 cards, and the built-in deck has 80" in output
    assert in_use(JELLY) == JELLY.box.builtin
    run("deck", "teach", "jelly", *pictures([50]), typed="Fish\ny\n")
    assert [*in_use(JELLY).cards] == ["Bun", "Egg", "Jam", "Fish"]
    assert "whole box" not in run("deck", "teach", "jelly", *pictures([51]), typed="Fish\n")


def test_a_box_that_was_whole_after_all_needs_no_more_cards(pictures, at_a_terminal):
    shots = pictures([20, 21, 22], [30, 31, 32], [40, 41, 42])
    run("deck", "teach", "jelly", *shots, typed="Bun\nEgg\nJam\nn\n")
    run("deck", "teach", "jelly", shots[0], typed="\ny\n")
    assert [*in_use(JELLY).cards] == ["Bun", "Egg", "Jam"]


def test_teaching_after_forget_writes_a_new_file(pictures):
    shots = pictures([20, 21, 22], [30, 31, 32], [40, 41, 42])
    run("deck", "teach", "jelly", *shots, typed="Bun\nEgg\nJam\n")
    (first,) = load_settings().decks
    before = first.read_bytes()
    run("deck", "forget")
    run("deck", "teach", "jelly", shots[0], typed="Cat\n")
    run("deck", "teach", "jelly", *shots[1:], typed="Dog\nElk\n")
    assert [*in_use(JELLY).cards] == ["Cat", "Dog", "Elk"]
    assert first.read_bytes() == before


def test_forget_ends_a_lesson_that_was_broken_off(pictures):
    run("deck", "teach", "jelly", *pictures([20]), typed="Oops\n")
    run("deck", "forget", "jelly")
    assert "Oops" not in run("deck", "teach", "jelly", *pictures([30]), typed="Egg\n")


def test_a_half_taught_file_with_no_bookmark_goes_on(pictures, companion_home):
    (companion_home / "decks").mkdir(parents=True)
    (companion_home / "decks/jelly.toml").write_text('format = 1\ngame = "jelly"\n[cards]\nBun = "20-22"\n')
    run("deck", "teach", "jelly", *pictures([30, 31, 32], [40, 41, 42]), typed="Egg\nJam\n")
    assert [*in_use(JELLY).cards] == ["Bun", "Egg", "Jam"]


def test_a_spare_that_the_other_deck_has_earns_a_warning():
    assert "also a card of" not in run("deck", "spare", 21, 185)
    assert "185 is also a card of Jelly" in run("deck", "spare", 100, 185)
    assert "120 is also a card of Jingle" in run("deck", "spare", 22, 120)


def test_patterns_are_taught_by_their_bulbs(monkeypatch):
    builtin = JINGLE.box.builtin
    layouts = iter([*builtin.cards.values(), (200,)])
    monkeypatch.setattr("vision.sources.pictures.read_picture", lambda path: None)
    monkeypatch.setattr("companion.decks.looking.numbers_in", lambda image: Counter(next(layouts)))
    typed = [
        *("red", "green", "yellow", "blue", "purple", "pink", "Plugs", "broken bulbs", "bubble"),
        *("green, yellow", "gren, yellow, blue, purple, pink", "Green, yellow, blue, purple, pink"),
        *("red yellow blue purple pink", "no yellow", "no-blue", "no-purple", "no-pink", "characters"),
        "red, red, blue, blue, pink",
    ]
    output = run("deck", "teach", "jingle", *["photo.jpg"] * 17, typed="\n".join(typed) + "\n")
    assert "has 5 parts, and that was 2" in output
    assert '"gren" is misspelt' in output
    assert in_use(JINGLE).cards == {**builtin.cards, "red+red+blue+blue+pink": (200,)}
    assert in_use(JINGLE).patterns == {
        **builtin.patterns,
        "red+red+blue+blue+pink": ("red", "red", "blue", "blue", "pink"),
    }


def test_teaching_keeps_comments_and_untouched_lines(pictures, by_hand):
    run("deck", "teach", "jelly", *pictures([34], [40, 41, 42, 43]), "-o", by_hand, typed="egg\nHoney\ny\n")
    assert load_deck(by_hand, all_games()).cards == {
        "Bun": (20, 21, 22, 23),
        "Egg": (30, 31, 32, 33, 34),
        "Honey": (40, 41, 42, 43),
    }
    text = by_hand.read_text(encoding="utf-8")
    assert all(
        kept in text for kept in ("# Grandma's box", '"Bun" = "20-23"  # the round one', "# these are", "# sticky")
    )


def test_a_file_that_is_no_deck_of_the_game_is_left_alone(pictures, by_hand):
    before = by_hand.read_bytes()
    with pytest.raises(InputError, match="is a deck for Jelly"):
        run("deck", "teach", "jingle", *pictures([20]), "-o", by_hand, typed="red\n")
    assert by_hand.read_bytes() == before


def test_a_spare_replaces_a_lost_sticker(by_hand):
    assert "Bun card that was 21 is now 185" in run("deck", "spare", 21, 185, "--deck", by_hand)
    assert load_deck(by_hand, all_games()).cards["Bun"] == (20, 22, 23, 185)
    assert "# the round one" in by_hand.read_text(encoding="utf-8")


def test_each_game_remembers_its_own_deck():
    run("deck", "spare", 21, 185)
    run("deck", "spare", 161, 186)
    run("deck", "spare", 22, 187)
    assert in_use(JELLY).cards["red"] == (20, 23, 24, 25, 26, 27, 185, 187)
    assert in_use(JINGLE).cards["no-red"] == (167, 173, 186)
    assert "20, 23-27, 185, 187" in run("deck", "show")
    files = load_settings().decks
    run("deck", "forget", "jelly")
    assert in_use(JELLY) == JELLY.box.builtin
    assert in_use(JINGLE) != JINGLE.box.builtin
    run("deck", "spare", 30, 190)
    assert load_deck(files[1], all_games()).cards["red"][-1] == 187, "the forgotten file is not written over"


def test_a_remembered_deck_that_has_gone_is_told_of():
    run("deck", "spare", 21, 185)
    load_settings().decks[0].unlink()
    told = []
    assert deck_for(JELLY, None, told.append, all_games()) == JELLY.box.builtin
    assert "no such file" in told[0]


@pytest.mark.parametrize(
    ("lost", "spare", "message"),
    [
        (21, 30, "30 is on a card already"),
        (21, 10, "10 cannot go on a card"),
        (240, 185, "No deck in use has a card 240"),
    ],
)
def test_a_wrong_spare_changes_nothing(companion_home, lost, spare, message):
    with pytest.raises(InputError, match=message):
        run("deck", "spare", lost, spare)
    assert not companion_home.exists()


def test_a_deck_is_shown_and_checked(by_hand):
    assert "4  30-33  Egg" in run("deck", "show", by_hand)
    assert "fine. Jelly Fish Toast & Jam, 12 cards of 3 kinds" in run("deck", "check", by_hand)


@pytest.mark.parametrize(("encoding", "doubted"), [("cp1250", True), ("utf-8", False)])
def test_letters_that_could_be_of_several_code_pages_are_shown_with_a_warning(by_hand, encoding, doubted):
    by_hand.write_bytes(by_hand.read_text(encoding="utf-16").replace("Egg", '"Čaj"').encode(encoding))
    assert ('a guess: "Èaj". Save it again as UTF-8' in run("deck", "check", by_hand)) == doubted


def test_checking_with_no_deck_remembered_is_no_error():
    assert "built-in" in run("deck", "check")
