"""A phone or network camera, by URL.

MJPEG over HTTP is read here: FFmpeg would decode the frames that nobody looks at, take seconds to reconnect, and not
say why it failed. Every other kind of stream goes to FFmpeg.
"""

import http.client
import ssl
import urllib.parse
from contextlib import closing, suppress

import av

from basics.errors import InputError
from vision.frame import Image
from vision.sources.address import split_login, without_password
from vision.sources.connection import Connection, Facts
from vision.sources.decoder import VideoDecoder
from vision.sources.fetching import LOGIN_REFUSED, UNREACHABLE, fetch
from vision.sources.files import MAX_FRAME_PIXELS, check_size
from vision.sources.mjpeg import decode_jpeg, jpeg_size, jpegs
from vision.sources.quiet import silence_opencv

SILENCE_S = 2.0
"""How long a stream may send nothing before we connect afresh. Raising it delays the recovery from a stall."""
FFMPEG_OPEN_S = 8.0
"""FFmpeg watches a stream for some seconds before it gives a frame. Raising it delays the error for a wrong URL."""

_HTTP = ("http", "https")
_FOR_FFMPEG = ("rtsp", "rtsps", "rtmp", "rtmps", "rtp", "udp", "tcp")
_PAGE_BYTES = 4096


def open_stream(url: str, patience: float = SILENCE_S) -> Connection:
    label = without_password(url)
    scheme = url.partition(":")[0].lower()
    if scheme not in _HTTP + _FOR_FFMPEG:
        raise InputError(f"{label}: not a kind of stream that can be read. Use an http:// or rtsp:// address.")
    if scheme in _HTTP:
        response = fetch(url, label, patience)
        if response.headers.get_content_type().startswith("multipart/"):
            return _MjpegConnection(response, label)
        with closing(response):
            if cause := _no_stream(response):
                raise InputError(f"{label}: {cause}")
    return _FfmpegConnection(_open_with_ffmpeg(scheme, url, label), label)


def _no_stream(response: http.client.HTTPResponse) -> str | None:
    """What has come in place of a stream, if anything."""
    kind = response.headers.get_content_type()
    if kind == "text/html":
        # DroidCam serves one viewer, and tells the next so in a page.
        with suppress(OSError, http.client.HTTPException):
            if b"busy" in response.read(_PAGE_BYTES).lower():
                return "the camera app is busy with another viewer. Close the browser tab or program that shows it."
    if kind == "text/html" or kind.startswith("image/"):
        return (
            "this is a web page or a single picture, not a stream. "
            "Use the address that the camera app gives for its video; it often ends in /video."
        )
    if kind.startswith("video/") and "Content-Length" in response.headers:
        return "this is a video file, not a live stream. Download it and give the file's name."
    return None


def _open_with_ffmpeg(scheme: str, url: str, label: str) -> VideoDecoder:
    login, address = split_login(url)
    escaped = ":".join(urllib.parse.quote(urllib.parse.unquote(word), safe="") for word in login.split(":", 1))
    url = f"{scheme}://{escaped}{'@' if login else ''}{address.partition('://')[2]}"
    # FFmpeg would obey the environment's proxy, unless given one that is no address.
    options = {"http_proxy": "none", "rtsp_flags": "prefer_tcp", "tls_verify": "1"}
    if authorities := ssl.get_default_verify_paths().cafile:
        options["ca_file"] = authorities
    cause = f"no video comes from there. {UNREACHABLE}"
    try:
        container = av.open(url, timeout=(FFMPEG_OPEN_S, SILENCE_S), metadata_errors="replace", options=options)
    except (av.HTTPUnauthorizedError, av.HTTPForbiddenError):
        cause = LOGIN_REFUSED.format(scheme=scheme)
    except (av.FFmpegError, ValueError):
        if scheme in ("rtsps", "rtmps"):
            cause += f" If the camera made its own certificate, use its {scheme[:-1]}:// address."
    else:
        if VideoDecoder.can_decode(container):
            return VideoDecoder(container)
        container.close()
    raise InputError(f"{label}: {cause}")


class _FfmpegConnection:
    def __init__(self, decoder: VideoDecoder, label: str) -> None:
        self._decoder = decoder
        self._frames = decoder.frames()
        self._frame: av.VideoFrame | None = None
        self.facts = Facts("stream", label, decoder.coded_size, 0.0, decoder.codec, "FFMPEG")

    def advance(self) -> bool:
        try:
            self._frame = next(self._frames)
        except StopIteration:
            return False
        return True

    def picture(self) -> Image | None:
        return None if self._frame is None else self._decoder.picture(self._frame)

    def close(self) -> None:
        self._decoder.close()


class _MjpegConnection:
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
        return decode_jpeg(self._jpeg)

    def close(self) -> None:
        self._response.close()
