"""Holds what a family is told besides the moves against what happened: whose turn it is, and the reminders."""

import itertools
import math
from dataclasses import dataclass

from tests.benchmarks.scoring import in_time


@dataclass(frozen=True)
class Talk:
    turns: list
    """For each turn but the first and the last, how late it was shown. None if it was over by then."""
    undeserved: list


def talk(timeline, said, shown):
    """`shown` has the seat that the view named, with the time from which it did."""
    true = _spells((one["t"], one["seat"]) for one in timeline.remarks if one["event"] == "turn")
    spells = _spells(shown)
    turns = [_delay(turn, spells) for turn in true[1:-1] if turn[0] > 0 and turn[2]]
    earned = [one for one in (*timeline.remarks, *timeline.truth) if one["event"] in ("reminder", "foul")]
    personal = (one for one in said if one["event"] == "reminder" and one["seat"])
    return Talk(turns, [one for one in personal if not any(_is_for(one, true) for true in earned)])


def _spells(seats):
    """Since when and until when each was named."""
    changes = [next(same) for _, same in itertools.groupby(seats, lambda one: one[1])]
    return [(since, until, seat) for (since, seat), (until, _) in itertools.pairwise([*changes, (math.inf, None)])]


def _delay(turn, spells):
    began, ended, seat = turn
    during = (since for since, until, named in spells if named == seat and since < ended and until > began)
    return next((max(since - began, 0.0) for since in during), None)


def _is_for(said, true):
    alike = said["seat"] == true["seat"] if true["event"] == "foul" else said["text"] == true["text"]
    return alike and in_time(said, true)
