"""Tells a cut-off video by the lengths written in it.

Its duration is a poor guide: a clip trimmed on a phone, or one whose sound runs on, is whole and yet ends early.
"""

import os
from pathlib import Path
from typing import BinaryIO

_MATROSKA = b"\x1a\x45\xdf\xa3"
_TAIL_BYTES = 512


def is_cut_off(path: Path) -> bool | None:
    """Whether an MP4, MOV, MKV, WebM or AVI file is shorter than it says. None when it does not say."""
    with path.open("rb") as file:
        head = file.read(8)
        length_of = _mp4_part if head[4:] == b"ftyp" else _PARTS.get(head[:4])
        size, at = file.seek(0, os.SEEK_END), 0
        while length_of and at < size:
            file.seek(at)
            if (length := length_of(file)) is None:
                return None
            at += length
    return at > size if length_of else None


def ends_in_zeros(path: Path) -> bool:
    """As an unfinished download does, which was given its full length first."""
    with path.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
        return not any(file.read())


def _mp4_part(file: BinaryIO) -> int | None:
    length, name = int.from_bytes(file.read(4)), file.read(4)
    if length == 1:
        length = int.from_bytes(file.read(8))
    return length if length and name.isalnum() else None


def _avi_part(file: BinaryIO) -> int | None:
    name, length = file.read(4), int.from_bytes(file.read(4), "little")
    return 8 + length if name == b"RIFF" and 0 < length < 0xFFFFFFFF else None


def _matroska_part(file: BinaryIO) -> int | None:
    # After a name of four bytes comes a length whose leading zeros count its further bytes. All ones is "unknown".
    first = file.read(5)[4:]
    width = 9 - int.from_bytes(first).bit_length()
    ones = (1 << 7 * width) - 1
    length = int.from_bytes(first + file.read(width - 1)) & ones
    return 4 + width + length if width <= 8 and length != ones else None


_PARTS = {b"RIFF": _avi_part, _MATROSKA: _matroska_part}
