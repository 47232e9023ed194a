"""A phone or network camera, by URL.

MJPEG over HTTP is read here: FFmpeg would decode the frames that nobody looks at, take seconds to reconnect, and not
say why it failed. Every other kind of stream goes to FFmpeg.
"""

import base64
import http.client
import urllib.error
import urllib.parse
import urllib.request
from typing import cast

import cv2
import numpy as np

from basics.errors import InputError
from vision.frame import Image
from vision.sources.address import split_login, without_password
from vision.sources.capture import open_with_ffmpeg
from vision.sources.feed import CaptureFeed, Facts, Feed
from vision.sources.files import MAX_FRAME_PIXELS, check_size
from vision.sources.mjpeg import jpeg_size, jpegs
from vision.sources.quiet import silence_opencv

SILENCE_S = 2.0
"""How long a stream may send nothing before we connect afresh. Raising it delays the recovery from a stall."""
FFMPEG_OPEN_S = 8.0
"""FFmpeg watches a stream for some seconds before it gives a frame. Raising it delays the error for a wrong URL."""

_HTTP = ("http", "https")
_FOR_FFMPEG = ("rtsp", "rtsps", "rtmp", "rtmps", "rtp", "udp", "tcp", "srt")
_CURE = "Check the address, that the camera app is running, and that both are on the same network."


def open_stream(url: str, patience: float = SILENCE_S) -> Feed:
    label = without_password(url)
    scheme = url.partition(":")[0].lower()
    if scheme not in _HTTP + _FOR_FFMPEG:
        raise InputError(f"{label}: not a kind of stream that can be read. Use an http:// or rtsp:// address.")
    if scheme in _HTTP:
        response = _request(url, label, patience)
        kind = response.headers.get_content_type()
        if kind.startswith("multipart/"):
            return _MjpegFeed(response, label)
        response.close()
        if kind == "text/html" or kind.startswith("image/"):
            raise InputError(
                f"{label}: this is a web page or a single picture, not a stream. "
                "Use the address that the camera app gives for its video; it often ends in /video."
            )
        if kind.startswith("video/") and "Content-Length" in response.headers:
            raise InputError(f"{label}: this is a video file, not a live stream. Download it and give the file's name.")
    timeouts = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, FFMPEG_OPEN_S * 1000, cv2.CAP_PROP_READ_TIMEOUT_MSEC, SILENCE_S * 1000]
    capture = open_with_ffmpeg(url, [int(value) for value in timeouts])
    if not capture.isOpened():
        raise InputError(f"{label}: no video comes from there. {_CURE}")
    return CaptureFeed(capture, "stream", label)


class _MjpegFeed:
    def __init__(self, response: http.client.HTTPResponse, label: str) -> None:
        silence_opencv()
        self._response = response
        self._jpegs = jpegs(response.read1)
        self._jpeg = b""
        size = jpeg_size(self._jpeg) if self.advance() else None
        if size is None:
            self.close()
            raise InputError(f"{label}: the stream sends no pictures. Start the video in the camera app, as MJPEG.")
        self.facts = Facts("stream", label, size, 0.0, "MJPG", "HTTP")

    def advance(self) -> bool:
        try:
            self._jpeg = next(self._jpegs, b"")
        except (OSError, http.client.HTTPException):
            return False
        return bool(self._jpeg)

    def picture(self) -> Image | None:
        size = jpeg_size(self._jpeg)
        if size is None:
            return None
        check_size(self.facts.label, *size, MAX_FRAME_PIXELS)
        return cast(Image | None, cv2.imdecode(np.frombuffer(self._jpeg, np.uint8), cv2.IMREAD_COLOR))

    def close(self) -> None:
        self._response.close()


def _request(url: str, label: str, patience: float) -> http.client.HTTPResponse:
    """No error's own text is quoted or chained, since it may hold the URL."""
    try:
        return _get(url, patience)
    except urllib.error.HTTPError as error:
        error.close()
        if error.code in (401, 403):
            cause = "the camera wants a user name and password, or refused them. Write http://USER:PASSWORD@ADDRESS."
        else:
            cause = f"the camera answers with error {error.code}. Check the address; it often ends in /video."
    except (ValueError, http.client.InvalidURL):
        cause = "not a valid address. Write it like http://PHONE:8080/video."
    except (OSError, http.client.HTTPException):
        cause = f"nothing answers there. {_CURE}"
    raise InputError(f"{label}: {cause}")


def _get(url: str, patience: float) -> http.client.HTTPResponse:
    login, address = split_login(url)
    request = urllib.request.Request(address)
    passwords = urllib.request.HTTPPasswordMgrWithDefaultRealm()
    if login:
        user, _, password = map(urllib.parse.unquote, login.partition(":"))
        passwords.add_password(None, address, user, password)
        basic = base64.b64encode(f"{user}:{password}".encode()).decode()
        request.add_unredirected_header("Authorization", f"Basic {basic}")
    # No proxy: the camera is on the home network, where an office's proxy cannot reach it.
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPDigestAuthHandler(passwords)
    )
    return cast(http.client.HTTPResponse, opener.open(request, timeout=patience))
