"""Keeps the chatter of C libraries from the user. It is cryptic, tears the dashboard, and can quote a password."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_STDERR = 2
_ON_WINDOWS = sys.platform == "win32"
_FFMPEG_QUIET = "-8"
_OPENCV_SILENT = 0


def silence_opencv() -> None:
    """Turn off OpenCV's and FFmpeg's logs. Call it before opening any capture."""
    import cv2

    # Not `setdefault`: at any other level OpenCV prints FFmpeg's log on standard output, among the events.
    os.environ["OPENCV_FFMPEG_LOGLEVEL"] = _FFMPEG_QUIET
    # The function moved after OpenCV 4.10.
    getattr(cv2.utils, "logging", cv2).setLogLevel(_OPENCV_SILENT)


@contextmanager
def only_python_on_stderr() -> Iterator[None]:
    """Drop what C code writes to descriptor 2, while `sys.stderr` and Textual still reach the terminal.

    Some libraries cannot be told to be quiet: libjpeg remarks on every frame of many webcams. Nesting is harmless.
    """
    original, current = sys.__stderr__, sys.stderr
    if original is None or original.fileno() != _STDERR:
        yield
        return
    original.flush()
    terminal = os.fdopen(os.dup(_STDERR), "w", 1, encoding=original.encoding, errors="backslashreplace")
    sys.__stderr__ = terminal  # type: ignore[misc]
    if current is original:
        sys.stderr = terminal
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, _STDERR)
    os.close(nowhere)
    try:
        yield
    finally:
        # On Windows, click writes whatever is meant for descriptor 2 to the console's first handle, which `dup2` has
        # closed for good. So there the copy stays in use.
        if not _ON_WINDOWS:
            with terminal:
                os.dup2(terminal.fileno(), _STDERR)
                sys.__stderr__, sys.stderr = original, current  # type: ignore[misc]
