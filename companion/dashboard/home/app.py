"""The home screen's menu, and the list of past games."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.content import Content
from textual.widgets import OptionList, Static

from basics.errors import InputError
from companion.contracts.game import Games
from companion.dashboard import colours
from companion.dashboard.headline import Headline
from companion.dashboard.home.errand import Errand, Tidings
from companion.dashboard.home.forms import CheckForm, Form, PlayForm, SheetsForm, camera_arguments
from companion.dashboard.look import CompanionApp
from companion.dashboard.menu import Item, Menu
from companion.dashboard.stage import Letters
from companion.dashboard.words import text
from companion.record.library import PastGame, delete_record, last_unfinished, past_games
from companion.storage.settings import Settings, load_settings
from companion.text import counted, listed

ENTRIES = {
    "play": ("Play", "referee a game at your table"),
    "resume": ("Resume", "go on with the last unfinished game"),
    "demo": ("Demo", "watch a sample game; no camera needed"),
    "sheets": ("Print sheets", "make the stickers and seat cards"),
    "check": ("Check the table", "see what the camera sees, and what to change"),
    "past": ("Past games", "replay one, write its report, or delete it"),
}


class Home(CompanionApp[Errand]):
    CSS_PATH: ClassVar = ["../dialogs.tcss", "home.tcss"]
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(number), f"choose({number - 1})", show=False) for number in range(1, len(ENTRIES) + 1)),
        Binding("q,Q,ctrl+c", "quit", "Quit"),
    ]

    def __init__(self, games: Games, tidings: Tidings, draft: Settings | None = None) -> None:
        super().__init__()
        self._games, self._tidings, self._draft = games, tidings, draft

    def compose(self) -> ComposeResult:
        entries = (
            Content.assemble((f" {number}  ", "bold $accent"), (f"{name:<18}", "bold"), (does, "not bold $text-muted"))
            for number, (name, does) in enumerate(ENTRIES.values(), 1)
        )
        yield Letters()
        with VerticalGroup(id="choices"):
            yield Static(text(f"A webcam referee for {listed([game.title for game in self._games])}"), id="about")
            yield OptionList(*entries, id="entries")
            yield Static("Number or Enter chooses · Q quits", classes="tip")
            yield Static(id="tidings")

    def on_mount(self) -> None:
        self.query_one(Letters).show((Headline("Table Companion", colour=colours.GOLD), 0))
        self._tell(self._tidings)

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        if selected.option_list.id == "entries":
            self.action_choose(selected.option_index)

    def action_choose(self, index: int) -> None:
        self._tell(Tidings())
        self.query_one("#entries", OptionList).highlighted = index
        self._attempt(getattr(self, f"_{list(ENTRIES)[index]}"))

    def _play(self) -> None:
        self._fill_in(PlayForm(self._settings()))

    def _resume(self) -> None:
        if last_unfinished(self._games) is None:
            self._tell(Tidings("There is no unfinished game. Choose Play to start one."))
        else:
            self.exit(Errand(("resume", *camera_arguments(self._draft))))

    def _demo(self) -> None:
        self.push_screen(Menu("Which game?", (self._item(game.title, "demo", game.short) for game in self._games)))

    def _sheets(self) -> None:
        self._fill_in(SheetsForm(self._games, self._settings()))

    def _check(self) -> None:
        self._fill_in(CheckForm(self._settings()))

    def _past(self) -> None:
        unreadable: list[InputError] = []
        games = past_games(self._games, unreadable.append)
        if unreadable:
            self._tell(Tidings(str(unreadable[0]), failed=True))
        elif not games:
            self._tell(Tidings("No game has been played yet."))
        if games:
            items = (Item(_summary(game), partial(self._offer, game, games)) for game in games)
            self.push_screen(Menu("Past games", items))

    def _offer(self, game: PastGame, games: list[PastGame]) -> None:
        others = sum(other.record == game.record for other in games) - 1
        also = f", with the {counted(others, 'other game')} in its record" if others else ""
        sure = [
            Item("No, keep it", self._past),
            Item("Yes, delete it", partial(self._attempt, partial(self._delete, game))),
        ]
        items = [
            self._item("Replay it", "replay", str(game.record)),
            self._item("Write its report, a page for your browser", "report", str(game.record), prints=True),
            Item(
                "Delete it", lambda: self.push_screen(Menu(f"Delete this game and its pictures for good{also}?", sure))
            ),
        ]
        self.push_screen(Menu(_summary(game), items))

    def _delete(self, game: PastGame) -> None:
        delete_record(game.record, self._games)
        self._tell(Tidings(f"Deleted: {_summary(game)}"))

    def _item(self, label: str, *arguments: str, prints: bool = False) -> Item:
        return Item(label, partial(self.exit, Errand(arguments, prints)))

    def _fill_in(self, form: Form) -> None:
        self.push_screen(form, lambda errand: self.exit(errand) if errand else None)

    def _settings(self) -> Settings:
        try:
            return self._draft or load_settings()
        except InputError as error:
            self._tell(Tidings(str(error), failed=True))
            return Settings()

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except InputError as error:
            self._tell(Tidings(str(error), failed=True))

    def _tell(self, tidings: Tidings) -> None:
        strip = self.screen_stack[0].query_one("#tidings", Static)
        strip.update(Content("\n").join(map(text, f"{'▲ ' if tidings.failed else ''}{tidings.text}".splitlines())))
        strip.set_class(tidings.failed, "failed")
        strip.display = bool(tidings.text)


def _summary(game: PastGame) -> str:
    return f"{game.started:%Y-%m-%d %H:%M}  {game.title}: {', '.join(game.players)}. {game.result}"
