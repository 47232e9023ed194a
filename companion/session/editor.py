"""Turns what people ask for into edits of the standing moves, or refuses."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.record.lines import RecordedStep, Splice
from companion.session.commands import Refused
from companion.session.match import Match


def rewrite(match: Match, at: int, remove: int, insert: Sequence[RecordedStep]) -> tuple[Splice, int]:
    """Put `insert` in place of some moves. Later moves that can then not have happened go too; gives their count."""
    later = match.ledger.steps[at + remove :]
    made = list(match.make(match.state_before(at), [*insert, *later]))[len(insert) :]
    impossible = [index for index, one in enumerate(made) if not one.possible]
    touched = made[: impossible[-1] + 1] if impossible else []
    kept = [one.step for one in touched if one.possible]
    return Splice(at, remove + len(touched), (*insert, *kept)), len(impossible)


def dismissal(match: Match, event_id: int) -> Splice | None:
    """None if no such foul stands."""
    ledger = match.ledger
    for at, step in enumerate(ledger.steps):
        for event in ledger.standing(step):
            if event.id == event_id and event.event == "foul":
                fouls = tuple(foul for foul in step.fouls if foul != (event.fields["seat"], event.fields["rule"]))
                return Splice(at, 1, (replace(step, fouls=fouls),))
    return None


def latest(splices: Sequence[Splice], verb: str) -> Splice:
    if not splices:
        raise Refused(f"There is nothing to {verb}.")
    return splices[-1]


def position(at: int, count: int) -> int:
    if not 0 <= at < count:
        raise Refused("That move is no longer in the game.")
    return at
