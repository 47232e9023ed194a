"""`companion resume`."""

from pathlib import Path
from typing import Any

import click

from basics.errors import InputError
from companion.cli import choices, refereeing
from companion.cli.numbers import record_named
from companion.cli.play import referee_live
from companion.registry import all_games


@click.command("resume")
@click.argument("record", required=False, type=refereeing.FILE)
@refereeing.live_options
@refereeing.record_option
@choices.switches
@refereeing.json_option
def command(record: Path | None, camera: str | None, video: Path | None, as_json: bool, **options: Any) -> None:
    """Go on with the last unfinished game, in the same record. RECORD may be a number from `history`."""
    referee_live(camera, video, as_json, options, resume=record_named(record) if record else _last_unfinished())


def _last_unfinished() -> Path:
    from companion.record.library import last_unfinished
    from companion.session.narrator import warn

    unreadable: list[InputError] = []
    game = last_unfinished(all_games(), unreadable.append)
    if game:
        warn(*map(str, unreadable))
        return game.record
    raise unreadable[0] if unreadable else InputError("There is no unfinished game. Start one with `companion play`.")
