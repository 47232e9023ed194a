"""`companion scan`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from basics.errors import InputError
from markers.numbers import BACKS, CARDS, SEATS, TURN_MARKER

if TYPE_CHECKING:
    from vision.sighting import Sighting


@click.command("scan")
@click.argument("pictures", metavar="PICTURE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON per picture.")
def command(pictures: tuple[str, ...], as_json: bool) -> None:
    """List the stickers in pictures."""
    from companion.text import plain
    from vision.readers import qr
    from vision.scan import scan
    from vision.sources.pictures import read_picture

    if advice := qr.missing():
        click.echo(f"companion: {advice}", err=True)
    failed = False
    for name in pictures:
        try:
            sightings = scan(read_picture(Path(name), in_grey=True))
        except InputError as error:
            # One bad file among many should not cost the answers for the rest.
            click.echo(f"companion: {plain(str(error))}", err=True)
            failed = True
        else:
            click.echo(_as_json(name, sightings) if as_json else _as_text(plain(name), sightings))
    if failed:
        raise SystemExit(1)


def _as_json(name: str, sightings: "list[Sighting]") -> str:
    stickers = [
        {"number": seen.number, "style": seen.style.value, "corners": seen.corners.round(1).tolist()}
        for seen in sightings
    ]
    return json.dumps({"file": name, "stickers": stickers})


def _as_text(name: str, sightings: "list[Sighting]") -> str:
    from companion.text import counted

    lines = [f"{name}: {counted(len(sightings), 'sticker') if sightings else 'no stickers'}"]
    for seen in sightings:
        x, y = seen.middle
        place = f"at {x:.0f}, {y:.0f}, {seen.width:.0f} px wide{', mirrored' if seen.mirrored else ''}"
        lines.append(f"  {seen.number:>3}  {seen.style.value:<5}  {_meaning(seen.number):<11}  {place}")
    return "\n".join(lines)


def _meaning(number: int) -> str:
    meanings = {"seat card": SEATS, "turn marker": (TURN_MARKER,), "card back": BACKS, "card": CARDS}
    return next((meaning for meaning, numbers in meanings.items() if number in numbers), "reserved")
