"""The forms that lead to the table. Each ends in an errand."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from textual.widget import Widget
from textual.widgets import Static

from basics.errors import InputError
from companion.contracts.animals import animal_of
from companion.contracts.game import Game, Games
from companion.dashboard.home.camera import CameraFields, camera_arguments
from companion.dashboard.home.errand import Errand
from companion.dashboard.home.form import DeckInput, Dropdown, Form, Opener
from companion.dashboard.home.house import HouseForm
from companion.dashboard.home.seating import SeatingForm
from companion.dashboard.menu import Item, Menu
from companion.dashboard.prompt import Complaint
from companion.dashboard.words import text
from companion.storage.people import doubts_about, is_among, require_names
from companion.storage.settings import Settings, remember_chosen

SWITCH_FLAGS = {
    "gentle": ("--strict", "--gentle"),
    "mute": ("--sound", "--mute"),
    "voice": ("--no-voice", "--voice"),
    "hints": ("--no-hints", "--hints"),
    "pictures": ("--no-pictures", "--pictures"),
}
"""For each setting, the flags for off and on."""
_CHOSEN = ("players", "by_seat", "family", "gentle_for", "hints_for", "house", "allow", "screen", "phone")


def _screen_choice(settings: Settings) -> Dropdown[bool]:
    return Dropdown({"off": False, "on: for a tablet, a phone or a television": True}, settings.screen)


class PlayForm(Form[Errand]):
    HEADING = "Play: any of these may be left as it is"
    BUTTON = "Start"

    def __init__(self, games: Games, settings: Settings) -> None:
        super().__init__()
        self._games, self._settings = games, settings
        self._players, self._house = Opener("seat"), Opener("house")
        self._camera, self._screen = CameraFields(settings), _screen_choice(settings)
        self._deck = DeckInput(settings)
        self._switches = {
            "gentle": Dropdown({"call them": False, "only remind, whoever it is": True}, settings.gentle),
            "voice": Dropdown({"says turns, fouls and the win": True, "off: only a bell": False}, settings.voice),
            "mute": Dropdown({"on": False, "muted": True}, settings.mute),
            "hints": Dropdown({"for everyone": True, "only for those chosen under Players": False}, settings.hints),
            "pictures": Dropdown(
                {"keep one of each move, on this computer": True, "keep none": False}, settings.pictures
            ),
        }

    def fields(self) -> Iterable[tuple[str, Widget]]:
        yield from (("Players", self._players), ("House rules", self._house))
        yield from (*self._camera, ("Deck", self._deck), ("Table screen", self._screen))
        yield from zip(("Turn fouls", "Voice", "Sound", "Hints", "Pictures"), self._switches.values(), strict=True)

    def on_mount(self) -> None:
        self._take(self._settings)
        if doubts := doubts_about(self._settings.players):
            self.query_one(Complaint).show(doubts[0])
        elif any(self._settings.players):
            self.query_one("#submit").focus()

    def action_seat(self) -> None:
        self.app.push_screen(SeatingForm(self._settings), self._take)

    def action_house(self) -> None:
        def change(game: Game) -> None:
            self.app.push_screen(HouseForm(game, self._settings), self._take)

        # A screen's result goes to whoever opened it, so that must not be the menu, which closes.
        items = (Item(game.title, partial(self.call_later, change, game)) for game in self._games)
        self.app.push_screen(Menu("The house rules of which game?", items))

    def result(self) -> Errand:
        switches: dict[str, Any] = {name: field.selection for name, field in self._switches.items()}
        draft = replace(self._camera.chosen(self._settings), screen=bool(self._screen.selection), **switches)
        require_names(draft.players)
        _remember(draft, *_CHOSEN, *switches, *([] if draft.camera else ["camera"]))
        arguments = (
            f"--players={','.join(draft.players)}",
            *(["--screen"] if draft.screen else []),
            *(["--by-seat"] if draft.by_seat else []),
            *(SWITCH_FLAGS[name][on] for name, on in switches.items()),
            *(f"--gentle-for={name}" for name in draft.gentle_for if name and is_among(name, draft.players)),
            *(f"--hints-for={name}" for name in draft.hints_for if name and is_among(name, draft.players)),
            *("--house=", *(f"--house={name}={value}" for name, value in draft.house.items())),
            f"--allow={','.join(draft.allow)}",
        )
        return Errand(("play", *arguments, *self._deck.arguments("--deck"), *camera_arguments(draft)), draft=draft)

    def _take(self, settings: Settings | None) -> None:
        if settings is None:
            return
        if settings.hints_for and not self._settings.hints_for:
            self._switches["hints"].value = False
        self._settings = settings
        seated = [f"{animal_of(seat).emoji} {name}" for seat, name in enumerate(settings.players, 1) if name]
        self._players.show("  ".join(seated) or "say who is at which seat…")
        changes = (words for game in self._games for words in game.house.in_words(settings.house, settings.allow))
        self._house.show("; ".join(dict.fromkeys(changes)) or "none: by the rulebook…")
        self.query_one(Complaint).display = False


class ResumeForm(Form[Errand]):
    HEADING = "Resume: lay the cards out as they were"
    BUTTON = "Go on"
    AUTO_FOCUS = "CameraInput"

    def __init__(self, record: Path, summary: str, settings: Settings) -> None:
        super().__init__()
        self._record, self._summary, self._settings = record, summary, settings
        self._camera, self._screen = CameraFields(settings), _screen_choice(settings)

    def fields(self) -> Iterable[tuple[str, Widget]]:
        return ("Game", Static(text(self._summary), id="game")), *self._camera, ("Table screen", self._screen)

    def result(self) -> Errand:
        draft = replace(self._camera.chosen(self._settings), screen=bool(self._screen.selection))
        _remember(draft, "screen", "phone")
        camera = camera_arguments(draft) if draft.camera or draft.phone else ("--camera=0",)
        return Errand(("resume", str(self._record), *camera, *(["--screen"] if draft.screen else [])), draft=draft)


class CheckForm(Form[Errand]):
    HEADING = "Check the table: lay out the seat cards and a few cards first"
    BUTTON = "Check"
    AUTO_FOCUS = "CameraInput"

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._camera = CameraFields(settings)

    def fields(self) -> Iterable[tuple[str, Widget]]:
        return self._camera

    def result(self) -> Errand:
        draft = self._camera.chosen(self._settings)
        _remember(draft, "phone")
        return Errand(("check", "--phone" if draft.phone else f"--camera={draft.camera or 0}"), draft=draft)


def _remember(draft: Settings, *names: str) -> None:
    """A full disk must not stop a game."""
    with suppress(InputError):
        remember_chosen(draft, names)
