"""`companion play`."""

import dataclasses
from pathlib import Path
from typing import Any

import click

from companion.cli import refereeing
from markers.errors import InputError

FIRST_CAMERA = "0"


@click.command("play")
@refereeing.camera_option
@refereeing.players_option
@click.option("--deck", metavar="FILE", help="A deck file, for a box that you have taught; '' for the built-in deck.")
@refereeing.record_option
@refereeing.switches
@refereeing.json_option
def command(
    camera: str | None,
    players: str | None,
    deck: str | None,
    video: Path | None,
    as_json: bool,
    **switches: bool | None,
) -> None:
    """Referee a live game. Names, camera and deck are remembered."""
    chosen: dict[str, Any] = {}
    if players is not None:
        chosen["players"] = refereeing.read_players(players)
    if deck is not None:
        chosen["deck"] = Path(deck) if deck else None
    referee_live(camera, chosen, switches, as_json, video)


def referee_live(
    camera: str | None,
    chosen: dict[str, Any],
    switches: dict[str, bool | None],
    as_json: bool,
    video: Path | None,
    resume: Path | None = None,
) -> None:
    """The `chosen` settings and the camera are remembered, once they are known to work."""
    from companion.decks.files import load_deck
    from companion.session.opening import Table, live_game
    from companion.settings import load_settings

    settings = dataclasses.replace(load_settings(), **chosen, **refereeing.given(switches))
    if settings.deck and not resume and "deck" not in chosen and not settings.deck.is_file():
        raise InputError(f"{settings.deck}: the remembered deck file is gone. Give --deck FILE, or --deck '' for none.")
    deck = load_deck(settings.deck) if settings.deck and not resume else None
    table = Table(deck, settings.players, settings.gentle, settings.pictures)
    spec = settings.camera or FIRST_CAMERA if camera is None else camera
    with live_game(spec, table, video, resume) as (game, earlier):
        _remember(chosen if camera is None else chosen | {"camera": _memorable(camera)})
        refereeing.show(game, as_json, mute=settings.mute, hints=settings.hints, earlier=earlier)
        last = game.snapshot()
    if last.record and last.view and not as_json:
        go_on = " `companion resume` goes on with it." if not last.decided else ""
        click.echo(f"The game's record is {last.record}.{go_on}", err=True)


def _memorable(camera: str) -> str:
    """With no password, and the same from any folder."""
    from vision.sources.address import is_url, without_password

    if not is_url(camera) and not camera.strip().isdecimal() and Path(camera).is_file():
        return str(Path(camera).absolute())
    return without_password(camera)


def _remember(chosen: dict[str, Any]) -> None:
    from companion.session.narrator import warn
    from companion.settings import remember

    try:
        if chosen:
            remember(**chosen)
    except InputError as error:
        warn([str(error)])
