"""Bare clients for the servers."""

import http.client
import json
import socket
import ssl
import threading
from contextlib import ExitStack, closing, contextmanager, suppress
from urllib.parse import urlsplit

from companion.web.certificate import certificate_file

PATIENCE_S = 30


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
