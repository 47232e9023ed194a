"""What the home screen's forms have in common."""

from collections.abc import Collection, Iterable, Mapping
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Input, Label, OptionList, Select, Static

from basics.errors import InputError
from companion.dashboard.dialog import Dialog
from companion.dashboard.prompt import Complaint
from companion.dashboard.words import text, typed_path
from companion.storage.settings import Settings
from companion.text import plain

T = TypeVar("T")


class Form(Dialog[T]):
    """It is dismissed with its result, or with None."""

    HEADING: ClassVar[str]
    BUTTON: ClassVar[str]
    TIP: ClassVar[str] = "Enter chooses · Tab moves on · Esc goes back"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave", "Back"),
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
    ]

    def fields(self) -> Iterable[tuple[str, Widget]]:
        raise NotImplementedError

    def result(self) -> T:
        """Raises `InputError`, which is shown with the form still open."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog"):
            yield Static(self.HEADING, classes="heading")
            for label, field in self.fields():
                with HorizontalGroup(classes="field"):
                    yield Label(text(label))
                    yield field
            yield Complaint()
            yield Button(self.BUTTON, variant="primary", compact=True, id="submit")
            yield Static(self.TIP, classes="tip")

    def action_leave(self) -> None:
        self.dismiss()

    def on_button_pressed(self, pressed: Button.Pressed) -> None:
        if pressed.button.id == "submit":
            self.submit()

    def on_input_submitted(self) -> None:
        self.submit()

    def submit(self) -> None:
        if not self.on_top:
            return
        try:
            self.dismiss(self.result())
        except InputError as error:
            self.query_one(Complaint).show(error)


class Subform(Form[T]):
    """A part of another form, which has the last word. So going back keeps what was chosen."""

    BUTTON = "Done"
    TIP = "Enter chooses · ↑ ↓ move · Esc is done too"

    def action_leave(self) -> None:
        self.submit()


class Opener(Button, inherit_css=False):
    """A field that shows a choice in words, and opens a screen to change it."""

    def __init__(self, action: str) -> None:
        super().__init__(compact=True, action=f"screen.{action}")
        self.active_effect_duration = 0

    def show(self, words: str) -> None:
        self.label = text(words)


class Dropdown(Select[T]):
    """The arrows move between a form's fields until a list is opened."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(self, options: Mapping[str, T], value: T | None = None) -> None:
        chosen = next((option for option in options.values() if option == value), next(iter(options.values())))
        choices = [(text(label), option) for label, option in options.items()]
        super().__init__(choices, value=chosen, allow_blank=False, compact=True)


class TickList(OptionList):
    """Textual's own list of this kind tells a tick from none by colour alone."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "select", show=False)]

    def __init__(self, words: Mapping[str, str], ticked: Collection[str]) -> None:
        self._words, self._ticks = words, {name: name in ticked for name in words}
        super().__init__(*map(self._line, words), compact=True)

    @property
    def ticked(self) -> list[str]:
        return [name for name, ticked in self._ticks.items() if ticked]

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        selected.stop()
        name = list(self._ticks)[selected.option_index]
        self._ticks[name] = not self._ticks[name]
        self.replace_option_prompt_at_index(selected.option_index, self._line(name))

    def _line(self, name: str) -> Content:
        return (text("[✓] ", "bold $success") if self._ticks[name] else text("[ ] ")) + text(self._words[name])


class PathInput(Input):
    def __init__(self, placeholder: str) -> None:
        super().__init__(placeholder=placeholder, compact=True)

    def arguments(self, option: str) -> tuple[str, ...]:
        path = typed_path(self.value)
        return (f"{option}={path}",) if path else ()


class DeckInput(PathInput):
    def __init__(self, settings: Settings) -> None:
        names = ", ".join(plain(path.name) for path in settings.decks)
        super().__init__(f"{names} (remembered); or another file" if names else "the built-in deck; or a deck file")
