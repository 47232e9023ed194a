"""`companion replay`."""

import dataclasses
from pathlib import Path
from typing import Any

import click

from basics.errors import InputError
from companion.cli import choices, refereeing
from companion.cli.company import Company, gather
from companion.cli.numbers import record_named
from companion.cli.serving import serving
from companion.registry import all_games

_FIXED = ("players", "gentle", "gentle_for", "hints_for", "house", "allow")
"""The options that a record has settled."""


@click.command("replay")
@click.argument("sources", metavar="VIDEO...|RECORD", nargs=-1, required=True, type=refereeing.FILE)
@choices.table_options
@refereeing.deck_option
@click.option("--save", type=refereeing.FILE, metavar="RECORD", help="Write a video's games to a new record.")
@refereeing.screen_options
@choices.switches
@refereeing.json_option
def command(sources: tuple[Path, ...], deck: Path | None, save: Path | None, as_json: bool, **options: Any) -> None:
    """Referee a video, or watch a recorded game again.

    Several videos are the parts of one recording, in order. RECORD may be a number from `history`.
    """
    from companion.record.reader import looks_like_record
    from companion.storage.settings import Settings, load_settings
    from vision.sources.address import is_on_disk

    watched = refereeing.has_dashboard(as_json)
    # What a script reads must depend on its arguments alone; only the wish for no pictures always holds.
    remembered = load_settings() if watched or save else Settings()
    # The names, decks and house rules are left out, since a video may show another table.
    tastes = {name: getattr(remembered, name) for name in ("mute", "voice", "hints", "gentle")}
    usual = Settings(**tastes) if watched else Settings()
    settings = choices.choose(dataclasses.replace(usual, pictures=remembered.pictures), options)
    gathering = gather(settings, options["voice"], watched)

    if len(sources) == 1:
        sources = (record_named(sources[0]),)
    if len(sources) > 1 and not (sources[0].suffix or is_on_disk(str(sources[0]))):
        raise click.UsageError(f"There is no video {sources[0]}. Put quotes around a path with spaces in.")
    if source := next(filter(looks_like_record, sources), None):
        if len(sources) > 1:
            raise click.UsageError(f"{source}: a record is no part of a video. Replay it by itself.")
        fixed = {f"--{name.replace('_', '-')}": options[name] for name in _FIXED} | {"--deck": deck, "--save": save}
        if option := next(iter(choices.given(fixed)), None):
            raise InputError(f"{option}: {source} is a record, which plays just as it was. Leave the option out.")
        with gathering as company:
            _replay_record(source, as_json, company)
        return

    from companion.decks.files import load_deck
    from companion.session.opening import video_replay

    preferences = choices.preferences(settings, [load_deck(deck, all_games())] if deck else [])
    with (
        video_replay(all_games(), sources, preferences, save, watched or serving().screen) as replay,
        gathering as company,
    ):
        refereeing.show(replay, as_json, company)


def _replay_record(path: Path, as_json: bool, company: Company) -> None:
    from companion.record.reader import read_games
    from companion.session.match import playable
    from companion.session.reels import RecordReel
    from companion.session.replay import Replay

    record = read_games(path, all_games())
    if refereeing.has_dashboard(as_json):
        for game in record.games:
            playable(game, path)
    refereeing.show(Replay(RecordReel(record)), as_json, company)
