"""Made-up evidence has known errors, so the audit and it check each other."""

from dataclasses import fields

import pytest

from companion.referee.sensor import SENSOR
from companion.simulator.errors import AT_A_TENTH
from companion.simulator.evidence import make_up
from companion.simulator.play import play
from tests.benchmarks.audit import Tally, audit
from tests.benchmarks.evidence import KINDS, counted
from tests.benchmarks.games import family_seeded


def tallied(drop, seeds):
    tally = Tally()
    for seed in seeds:
        timeline = play(*family_seeded(seed))
        audit(timeline, make_up(timeline, drop), tally)
    return tally


def test_faultless_evidence_has_next_to_nothing_missed_or_false():
    tally = tallied(0, (0, 1))
    for name in (f"{kind} {what}" for kind in KINDS for what in ("missed", "false")):
        hits, chances = counted(tally, name)
        assert hits <= (0.1 if name == "Carried missed" else 0.02) * chances, name
    assert counted(tally, "Reached missed")[1] > 300


def test_the_errors_that_were_put_in_are_counted_again():
    tally = tallied(0.1, (0, 1, 5, 8))
    for name in ("unread", "visit_false", "stirred_lost", "carried_lost", "by_untold", "hand_split"):
        hits, chances = counted(tally, name)
        assert hits / chances == pytest.approx(getattr(AT_A_TENTH, name), abs=0.07), name
        assert hits > 0


def test_every_probability_of_the_sensor_model_is_counted():
    tally = tallied(0.1, (0,))
    assert [field.name for field in fields(SENSOR) if not counted(tally, field.name)[1]] == []
