"""A real session with a told referee as a live feed, the real command, and bare clients for the servers."""

import http.client
import json
import re
import socket
import ssl
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from queue import Empty, SimpleQueue
from urllib.parse import urlsplit

from companion.contracts.table import Answer, Question
from companion.referee.calls import Asked
from companion.session.audience import with_audience
from companion.web.certificate import certificate_file
from tests.companion.session.table import YELLOW, m

PATIENCE_S = 30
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
    feed, stop = TableFeed(table), threading.Event()
    attended = with_audience(feed, onlookers)
    attended.advance()

    def drive():
        while not stop.is_set():
            attended.advance()

    thread = threading.Thread(target=drive)
    thread.start()
    try:
        yield feed
    finally:
        stop.set()
        thread.join()


def until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)
    return result


def typed(table):
    return [line.typed for line in table.session.lines if line.typed]


def connect(link):
    parts = urlsplit(link)
    assert parts.hostname == "127.0.0.1"
    if parts.scheme == "http":
        return http.client.HTTPConnection(parts.netloc, timeout=PATIENCE_S)
    tls = ssl.create_default_context(cafile=certificate_file())
    return http.client.HTTPSConnection(parts.netloc, timeout=PATIENCE_S, context=tls)


def ask(link, path="", body=None, **headers):
    """The status and the text of the answer."""
    with closing(connect(link)) as connection:
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request("GET" if body is None else "POST", urlsplit(link).path + path, body, named)
        answer = connection.getresponse()
        return answer.status, answer.read().decode(errors="replace")


def tap(link, ticket, **headers):
    return ask(link, "tap", json.dumps({"ticket": ticket}), **{"Content_Type": "application/json"} | headers)[0]


@contextmanager
def listening(link):
    """The stream of news, as a screen gets it."""
    with closing(connect(link)) as connection:
        connection.request("GET", urlsplit(link).path + "news")
        with connection.getresponse() as stream:
            yield stream


def next_news(stream):
    while line := stream.readline():
        if line.startswith(b"data: {"):
            return json.loads(line[len("data: ") :])
    return None


def shown(link):
    with listening(link) as stream:
        return next_news(stream)


@contextmanager
def watching(link, screens=1):
    """Bare screens, each on a thread. Gives a list that gains the size of each message heard."""
    heard = []

    def watch(stream):
        with suppress(OSError, http.client.HTTPException):
            heard.extend(len(line) for line in iter(stream.readline, b"") if line.startswith(b"data: {"))

    with ExitStack() as stack:
        for _ in range(screens):
            connection = stack.enter_context(closing(connect(link)))
            connection.request("GET", urlsplit(link).path + "news")
            line = connection.sock
            watcher = threading.Thread(target=watch, args=(connection.getresponse(),))
            watcher.start()
            stack.callback(watcher.join)
            stack.callback(_hang_up, line)
        yield heard


def _hang_up(line):
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)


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
