"""Writes down what happens in a game, and gives each event its id."""

from collections.abc import Hashable, Mapping, Sequence
from datetime import UTC, datetime
from itertools import count
from typing import Any

from msgspec.structs import replace

from companion.contracts.events import EVENTS_FORMAT, Event
from companion.contracts.game import Games, game_with_id
from companion.contracts.rulebook import Move, Setup
from companion.record.archive import Archive
from companion.record.ledger import Ledger
from companion.record.lines import Change, Direction, End, Line, RecordedStep, Remark, Splice, Start, Why
from companion.record.reader import Record
from companion.record.renaming import renaming
from companion.referee.calls import Layout
from companion.session.announcer import Announcer, retraction
from companion.session.favours import Favours, seats_of
from companion.session.match import Match, playable
from companion.text import listed


class Clerk:
    """Every line is in the archive before its events are handed back."""

    def __init__(self, games: Games, archive: Archive | None, favours: Favours) -> None:
        self.t = 0.0
        self.match: Match | None = None
        self.lines: list[Line] = []
        self.typed: dict[str, Any] | None = None
        """The command being carried out, until a line has taken it."""
        self._games, self._archive, self.favours = games, archive, favours
        self._ids, self._keys = count(1), count(1)

    @property
    def playing(self) -> Match | None:
        return self.match if self.match and self.match.ledger.end is None else None

    def begin(self, setup: Setup) -> None:
        self.end("new-game")
        game = game_with_id(setup.deck.game, self._games)
        rules = game.rules(setup)
        view = rules.view(rules.start())
        fields: dict[str, Any] = {"format": EVENTS_FORMAT, "game": game.id, "seats": list(setup.seats)}
        text = f"{listed([setup.name(seat) for seat in setup.seats])} are playing {game.title}."
        if changes := game.house.in_words(setup.house, setup.allowed):
            text += f" House rules: {'; '.join(changes)}."
        fields |= {"house": dict(setup.house)} if setup.house else {}
        fields |= {"allowed": sorted(setup.allowed)} if setup.allowed else {}
        start = Start(
            t=self.t,
            events=(Event(next(self._ids), self.t, "start", fields, text),),
            started=datetime.now(UTC),
            deck=setup.deck,
            seats=setup.seats,
            names=dict(setup.names),
            scores=dict(view.scores),
            score_name=view.score_name,
            gentle=self.favours.gentle,
            gentle_for=seats_of(self.favours.gentle_for, setup),
            house=dict(setup.house),
            allowed=tuple(sorted(setup.allowed)),
        )
        self.match = None
        self._write(start)
        self.match = Match(Ledger(start, self._games))

    def resume(self, record: Record) -> Match:
        """Take up a record's last game. If it had stopped, its `end` no longer holds."""
        ledger = record.games[-1]
        self.match = playable(ledger, record.path)
        self.t = ledger.t
        self._ids = count(record.next_id)
        keys = (step.key for line in record.lines if isinstance(line, Change) for step in line.splice.insert)
        self._keys = count(max(keys, default=0) + 1)
        if ledger.end:
            retract = retraction(next(self._ids), self.t, ledger.end.events, "The game goes on.")
            self._write(Remark(t=self.t, events=(retract,)))
        return self.match

    def steps(self, match: Match, state: Hashable, moves: Sequence[Move], excused: bool) -> list[RecordedStep]:
        """New moves as a record holds them, each with the fouls to call. Raises `ImpossibleMove`."""
        steps = []
        for move in moves:
            step = match.stored(next(self._keys), self.t, move)
            outcome = match.rules.apply(state, move)
            fouls = [(foul.fields["seat"], foul.fields["rule"]) for foul in outcome.fouls if not excused]
            steps.append(replace(step, fouls=tuple(foul for foul in fouls if not self._spares(match, *foul))))
            state = outcome.state
        return steps

    def change(
        self,
        match: Match,
        splice: Splice,
        fresh: Mapping[int, bool] | None = None,
        *,
        direction: Direction = "do",
        layout: Layout | None = None,
    ) -> None:
        """`fresh` has the key of each move in the splice that was never made before, and whether it is excused."""
        announcer = Announcer(match, splice, fresh or {}, revising=direction == "revise")
        view = match.rules.view(announcer.state)
        rounded = {name: (float(round(x)), float(round(y))) for name, (x, y) in (layout or {}).items()}
        self._write(
            Change(
                t=self.t,
                events=tuple(announcer.events(self._ids, self.t)),
                splice=splice,
                direction=direction,
                rehomed=announcer.rehomed,
                scores=dict(view.scores),
                winner=view.winner,
                layout=None if layout is None or rounded == match.ledger.layout else rounded,
            )
        )

    def say(self, event: str, fields: Mapping[str, Any], text: str) -> None:
        self._write(Remark(t=self.t, events=(Event(next(self._ids), self.t, event, fields, text),)))

    def rename(self, match: Match, seat: int, name: str) -> None:
        """Raises `InputError`."""
        setup = match.ledger.setup
        line = renaming(setup, seat, name, next(self._ids), self.t)
        self.favours = self.favours.renamed(setup.name(seat), line.name)
        self._write(line)

    def note_typed(self) -> None:
        """Record a command that led to no other line."""
        if self.typed:
            self._write(Remark(t=self.t))

    def end(self, why: Why, leaders: Sequence[int] = ()) -> None:
        """Close the game, if one is on. The `leaders` share the win unless someone has won by the rules."""
        if not (match := self.playing):
            return
        ledger = match.ledger
        winners = ledger.winners or tuple(leaders)
        verb = "wins" if len(winners) == 1 else "shares the win"
        events = [
            Event(next(self._ids), self.t, "win", {"seat": seat}, f"{ledger.setup.name(seat)} {verb}!")
            for seat in (() if ledger.winners else winners)
        ]
        events.append(ledger.end_event(next(self._ids), self.t, winners, why))
        self._write(End(t=self.t, events=tuple(events), why=why, winners=winners))

    def _spares(self, match: Match, seat: int, rule: str) -> bool:
        setup, favours = match.ledger.setup, self.favours
        if rule in match.rules.TURN_ORDER_FOULS and (favours.gentle or seat in seats_of(favours.gentle_for, setup)):
            return True
        return rule in setup.allowed

    def _write(self, line: Line) -> None:
        if self.typed:
            line, self.typed = replace(line, typed=self.typed), None
        if self._archive:
            self._archive.add(line)
        if self.match:
            self.match.add(line)
        self.lines.append(line)
