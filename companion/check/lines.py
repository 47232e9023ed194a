"""The check as plain lines: of a picture, of a video, or of a few seconds of a camera."""

import time
from collections.abc import Iterator
from pathlib import Path

from basics.errors import InputError
from companion.check.findings import Finding, Grade
from companion.check.inspection import Inspection, Verdict
from companion.text import plain
from vision.sources.files import read_head, starts_a_picture
from vision.sources.live import Live
from vision.sources.pictures import read_picture
from vision.sources.video import VideoFile

VIDEO_LOOKS = 7
"""Moments of a video that are examined. Raising it takes longer."""
VIDEO_SPAN_S = 120.0
"""How much of a video's start they are spread over. Raising it takes longer."""
FLICKER_FRAMES = 13
"""Of so many frames, two in a row are searched for flicker. Raising it misses a lamp that flickers briefly."""
WATCH_S = 3.0
"""How long a camera is watched, which lets its exposure and focus settle. Raising it takes longer."""
FRAME_WAIT_S = 5.0
"""How long a camera may take over a frame. Raising it delays the error for one that has stopped."""


def check_file(path: Path) -> Iterator[str]:
    if not starts_a_picture(read_head(path, "picture or video")):
        yield from _check_video(path)
        return
    inspection = Inspection()
    width, height = inspection.see(read_picture(path)).size
    yield from report(f"{path}: {width} by {height}", inspection.verdict())


def check_live(live: Live) -> Iterator[str]:
    inspection, looked = Inspection(), False
    deadline = time.monotonic() + WATCH_S
    while time.monotonic() < deadline and (frame := live.read(FRAME_WAIT_S)):
        inspection.see(frame.image)
        looked = True
        # A look takes so long that there are too few of them to tell flicker by.
        if following := live.read(FRAME_WAIT_S):
            inspection.flicker.see(following.image)
    if not looked:
        raise InputError(f"{live.label}: no picture comes from it. Check the camera and try again.")
    yield from report(str(live.facts), with_trouble(inspection.verdict(live.rate), live.status))


def with_trouble(verdict: Verdict, trouble: str | None) -> Verdict:
    """A fault of the source itself goes first."""
    return Verdict((Finding("source", Grade.FIX, trouble), *verdict.findings)) if trouble else verdict


def _check_video(path: Path) -> Iterator[str]:
    inspection = Inspection(VIDEO_LOOKS, pairs=None)
    with VideoFile(path) as video:
        step = min(video.duration or VIDEO_SPAN_S, VIDEO_SPAN_S) / VIDEO_LOOKS
        began, due, frames = video.t, video.t, 0
        while video.t < VIDEO_SPAN_S:
            if video.t >= due:
                inspection.see(video.picture())
                due += step
            elif frames % FLICKER_FRAMES < 2:
                inspection.flicker.see(video.picture())
            if not video.advance():
                break
            frames += 1
    rate = frames / (video.t - began) if frames else 0.0
    title = "{}: {} by {}".format(path, *video.size)
    yield from report(title, with_trouble(inspection.verdict(rate), video.warning))


def report(title: str, verdict: Verdict) -> Iterator[str]:
    yield plain(title)
    for finding in verdict.findings:
        yield f"  {finding.grade:5} {plain(finding.text)}"
    yield verdict.headline
