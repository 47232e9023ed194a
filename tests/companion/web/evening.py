"""A real session with a told referee as a live feed, and the real command."""

import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from queue import Empty, SimpleQueue

from companion.contracts.table import Answer, Question
from companion.referee.calls import Asked
from companion.session.audience import with_audience
from tests.companion.session.table import YELLOW, m
from tests.companion.web.client import PATIENCE_S
from tests.vision.sources import waiting

until = partial(waiting.until, patience_s=PATIENCE_S)
DOUBT = Asked(Question("Did Ann draw?", (Answer("No, nothing", ()), Answer("Yes, yellow", (m.Draw(1, YELLOW),)))))


class TableFeed:
    finished, warnings = False, ()

    def __init__(self, table):
        self.table, self._jobs = table, SimpleQueue()

    def later(self, job, *arguments):
        """Has the table do something on the feed's thread."""
        self._jobs.put(lambda: job(*arguments))

    def advance(self):
        told = len(self.table.said)
        try:
            self._jobs.get(timeout=0.02)()
        except Empty:
            return []
        return self.table.said[told:]

    def send(self, command):
        return self.table.do(command)

    def snapshot(self):
        return self.table.now


@contextmanager
def playing(table, *onlookers):
    feed = TableFeed(table)
    attended = with_audience(feed, onlookers)
    attended.advance()
    with waiting.repeating(attended.advance):
        yield feed


def typed(table):
    return [line.typed for line in table.session.lines if line.typed]


@contextmanager
def command(*arguments):
    """The real one. Gives its process, with `links` and a queue of `events`."""
    line = [sys.executable, "-m", "companion", *arguments, "--listen=127.0.0.1:0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as child:
        child.events = SimpleQueue()
        reader = threading.Thread(target=lambda: [child.events.put(line) for line in child.stdout])
        reader.start()
        try:
            said = "".join(child.stderr.readline() for _ in range(2 * len({"--phone", "--screen"} & {*arguments})))
            assert "not private" in said
            child.links = re.findall(r"https?://\S+", said)
            yield child
        finally:
            child.terminate()
            reader.join()
