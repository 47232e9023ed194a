"""Events on standard output, as JSON or as plain commentary, for when there is no dashboard."""

import json
import os
import sys
import threading
from collections.abc import Iterable

import click

from basics.clock import clock
from companion.contracts.events import Event
from companion.session.feed import GameFeed
from companion.session.stopping import on_stop
from companion.text import plain

_LABELS = {"foul": "FOUL: ", "reminder": "Reminder: ", "question": "Question: "}


def narrate(feed: GameFeed, as_json: bool, earlier: Iterable[Event] = ()) -> bool:
    """Run a feed to its end. False when it was stopped by a signal instead."""
    warned: tuple[str, ...] = ()
    stop = threading.Event()
    # Stopping waits for the frame in hand, so that nothing is left half recorded.
    with on_stop(lambda _: stop.set(), ctrl_c=True):
        tell(earlier, as_json)
        while not (feed.finished or stop.is_set()):
            tell(feed.advance(), as_json)
            if (warnings := feed.warnings) != warned:
                warn(*(warning for warning in warnings if warning not in warned))
                warned = warnings
        tell(feed.finish(), as_json)
    return not stop.is_set()


def tell(events: Iterable[Event], as_json: bool) -> None:
    for event in events:
        if as_json:
            say(json.dumps(event.public()))
        elif event.text:
            say(f"{clock(event.t):>6}  {_LABELS.get(event.event, '')}{event.sentence}")


def say(line: str) -> None:
    """One flushed line that cannot steer a terminal, even where the output's encoding lacks a letter of a name."""
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(plain(line).encode(encoding, "replace").decode(encoding))


def remark(*lines: str) -> None:
    """On standard error. If that cannot be written there is nobody to tell, and no reason to stop a game."""
    for line in lines:
        try:
            click.echo(plain(line), err=True)
        except OSError:
            # Or Python would try the line again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def warn(*warnings: str) -> None:
    remark(*(f"companion: warning: {warning}" for warning in warnings))
