"""What the table screen shows at one moment. It is made on the feed's thread, and drawn on the server's."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.contracts.game import Game
from companion.contracts.rulebook import Setup, View
from companion.contracts.table import Question
from companion.record.standings import Standing
from companion.session.snapshot import Picture, Snapshot
from companion.session.spotlight import Highlight, Spotlight
from companion.voice.prompter import Cue

MOST_NOTICES = 2
"""The dashboard has them all. Raising it leaves less room for the game."""


@dataclass(frozen=True)
class Display:
    """Nothing but what everyone at the table may know: no state, and no moves."""

    highlight: Highlight = field(default=Highlight("waiting"))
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
    highlight = spotlight.highlight
    foul = highlight.event if highlight.mood == "foul" else None
    return Display(
        highlight,
        snapshot.game,
        snapshot.setup,
        snapshot.view,
        snapshot.shows_hints(hints),
        snapshot.waiting_for,
        None if highlight.mood == "paused" else snapshot.question,
        snapshot.pictures.get(foul.id, ()) if foul else (),
        spotlight.notices[:MOST_NOTICES],
        snapshot.tonight,
        tickets,
        cues,
    )
