"""What may be tapped just now. A tap shows a ticket, which is void once what it was issued for has changed."""

import secrets
from collections.abc import Iterator

from companion.contracts.events import Event
from companion.session import commands
from companion.session.commands import Command
from companion.session.snapshot import Snapshot


class Tickets:
    def __init__(self) -> None:
        self._issued: dict[str, tuple[str, Command, object]] = {}

    def issue(self, snapshot: Snapshot, foul: Event | None) -> dict[str, str]:
        """A ticket for each button that works, by its name. `foul` is the one on show."""
        before, self._issued = self._issued, {}
        for name, command, subject in _offers(snapshot, foul):
            same = name in before and before[name][1:] == (command, subject)
            self._issued[name] = before[name] if same else (secrets.token_hex(8), command, subject)
        return {name: ticket for name, (ticket, _, _) in self._issued.items()}

    def command(self, ticket: str) -> Command | None:
        return next((command for issued, command, _ in self._issued.values() if issued == ticket), None)


def _offers(snapshot: Snapshot, foul: Event | None) -> Iterator[tuple[str, Command, object]]:
    """Each with what it is about."""
    if snapshot.can_pause:
        yield "resume" if snapshot.paused else "pause", commands.Pause(not snapshot.paused), None
    if (question := snapshot.question) and not snapshot.read_only:
        for index in range(len(question.answers)):
            yield f"answer-{index}", commands.Reply(index), question
    if snapshot.read_only or snapshot.view is None:
        return
    game = ([(move.key, move.move) for move in snapshot.moves[-1:]], len(snapshot.moves), snapshot.events[-1:])
    if snapshot.progress is None:
        yield "rematch", commands.Rematch(), (snapshot.events[:1], snapshot.over, snapshot.view.winner)
    if snapshot.over:
        return
    if snapshot.moves:
        yield "undo", commands.Undo(), game
    if snapshot.has_turn_to_end:
        yield "end-turn", commands.EndTurn(), game
    if snapshot.lost:
        yield "adopt", commands.AdoptTable(), None
    if foul:
        yield "fine", commands.DismissFoul(foul.id), None
