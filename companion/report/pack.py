"""Everything needed to look into a wrong call, in one zip file. It is sent nowhere."""

import json
import platform
import zipfile
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from basics.errors import InputError
from companion.record.library import picture_files, picture_path, pictures_folder
from companion.record.lines import Change, Sitting
from companion.record.reader import Record
from vision.sources.video import VideoFile

DISTRIBUTIONS = ("table-companion", "opencv-python", "av", "numpy", "pyzbar", "textual")


def pack(record: Record, target: Path) -> list[Path]:
    """Write the zip, and give the videos that went into it."""
    sittings = [line for line in record.lines if isinstance(line, Sitting)]
    named = (Path(name) for one in sittings for name in (one.video, *one.later_parts) if name)
    videos = [path for path in dict.fromkeys(named) if _is_video(path)]
    made = False
    try:
        with zipfile.ZipFile(target, "x", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            made = True
            name = Path("record.jsonl")
            archive.write(record.path, name)
            archive.writestr("facts.json", json.dumps(_facts(sittings), indent=2))
            for picture in _own_pictures(record):
                archive.write(picture, pictures_folder(name) / picture.name, zipfile.ZIP_STORED)
            for number, video in enumerate(videos, start=1):
                archive.write(video, f"video-{number}{video.suffix}", zipfile.ZIP_STORED)
    except FileExistsError:
        raise InputError(f"{target}: already exists. Give another name with -o, or delete it first.") from None
    except OSError as error:
        if made:
            target.unlink(missing_ok=True)
        raise InputError(
            f"{target}: cannot be written ({error.strerror}). Make room or choose another place."
        ) from None
    return videos


def _own_pictures(record: Record) -> list[Path]:
    """An earlier record of the same name may have left others in the folder."""
    steps = (step for line in record.lines if isinstance(line, Change) for step in line.splice.insert)
    named = {picture_path(record.path, step.key, moment) for step in steps for moment in step.pictures}
    return [picture for picture in picture_files(record.path) if picture in named]


def _is_video(path: Path) -> bool:
    """A record is only text, and must not be able to have just any file packed."""
    with suppress(InputError, OSError, ValueError):
        if path.is_file():
            VideoFile(path).close()
            return True
    return False


def _facts(sittings: list[Sitting]) -> dict[str, Any]:
    versions = {"python": platform.python_version()}
    for name in DISTRIBUTIONS:
        with suppress(PackageNotFoundError):
            versions[name] = version(name)
    cameras = [{"t": one.t, "source": one.source, **(one.camera or {})} for one in sittings]
    return {"format": 1, "system": platform.platform(), "versions": versions, "cameras": cameras}
