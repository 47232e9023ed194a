"""`companion play`."""

import dataclasses
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from basics.errors import InputError
from companion.cli import box, choices, refereeing
from companion.cli.camera import open_camera
from companion.cli.company import gather
from companion.cli.serving import serving
from companion.registry import all_games, find_game

if TYPE_CHECKING:
    from companion.contracts.deck import Deck
    from companion.storage.settings import Settings


class _PlayedUnsaved(click.ClickException):
    """The last word, on the home screen too. The game itself was refereed to its end."""

    exit_code = 0


@click.command("play")
@refereeing.live_options
@choices.table_options
@refereeing.deck_option
@refereeing.record_option
@choices.switches
@refereeing.json_option
def command(camera: str | None, deck: Path | None, video: Path | None, as_json: bool, **options: Any) -> None:
    """Referee a live game. Names, house rules, camera and deck are remembered."""
    referee_live(camera, video, as_json, options, deck_file=deck)


def referee_live(
    camera: str | None,
    video: Path | None,
    as_json: bool,
    options: dict[str, Any],
    *,
    deck_file: Path | None = None,
    resume: Path | None = None,
) -> None:
    """What is not given is taken from the settings. The rest is remembered, once it is known to work."""
    from companion.decks.choice import remembered_decks
    from companion.decks.files import load_deck
    from companion.record.archive import NotSaved
    from companion.record.reader import read_games
    from companion.session.narrator import remark, warn
    from companion.session.opening import live_game
    from companion.storage.settings import load_settings

    usual = load_settings()
    if resume:
        usual = dataclasses.replace(usual, players=(*read_games(resume, all_games()).games[-1].setup.names.values(),))
    settings = choices.choose(usual, options)
    named = {deck_file: load_deck(deck_file, all_games())} if deck_file else {}
    decks = (*named.values(), *(deck for _, deck in remembered_decks(warn, all_games())))
    opener = partial(open_camera, camera, resuming=resume is not None, as_json=as_json)
    try:
        with (
            gather(settings, options["voice"], refereeing.has_dashboard(as_json)) as company,
            live_game(all_games(), opener, choices.preferences(settings, decks), video, resume) as (game, earlier),
        ):
            with _remembering():
                _remember(camera, named, settings, choices.given(options))
            to_teach = refereeing.show(game, as_json, company, earlier)
            last = game.snapshot()
            with _remembering():
                _remember_names(game.renamed)
    except NotSaved as error:
        raise _PlayedUnsaved(str(error)) from None
    if last.record and last.view and not as_json:
        remark(f"The game's record is {last.record}", *([] if last.decided else [_how_to_go_on(last.record)]))
    if to_teach:
        click.get_current_context().invoke(box.command, job="teach", game=to_teach, camera=camera)
        referee_live(camera, None, as_json, options)


def _how_to_go_on(record: Path) -> str:
    """`resume` alone takes the latest unfinished game in the records folder."""
    from companion.record.library import last_unfinished

    latest = last_unfinished(all_games())
    named = "" if latest and latest.record.resolve() == record.resolve() else f' "{record}"'
    return f"`companion resume{named}` goes on with it."


@contextmanager
def _remembering() -> Iterator[None]:
    from companion.session.narrator import warn

    try:
        yield
    except InputError as error:
        warn(f"Your choices are not remembered. {error}")


def _remember(camera: str | None, decks: dict[Path, "Deck"], settings: "Settings", given: Collection[str]) -> None:
    from companion.decks.choice import remember_deck
    from companion.storage.people import each_once
    from companion.storage.settings import load_settings, remember_chosen

    names = [*(["camera"] if camera else []), *(name for name in ("house", "allow") if name in given)]
    names += ["players", "by_seat", "family"] if "players" in given else []
    names += ["phone"] if camera or serving().phone else []
    names += ["screen"] if serving().screen else []
    settings = dataclasses.replace(settings, phone=serving().phone, screen=serving().screen)
    family = each_once((*load_settings().everyone, *settings.players))
    remember_chosen(dataclasses.replace(settings, camera=camera and _memorable(camera), family=family), names)
    for path, deck in decks.items():
        remember_deck(find_game(deck.game), path, all_games())


def _remember_names(renamed: list[tuple[int, str, str]]) -> None:
    from companion.storage.settings import load_settings, remember_chosen

    for change in renamed:
        settings = load_settings().with_player(*change)
        remember_chosen(settings, ("players", "by_seat", "family", "gentle_for", "hints_for"))


def _memorable(camera: str) -> str:
    """With no password, and the same from any folder."""
    from vision.sources.address import is_url, without_password

    if not is_url(camera) and not camera.strip().isdecimal() and Path(camera).is_file():
        return str(Path(camera).absolute())
    return without_password(camera)
