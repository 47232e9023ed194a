"""Cameras plugged into this computer: listing them, and opening one at 1080p."""

import os
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import cv2

from basics.errors import InputError
from vision.sources.feed import CaptureFeed
from vision.sources.quiet import silence_opencv

ASKED_SIZE = (1920, 1080)
ASKED_RATE = 30
WARM_UP_TRIES = 3
"""Waits for a first frame, each up to 2 s. Raising it suits slower cameras and delays the error for a busy one."""
PROBED_INDICES = range(5)
"""Tried one by one where the system names no cameras. Raising it finds more of them, more slowly."""
PERMISSION_WAIT_S = 10
"""How long to keep trying while macOS asks for leave to use the camera. Raising it delays the error for a refusal."""

LINUX_DEVICES = Path("/sys/class/video4linux")
# Not Media Foundation on Windows, which can take 12 s to open a camera.
_BACKENDS = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}
_INDEX_LIMIT = 100  # OpenCV reads the hundreds of an index as the name of a backend.


@dataclass(frozen=True, slots=True)
class Camera:
    index: int
    name: str = ""

    def __str__(self) -> str:
        return f"camera {self.index} ({self.name})" if self.name else f"camera {self.index}"


def list_cameras() -> list[Camera]:
    named = _named_cameras()
    return [Camera(index) for index in PROBED_INDICES if _opens(index)] if named is None else named


def find_camera(spec: str) -> Camera:
    """The camera with this index, or with this as all or part of its name."""
    cameras = _named_cameras() or []
    if spec.isdecimal():
        return next((camera for camera in cameras if camera.index == int(spec)), Camera(int(spec)))
    found = [camera for camera in cameras if spec.casefold() == camera.name.casefold()]
    found = found or [camera for camera in cameras if spec.casefold() in camera.name.casefold()]
    if not found:
        raise InputError(f"{spec}: no such file, and no camera has that name. {_choices(cameras)}")
    if len(found) > 1:
        raise InputError(f"{spec}: more than one camera has that name. Give the index of {_either(found)}.")
    return found[0]


def open_camera(camera: Camera) -> CaptureFeed:
    """Call it on the main thread: only there can macOS ask for permission, and opening fails while it asks."""
    cameras = _named_cameras()
    may_be_asking = _system() == "darwin" and (cameras is None or camera in cameras)
    for _ in range(PERMISSION_WAIT_S if may_be_asking else 0):
        try:
            return _open(camera)
        except InputError:
            time.sleep(1)
    return _open(camera)


def reopen_camera(camera: Camera) -> CaptureFeed:
    """A camera that is plugged in again may get another index, and another camera may then have its old one."""
    cameras = _named_cameras() or []
    if camera.name and camera not in cameras:
        namesakes = [other for other in cameras if other.name == camera.name]
        if not namesakes:
            raise InputError(f"{camera}: not found. Plug it in again.")
        camera = namesakes[0]
    return _open(camera)


def _open(camera: Camera) -> CaptureFeed:
    # A camera that accepts 1080p and then sends nothing, as on a busy USB hub, may still work as it comes.
    for settings in (_settings(), []):
        capture = _capture(camera.index)
        if not capture.isOpened():
            break
        for setting, value in settings:
            capture.set(setting, value)
        if any(capture.grab() for _ in range(WARM_UP_TRIES)):
            return CaptureFeed(capture, "camera", str(camera), max(0.0, capture.get(cv2.CAP_PROP_FPS)))
        capture.release()
    cameras = _named_cameras()
    if cameras is not None and camera.index not in (listed.index for listed in cameras):
        raise InputError(f"{camera}: not found. {_choices(cameras)}")
    raise InputError(
        f"{camera}: gives no picture. Check that it is plugged in, that no other program is using it, "
        "and that this terminal is allowed to use cameras."
    )


def _settings() -> list[tuple[int, int]]:
    """Without MJPG, USB carries about 6 frames a second at 1080p. Each driver grants it only in its own order."""
    codec = [(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))]
    size = [(cv2.CAP_PROP_FRAME_WIDTH, ASKED_SIZE[0]), (cv2.CAP_PROP_FRAME_HEIGHT, ASKED_SIZE[1])]
    rate = [(cv2.CAP_PROP_FPS, ASKED_RATE)]
    return rate + size + codec if _system() == "win32" else codec + size + rate


def _system() -> str:
    return sys.platform


def _capture(index: int) -> cv2.VideoCapture:
    silence_opencv()
    # Linux waits 10 s for a frozen camera's frame unless told otherwise.
    os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "2")
    if index >= _INDEX_LIMIT:
        return cv2.VideoCapture()
    return cv2.VideoCapture(index, _BACKENDS.get(_system(), cv2.CAP_ANY))


def _opens(index: int) -> bool:
    capture = _capture(index)
    opened = capture.isOpened()
    capture.release()
    return opened


def _named_cameras() -> list[Camera] | None:
    """None where they cannot be told without opening them: off Linux, before OpenCV 5.1."""
    if _system() == "linux":
        return _linux_cameras()
    enumerate_devices = getattr(cv2.videoio_registry, "enumerateDevices", None)
    if enumerate_devices is None:
        return None
    silence_opencv()
    return [Camera(found.cam_idx, found.cam_name) for found in enumerate_devices(_BACKENDS.get(_system(), cv2.CAP_ANY))]


def _linux_cameras() -> list[Camera]:
    cameras = []
    for device in LINUX_DEVICES.glob("video[0-9]*"):
        try:
            # A webcam has further devices that carry no picture.
            if (device / "index").read_text().strip() == "0":
                name = (device / "name").read_text(errors="replace").strip()
                cameras.append(Camera(int(device.name.removeprefix("video")), name))
        except OSError:
            continue  # Unplugged just now.
    return sorted(cameras, key=lambda camera: camera.index)


def _choices(cameras: list[Camera]) -> str:
    if cameras:
        return f"Choose {_either(cameras)}."
    return "Plug in a camera (`companion check --list` shows them), or name a stream's URL or a video file."


def _either(cameras: list[Camera]) -> str:
    return " or ".join(map(str, cameras))
