"""`companion box`"""

from contextlib import ExitStack
from typing import TYPE_CHECKING

import click

from basics.errors import InputError
from companion.cli import refereeing
from companion.cli.camera import open_camera
from companion.registry import all_games, find_game

if TYPE_CHECKING:
    from vision.sources.live import Live


@click.command(short_help="Teach, rename, check or mend your cards, on a screen.")
@click.argument("job", type=click.Choice(["teach", "rename", "check", "replace"], case_sensitive=False), required=False)
@click.argument("game", required=False)
@refereeing.camera_options
def command(job: str | None, game: str | None, camera: str | None) -> None:
    """Look after your box, with the camera's view: teach it, rename a character, check which stickers are missing or
    doubled, or replace one. It asks for what you leave out.
    """
    chosen = find_game(game) if game else None
    if not refereeing.has_dashboard(as_json=False):
        raise InputError("box: this needs a terminal. Without one, use `companion deck`.")
    from companion.box.app import BoxApp

    with ExitStack() as stack:
        live: Live | InputError
        try:
            live = stack.enter_context(open_camera(camera))
        except InputError as error:
            live = error
        app = BoxApp(all_games(), live, job, chosen)
        if failure := app.run():
            raise failure
    if app.return_code:
        raise SystemExit(app.return_code)
