"""What `play`, `resume`, `replay` and `demo` share: their options, and showing a game."""

import codecs
import math
import os
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.cli.passwords import give_back
from companion.registry import all_games

if TYPE_CHECKING:
    from companion.contracts.events import Event
    from companion.session.feed import GameFeed

INTERRUPTED = 130

FILE = click.Path(path_type=Path, readable=False)
"""Unchecked, so that what is wrong with a file is said in one line by whoever opens it."""

json_option = click.option("--json", "as_json", is_flag=True, help="Print an event per line, and no dashboard.")
deck_option = click.option("--deck", type=FILE, metavar="FILE", help="A deck file, for a box that you have taught.")
camera_option = click.option(
    "--camera",
    metavar="INDEX|NAME|URL|FILE",
    callback=give_back,
    help="The camera, a phone's stream, or a video to play in real time.",
)
record_option = click.option("--record", "video", type=FILE, metavar="FILE", help="Also save the video (.mkv).")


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


def show(feed: "GameFeed", as_json: bool, *, mute: bool, hints: bool, earlier: Iterable["Event"] = ()) -> str | None:
    """Run a feed in the dashboard, or else on standard output, and close its game. Gives a game to be taught."""
    from companion.session.feed import Playback
    from companion.session.narrator import narrate, warn

    if has_dashboard(as_json):
        from companion.dashboard import run

        to_teach = run(feed, all_games(), mute=mute, hints=hints)
        feed.finish()
        warn(*feed.warnings)
        return to_teach
    if isinstance(feed, Playback):
        feed.set_speed(math.inf)
    # Ctrl-C is how a live game ends, but it leaves a replay undone.
    if not narrate(feed, as_json, earlier) and isinstance(feed, Playback):
        sys.exit(INTERRUPTED)
    return None
