"""A screen that lies over another until it is dismissed."""

from typing import TypeVar

from textual.await_complete import AwaitComplete
from textual.screen import ModalScreen

ResultT = TypeVar("ResultT")


class Dialog(ModalScreen[ResultT]):
    """Keys that arrive together can reach it before it is up, or after it has gone."""

    @property
    def on_top(self) -> bool:
        return self.app.screen_stack[-1:] == [self]

    def dismiss(self, result: ResultT | None = None) -> AwaitComplete:
        """Textual's own closes whichever screen is on top, even one that is still being put together."""
        if not self.is_mounted:
            self.call_later(self._dismiss_later, result)
        elif self.on_top:
            return super().dismiss(result)
        return AwaitComplete()

    def _dismiss_later(self, result: ResultT | None) -> None:
        self.dismiss(result)
