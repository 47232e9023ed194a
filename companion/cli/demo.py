"""`companion demo`."""

from pathlib import Path

import click

from basics.errors import InputError
from companion.cli import choices, refereeing, replay
from companion.registry import all_games, find_game

_PACKAGE = Path(__file__).parent.parent
_SAMPLES = (_PACKAGE / "samples", _PACKAGE.parent / "samples")
"""In a wheel, and in a checkout."""
_PLAYERS = "Ann,Bo,Cy,Dee,Eli,Flo"


@click.command("demo")
@click.argument("game", required=False)
@refereeing.screen_options
@choices.sound_options
@refereeing.json_option
@click.pass_context
def command(ctx: click.Context, /, game: str | None, as_json: bool, **sound: bool | None) -> None:
    """Watch the referee follow a rendered sample game."""

    name = f"{(find_game(game) if game is not None else all_games()[0]).short}.mp4"
    sample = next((folder / name for folder in _SAMPLES if (folder / name).is_file()), None)
    if sample is None:
        raise InputError(f"{name}: the sample video is missing from this installation. Install Table Companion again.")
    ctx.invoke(replay.command, sources=(sample,), players=None if as_json else _PLAYERS, as_json=as_json, **sound)
