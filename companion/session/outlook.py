"""The part of a snapshot that follows from a game's lines alone."""

from dataclasses import replace
from pathlib import Path

from companion.contracts.events import Event
from companion.record.library import picture_path
from companion.record.lines import RecordedStep
from companion.session.match import Match
from companion.session.snapshot import Picture, Snapshot, StandingMove


def outlook(match: Match | None, record: Path | None) -> Snapshot:
    if match is None:
        return Snapshot()
    ledger = match.ledger
    moves = tuple(
        StandingMove(
            made.step.key,
            made.step.t,
            made.move,
            made.text,
            made.before,
            tuple(event.id for event in ledger.standing(made.step)),
            pictures_of(made.step, record),
        )
        for made in match.made
    )
    over = ledger.end is not None
    return Snapshot(
        game=ledger.game,
        setup=ledger.setup,
        view=replace(match.view, turn=None) if over else match.view,
        over=over,
        decided=ledger.finished,
        moves=moves,
        events=tuple(ledger.events),
        retracted=frozenset(ledger.retracted),
        foul=None if over else _standing_foul(match),
        pictures={event: move.pictures for move in moves if move.pictures for event in move.events},
        record=record,
        rules=match.rules,
        state=match.state,
    )


def pictures_of(step: RecordedStep, record: Path | None) -> tuple[Picture, ...]:
    if record is None:
        return ()
    return tuple(
        Picture(moment.capitalize(), picture_path(record, step.key, moment), step.focus) for moment in step.pictures
    )


def _standing_foul(match: Match) -> Event | None:
    """The latest foul, while it can be put right or nothing else has happened. An excused one hides those before it."""
    made = next((made for made in reversed(match.made) if made.outcome.fouls), None)
    if made is None or not (match.view.foul_open or made is match.made[-1]):
        return None
    return next((event for event in reversed(match.ledger.standing(made.step)) if event.event == "foul"), None)
