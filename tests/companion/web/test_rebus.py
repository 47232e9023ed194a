import pytest

from companion.contracts.table import Answer, Question
from companion.decks.colours import PALETTE
from companion.games.jingle.rules.moves import Refill, Run, Take
from companion.registry import find_game
from companion.web.page import Sign
from companion.web.rebus import rebus
from tests.companion.session.table import RED, m, setup


def pictured(game, *answers):
    question = Question("", tuple(Answer("", tuple(moves)) for moves in answers))
    return rebus(question, setup(game), find_game(game).page)


@pytest.mark.parametrize(
    ("game", "answers", "drawings"),
    [
        (
            "jelly",
            [[m.Steal(2, 1, RED)], [m.Give(1, 2, RED)], []],
            " | fox steal card whale | whale gift card fox | cross",
        ),
        ("jelly", [[m.Draw(1, None)], []], "whale draw card | tick | cross"),
        ("jelly", [[m.TakeTable((), True), m.Draw(1, None)], []], "whale draw card | tick | cross"),
        ("jelly", [[m.Count(1, "red", 1)], [m.Count(1, "red", 5)]], "whale | card | card card card card card"),
        (
            "jelly",
            [[m.Name(2, 0, None, "red")], [m.Name(2, 0, None, "teal")], [m.TakeTable((), True)]],
            "fox | card | card | cross",
        ),
        (
            "jingle",
            [[Take(1, "plug"), Refill("red"), Run(2, (0, 0))], [Run(2, (0, 0))]],
            " | whale market plug bulb | fox flag",
        ),
    ],
    ids=["rival moves", "whether", "after mending", "how many", "which", "several moves"],
)
def test_a_question_is_pictured_from_the_moves_of_its_answers(game, answers, drawings):
    question, answers = pictured(game, *answers)
    assert " | ".join(" ".join(sign.drawing for sign in signs) for signs in (question, *answers)) == drawings


def test_a_card_has_the_colour_of_its_kind():
    assert pictured("jelly", [m.Draw(1, RED)], []).question[-1] == Sign("card", PALETTE["red"])
    assert pictured("jingle", [Take(1, "pink")], []).question[-1] == Sign("bulb", PALETTE["pink"])
