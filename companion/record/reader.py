"""Reads a record from disk."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from basics.errors import InputError
from companion.contracts.game import Games
from companion.record.ledger import Ledger
from companion.record.lines import MAGIC, RECORD_FORMAT, End, Header, Line, Start

MAX_RECORD_MB = 20
"""Some hundreds of games' worth. Raising it lets a wrong file hold things up for longer."""
MAX_HEADER_BYTES = 4096
_BOM = b"\xef\xbb\xbf"
_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
_decode = msgspec.json.Decoder(Line).decode


@dataclass(frozen=True)
class Record:
    path: Path
    lines: tuple[Line, ...]
    games: tuple[Ledger, ...]
    format: int
    body: bytes
    """Its whole lines below the header, in UTF-8."""
    warning: str | None

    @property
    def next_id(self) -> int:
        return max((event.id for line in self.lines for event in line.events), default=0) + 1

    def closed_lines(self) -> tuple[Line, ...]:
        """The lines, with the `end` that a kill kept from being said."""
        if not self.games or self.games[-1].end:
            return self.lines
        game = self.games[-1]
        event = game.end_event(self.next_id, game.t, game.winners)
        return (*self.lines, End(t=game.t, why="stopped", winners=game.winners, events=(event,)))


def looks_like_record(path: Path) -> bool:
    """Whether a file is text of the kind that records are, rather than a video."""
    try:
        with path.open("rb") as file:
            return file.read(len(_BOM) + 1).removeprefix(_BOM).startswith(b"{")
    except OSError:
        return False


def read_record(path: Path, games: Games) -> Record:
    data = _read(path)
    first, *rows = data.split(b"\n")
    while rows and not rows[-1].strip():
        rows.pop()
    lines: list[Line] = []
    ledgers: list[Ledger] = []
    warning = None
    for number, row in enumerate(rows, start=2):
        try:
            line = _decode(row)
        except _UNREADABLE as error:
            if number <= len(rows) or isinstance(error, msgspec.ValidationError):
                raise damaged(path, f"line {number}: {error}") from None
            warning = f"{path}: its last line was only half written, and is left out."
            break
        try:
            if isinstance(line, Start):
                ledgers.append(Ledger(line, games))
            elif ledgers:
                ledgers[-1].add(line)
        except (ValueError, InputError) as error:
            raise damaged(path, f"line {number}: {str(error).partition('. ')[0]}") from None
        lines.append(line)
    body = b"".join(row + b"\n" for row in rows[: len(lines)])
    header = _header(path, first.removeprefix(_BOM))
    return Record(path, tuple(lines), tuple(ledgers), header.format, body, warning)


def read_games(path: Path, games: Games) -> Record:
    """A record that holds at least one game."""
    record = read_record(path, games)
    if not record.games:
        raise InputError(f"{path}: no game began in this record. `companion history` lists the ones with a game.")
    return record


def damaged(path: Path, cause: str) -> InputError:
    cause = " ".join(cause.split())
    return InputError(f"{path}: the record is damaged ({cause}). Use a backup, or a copy cut off above the damage.")


def _read(path: Path) -> bytes:
    limit = MAX_RECORD_MB * 2**20
    try:
        with path.open("rb") as file:
            head = file.readline(MAX_HEADER_BYTES)
            _header(path, head.removeprefix(_BOM))
            data = head + file.read(limit + 1 - len(head))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Give a path that `companion history` lists.") from None
    if len(data) > limit:
        raise InputError(f"{path}: over {MAX_RECORD_MB} MB is too large for a record. Check that it is the right file.")
    return data


def _header(path: Path, row: bytes) -> Header:
    try:
        header = msgspec.json.decode(row, type=Header)
    except _UNREADABLE:
        header = None
    if header is None or header.record != MAGIC or header.format < 1:
        raise InputError(f"{path}: this is not a record. Give one that `companion history` lists or `--save` wrote.")
    if header.format > RECORD_FORMAT:
        raise InputError(
            f"{path}: this record has format {header.format}, and this release reads up to format {RECORD_FORMAT}. "
            "Update Table Companion to open it."
        )
    return header
