"""Which camera a command opens."""

from typing import TYPE_CHECKING

from basics.errors import InputError
from companion.cli.serving import serving

if TYPE_CHECKING:
    from vision.sources.live import Live

FIRST_CAMERA = "0"


def open_camera(named: str | None, *, resuming: bool = False, as_json: bool = False) -> "Live":
    """The phone or the camera that was named, or else the remembered one, or else the first."""
    from companion.session.narrator import warn
    from companion.storage.settings import load_settings
    from vision.sources.live import open_live

    if serving().phone:
        from companion.cli.phone import open_phone

        if named is not None:
            raise InputError("--phone: it takes the place of --camera. Give one or the other.")
        return open_phone(as_json)
    remembered = load_settings().camera if named is None else None
    if not remembered:
        return open_live(FIRST_CAMERA if named is None else named)
    try:
        live = open_live(remembered)
    except InputError as error:
        cure = "name another with --camera, or under Check the table"
        raise InputError(f"{error} (This is the camera of last time; {cure}.)") from None
    if live.facts.kind == "file" and not resuming:
        warn(f"The camera of last time is a video, {live.label}. For a real one, give --camera {FIRST_CAMERA}.")
    return live
