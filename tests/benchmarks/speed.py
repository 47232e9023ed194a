"""What the referee costs to run: `python -m tests.benchmarks.speed --help`."""

import importlib
import os
import platform
import socket
import statistics
import tempfile
from importlib.metadata import version
from pathlib import Path

import click

from companion.registry import all_games
from companion.simulator.options import ROUGH, Options
from companion.web.keys import key_of
from markers.numbers import Style
from tests.benchmarks.processes import apart, run, run_in_terminal
from tests.benchmarks.tables import print_table
from tests.companion.web.client import watching

PARTS = ("replay", "live", "long", "start")
SETTLE_S = 3.0
"""A live game's cost is counted from this long after the dashboard is up."""
STARTS = 5


def _work(name, *arguments):
    return getattr(importlib.import_module("tests.benchmarks.workloads"), name)(*arguments)


def heavy(name, *arguments):
    """A function of `workloads`, which this process never imports and so stays small."""
    return apart(_work, name, *arguments)


def simulated_videos(folder, seconds):
    first = all_games()[0].short
    wanted = [(game.short, game.short, Options(players=3)) for game in all_games()]
    wanted += [
        (f"{first}-rough", first, Options(players=4, mess=ROUGH)),
        (f"{first}-qr", first, Options(style=Style.QR, label_mm=38)),
    ]
    return [heavy("film", folder / f"{name}.mp4", short, options, seconds) for name, short, options in wanted]


def replay(video):
    frames, rate, read_s = heavy("reading", video)
    if not frames:
        raise click.ClickException(f"{video} has no frames that OpenCV can read.")
    aruco_s, zbar_s = heavy("detecting", video, frames)
    deck = video.with_suffix(".toml")
    ours, events = run("replay", video, "--json", *(["--deck", deck] if deck.exists() else []))
    return {
        "frames": frames,
        "events": len(events),
        "read ms a frame": f"{1000 * read_s / frames:.1f}",
        "+ stock ArUco": f"{1 + aruco_s * frames / read_s:.1f}",
        "+ pyzbar": f"{1 + zbar_s * frames / read_s:.1f}",
        "ours": f"{ours.processor_s / read_s:.2f}",
        "x real time": f"{frames / rate / ours.wall_s:.1f}",
        "peak MB": f"{ours.peak_mb:.0f}",
    }


def live(folder, short, seconds):
    """Start-up and quitting are taken out by subtracting a short run from a long one."""
    video = heavy("film", folder / f"{short}-live.mp4", short, Options(players=3, fps=30), seconds + SETTLE_S)
    frames, rate, read_s = heavy("reading", video)
    watched_s = frames / rate - 1
    brief, whole = (_with_voice_and_screen(video, stay) for stay in (SETTLE_S, watched_s))
    cores, capture = (whole.processor_s - brief.processor_s) / (watched_s - SETTLE_S), read_s * rate / frames
    return {
        "moves": heavy("moves_of_last_game"),
        "in all": f"{cores:.2f}",
        "reading alone": f"{capture:.2f}",
        "we add": f"{cores - capture:.2f}",
        "peak MB": f"{whole.peak_mb:.0f}",
    }


def _with_voice_and_screen(video, stay_s):
    """The speech program's time is counted in. The screen is a bare client, since a real one is another computer."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        address = "{}:{}".format(*spare.getsockname())
    screen = watching(f"http://{address}/{key_of('screen')}/")
    arguments = "play", "--camera", video, "--voice", "--screen", "--listen", address
    return run_in_terminal(*arguments, stay_s=stay_s, meanwhile=screen)[0]


def start():
    helps = [run("--help")[0].wall_s for _ in range(STARTS)]
    dashboards = [run_in_terminal("demo", stay_s=0.2)[1] for _ in range(STARTS)]
    return {
        name: {"median s": f"{statistics.median(times):.2f}", "slowest s": f"{max(times):.2f}"}
        for name, times in (("companion --help", helps), ("dashboard of companion demo", dashboards))
    }


@click.command(help="Measure speed and memory, on VIDEOS or else on simulated ones. Run it on a quiet machine.")
@click.argument("videos", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--only", "parts", multiple=True, type=click.Choice(PARTS), default=PARTS, help="May be repeated.")
@click.option("--seconds", type=click.IntRange(min=10), default=120, show_default=True, help="Of each simulated video.")
@click.option("--minutes", type=click.IntRange(min=1), default=60, show_default=True, help="Of the long game.")
@click.option("--game", type=click.Choice([game.short for game in all_games()]), help="For live and long.")
def main(videos, parts, seconds, minutes, game):
    shorts = [game] if game else [one.short for one in all_games()]
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}, OpenCV {version('opencv-python')}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["COMPANION_HOME"] = str(folder / "home")
        if "replay" in parts:
            print("\nReplay: processor time over that of reading alone. Ours is the whole command, start-up included.")
            print_table({video.stem: replay(video) for video in videos or simulated_videos(folder, seconds)})
        if "live" in parts:
            print("\nLive: cores used by a 1080p file at 30 frames a second, with the dashboard, voice and a screen.")
            print_table({short: live(folder, short, seconds) for short in shorts})
        if "long" in parts:
            print("\nA long game: rendered 1080p frames at 10 a second, with its record and pictures.")
            print_table({short: heavy("long_game", folder / f"{short}.jsonl", short, minutes * 60) for short in shorts})
        if "start" in parts:
            print("\nStart-up, by the clock.")
            print_table(start())


if __name__ == "__main__":
    main()
