"""The dashboard application: it joins the feed's thread to the game's screen."""

from typing import ClassVar

from textual.message import Message

from companion.contracts.game import Games
from companion.dashboard.beside import Beside
from companion.dashboard.driver import Driver
from companion.dashboard.game_screen import GameScreen
from companion.dashboard.look import CompanionApp
from companion.session.feed import GameFeed


class Dashboard(CompanionApp[str]):
    """Its result is the game whose box the players have left to teach."""

    CSS_PATH: ClassVar = ["dialogs.tcss", "dashboard.tcss"]
    ALLOW_SELECT = False

    class NewsLeft(Message):
        pass

    class Failed(Message):
        pass

    def __init__(
        self, feed: GameFeed, games: Games, beside: Beside | None = None, *, mute: bool = False, hints: bool = True
    ) -> None:
        super().__init__()
        self.driver = Driver(feed, lambda: self.post_message(self.NewsLeft()), lambda: self.post_message(self.Failed()))
        self.game_screen = GameScreen(self.driver, games, beside or Beside(), mute, hints)

    def on_mount(self) -> None:
        self.push_screen(self.game_screen)

    def on_dashboard_news_left(self) -> None:
        news = self.driver.take()
        if news is not None and self.is_running:
            self.game_screen.take(news)

    def on_dashboard_failed(self) -> None:
        self.exit()

    def on_unmount(self) -> None:
        self.driver.stop()
