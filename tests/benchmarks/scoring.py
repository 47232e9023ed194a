"""Compares what a referee said with what happened."""

from dataclasses import dataclass, field

from companion.simulator.stage import UNTOLD

UNTIMED = frozenset({"start", "end"})
VERDICTS = frozenset({"start", "set", "move", "foul", "win", "end"})
FAIR_FOUND, FAIR_QUESTIONS = 0.95, 2
EARLIEST_S, LATEST_S = 3.0, 20.0
"""An event counts as found when it is said from so long before it was complete on the table to so long after."""
CATCH_UP_S = 1.5
"""A move that ends this near a blackout may have been lost in it."""


@dataclass
class Score:
    found: list = field(default_factory=list)
    """Each true event that was said, with its delay."""
    missed: list = field(default_factory=list)
    invented: list = field(default_factory=list)
    questions: list = field(default_factory=list)
    retractions: int = 0
    withdrawn_fouls: int = 0
    right_winner: bool = False

    @property
    def clean(self):
        return not self.missed and not self.invented

    @property
    def fair(self):
        """What the players notice: every verdict is right and stands, little else is wrong, and little is asked."""
        true = len(self.found) + len(self.missed)
        close = len(self.found) >= FAIR_FOUND * true and len(self.invented) <= (1 - FAIR_FOUND) * true
        wrong_verdict = any(event["event"] in VERDICTS for event in self.missed + self.invented)
        return close and len(self.questions) <= FAIR_QUESTIONS and not wrong_verdict and not self.withdrawn_fouls

    @property
    def right_result(self):
        """The scores are right as well as the winner."""
        return all(event["event"] != "end" for event in self.missed + self.invented)

    @property
    def false_fouls(self):
        return fouls(self.invented)


def fouls(events):
    return [event for event in events if event["event"] == "foul"]


def score(truth, said, blackout=None):
    """What was said and later retracted still counts as said.

    What happened in a blackout need not be found, and is not invented if it is. No foul is excused in that way.
    """
    result = Score(questions=[event for event in said if event["event"] == "question"])
    result.invented = [event for event in said if event["event"] not in UNTOLD | {"retract"}]
    retractions = [event["ids"] for event in said if event["event"] == "retract"]
    result.retractions = len(retractions)
    result.withdrawn_fouls = sum(any(foul["id"] in ids for ids in retractions) for foul in fouls(said))
    # A field that the truth leaves out may be anything, so an event with no card must not take another's match.
    for true in sorted(truth, key=lambda event: "card" not in event):
        unseen = blackout and blackout[0] - CATCH_UP_S < true["t"] < blackout[1] + CATCH_UP_S
        match = next((event for event in result.invented if _tells(event, true)), None)
        if match:
            result.invented.remove(match)
            result.found.append((true, match["t"] - true["t"]))
        elif not unseen or true["event"] in UNTIMED:
            result.missed.append(true)
    result.right_winner = _winners(truth) == _winners(said)
    return result


def in_time(event, true):
    return true["event"] in UNTIMED or -EARLIEST_S <= event["t"] - true["t"] <= LATEST_S


def _tells(event, true):
    if event["event"] != true["event"]:
        return False
    return in_time(event, true) and all(event.get(name) == true[name] for name in true.keys() - {"t"})


def _winners(events):
    return [event["winner"] for event in events if event["event"] == "end"]
