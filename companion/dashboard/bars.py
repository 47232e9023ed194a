"""The single lines at the top and the bottom: the title with the camera's health, and a replay's progress."""

import math

from textual import events
from textual.message import Message

from basics.clock import clock
from companion.dashboard import colours
from companion.dashboard.canvas import BOLD, QUIET, CellCanvas, Ink, Inked, Painting, clip, width_of
from companion.session.snapshot import Progress, Snapshot

ROOMY_COLUMNS = 110
"""From this width the progress bar names its keys."""


class TitleBar(Painting[tuple[str, str, tuple[Inked, ...]]]):
    def describe(self, snapshot: Snapshot, mute: bool, hints: bool) -> None:
        modes = [
            (f"{mode}  ", QUIET)
            for mode, on in (("muted", mute), ("hints for some" if snapshot.hinted else "no hints", not hints))
            if on
        ]
        title = snapshot.game.title if snapshot.game else "Table Companion"
        self.show((title, snapshot.source, (*modes, _health(snapshot))))

    def paint(self, canvas: CellCanvas, subject: tuple[str, str, tuple[Inked, ...]]) -> None:
        title, source, status = subject
        right = canvas.width - width_of(status) - 1
        after = canvas.write(1, 0, (title, BOLD))
        canvas.write(after + 2, 0, (clip(source, right - after - 4), QUIET))
        canvas.write(right, 0, *status)


def _health(snapshot: Snapshot) -> Inked:
    health = snapshot.health
    if health is None:
        return ("from the record" if snapshot.read_only else "", QUIET)
    if snapshot.lost:
        return ("▲ game lost", Ink(colours.GOLD, bold=True))
    if health.troubles or snapshot.warnings:
        return ("▲ needs a look", Ink(colours.GOLD, bold=True))
    return ("● picture good", Ink(colours.GOOD)) if any(health.size) else ("○ no picture yet", QUIET)


class ProgressLine(Painting[Progress]):
    """A click on the bar seeks."""

    class Sought(Message):
        def __init__(self, share: float) -> None:
            super().__init__()
            self.share = share

    _bar = range(0)

    def paint(self, canvas: CellCanvas, progress: Progress) -> None:
        state = "▶ playing"
        if progress.seeking:
            state = "» seeking"
        elif progress.ended:
            state = "■ the end"
        elif progress.paused:
            state = "‖ paused "
        speed = "max" if math.isinf(progress.speed) else f"{progress.speed:g}×"
        left = canvas.write(1, 0, (state, Ink(colours.GOLD, bold=True)), (f" {speed:>4} ", BOLD))
        times = f" {clock(progress.t):>5}" + (f" / {clock(progress.duration)}" if progress.duration else "")
        keys = "   ← → seek   , . step   - + speed" if canvas.width >= ROOMY_COLUMNS else ""
        self._bar = range(left, canvas.width - len(times) - len(keys) - 1)
        share = min(1.0, progress.t / progress.duration) if progress.duration else 0.0
        done = len(self._bar) if progress.ended else round(share * len(self._bar))
        bar = ("━" * done, Ink(colours.GOLD)), ("─" * (len(self._bar) - done), Ink(colours.SLATE))
        canvas.write(left, 0, *bar, (times, BOLD), (keys, QUIET))

    def on_click(self, click: events.Click) -> None:
        if click.x in self._bar:
            self.post_message(self.Sought((click.x - self._bar.start) / len(self._bar)))
