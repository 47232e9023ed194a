"""A game as a report tells it. It is read from the events as they were announced, and judges nothing."""

from dataclasses import dataclass
from pathlib import Path

from companion.contracts.events import Event
from companion.record.ledger import Ledger
from companion.record.library import picture_path
from companion.record.lines import RecordedStep

UNTOLD = frozenset({"retract", "turn"})
"""Events that the timeline shows in another way, or that would only be noise in it."""


@dataclass(frozen=True)
class Figure:
    caption: str
    path: Path


@dataclass(frozen=True)
class Entry:
    event: Event
    seat: int | None
    retracted: bool
    figures: tuple[Figure, ...]


@dataclass(frozen=True)
class Foul:
    entry: Entry
    fate: str


@dataclass(frozen=True)
class Standing:
    seat: int
    name: str
    score: int | None
    won: bool
    fouls: int


@dataclass(frozen=True)
class Account:
    ledger: Ledger
    standings: tuple[Standing, ...]
    fouls: tuple[Foul, ...]
    timeline: tuple[Entry, ...]
    last_figure: Figure | None


def tell_account(ledger: Ledger, record: Path) -> Account:
    steps = {step.key: step for splice in (*ledger.undos, *ledger.redos) for step in splice.insert}
    steps |= {step.key: step for step in ledger.steps}
    timeline: list[Entry] = []
    for event in ledger.events:
        if event.event not in UNTOLD and event.text:
            # A move's picture goes with the first thing said of it, and with each of its fouls.
            follows = bool(timeline) and timeline[-1].event.step == event.step and event.event != "foul"
            figures = () if follows or event.step is None else _figures(steps.get(event.step), record)
            seat = next((seat for seat in ledger.setup.seats if seat == event.fields.get("seat")), None)
            timeline.append(Entry(event, seat, event.id in ledger.retracted, figures))
    put_back = [one.event.fields.get("foul") for one in timeline if one.event.event == "put-back" and not one.retracted]
    fouls = tuple(
        Foul(entry, "Withdrawn" if entry.retracted else "Put back" if entry.event.id in put_back else "")
        for entry in timeline
        if entry.event.event == "foul"
    )
    standings = tuple(
        Standing(
            seat,
            ledger.setup.name(seat),
            ledger.scores.get(seat),
            seat in ledger.winners,
            sum(foul.entry.seat == seat and not foul.entry.retracted for foul in fouls),
        )
        for seat in ledger.setup.seats
    )
    last = next((figures[-1] for step in reversed(ledger.steps) if (figures := _figures(step, record))), None)
    return Account(ledger, standings, fouls, tuple(timeline), last)


def _figures(step: RecordedStep | None, record: Path) -> tuple[Figure, ...]:
    if step is None:
        return ()
    return tuple(Figure(moment.capitalize(), picture_path(record, step.key, moment)) for moment in step.pictures)
