"""Visits of real hands, against labels: `python -m tests.benchmarks.footage --help`."""

import itertools
import math
import tomllib
from pathlib import Path

import click

from markers.numbers import SEAT_CODE_MM
from tests.benchmarks.audit.hands import VISIT_EARLY_S, VISIT_LATE_S, VISIT_MM
from tests.benchmarks.tables import share
from tests.vision.drawing import only, stick
from vision.evidence import Reached
from vision.frame import Frame
from vision.sources.video import VideoFile
from vision.tracking.tracker import Tracker

SEATS_ACROSS = {1: 0.35, 2: 0.65}
HOLD_S = 2.0
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def told_visits(video, px_per_mm, rate, start=0):
    """The frame and the pixel of each visit.

    The tracker must find a table first, so two seat cards are drawn at the bottom edge and the first frame is held.
    """
    tracker, width = Tracker(), SEAT_CODE_MM * px_per_mm
    for index, frame in itertools.islice(enumerate(video.frames()), start, None):
        image = frame.image.copy()
        for number, across in SEATS_ACROSS.items():
            stick(image, number, across * image.shape[1], len(image) - width, width=width)
        for shown in range(index - round(HOLD_S * rate) * (index == start), index + 1):
            for clue in only(Reached, tracker.step(Frame(HOLD_S + shown / rate, image))):
                yield index, tracker.to_picture(clue.at)


def compared(told, labels, rate):
    """How many millimetres off each labelled visit was found, or None; and what was told where no hand halted."""

    def off(visit, index, at):
        first, last = visit["frames"]
        mm = math.dist(at, visit["at"]) / labels["px_per_mm"]
        return mm if first - VISIT_EARLY_S * rate <= index <= last + VISIT_LATE_S * rate and mm < VISIT_MM else None

    errors = [[off(visit, *one) for one in told] for visit in labels["visits"]]
    invented = [one for column, one in enumerate(told) if all(row[column] is None for row in errors)]
    return [min((mm for mm in row if mm is not None), default=None) for row in errors], invented


@click.command()
@click.argument("video", type=FILE)
@click.argument("labels", type=FILE)
@click.option("--fps", type=click.FloatRange(min=1), help="The rate it was filmed at.  [default: the file's]")
@click.option("--start", type=click.IntRange(min=0), default=0, help="The frame to begin with.")
def main(video, labels, fps, start):
    """Track the hands in VIDEO, which needs no stickers, and compare their visits with LABELS.

    tests/benchmarks/labels/ has an example. The exit status is 1 if a visit is missed or invented.
    """
    labels = tomllib.loads(labels.read_text(encoding="utf-8-sig"))
    with VideoFile(video) as film:
        rate = fps or film.rate
        told = list(told_visits(film, labels["px_per_mm"], rate, start))
    errors, invented = compared(told, labels, rate)
    for visit, mm in zip(labels["visits"], errors, strict=True):
        print(f"frame {visit['frames'][0]:5}  {visit['name']}: " + ("MISSED" if mm is None else f"{mm:.0f} mm off"))
    for index, (x, y) in invented:
        print(f"frame {index:5}  INVENTED at {x:.0f}, {y:.0f}")
    print(f"Found {share(len(errors) - errors.count(None), len(errors))}, invented {len(invented)}")
    raise SystemExit(None in errors or bool(invented))


if __name__ == "__main__":
    main()
