"""The home screen's forms. Each is dismissed with an errand, or with None."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Select, Static

from companion.dashboard.home.errand import Errand, Output
from companion.dashboard.words import text
from companion.decks.files import load_deck
from companion.games import all_games
from companion.settings import Settings, remember
from companion.text import plain, tidy, without_password
from markers.errors import InputError
from markers.numbers import SEATS, Style
from markers.stock import PAPERS, STOCK_NAMES

T = TypeVar("T")


class Form(ModalScreen[Errand | None]):
    HEADING: ClassVar[str]
    BUTTON: ClassVar[str]
    TIP: ClassVar[str] = "Enter starts · Tab moves on · Esc goes back"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Back"),
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
    ]

    def fields(self) -> Iterable[tuple[str, Widget]]:
        raise NotImplementedError

    def errand(self) -> Errand:
        """Raises `InputError`, which is shown with the form still open."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog"):
            yield Static(self.HEADING, classes="heading")
            for label, field in self.fields():
                with HorizontalGroup(classes="field"):
                    yield Label(label)
                    yield field
            yield Static(id="complaint")
            yield Button(self.BUTTON, variant="primary", compact=True)
            yield Static(self.TIP, classes="tip")

    def on_button_pressed(self) -> None:
        self._submit()

    def on_input_submitted(self) -> None:
        self._submit()

    def _submit(self) -> None:
        try:
            self.dismiss(self.errand())
        except InputError as error:
            complaint = self.query_one("#complaint", Static)
            complaint.update(text(f"▲ {error}"))
            complaint.display = True


class PathInput(Input):
    def __init__(self, path: Path | None, placeholder: str) -> None:
        super().__init__(plain(str(path or "")), placeholder, compact=True)

    @property
    def path(self) -> Path | None:
        """Quotes are dropped, since dragging a file onto a terminal adds them."""
        typed = self.value.strip().strip("'\"")
        try:
            return Path(typed).expanduser() if typed else None
        except RuntimeError as error:
            raise InputError(f"{typed}: that home folder is not known. Write the whole path.") from error


class CameraInput(Input):
    """Shows a remembered address without its password, and uses the password while the address is left as it is."""

    def __init__(self, camera: str | None) -> None:
        self._remembered = camera or ""
        self._shown = plain(without_password(self._remembered))
        super().__init__(self._shown, "the first camera; or a number, name or address", compact=True)

    @property
    def camera(self) -> str | None:
        return (self._remembered if self.value == self._shown else self.value.strip()) or None


class PlayForm(Form):
    HEADING = "Play: any of these may be left empty"
    BUTTON = "Start"

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._players = Input(", ".join(settings.players), "Ann, Bo: in the order of the seat cards", compact=True)
        self._camera = CameraInput(settings.camera)
        self._deck = PathInput(settings.deck, "the built-in deck; or a deck file")
        self._switches = {
            "gentle": _choice({"call them": False, "only remind (gentle)": True}, settings.gentle),
            "mute": _choice({"on": False, "muted": True}, settings.mute),
            "hints": _choice({"on": True, "off": False}, settings.hints),
            "pictures": _choice(
                {"keep one of each move, on this computer": True, "keep none": False}, settings.pictures
            ),
        }

    def fields(self) -> Iterable[tuple[str, Widget]]:
        yield from (("Players", self._players), ("Camera", self._camera), ("Deck", self._deck))
        yield from zip(("Turn fouls", "Bell", "Hints", "Pictures"), self._switches.values(), strict=True)

    def errand(self) -> Errand:
        players = [tidy(name) for name in self._players.value.strip(", ").split(",") if self._players.value.strip(", ")]
        if len(players) > len(SEATS):
            raise InputError(
                f"Players: that is {len(players)} names, and there are {len(SEATS)} seats. Leave some out."
            )
        camera, deck = self._camera.camera, self._deck.path
        if deck is not None:
            load_deck(deck)
        switches = {name: field.selection for name, field in self._switches.items()}
        try:
            remember(players=players or None, camera=camera, deck=deck, **switches)
        except InputError:
            # A full disk must not stop a game.
            typed = {"players": ",".join(players), "camera": camera, "deck": deck}
            return Errand(("play", *(f"--{name}={value}" for name, value in typed.items() if value)))
        return Errand(("play",))


class CheckForm(Form):
    HEADING = "Check the table: lay out the seat cards and a few cards first"
    BUTTON = "Check"

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._camera = CameraInput(settings.camera)

    def fields(self) -> Iterable[tuple[str, Widget]]:
        yield "Camera", self._camera

    def errand(self) -> Errand:
        return Errand(("check", f"--camera={self._camera.camera or 0}"), Output.TERMINAL)


class SheetsForm(Form):
    HEADING = "Print sheets: stickers, seat cards and instructions"
    BUTTON = "Make the PDF"
    TIP = "Enter opens a list · Tab moves on · Esc goes back"

    def __init__(self) -> None:
        super().__init__()
        self._lists = {
            "Game": _choice({game.title: game.short for game in all_games()}),
            "Pages": _choice({"everything": "", "one trial page, to try with six cards": "--trial"}),
            "Print on": _choice({name: f"--labels={name}" for name in STOCK_NAMES}),
            "Paper": _choice({"A4, or the labels' own": "", **{p.name: f"--paper={n}" for n, p in PAPERS.items()}}),
            "Stickers": _choice({"ArUco (reads from furthest)": "", "QR (needs large labels)": f"--style={Style.QR}"}),
        }
        self._deck = PathInput(None, "the built-in deck; or a deck file")
        self._output = PathInput(None, "a file named after the game, in this folder")

    def fields(self) -> Iterable[tuple[str, Widget]]:
        return (*self._lists.items(), ("Deck", self._deck), ("Save as", self._output))

    def errand(self) -> Errand:
        paths = {"deck": self._deck.path, "output": self._output.path}
        chosen = (field.selection for field in self._lists.values() if field.selection)
        return Errand(
            ("sheets", *chosen, *(f"--{name}={path}" for name, path in paths.items() if path)), Output.MESSAGE
        )


def _choice(options: Mapping[str, T], value: T | None = None) -> Select[T]:
    first = next(iter(options.values()))
    choices = [(text(label), option) for label, option in options.items()]
    return Select(choices, value=first if value is None else value, allow_blank=False, compact=True)
