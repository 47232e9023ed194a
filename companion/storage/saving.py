"""Writing a file whole or not at all."""

import errno
import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from basics.errors import InputError
from companion.text import plain


def save(path: Path, content: bytes, *, private: bool = False) -> None:
    """After a crash or a full disk the file is either as it was or complete. Only its owner may read a private one."""
    try:
        if path.is_dir():
            raise InputError(f"{plain(str(path))}: this is a folder. Add the name of a file to write in it.")
        write_whole(path, content, private=private)
    except OSError as error:
        cause = error.strerror or "the system refused"
        raise InputError(
            f"{plain(str(path))}: cannot be written ({cause}). Make room or choose another place."
        ) from error


def write_whole(path: Path, content: bytes, *, private: bool = False) -> None:
    """As `save`, for those who word the `OSError` themselves."""
    if path.exists() and not path.is_file():
        # A pipe or a printer must be written to, not replaced.
        path.write_bytes(content)
    elif path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")
    else:
        _replace(Path(os.path.realpath(path)), content, private)


def sync_folder(folder: Path) -> None:
    """Make a new file's name survive a power cut. Windows cannot open a folder, and has no need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _replace(path: Path, content: bytes, private: bool) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        draft.touch(mode=0o600 if private else 0o666, exist_ok=False)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists() and not private:
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
