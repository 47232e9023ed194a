"""Opens what `--camera` names: a camera by index or name, a stream by URL, or a video played in real time."""

from functools import partial
from pathlib import Path

from basics.errors import InputError
from vision.sources.address import is_on_disk, is_url, lacks_scheme, without_password
from vision.sources.cameras import find_camera, list_cameras
from vision.sources.capture import open_camera, reopen_camera
from vision.sources.drain import Live, LiveCamera, PlayedFile
from vision.sources.streams import open_stream
from vision.sources.video import VideoFile

__all__ = ["Live", "open_live"]

FIRST_ANSWER_S = 5.0
"""How long a stream may take to answer the first time. Raising it delays the error for a wrong address."""


def open_live(spec: str) -> Live:
    """Call it on the main thread, where macOS can ask for leave to use the camera."""
    name = spec.strip()
    if not name:
        raise InputError("--camera: it is empty. Give a camera's index or name, a stream's URL or a video file.")
    if is_url(name):
        return LiveCamera(open_stream(name, FIRST_ANSWER_S), partial(open_stream, name))
    if not name.isdecimal() and is_on_disk(spec):
        path = Path(spec).resolve()
        if not path.match("/dev/video[0-9]*"):
            return PlayedFile(VideoFile(spec))
        name = path.name.removeprefix("video")
    if lacks_scheme(name):
        raise InputError(f"{without_password(name)}: not a whole address. Begin it with http:// or rtsp://.")
    listed = list_cameras()
    camera = find_camera(name, listed)
    return LiveCamera(open_camera(camera), partial(reopen_camera, camera, listed))
