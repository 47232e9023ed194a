"""Reads a record from disk."""

import codecs
import json
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import msgspec

from basics.errors import InputError
from companion.contracts.game import Games
from companion.record.ledger import Ledger
from companion.record.lines import MAGIC, RECORD_FORMAT, End, Header, Line, Remark, Rename, Sitting, Start
from companion.record.scorecard import Scorecard
from companion.storage.decoding import SAVE_AS_UTF8, decode, garbled_word

SUFFIX = ".jsonl"
MAX_RECORD_MB = 20
"""Some hundreds of games' worth. Raising it lets a wrong file hold things up for longer."""
MAX_HEADER_BYTES = 4096
_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
_decode = msgspec.json.Decoder(Line).decode


class _Scored(msgspec.Struct, tag_field="line", tag="change"):
    """A `Change` without its moves and events, which are nearly all of a record."""

    scores: dict[int, int]
    winner: int | None = None


_skim = msgspec.json.Decoder(Sitting | Start | _Scored | Remark | Rename | End).decode_lines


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

    @property
    def started(self) -> datetime | None:
        """When its last game began, or else its first sitting."""
        times = [game.start.started for game in self.games[-1:]] or [
            line.started for line in self.lines if isinstance(line, Sitting)
        ]
        return times[0].astimezone() if times else None

    def closed_lines(self) -> tuple[Line, ...]:
        """The lines, with the `end` that a kill kept from being said."""
        if not self.games or self.games[-1].end:
            return self.lines
        game = self.games[-1]
        event = game.end_event(self.next_id, game.t, game.winners)
        return (*self.lines, End(t=game.t, why="stopped", winners=game.winners, events=(event,)))


def looks_like_record(path: Path) -> bool:
    """Whether a file is named as a record or is text of that kind, rather than a video."""
    if path.suffix.casefold() == SUFFIX:
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return _first_row(file.read(MAX_HEADER_BYTES)).startswith(b"{")
    except OSError:
        return False


def read_record(path: Path, games: Games) -> Record:
    header, data = _read(path)
    _, *rows = _rows(data)
    body = bytearray()
    lines: list[Line] = []
    ledgers: list[Ledger] = []
    warning = None
    for number, saved in rows:
        try:
            text, is_unicode = decode(saved)
            line = _decode(text)
        except _UNREADABLE as error:
            if number < rows[-1][0] or isinstance(error, msgspec.ValidationError):
                raise damaged(path, f"line {number}: {error}") from None
            warning = f"{path}: its last line was only half written, and is left out."
            break
        if not is_unicode and garbled_word(text):
            raise InputError(f"{path}, line {number}: its letters come out garbled. {SAVE_AS_UTF8}")
        try:
            if isinstance(line, Start):
                ledgers.append(Ledger(line, games))
            elif ledgers:
                ledgers[-1].add(line)
        except (ValueError, InputError) as error:
            raise damaged(path, f"line {number}: {str(error).partition('. ')[0]}") from None
        lines.append(line)
        body += text.encode() + b"\n"
    return Record(path, tuple(lines), tuple(ledgers), header.format, bytes(body), warning)


def read_scorecards(path: Path, games: Games) -> tuple[Scorecard, ...]:
    """Many times quicker than `read_record`, which has the last word on any file that is not just as we wrote it."""
    _, data = _read(path)
    cards: list[Scorecard] = []
    try:
        for line in _skim(data.partition(b"\n")[2]):
            if isinstance(line, Start):
                cards.append(Scorecard(line, games))
            elif cards and isinstance(line, _Scored):
                cards[-1].score(line.scores, line.winner)
            elif cards:
                cards[-1].add(line)
    except (*_UNREADABLE, ValueError, InputError):
        cards = []
    return tuple(cards) or read_record(path, games).games


def read_games(path: Path, games: Games) -> Record:
    """A record that holds at least one game."""
    record = read_record(path, games)
    if not record.games:
        raise InputError(f"{path}: no game began in this record. `companion history` lists the ones with a game.")
    return record


def damaged(path: Path, cause: str) -> InputError:
    cause = " ".join(cause.split())
    return InputError(f"{path}: the record is damaged ({cause}). Use a backup, or a copy cut off above the damage.")


def _rows(data: bytes) -> list[tuple[int, bytes]]:
    """The lines that are not blank, numbered. Each is decoded alone, since a kill may cut the last within a letter."""
    if (encoding := json.detect_encoding(data)).startswith(("utf-16", "utf-32")):
        data = data.decode(encoding, "replace").encode()
    rows = data.removeprefix(codecs.BOM_UTF8).splitlines()
    return [(number, row.strip()) for number, row in enumerate(rows, start=1) if row.strip()]


def _first_row(head: bytes) -> bytes:
    return next((row for _, row in _rows(head)), b"")


def _read(path: Path) -> tuple[Header, bytes]:
    limit = MAX_RECORD_MB * 2**20
    try:
        with path.open("rb") as file:
            head = file.read(MAX_HEADER_BYTES)
            header = _header(path, _first_row(head))
            data = head + file.read(limit + 1 - len(head))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Give a path that `companion history` lists.") from None
    if len(data) > limit:
        raise InputError(f"{path}: over {MAX_RECORD_MB} MB is too large for a record. Check that it is the right file.")
    return header, data


def _header(path: Path, row: bytes) -> Header:
    if not row:
        raise InputError(f"{path}: the file is empty, so it is not a record. Give one that `companion history` lists.")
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
