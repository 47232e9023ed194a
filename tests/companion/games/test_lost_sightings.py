"""Seeded games in which several sightings are lost together, so that a fair move looks like a foul."""

from dataclasses import replace

import pytest

from companion.registry import find_game
from companion.simulator.options import Mess
from tests.benchmarks.accuracy import trial
from tests.benchmarks.choosing import Method
from tests.benchmarks.games import seeded

LOOKS_LIKE_A_FOUL = {
    "a cover on a pile never seen": ("jelly", 205, 14),
    "a steal after an unseen draw is no gift": ("jelly", 252, 14),
    "a nudged cover is no second cover": ("jelly", 275, 14),
    "an unseen steal and a cover on the wrong pile": ("jelly", 405, 14),
    "a card beside a cover is not under it": ("jelly", 507, 14),
    "an unseen steal from under a cover": ("jelly", 535, 14),
    "a story that won only after a question": ("jelly", 575, 14),
    "a card put back and drawn again unseen": ("jelly", 837, 14),
    "a deal that went unseen": ("jelly", 848, 9),
    "a steal of a card wrongly drawn": ("jelly", 1257, 9),
    "two steps unseen in one turn": ("jelly", 1565, 14),
    "a clue that was put off for long": ("jelly", 1641, 14),
    "a card that left and came back unseen": ("jelly", 2555, 14),
    "a steal taken back unseen": ("jelly", 2808, 14),
    "a cover in a turn whose draw went unseen": ("jelly", 4008, 9),
    "a steal after an unseen draw out of turn": ("jelly", 4180, 9),
    "an unseen cover on a fanned pile": ("jelly", 4347, 9),
    "a steal just after the table was taken as it lay": ("jelly", 7775, 9),
    "a cover laid by the pile's own player": ("jelly", 8548, 10),
    "five cards played out of turn, and a character unread": ("jingle", 4004, 16),
    "the first discard of a game, with neither card nor hand seen": ("jingle", 4062, 16),
    "an unread broken bulb for a nearly empty hand": ("jingle", 4640, 16),
    "a new market that was hardly read": ("jingle", 4781, 16),
    "an unread plug, and then a plug as a discard": ("jingle", 4931, 16),
    "a nudged market card during a swap": ("jingle", 6009, None),
    "a pattern swapped unread between two characters' visits": ("jingle", 6149, None),
    "half a swap, noticed a turn later": ("jingle", 6475, None),
    "a swap of a pattern that a character left unread": ("jingle", 7415, None),
    "a second move after an unread first": ("jingle", 7420, None),
    "a move onto half of a swap": ("jingle", 7877, None),
}
"""The game, its seed, and the turns to play."""


def played(short, seed, method, turns=None, mess=()):
    game, options = seeded(seed, find_game(short), mess)
    result = trial(game, replace(options, turns=turns), method)
    assert result.crash == ""
    return result.score


@pytest.mark.parametrize("case", LOOKS_LIKE_A_FOUL)
def test_nobody_is_accused_of(case):
    short, seed, turns = LOOKS_LIKE_A_FOUL[case]
    assert played(short, seed, Method(drop=0.1, reorder=True), turns).false_fouls == []


@pytest.mark.parametrize("mess", [Mess.TORN, Mess.DOUBLED, Mess.BLACKOUT, Mess.MID_GAME, Mess.TWO_GAMES], ids=str)
@pytest.mark.parametrize("seed", [1, 3])
@pytest.mark.parametrize("short", ["jelly", "jingle"])
def test_four_events_in_five_are_found_through_a_mishap_and_nobody_is_accused(short, seed, mess):
    score = played(short, seed, Method(), 16, [mess])
    assert score.false_fouls == []
    assert len(score.found) >= 4 * len(score.missed)


def test_a_row_of_broken_bulbs_that_reaches_the_next_seat_is_one_gift():
    score = played("jingle", 311, Method())
    assert [event for event in score.missed + score.invented if event["event"] in ("give-broken", "foul")] == []
