"""The records of live games, in the user's folder."""

import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Any

from basics.errors import InputError
from companion.contracts.game import Games
from companion.record.lines import When
from companion.record.reader import SUFFIX, Record, read_record, read_scorecards
from companion.record.scorecard import Scorecard
from companion.record.writer import RecordLock
from companion.storage.folders import records_folder
from companion.text import plain

EVENING_ENDS = timedelta(hours=4)
"""A game that begins less than this after midnight belongs to the evening before."""


@dataclass(frozen=True)
class PastGame:
    record: Path
    card: Scorecard
    last: bool = True
    """No other game follows it in its record, so it can be resumed or its players renamed."""

    @property
    def started(self) -> datetime:
        """In local time."""
        return self.card.start.started.astimezone()

    @property
    def evening(self) -> date:
        return evening_of(self.started)

    @property
    def resumable(self) -> bool:
        return self.last and not self.finished

    @property
    def title(self) -> str:
        return self.card.game.title

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(plain(self.card.setup.name(seat)) for seat in self.card.setup.seats)

    @property
    def finished(self) -> bool:
        return self.card.finished

    @property
    def result(self) -> str:
        return plain(self.card.result)

    def public(self) -> dict[str, Any]:
        """The game as `history --json` prints it."""
        winners = self.card.winners
        return {
            "record": str(self.record),
            "game": self.card.game.id,
            "started": self.started.isoformat(timespec="seconds"),
            "seats": self.card.setup.seats,
            "players": self.players,
            "finished": self.finished,
            "winner": winners[0] if len(winners) == 1 else None,
            "winners": winners,
            "scores": dict(sorted(self.card.scores.items())),
        }


def new_record_path() -> Path:
    """Named by the time, with a random tail so that two companions never pick the same name."""
    return records_folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}{SUFFIX}"


def has_made_up_name(record: Path) -> bool:
    return bool(re.fullmatch(r"\d{4}-\d\d-\d\d-\d{6}-[0-9a-f]{6}", record.stem))


def evening_of(moment: datetime) -> date:
    return (moment.astimezone() - EVENING_ENDS).date()


def pictures_folder(record: Path) -> Path:
    return record.with_name(f"{record.name}.pictures")


def picture_path(record: Path, key: int, moment: When) -> Path:
    return pictures_folder(record) / f"{key:04}-{moment}.jpg"


def picture_files(record: Path) -> list[Path]:
    """The pictures that we wrote for a record, and nothing else that has been put in their folder."""
    files = pictures_folder(record).glob("*.jpg")
    return sorted(file for file in files if re.fullmatch(r"\d+-(before|after)", file.stem) and not file.is_symlink())


def record_files(written_since: datetime | None = None) -> list[Path]:
    """The last written first."""
    written = {}
    for path in records_folder().glob(f"*{SUFFIX}"):
        with suppress(OSError):
            status = path.stat()
            if status.st_size and not (written_since and status.st_mtime < written_since.timestamp()):
                written[path] = status.st_mtime_ns
    return sorted(written, key=lambda path: (written[path], path), reverse=True)


def past_games(games: Games, skipped: Callable[[InputError], None] = lambda error: None) -> list[PastGame]:
    """The newest first. A record that cannot be read hides no other."""
    return _games_in(record_files(), games, skipped)


def games_tonight(games: Games) -> list[PastGame]:
    """The newest first. It opens no older record, so a game in play can afford it."""
    tonight = evening_of(datetime.now())
    files = record_files(written_since=datetime.combine(tonight, time()))
    return [game for game in _games_in(files, games, lambda error: None) if game.evening == tonight]


def games_of(record: Path, games: Games) -> list[PastGame]:
    """The newest first."""
    cards = read_scorecards(record, games)
    return [PastGame(record, card, card is cards[-1]) for card in reversed(cards)]


def last_unfinished(games: Games, skipped: Callable[[InputError], None] = lambda error: None) -> PastGame | None:
    return next((game for game in past_games(games, skipped) if game.resumable), None)


def latest_record(games: Games, skipped: Callable[[InputError], None], *, with_a_game: bool) -> Record | None:
    """By the dates in them. A file's own date changes when it is copied or restored."""
    dated = [
        (record.started, record)
        for record in _records(games, skipped)
        if record.started and (record.games or not with_a_game)
    ]
    return max(dated, key=lambda pair: pair[0])[1] if dated else None


def delete_record(path: Path, games: Games) -> None:
    """Delete a record and its pictures. A video of the game is the user's own file, and stays."""
    if path.resolve().parent != records_folder().resolve() or path.suffix != SUFFIX:
        read_record(path, games)  # Outside our folder, only what is surely a record may go.
    try:
        lock = RecordLock(path)
        try:
            path.unlink()
            for picture in picture_files(path):
                picture.unlink()
            with suppress(OSError):
                pictures_folder(path).rmdir()
        finally:
            lock.release()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Give a path that `companion history` lists.") from None


def _games_in(records: list[Path], games: Games, skipped: Callable[[InputError], None]) -> list[PastGame]:
    found = []
    for record in records:
        try:
            found += games_of(record, games)
        except InputError as error:
            skipped(error)
    return sorted(found, key=lambda game: game.started, reverse=True)


def _records(games: Games, skipped: Callable[[InputError], None]) -> Iterator[Record]:
    for path in record_files():
        try:
            yield read_record(path, games)
        except InputError as error:
            skipped(error)
