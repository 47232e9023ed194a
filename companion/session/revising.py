"""Which of the moves in a revision are ones that the record already has."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from companion.record.lines import RecordedStep
from companion.session.announcer import own_ruling, still_true
from companion.session.match import Made

SAME_MOMENT_S = 2.0
"""Two moves of a kind that differ, and happened this close together, are one move read in two ways. Raising it may give
a move the pictures of another."""


@dataclass(frozen=True)
class Counterpart:
    old: Made
    survives: bool
    """What was said of it is still true. Otherwise it is corrected."""

    def step_for(self, new: Made) -> RecordedStep:
        """The new move under the old key, time and pictures. A foul that has lapsed is gone for good."""
        earned = {(foul.fields["seat"], foul.fields["rule"]) for foul in new.outcome.fouls}
        fouls = [foul for foul in self.old.step.fouls if foul in earned]
        if not self.survives:
            fouls += [foul for foul in new.step.fouls if foul not in fouls]
        return replace(self.old.step, fields=new.step.fields, fouls=tuple(fouls))


def counterparts(
    old: Sequence[Made], old_times: Sequence[float], new: Sequence[Made], new_times: Sequence[float]
) -> dict[int, Counterpart]:
    """By position in `new`. Order counts for little, since moves that overlapped may have changed places."""
    ranked = []
    for was, (before, then) in enumerate(zip(old, old_times, strict=True)):
        for now, (after, when) in enumerate(zip(new, new_times, strict=True)):
            if before.step.move == after.step.move:
                survives, apart = _survives(before, after), abs(when - then)
                if survives or apart <= SAME_MOMENT_S:
                    ranked.append((not survives, apart, before.move != after.move, abs(now - was), was, now))
    pairs: dict[int, Counterpart] = {}
    taken = set()
    for corrected, *_, was, now in sorted(ranked):
        if was not in taken and now not in pairs:
            taken.add(was)
            pairs[now] = Counterpart(old[was], not corrected)
    return pairs


def _survives(old: Made, new: Made) -> bool:
    """It is the same move, or differs only in what was unread or went unsaid."""
    said, due = own_ruling(old), own_ruling(new)
    return old.move == new.move or (said is not None and due is not None and still_true(said, due))
