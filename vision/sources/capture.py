"""The dealings with `cv2.VideoCapture` that files, streams and cameras share."""

from collections.abc import Sequence

import cv2

from vision.sources.quiet import silence_opencv

DECODER_THREADS = 1
"""Raising it finishes a replay sooner on many cores, but takes more processor time and delays a stream's frames."""


def open_with_ffmpeg(name: str, settings: Sequence[int] = ()) -> cv2.VideoCapture:
    silence_opencv()
    capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, DECODER_THREADS, *settings])
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    return capture


def size_of(capture: cv2.VideoCapture) -> tuple[int, int]:
    return int(capture.get(cv2.CAP_PROP_FRAME_WIDTH)), int(capture.get(cv2.CAP_PROP_FRAME_HEIGHT))


def codec_of(capture: cv2.VideoCapture) -> str:
    """Four letters such as "MJPG", or none when the driver does not say."""
    code = (int(capture.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF).to_bytes(4, "little").strip(b"\0 ")
    return code.decode() if code.isalnum() else ""
