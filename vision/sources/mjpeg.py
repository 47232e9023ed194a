"""Cuts a stream of bytes into JPEG pictures by their own markers, since cameras get multipart headers wrong."""

from collections.abc import Callable, Iterator
from typing import cast

import cv2
import numpy as np

from vision.frame import Image

MAX_JPEG_BYTES = 32_000_000
"""Bytes without a whole picture after which a stream is given up. Raising it lets a broken one take more memory."""

_CHUNK_BYTES = 1 << 18
_START, _END = b"\xff\xd8\xff", b"\xff\xd9"
_MARKER = 0xFF
_SCAN = 0xDA
_FRAME_HEADERS = (0xC0, 0xC1, 0xC2)


def jpegs(read: Callable[[int], bytes]) -> Iterator[bytes]:
    """The pictures that `read` gives, until it gives nothing. Those that break off are left out."""
    pending = bytearray()
    while len(pending) < MAX_JPEG_BYTES and (chunk := read(_CHUNK_BYTES)):
        pending += chunk
        while (start := pending.find(_START)) >= 0:
            # The headers may hold a thumbnail, which has a start and an end of its own.
            segments = [(0, start + len(_START) - 1), *_segments(pending, start)]
            marker, headers_end = segments[-1]
            if marker != _SCAN:
                if headers_end + 4 > len(pending):
                    break
                # It broke off in its last header, whose length leads into the next picture.
                del pending[: segments[max(len(segments) - 2, 0)][1]]
                continue
            end, restart = pending.find(_END, headers_end), pending.find(_START, segments[-2][1])
            if restart >= 0 and not 0 <= end < restart:
                del pending[:restart]
            elif end >= 0:
                yield bytes(pending[start : end + len(_END)])
                del pending[: end + len(_END)]
            else:
                break


def jpeg_size(jpeg: bytes) -> tuple[int, int] | None:
    """Width and height, without decoding."""
    begins = len(_START) - 1
    for marker, ends in _segments(jpeg, 0):
        if marker in _FRAME_HEADERS:
            height, width = (int.from_bytes(jpeg[at : at + 2]) for at in (begins + 5, begins + 7))
            return width, height
        begins = ends
    return None


def decode_jpeg(jpeg: bytes) -> Image | None:
    """None if it is damaged. Check its size first."""
    return cast(Image | None, cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))


def _segments(data: bytes | bytearray, start: int) -> Iterator[tuple[int, int]]:
    """The marker of each header, and where the header ends, which may be past the bytes that have come so far."""
    at = start + len(_START) - 1
    while at + 4 <= len(data) and data[at] == _MARKER:
        marker = data[at + 1]
        if marker == _START[1]:
            return
        at += 1 if marker == _MARKER else 2 + int.from_bytes(data[at + 2 : at + 4])
        yield marker, at
        if marker == _SCAN:
            return
