"""Something true and nice to say about each player."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from companion.contracts.feats import Feat
from companion.record.ledger import Ledger
from companion.text import folded


def praise(ledgers: Sequence[Ledger]) -> dict[str, str]:
    """By folded name, words to follow the name. Each gets a feat of their own where there are enough to go round."""
    counts = _counts(ledgers)
    proudest_first = list(dict.fromkeys(feat for ledger in ledgers for feat in ledger.game.feats))
    claims = sorted(
        (count < max(counts[feat].values()), proudest_first.index(feat), -count, person)
        for feat in counts
        for person, count in counts[feat].items()
    )
    told: dict[str, str] = {}
    taken: set[Feat] = set()
    for sharing in (False, True):
        for _, index, _, person in claims:
            feat = proudest_first[index]
            if person not in told and (sharing or feat not in taken):
                taken.add(feat)
                count, *others = counts[feat][person], *(n for one, n in counts[feat].items() if one != person)
                told[person] = feat.told(count) + (", more than anyone" if count > max(others, default=1) else "")
    return told


def _counts(ledgers: Sequence[Ledger]) -> dict[Feat, Counter[str]]:
    counts: defaultdict[Feat, Counter[str]] = defaultdict(Counter)
    for ledger in ledgers:
        feats = {feat.event: feat for feat in ledger.game.feats}
        standing = [event for event in ledger.events if event.id not in ledger.retracted]
        fouled = [event.fields.get("move") for event in standing if event.event == "foul"]
        for event in standing:
            seat = event.fields.get("seat")
            if event.event in feats and event.id not in fouled and seat in ledger.setup.seats:
                counts[feats[event.event]][folded(ledger.setup.name(seat))] += 1
    return counts
