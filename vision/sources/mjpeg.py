"""Cuts a stream of bytes into JPEG pictures by their own markers, since cameras get multipart headers wrong."""

from collections.abc import Callable, Iterator

MAX_JPEG_BYTES = 32_000_000
"""Bytes without a whole picture after which a stream is given up. Raising it lets a broken one take more memory."""

_CHUNK_BYTES = 1 << 18
_START, _END = b"\xff\xd8\xff", b"\xff\xd9"
_MARKER = 0xFF
_SCAN = 0xDA
_FRAME_HEADERS = (0xC0, 0xC1, 0xC2)


def jpegs(read: Callable[[int], bytes]) -> Iterator[bytes]:
    """The pictures that `read` gives, until it gives nothing."""
    pending = bytearray()
    while len(pending) < MAX_JPEG_BYTES and (chunk := read(_CHUNK_BYTES)):
        pending += chunk
        while (start := pending.find(_START)) >= 0:
            # The headers may hold a thumbnail, which has an end of its own.
            headers_end = max((at for _, at in _segments(pending, start)), default=start)
            end = pending.find(_END, headers_end)
            if end < 0:
                break
            yield bytes(pending[start : end + len(_END)])
            del pending[: end + len(_END)]


def jpeg_size(jpeg: bytes) -> tuple[int, int] | None:
    """Width and height, without decoding."""
    begins = len(_START) - 1
    for marker, ends in _segments(jpeg, 0):
        if marker in _FRAME_HEADERS:
            height, width = (int.from_bytes(jpeg[at : at + 2]) for at in (begins + 5, begins + 7))
            return width, height
        begins = ends
    return None


def _segments(data: bytes | bytearray, start: int) -> Iterator[tuple[int, int]]:
    """The marker of each header, and where the header ends, which may be past the bytes that have come so far."""
    at = start + len(_START) - 1
    while at + 4 <= len(data) and data[at] == _MARKER:
        marker = data[at + 1]
        at += 1 if marker == _MARKER else 2 + int.from_bytes(data[at + 2 : at + 4])
        yield marker, at
        if marker == _SCAN:
            return
