"""Events on standard output, as JSON or as plain commentary, for when there is no dashboard."""

import json
import os
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

from basics.errors import InputError
from companion.contracts.events import Event
from companion.session.feed import GameFeed
from companion.text import clock, plain

_LABELS = {"foul": "FOUL: ", "reminder": "Reminder: ", "question": "Question: "}


def narrate(feed: GameFeed, as_json: bool, earlier: Iterable[Event] = ()) -> bool:
    """Run a feed to its end. False when it was stopped by Ctrl-C instead."""
    warned: tuple[str, ...] = ()
    with _stop_requests() as stop:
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
            say(f"{clock(event.t):>6}  {_LABELS.get(event.event, '')}{plain(event.sentence)}")


def say(line: str) -> None:
    """One flushed line, even where the output's encoding lacks a letter of somebody's name."""
    encoding = sys.stdout.encoding or "utf-8"
    try:
        click.echo(line.encode(encoding, "replace").decode(encoding))
    except BrokenPipeError:
        raise  # The reader has had enough, and click ends quietly.
    except OSError as error:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise InputError(f"Standard output cannot be written ({error.strerror}). Send it somewhere else.") from None


def warn(*warnings: str) -> None:
    for warning in warnings:
        click.echo(f"companion: warning: {plain(warning)}", err=True)


@contextmanager
def _stop_requests() -> Iterator[threading.Event]:
    """Ctrl-C waits for the frame in hand, so that nothing is left half recorded. A second one does not wait."""
    stop = threading.Event()

    def request(*_: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()

    before = {number: signal.signal(number, request) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
