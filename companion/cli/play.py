"""`companion play`."""

import dataclasses
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from basics.errors import InputError
from companion.cli import refereeing
from companion.cli.camera import open_camera
from companion.registry import all_games, find_game

if TYPE_CHECKING:
    from companion.contracts.deck import Deck


class _PlayedUnsaved(click.ClickException):
    """The last word, on the home screen too. The game itself was refereed to its end."""

    exit_code = 0


@click.command("play")
@refereeing.camera_option
@refereeing.players_option
@refereeing.deck_option
@refereeing.record_option
@refereeing.switches
@refereeing.json_option
def command(
    camera: str | None,
    players: str | None,
    deck: Path | None,
    video: Path | None,
    as_json: bool,
    **switches: bool | None,
) -> None:
    """Referee a live game. Names, camera and deck are remembered."""
    names = None if players is None else refereeing.read_players(players)
    referee_live(camera, video, as_json, switches, names=names, deck_file=deck)


def referee_live(
    camera: str | None,
    video: Path | None,
    as_json: bool,
    switches: dict[str, bool | None],
    *,
    names: tuple[str, ...] | None = None,
    deck_file: Path | None = None,
    resume: Path | None = None,
) -> None:
    """What is None is taken from the settings. The rest is remembered, once it is known to work."""
    from companion.decks.choice import remembered_decks
    from companion.decks.files import load_deck
    from companion.record.archive import NotSaved
    from companion.session.narrator import remark, warn
    from companion.session.opening import Preferences, live_game
    from companion.storage.settings import load_settings

    settings = dataclasses.replace(load_settings(), **refereeing.given({"players": names, **switches}))
    named = {deck_file: load_deck(deck_file, all_games())} if deck_file else {}
    decks = (*named.values(), *(deck for _, deck in remembered_decks(warn, all_games())))
    preferences = Preferences(decks, settings.players, settings.gentle, settings.pictures)
    opener = partial(open_camera, camera, resuming=resume is not None)
    try:
        with live_game(all_games(), opener, preferences, video, resume) as (game, earlier):
            try:
                _remember(camera, names, named)
            except InputError as error:
                warn(f"Your choices are not remembered. {error}")
            refereeing.show(game, as_json, mute=settings.mute, hints=settings.hints, earlier=earlier)
            last = game.snapshot()
    except NotSaved as error:
        raise _PlayedUnsaved(str(error)) from None
    if last.record and last.view and not as_json:
        remark(f"The game's record is {last.record}", *([] if last.decided else [_how_to_go_on(last.record)]))


def _how_to_go_on(record: Path) -> str:
    """`resume` alone takes the latest unfinished game in the records folder."""
    from companion.record.library import last_unfinished

    latest = last_unfinished(all_games())
    named = "" if latest and latest.record.resolve() == record.resolve() else f' "{record}"'
    return f"`companion resume{named}` goes on with it."


def _remember(camera: str | None, names: tuple[str, ...] | None, decks: dict[Path, "Deck"]) -> None:
    from companion.decks.choice import remember_deck
    from companion.storage.settings import remember

    if chosen := refereeing.given({"players": names, "camera": camera and _memorable(camera)}):
        remember(**chosen)
    for path, deck in decks.items():
        remember_deck(find_game(deck.game), path, all_games())


def _memorable(camera: str) -> str:
    """With no password, and the same from any folder."""
    from vision.sources.address import is_url, without_password

    if not is_url(camera) and not camera.strip().isdecimal() and Path(camera).is_file():
        return str(Path(camera).absolute())
    return without_password(camera)
