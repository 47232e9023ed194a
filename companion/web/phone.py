"""The camera page's site. A phone posts one picture at a time, and is answered with advice on its aim."""

import math
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass

from aiohttp import web

from companion.web.address import Listen
from companion.web.certificate import tls_for
from companion.web.drawing import whole_page
from companion.web.server import Server, Site, fixed, read_body, refusal, static
from vision.sources.mjpeg import jpeg_size

MOST_PICTURE_BYTES = 8_000_000
MOST_PICTURE_PIXELS = 9_000_000
"""4K fits."""
LEAST_SIDE_PX = 64
MOST_ARRIVING = 4
"""Pictures on their way at once. A phone sends one, and may have given up on a few."""
HOLD_S = 2.0
"""How long after its last picture a phone stays the camera. Raising it makes another wait longer to take over."""

_TIP = (
    "Open this on a phone that is on the same Wi-Fi. "
    "It will warn that the connection is not private, because this computer made its own certificate. "
    "Tap Advanced and Proceed, or on an iPhone Show Details and visit this website. Then allow the camera."
)


@dataclass(frozen=True, slots=True)
class Advice:
    headline: str
    changes: tuple[str, ...]
    ready: bool


def serve_phone(listen: Listen, deliver: Callable[[bytes], object], advise: Callable[[bytes], Advice | None]) -> Server:
    """Both are given JPEGs on the server's thread, and must not wait. `advise` gets them only while someone aims."""
    letterbox = _Letterbox(deliver, advise)
    routes = [
        fixed("/", whole_page("camera.html"), "html"),
        *static("common.css", "camera.css", "camera.js"),
        web.post("/picture", letterbox.take),
    ]
    site = Site("camera", "The phone as the camera", _TIP, routes, letterbox.in_use)
    return Server(site, listen, tls_for(listen.hosts()))


class _Letterbox:
    def __init__(self, deliver: Callable[[bytes], object], advise: Callable[[bytes], Advice | None]) -> None:
        self._deliver, self._advise = deliver, advise
        self._phone, self._delivered = "", -math.inf
        self._began = -math.inf
        """When the picture last delivered began to arrive."""
        self._arriving = 0

    def in_use(self) -> bool:
        return time.monotonic() - self._delivered < HOLD_S

    async def take(self, request: web.Request) -> web.Response:
        if self._arriving >= MOST_ARRIVING:
            return refusal(429, "Send one picture at a time.")
        began, phone = time.monotonic(), request.query.get("phone", "")
        self._arriving += 1
        try:
            jpeg = await read_body(request, "image/jpeg", MOST_PICTURE_BYTES)
        finally:
            self._arriving -= 1
        size = jpeg_size(jpeg) if jpeg.startswith(b"\xff\xd8") else None
        if size is None or min(size) < LEAST_SIDE_PX:
            return refusal(400, f"That is not a JPEG picture of at least {LEAST_SIDE_PX} pixels a side.")
        if math.prod(size) > MOST_PICTURE_PIXELS:
            return refusal(413, f"That is over the limit of {MOST_PICTURE_PIXELS // 1_000_000} megapixels.")
        if phone != self._phone and self.in_use():
            return web.Response(status=409, text="Another phone is the camera. Close its page to use this one.")
        # One that the phone gave up on can still arrive, after a newer one.
        if began >= self._began:
            self._deliver(jpeg)
            self._phone, self._began, self._delivered = phone, began, time.monotonic()
        advice = self._advise(jpeg) if "aiming" in request.query else None
        return web.json_response(advice and asdict(advice))
