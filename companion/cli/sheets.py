"""`companion sheets`"""

import re
from pathlib import Path

import click

from basics.errors import InputError
from companion.cli.outputs import offer
from companion.registry import all_games, find_game
from companion.text import counted, plain, straight_dashes
from markers.numbers import Style
from markers.stock import PAPERS, find_stock, stock_choices

MAX_OFFSET_MM = 10
MAX_REPRINTS = 1000


@click.command(epilog="\b\nSTOCK is one of:" + "".join(f"\n{name:21}{what}" for name, what in stock_choices().items()))
@click.argument("game")
@click.option("-o", "--output", type=Path, metavar="FILE", help="Where to write it.  [default: GAME-sheets.pdf]")
@click.option(
    "--style", type=click.Choice([*map(str, Style)], case_sensitive=False), default="aruco", show_default=True
)
@click.option("--paper", type=click.Choice([*PAPERS], case_sensitive=False), help="[default: a4, or the labels' own]")
@click.option("--labels", metavar="STOCK", default="plain", show_default=True, help="What you print on; see below.")
@click.option("--deck", type=Path, metavar="FILE", help="A deck file with your own cards and counts.")
@click.option("--offset", metavar="RIGHT,DOWN", default="0,0", help="Move the stickers by so many mm, such as 1,-0.5.")
@click.option("--no-backs", is_flag=True, help="Leave out the back stickers: half as many to stick.")
@click.option("--trial", is_flag=True, help="One page to try with six cards.")
@click.option("--numbers-only", is_flag=True, help="No names: stick in any order, then `companion deck teach`.")
@click.option("--only", metavar="NUMBERS", help="Reprint just these, such as 23,40-42,10,10.")
@click.option("--skip", type=click.IntRange(0), default=0, metavar="N", help="Leave the first N labels empty.")
def command(
    game: str,
    output: Path | None,
    style: str,
    paper: str | None,
    labels: str,
    deck: Path | None,
    offset: str,
    no_backs: bool,
    trial: bool,
    numbers_only: bool,
    only: str | None,
    skip: int,
) -> None:
    """Make the PDF to print: stickers, seat cards and instructions."""
    from companion.decks.choice import deck_for
    from companion.session.narrator import remark
    from companion.sheets import pdf, wording
    from companion.sheets.order import Order
    from companion.storage.saving import save

    chosen = find_game(game)
    stock = find_stock(labels, PAPERS[paper] if paper else None, Style(style))
    if trial and (only is not None or skip):
        raise InputError("--trial is a page of its own. Leave out --only and --skip.")
    if skip >= len(stock.places()):
        raise InputError(f"--skip: a sheet has only {len(stock.places())} labels. Give a smaller number.")
    output = output or Path(f"{chosen.short}-{'trial' if trial else 'reprint' if only else 'sheets'}.pdf")
    _refuse_to_destroy(output)
    cards = deck_for(chosen, deck, remark, all_games())
    order = Order(chosen, cards, stock, Style(style), _offset(offset), names=not numbers_only, backs=not no_backs)
    if trial:
        printout = pdf.trial(order)
    else:
        printout = pdf.everything(order, skip) if only is None else pdf.reprint(order, _numbers(only), skip)
    save(output, printout.pdf)
    offer(output, ".pdf")
    for warning in printout.warnings:
        remark(warning)
    pages = counted(printout.pages, f"{stock.paper.name} page")
    contents = "" if trial or only is not None else f", with {wording.how_many(order)}"
    click.echo(f"Wrote {plain(str(output.absolute()))}: {pages}{contents}. Print at actual size (100%), on one side.")


def _offset(text: str) -> tuple[float, float]:
    length = r"\s*([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))\s*(?:mm\s*)?"
    both = re.fullmatch(f"{length},{length}", straight_dashes(text))
    if not both or max(abs(float(both[1])), abs(float(both[2]))) > MAX_OFFSET_MM:
        raise InputError(
            f"--offset: {text!r} is not two lengths of at most {MAX_OFFSET_MM} mm. Write right, then down: 1,-0.5."
        )
    return float(both[1]), float(both[2])


def _numbers(text: str) -> list[int]:
    from companion.decks.ranges import parse_numbers

    try:
        numbers = parse_numbers(text)
    except ValueError as error:
        raise InputError(f"--only: {error}") from error
    if not 0 < len(numbers) <= MAX_REPRINTS:
        raise InputError(f"--only: that is {len(numbers)} stickers. Name 1 to {MAX_REPRINTS}, such as 23,40-42.")
    return numbers


def _refuse_to_destroy(output: Path) -> None:
    try:
        start = b""
        if output.is_file():
            with output.open("rb") as file:
                start = file.read(4)
    except OSError as error:
        raise InputError(f"{plain(str(output))}: {error.strerror}. Choose another name with -o.") from error
    if start not in (b"", b"%PDF"):
        raise InputError(f"{plain(str(output))}: is there already and is not a PDF. Choose another name with -o.")
