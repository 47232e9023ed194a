"""The home screen's menu."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

import click
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.content import Content
from textual.widgets import OptionList, Static

from basics.errors import InputError
from companion.contracts.game import Games
from companion.dashboard import colours
from companion.dashboard.headline import Headline
from companion.dashboard.home.camera import camera_arguments
from companion.dashboard.home.errand import Errand, Tidings
from companion.dashboard.home.form import Form
from companion.dashboard.home.forms import CheckForm, PlayForm, ResumeForm
from companion.dashboard.home.past import PastGames, summary
from companion.dashboard.home.sheets import SheetsForm
from companion.dashboard.home.standings import StandingsPage
from companion.dashboard.look import CompanionApp
from companion.dashboard.menu import Item, Menu
from companion.dashboard.pages import Help
from companion.dashboard.stage import Letters
from companion.dashboard.words import key_tip, text
from companion.record.library import PastGame, last_unfinished, record_files
from companion.storage.settings import Settings, load_settings
from companion.text import listed

ENTRIES = {
    "play": ("Play", "referee a game at your table"),
    "resume": ("Resume", "go on with the last unfinished game"),
    "demo": ("Demo", "watch a sample game; no camera needed"),
    "sheets": ("Print sheets", "make the stickers and seat cards"),
    "check": ("Check the table", "see what the camera sees, and what to change"),
    "past": ("Past games", "resume, replay, report, rename or delete one"),
    "standings": ("Standings", "who has won how often"),
    "evening": ("The evening", "a page about the last game night, to send"),
    "box": ("My box", "teach, rename, check or mend your cards"),
}
FIRST_STEPS = "New here? Watch the Demo. Then Print sheets, Check the table, and Play."
BOX_JOBS = {
    "teach": "Teach my box: say which sticker is on which card",
    "rename": "Rename a character",
    "check": "Check my box: which stickers are missing or doubled",
    "replace": "Replace a sticker",
}


class Home(CompanionApp[Errand]):
    CSS_PATH: ClassVar = ["../dialogs.tcss", "home.tcss"]
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(number), f"choose({number - 1})", show=False) for number in range(1, len(ENTRIES) + 1)),
        Binding("o,O", "open", show=False),
        Binding("f1,question_mark", "help", show=False),
        Binding("q,Q", "quit", "Quit"),
    ]

    def __init__(self, games: Games, tidings: Tidings, draft: Settings | None = None) -> None:
        super().__init__()
        self._games, self._tidings, self._draft = games, tidings, draft
        self._errand_failed = tidings.failed
        self._past_games = PastGames(games, self.push_screen, self._tell, self.exit, self._resume_later)

    def compose(self) -> ComposeResult:
        entries = (
            Content.assemble((f" {number}  ", "bold $accent"), (f"{name:<18}", "bold"), (does, "not bold $text-muted"))
            for number, (name, does) in enumerate(ENTRIES.values(), 1)
        )
        yield Letters()
        with VerticalGroup(id="choices"):
            yield Static(text(f"A webcam referee for {listed([game.title for game in self._games])}"), id="about")
            yield OptionList(*entries, id="entries")
            yield Static("Number or Enter chooses · F1 how to play · Q quits", classes="tip")
            yield Static(id="tidings")

    def on_mount(self) -> None:
        self.query_one(Letters).show((Headline("Table Companion", colour=colours.GOLD), 0))
        self._tell(self._tidings if self._tidings.text or record_files() else Tidings(FIRST_STEPS))

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        if selected.option_list.id == "entries":
            self.action_choose(selected.option_index)

    def action_choose(self, index: int) -> None:
        self._tell(Tidings())
        self.query_one("#entries", OptionList).highlighted = index
        self._attempt(getattr(self, f"_{list(ENTRIES)[index]}"))

    def action_help(self) -> None:
        self.push_screen(Help(self._games, None, (), replaying=False, keys=False))

    def action_open(self) -> None:
        if (file := self._tidings.file) and click.launch(str(file)) != 0:
            self._tell(Tidings(f"No program was found to open {file}.", failed=True))

    def _play(self) -> None:
        self._fill_in(PlayForm(self._games, self._settings()))

    def _resume(self) -> None:
        if game := last_unfinished(self._games):
            self._offer_camera(game)
        else:
            self._tell(Tidings("There is no unfinished game. Choose Play to start one."))

    def _resume_later(self, game: PastGame) -> None:
        """A form's result goes to whoever opened it, so that must not be a menu, which closes."""
        self.call_later(self._offer_camera, game)

    def _offer_camera(self, game: PastGame) -> None:
        self._fill_in(ResumeForm(game.record, summary(game), self._settings()))

    def _demo(self) -> None:
        self.push_screen(Menu("Which game?", (self._item(game.title, "demo", game.short) for game in self._games)))

    def _sheets(self) -> None:
        self._fill_in(SheetsForm(self._games, self._settings()))

    def _check(self) -> None:
        self._fill_in(CheckForm(self._settings()))

    def _past(self) -> None:
        self._past_games.show()

    def _standings(self) -> None:
        if played := self._past_games.read():
            self.push_screen(StandingsPage(self._games, played))

    def _evening(self) -> None:
        if played := self._past_games.read():
            self._past_games.offer_evening(played[0])

    def _box(self) -> None:
        camera = camera_arguments(self._settings())
        self.push_screen(Menu("My box", (self._item(does, "box", job, *camera) for job, does in BOX_JOBS.items())))

    def _item(self, label: str, *arguments: str) -> Item:
        return Item(label, partial(self.exit, Errand(arguments)))

    def _fill_in(self, form: Form[Errand]) -> None:
        self.push_screen(form, lambda errand: self.exit(errand) if errand else None)

    def _settings(self) -> Settings:
        """A game may have renamed somebody, so the file has the last word on all but a camera's password."""
        try:
            if self._draft and self._errand_failed:
                return self._draft
            return replace(load_settings(), camera=self._draft.camera) if self._draft else load_settings()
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
        lines = Content("\n").join(map(text, f"{'▲ ' if tidings.failed else ''}{tidings.text}".splitlines()))
        strip.update(Content.assemble(lines, "  ", key_tip("O", "opens it")) if tidings.file else lines)
        self._tidings = tidings
        strip.set_class(tidings.failed, "failed")
        strip.display = bool(tidings.text)
