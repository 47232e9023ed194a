"""The pages laid over the game: the keys and signs, and the camera's view."""

from collections.abc import Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from companion.dashboard.camera import CameraMap
from companion.dashboard.dialog import Dialog
from companion.dashboard.words import text
from companion.session.snapshot import Snapshot

Rows = Iterable[tuple[str, str]]

KEYS: dict[str, Rows] = {
    "At the table": (
        ("Space", "end a turn, in a game with a turn marker"),
        ("1 to 9", "answer the referee's question; 0 has any further answers"),
        ("V", "pictures of the foul or the last move"),
        ("L", "the whole commentary"),
        ("W", "what the camera sees, and all that needs a look"),
        ("M, H", "mute the bell; hide the hints"),
        ("X, N", "end the game as it stands; rematch"),
        ("Q", "quit; a live game is saved and can be resumed"),
    ),
    "Putting it right (F lists these)": (
        ("U, R", "undo; redo"),
        ("C", "correct an earlier move, or add one before it"),
        ("E", "enter a move that the camera missed"),
        ("D", "dismiss a foul"),
        ("T", "set whose turn it is"),
        ("A", "take the table as it lies"),
        ("S", "let a player sit out or come back"),
    ),
}
REPLAY_KEYS: dict[str, Rows] = {
    "In a replay": (
        ("P", "pause or go on; so does Space, where it ends no turn"),
        ("- +", "slower; faster"),
        (", .", "step to the previous or the next thing that happened"),
        ("← →", "seek ten seconds; with Shift, a minute; or click the bar"),
        ("Home End", "go to the start; go to the end"),
    ),
}


class Help(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,f1,question_mark,q,Q", "dismiss", "Back")]

    def __init__(self, legend: Rows, replaying: bool) -> None:
        super().__init__()
        self._sections = {**(REPLAY_KEYS if replaying else {}), **KEYS, "Signs": (("▶", "the player in turn"), *legend)}

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog"):
            with VerticalScroll():
                for heading, rows in self._sections.items():
                    yield Static(text(heading), classes="section")
                    yield Static(Content("\n").join(text(f"{key:<10}", "bold $accent") + does for key, does in rows))
            yield Static("↑ ↓ scroll · Esc goes back", classes="tip")


class CameraPage(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,w,W,q,Q", "dismiss", "Back")]

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__()
        self._map, self._notices = CameraMap(), Static()
        self.follow(snapshot)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static("What the camera sees", classes="heading")
            yield self._map
            yield self._notices
            yield Static("Esc goes back", classes="tip")

    def follow(self, snapshot: Snapshot) -> None:
        if snapshot.health is not None:
            self._map.watch_over(snapshot.health)
        notices = Content("\n").join(text(f"▲ {notice}", "$accent") for notice in needing_a_look(snapshot))
        calm = "A record has no camera picture." if snapshot.health is None else "Nothing needs a look."
        self._notices.update(notices or calm)


def needing_a_look(snapshot: Snapshot) -> tuple[str, ...]:
    troubles = snapshot.health.troubles if snapshot.health else ()
    return tuple(dict.fromkeys((*snapshot.warnings, *snapshot.problems, *troubles)))
