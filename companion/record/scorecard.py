"""Who played a game, by which rules, and how it stands."""

from collections.abc import Sequence
from dataclasses import replace

from companion.contracts.game import Games, game_with_id
from companion.contracts.rulebook import Setup
from companion.record.lines import Change, End, Line, Rename, Start
from companion.text import listed
from markers.numbers import SEATS


class Scorecard:
    """Raises `ValueError` for a line that makes no sense."""

    def __init__(self, start: Start, games: Games) -> None:
        if not start.seats or len(set(start.seats) & set(SEATS)) != len(start.seats):
            raise ValueError("these are not the seats of a table")
        self.start = start
        self.game = game_with_id(start.deck.game, games)
        if not all(start.house[rule.name] in rule.values for rule in self.game.house.rules if rule.name in start.house):
            raise ValueError("a house rule is out of range")
        self.setup = Setup(start.deck, start.seats, start.names, start.house, frozenset(start.allowed))
        self.scores = start.scores
        self.end: End | None = None
        self.retracted: set[int] = set()
        self._winner: int | None = None

    def add(self, line: Line) -> None:
        match line:
            case Change():
                self.score(line.scores, line.winner)
            case Rename():
                self.setup = replace(self.setup, names={**self.setup.names, line.seat: line.name})
            case End():
                self.end = line
        for event in line.events:
            if event.event == "retract":
                self._retract(event.fields.get("ids"))

    def score(self, scores: dict[int, int], winner: int | None) -> None:
        self.scores, self._winner = scores, winner

    @property
    def winners(self) -> tuple[int, ...]:
        if self.end:
            return self.end.winners
        return () if self._winner is None else (self._winner,)

    @property
    def finished(self) -> bool:
        """Nothing is left to resume. A game that merely stopped, or was left for a rematch, is not finished."""
        if self.winners or self.end is None:
            return bool(self.winners)
        return self.end.why != "stopped" and (self.end.typed or {}).get("command") != "rematch"

    @property
    def result(self) -> str:
        if self.winners:
            return win_sentence(self.setup, self.winners)
        if self.end and self.end.why == "abandoned":
            return "Abandoned."
        return "Ended with no winner." if self.finished else "Unfinished."

    def _retract(self, ids: object) -> None:
        if not isinstance(ids, list) or not all(isinstance(one, int) for one in ids):
            raise ValueError("it does not say which events it retracts")
        self.retracted.update(ids)
        if self.end and any(event.id in ids for event in self.end.events):
            self.end = None


def win_sentence(setup: Setup, winners: Sequence[int]) -> str:
    names = listed([setup.name(seat) for seat in winners])
    return f"{names} won." if len(winners) == 1 else f"{names} shared the win."
