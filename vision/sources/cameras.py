"""Cameras plugged into this computer: listing them, and telling one from the others after an unplugging."""

import sys
from dataclasses import dataclass

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from basics.errors import InputError

# Not Media Foundation on Windows, which can take 12 s to open a camera.
_BACKENDS = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}
# A Raspberry Pi's image processor says that it captures video, as its codecs do not.
_NO_CAMERA = "bcm2835-isp"


@dataclass(frozen=True, slots=True)
class Webcam:
    index: int
    """On macOS and Windows a place in a list, which changes when another camera is unplugged."""
    name: str = ""
    path: str = ""
    """The system's own word for the device. It lasts at least while the camera stays plugged in."""

    def __str__(self) -> str:
        return f"camera {self.index} ({self.name})" if self.name else f"camera {self.index}"

    def is_same_device(self, other: "Webcam") -> bool:
        return (self.name, self.path) == (other.name, other.path)


def system() -> str:
    return sys.platform


def backend() -> int:
    return _BACKENDS.get(system(), cv2.CAP_ANY)


def list_cameras() -> list[Webcam]:
    found = [Webcam(one.index, one.name or "", one.path or "") for one in enumerate_cameras(backend())]
    return sorted((one for one in found if not one.name.startswith(_NO_CAMERA)), key=lambda one: one.index)


def find_camera(spec: str, cameras: list[Webcam]) -> Webcam:
    """The camera with this index, or with this as all or part of its name."""
    if spec.isdecimal():
        return next((camera for camera in cameras if camera.index == int(spec)), Webcam(int(spec)))
    found = [camera for camera in cameras if spec.casefold() == camera.name.casefold()]
    found = found or [camera for camera in cameras if spec.casefold() in camera.name.casefold()]
    if not found:
        raise InputError(f"{spec}: no such file, and no camera has that name. {choices(cameras)}")
    if len(found) > 1:
        raise InputError(f"{spec}: more than one camera has that name. Give the index of {_either(found)}.")
    return found[0]


def find_again(camera: Webcam, before: list[Webcam]) -> Webcam:
    """Where a camera is now. Never one of the others that were there `before`, which may be facing the players."""
    now = list_cameras()
    others = [other for other in before if other != camera]
    if camera not in before:
        # All that is known of it is its index, so that must not have passed to a listed camera.
        found = [] if any(one.index == camera.index for one in now) else [camera]
    else:
        found = [one for one in now if one.is_same_device(camera)] or [
            one for one in now if one.name == camera.name and not any(map(one.is_same_device, others))
        ]
    if not found:
        raise InputError(f"{camera}: not found. Plug it in again.")
    return found[0]


def choices(cameras: list[Webcam]) -> str:
    if cameras:
        return f"Choose {_either(cameras)}."
    return "Plug in a camera (`companion check --list` shows them), or name a stream's URL or a video file."


def _either(cameras: list[Webcam]) -> str:
    return " or ".join(map(str, cameras))
