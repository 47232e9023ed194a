"""A list to choose from: by number, by the arrow keys, or by typing a few letters to narrow it."""

from collections.abc import Callable, Iterable
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.content import Content
from textual.widgets import OptionList, Static

from companion.dashboard.dialog import Dialog
from companion.dashboard.words import text

NUMBER_KEYS = tuple("123456789")


class Item(NamedTuple):
    label: str
    chosen: Callable[[], object]


class Menu(Dialog[None]):
    # With priority, or a number typed just after Esc would overtake it.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Back", priority=True)]

    def __init__(self, heading: str, items: Iterable[Item]) -> None:
        super().__init__()
        self._heading = heading
        self._items = self._shown = list(items)
        self._typed = ""

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog"):
            yield Static(text(self._heading), classes="heading")
            yield OptionList()
            yield Static(classes="tip")

    def on_mount(self) -> None:
        self._list()

    def on_key(self, key: events.Key) -> None:
        if not self.on_top:
            key.stop()
        elif key.key in NUMBER_KEYS:
            # Left to go on, the key would reach whatever screen the choice uncovers.
            key.stop()
            self._choose(NUMBER_KEYS.index(key.key))
        elif key.key == "backspace":
            self._typed = self._typed[:-1]
            self._list()
        elif key.is_printable and key.character and len(self._items) > len(NUMBER_KEYS):
            self._typed += key.character
            self._list()

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        self._choose(selected.option_index)

    def _choose(self, index: int) -> None:
        if index < len(self._shown) and self.on_top:
            self.dismiss()
            self._shown[index].chosen()

    def _list(self) -> None:
        words = self._typed.casefold().split()
        self._shown = [item for item in self._items if all(word in item.label.casefold() for word in words)]
        options = self.query_one(OptionList).clear_options()
        options.add_options(
            Content.assemble((f"{number if number <= len(NUMBER_KEYS) else ' '}  ", "bold $accent"), text(item.label))
            for number, item in enumerate(self._shown, 1)
        )
        options.highlighted = 0 if self._shown else None
        tip = "Number or Enter chooses · Esc goes back"
        if self._typed:
            tip = f"{'Narrowed to' if self._shown else 'Nothing matches'} “{self._typed}” · {tip}"
        elif len(self._items) > len(NUMBER_KEYS):
            tip = f"Type to narrow the list · {tip}"
        self.query_one(".tip", Static).update(text(tip))
