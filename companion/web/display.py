"""What the table screen shows at one moment. It is made on the feed's thread, and drawn on the server's."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.contracts.events import Event
from companion.contracts.game import Game
from companion.contracts.rulebook import Setup, View
from companion.contracts.table import Question
from companion.record.standings import Standing
from companion.session.snapshot import Picture, Snapshot
from companion.session.spotlight import Spotlight
from companion.voice.prompter import Cue

MOST_NOTICES = 2
"""The dashboard has them all. Raising it leaves less room for the game."""


@dataclass(frozen=True)
class Display:
    """Nothing but what everyone at the table may know: no state, and no moves."""

    mood: str = "waiting"
    """Or paused, lost, foul, over, cheer or turn."""
    seats: tuple[int, ...] = ()
    """Whom it is about."""
    event: Event | None = None
    """The foul or the cheer."""
    game: Game | None = None
    setup: Setup | None = None
    view: View | None = None
    hints: bool = True
    waiting_for: str = ""
    question: Question | None = None
    pictures: tuple[Picture, ...] = ()
    notices: tuple[str, ...] = ()
    tonight: tuple[Standing, ...] = ()
    tickets: Mapping[str, str] = field(default_factory=dict)
    cues: tuple[Cue, ...] = ()


def display_of(
    snapshot: Snapshot, spotlight: Spotlight, hints: bool, tickets: Mapping[str, str], cues: tuple[Cue, ...]
) -> Display:
    mood, seats, event = _headline(snapshot, spotlight)
    reminder = spotlight.reminder
    notices = dict.fromkeys((*([reminder.text] if reminder else []), *snapshot.needing_a_look))
    return Display(
        mood,
        seats,
        event,
        snapshot.game,
        snapshot.setup,
        snapshot.view,
        snapshot.shows_hints(hints),
        snapshot.waiting_for,
        None if mood == "paused" else snapshot.question,
        snapshot.pictures.get(event.id, ()) if event and mood == "foul" else (),
        tuple(notices)[:MOST_NOTICES],
        snapshot.tonight,
        tickets,
        cues,
    )


def _headline(snapshot: Snapshot, spotlight: Spotlight) -> tuple[str, tuple[int, ...], Event | None]:
    view = snapshot.view
    if snapshot.on_a_break:
        return "paused", (), None
    if snapshot.lost_in_play:
        return "lost", (), None
    if view is None:
        return "waiting", snapshot.setup.seats if snapshot.setup else (), None
    if (foul := spotlight.foul) and not snapshot.over:
        return "foul", (foul.fields["seat"],), foul
    if view.winner is not None or snapshot.over:
        wins = (one for one in snapshot.events if one.event == "win" and one.id not in snapshot.retracted)
        return "over", tuple(win.fields["seat"] for win in wins), None
    if cheer := spotlight.cheer:
        return "cheer", (cheer.fields["seat"],), cheer
    return "turn", () if view.turn is None else (view.turn,), None
