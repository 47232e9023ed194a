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

from companion.cli.choices import together
from companion.cli.passwords import give_back
from companion.cli.serving import address_options, phone_option, screen_option, serving
from companion.registry import all_games

if TYPE_CHECKING:
    from companion.cli.company import Company
    from companion.contracts.events import Event
    from companion.session.feed import GameFeed

INTERRUPTED = 130

FILE = click.Path(path_type=Path, readable=False)
"""Unchecked, so that what is wrong with a file is said in one line by whoever opens it."""

json_option = click.option("--json", "as_json", is_flag=True, help="Print an event per line, and no dashboard.")
deck_option = click.option("--deck", type=FILE, metavar="FILE", help="A deck file, for a box that you have taught.")
_camera_option = click.option(
    "--camera",
    metavar="INDEX|NAME|URL|FILE",
    callback=give_back,
    help="The camera, a phone's stream, or a video to play in real time.",
)
camera_options = together(_camera_option, phone_option, address_options)
screen_options = together(screen_option, address_options)
live_options = together(_camera_option, phone_option, screen_options)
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


def show(feed: "GameFeed", as_json: bool, company: "Company", earlier: Iterable["Event"] = ()) -> str | None:
    """Run a feed in the dashboard, or else on standard output, and close its game. Gives a game to be taught."""
    from companion.session.audience import with_audience
    from companion.session.feed import Playback
    from companion.session.narrator import narrate, warn

    feed = with_audience(feed, company.onlookers)
    if has_dashboard(as_json):
        from companion.dashboard import run
        from companion.dashboard.beside import Beside

        beside = Beside(company.voice, serving().servers, company.switch)
        to_teach = run(feed, all_games(), beside, mute=company.mute, hints=company.hints)
        feed.finish()
        warn(*feed.warnings)
        return to_teach
    if isinstance(feed, Playback) and not company.screen:
        feed.set_speed(math.inf)
    # Ctrl-C is how a live game ends, but it leaves a replay undone.
    ran_out = narrate(feed, as_json, earlier)
    if not ran_out and isinstance(feed, Playback):
        sys.exit(INTERRUPTED)
    if ran_out and company.voice:
        company.voice.finish()
    return None
