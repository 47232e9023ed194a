"""How well the referee follows seeded games: `python -m tests.benchmarks.accuracy --help`."""

import itertools
import json
import multiprocessing
import signal
import statistics
import sys
import tempfile
import time
import traceback
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import click

from companion.referee.referee import Referee
from companion.registry import all_games, find_game
from companion.session.session import Session
from companion.simulator.evidence import make_up
from companion.simulator.options import ROUGH, Mess, Options
from companion.simulator.play import play
from tests.benchmarks.games import FPS, seeded
from tests.benchmarks.scoring import UNTIMED, Score, fouls, score
from tests.benchmarks.tables import print_table

METHODS = {
    "evidence": "made-up evidence, with no pixels",
    "frames": "rendered frames given straight to the tracker at {fps} a second, with no video codec",
    "file": "rendered video at {fps} frames a second, written to a file and read back",
}


@dataclass(frozen=True)
class Method:
    through: str = "evidence"
    drop: float = 0.0
    reorder: bool = False


@dataclass(frozen=True)
class Trial:
    game: str
    options: Options
    score: Score
    said: list
    seconds: float
    """Of processor time, the simulator's included."""
    crash: str


def hear(timeline, method):
    """The events that a session says of a timeline, one after another."""
    if method.through == "evidence":
        session = Session(Referee(all_games(), timeline.deck))
        clues = make_up(timeline, method.drop, method.reorder)
        moments = (list(same) for _, same in itertools.groupby(clues, lambda clue: clue.t))
    else:
        from vision.tracking.tracker import Tracker

        session = Session(Referee(all_games(), timeline.deck), tracker=Tracker())
        moments = _frames(timeline, method, session.wants)
    for moment in moments:
        yield from session.step(moment)
    yield from session.finish()


def _frames(timeline, method, wanted):
    import cv2

    from companion.simulator.camera import FilmCamera
    from companion.simulator.film import write_film
    from vision.sources.video import VideoFile

    cv2.setNumThreads(1)
    if method.through == "frames":
        yield from FilmCamera(timeline).frames(wanted)
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.mp4")
        write_film(timeline, path)
        with VideoFile(path) as video:
            yield from video.frames(wanted)


def trial(game, options, method):
    """A crash ends one game, not the benchmark, and what came after it counts as missed."""
    began, said, crash = time.process_time(), [], ""
    timeline = play(game, options)
    try:
        for event in hear(timeline, method):
            said.append(event.public())
    except Exception:
        crash = traceback.format_exc()
    result = score(timeline.truth, said, timeline.blackout)
    return Trial(game.short, options, result, said, time.process_time() - began, crash)


def _trial_of(method, chosen):
    return trial(*chosen, method)


def figures(trials):
    found = [pair for one in trials for pair in one.score.found]
    missed = [event for one in trials for event in one.score.missed]
    caught = len(fouls(event for event, _ in found))

    def median_delay(wanted):
        delays = [delay for event, delay in found if wanted(event["event"])]
        return f"{statistics.median(delays):.2f}" if delays else "-"

    def share(part, whole):
        return f"{part}/{whole} {part / whole:.1%}" if whole else "-"

    return {
        "games": len(trials),
        "clean": sum(one.score.clean for one in trials),
        "events found": share(len(found), len(found) + len(missed)),
        "invented": sum(len(one.score.invented) for one in trials),
        "fouls caught": share(caught, caught + len(fouls(missed))),
        "false fouls": sum(len(one.score.false_fouls) for one in trials),
        "questions a game": f"{statistics.mean(len(one.score.questions) for one in trials):.2f}",
        "right winner": sum(one.score.right_winner for one in trials),
        "delay s": median_delay(lambda name: name not in UNTIMED),
        "foul delay s": median_delay(lambda name: name == "foul"),
        "crashes": sum(bool(one.crash) for one in trials),
    }


def print_details(one, level):
    result, options = one.score, one.options
    if level < 3 and result.clean and not result.questions and not one.crash:
        return
    print(
        f"seed {options.seed}: {one.game}, {options.players} players, {options.style} {options.height}p,"
        f" {' '.join(sorted(options.mess)) or 'no mess'}: {len(result.missed)} missed, {len(result.invented)} invented,"
        f" {len(result.false_fouls)} false fouls{'' if result.right_winner else ', WRONG WINNER'}"
    )
    lines = [("missed", event) for event in result.missed] + [("asked", event) for event in result.questions]
    lines += [("FALSE" if event["event"] == "foul" else "invented", event) for event in result.invented]
    if level >= 3:
        told = [event for _, event in lines]
        lines += [("said", event) for event in one.said if event not in told]
    lines.sort(key=lambda line: line[1]["t"])
    for index, (label, event) in enumerate(lines):
        if level > 1 or index < 6 or label == "FALSE":
            print(f"    {label:9}{json.dumps(event, ensure_ascii=False)}")
    print(one.crash, end="", flush=True)


def _seeds(_context, _parameter, text):
    try:
        spans = [[int(end) for end in part.split("-")] for part in text.split(",")]
    except ValueError:
        raise click.BadParameter("give numbers and ranges, such as 7,20-39") from None
    return [seed for span in spans for seed in range(min(span), max(span) + 1)]


@click.command(help="Referee seeded games and compare with their truth. Odd seeds are rough, even seeds calm.")
@click.option(
    "--seeds", default="0-39", show_default=True, callback=_seeds, help="Keep 300000 and up for final figures."
)
@click.option("--game", type=click.Choice([game.short for game in all_games()]), help="[default: each in turn]")
@click.option("--through", type=click.Choice(list(METHODS)), default="evidence", show_default=True)
@click.option("--drop", type=click.FloatRange(0, 1), default=0.0, help="The share of made-up sightings to lose.")
@click.option("--reorder", is_flag=True, help="Shuffle made-up clues that are close in time.")
@click.option("--mess", multiple=True, type=click.Choice([one.value for one in Mess]), metavar="NAME", help="Add this.")
@click.option("--without", multiple=True, metavar="NAME", help="Leave out this mess, or `fouls`.")
@click.option("--turns", type=click.IntRange(min=1), help="Cut each game short.")
@click.option("--fps", type=click.IntRange(5, 60), default=FPS, show_default=True)
@click.option("--height", type=click.IntRange(720, 2160), help="Of every picture.  [default: by the seed]")
@click.option("--jobs", type=click.IntRange(min=1), default=1, show_default=True)
@click.option("-v", "--verbose", count=True, help="List each game's first misses; twice, all; three times, all events.")
def main(seeds, game, through, drop, reorder, mess, without, turns, fps, height, jobs, verbose):
    method = Method(through, drop, reorder)
    chosen = [seeded(seed, game and find_game(game), map(Mess, mess)) for seed in seeds]
    games = [game for game, _ in chosen]
    options = [
        replace(
            one,
            turns=turns,
            fps=fps,
            height=height or one.height,
            mess=one.mess - set(without),
            fouls=() if "fouls" in without else one.fouls,
        )
        for _, one in chosen
    ]
    groups, trials = defaultdict(list), []
    pool = multiprocessing.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    with pool, suppress(KeyboardInterrupt):
        for one in pool.imap(partial(_trial_of, method), zip(games, options, strict=True)):
            trials.append(one)
            groups[f"{one.game} {'rough' if len(one.options.mess & ROUGH) > len(ROUGH) / 2 else 'calm'}"].append(one)
            if verbose:
                print_details(one, verbose)
            if through != "evidence":
                print(f"{len(trials)} of {len(seeds)} games done", file=sys.stderr, flush=True)
    if not trials:
        raise click.Abort
    if len(trials) < len(seeds):
        print(f"Interrupted: these are only the first {len(trials)} of {len(seeds)} games.")
    print(
        f"Method: {METHODS[through].format(fps=fps)}" + f"; {drop:.0%} dropped" * bool(drop) + "; reordered" * reorder
    )
    print_table({name: figures(group) for name, group in [*sorted(groups.items()), ("all", trials)]})
    print(f"{statistics.mean(one.seconds for one in trials):.2f} s of processor time a game")
    sys.exit(any(one.crash or one.score.false_fouls for one in trials))


if __name__ == "__main__":
    main()
