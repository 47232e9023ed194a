"""The table screen and the phone's page, on loopback: `python -m tests.benchmarks.pages --help`."""

import json
import os
import resource
import struct
import tempfile
import time
from contextlib import ExitStack, closing
from difflib import ndiff
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlsplit

import click
import cv2

from companion.record.reader import read_games
from companion.referee.calls import Began
from companion.registry import all_games
from companion.session import commands
from companion.session.audience import with_audience
from companion.session.reels import RecordReel
from companion.session.replay import Replay
from companion.web.phone import serve_phone
from companion.web.screen import TableScreen
from tests.benchmarks.processes import apart, peak_mb, run
from tests.benchmarks.tables import percentile, print_table
from tests.companion.session.table import Table
from tests.companion.web.browser import CAMERA_RATE, chromium, open_page, write_clip
from tests.companion.web.client import connect, watching
from tests.companion.web.evening import command, playing, until
from tests.companion.web.scenes import LOOPBACK, SAMPLE
from tests.vision.sources.waiting import repeating
from vision.sources.posted import PostedPictures
from vision.sources.video import VideoFile

PARTS = ("game", "call", "phone", "screens", "hour")
CALLS, CALL_GAP_S = 60, 0.5
PHONE_S, WARM_UP_S = 30, 5
TAIL_S = 3
"""The last picture of a video is held so long, for the last call."""
NUMBERING = ("t", "id", "ids", "move")
SCREENS = 10
PICTURES_A_SECOND, MOVE_S, RECONNECT_S = 15, 2, 60

WHEN_PAINTED = """() => {
    window.painted = [];
    const noted = () => painted.push(Date.now() / 1000);
    news.addEventListener("message", (it) => it.data == "null" || requestAnimationFrame(() => setTimeout(noted)));
}"""
STAMP_PICTURES = """() => {
    const [ask, take] = [video.requestVideoFrameCallback.bind(video), takePicture];
    let captured = 0;
    video.requestVideoFrameCallback = (then) => ask((now, frame) => then((captured = frame.captureTime)));
    takePicture = () => {
        const stamp = new Float64Array([(Date.now() - performance.now() + captured) / 1000]);
        return new Blob([take(), stamp]);
    };
}"""


def sample(short):
    return SAMPLE.with_stem(short)


def delays(seconds):
    figures = {"median s": percentile(seconds, 50), "95 in 100": percentile(seconds, 95)}
    return {"count": len(seconds), **figures, "slowest": f"{max(seconds):.2f}"}


def game(folder, video):
    """The real command, with the video as the browser's camera. A busy Chromium plays it slowly, so times differ."""
    wanted = run("replay", video, "--json")[1]
    seconds = json.loads(wanted[-1])["t"] + TAIL_S
    clip = write_clip(folder / "clip.mjpeg", video, hold_s=2 * TAIL_S)
    with chromium(clip) as browser, command("play", "--phone", "--json", "--players=") as child:
        page = open_page(browser, child.links[0], "phone", permissions=["camera"])
        page.wait_for_function(f"() => track?.stats.totalFrames > {seconds * CAMERA_RATE}", timeout=0, polling=500)
        rate, pace = page.text_content("#rate").split()[0], seconds / page.evaluate("video.currentTime")
        page.close()
    said = [child.events.get() for _ in range(child.events.qsize())]
    differences = [line for line in ndiff(*map(_timeless, (wanted, said))) if line[0] in "+-"]
    print(*differences, sep="\n", end="\n" * bool(differences))
    return {"events": len(wanted), "differ": len(differences), "pictures/s": rate, "pace": f"{pace:.2f}"}


def _timeless(lines):
    return [str({name: it for name, it in json.loads(line).items() if name not in NUMBERING}) for line in lines]


def replay_of(folder, short):
    if not (record := folder / f"{short}.jsonl").exists():
        run("replay", sample(short), "--save", record)
    return Replay(RecordReel(read_games(record, all_games())))


def endless(table, replay):
    """The calls of a game and its rematches, each as a function that gives its events."""
    replay.finish()
    played = replay.snapshot()
    while True:
        yield partial(table.hear, Began(played.setup))
        yield from (partial(table.play, one.move) for one in played.moves)
        yield partial(table.do, commands.Rematch())


def call(folder, short):
    """From the referee's call until a television-sized page has painted it."""
    table, seconds = Table(), []
    with TableScreen(LOOPBACK) as screen, chromium() as browser, playing(table, screen) as feed:
        page = open_page(browser, screen.server.links[0], "television")
        page.evaluate(WHEN_PAINTED)
        for move in islice(endless(table, replay_of(folder, short)), CALLS):
            before, began = screen.display, time.time()
            feed.later(move)
            time.sleep(CALL_GAP_S)
            if screen.display != before:
                first = page.wait_for_function("(began) => painted.find((t) => t > began)", arg=began, polling=100)
                seconds.append(first.json_value() - began)
    return delays(seconds)


class StampedPictures(PostedPictures):
    def __init__(self):
        self.seconds = []
        super().__init__()

    def _picture(self, t, jpeg):
        image = super()._picture(t, jpeg)
        if t > WARM_UP_S:
            self.seconds.append(time.time() - struct.unpack("d", jpeg[-8:])[0])
        return image


def phone(folder):
    """From the browser's capture of a 1080p frame until the referee could have it, decoded."""
    with (
        StampedPictures() as live,
        repeating(partial(live.read, 0.05)),
        serve_phone(LOOPBACK, live.post, lambda jpeg: None) as server,
        chromium(write_clip(folder / "clip.mjpeg", SAMPLE, 10)) as browser,
    ):
        open_page(browser, server.links[0], "phone", permissions=["camera"]).evaluate(STAMP_PICTURES)
        until(live.has_begun.is_set)
        time.sleep(WARM_UP_S + PHONE_S)
    assert live.facts.size == (1920, 1080)
    return delays(live.seconds) | {"pictures/s": f"{len(live.seconds) / PHONE_S:.1f}"}


def screens(folder, short):
    """A record played at its own pace. The screens are bare clients in this process, and are counted in."""

    def cores(*onlookers):
        feed = with_audience(replay_of(folder, short), onlookers)
        began, spent = time.monotonic(), time.process_time()
        while not feed.finished:
            feed.advance()
        return (time.process_time() - spent) / (time.monotonic() - began)

    with TableScreen(LOOPBACK) as screen, watching(screen.server.links[0], SCREENS) as heard:
        watched = cores(screen)
    alone = cores()
    return {"messages": len(heard), "alone": f"{alone:.3f}", "ten screens add": f"{watched - alone:.3f}"}


def hour(folder, short, minutes):
    """All that both servers handle in so long, as fast as it will go. Pictures are decoded, and not looked at."""
    with VideoFile(SAMPLE) as video:
        jpeg = cv2.imencode(".jpg", video.picture(), (cv2.IMWRITE_JPEG_QUALITY, 85))[1].tobytes()
    table, peaks, messages = Table(), [], 0
    moves = endless(table, replay_of(folder, short))
    with ExitStack() as stack:
        live = stack.enter_context(PostedPictures())
        stack.enter_context(repeating(partial(live.read, 0.05)))
        camera = stack.enter_context(serve_phone(LOOPBACK, live.post, lambda jpeg: None)).links[0]
        screen = stack.enter_context(TableScreen(LOOPBACK))
        for _ in range(minutes * 60 // RECONNECT_S):
            with watching(screen.server.links[0], SCREENS) as heard, closing(connect(camera)) as sender:
                for beat in islice(cycle(range(MOVE_S * PICTURES_A_SECOND)), RECONNECT_S * PICTURES_A_SECOND):
                    sender.request("POST", f"{urlsplit(camera).path}picture", jpeg, {"Content-Type": "image/jpeg"})
                    assert sender.getresponse().read() == b"null"
                    if not beat:
                        events = next(moves)()
                        screen.follow(table.now, events)
            messages += len(heard)
            peaks.append(peak_mb(resource.getrusage(resource.RUSAGE_SELF)))
    return {
        "pictures": minutes * 60 * PICTURES_A_SECOND,
        "messages": messages,
        **{f"MB at minute {at + 1}": f"{peaks[at]:.0f}" for at in (len(peaks) // 10, len(peaks) // 2, len(peaks) - 1)},
    }


@click.command(help="Measure both pages in Chromium. VIDEOS take the samples' place in `game`. Use a quiet machine.")
@click.argument("videos", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--only", "parts", multiple=True, type=click.Choice(PARTS), default=PARTS, help="May be repeated.")
@click.option("--minutes", type=click.IntRange(min=10), default=60, show_default=True, help="Of `hour`.")
def main(videos, parts, minutes):
    shorts = [one.short for one in all_games()]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["COMPANION_HOME"] = str(folder / "home")
        if "hour" in parts:
            print("\nPeak memory of both servers, with a phone and ten screens that connect afresh every minute.")
            print_table({shorts[0]: apart(hour, folder, shorts[0], minutes)})
        if "game" in parts:
            print("\nA whole game through the phone's page, against the events of its file.")
            print_table({video.stem: game(folder, video) for video in videos or map(sample, shorts)})
        if "call" in parts:
            print("\nFrom a call until the table screen has painted it. The aim is 0.2 s.")
            print_table({short: call(folder, short) for short in shorts})
        if "phone" in parts:
            print("\nFrom the browser's capture until the frame is decoded. The aim is 0.3 s.")
            print_table({"1080p": phone(folder)})
        if "screens" in parts:
            print("\nCores used. The aim is that ten screens add under 0.05.")
            print_table({short: screens(folder, short) for short in shorts})
    print(f"\nLoad average: {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
