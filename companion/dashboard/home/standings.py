"""The standings, for all games or for one."""

from collections.abc import Sequence
from datetime import datetime
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Static, Tab, Tabs

from companion.contracts.animals import animal_of
from companion.contracts.game import Games
from companion.dashboard import colours
from companion.dashboard.canvas import clip
from companion.dashboard.dialog import Dialog
from companion.dashboard.words import text
from companion.record.library import PastGame, evening_of
from companion.record.standings import Standing, standings
from companion.text import counted

NAME_COLUMNS = 20
BAR_COLUMNS = 24


class StandingsPage(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,Q", "dismiss", "Back"),
        Binding("down", "scroll(1)", show=False),
        Binding("up", "scroll(-1)", show=False),
    ]

    def __init__(self, games: Games, played: Sequence[PastGame]) -> None:
        super().__init__()
        tonight = evening_of(datetime.now())
        self._tables = {
            "All games": standings(played),
            "Tonight": standings(one for one in played if one.evening == tonight),
            **{game.title: standings(one for one in played if one.card.game == game) for game in games},
        }

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog"):
            yield Tabs(*(Tab(text(title)) for title in self._tables))
            with VerticalScroll():
                yield Static(id="rows")
            yield Static("← → another table · Esc goes back", classes="tip")

    def on_tabs_tab_activated(self, activated: Tabs.TabActivated) -> None:
        rows = self._tables[activated.tab.label_text]
        table = Content("\n").join(_row(row, rows[0].wins) for row in rows)
        self.query_one("#rows", Static).update(table if rows else "No game has been won yet.")

    def action_scroll(self, rows: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=rows, animate=False)


def _row(row: Standing, most_wins: int) -> Content:
    colour = colours.of_seat(row.seat)
    name = text(clip(row.player, NAME_COLUMNS), f"bold {colour}")
    stars = row.wins if most_wins <= BAR_COLUMNS else round(row.wins / most_wins * BAR_COLUMNS)
    return Content.assemble(
        f"{animal_of(row.seat).emoji} ",
        name.pad_right(NAME_COLUMNS - name.cell_length),
        (f"{counted(row.wins, 'win'):>9}", "bold"),
        (f" in {counted(row.games, 'game'):<11}", "$text-muted"),
        ("★" * stars, "$accent"),
    )
