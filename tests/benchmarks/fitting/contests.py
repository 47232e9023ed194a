"""The stories that the referee held at moments of a game, each with its cost and how wrong it was."""

from functools import cache, reduce
from typing import NamedTuple

import numpy as np

from companion.referee.history import History
from companion.referee.referee import Referee
from companion.registry import all_games
from companion.session.session import Session
from tests.benchmarks.fitting.slopes import slope_of, sloping
from tests.benchmarks.scoring import EARLIEST_S, UNTIMED, VERDICTS, fouls, score

EVERY_S = 1.5
DUE_S = 2.0
"""How long after a move it is taken to be told. A story is not wrong for lacking one that is younger."""
VERDICT, FALSE_FOUL = 4, 12
"""How many other wrong events each is as bad as."""


class Contest(NamedTuple):
    """One entry for each story. All are against the best story, but for `wrongs`, which is against the truest."""

    costs: np.ndarray
    slopes: np.ndarray
    wrongs: np.ndarray


def contests(watched):
    """Those of a game in which some stories are truer than others."""
    timeline, found, due = watched.timeline, [], 0.0
    with sloping():
        session = Session(referee := Referee(all_games(), timeline.deck))
        for moment in watched.moments:
            session.step(moment)
            if referee._umpire and (now := moment[-1].t) >= due:
                due = now + EVERY_S
                found += _contest(referee._umpire._beam, timeline.truth, now)
    return found


def _contest(beam, truth, now):
    stories = [story for story in beam.stories if story.adrift is None]
    tellers = {story.history: story for story in reversed(stories)}
    if len(tellers) < 2:
        return []
    # The moves just before they part are scored too, or a story could repeat one of them for nothing.
    start = max(reduce(History.shared, tellers).length - 3, 0)
    since = min(story.deed(one).happened for story in tellers.values() for one in story.history.since(start))
    true = [event for event in truth if since - EARLIEST_S < event["t"] < now + EARLIEST_S]
    rulings = cache(lambda history: history.rules.apply(history.before.state, history.move).rulings)

    def wrong(story):
        moves = ((story.deed(one).happened + DUE_S, rulings(one)) for one in story.history.since(start))
        result = score(true, [{"t": t, "event": one.event, **one.fields} for t, said in moves for one in said])
        events = [*result.invented, *(event for event in result.missed if event["t"] < now - DUE_S)]
        weights = (VERDICT if event["event"] in VERDICTS else 1 for event in events if event["event"] not in UNTIMED)
        return sum(weights) + (FALSE_FOUL - VERDICT) * len(fouls(result.invented))

    wrongs = {history: wrong(story) for history, story in tellers.items()}
    if len(set(wrongs.values())) < 2:
        return []
    costs = [beam.doubt(story) - beam.doubt(stories[0]) for story in stories]
    excess = np.array([wrongs[story.history] for story in stories]) - min(wrongs.values())
    return [Contest(np.array(costs), np.array([slope_of(one) for one in costs], np.float32), excess)]
