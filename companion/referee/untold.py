"""How a story's moves differ from those that were announced, and what it would cost to change over."""

from collections import Counter
from typing import NamedTuple

from companion.referee.history import Claim, History

RETRACTION = 3.0
"""By how much a story must beat those that hold all that was announced. Twice as much if it lacks a verdict."""
UNHEARD = 0.1
"""The share of that for a story that differs only in what had no event. It only keeps the record from churning."""
SLIPPED_IN = {False: 0.6, True: 1.2}
"""And for one that puts a move, or a verdict, before what was announced."""


class Untold(NamedTuple):
    taken_back: float
    """What it costs to take back all that it lacks."""
    retraction: float
    """The same, or to slip in what it has before that, if this costs more."""
    lacks: Counter[Claim]
    """What has been said that it would not say."""
    claims: Counter[Claim]
    """What it would say that has not been said."""
    verdicts: frozenset[Claim]
    cheers: int
    """How many of its moves have something to cheer, of those that come after all that was announced."""


def compare(history: History, told: History) -> Untold:
    shared, retold = history.shared(told), history.retelling(told)
    own = history.since(shared.length)
    claims = Counter(claim for one in own for claim in one.claims)
    said = Counter(claim for one in told.since(shared.length) for claim in one.claims)
    lacks = said - claims
    weights = (2.0 if claim.verdict else 1.0 if claim.event else 0.0 for claim in lacks)
    taken_back = max((UNHEARD * (shared is not told), *weights))
    slipped_in = (claim for one in retold for claim in one.claims if claim.event and claim not in said)
    retraction = max((taken_back, *(SLIPPED_IN[claim.verdict] for claim in slipped_in)))
    news = claims - said
    verdicts = frozenset(claim for claim in news if claim.verdict)
    cheers = sum(any(claim.is_cheer for claim in one.claims) for one in own[len(retold) :])
    return Untold(RETRACTION * taken_back, RETRACTION * retraction, lacks, news, verdicts, cheers)
