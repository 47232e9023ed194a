"""What the top of the screen says: a foul, a result, a cheer, or whose turn it is."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.contracts.events import Event
from companion.contracts.rulebook import Setup, View
from companion.dashboard import colours
from companion.session.snapshot import Snapshot
from companion.text import listed


class Mood(Enum):
    CALM = auto()
    FOUL = auto()
    PARTY = auto()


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


@dataclass(frozen=True, slots=True)
class Cheer:
    event: Event
    word: str


def choose_headline(snapshot: Snapshot, foul: Event | None, cheer: Cheer | None, hints: bool) -> Headline:
    setup, view = snapshot.setup, snapshot.view
    if setup is None or view is None:
        return _waiting(snapshot)
    if foul is not None and not snapshot.over:
        tips = [("V", "pictures")] if snapshot.pictures.get(foul.id) else []
        tips += [] if snapshot.read_only else [("D", "dismiss")]
        name, stand_in, _ = _player(setup, foul.fields["seat"])
        return Headline(
            name, "Oops!", f"Foul: {foul.text}", colours.PAPER, Mood.FOUL, stand_in, foul.remedy, tuple(tips)
        )
    if view.winner is not None or snapshot.over:
        return _result(snapshot, setup, view)
    if cheer is not None:
        name, stand_in, colour = _player(setup, cheer.event.fields["seat"])
        return Headline(name, cheer.word, cheer.event.text, colour, Mood.PARTY, stand_in)
    offer = (("X", "end the game as it stands"),) if view.may_end and not snapshot.read_only else ()
    hint = view.hint if hints else ""
    if view.turn is None:
        return Headline(view.step, caption=hint, tips=offer)
    name, stand_in, colour = _player(setup, view.turn)
    return Headline(name, view.step, f"{name}’s turn. {hint}".strip(), colour, stand_in=stand_in, tips=offer)


def _player(setup: Setup, seat: int) -> tuple[str, str, str]:
    return setup.name(seat), f"Seat {seat}", colours.of_seat(seat)


def _waiting(snapshot: Snapshot) -> Headline:
    if snapshot.progress is not None and snapshot.progress.ended:
        return Headline("No game", caption="The recording has ended, and no game began in it.", colour=colours.MUTED)
    caption = snapshot.waiting_for or "Looking for the table."
    if snapshot.setup is not None and snapshot.setup.seats:
        caption += f" At the table: {listed([snapshot.setup.name(seat) for seat in snapshot.setup.seats])}."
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
    if winner is None:
        return Headline(
            "Game over" if snapshot.decided else "The end",
            caption=end.text if end else scores,
            tips=tips,
        )
    name, stand_in, colour = _player(setup, winner)
    return Headline(name, "Wins!", f"{name} wins! {scores}", colour, Mood.PARTY, stand_in, tips=tips)
