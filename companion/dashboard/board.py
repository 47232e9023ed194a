"""Everything that the dashboard shows, laid out. It is given snapshots and events, and knows no keys and no feed."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.timer import Timer

from companion.contracts.events import Event
from companion.contracts.game import Game
from companion.dashboard.bars import ProgressLine, TitleBar
from companion.dashboard.camera import CameraMap
from companion.dashboard.commentary import Commentary
from companion.dashboard.headline import Cheer, choose_headline
from companion.dashboard.notices import NoticeStrip, QuestionStrip
from companion.dashboard.pages import needing_a_look
from companion.dashboard.panel import PaintedGame, Panel, Tableau
from companion.dashboard.stage import Stage
from companion.session.snapshot import LOST, Snapshot

LINGER_S = {"foul": 8.0, "reminder": 8.0, "cheer": 3.5}
"""How long each stays up at least. Raising a foul's or a cheer's keeps the turn from the headline for longer."""


class Board(Vertical):
    def __init__(self, mute: bool, hints: bool) -> None:
        super().__init__(classes="waiting")
        self.mute, self.hints = mute, hints
        self.snapshot = Snapshot()
        self.panel: Panel[Any] | None = None
        self._game: Game | None = None
        self._lingering: dict[str, tuple[Event, Timer]] = {}

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Stage()
        yield QuestionStrip()
        yield NoticeStrip()
        with Container(id="main"):
            yield Container(id="table")
            with Vertical(id="side"):
                yield Commentary()
                yield CameraMap()
        yield ProgressLine()

    def on_mount(self) -> None:
        self.query_one(Commentary).border_title = "Commentary"
        self.query_one(CameraMap).border_title = "What the camera sees"

    @property
    def foul(self) -> Event | None:
        """The foul in the banner."""
        return self.snapshot.foul or self._still("foul")

    def take(self, snapshot: Snapshot, events: Iterable[Event]) -> None:
        ring = snapshot.lost and not self.snapshot.lost
        self.snapshot = snapshot
        if snapshot.game != self._game:
            self._change_game(snapshot.game)
        for event in events:
            ring |= event.event in ("foul", "question")
            if event.event in LINGER_S:
                self._linger(event.event, event)
            elif event.event == "put-back" or self._takes_back_foul(event):
                self._forget("foul")
            elif self.panel is not None and self.panel.cheer(event):
                self._linger("cheer", event)
        if ring and not self.mute:
            self.app.bell()
        self.redraw()

    def redraw(self) -> None:
        """Each part compares what it is given with what it shows, so this is cheap when little has changed."""
        snapshot = self.snapshot
        self.set_class(snapshot.view is None, "waiting")
        self.set_class(snapshot.health is None, "no-camera")
        self.set_class(snapshot.progress is not None, "replay")
        self.query_one(TitleBar).describe(snapshot, self.mute, self.hints)
        hints, icons = snapshot.shows_hints(self.hints), self.panel.ICONS if self.panel else {}
        self.query_one(Stage).show(choose_headline(snapshot, self.foul, self._cheer(), hints, icons))
        self.query_one(QuestionStrip).show(snapshot.question)
        notices, reminder = needing_a_look(snapshot), self._still("reminder")
        if reminder is not None and not snapshot.over and reminder.text not in (*notices, LOST):
            notices = (reminder.text, *notices)
        self.query_one(NoticeStrip).show(notices)
        self.query_one(Commentary).follow(snapshot)
        if self.panel is not None and snapshot.setup is not None and snapshot.view is not None:
            view = replace(snapshot.view, turn=None) if snapshot.over else snapshot.view
            self.panel.show(Tableau(snapshot.setup, view, hints))
        if snapshot.health is not None:
            self.query_one(CameraMap).watch_over(snapshot.health)
        if snapshot.progress is not None:
            self.query_one(ProgressLine).show(replace(snapshot.progress, t=int(snapshot.progress.t)))

    def _takes_back_foul(self, event: Event) -> bool:
        """Once the move is taken back, a child who followed the remedy again would put back a second card."""
        foul = self._still("foul")
        return event.event == "retract" and foul is not None and foul.fields["move"] in event.fields["ids"]

    def _change_game(self, game: Game | None) -> None:
        if self.panel is not None:
            self.panel.remove()
        self._game, self.panel = game, game.panel() if isinstance(game, PaintedGame) else None
        if self.panel is not None:
            self.query_one("#table").mount(self.panel)

    def _cheer(self) -> Cheer | None:
        event = self._still("cheer")
        word = event and self.panel and self.panel.cheer(event)
        return Cheer(event, word) if event and word else None

    def _still(self, what: str) -> Event | None:
        """What lingers, unless it has been taken back or the replay has been wound away from it."""
        if what not in self._lingering:
            return None
        event, _ = self._lingering[what]
        return event if event.id not in self.snapshot.retracted and event in self.snapshot.events else None

    def _linger(self, what: str, event: Event) -> None:
        def expire() -> None:
            self._lingering.pop(what, None)
            self.redraw()

        self._forget(what)
        self._lingering[what] = event, self.set_timer(LINGER_S[what], expire)

    def _forget(self, what: str) -> None:
        if what in self._lingering:
            self._lingering.pop(what)[1].stop()
