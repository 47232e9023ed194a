"""The running commentary, the newest line first."""

from collections.abc import Iterator
from itertools import chain, islice, pairwise

from rich.console import Console
from rich.text import Text

from basics.clock import clock
from companion.contracts.events import Event
from companion.dashboard import colours
from companion.dashboard.canvas import BOLD, PLAIN, QUIET, CellCanvas, Ink, Painting
from companion.session.snapshot import Snapshot
from companion.text import plain

MOST_LINES = 80
"""More than any screen has room for, so that a long game costs no more to show than a short one."""
LABELS = {"foul": "Foul: ", "reminder": "Reminder: ", "question": "Question: "}
INKS = {
    "foul": Ink("#ff8f94"),
    "reminder": Ink(colours.GOLD),
    "question": Ink(colours.SEATS[0]),
    "retract": QUIET,
    "win": Ink(colours.GOLD, bold=True),
}

Comment = tuple[Event, bool]
"""An event, and whether it has been retracted."""


def lines(snapshot: Snapshot) -> Iterator[Comment]:
    """Left out are turns, which the headline says, and the end of a game that has since been resumed."""
    told = (event for event in reversed(snapshot.events) if event.text and event.event != "turn")
    for event, before in pairwise(chain(told, [None])):
        if event is None or (event.event == "retract" and before and before.id in event.fields["ids"]):
            continue  # The very next line says so itself.
        retracted = event.id in snapshot.retracted
        if not (retracted and event.event == "end"):
            yield event, retracted


def sentence(event: Event, retracted: bool) -> str:
    if retracted and event.event == "foul":
        # "Taken back" would read as the card being put back, after which a foul still stands.
        return f"✗ Foul withdrawn: {event.text}"
    return f"{'✗ Taken back: ' if retracted else ''}{LABELS.get(event.event, '')}{event.text}"


class Commentary(Painting[tuple[Comment, ...]]):
    def follow(self, snapshot: Snapshot) -> None:
        self.show(tuple(islice(lines(snapshot), MOST_LINES)))

    def paint(self, canvas: CellCanvas, told: tuple[Comment, ...]) -> None:
        if not told:
            return
        margin = max(4, len(clock(told[0][0].t)))
        console: Console = self.app.console
        y = 0
        for event, retracted in told:
            if y >= canvas.height:
                break
            ink = QUIET if retracted else INKS.get(event.event, PLAIN if y else BOLD)
            seat = event.fields.get("seat")
            canvas.write(0, y, (clock(event.t).rjust(margin), QUIET))
            for row in Text(plain(sentence(event, retracted))).wrap(console, max(8, canvas.width - margin - 2)):
                edge = Ink(colours.of_seat(seat) if seat and not retracted else colours.SLATE)
                canvas.write(margin + 1, y, ("▎", edge), (row.plain, ink))
                y += 1
