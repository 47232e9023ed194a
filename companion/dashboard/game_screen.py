"""The game's screen: what each key does."""

import math
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen
from textual.widgets import Footer

from basics.clock import clock
from companion.contracts.events import Event
from companion.contracts.game import Games, game_with_id
from companion.contracts.table import Question
from companion.dashboard import commentary, keys
from companion.dashboard.bars import ProgressLine
from companion.dashboard.beside import Beside
from companion.dashboard.board import Board
from companion.dashboard.corrections import Corrections, Intent, what_changed
from companion.dashboard.dialog import Dialog
from companion.dashboard.driver import Driver, News
from companion.dashboard.links import LinksPage
from companion.dashboard.menu import NUMBER_KEYS, Item, Menu
from companion.dashboard.pages import CameraPage, Help
from companion.dashboard.pictures import PictureViewer, slides
from companion.dashboard.rescue import Rescue
from companion.session import commands
from companion.session.feed import Playback
from companion.session.snapshot import Progress
from companion.text import plain

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0, math.inf)
ADVICE_S = 8.0
"""How long the advice to install a speech program shows."""
READ_ONLY = "This has already been played, so it cannot be changed."


class GameScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS

    def __init__(self, driver: Driver, games: Games, beside: Beside, mute: bool, hints: bool) -> None:
        super().__init__()
        self._driver, self._beside = driver, beside
        self._playback = driver.feed if isinstance(driver.feed, Playback) else None
        self.board = Board(mute, hints)
        self._corrections = Corrections(lambda: self.board.snapshot, self._send, self._open, self._say)
        self._games = games
        self._rescue = Rescue(games, self._send, self._open, lambda game: self.app.exit(game.short))
        self._offered: dict[str, bool] = {}

    def compose(self) -> ComposeResult:
        yield self.board
        yield Footer(show_command_palette=False)

    def on_mount(self) -> None:
        if voice := self._beside.voice:
            voice.complain = partial(self.app.notify, severity="warning", timeout=ADVICE_S, markup=False)
        self._driver.start()
        if unused := [site for site in self._beside.sites if not site.in_use]:
            self._open(LinksPage(unused, until_used=True))

    def take(self, news: News) -> None:
        snapshot = news.snapshot
        self.board.take(snapshot, news.events, spoken=bool(self._beside.voice and self._beside.voice.speaks))
        if isinstance(self.app.screen, CameraPage):
            self.app.screen.follow(snapshot)
        for refusal in news.refusals:
            self._say(refusal)
        offered = {
            "end_turn": snapshot.has_turn_to_end,
            "fix": not snapshot.read_only,
            "undo": not snapshot.read_only,
            "pause": self._playback is not None or snapshot.can_pause,
            "pause_replay": self._playback is not None,
            "links": bool(self._beside.sites),
            "camera": snapshot.health is not None or bool(snapshot.warnings),
        }
        if offered != self._offered:
            self._offered = offered
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._offered.get(action, True)

    def action_help(self) -> None:
        setup, panel = self.board.snapshot.setup, self.board.panel
        games = [game_with_id(setup.deck.game, self._games)] if setup else self._games
        self.app.push_screen(Help(games, setup, panel.LEGEND if panel else (), self._playback is not None))

    def action_camera(self) -> None:
        self.app.push_screen(CameraPage(self.board.snapshot))

    def action_links(self) -> None:
        self._open(LinksPage(self._beside.sites))

    def action_mute(self) -> None:
        self.board.mute = not self.board.mute
        self._switched()

    def action_hints(self) -> None:
        self.board.hints = not self.board.hints
        self._switched()

    def action_log(self) -> None:
        items = [
            Item(f"{clock(event.t)}  {commentary.sentence(event, retracted)}", partial(self._show_pictures, event.id))
            for event, retracted in commentary.lines(self.board.snapshot)
        ]
        if items:
            self._open(Menu("The game so far. Choose a line to see its pictures.", items))
        else:
            self._say("Nothing has happened yet.")

    def action_pictures(self) -> None:
        foul = self.board.foul
        self._show_pictures(foul.id if foul and self.board.snapshot.pictures.get(foul.id) else None)

    def action_end_turn(self) -> None:
        self._send(commands.EndTurn())

    def action_answer(self, index: int) -> None:
        question = self.board.snapshot.question
        if question is not None and index < len(question.answers):
            self._reply(question, index)

    def action_other_answer(self) -> None:
        if (question := self.board.snapshot.question) is None:
            return
        items = [Item(one.text, partial(self._reply, question, index)) for index, one in enumerate(question.answers)]
        rest = items[len(NUMBER_KEYS) :]
        if len(rest) == 1:
            rest[0].chosen()
        elif rest:
            self._open(Menu(question.text, rest))

    def action_fix(self) -> None:
        self.action_correct("overview")

    def action_undo(self) -> None:
        self.action_correct("undo")

    def action_correct(self, how: str) -> None:
        if self.board.snapshot.read_only:
            self._say(READ_ONLY)
        else:
            getattr(self._corrections, how)()

    def action_rescue(self) -> None:
        if self.board.snapshot.read_only:
            self._say(READ_ONLY)
        elif not self._rescue.offer(self.board.snapshot):
            self._say("No game is on the table yet.")

    def action_dismiss_foul(self) -> None:
        if foul := self.board.foul:
            self._send(commands.DismissFoul(foul.id))
        else:
            self.action_correct("choose_foul")

    def action_pause(self) -> None:
        self._send(lambda now: commands.Pause(not now.paused))

    def action_pause_replay(self) -> None:
        self.action_pause()

    def action_speed(self, by: int) -> None:
        def change(feed: Playback, now: Progress) -> None:
            index = sum(speed < now.speed for speed in SPEEDS) + by
            feed.set_speed(SPEEDS[min(max(0, index), len(SPEEDS) - 1)])

        self._wind(change)

    def action_step(self, direction: int) -> None:
        self._wind(lambda feed, _: feed.step(direction))

    def action_seek(self, seconds: float) -> None:
        self._wind(lambda feed, now: feed.seek(max(0.0, now.t + seconds)))

    def action_seek_share(self, share: float) -> None:
        self._wind(lambda feed, now: feed.seek(math.inf if share >= 1 else share * now.duration))

    def on_progress_line_sought(self, sought: ProgressLine.Sought) -> None:
        self.action_seek_share(sought.share)

    def _switched(self) -> None:
        self._beside.switch(self.board.mute, self.board.hints)
        self.board.redraw()

    def _wind(self, how: Callable[[Playback, Progress], None]) -> None:
        """Progress is read on the feed's thread, so that keys pressed quickly add up."""

        def job() -> None:
            if self._playback is not None and (now := self._playback.snapshot().progress) is not None:
                how(self._playback, now)

        self._driver.ask(job)

    def _show_pictures(self, event: int | None) -> None:
        """An event's pictures, or the last."""
        shown = slides(self.board.snapshot)
        matching = [index for index, slide in enumerate(shown) if event is None or event in slide.events]
        if matching:
            self.app.push_screen(PictureViewer(shown, matching[-1]))
        elif shown:
            self._say("No picture was kept of that.")
        else:
            self._say("There are no pictures. They are kept of moves in live games and with replay --save.")

    def _reply(self, question: Question, index: int) -> None:
        feed = self._driver.feed
        # By the time the key reaches the feed, the question on the screen may have given way to another.
        self._driver.ask(lambda: feed.send(commands.Reply(index)) if feed.snapshot().question == question else None)

    def _send(self, intent: Intent) -> None:
        feed, app = self._driver.feed, self.app

        def job() -> list[Event]:
            before = feed.snapshot().moves
            events = feed.send(intent(feed.snapshot()) if callable(intent) else intent)
            # Some moves have no line in the commentary, and a key that seems to do nothing is pressed again.
            if not events and (done := what_changed(before, feed.snapshot().moves)):
                app.notify(plain(done), markup=False)
            return events

        self._driver.ask(job)

    def _open(self, dialog: Dialog[None]) -> None:
        self.app.push_screen(dialog)

    def _say(self, sentence: str) -> None:
        self.notify(plain(sentence), markup=False)
