"""Holds evidence against what really happened on the simulated table, with no referee."""

from tests.benchmarks.audit.hands import HandAudit
from tests.benchmarks.audit.places import PlaceAudit
from tests.benchmarks.audit.testimony import Tally, Testimony

__all__ = ["Tally", "audit"]


def audit(timeline, clues, tally):
    """Adds one game to a tally."""
    tally.faults.clear()
    told = Testimony(timeline, clues)
    PlaceAudit(told, tally).run()
    HandAudit(told, tally).run()
