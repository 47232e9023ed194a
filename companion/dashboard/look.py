"""What all our screens have in common as applications."""

import asyncio
from typing import Any, ClassVar, TypeVar

from textual.app import App
from textual.binding import Binding, BindingType

from companion.dashboard.colours import THEME
from companion.session.stopping import on_stop

ResultT = TypeVar("ResultT")


class CompanionApp(App[ResultT]):
    TITLE = "Table Companion"
    # With priority, or it would do nothing while a dialog is open.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, priority=True)]
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (130, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (38, "-tall")]  # noqa: RUF012

    def __init__(self) -> None:
        super().__init__()
        self.register_theme(THEME)
        self.theme = THEME.name

    async def run_async(self, **options: Any) -> ResultT | None:
        """Being told to stop is the same as quitting, so the terminal is put back and the game is closed."""
        loop = asyncio.get_running_loop()
        with on_stop(lambda _: loop.call_soon_threadsafe(self.exit)):
            return await super().run_async(**options)
