"""A stand-in for a phone's camera app: MJPEG over HTTP, on loopback only.

To serve a video in real time: python -m tests.vision.mjpeg_server VIDEO [--port 8080] [--login USER:PASSWORD]
"""

import argparse
import base64
import itertools
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np

from vision.frame import Frame
from vision.sources.video import VideoFile


def numbered_picture(number, size=(160, 96)):
    """A picture that `number_of` reads back even after lossy coding: twelve black or white bars."""
    bars = np.array([[255 * (number >> bit & 1) for bit in range(12)]], np.uint8)
    return cv2.cvtColor(cv2.resize(bars, size, interpolation=cv2.INTER_NEAREST), cv2.COLOR_GRAY2BGR)


def number_of(image):
    height, width = image.shape[:2]
    return sum(int(image[height // 2, int((bit + 0.5) * width / 12)].mean() > 127) << bit for bit in range(12))


def numbered_frames(rate=30):
    return (Frame(number / rate, numbered_picture(number)) for number in itertools.count())


def video_frames(path):
    with VideoFile(path) as video:
        yield from video.frames()


class MjpegServer:
    """Plays `frames` from the first request on, watched or not, and hangs up when they run out.

    Set `fault` to "stall" (send nothing), "repeat" (the same frame again) or None; `unplug` and `plug_in` the port.
    Set `spoil` to a function that changes each JPEG on its way.
    """

    def __init__(self, frames=None, login=None, port=0):
        self.login = login
        self.port = port
        self.fault = None
        self.spoil = lambda jpeg: jpeg
        self.played = 0
        self.connections = 0
        self._frames = numbered_frames() if frames is None else frames
        self._jpeg = b""
        self._changed = threading.Condition()
        self._asked = threading.Event()
        self._over = threading.Event()
        self._http = None

    @property
    def url(self):
        return f"http://{self.login + '@' if self.login else ''}127.0.0.1:{self.port}/video"

    def __enter__(self):
        self.plug_in()
        self._player = threading.Thread(target=self._play, daemon=True)
        self._player.start()
        return self

    def __exit__(self, *exception):
        self._over.set()
        self._asked.set()
        self.unplug()
        self._player.join()

    def plug_in(self):
        self._http = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        self._http.camera = self
        self.port = self._http.server_port
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()

    def unplug(self):
        http, self._http = self._http, None
        if http:
            http.shutdown()
            http.server_close()

    def wait(self):
        self._over.wait()

    def jpegs(self, http):
        self.connections += 1
        self._asked.set()
        while self._http is http and not self._over.is_set():
            with self._changed:
                fresh = self._changed.wait(0.1)
            if fresh and self.fault != "stall":
                yield self.spoil(self._jpeg)

    def _play(self):
        self._asked.wait()
        began = time.monotonic()
        for frame in self._frames:
            if self._over.wait(began + frame.t - time.monotonic()):
                break
            if self.fault != "repeat":
                self._jpeg = cv2.imencode(".jpg", frame.image, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()
            self.played += 1
            with self._changed:
                self._changed.notify_all()
        self._over.set()


class _Handler(BaseHTTPRequestHandler):
    def handle(self):
        # A client that spoke TLS may have hung up before it is told that its request was bad.
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        camera = self.server.camera
        if (
            camera.login
            and self.headers["Authorization"] != "Basic " + base64.b64encode(camera.login.encode()).decode()
        ):
            self._begin(401, "WWW-Authenticate", 'Basic realm="camera"')
        elif self.path == "/":
            self._begin(200, "Content-Type", "text/html")
        elif self.path.partition("?")[0] != "/video":
            self._begin(404, "Content-Type", "text/plain")
        else:
            self._begin(200, "Content-Type", "multipart/x-mixed-replace; boundary=frame")
            with suppress(OSError):
                for jpeg in camera.jpegs(self.server):
                    head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                    self.wfile.write(head.encode() + jpeg + b"\r\n")

    def _begin(self, code, header, value):
        self.send_response(code)
        self.send_header(header, value)
        self.end_headers()

    def log_message(self, *message):
        pass


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video")
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--login", metavar="USER:PASSWORD")
    options = parser.parse_args()
    with MjpegServer(video_frames(options.video), options.login, options.port) as server, suppress(KeyboardInterrupt):
        print(server.url, flush=True)
        server.wait()
