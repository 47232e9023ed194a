"""What every screen holds up: one highlight, and the notices. What passes stays for long enough to be noticed."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from companion.contracts.events import Event
from companion.session.snapshot import Snapshot

LINGER_S = {"foul": 8.0, "reminder": 8.0, "cheer": 3.5}
"""How long each stays up at least. Raising a foul's or a cheer's keeps the turn from the headline for longer."""


@dataclass(frozen=True, slots=True)
class Highlight:
    mood: Literal["paused", "lost", "waiting", "foul", "over", "cheer", "turn"]
    seats: tuple[int, ...] = ()
    """Whom it is about: when the game is over, the winners."""
    event: Event | None = None
    """The foul or the cheer."""


class Spotlight:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._snapshot = Snapshot()
        self._lingering: dict[str, tuple[Event, float]] = {}

    def follow(self, snapshot: Snapshot, events: Iterable[Event]) -> None:
        was_lost, self._snapshot = self._snapshot.lost, snapshot
        for event in events:
            what = "cheer" if snapshot.game and event.event in snapshot.game.cheers else event.event
            if what in LINGER_S:
                self._lingering[what] = event, self._now() + LINGER_S[what]
            elif what == "put-back" or self._takes_back_foul(event):
                self._lingering.pop("foul", None)
        if snapshot.lost and not was_lost:
            # Getting lost is announced as a reminder, but has a highlight of its own.
            self._lingering.pop("reminder", None)

    @property
    def foul(self) -> Event | None:
        return self._snapshot.foul or self._still("foul")

    @property
    def highlight(self) -> Highlight:
        snapshot, view = self._snapshot, self._snapshot.view
        if snapshot.on_a_break:
            return Highlight("paused")
        if snapshot.lost and not (snapshot.over or snapshot.decided):
            return Highlight("lost")
        if view is None:
            return Highlight("waiting", snapshot.setup.seats if snapshot.setup else ())
        if (foul := self.foul) and not snapshot.over:
            return Highlight("foul", (foul.fields["seat"],), foul)
        if view.winner is not None:
            return Highlight("over", (view.winner,))
        if snapshot.over:
            wins = (event for event in snapshot.events if event.event == "win" and snapshot.holds(event))
            return Highlight("over", tuple(win.fields["seat"] for win in wins))
        if cheer := self._still("cheer"):
            return Highlight("cheer", (cheer.fields["seat"],), cheer)
        return Highlight("turn", () if view.turn is None else (view.turn,))

    @property
    def notices(self) -> tuple[str, ...]:
        """The latest reminder, then all that needs a look."""
        reminder = None if self._snapshot.over else self._still("reminder")
        return tuple(dict.fromkeys((*([reminder.text] if reminder else []), *self._snapshot.needing_a_look)))

    @property
    def changes_in_s(self) -> float | None:
        """When the next of them runs out."""
        now = self._now()
        return min((until - now for _, until in self._lingering.values() if until > now), default=None)

    def _takes_back_foul(self, event: Event) -> bool:
        """Once the move is taken back, a child who followed the remedy again would put back a second card."""
        foul = self._still("foul")
        return event.event == "retract" and foul is not None and foul.fields["move"] in event.fields["ids"]

    def _still(self, what: str) -> Event | None:
        """What lingers, unless it has been taken back or the replay has been wound away from it."""
        event, until = self._lingering.get(what, (None, 0.0))
        return event if event and self._now() < until and self._snapshot.holds(event) else None
