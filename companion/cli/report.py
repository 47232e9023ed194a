"""`companion report`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from basics.errors import InputError
from companion.cli import refereeing
from companion.cli.numbers import record_named
from companion.cli.outputs import offer, require_ending
from companion.registry import all_games

if TYPE_CHECKING:
    from companion.record.reader import Record

_SIGNED_WITHIN_BYTES = 512


@click.command("report")
@click.argument("record", required=False, type=refereeing.FILE)
@click.option("-o", "--output", type=refereeing.FILE, metavar="FILE", help="Where to write it.")
@click.option("--evening", is_flag=True, help="Write all the games of that evening as a page to send, with no fouls.")
@click.option("--pack", is_flag=True, help="Write a zip of the record, its video and camera facts, for a bug report.")
def command(record: Path | None, output: Path | None, evening: bool, pack: bool) -> None:
    """Write a game or an evening as one HTML page.

    RECORD may be a number from `history`. Without it, the latest game is taken.
    """
    if evening and pack:
        raise InputError("--pack is for one game. Leave out --evening.")
    record = record_named(record) if record else _latest(with_a_game=not pack)
    (_pack if pack else _evening if evening else _game)(record, output)


def _latest(*, with_a_game: bool) -> Path:
    """A sitting in which no game was seen has no page, but is worth a bug report."""
    from companion.record.library import latest_record
    from companion.session.narrator import warn

    unreadable: list[InputError] = []
    if record := latest_record(all_games(), unreadable.append, with_a_game=with_a_game):
        warn(*map(str, unreadable))
        return record.path
    if unreadable:
        raise unreadable[0]
    raise InputError("There is no game to report yet. Play one, or name a record that `replay --save` wrote.")


def _game(path: Path, target: Path | None) -> None:
    from companion.record.reader import read_games
    from companion.report.page import render_page
    from companion.session.narrator import warn

    record = read_games(path, all_games())
    if record.warning:
        warn(record.warning)
    _write_page(target or Path(f"{_title(record)}.html"), render_page(record))


def _evening(path: Path, target: Path | None) -> None:
    """A record from elsewhere is an evening of its own."""
    from companion.record.library import games_of, past_games
    from companion.record.reader import read_games
    from companion.report.evening import tell_evening
    from companion.report.page import render_evening
    from companion.session.narrator import warn
    from companion.text import day

    read_games(path, all_games())
    played = games_of(path, all_games())
    ours = past_games(all_games(), lambda error: warn(str(error)))
    if any(game.record.resolve() == path.resolve() for game in ours):
        played = [game for game in ours if game.evening == played[0].evening]
    evening = tell_evening(played, all_games())
    _write_page(target or Path(f"Game night, {day(evening.day)}.html"), render_evening(evening))


def _title(record: "Record") -> str:
    """For a file. A record that people named lends it that name."""
    from companion.record.library import has_made_up_name
    from companion.text import day

    if not (has_made_up_name(record.path) and record.started):
        return record.path.stem
    title = record.games[-1].game.title if record.games else "No game"
    return f"{title}, {day(record.started)}, {record.started:%H.%M}"


def _write_page(target: Path, page: str) -> None:
    from companion.report.page import SIGNATURE
    from companion.session.narrator import say
    from companion.storage.saving import save

    head = b""
    with suppress(OSError):
        if target.is_file():
            with target.open("rb") as file:
                head = file.read(_SIGNED_WITHIN_BYTES)
    if head and SIGNATURE.encode() not in head:
        raise InputError(f"{target}: already exists, and is not a report. Give another name with -o.")
    require_ending(target, (".html", ".htm"), "a report is a web page, which a browser can print or save as PDF")
    save(target, page.encode())
    offer(target)
    say(f"Wrote {target.absolute()}. Open it in a web browser.")


def _pack(path: Path, target: Path | None) -> None:
    from companion.record.reader import read_record
    from companion.report.pack import pack
    from companion.session.narrator import say, warn

    record = read_record(path, all_games())
    target = target or Path(f"{_title(record)}.zip")
    require_ending(target, (".zip",), "--pack writes a zip file")
    videos = pack(record, target)
    if not videos:
        warn("No video of this game was found, so none is packed. `companion play --record FILE` saves one.")
    shown = "the players' names, and all that the camera saw" if videos else "the players' names and the pictures"
    say(f"Wrote {target.absolute()}. Nothing has been sent. Whoever you give it to can see {shown}.")
