"""Puts a session together for a camera, a video or a record, and takes it apart again."""

import dataclasses
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from basics.errors import InputError
from companion.contracts.deck import Deck
from companion.contracts.events import Event
from companion.contracts.game import Games
from companion.record.archive import Archive
from companion.record.lines import Sitting
from companion.record.scorecard import Scorecard
from companion.referee.referee import Referee
from companion.session.album import Album
from companion.session.favours import Favours
from companion.session.live import LiveGame
from companion.session.reels import VideoReel
from companion.session.replay import Replay
from companion.session.session import Session
from companion.text import listed, plain
from markers.numbers import SEATS
from vision.sources.live import Live
from vision.sources.recorder import Recorder
from vision.sources.video import VideoFile
from vision.tracking.tracker import Tracker


@dataclass(frozen=True)
class Preferences:
    """What the players have chosen."""

    decks: tuple[Deck, ...] = ()
    """The first one of the game in view replaces its built-in deck."""
    players: tuple[str, ...] = ()
    by_seat: bool = False
    """The third name is for seat 3, and not for the third of the seats at the table."""
    favours: Favours = field(default_factory=Favours)
    pictures: bool = True
    house: Mapping[str, int] = field(default_factory=dict)
    allowed: tuple[str, ...] = ()


@contextmanager
def live_game(
    games: Games,
    open_camera: Callable[[], Live],
    preferences: Preferences,
    video: Path | None = None,
    resume: Path | None = None,
) -> Iterator[tuple[LiveGame, list[Event]]]:
    """The game, and the events of a resumed one so far."""

    def sitting(t: float) -> Sitting:
        facts = dataclasses.asdict(live.facts) | {"label": plain(live.label), "measured_rate": round(live.rate, 1)}
        saved = plain(str(video.absolute())) if video else None
        return Sitting(t=t, started=datetime.now(UTC), source=plain(live.label), camera=facts, video=saved)

    with ExitStack() as stack:
        archive = Archive(sitting, resume)
        stack.callback(archive.close)
        record = archive.reopen(games) if resume else None
        if record and record.games[-1].finished:
            raise InputError(f"{resume}: this game is finished. Watch it with `companion replay`, or play a new one.")
        recorder = stack.enter_context(Recorder(video)) if video else None
        live = stack.enter_context(open_camera())
        session = _session(games, _as_before(preferences, record.games[-1]) if record else preferences, archive)
        earlier = session.resume(record) if record else []
        if recorder:
            archive.keep(session.snapshot().t)
        game = LiveGame(session, live, recorder)
        yield game, earlier
        _require_game(session, live.label, live.ended)
    archive.require_saved()


@contextmanager
def video_replay(
    games: Games, parts: Sequence[Path], preferences: Preferences, save: Path | None, watched: bool
) -> Iterator[Replay]:
    """A `watched` replay that is not saved still has pictures, for as long as it is open."""

    def sitting(t: float) -> Sitting:
        first, *later = (plain(str(part.absolute())) for part in parts)
        facts = {"kind": "file", "size": video.size, "rate": video.rate, "codec": plain(video.codec)}
        return Sitting(
            t=t,
            started=datetime.now(UTC),
            source=plain(video.path.name),
            camera=facts,
            video=first,
            later_parts=tuple(later),
        )

    with ExitStack() as stack:
        video = stack.enter_context(VideoFile(*parts))
        archive, kept = None, save is not None
        if save is None and watched and preferences.pictures:
            save = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="companion-"))) / "replay.jsonl"
        if save:
            archive = Archive(sitting, save)
            stack.callback(archive.close)
            archive.claim()
        session = _session(games, preferences, archive)
        reel = VideoReel(video, session, save)
        yield Replay(reel)
        _require_game(session, listed([str(part) for part in parts]), reel.ran_out)
    if archive and kept:
        archive.require_saved()


def _as_before(preferences: Preferences, card: Scorecard) -> Preferences:
    """A resumed game, and a rematch after it, go on with the same deck, names, house rules and gentleness."""
    setup, start, favours = card.setup, card.start, preferences.favours
    return dataclasses.replace(
        preferences,
        decks=(setup.deck, *preferences.decks),
        players=tuple(setup.names.get(seat, "") for seat in SEATS),
        by_seat=True,
        favours=Favours(
            favours.gentle or start.gentle, (*favours.gentle_for, *map(setup.name, start.gentle_for)), favours.hints_for
        ),
        house=setup.house,
        allowed=start.allowed,
    )


def _session(games: Games, preferences: Preferences, archive: Archive | None) -> Session:
    tracker = Tracker()
    album = Album(tracker.to_picture) if archive and preferences.pictures else None
    referee = Referee(
        games,
        players=() if preferences.by_seat else preferences.players,
        other_decks=preferences.decks,
        house=preferences.house,
        allowed=preferences.allowed,
    )
    if preferences.by_seat:
        for seat, name in enumerate(preferences.players, start=1):
            referee.rename(seat, name)
    return Session(referee, tracker=tracker, archive=archive, album=album, favours=preferences.favours)


def _require_game(session: Session, source: str, ran_out: bool) -> None:
    if not ran_out or session.saw_game:
        return
    snapshot = session.snapshot()
    if snapshot.health and not snapshot.health.marks and not snapshot.setup:
        cause = "no table was found in it. Film the table from above, with every seat card in view"
    else:
        waiting = "No card was dealt" if snapshot.setup else snapshot.waiting_for
        reason = (*snapshot.problems, waiting)[0].rstrip(".")
        cause = f"no game began in it. {reason}"
    raise InputError(f"{source}: {cause}; `companion check` says what the camera can see.")
