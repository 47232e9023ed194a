"""Appends to one record, durably, and never lets the disk stop the game."""

import os
from contextlib import suppress
from io import FileIO
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from basics.errors import InputError
from companion.contracts.game import Games
from companion.record.lines import MAGIC, RECORD_FORMAT, Header, Line
from companion.record.reader import Record, read_games

_HEADER = msgspec.json.encode(Header(MAGIC, RECORD_FORMAT)) + b"\n"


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

    def release(self) -> None:
        # Removed while still held where the system allows it, so that nobody locks a file that is about to go.
        with suppress(OSError):
            self._path.unlink()
        self._lock.release()


class Writer:
    """What the disk refuses is kept, and written along with a later line once there is room."""

    def __init__(self, path: Path) -> None:
        """Nothing touches the disk until `claim`, `reopen` or the first line."""
        self.path = path
        self.warning: str | None = None
        self._file: FileIO | None = None
        self._lock: RecordLock | None = None
        self._size = 0
        self._unwritten = _HEADER

    @property
    def is_open(self) -> bool:
        return self._file is not None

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
            file.seek(record.size - 1)
            self._size, self._unwritten = record.size, b"" if file.read(1) == b"\n" else b"\n"
        except OSError as error:
            self.close()
            raise InputError(f"{self.path}: {error.strerror}. Make the record writable to go on with it.") from None
        return record

    def add(self, line: Line) -> None:
        """Returns once the line is on the disk, or `warning` says why it is not."""
        self._unwritten += msgspec.json.encode(line) + b"\n"
        self._flush()

    def close(self) -> None:
        if self.warning:
            self._flush()
        if self._file:
            self._file.close()
        if self._lock:
            self._lock.release()
        self._file = self._lock = None

    def _open(self) -> FileIO:
        file = FileIO(self.path, "a+")
        try:
            self._lock = self._lock or RecordLock(self.path)
        except (OSError, InputError):
            file.close()
            raise
        self._file = file
        _sync_folder(self.path.parent)
        return file

    def _flush(self) -> None:
        try:
            if self._file is None:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            file = self._file or self._open()
            if os.fstat(file.fileno()).st_size > self._size:
                file.truncate(self._size)  # Half a line, from a power cut or from the disk filling up.
            rest = memoryview(self._unwritten)
            while rest:
                rest = rest[file.write(rest) :]
            os.fsync(file.fileno())
        except OSError as error:
            self.warning = (
                f"The game is not being saved to {self.path}: {error.strerror}. "
                "Refereeing goes on, and the record catches up if that is put right before you quit."
            )
        else:
            self._size += len(self._unwritten)
            self._unwritten, self.warning = b"", None


def _sync_folder(folder: Path) -> None:
    """Make a new file's name survive a power cut. Windows cannot open a folder, and has no need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
