"""The home screen's forms. Each is dismissed with an errand, or with None."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Select, Static

from basics.errors import InputError
from companion.contracts.game import Games
from companion.dashboard.dialog import Dialog
from companion.dashboard.home.errand import Errand
from companion.dashboard.words import text
from companion.storage.settings import Settings, load_settings, remember
from companion.text import plain, tidy
from markers.numbers import Style
from markers.stock import PAPERS, STOCK_NAMES
from vision.sources.address import without_password

T = TypeVar("T")

SWITCH_FLAGS = {
    "gentle": ("--strict", "--gentle"),
    "mute": ("--sound", "--mute"),
    "hints": ("--no-hints", "--hints"),
    "pictures": ("--no-pictures", "--pictures"),
}
"""For each setting, the flags for off and on."""


class Form(Dialog[Errand | None]):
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
        if not self.on_top:
            return
        try:
            self.dismiss(self.errand())
        except InputError as error:
            complaint = self.query_one("#complaint", Static)
            complaint.update(text(f"▲ {error}"))
            complaint.display = True


class PathInput(Input):
    def __init__(self, placeholder: str) -> None:
        super().__init__(placeholder=placeholder, compact=True)

    def arguments(self, option: str) -> tuple[str, ...]:
        """Quotes are dropped, since dragging a file onto a terminal adds them."""
        typed = self.value.strip().strip("'\"")
        try:
            return (f"{option}={Path(typed).expanduser()}",) if typed else ()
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
        self._settings = settings
        self._players = Input(", ".join(settings.players), "Ann, Bo: in the order of the seat cards", compact=True)
        self._camera = CameraInput(settings.camera)
        self._deck = PathInput(_deck_placeholder(settings))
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
        switches: dict[str, Any] = {name: field.selection for name, field in self._switches.items()}
        players = tuple(tidy(name) for name in self._players.value.split(","))
        draft = replace(self._settings, players=players if any(players) else (), camera=self._camera.camera, **switches)
        # A full disk must not stop a game.
        with suppress(InputError):
            remember(**switches, **({} if draft.camera else {"camera": None}))
        flags = (SWITCH_FLAGS[name][on] for name, on in switches.items())
        arguments = ("play", f"--players={','.join(players)}", *flags, *self._deck.arguments("--deck"))
        return Errand((*arguments, *camera_arguments(draft)), draft=draft)


class CheckForm(Form):
    HEADING = "Check the table: lay out the seat cards and a few cards first"
    BUTTON = "Check"

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._camera = CameraInput(settings.camera)

    def fields(self) -> Iterable[tuple[str, Widget]]:
        yield "Camera", self._camera

    def errand(self) -> Errand:
        draft = replace(self._settings, camera=self._camera.camera)
        return Errand(("check", f"--camera={draft.camera or 0}"), draft=draft)


class SheetsForm(Form):
    HEADING = "Print sheets: stickers, seat cards and instructions"
    BUTTON = "Make the PDF"
    TIP = "Enter opens a list · Tab moves on · Esc goes back"

    def __init__(self, games: Games, settings: Settings) -> None:
        super().__init__()
        self._lists = {
            "Game": _choice({game.title: game.short for game in games}),
            "Pages": _choice({"everything": "", "one trial page, to try with six cards": "--trial"}),
            "Print on": _choice({name: f"--labels={name}" for name in STOCK_NAMES}),
            "Paper": _choice({"A4, or the labels' own": "", **{p.name: f"--paper={n}" for n, p in PAPERS.items()}}),
            "Stickers": _choice({"ArUco (reads from furthest)": "", "QR (needs large labels)": f"--style={Style.QR}"}),
        }
        self._deck = PathInput(_deck_placeholder(settings))
        self._output = PathInput("a file named after the game, in this folder")

    def fields(self) -> Iterable[tuple[str, Widget]]:
        return (*self._lists.items(), ("Deck", self._deck), ("Save as", self._output))

    def errand(self) -> Errand:
        chosen = (field.selection for field in self._lists.values() if field.selection)
        paths = (*self._deck.arguments("--deck"), *self._output.arguments("--output"))
        return Errand(("sheets", *chosen, *paths), prints=True)


def camera_arguments(draft: Settings | None) -> tuple[str, ...]:
    """None for the remembered camera: naming it would remember it again, without a password put there by hand."""
    with suppress(InputError):
        if draft and draft.camera == load_settings().camera:
            return ()
    return (f"--camera={draft.camera}",) if draft and draft.camera else ()


def _deck_placeholder(settings: Settings) -> str:
    remembered = ", ".join(plain(path.name) for path in settings.decks)
    return f"{remembered} (remembered); or another file" if remembered else "the built-in deck; or a deck file"


def _choice(options: Mapping[str, T], value: T | None = None) -> Select[T]:
    first = next(iter(options.values()))
    choices = [(text(label), option) for label, option in options.items()]
    return Select(choices, value=first if value is None else value, allow_blank=False, compact=True)
