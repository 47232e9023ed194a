"""What the dashboard and the home screen have in common as applications."""

from typing import TypeVar

from textual.app import App

from companion.dashboard.colours import THEME

ResultT = TypeVar("ResultT")


class CompanionApp(App[ResultT]):
    TITLE = "Table Companion"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (130, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (38, "-tall")]  # noqa: RUF012

    def __init__(self) -> None:
        super().__init__()
        self.register_theme(THEME)
        self.theme = THEME.name
