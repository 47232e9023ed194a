"""A real Chromium, which can reach nothing but this computer."""

import math
import os
import shutil
from contextlib import contextmanager

import cv2
from playwright.sync_api import sync_playwright

from vision.sources.video import VideoFile

NAMES = ("chromium", "chromium-browser", "google-chrome")
SIZES = {"phone": (390, 740), "phone-sideways": (780, 360), "tablet": (820, 1100), "television": (1920, 1080)}
CAMERA_RATE = 30
PATIENCE_MS = 30_000
_OFFLINE = (
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)  # fmt: skip


def find_chromium():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def chromium(camera=None):
    """`camera` is an MJPEG file, which it plays in a loop."""
    faked = ("--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={camera}") if camera else ()
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=[*_OFFLINE, *faked], chromium_sandbox=not is_root
        )
        try:
            yield browser
        finally:
            browser.close()


def open_page(browser, link, size="tablet", **options):
    """In a profile of its own, like another device. Its `errors` are those of its scripts."""
    width, height = SIZES[size]
    context = browser.new_context(viewport={"width": width, "height": height}, ignore_https_errors=True, **options)
    context.set_default_timeout(PATIENCE_MS)
    page = context.new_page()
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.goto(link)
    return page


def write_clip(path, film, seconds=math.inf, height=1080, hold_s=0):
    """The start of a video, for Chromium to play at its true speed. Its last picture may be held."""
    with VideoFile(film) as video, path.open("wb") as clip:
        written, size = 0, (video.size[0] * height // video.size[1], height)
        while video.t < seconds and video.advance():
            jpeg = cv2.imencode(".jpg", cv2.resize(video.picture(), size, interpolation=cv2.INTER_AREA))[1]
            while written < video.t * CAMERA_RATE:
                clip.write(jpeg)
                written += 1
        clip.writelines([jpeg] * (hold_s * CAMERA_RATE))
    return path
