"""Writes a filmed timeline to a video, with its true events beside it."""

import json
import math
import tempfile
from collections.abc import Callable
from pathlib import Path

import cv2

from basics.errors import InputError
from companion.simulator.camera import FilmCamera
from companion.simulator.timeline import Timeline
from companion.storage.saving import save

CODECS = {".mp4": "mp4v", ".mkv": "mp4v", ".avi": "MJPG"}
"""By the file's ending, of those that every OpenCV wheel can write."""


def frame_count(timeline: Timeline) -> int:
    return math.ceil(timeline.duration * timeline.options.fps)


def write_film(timeline: Timeline, path: Path, progress: Callable[[int], None] = lambda frames: None) -> Path:
    """Gives the path of the true events. A film that fails midway leaves the file that was there as it was."""
    if path.suffix.lower() not in CODECS:
        raise InputError(f"{path}: cannot write this kind of video. End its name in {' or '.join(CODECS)}.")
    if path.is_dir():
        raise InputError(f"{path}: this is a folder. Give the video another name with -o.")
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, f"film{path.suffix}")
            _film(timeline, draft, progress)
            draft.replace(path)
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}). Choose another place with -o.") from error
    truth = path.with_suffix(".jsonl")
    save(truth, "".join(f"{json.dumps(event)}\n" for event in timeline.truth).encode())
    return truth


def _film(timeline: Timeline, path: Path, progress: Callable[[int], None]) -> None:
    camera, fps = FilmCamera(timeline), timeline.options.fps
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*CODECS[path.suffix.lower()]), fps, camera.lens.size)
    try:
        # The file's rate is fixed, so where an uneven camera skipped, the frame before is written again.
        taken = {round(t * fps): t for t in camera.times()}
        for index in range(frame_count(timeline)):
            if index in taken:
                image = camera.picture(taken[index])
            writer.write(image)
            progress(1)
    finally:
        writer.release()
    # OpenCV reports no failure to write, so read back what it left.
    check = cv2.VideoCapture(str(path))
    written = check.get(cv2.CAP_PROP_FRAME_COUNT)
    check.release()
    if written < frame_count(timeline) - 1:
        raise OSError(0, "the video came out short; is the disk full?")
