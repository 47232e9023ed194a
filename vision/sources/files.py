"""The checks that pictures and videos share: is the file there, what is it, is it of a size we accept."""

import re
from pathlib import Path

from basics.errors import InputError

MAX_FRAME_PIXELS = 36_000_000
"""The largest frame of a video or camera; 8K fits. Raising it lets one frame take more memory and time."""
MAX_PICTURE_PIXELS = 64_000_000
"""The largest photograph; a 50 megapixel phone's fits. Raising it lets one picture take more memory and time."""

_HEAD_BYTES = 32
_ADDRESS = re.compile(r"[a-z]{3,5}:[/\\]", re.I)
_PICTURE = re.compile(rb"\xff\xd8\xff|\x89PNG|BM....\0\0\0\0|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(hei|mif1|avif)", re.S)


def read_head(path: Path, kind: str) -> bytes:
    """The first bytes of a file that should hold a `kind`, such as "video"."""
    try:
        if path.is_dir():
            raise InputError(f"{path}: this is a folder, not a {kind}. Name a file in it.")
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: this is a device or a pipe, not a file. Save the {kind} to a file first.")
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
    except OSError as error:
        if _ADDRESS.match(str(path)):
            # Not quoted, since it may hold a password.
            raise InputError(
                f"A stream's address is not a {kind} file. Give it to `companion play --camera`."
            ) from None
        if isinstance(error, FileNotFoundError):
            raise InputError(f"{path}: no such file. Check the {kind}'s name and folder.") from None
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check its name and permissions.") from None
    if not head:
        raise InputError(f"{path}: the file is empty. Copy or record the {kind} again.")
    return head


def starts_a_picture(head: bytes) -> bool:
    return _PICTURE.match(head) is not None


def check_size(name: object, width: int, height: int, limit: int) -> None:
    if width * height > limit:
        raise InputError(
            f"{name}: {width} by {height} pixels is over the limit of {limit // 1_000_000} megapixels. "
            "Use a lower resolution; 4K is plenty."
        )
