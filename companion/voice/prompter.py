"""What is worth saying just now. The computer's voice and the table screen's both go by it."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count

from companion.contracts.events import Event
from companion.session.snapshot import Snapshot

WAIT_S = {"foul": 2.5, "reminder": 2.5, "question": 0.0, "set": 0.0, "win": 0.0, "turn": 0.5}
"""What is said, the most pressing first, and how long each waits. A foul's wait lets a child put it right unprompted;
a turn's lets a foul overtake it."""
FRESH_S = 12.0
"""What could not be begun within this time is dropped. Raising it lets the voice fall further behind the game."""
KEEP_S = 60.0
"""Longer than any sentence can take to begin and be said."""


@dataclass(frozen=True, slots=True)
class Cue:
    """A speaker begins the first fresh cue that it has not said, and breaks off one that is no longer given."""

    key: int
    text: str
    fresh: bool
    rings: bool
    """It deserves the bell where there is no voice."""


@dataclass(slots=True)
class _Remark:
    key: int
    kind: str
    text: str
    event: Event | None
    """None for a turn."""
    clock: float
    t: float
    overtaken: bool = False


class Prompter:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._keys = count()
        self._remarks: list[_Remark] = []
        self._turn: int | None = None

    def cues(self, snapshot: Snapshot, events: Iterable[Event]) -> tuple[Cue, ...]:
        """To be given every event once."""
        for event in events:
            # A reminder for nobody is about the table, and the turn is taken from the view.
            if event.event in WAIT_S and event.event != "turn" and event.fields.get("seat", 0) is not None:
                self._add(event.event, event.sentence, event, snapshot)
        self._follow_turn(snapshot)
        self._remarks = [one for one in self._remarks if self._age(one, snapshot) < KEEP_S and _holds(one, snapshot)]

        cues: list[Cue] = []
        for remark in sorted(self._remarks, key=lambda one: list(WAIT_S).index(one.kind)):
            age = self._age(remark, snapshot)
            if age >= WAIT_S[remark.kind]:
                fresh = age < FRESH_S and not remark.overtaken and not snapshot.paused
                cues.append(Cue(remark.key, remark.text, fresh, remark.kind in ("foul", "question")))
        return tuple(cues)

    def _follow_turn(self, snapshot: Snapshot) -> None:
        view = snapshot.view
        playing = view is not None and view.winner is None and not (snapshot.over or snapshot.paused)
        turn = view.turn if view and playing else None
        # Nobody is told to go ahead while there is something to settle first.
        unsettled = any(
            remark.kind in ("foul", "question") and self._age(remark, snapshot) < FRESH_S and _holds(remark, snapshot)
            for remark in self._remarks
        )
        turns = [remark for remark in self._remarks if remark.kind == "turn" and not remark.overtaken]
        if unsettled and turns and self._age(turns[-1], snapshot) < WAIT_S["turn"]:
            self._turn = None
        if unsettled or turn != self._turn:
            for remark in turns:
                remark.overtaken = True
        if turn != self._turn and not unsettled:
            self._turn = turn
            if turn is not None and snapshot.setup:
                self._add("turn", f"{snapshot.setup.name(turn)}, your turn.", None, snapshot)

    def _add(self, kind: str, text: str, event: Event | None, snapshot: Snapshot) -> None:
        self._remarks.append(_Remark(next(self._keys), kind, text, event, self._now(), snapshot.t))

    def _age(self, remark: _Remark, snapshot: Snapshot) -> float:
        """A hurried replay runs ahead of the clock, and a game without a picture falls behind it."""
        return max(self._now() - remark.clock, snapshot.t - remark.t)


def _holds(remark: _Remark, snapshot: Snapshot) -> bool:
    if remark.event is None:
        return True
    if remark.kind == "foul":
        return snapshot.foul == remark.event
    if remark.kind == "question":
        return snapshot.question is not None and snapshot.question.text == remark.event.text
    return snapshot.holds(remark.event)
