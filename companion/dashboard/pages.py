"""The pages laid over the game: the help, and the camera's view."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Static, Tab, Tabs

from companion.contracts.game import Game, Games
from companion.contracts.rulebook import Setup
from companion.dashboard.camera import CameraMap
from companion.dashboard.dialog import Dialog
from companion.dashboard.keys import KEYS, REPLAY_KEYS, Rows
from companion.dashboard.words import text
from companion.session.snapshot import Snapshot


class Help(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,f1,question_mark,q,Q", "dismiss", "Back"),
        Binding("left", "turn(-1)", show=False, priority=True),
        Binding("right,tab", "turn(1)", show=False, priority=True),
    ]
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, games: Games, setup: Setup | None, legend: Rows, replaying: bool, keys: bool = True) -> None:
        """`setup` is that of the game on the table, if there is one."""
        super().__init__()
        sections = {**(REPLAY_KEYS if replaying else {}), **KEYS, "Signs": (("▶", "the player in turn"), *legend)}
        self._pages = {
            **({"Keys": _keys(sections)} if keys else {}),
            **{game.title: _lesson(game, setup) for game in games},
        }

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog"):
            yield Tabs(*(Tab(text(title)) for title in self._pages))
            with VerticalScroll():
                yield Static(id="page")
            yield Static("← → another page · ↑ ↓ scroll · Esc goes back", classes="tip")

    def action_turn(self, by: int) -> None:
        tabs = self.query_one(Tabs)
        (tabs.action_next_tab if by > 0 else tabs.action_previous_tab)()

    def on_tabs_tab_activated(self, activated: Tabs.TabActivated) -> None:
        self.query_one("#page", Static).update(self._pages[activated.tab.label_text])
        self.query_one(VerticalScroll).scroll_home(animate=False)


def _keys(sections: Mapping[str, Rows]) -> Content:
    return _sections(
        (heading, [text(f"{key:<10}", "bold $accent") + does for key, does in rows])
        for heading, rows in sections.items()
    )


def _lesson(game: Game, setup: Setup | None) -> Content:
    ours = game.house.in_words(setup.house, setup.allowed) if setup else []
    topics = {
        **({"Our house rules, which come first": [f"• {words}" for words in ours]} if ours else {}),
        **{topic.heading: [topic.text] for topic in game.guide.how_to_play},
        "Good to know": [f"• {tip}" for tip in game.guide.tips],
    }
    return _sections((heading, list(map(text, lines))) for heading, lines in topics.items())


def _sections(sections: Iterable[tuple[str, list[Content]]]) -> Content:
    return Content("\n\n").join(Content("\n").join([text(heading, "bold"), *lines]) for heading, lines in sections)


class CameraPage(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,w,W,q,Q", "dismiss", "Back")]

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__()
        self._map, self._notices = CameraMap(), Static()
        self.follow(snapshot)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static("What the camera sees", classes="heading")
            yield self._map
            yield self._notices
            yield Static("Esc goes back", classes="tip")

    def follow(self, snapshot: Snapshot) -> None:
        if snapshot.health is not None:
            self._map.watch_over(snapshot.health)
        notices = Content("\n").join(text(f"▲ {notice}", "$accent") for notice in snapshot.needing_a_look)
        calm = "A record has no camera picture." if snapshot.health is None else "Nothing needs a look."
        self._notices.update(notices or calm)
