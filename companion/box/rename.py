"""Rename a character."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, OptionList, Static

from companion.box.job import Job, kind_line, kinds_in_order
from companion.contracts.game import Game, Games
from companion.decks.editing import with_name
from companion.decks.own import change_deck_in_use, deck_in_use
from companion.decks.ranges import written
from companion.text import tidy


class RenameJob(Job):
    HEADING = "Rename a character"
    PURPOSE = "call it what your family calls it"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step(-1)", "Choose", key_display="↑↓"),
        Binding("down", "step(1)", show=False),
    ]

    def __init__(self, game: Game, games: Games) -> None:
        super().__init__(game, games)
        self._kinds: list[str] = []
        self._list = OptionList(compact=True)
        self._list.can_focus = False
        self._new_name = Input(compact=True)

    def work(self) -> ComposeResult:
        yield Static("Show one of its cards, or choose it with the arrows. Type the new name, and press Enter.")
        yield self._new_name
        yield self._list

    def update(self) -> None:
        if not self._kinds:
            self._fill(0)
        shown = {kind for number, kind in self.deck.kinds.items() if number in self.seen}
        # A name that is half typed is meant for the kind chosen then.
        if len(shown) == 1 and not self._new_name.value:
            self._list.highlighted = self._kinds.index(shown.pop())

    def action_step(self, rows: int) -> None:
        self._list.highlighted = ((self._list.highlighted or 0) + rows) % len(self._kinds)

    def on_option_list_option_highlighted(self) -> None:
        self._new_name.placeholder = f"New name for {self._kinds[self._list.highlighted or 0]}"

    def on_input_submitted(self) -> None:
        row = self._list.highlighted or 0
        with self.attempt():
            old, new = self._kinds[row], tidy(self._new_name.value)
            renamed = with_name(deck_in_use(self.game, self.games), old, new, self.game.box)
            change_deck_in_use(self.game, renamed, self.games)
            self.deck = renamed
            self._new_name.value = ""
            self._fill(row)
            self.tell(f"Saved: {old} is now called {new}. The stickers stay as they are.")

    def _fill(self, row: int) -> None:
        self._kinds = kinds_in_order(self.deck)
        lines = (kind_line(self.deck, kind, written(self.deck.cards[kind])) for kind in self._kinds)
        self._list.clear_options().add_options(lines).highlighted = row
