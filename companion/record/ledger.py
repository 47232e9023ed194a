"""One game, folded from its lines. It needs no rules, so it comes out the same in every release."""

import dataclasses
from collections import defaultdict
from collections.abc import Mapping, Sequence

from companion.contracts.events import Event
from companion.contracts.game import Games, game_with_id
from companion.contracts.rulebook import Setup
from companion.record.lines import Change, End, Line, RecordedStep, Splice, Start
from companion.text import listed
from markers.numbers import SEATS
from vision.evidence import Point


class Ledger:
    """Raises `ValueError` for a line that does not follow from those before it."""

    def __init__(self, start: Start, games: Games) -> None:
        if not start.seats or len(set(start.seats) & set(SEATS)) != len(start.seats):
            raise ValueError("these are not the seats of a table")
        self.start = start
        self.game = game_with_id(start.deck.game, games)
        self.setup = Setup(start.deck, start.seats, start.names)
        self.t = start.t
        self.steps: list[RecordedStep] = []
        """The standing moves."""
        self.events: list[Event] = list(start.events)
        self.retracted: set[int] = set()
        self.undos: list[Splice] = []
        self.redos: list[Splice] = []
        self.layout: dict[str, Point] = {}
        self.scores = start.scores
        self.end: End | None = None
        self._winner: int | None = None
        self._by_step: defaultdict[int | None, list[Event]] = defaultdict(list)
        self._homed: dict[int, Event] = {}
        """By id, each event of a move, with the key of the move that it now follows from."""

    def add(self, line: Line) -> None:
        self.t = max(self.t, line.t)
        if isinstance(line, Change):
            self._change(line)
        elif isinstance(line, End):
            self.end = line
        for event in line.events:
            self.events.append(event)
            if event.step is not None:
                self._home(event)
            if event.event == "retract":
                self._retract(event.fields.get("ids"))

    def standing(self, step: RecordedStep) -> list[Event]:
        """A move's events that have not been retracted."""
        return [event for event in self._by_step.get(step.key, ()) if event.id not in self.retracted]

    @property
    def winners(self) -> tuple[int, ...]:
        if self.end:
            return self.end.winners
        return () if self._winner is None else (self._winner,)

    @property
    def finished(self) -> bool:
        """Nothing is left to resume. A game that merely stopped is not finished."""
        return bool(self.winners) or (self.end is not None and self.end.why != "stopped")

    @property
    def result(self) -> str:
        if self.winners:
            return win_sentence(self.setup, self.winners)
        return "Ended with no winner." if self.finished else "Unfinished."

    def end_event(self, event_id: int, t: float, winners: Sequence[int]) -> Event:
        fields = {
            "winner": winners[0] if len(winners) == 1 else None,
            "scores": {str(seat): score for seat, score in sorted(self.scores.items())},
        }
        scores = ", ".join(f"{self.setup.name(seat)} {score}" for seat, score in self.scores.items())
        opening = win_sentence(self.setup, winners) if winners else "The game stops with no winner."
        return Event(event_id, t, "end", fields, f"{opening} {self.start.score_name.capitalize()}: {scores}.")

    def _change(self, line: Change) -> None:
        splice = line.splice
        span = slice(splice.at, splice.at + splice.remove)
        if span.stop > len(self.steps):
            raise ValueError("it changes a move that is not there")
        inverse = Splice(splice.at, len(splice.insert), tuple(self.steps[span]))
        if line.direction == "revise":
            self._revise_undos(splice)
            self._rehome(line.rehomed)
        elif line.direction == "do":
            self.redos.clear()
            self.undos.append(inverse)
        else:
            taken, given = (self.undos, self.redos) if line.direction == "undo" else (self.redos, self.undos)
            if not taken or taken.pop() != splice:
                raise ValueError(f"there is no such change to {line.direction}")
            given.append(inverse)
        self.steps[span] = splice.insert
        self.scores, self._winner = line.scores, line.winner
        if line.layout is not None:
            self.layout = {name: Point(*at) for name, at in line.layout.items()}

    def _revise_undos(self, splice: Splice) -> None:
        """As if the camera had given the new moves in the first place: Undo takes them back one by one, the last first.

        The redos need no change. They all come from before the moves that may be revised, and lie in front of them.
        """
        kept = len(self.undos) - splice.remove
        if (
            kept < 0
            or splice.at + splice.remove != len(self.steps)
            or self.undos[kept:] != _undos(splice.at, splice.remove)
        ):
            raise ValueError("it revises moves that are not the last ones seen")
        self.undos[kept:] = _undos(splice.at, len(splice.insert))

    def _rehome(self, keys: Mapping[int, int]) -> None:
        for event_id, key in keys.items():
            if event := self._homed.get(event_id):
                self._by_step[event.step].remove(event)
                self._home(dataclasses.replace(event, step=key))

    def _home(self, event: Event) -> None:
        self._homed[event.id] = event
        self._by_step[event.step].append(event)

    def _retract(self, ids: object) -> None:
        if not isinstance(ids, list) or not all(isinstance(one, int) for one in ids):
            raise ValueError("it does not say which events it retracts")
        self.retracted.update(ids)
        if self.end and any(event.id in ids for event in self.end.events):
            self.end = None


def _undos(at: int, count: int) -> list[Splice]:
    """What adding moves one at a time leaves on the undo stack."""
    return [Splice(position, 1) for position in range(at, at + count)]


def win_sentence(setup: Setup, winners: Sequence[int]) -> str:
    names = listed([setup.name(seat) for seat in winners])
    return f"{names} won." if len(winners) == 1 else f"{names} shared the win."
