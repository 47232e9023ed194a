"""Which foul, cheer and reminder a screen holds up. Each stays for long enough to be noticed."""

import time
from collections.abc import Callable, Iterable

from companion.contracts.events import Event
from companion.session.snapshot import LOST, Snapshot

LINGER_S = {"foul": 8.0, "reminder": 8.0, "cheer": 3.5}
"""How long each stays up at least. Raising a foul's or a cheer's keeps the turn from the headline for longer."""


class Spotlight:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._snapshot = Snapshot()
        self._lingering: dict[str, tuple[Event, float]] = {}

    def follow(self, snapshot: Snapshot, events: Iterable[Event]) -> None:
        self._snapshot = snapshot
        for event in events:
            what = "cheer" if snapshot.game and event.event in snapshot.game.cheers else event.event
            if what in LINGER_S:
                self._lingering[what] = event, self._now() + LINGER_S[what]
            elif what == "put-back" or self._takes_back_foul(event):
                self._lingering.pop("foul", None)

    @property
    def foul(self) -> Event | None:
        return self._snapshot.foul or self._still("foul")

    @property
    def cheer(self) -> Event | None:
        return self._still("cheer")

    @property
    def reminder(self) -> Event | None:
        """Being lost has a headline of its own."""
        event = None if self._snapshot.over else self._still("reminder")
        return event if event and event.text != LOST else None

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
