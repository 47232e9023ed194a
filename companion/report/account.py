"""A game as a report tells it. It is read from the events as they were announced, and judges nothing."""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from companion.contracts.events import Event
from companion.record.ledger import Ledger
from companion.record.library import picture_path
from companion.record.lines import RecordedStep
from companion.report.praise import praise
from companion.text import folded

UNTOLD = frozenset({"retract", "turn", "rename"})
"""Events that the timeline shows in another way, or that would only be noise in it."""


@dataclass(frozen=True)
class Photo:
    caption: str
    path: Path


@dataclass(frozen=True)
class Entry:
    event: Event
    seat: int | None
    retracted: bool
    figures: tuple[Photo, ...]


@dataclass(frozen=True)
class Foul:
    entry: Entry
    words: str
    fate: str


@dataclass(frozen=True)
class Player:
    seat: int
    name: str
    score: int | None
    won: bool
    praise: str


@dataclass(frozen=True)
class Account:
    ledger: Ledger
    players: tuple[Player, ...]
    fouls: tuple[Foul, ...]
    timeline: tuple[Entry, ...]
    last_figure: Photo | None
    """Never that of a foul."""

    @property
    def started(self) -> datetime:
        """In local time."""
        return self.ledger.start.started.astimezone()

    @property
    def house_rules(self) -> str:
        return "; ".join(self.ledger.game.house.in_words(self.ledger.setup.house, self.ledger.setup.allowed))

    @property
    def scores(self) -> str:
        each = (f"{player.name} {'?' if player.score is None else player.score}" for player in self.players)
        return f"{self.ledger.start.score_name.capitalize()}: {', '.join(each)}."


def tell_account(ledger: Ledger, record: Path) -> Account:
    steps = {step.key: step for splice in (*ledger.undos, *ledger.redos) for step in splice.insert}
    steps |= {step.key: step for step in ledger.steps}
    timeline: list[Entry] = []
    for event in _under_new_names(ledger):
        if event.event not in UNTOLD and event.text:
            # A move's picture goes with the first thing said of it, and with each of its fouls.
            follows = bool(timeline) and timeline[-1].event.step == event.step and event.event != "foul"
            figures = () if follows or event.step is None else _figures(steps.get(event.step), record)
            seat = next((seat for seat in ledger.setup.seats if seat == event.fields.get("seat")), None)
            timeline.append(Entry(event, seat, event.id in ledger.retracted, figures))
    put_back = [one.event.fields.get("foul") for one in timeline if one.event.event == "put-back" and not one.retracted]
    fouls = tuple(
        Foul(
            entry,
            ledger.game.house.fouls.get(str(entry.event.fields.get("rule")), ""),
            "Withdrawn" if entry.retracted else "Put back" if entry.event.id in put_back else "",
        )
        for entry in timeline
        if entry.event.event == "foul"
    )
    nice = praise([ledger])
    players = tuple(
        Player(
            seat,
            ledger.setup.name(seat),
            ledger.scores.get(seat),
            seat in ledger.winners,
            nice.get(folded(ledger.setup.name(seat)), ""),
        )
        for seat in ledger.setup.seats
    )
    last = next(
        (figures[-1] for step in reversed(ledger.steps) if not step.fouls and (figures := _figures(step, record))), None
    )
    return Account(ledger, players, fouls, tuple(timeline), last)


def _under_new_names(ledger: Ledger) -> list[Event]:
    """The events, as they would have been said had everyone had their last name from the start."""
    first = replace(ledger.setup, names=ledger.start.names)
    seats = {first.name(seat): seat for seat in first.seats}
    events = []
    for event in ledger.events:
        if event.event == "rename":
            seats = {name: seat for name, seat in seats.items() if seat != event.fields.get("seat")}
            seats |= {str(event.fields.get("name")): seat for seat in first.seats if seat == event.fields.get("seat")}
        events.append(
            replace(event, text=_retold(event.text, seats, ledger), remedy=_retold(event.remedy, seats, ledger))
        )
    return events


def _retold(text: str, seats: dict[str, int], ledger: Ledger) -> str:
    names = "|".join(map(re.escape, sorted(seats, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda name: ledger.setup.name(seats[name[0]]), text)


def _figures(step: RecordedStep | None, record: Path) -> tuple[Photo, ...]:
    if step is None:
        return ()
    return tuple(Photo(moment.capitalize(), picture_path(record, step.key, moment)) for moment in step.pictures)
