"""Appends to one record, durably, and never lets the disk stop the game."""

import os
from contextlib import suppress
from io import FileIO
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from basics.errors import InputError
from companion.contracts.game import Games
from companion.record.lines import MAGIC, Header, Line, format_of
from companion.record.reader import Record, read_games
from companion.storage.saving import sync_folder, write_whole


class RecordLock:
    """Keeps other companions off a record. The system lets go of it if this one is killed."""

    def __init__(self, record: Path) -> None:
        self._path = Path(f"{record.resolve()}.lock")
        # The dashboard writes from another thread than the one that opens and closes.
        self._lock = FileLock(self._path, thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise InputError(f"{record}: another companion is writing this record. Quit that one first.") from None

    @property
    def is_on_disk(self) -> bool:
        return self._path.exists()

    def release(self) -> None:
        # Removed while still held where the system allows it, so that nobody locks a file that is about to go.
        with suppress(OSError):
            self._path.unlink()
        self._lock.release()


class Writer:
    """It holds the whole record, so what the disk refuses or loses is written along with a later line."""

    def __init__(self, path: Path) -> None:
        """Nothing touches the disk until `claim`, `reopen` or the first line."""
        self.path = path
        self.trouble: str | None = None
        """Why the disk does not have every line, in the system's words."""
        self._file: FileIO | None = None
        self._lock: RecordLock | None = None
        self._format = 1
        self._body = bytearray()
        self._written: int | None = 0
        """How many bytes of the file are right. None when it has to be written anew."""

    @property
    def is_open(self) -> bool:
        return self._lock is not None

    def claim(self) -> None:
        """Make the file now, or refuse. An empty one may be there already, since nothing in it can be lost."""
        try:
            if self.path.is_file() and self.path.stat().st_size:
                raise InputError(f"{self.path}: already exists. Save to another name, or delete it first.")
            self._open()
        except OSError as error:
            self.close()
            raise InputError(f"{self.path}: {error.strerror}. Choose a file in a folder you can write to.") from None

    def reopen(self, games: Games) -> Record:
        """Read a record under the lock, and carry on after its last whole line."""
        read_games(self.path, games)  # So that nothing is touched, or left, beside a record that is refused.
        try:
            file = self._open()
            record = read_games(self.path, games)
            file.seek(0)
            found = file.readall()
        except OSError as error:
            self.close()
            raise InputError(f"{self.path}: {error.strerror}. Make the record writable to go on with it.") from None
        whole = _header(record.format) + record.body
        self._format, self._body = record.format, bytearray(record.body)
        self._written = len(whole) if found.startswith(whole) else None
        return record

    def add(self, line: Line) -> None:
        """Returns once the line is on the disk, or `trouble` says why it is not."""
        self._body += msgspec.json.encode(line) + b"\n"
        if format_of(line) > self._format:
            self._format, self._written = format_of(line), None
        self._flush()

    def close(self) -> None:
        if self._body and (self.trouble or (self._file and self._is_lost(self._file))):
            self._flush()
        self._let_go()
        if self._lock:
            self._lock.release()
        self._lock = None

    def _open(self) -> FileIO:
        file = FileIO(self.path, "a+")
        try:
            self._hold_lock()
        except (OSError, InputError):
            file.close()
            raise
        self._file = file
        sync_folder(self.path.parent)
        return file

    def _hold_lock(self) -> None:
        if self._lock and not self._lock.is_on_disk:
            self._lock.release()
            self._lock = None
        self._lock = self._lock or RecordLock(self.path)

    def _let_go(self) -> None:
        if self._file:
            self._file.close()
        self._file = None

    def _is_lost(self, file: FileIO) -> bool:
        """Somebody has deleted the record, cut it short, or saved a copy over it."""
        ours = os.fstat(file.fileno())
        try:
            return not os.path.samestat(ours, self.path.stat()) or ours.st_size < (self._written or 0)
        except OSError:
            return True

    def _flush(self) -> None:
        whole = _header(self._format) + self._body
        try:
            if self._file and self._is_lost(self._file):
                self._written = None
            if self._file is None or self._written is None:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            if self._written is None:
                self._hold_lock()
                self._let_go()  # Windows does not replace a file that is open.
                write_whole(self.path, whole)
                self._open()
            else:
                _append(self._file or self._open(), self._written, whole[self._written :])
        except OSError as error:
            self.trouble = error.strerror or "the system refused"
        except InputError:
            self.trouble = "another companion is writing it"
        else:
            self._written, self.trouble = len(whole), None


def _header(record_format: int) -> bytes:
    return msgspec.json.encode(Header(MAGIC, record_format)) + b"\n"


def _append(file: FileIO, after: int, content: bytes) -> None:
    if os.fstat(file.fileno()).st_size > after:
        file.truncate(after)  # Half a line, from a power cut or from the disk filling up.
    rest = memoryview(content)
    while rest:
        rest = rest[file.write(rest) :]
    os.fsync(file.fileno())
