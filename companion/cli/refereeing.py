"""What `play`, `resume`, `replay` and `demo` share: their options, and showing a game."""

import codecs
import math
import os
import sys
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from basics.errors import InputError
from companion.cli.passwords import give_back
from markers.numbers import SEATS

if TYPE_CHECKING:
    from companion.contracts.events import Event
    from companion.session.feed import GameFeed

F = TypeVar("F", bound=Callable[..., Any])

MAX_NAME_LETTERS = 60
INTERRUPTED = 130

FILE = click.Path(path_type=Path, readable=False)
"""Unchecked, so that what is wrong with a file is said in one line by whoever opens it."""

json_option = click.option("--json", "as_json", is_flag=True, help="Print an event per line, and no dashboard.")
players_option = click.option("--players", metavar="Ann,Bo", help="Names, in the order of the seat cards' numbers.")
deck_option = click.option("--deck", type=FILE, metavar="FILE", help="A deck file, for a box that you have taught.")
camera_option = click.option(
    "--camera",
    metavar="INDEX|NAME|URL|FILE",
    callback=give_back,
    help="The camera, a phone's stream, or a video to play in real time.",
)
record_option = click.option("--record", "video", type=FILE, metavar="FILE", help="Also save the video (.mkv).")


def switches(command: F) -> F:
    """Each is None unless given, and then overrides the settings file for this run."""
    for flags, help_text in (
        ("--pictures/--no-pictures", "Keep a small picture of each move and foul."),
        ("--gentle/--strict", "Give reminders in place of turn-order fouls."),
        ("--hints/--no-hints", "Show what may be done next."),
        ("--mute/--sound", "Ring no bell."),
    ):
        command = click.option(flags, default=None, help=help_text)(command)
    return command


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def read_players(text: str) -> tuple[str, ...]:
    """A name may be left empty, for a seat that is to keep its number."""
    from companion.text import tidy

    names = [tidy(name) for name in text.split(",")]
    while names and not names[-1]:
        names.pop()
    if len(names) > len(SEATS):
        raise InputError(f"--players: {len(names)} names are given, and a table has {len(SEATS)} seats. Give fewer.")
    for name in filter(None, names):
        if len(name) > MAX_NAME_LETTERS:
            raise InputError(f"--players: a name has more than {MAX_NAME_LETTERS} letters. Shorten it.")
        if names.count(name) > 1:
            raise InputError(
                f"--players: {name} is given twice, so nobody could tell whose turn it is. Add an initial."
            )
    return tuple(names)


def has_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def has_dashboard(as_json: bool) -> bool:
    return not as_json and has_terminal() and os.environ.get("TERM") != "dumb" and _terminal_is_unicode()


@cache  # So that it is said once.
def _terminal_is_unicode() -> bool:
    from companion.session.narrator import warn

    if (encoding := codecs.lookup(sys.stderr.encoding).name) != "utf-8":
        warn(f"The screens need UTF-8, and this terminal is set to {encoding}. Set LC_ALL=C.UTF-8 to get them.")
    return encoding == "utf-8"


def show(feed: "GameFeed", as_json: bool, *, mute: bool, hints: bool, earlier: Iterable["Event"] = ()) -> None:
    """Run a feed in the dashboard, or else on standard output, and close its game."""
    from companion.session.feed import Playback
    from companion.session.narrator import narrate, warn

    if has_dashboard(as_json):
        from companion.dashboard import run

        run(feed, mute=mute, hints=hints)
        feed.finish()
        warn(*feed.warnings)
        return
    if isinstance(feed, Playback):
        feed.set_speed(math.inf)
    # Ctrl-C is how a live game ends, but it leaves a replay undone.
    if not narrate(feed, as_json, earlier) and isinstance(feed, Playback):
        sys.exit(INTERRUPTED)
