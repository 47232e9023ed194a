"""The words, colours and keys with which the top of the screen shows the highlight."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto

from companion.contracts.animals import animal_of
from companion.contracts.rulebook import Setup, View
from companion.dashboard import colours
from companion.dashboard.words import player
from companion.session.snapshot import LOST, Snapshot
from companion.session.spotlight import Highlight
from companion.text import counted, listed


class Tone(Enum):
    CALM = auto()
    FOUL = auto()
    PARTY = auto()
    LOST = auto()


@dataclass(frozen=True, slots=True)
class Headline:
    who: str
    what: str = ""
    caption: str = ""
    colour: str = colours.PAPER
    tone: Tone = Tone.CALM
    stand_in: str = ""
    """For `who`, when that is too long or in letters that cannot be drawn large."""
    remedy: str = ""
    tips: tuple[tuple[str, str], ...] = ()
    """Keys that are of use just now, and what they do."""
    animal: str = ""
    icon: str = ""
    """For those who cannot read `who` and `what`."""
    footnote: str = ""


def headline_of(highlight: Highlight, snapshot: Snapshot, hints: bool, icons: Mapping[str, str]) -> Headline:
    """`icons` has a picture for each of the game's steps."""
    game, setup, view, event = snapshot.game, snapshot.setup, snapshot.view, highlight.event
    if highlight.mood == "paused":
        caption = "Nothing is judged. Afterwards I catch up with the table."
        return Headline("Paused", caption=caption, colour=colours.GOLD, tips=(("P", "play on"),), icon="🍪")
    if highlight.mood == "lost":
        cure = () if snapshot.read_only else (("G", "get back on track"),)
        return Headline("I am lost", caption=LOST, colour=colours.GOLD, tone=Tone.LOST, tips=cure, icon="🤔")
    if setup is None or view is None:
        return _waiting(snapshot)
    if highlight.mood == "foul" and event:
        tips = [("V", "pictures")] if snapshot.pictures.get(event.id) else []
        tips += [] if snapshot.read_only else [("D", "dismiss")]
        about = _about(setup, highlight.seats[0], "Oops!", f"Foul: {event.text}", Tone.FOUL)
        return replace(about, colour=colours.PAPER, remedy=event.remedy, tips=tuple(tips))
    if highlight.mood == "over":
        return _result(snapshot, setup, view, highlight.seats)
    if highlight.mood == "cheer" and event and game:
        return _about(setup, highlight.seats[0], game.cheers[event.event], event.text, Tone.PARTY)
    offer = (("X", "end the game as it stands"),) if view.may_end and not snapshot.read_only else ()
    hint, icon = view.hint if hints else "", icons.get(view.step, "")
    if view.turn is None:
        return Headline(view.step, caption=hint, tips=offer, icon=icon)
    caption = f"{setup.name(view.turn)}’s turn. {hint}".strip()
    return replace(_about(setup, view.turn, view.step, caption, Tone.CALM), tips=offer, icon=icon)


def _about(setup: Setup, seat: int, what: str, caption: str, tone: Tone) -> Headline:
    animal = animal_of(seat)
    return Headline(setup.name(seat), what, caption, animal.colour, tone, f"Seat {seat}", animal=animal.emoji)


def _waiting(snapshot: Snapshot) -> Headline:
    if snapshot.progress is not None and snapshot.progress.ended:
        return Headline("No game", caption="The recording has ended, and no game began in it.", colour=colours.MUTED)
    caption = snapshot.waiting_for or "Looking for the table."
    if snapshot.setup is not None and snapshot.setup.seats:
        caption += f" At the table: {listed([player(snapshot.setup, seat) for seat in snapshot.setup.seats])}."
    return Headline("Get ready", caption=caption, colour=colours.GOLD)


def _result(snapshot: Snapshot, setup: Setup, view: View, winners: tuple[int, ...]) -> Headline:
    tips: tuple[tuple[str, str], ...] = ()
    if snapshot.progress is None:
        tips = (("N", "rematch"),)
    elif snapshot.progress.ended:
        tips = (("Home", "watch again"),)
    scores = ", ".join(f"{setup.name(seat)} {score}" for seat, score in view.scores.items())
    scores = f"{view.score_name.capitalize()}: {scores}."
    end = next((event for event in reversed(snapshot.events) if event.event == "end"), None)
    tally = " · ".join(f"{row.player}: {counted(row.wins, 'win')}" for row in snapshot.tonight)
    tonight = f"Tonight · {tally}" if tally else ""
    if len(winners) != 1:
        return Headline(
            "Game over" if snapshot.decided else "The end",
            caption=end.text if end else scores,
            tips=tips,
            footnote=tonight,
        )
    about = _about(setup, winners[0], "Wins!", f"{setup.name(winners[0])} wins! {scores}", Tone.PARTY)
    return replace(about, tips=tips, icon="🏆", footnote=tonight)
