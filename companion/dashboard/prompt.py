"""A question that is answered by typing one line."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.suggester import SuggestFromList
from textual.widgets import Input, Static

from basics.errors import InputError
from companion.dashboard.dialog import Dialog
from companion.dashboard.words import text
from companion.text import plain


class Complaint(Static):
    def show(self, cause: object) -> None:
        self.update(text(f"▲ {cause}"))
        self.display = True


class Prompt(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Back")]

    def __init__(
        self, question: str, answered: Callable[[str], object], value: str = "", suggestions: Iterable[str] = ()
    ) -> None:
        """An `InputError` from `answered` is shown, and the question stays open."""
        super().__init__()
        self._question, self._answered = question, answered
        suggester = SuggestFromList([plain(one) for one in suggestions], case_sensitive=False)
        self._input = Input(plain(value), suggester=suggester, compact=True)

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog"):
            yield Static(text(self._question), classes="heading")
            yield self._input
            yield Complaint()
            yield Static("Enter takes it · Esc goes back", classes="tip")

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        submitted.stop()
        if not self.on_top:
            return
        try:
            self._answered(submitted.value)
        except InputError as error:
            self.query_one(Complaint).show(error)
        else:
            self.dismiss()
