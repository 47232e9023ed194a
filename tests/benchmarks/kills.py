"""Kills a live game again and again, and checks that no event that was announced is lost.

    python -m tests.benchmarks.kills [VIDEO] [--kills 50] [--seed 0]

The video plays on as a stream on loopback, as a table would, while `companion` is killed with SIGKILL and resumed. A
kill comes at a random moment, start-up included, or the instant that a new event is heard. Needs Linux or macOS.
"""

import argparse
import json
import os
import select
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from random import Random

from companion.record.library import last_unfinished, record_files
from companion.record.reader import read_record
from companion.registry import all_games
from tests.benchmarks.processes import COMPANION
from tests.vision.mjpeg_server import MjpegServer, video_frames

SAMPLE = Path(__file__).parents[2] / "samples" / "jelly.mp4"
LONGEST_LIFE_S = 10.0


def until_killed(arguments, known, rng):
    """The events that one companion announces, and whether it was killed rather than failing by itself."""
    deadline = time.monotonic() + (rng.random() if (blind := rng.random() < 0.5) else 1) * LONGEST_LIFE_S
    with subprocess.Popen(
        [*COMPANION, *arguments, "--json"], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
    ) as child:
        output = b""
        while select.select([child.stdout], [], [], max(0, deadline - time.monotonic()))[0]:
            output += (more := os.read(child.stdout.fileno(), 1 << 16))
            if not more or (not blind and output.count(b"\n") > known):
                break
        child.kill()
        output += child.stdout.read()
    return [json.loads(line) for line in output.split(b"\n")[:-1]], child.returncode < 0


def recorded():
    lines = (line for path in record_files() for line in read_record(path, all_games()).lines)
    return [event.public() for line in lines for event in line.events]


def game(video, kills, rng):
    """One showing of the video. Gives the number of kills, the events announced, those lost, and failures."""
    announced, lost, failures, made = [], [], 0, 0
    over = threading.Event()

    def frames():
        yield from video_frames(video)
        over.set()

    with tempfile.TemporaryDirectory() as home, MjpegServer(frames()) as server:
        os.environ["COMPANION_HOME"] = home
        while made < kills and not over.is_set():
            unfinished = last_unfinished(all_games())
            if not unfinished and any(event["event"] == "win" for event in announced):
                break
            events = read_record(unfinished.record, all_games()).games[-1].events if unfinished else ()
            before = [event.public() for event in events]
            said, killed = until_killed(["resume" if unfinished else "play", "--camera", server.url], len(before), rng)
            made += killed
            # A stream that has run out is rightly refused.
            failures += not (killed or over.is_set()) or said[: len(before)] != before[: len(said)]
            announced += [event for event in said if event not in announced]
            kept = recorded()
            lost += [event for event in announced if event not in kept and event not in lost]
            if not killed:
                break
    return made, announced, lost, failures


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("video", nargs="?", type=Path, default=SAMPLE)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = Random(options.seed)
    kills = announced = lost = failures = 0
    while kills < options.kills and not failures:
        made, said, missing, failures = game(options.video, options.kills - kills, rng)
        kills, announced, lost = kills + made, announced + len(said), lost + len(missing)
        fouls = sum(event["event"] == "foul" for event in said)
        print(f"game: {made} kills, {len(said)} events announced ({fouls} fouls), lost {missing}", flush=True)
    print(f"{kills} kills, {announced} events announced, {lost} lost, {failures} failures to resume")
    return bool(lost or failures or not announced)


if __name__ == "__main__":
    sys.exit(main())
