"""Opens a camera of this computer at 1080p, in the way that each system's driver wants."""

import importlib
import os
import time
from enum import IntEnum
from typing import cast

import cv2

from basics.errors import InputError
from vision.frame import Image
from vision.sources import cameras
from vision.sources.cameras import Webcam
from vision.sources.connection import Connection, Facts
from vision.sources.quiet import silence_opencv

ASKED_SIZE = (1920, 1080)
ASKED_RATE = 30
WARM_UP_TRIES = 3
"""Waits for a first frame, each up to 2 s. Raising it suits slower cameras and delays the error for a busy one."""
PERMISSION_WAIT_S = 120
"""How long macOS's question about the camera may go unanswered. An answer either way ends the wait at once."""

_INDEX_LIMIT = 100  # OpenCV reads the hundreds of an index as the name of a backend.


class _Permission(IntEnum):
    """Two of AVFoundation's `AVAuthorizationStatus`; the others are refusals."""

    UNASKED = 0
    GIVEN = 3


def open_camera(camera: Webcam) -> Connection:
    """Call it on the main thread: only there can macOS ask for permission."""
    if cameras.system() == "darwin":
        _get_permission(camera)
    return _open(camera)


def reopen_camera(camera: Webcam, before: list[Webcam]) -> Connection:
    """The same device, or none. `before` are the cameras that were listed when it was first opened."""
    found = cameras.find_again(camera, before)
    connection = _open(found)
    try:
        # Opening takes seconds, in which a loose plug can hand the index to another camera.
        if cameras.find_again(camera, before) != found:
            raise InputError(f"{camera}: it came and went. Check its cable.")
    except InputError:
        connection.close()
        raise
    return connection


class _Capture:
    def __init__(self, capture: cv2.VideoCapture, label: str) -> None:
        self._capture = capture
        # DirectShow's `grab` returns at once, frame or no frame. It is `retrieve` that waits.
        self._retrieves_to_wait = cameras.system() == "win32"
        self._image: Image | None = None
        size = int(capture.get(cv2.CAP_PROP_FRAME_WIDTH)), int(capture.get(cv2.CAP_PROP_FRAME_HEIGHT))
        rate = max(0.0, capture.get(cv2.CAP_PROP_FPS))
        self.facts = Facts("camera", label, size, rate, _codec(capture), capture.getBackendName())

    def advance(self) -> bool:
        try:
            grabbed = self._capture.grab()
        except cv2.error:
            return False
        if grabbed and self._retrieves_to_wait:
            self._image = self._retrieve()
            return self._image is not None
        return grabbed

    def picture(self) -> Image | None:
        return self._image if self._retrieves_to_wait else self._retrieve()

    def close(self) -> None:
        self._capture.release()

    def _retrieve(self) -> Image | None:
        try:
            converted, image = self._capture.retrieve()
        except cv2.error:
            return None
        return cast(Image, image) if converted else None


def _open(camera: Webcam) -> Connection:
    # A camera that accepts 1080p and then sends nothing, as on a busy USB hub, may still work as it comes.
    for settings in (_settings(), []):
        capture = _capture(camera.index)
        if not capture.isOpened():
            break
        for setting, value in settings:
            capture.set(setting, value)
        connection = _Capture(capture, str(camera))
        if any(connection.advance() for _ in range(WARM_UP_TRIES)):
            return connection
        connection.close()
    listed = cameras.list_cameras()
    if camera.index not in (one.index for one in listed):
        raise InputError(f"{camera}: not found. {cameras.choices(listed)}")
    raise InputError(
        f"{camera}: gives no picture. Check that it is plugged in, that no other program is using it, "
        "and that this terminal is allowed to use cameras."
    )


def _get_permission(camera: Webcam) -> None:
    foundation = importlib.import_module("AVFoundation")

    def permission() -> int:
        return int(foundation.AVCaptureDevice.authorizationStatusForMediaType_(foundation.AVMediaTypeVideo))

    if permission() == _Permission.UNASKED:
        _capture(0).release()  # This fails, and puts the question on the screen.
        deadline = time.monotonic() + PERMISSION_WAIT_S
        while permission() == _Permission.UNASKED and time.monotonic() < deadline:
            time.sleep(0.25)
    if permission() != _Permission.GIVEN:
        raise InputError(
            f"{camera}: macOS has not allowed this terminal to use cameras. "
            "Allow it under System Settings, Privacy & Security, Camera, and start the terminal again."
        )


def _settings() -> list[tuple[int, int]]:
    """Without MJPG, USB carries about 6 frames a second at 1080p. Each driver grants it only in its own order."""
    codec = [(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))]
    size = [(cv2.CAP_PROP_FRAME_WIDTH, ASKED_SIZE[0]), (cv2.CAP_PROP_FRAME_HEIGHT, ASKED_SIZE[1])]
    rate = [(cv2.CAP_PROP_FPS, ASKED_RATE)]
    return rate + size + codec if cameras.system() == "win32" else codec + size + rate


def _capture(index: int) -> cv2.VideoCapture:
    silence_opencv()
    # Linux waits 10 s for a frozen camera's frame unless told otherwise.
    os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "2")
    return cv2.VideoCapture(index, cameras.backend()) if index < _INDEX_LIMIT else cv2.VideoCapture()


def _codec(capture: cv2.VideoCapture) -> str:
    """Four letters such as "MJPG", or none when the driver does not say."""
    code = (int(capture.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF).to_bytes(4, "little").strip(b"\0 ")
    return code.decode() if code.isalnum() else ""
