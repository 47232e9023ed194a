"""The heavy parts of the speed benchmark. Each runs in a process of its own."""

import math
import resource
import shutil
import subprocess
import time
from dataclasses import replace
from datetime import UTC, datetime

import cv2

from companion.record.archive import Archive
from companion.record.library import record_files
from companion.record.lines import Sitting
from companion.record.reader import read_games
from companion.referee.referee import Referee
from companion.registry import all_games, find_game
from companion.session.album import Album
from companion.session.match import playable
from companion.session.session import Session
from companion.simulator.camera import FilmCamera
from companion.simulator.film import write_film
from companion.simulator.options import Mess, Options
from companion.simulator.play import play
from tests.benchmarks.processes import peak_mb
from vision.tracking.tracker import Tracker

SAMPLED_FRAMES = 40
"""The stock detectors are too slow for every frame, so they are timed on so many, spread over the video."""
PROBE_TURNS = 20
SEEDS_TRIED = 50


def _lasting(game, options, seconds):
    """The first seeded game that nobody has won after about so long."""
    for seed in range(SEEDS_TRIED):
        options = replace(options, seed=seed, mess=options.mess | {Mess.LONG}, turns=PROBE_TURNS)
        # Late turns may be quicker than early ones, so it is cut to size twice.
        for _ in range(2):
            options = replace(options, turns=math.ceil(options.turns * seconds / play(game, options).duration))
        timeline = play(game, options)
        if timeline.truth[-1]["winner"] is None:
            return timeline
    raise RuntimeError(f"No game of {game.title} lasts {seconds} s.")


def film(path, short, options, seconds):
    """In H.264, as from a phone, where ffmpeg is installed: reading is the yardstick, and the codec sets its cost."""
    write_film(_lasting(find_game(short), options, seconds), path)
    if shutil.which("ffmpeg"):
        draft = path.rename(path.with_name(f"draft-{path.name}"))
        subprocess.run(["ffmpeg", "-v", "error", "-i", draft, "-preset", "veryfast", "-crf", "26", path], check=True)
        draft.unlink()
    return path


def reading(path):
    """Frames, their rate, and the processor seconds of `VideoCapture.read` alone on them all."""
    began, frames = time.process_time(), 0
    video = cv2.VideoCapture(str(path))
    while video.read()[0]:
        frames += 1
    return frames, video.get(cv2.CAP_PROP_FPS), time.process_time() - began


def detecting(path, frames):
    """Processor seconds a frame that the stock ArUco detector and whole-frame pyzbar each add."""
    from pyzbar import pyzbar

    video, every = cv2.VideoCapture(str(path)), math.ceil(frames / SAMPLED_FRAMES)
    images = [video.retrieve()[1] for index in range(frames) if video.grab() and index % every == 0]
    video.release()
    aruco = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_ARUCO_MIP_36h12))

    def zbar(image):
        return pyzbar.decode(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), symbols=[pyzbar.ZBarSymbol.QRCODE])

    def each(detect):
        began = time.process_time()
        for image in images:
            detect(image)
        return (time.process_time() - began) / len(images)

    return each(aruco.detectMarkers), each(zbar)


def moves_of_last_game():
    """A referee that sees nothing is cheap, so a figure comes with the work that was done."""
    return sum(len(game.steps) for record in record_files()[:1] for game in read_games(record, all_games()).games)


def long_game(record, short, seconds):
    """Referees one long game from rendered frames into a record, and compares its first tenth with its last."""
    timeline = _lasting(find_game(short), Options(players=4, fps=10), seconds)
    camera, tracker = FilmCamera(timeline), Tracker()
    # The simulator shares this process, so let it paint every card before memory is watched.
    for flight in timeline.flights[:300]:
        camera.picture(flight.until)
    archive = Archive(lambda t: Sitting(t=t, started=datetime.now(UTC), source="simulator", camera={}), record)
    session = Session(Referee(all_games()), tracker=tracker, archive=archive, album=Album(tracker.to_picture))
    spent, frames, peak = [0.0] * 10, [0] * 10, [0.0] * 10
    for frame in camera.frames(session.wants):
        tenth, began = min(9, int(10 * frame.t / timeline.duration)), time.process_time()
        session.step(frame)
        spent[tenth] += time.process_time() - began
        frames[tenth] += 1
        peak[tenth] = peak_mb(resource.getrusage(resource.RUSAGE_SELF))
    session.finish()
    archive.close()
    began = time.perf_counter()
    games = read_games(record, all_games()).games
    for game in games:
        playable(game, record)
    opened = time.perf_counter() - began
    return {
        "minutes": f"{timeline.duration / 60:.0f}",
        "moves": sum(len(game.steps) for game in games),
        "ms a frame, first tenth": f"{1000 * spent[0] / frames[0]:.2f}",
        "second, with the table full": f"{1000 * spent[1] / frames[1]:.2f}",
        "last tenth": f"{1000 * spent[-1] / frames[-1]:.2f}",
        "MB gained since the first": f"{peak[-1] - peak[0]:.0f}",
        "record opens in s": f"{opened:.2f}",
    }
