"""The records of live games, in the user's folder."""

import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from basics.errors import InputError
from companion.contracts.game import Games
from companion.record.ledger import Ledger
from companion.record.lines import Moment
from companion.record.reader import SUFFIX, Record, read_record
from companion.record.writer import RecordLock
from companion.storage.folders import records_folder
from companion.text import plain


@dataclass(frozen=True)
class PastGame:
    record: Path
    ledger: Ledger

    @property
    def started(self) -> datetime:
        """In local time."""
        return self.ledger.start.started.astimezone()

    @property
    def title(self) -> str:
        return self.ledger.game.title

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(plain(self.ledger.setup.name(seat)) for seat in self.ledger.setup.seats)

    @property
    def finished(self) -> bool:
        return self.ledger.finished

    @property
    def result(self) -> str:
        return plain(self.ledger.result)

    def public(self) -> dict[str, Any]:
        """The game as `history --json` prints it."""
        winners = self.ledger.winners
        return {
            "record": str(self.record),
            "game": self.ledger.game.id,
            "started": self.started.isoformat(timespec="seconds"),
            "seats": self.ledger.setup.seats,
            "players": self.players,
            "finished": self.finished,
            "winner": winners[0] if len(winners) == 1 else None,
            "winners": winners,
            "scores": dict(sorted(self.ledger.scores.items())),
        }


def new_record_path() -> Path:
    """Named by the time, with a random tail so that two companions never pick the same name."""
    return records_folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}{SUFFIX}"


def pictures_folder(record: Path) -> Path:
    return record.with_name(f"{record.name}.pictures")


def picture_path(record: Path, key: int, moment: Moment) -> Path:
    return pictures_folder(record) / f"{key:04}-{moment}.jpg"


def picture_files(record: Path) -> list[Path]:
    """The pictures that we wrote for a record, and nothing else that has been put in their folder."""
    files = pictures_folder(record).glob("*.jpg")
    return sorted(file for file in files if re.fullmatch(r"\d+-(before|after)", file.stem) and not file.is_symlink())


def record_files() -> list[Path]:
    """The last written first."""
    written = {}
    for path in records_folder().glob(f"*{SUFFIX}"):
        with suppress(OSError):
            if (status := path.stat()).st_size:
                written[path] = status.st_mtime_ns
    return sorted(written, key=lambda path: (written[path], path), reverse=True)


def past_games(games: Games, skipped: Callable[[InputError], None] = lambda error: None) -> list[PastGame]:
    """The newest first. A record that cannot be read hides no other."""
    found = (PastGame(record.path, ledger) for record in _records(games, skipped) for ledger in reversed(record.games))
    return sorted(found, key=lambda game: game.started, reverse=True)


def last_unfinished(games: Games, skipped: Callable[[InputError], None] = lambda error: None) -> PastGame | None:
    return next((game for game in past_games(games, skipped) if not game.finished), None)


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


def _records(games: Games, skipped: Callable[[InputError], None]) -> Iterator[Record]:
    for path in record_files():
        try:
            yield read_record(path, games)
        except InputError as error:
            skipped(error)
