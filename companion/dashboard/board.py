"""Everything that the dashboard shows, laid out. It is given snapshots and events, and knows no keys and no feed."""

from collections.abc import Sequence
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
from companion.dashboard.headline import headline_of
from companion.dashboard.notices import NoticeStrip, QuestionStrip
from companion.dashboard.panel import PaintedGame, Panel, Tableau
from companion.dashboard.stage import Stage
from companion.session.snapshot import Snapshot
from companion.session.spotlight import Spotlight


class Board(Vertical):
    def __init__(self, mute: bool, hints: bool) -> None:
        super().__init__(classes="waiting")
        self.mute, self.hints = mute, hints
        self.snapshot = Snapshot()
        self.panel: Panel[Any] | None = None
        self._game: Game | None = None
        self._spotlight = Spotlight()
        self._expiry: Timer | None = None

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
        return self._spotlight.foul

    def take(self, snapshot: Snapshot, events: Sequence[Event], spoken: bool) -> None:
        """Where events are `spoken`, the voice takes the bell's place."""
        ring = snapshot.lost and not self.snapshot.lost
        self.snapshot = snapshot
        if snapshot.game != self._game:
            self._change_game(snapshot.game)
        self._spotlight.follow(snapshot, events)
        if events:
            self._expire_later()
        ring |= not spoken and any(event.event in ("foul", "question") for event in events)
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
        self.query_one(Stage).show(headline_of(self._spotlight.highlight, snapshot, hints, icons))
        self.query_one(QuestionStrip).show(snapshot.question)
        self.query_one(NoticeStrip).show(self._spotlight.notices)
        self.query_one(Commentary).follow(snapshot)
        if self.panel is not None and snapshot.setup is not None and snapshot.view is not None:
            self.panel.show(Tableau(snapshot.setup, snapshot.view, hints))
        if snapshot.health is not None:
            self.query_one(CameraMap).watch_over(snapshot.health)
        if snapshot.progress is not None:
            self.query_one(ProgressLine).show(replace(snapshot.progress, t=int(snapshot.progress.t)))

    def _change_game(self, game: Game | None) -> None:
        if self.panel is not None:
            self.panel.remove()
        self._game, self.panel = game, game.panel() if isinstance(game, PaintedGame) else None
        if self.panel is not None:
            self.query_one("#table").mount(self.panel)

    def _expire_later(self) -> None:
        def expire() -> None:
            self.redraw()
            self._expire_later()

        if self._expiry:
            self._expiry.stop()
        wait = self._spotlight.changes_in_s
        self._expiry = None if wait is None else self.set_timer(wait, expire)
