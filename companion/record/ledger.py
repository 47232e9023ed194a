"""One game, folded from its lines. It needs no rules, so it comes out the same in every release."""

import dataclasses
from collections import defaultdict
from collections.abc import Mapping, Sequence

from companion.contracts.events import Event
from companion.contracts.game import Games
from companion.record.lines import Change, Line, RecordedStep, Splice, Start, Why
from companion.record.scorecard import Scorecard, win_sentence
from vision.evidence import Point


class Ledger(Scorecard):
    """The scorecard with every move and event. Raises `ValueError` for a line that does not follow from the others."""

    def __init__(self, start: Start, games: Games) -> None:
        super().__init__(start, games)
        self.t = start.t
        self.steps: list[RecordedStep] = []
        """The standing moves."""
        self.events: list[Event] = list(start.events)
        self.undos: list[Splice] = []
        self.redos: list[Splice] = []
        self.layout: dict[str, Point] = {}
        self._by_step: defaultdict[int | None, list[Event]] = defaultdict(list)
        self._homed: dict[int, Event] = {}
        """By id, each event of a move, with the key of the move that it now follows from."""

    def add(self, line: Line) -> None:
        self.t = max(self.t, line.t)
        if isinstance(line, Change):
            self._change(line)
        super().add(line)
        for event in line.events:
            self.events.append(event)
            if event.step is not None:
                self._home(event)

    def standing(self, step: RecordedStep) -> list[Event]:
        """A move's events that have not been retracted."""
        return [event for event in self._by_step.get(step.key, ()) if event.id not in self.retracted]

    def end_event(self, event_id: int, t: float, winners: Sequence[int], why: Why = "stopped") -> Event:
        fields = {
            "winner": winners[0] if len(winners) == 1 else None,
            "scores": {str(seat): score for seat, score in sorted(self.scores.items())},
        }
        scores = ", ".join(f"{self.setup.name(seat)} {score}" for seat, score in self.scores.items())
        opening = win_sentence(self.setup, winners) if winners else "The game stops with no winner."
        if why == "abandoned":
            opening = "The game is abandoned, and counts for nobody."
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


def _undos(at: int, count: int) -> list[Splice]:
    """What adding moves one at a time leaves on the undo stack."""
    return [Splice(position, 1) for position in range(at, at + count)]
