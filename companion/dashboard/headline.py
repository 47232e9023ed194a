"""What the top of the screen says: a foul, a result, a cheer, or whose turn it is."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto

from companion.contracts.animals import animal_of
from companion.contracts.events import Event
from companion.contracts.rulebook import Setup, View
from companion.dashboard import colours
from companion.dashboard.words import player
from companion.session.snapshot import LOST, Snapshot
from companion.text import counted, listed


class Mood(Enum):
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
    mood: Mood = Mood.CALM
    stand_in: str = ""
    """For `who`, when that is too long or in letters that cannot be drawn large."""
    remedy: str = ""
    tips: tuple[tuple[str, str], ...] = ()
    """Keys that are of use just now, and what they do."""
    animal: str = ""
    icon: str = ""
    """For those who cannot read `who` and `what`."""
    footnote: str = ""


@dataclass(frozen=True, slots=True)
class Cheer:
    event: Event
    word: str


def choose_headline(
    snapshot: Snapshot, foul: Event | None, cheer: Cheer | None, hints: bool, icons: Mapping[str, str]
) -> Headline:
    """`icons` has a picture for each of the game's steps."""
    setup, view = snapshot.setup, snapshot.view
    if snapshot.on_a_break:
        caption = "Nothing is judged. Afterwards I catch up with the table."
        return Headline("Paused", caption=caption, colour=colours.GOLD, tips=(("P", "play on"),), icon="🍪")
    if snapshot.lost_in_play:
        cure = () if snapshot.read_only else (("G", "get back on track"),)
        return Headline("I am lost", caption=LOST, colour=colours.GOLD, mood=Mood.LOST, tips=cure, icon="🤔")
    if setup is None or view is None:
        return _waiting(snapshot)
    if foul is not None and not snapshot.over:
        tips = [("V", "pictures")] if snapshot.pictures.get(foul.id) else []
        tips += [] if snapshot.read_only else [("D", "dismiss")]
        about = _about(setup, foul.fields["seat"], "Oops!", f"Foul: {foul.text}", Mood.FOUL)
        return replace(about, colour=colours.PAPER, remedy=foul.remedy, tips=tuple(tips))
    if view.winner is not None or snapshot.over:
        return _result(snapshot, setup, view)
    if cheer is not None:
        return _about(setup, cheer.event.fields["seat"], cheer.word, cheer.event.text, Mood.PARTY)
    offer = (("X", "end the game as it stands"),) if view.may_end and not snapshot.read_only else ()
    hint, icon = view.hint if hints else "", icons.get(view.step, "")
    if view.turn is None:
        return Headline(view.step, caption=hint, tips=offer, icon=icon)
    caption = f"{setup.name(view.turn)}’s turn. {hint}".strip()
    return replace(_about(setup, view.turn, view.step, caption, Mood.CALM), tips=offer, icon=icon)


def _about(setup: Setup, seat: int, what: str, caption: str, mood: Mood) -> Headline:
    animal = animal_of(seat)
    return Headline(setup.name(seat), what, caption, animal.colour, mood, f"Seat {seat}", animal=animal.emoji)


def _waiting(snapshot: Snapshot) -> Headline:
    if snapshot.progress is not None and snapshot.progress.ended:
        return Headline("No game", caption="The recording has ended, and no game began in it.", colour=colours.MUTED)
    caption = snapshot.waiting_for or "Looking for the table."
    if snapshot.setup is not None and snapshot.setup.seats:
        caption += f" At the table: {listed([player(snapshot.setup, seat) for seat in snapshot.setup.seats])}."
    return Headline("Get ready", caption=caption, colour=colours.GOLD)


def _result(snapshot: Snapshot, setup: Setup, view: View) -> Headline:
    tips: tuple[tuple[str, str], ...] = ()
    if snapshot.progress is None:
        tips = (("N", "rematch"),)
    elif snapshot.progress.ended:
        tips = (("Home", "watch again"),)
    scores = ", ".join(f"{setup.name(seat)} {score}" for seat, score in view.scores.items())
    scores = f"{view.score_name.capitalize()}: {scores}."
    end = next((event for event in reversed(snapshot.events) if event.event == "end"), None)
    winner = view.winner or (end.fields.get("winner") if end else None)
    tally = " · ".join(f"{row.player}: {counted(row.wins, 'win')}" for row in snapshot.tonight)
    tonight = f"Tonight · {tally}" if tally else ""
    if winner is None:
        return Headline(
            "Game over" if snapshot.decided else "The end",
            caption=end.text if end else scores,
            tips=tips,
            footnote=tonight,
        )
    about = _about(setup, winner, "Wins!", f"{setup.name(winner)} wins! {scores}", Mood.PARTY)
    return replace(about, tips=tips, icon="🏆", footnote=tonight)
