"""`companion check`."""

from contextlib import suppress
from pathlib import Path

import click

from basics.errors import InputError
from companion.cli import refereeing
from companion.cli.camera import open_camera
from companion.cli.passwords import give_back
from companion.cli.serving import serving


@click.command("check")
@click.argument("source", metavar="[PICTURE|VIDEO]", required=False, callback=give_back)
@refereeing.camera_options
@click.option("--list", "listing", is_flag=True, help="List this computer's cameras.")
def command(source: str | None, camera: str | None, listing: bool) -> None:
    """See what the camera sees, and what to change.

    With no picture or video it shows the camera live, or looks for a few seconds if there is no terminal.
    The camera is remembered for `play`.
    """
    if sum((source is not None, camera is not None, serving().phone, listing)) > 1:
        raise InputError("check: give only one of a picture or video, --camera, --phone and --list.")
    if listing:
        _list_cameras()
        return

    from companion.check.lines import check_file
    from vision.sources.address import is_url

    spec = next((given for given in (source, camera) if given is not None), None)
    if spec is None:
        lines = _check_camera(None)
    elif _is_picture(spec) or (source is not None and not is_url(spec) and not spec.isdecimal()):
        lines = list(check_file(Path(spec)))
    else:
        lines = _check_camera(spec)
    click.echo("\n".join(lines))


def _is_picture(spec: str) -> bool:
    from vision.sources.files import read_head, starts_a_picture

    try:
        return starts_a_picture(read_head(Path(spec), "picture"))
    except InputError:
        return False


def _check_camera(named: str | None) -> list[str]:
    from companion.check.lines import check_live, report
    from companion.storage.settings import remember
    from vision.sources.address import without_password

    with open_camera(named) as live:
        live.framing.holds = False
        if named is not None and live.facts.kind != "file":
            with suppress(InputError):  # A full disk is no reason not to check.
                remember(camera=without_password(named))
        if not refereeing.has_dashboard(as_json=False):
            return list(check_live(live))
        from companion.check.app import CheckApp

        app = CheckApp(live)
        app.run()
    if app.return_code:
        raise SystemExit(app.return_code)
    return list(report(str(live.facts), app.verdict)) if app.verdict else []


def _list_cameras() -> None:
    from companion.text import plain
    from vision.sources.cameras import list_cameras

    cameras = list_cameras()
    for camera in cameras:
        click.echo(f"{camera.index}  {plain(camera.name) or '(no name)'}")
    if not cameras:
        click.echo("No camera was found. Plug one in, or give a phone's stream as --camera URL.")
