"""The least of Matroska (RFC 9559) that holds timed JPEG frames and is a whole video after every one of them.

OpenCV's own writer knows only a constant rate, holds frames back, and does not say when the disk is full.
"""

import os
import struct
from enum import IntEnum
from typing import BinaryIO

WRITER = "table-companion"
"""The name that our files carry."""


class _Id(IntEnum):
    EBML = 0x1A45DFA3
    DOC_TYPE = 0x4282
    DOC_TYPE_VERSION = 0x4287
    DOC_TYPE_READ_VERSION = 0x4285
    SEGMENT = 0x18538067
    INFO = 0x1549A966
    TIMESTAMP_SCALE = 0x2AD7B1
    MUXING_APP = 0x4D80
    WRITING_APP = 0x5741
    DURATION = 0x4489
    TRACKS = 0x1654AE6B
    TRACK_ENTRY = 0xAE
    TRACK_NUMBER = 0xD7
    TRACK_UID = 0x73C5
    TRACK_TYPE = 0x83
    CODEC_ID = 0x86
    DEFAULT_DURATION = 0x23E383
    VIDEO = 0xE0
    PIXEL_WIDTH = 0xB0
    PIXEL_HEIGHT = 0xBA
    CLUSTER = 0x1F43B675
    TIMESTAMP = 0xE7
    SIMPLE_BLOCK = 0xA3


_NS_PER_MS = 1_000_000
_UNKNOWN_LENGTH = b"\x01\xff\xff\xff\xff\xff\xff\xff"
_KEYFRAME_OF_TRACK_1 = b"\x81\x00\x00\x80"
_DURATION = struct.Struct(">d")


class MatroskaWriter:
    def __init__(self, file: BinaryIO, size: tuple[int, int], rate: int) -> None:
        self.size = size
        self._file = file
        self._frame_ms = 1000 // rate
        self._began: float | None = None
        versions = _element(_Id.DOC_TYPE_VERSION, 2), _element(_Id.DOC_TYPE_READ_VERSION, 2)
        file.write(_element(_Id.EBML, _element(_Id.DOC_TYPE, b"matroska"), *versions))
        file.write(_Id.SEGMENT.to_bytes(4) + _UNKNOWN_LENGTH)
        apps = (_element(app, WRITER.encode()) for app in (_Id.MUXING_APP, _Id.WRITING_APP))
        duration = _element(_Id.DURATION, _DURATION.pack(self._frame_ms))
        file.write(_element(_Id.INFO, _element(_Id.TIMESTAMP_SCALE, _NS_PER_MS), *apps, duration))
        self._duration_at = file.tell() - _DURATION.size
        track = _element(
            _Id.TRACK_ENTRY,
            *(_element(name, 1) for name in (_Id.TRACK_NUMBER, _Id.TRACK_UID, _Id.TRACK_TYPE)),
            _element(_Id.CODEC_ID, b"V_MJPEG"),
            _element(_Id.DEFAULT_DURATION, self._frame_ms * _NS_PER_MS),
            _element(_Id.VIDEO, _element(_Id.PIXEL_WIDTH, size[0]), _element(_Id.PIXEL_HEIGHT, size[1])),
        )
        file.write(_element(_Id.TRACKS, track))

    def write(self, t: float, jpeg: bytes) -> None:
        if self._began is None:
            self._began = t
        ms = round((t - self._began) * 1000)
        block = _element(_Id.SIMPLE_BLOCK, _KEYFRAME_OF_TRACK_1, jpeg)
        self._file.write(_element(_Id.CLUSTER, _element(_Id.TIMESTAMP, ms), block))
        self._file.seek(self._duration_at)
        self._file.write(_DURATION.pack(ms + self._frame_ms))
        self._file.seek(0, os.SEEK_END)
        self._file.flush()


def _element(name: _Id, *parts: bytes | int) -> bytes:
    body = b"".join(part.to_bytes(8) if isinstance(part, int) else part for part in parts)
    return name.to_bytes((name.bit_length() + 7) // 8) + b"\x01" + len(body).to_bytes(7) + body
