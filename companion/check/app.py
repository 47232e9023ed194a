"""The live check: the camera's picture beside what to change."""

from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll
from textual.message import Message
from textual.widgets import Footer, Static
from textual.worker import get_current_worker

from companion.check.findings import Grade
from companion.check.inspection import Inspection, Verdict
from companion.check.lines import with_trouble
from companion.check.look import Look
from companion.check.viewfinder import MarkedPicture, Viewfinder
from companion.dashboard import colours
from companion.dashboard.look import CompanionApp
from companion.dashboard.words import text
from companion.text import plain
from vision.frame import Frame
from vision.sources.live import Live

REDRAW_S = 0.25
"""Time between pictures on the screen. Lowering it makes aiming smoother, and costs processor time."""
REST_S = 0.3
"""Pause between two examinations. Raising it spares the processor and makes advice slower to follow."""

_LOOKS = {
    Grade.FIX: ("✗", colours.GOLD, f"bold {colours.PAPER}"),
    Grade.NOTE: ("!", colours.GOLD, colours.PAPER),
    Grade.GOOD: ("✓", colours.GOOD, colours.MUTED),
}


class Examined(Message):
    def __init__(self, look: Look, verdict: Verdict) -> None:
        super().__init__()
        self.look, self.verdict = look, verdict


class CheckApp(CompanionApp[None]):
    """One worker keeps the newest frame, another examines it at its own slower pace, and a timer shows both."""

    CSS_PATH = "check.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q,Q,escape,enter", "quit", "Done", key_display="q"),
        Binding("r,R", "forget", "Forget seat cards that were taken away", key_display="r"),
    ]

    def __init__(self, live: Live) -> None:
        super().__init__()
        self.verdict: Verdict | None = None
        """As last shown."""
        self._live = live
        self._inspection = Inspection()
        self._frame: Frame | None = None
        self._examined: Examined | None = None

    def compose(self) -> ComposeResult:
        yield Static(id="source")
        with Container(id="main"):
            yield Viewfinder()
            with Container(id="side"):
                yield Static("Looking at the table…", id="headline")
                yield VerticalScroll(Static(id="findings"))
        yield Footer()

    def on_mount(self) -> None:
        self._redraw()
        self.set_interval(REDRAW_S, self._redraw)
        self._watch()
        self._examine()

    def on_examined(self, examined: Examined) -> None:
        self._examined = examined

    def action_forget(self) -> None:
        self._inspection = Inspection()

    @work(thread=True)
    def _watch(self) -> None:
        while not get_current_worker().is_cancelled and not self._live.ended:
            self._frame = self._live.read(REDRAW_S, self._is_due) or self._frame

    def _is_due(self, t: float) -> bool:
        return self._frame is None or t >= self._frame.t + REDRAW_S

    @work(thread=True)
    def _examine(self) -> None:
        seen = None
        while not get_current_worker().cancelled_event.wait(REST_S):
            frame, inspection = self._frame, self._inspection
            if frame is not None and seen != (frame.t, inspection):
                seen = frame.t, inspection
                look = inspection.see(frame.image)
                self.post_message(Examined(look, inspection.verdict(self._live.rate)))

    def _redraw(self) -> None:
        ended = " (ended)" if self._live.ended else ""
        self.query_one("#source", Static).update(text(f"{self._live.facts}{ended}"), layout=False)
        examined, trouble = self._examined, self._live.status
        # What was good about a picture that has stopped coming is no longer known.
        verdict = examined.verdict if examined and (self._live.ended or not trouble) else Verdict(())
        if examined or trouble:
            self._advise(with_trouble(verdict, trouble))
        if self._frame:
            troubles = tuple((finding.topic, finding.at) for finding in verdict.findings if finding.at)
            stickers = examined.look.stickers if examined else ()
            self.query_one(Viewfinder).show(MarkedPicture(self._frame.image, stickers, troubles))

    def _advise(self, verdict: Verdict) -> None:
        if verdict == self.verdict:
            return
        self.verdict = verdict
        headline = self.query_one("#headline", Static)
        headline.update(verdict.headline)
        headline.set_classes("fix" if verdict.to_fix else "good")
        table = Table.grid(padding=(0, 1))
        for finding in verdict.findings:
            sign, colour, words = _LOOKS[finding.grade]
            table.add_row(Text(sign, f"bold {colour}"), Text(plain(finding.text), words))
        self.query_one("#findings", Static).update(table)
