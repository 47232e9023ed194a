"""The table screen's site. Every screen gets the newest display and no older one, so a slow screen holds up nobody."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Self

import msgspec
from aiohttp import web

from companion.contracts.events import Event
from companion.session.audience import Onlooker
from companion.session.commands import Refused
from companion.session.feed import GameFeed
from companion.session.snapshot import Snapshot
from companion.session.spotlight import Spotlight
from companion.voice.prompter import Prompter
from companion.web.address import Listen
from companion.web.display import Display, display_of
from companion.web.drawing import message, whole_page
from companion.web.server import Server, Site, fixed, read_body, refusal, static
from companion.web.taps import Tickets

MOST_SCREENS = 24
PULSE_S = 3.0
"""Time between signs of life, by which a screen knows that it is in step. It gives up after two are missed."""
STALL_S = 5.0
"""A screen that takes nothing for so long is dropped, and catches up when it is back."""
MOST_TAP_BYTES = 1024
MOST_TAPS_WAITING = 16
TAP_S = 3.0
"""A tap that the game has not got round to in this time is forgotten."""

_TIP = (
    "Open this on a tablet, a phone or a television that is on the same Wi-Fi. "
    "The link stays the same, so it can be bookmarked."
)
_FULL = f"{MOST_SCREENS} screens are open already. Close one."
_PULSE = b"data: null\n\n"


class _Tap(msgspec.Struct):
    ticket: str


class TableScreen(Onlooker):
    def __init__(self, listen: Listen) -> None:
        self.hints = True
        self._spotlight, self._prompter, self._tickets = Spotlight(), Prompter(), Tickets()
        self.display = Display()
        self._drawn: tuple[Display | None, bytes] = (None, b"")
        self._screens: set[asyncio.Event] = set()
        self._taps: SimpleQueue[tuple[str, Future[web.Response]]] = SimpleQueue()
        routes = [
            fixed("/", whole_page("screen.html"), "html"),
            *static("common.css", "screen.css", "screen.js", "fit.js", "speech.js"),
            web.get("/news", self._news),
            web.get("/room", self._room),
            web.get("/pictures/{name}", self._picture),
            web.post("/tap", self._tap),
        ]
        self.server = Server(Site("screen", "The table screen", _TIP, routes, lambda: bool(self._screens)), listen)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.server.close()

    def follow(self, snapshot: Snapshot, events: Sequence[Event]) -> None:
        self._spotlight.follow(snapshot, events)
        tickets = self._tickets.issue(snapshot, self._spotlight.foul)
        display = display_of(snapshot, self._spotlight, self.hints, tickets, self._prompter.cues(snapshot, events))
        if display != self.display:
            self.display = display
            self.server.soon(self._wake_screens)

    def act(self, feed: GameFeed) -> list[Event]:
        """One tap at a time, so that each is judged by the game as the one before left it."""
        if self._taps.empty():
            return []
        ticket, answer = self._taps.get()
        if not answer.set_running_or_notify_cancel():
            return []
        self.follow(feed.snapshot(), ())
        try:
            if (command := self._tickets.command(ticket)) is None:
                raise Refused("That has just changed. Have another look.")
            events = feed.send(command)
        except Refused as reason:
            answer.set_result(web.Response(status=409, text=str(reason)))
            return []
        answer.set_result(web.Response(status=204))
        return events

    def _wake_screens(self) -> None:
        for changed in self._screens:
            changed.set()

    def _message(self) -> bytes:
        """Drawn once for all screens, and not at all for none."""
        if self._drawn[0] is not (display := self.display):
            self._drawn = display, message(display)
        return self._drawn[1]

    async def _room(self, request: web.Request) -> web.Response:
        return refusal(503, _FULL) if len(self._screens) >= MOST_SCREENS else web.Response(status=204)

    async def _news(self, request: web.Request) -> web.StreamResponse:
        if len(self._screens) >= MOST_SCREENS:
            return refusal(503, _FULL)
        self._screens.add(changed := asyncio.Event())
        changed.set()
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        try:
            await response.prepare(request)
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(PULSE_S):
                        await changed.wait()
                news = self._message() if changed.is_set() else _PULSE
                changed.clear()
                async with asyncio.timeout(STALL_S):
                    await response.write(news)
        except (TimeoutError, ConnectionError):
            return response
        finally:
            self._screens.discard(changed)
            if request.transport:
                request.transport.abort()

    async def _picture(self, request: web.Request) -> web.Response:
        """Only those on show."""
        for picture in self.display.pictures:
            if picture.path.name == request.match_info["name"] and not picture.path.is_symlink():
                with suppress(OSError):
                    return web.Response(body=picture.path.read_bytes(), content_type="image/jpeg")
        raise web.HTTPNotFound

    async def _tap(self, request: web.Request) -> web.Response:
        try:
            tap = msgspec.json.decode(await read_body(request, "application/json", MOST_TAP_BYTES), type=_Tap)
        except (msgspec.DecodeError, ValueError, RecursionError):
            return refusal(400, "That is not a tap.")
        if self._taps.qsize() >= MOST_TAPS_WAITING:
            return refusal(429, "Too many taps at once.")
        answer: Future[web.Response] = Future()
        self._taps.put((tap.ticket, answer))
        try:
            return await asyncio.wait_for(asyncio.wrap_future(answer), TAP_S)
        except TimeoutError:
            return refusal(503, "The computer is busy. Tap again.")
