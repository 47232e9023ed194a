"""One site behind one key, served from a thread of its own. Everything that both pages need to be safe is here."""

import asyncio
import errno
import hmac
import logging
import socket
import ssl
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from typing import Self

from aiohttp import web
from aiohttp.typedefs import Handler

from basics.errors import InputError
from companion.web.address import Listen
from companion.web.doorman import Doorman
from companion.web.keys import Door, key_of, renew_key

IDLE_S = 10.0
"""A connection that asks for nothing in this time is closed."""
BODY_S = 5.0
"""How long a request's body may take to arrive. Raising it lets a stalled client hold more memory for longer."""
CLOSE_S = 0.3
"""How long the last answers may take when the command ends."""

_KINDS = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Server": "Table Companion",
}
_NO_KEY = "This link is old or incomplete. Scan the code on the computer again."
_UNHEARD = logging.Logger("unheard", logging.CRITICAL + 1)
"""The library's log would quote requests, and so keys."""


@dataclass(frozen=True)
class Site:
    door: Door
    title: str
    tip: str
    """What to do with its link."""
    routes: Sequence[web.RouteDef]
    """Without the key."""
    in_use: Callable[[], bool]


class Server:
    def __init__(self, site: Site, listen: Listen, tls: ssl.SSLContext | None = None) -> None:
        """Raises `InputError`."""
        self.title, self.tip = site.title, site.tip
        self._site, self._tls = site, tls
        self._key = key_of(site.door)
        self._hosts = listen.hosts()
        self._app = web.Application(middlewares=[self._guard], client_max_size=0)
        self._app.add_routes(web.route(one.method, f"/{{key}}{one.path}", one.handler) for one in site.routes)
        self._app.on_response_prepare.append(_add_headers)
        self._listener = _listen(listen)
        self._port = self._listener.getsockname()[1]
        self._ready = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=(self._serve(),), name=site.door, daemon=True)
        self._thread.start()
        self._ready.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.soon(self._closing.set)
        self._thread.join()

    @property
    def links(self) -> list[str]:
        """One for each network that this computer is on, the likeliest first."""
        return [f"http{'s' if self._tls else ''}://{Listen(host, self._port)}/{self._key}/" for host in self._hosts]

    @property
    def in_use(self) -> bool:
        return self._site.in_use()

    def renew(self) -> None:
        """Whoever has the old link is shut out at once. Raises `InputError`."""
        self._key = renew_key(self._site.door)
        self.soon(self._doorman.turn_out)

    def soon(self, job: Callable[[], object]) -> None:
        """Have something done on the server's thread, unless that has ended."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(job)

    async def _serve(self) -> None:
        self._loop, self._closing = asyncio.get_running_loop(), asyncio.Event()
        self._loop.set_exception_handler(lambda loop, context: None)
        runner = web.AppRunner(
            self._app,
            access_log=None,
            logger=_UNHEARD,
            keepalive_timeout=IDLE_S,
            lingering_time=1.0,
            auto_decompress=False,
            handler_cancellation=True,
            shutdown_timeout=CLOSE_S / 2,
        )
        await runner.setup()
        assert runner.server is not None
        self._doorman = Doorman(runner.server, self._tls)
        with self._listener:
            admitting = asyncio.create_task(self._doorman.admit(self._listener))
            self._ready.set()
            await self._closing.wait()
            admitting.cancel()
            await asyncio.wait([admitting])
        await runner.cleanup()
        self._doorman.turn_out()
        await asyncio.sleep(0.01)  # In which the loop closes them.

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        key, slash, _ = request.path[1:].partition("/")
        if not hmac.compare_digest(key.lower().encode(errors="replace"), self._key.encode()):
            return refusal(403, _NO_KEY)
        # A browser names the page that sends a command. Nor can another page send our kinds of body unasked.
        if request.headers.get("Origin", own := f"{request.scheme}://{request.host}") != own:
            return refusal(403, "Only Table Companion's own page may do that.")
        self._doorman.vouch_for(request.transport and request.transport.get_extra_info("peername"))
        if not slash:
            raise web.HTTPFound(f"/{self._key}/")
        return await handler(request)


def refusal(status: int, sentence: str) -> web.Response:
    response = web.Response(status=status, text=sentence)
    response.force_close()
    return response


async def read_body(request: web.Request, kind: str, most_bytes: int) -> bytes:
    """Raises the refusal, before reading anything where it can."""
    if request.content_type != kind:
        raise web.HTTPUnsupportedMediaType(text=f"Send {kind}.")
    if request.content_length is None:
        raise web.HTTPLengthRequired(text="Say how long it is.")
    if request.content_length > most_bytes:
        text = f"That is over the limit of {most_bytes:,} bytes."
        raise web.HTTPRequestEntityTooLarge(most_bytes, request.content_length, text=text)
    try:
        async with asyncio.timeout(BODY_S):
            return await request.content.read()
    except TimeoutError:
        raise web.HTTPRequestTimeout(text=f"That took over {BODY_S:.0f} seconds to arrive.") from None


def fixed(path: str, text: str, ending: str) -> web.RouteDef:
    async def answer(request: web.Request) -> web.Response:
        return web.Response(text=text, content_type=_KINDS[ending])

    return web.get(path, answer)


def static(*names: str) -> list[web.RouteDef]:
    folder = files(__package__) / "static"
    return [fixed(f"/{name}", (folder / name).read_text("utf-8"), name.rpartition(".")[2]) for name in names]


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _listen(listen: Listen) -> socket.socket:
    family = socket.AF_INET6 if ":" in listen.host else socket.AF_INET
    try:
        both = listen.host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((listen.host, listen.port), family=family, dualstack_ipv6=both)
    except (OSError, ValueError) as error:
        causes = {
            errno.EADDRINUSE: "another program, perhaps another Table Companion, has that port. Close it, or choose",
            errno.EACCES: "this user may not open that port. Choose",
        }
        cause = causes.get(getattr(error, "errno", 0), "that is not an address of this computer. Choose")
        raise InputError(f"{listen}: {cause} another with --listen HOST:PORT.") from None
    listener.setblocking(False)
    return listener
