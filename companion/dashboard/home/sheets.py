"""Choosing what to print."""

from collections.abc import Iterable

from textual.widget import Widget

from companion.contracts.game import Games
from companion.dashboard.home.errand import Errand
from companion.dashboard.home.form import DeckInput, Dropdown, Form, PathInput
from companion.storage.settings import Settings
from markers.numbers import Style
from markers.stock import PAPERS, stock_choices

PAGES = {
    "everything": "",
    "one trial page, to try with six cards": "--trial",
    "everything, without names: I will teach it my box": "--numbers-only",
}
BACKS = {"with stickers: for any table": "", "bare: half the stickers": "--no-backs"}


class SheetsForm(Form[Errand]):
    HEADING = "Print sheets: stickers, seat cards and instructions"
    BUTTON = "Make the PDF"

    def __init__(self, games: Games, settings: Settings) -> None:
        super().__init__()
        self._lists = {
            "Game": Dropdown({game.title: game.short for game in games}),
            "Pages": Dropdown(PAGES),
            "Backs": Dropdown(BACKS),
            "Print on": Dropdown({words: f"--labels={name}" for name, words in stock_choices().items()}),
            "Paper": Dropdown({"A4, or the labels' own": "", **{p.name: f"--paper={n}" for n, p in PAPERS.items()}}),
            "Stickers": Dropdown({"ArUco (reads from furthest)": "", "QR (needs large labels)": f"--style={Style.QR}"}),
        }
        self._deck = DeckInput(settings)
        self._output = PathInput("a file named after the game, in this folder")

    def fields(self) -> Iterable[tuple[str, Widget]]:
        return (*self._lists.items(), ("Deck", self._deck), ("Save as", self._output))

    def result(self) -> Errand:
        chosen = (field.selection for field in self._lists.values() if field.selection)
        paths = (*self._deck.arguments("--deck"), *self._output.arguments("--output"))
        return Errand(("sheets", *chosen, *paths), prints=True)
