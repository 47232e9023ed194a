"""`companion report`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from basics.errors import InputError
from companion.cli import refereeing
from companion.cli.numbers import record_named
from companion.cli.outputs import offer
from companion.registry import all_games

if TYPE_CHECKING:
    from companion.record.reader import Record
    from markers.canvas import Canvas

_SIGNED_WITHIN_BYTES = 512
_LARGEST_PDF_BYTES = 2**26


@click.command("report")
@click.argument("record", required=False, type=refereeing.FILE)
@click.option("-o", "--output", type=refereeing.FILE, metavar="FILE", help="Where to write it.")
@click.option("--evening", is_flag=True, help="Write all the games of that evening as a page to send, with no fouls.")
@click.option("--pdf", is_flag=True, help="Write a PDF, and not a web page. A FILE that ends in .pdf does so too.")
@click.option("--pack", is_flag=True, help="Write a zip of the record, its video and camera facts, for a bug report.")
def command(record: Path | None, output: Path | None, evening: bool, pdf: bool, pack: bool) -> None:
    """Write a game or an evening as one web page, or as a PDF.

    RECORD may be a number from `history`. Without it, the latest game is taken.
    """
    if pack and (evening or pdf):
        raise InputError("--pack writes a zip of one game. Leave out --evening and --pdf.")
    record = record_named(record) if record else _latest(with_a_game=not pack)
    if pack:
        _pack(record, output)
    else:
        (_evening if evening else _game)(record, output, pdf or bool(output and output.suffix.casefold() == ".pdf"))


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


def _game(path: Path, target: Path | None, pdf: bool) -> None:
    from companion.record.reader import read_games
    from companion.report.booklet import game_booklet
    from companion.report.page import render_page
    from companion.session.narrator import warn

    record = read_games(path, all_games())
    if record.warning:
        warn(record.warning)
    if pdf:
        _write_pdf(target or Path(f"{_title(record)}.pdf"), game_booklet(record))
    else:
        _write_page(target or Path(f"{_title(record)}.html"), render_page(record))


def _evening(path: Path, target: Path | None, pdf: bool) -> None:
    """A record from elsewhere is an evening of its own."""
    from companion.record.library import games_of, past_games
    from companion.record.reader import read_games
    from companion.report.booklet import evening_booklet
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
    title = f"Game night, {day(evening.day)}"
    if pdf:
        _write_pdf(target or Path(f"{title}.pdf"), evening_booklet(evening))
    else:
        _write_page(target or Path(f"{title}.html"), render_evening(evening))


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

    _write(target, page.encode(), SIGNATURE, _SIGNED_WITHIN_BYTES, ".html", ".htm")


def _write_pdf(target: Path, booklet: "Canvas") -> None:
    from companion.session.narrator import warn
    from markers.canvas import CREATOR

    _write(target, booklet.finish(), f"/Creator ({CREATOR})", _LARGEST_PDF_BYTES, ".pdf")
    warn(*booklet.warnings)


def _write(target: Path, content: bytes, signature: str, within_bytes: int, *endings: str) -> None:
    """Only a file with our signature is written over."""
    from companion.session.narrator import say
    from companion.storage.saving import save

    head = b""
    with suppress(OSError):
        if target.is_file():
            with target.open("rb") as file:
                head = file.read(within_bytes)
    if head and signature.encode() not in head:
        raise InputError(f"{target}: already exists, and is not a report. Give another name with -o.")
    save(target, content)
    offer(target, *endings)
    say(f"Wrote {target.absolute()}. It needs no other file, and can be sent as it is.")


def _pack(path: Path, target: Path | None) -> None:
    from companion.record.reader import read_record
    from companion.report.pack import pack
    from companion.session.narrator import say, warn

    record = read_record(path, all_games())
    target = target or Path(f"{_title(record)}.zip")
    videos = pack(record, target)
    offer(target, ".zip")
    if not videos:
        warn("No video of this game was found, so none is packed. `companion play --record FILE` saves one.")
    shown = "the players' names, and all that the camera saw" if videos else "the players' names and the pictures"
    say(f"Wrote {target.absolute()}. Nothing has been sent. Whoever you give it to can see {shown}.")
