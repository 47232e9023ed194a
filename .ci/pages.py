"""Fetches both pages, and all that they load, from the installed command."""

import re
import ssl
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

from companion.web.certificate import certificate_file

PATIENCE_S = 60
MOST_LINES = 200


@contextmanager
def served(*arguments: str) -> Iterator[str]:
    command = [sys.executable, "-m", "companion", *arguments, "--listen", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as child:
        try:
            yield child.stderr.readline().split()[-1]
        finally:
            child.terminate()


def fetch(link: str):
    tls = ssl.create_default_context(cafile=certificate_file() if link.startswith("https") else None)
    return build_opener(ProxyHandler({}), HTTPSHandler(context=tls)).open(link, timeout=PATIENCE_S)


def fetch_whole(link: str) -> None:
    names = re.findall(r'="(\w+\.(?:css|js))"', fetch(link).read().decode())
    assert names and all(fetch(link + name).read() for name in names), "a page is not whole"


with served("check", "--phone") as link:
    fetch_whole(link)
for game, sign in (("jelly", b"lanes"), ("jingle", b"runners")):
    with served("demo", game, "--screen") as link:
        fetch_whole(link)
        news = fetch(link + "news")
        assert any(sign in news.readline() for _ in range(MOST_LINES)), f"{game}'s table is not drawn"
