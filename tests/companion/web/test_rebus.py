import pytest

from companion.decks.colours import PALETTE
from companion.registry import find_game
from companion.web.rebus import Sign, rebus
from tests.companion.session.table import setup


def signs(game, text, names=("Ann", "Bo")):
    return rebus(setup(game, names), find_game(game).page, text)


@pytest.mark.parametrize(
    ("game", "text", "drawings"),
    [
        ("jelly", "Bo steals a red card from Ann", "fox steal card whale"),
        ("jelly", "Put it back on the draw pile.", "undo stack"),
        ("jelly", "Yes, Ann draws", "tick"),
        ("jelly", "3", "card card card"),
        ("jelly", "Anna is bored", ""),
        ("jingle", "Discard a plug, or swap the two patterns back.", "bin plug swap undo"),
    ],
)
def test_a_sentence_is_pictured_in_its_order(game, text, drawings):
    assert [sign.drawing for sign in signs(game, text)] == drawings.split()


def test_a_kind_has_its_colour():
    assert signs("jingle", "Pink") == [Sign("bulb", PALETTE["pink"])]


@pytest.mark.parametrize("name", ["Yesenia", "a.*(", "Straße", "Red"])
def test_any_name_is_its_seats_animal(name):
    assert signs("jelly", f"{name} draws", (name, "Bo")) == [Sign("whale"), Sign("draw")]
