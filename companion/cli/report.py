"""`companion report`."""

from contextlib import suppress
from pathlib import Path

import click

from basics.errors import InputError
from companion.cli import refereeing
from companion.cli.outputs import require_ending
from companion.registry import all_games

_SIGNED_WITHIN_BYTES = 512


@click.command("report")
@click.argument("record", required=False, type=refereeing.FILE)
@click.option("-o", "--output", type=refereeing.FILE, metavar="FILE", help="Where to write it.")
@click.option("--pack", is_flag=True, help="Write a zip of the record, its video and camera facts, for a bug report.")
def command(record: Path | None, output: Path | None, pack: bool) -> None:
    """Write a game as one HTML page. With no RECORD, the latest game."""
    record = record or _latest(with_a_game=not pack)
    if pack:
        _pack(record, output or Path(f"{record.stem}.zip"))
    else:
        _page(record, output or Path(f"{record.stem}.html"))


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


def _page(path: Path, target: Path) -> None:
    from companion.record.reader import read_games
    from companion.report.page import SIGNATURE, render_page
    from companion.session.narrator import say, warn
    from companion.storage.saving import save

    record = read_games(path, all_games())
    if record.warning:
        warn(record.warning)
    head = b""
    with suppress(OSError):
        if target.is_file():
            with target.open("rb") as file:
                head = file.read(_SIGNED_WITHIN_BYTES)
    if head and SIGNATURE.encode() not in head:
        raise InputError(f"{target}: already exists, and is not a report. Give another name with -o.")
    require_ending(target, (".html", ".htm"), "a report is a web page, which a browser can print or save as PDF")
    save(target, render_page(record).encode())
    say(f"Wrote {target.absolute()}. Open it in a web browser.")


def _pack(path: Path, target: Path) -> None:
    from companion.record.reader import read_record
    from companion.report.pack import pack
    from companion.session.narrator import say, warn

    require_ending(target, (".zip",), "--pack writes a zip file")
    videos = pack(read_record(path, all_games()), target)
    if not videos:
        warn("No video of this game was found, so none is packed. `companion play --record FILE` saves one.")
    shown = "the players' names, and all that the camera saw" if videos else "the players' names and the pictures"
    say(f"Wrote {target.absolute()}. Nothing has been sent. Whoever you give it to can see {shown}.")
