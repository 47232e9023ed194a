"""A question in pictures, for those who cannot read it: who, does what, with which card."""

from typing import NamedTuple

from companion.contracts.rulebook import Setup
from companion.contracts.table import Answer, Question
from companion.web.page import NO, Page, Sign

MOST_SIGNS = 4
"""An answer's later moves are pictured up to this many signs. Raising it leaves less room for the words."""


class Rebus(NamedTuple):
    question: list[Sign]
    answers: list[list[Sign]]


def rebus(question: Question, setup: Setup, page: Page) -> Rebus:
    answers = [_signs(answer, setup, page) for answer in question.answers]
    doings = [signs for signs in answers if signs != [NO]]
    if len(doings) == 1 < len(answers):
        # It asks whether one thing happened.
        return Rebus(doings[0], [signs if signs == [NO] else [Sign("tick")] for signs in answers])
    if len({tuple(signs[:1]) for signs in doings}) == 1:
        # Every answer is about the same player.
        return Rebus(doings[0][:1], [signs if signs == [NO] else signs[1:] for signs in answers])
    return Rebus([], answers)


def _signs(answer: Answer, setup: Setup, page: Page) -> list[Sign]:
    first, *later = [page.signs(setup, move) for move in answer.moves] or [[NO]]
    more = dict.fromkeys(sign for signs in later for sign in signs if sign not in (*first, NO))
    if more and first == [NO]:
        first = []  # Something happened all the same.
    return [*first, *more][: max(len(first), MOST_SIGNS)]
