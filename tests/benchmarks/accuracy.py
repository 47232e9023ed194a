"""How well the referee follows seeded games: `python -m tests.benchmarks.accuracy --help`."""

import itertools
import json
import multiprocessing
import signal
import statistics
import sys
import time
import traceback
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import partial

import click

from basics.collector import collect_seldom
from companion.referee.referee import Referee
from companion.referee.sensor import SENSOR
from companion.registry import all_games, find_game
from companion.session.session import Session
from companion.simulator.options import ROUGH, Mess, Options
from tests.benchmarks.choosing import choosing_games
from tests.benchmarks.consistency import misfiled
from tests.benchmarks.scoring import UNTIMED, Score, fouls, score
from tests.benchmarks.tables import percentile, print_table, share
from tests.benchmarks.talk import Talk, talk

PROBABILITIES = [field.name for field in fields(SENSOR)]
ODDS_FIGURES = ("games", "fair", "fouls caught", "false fouls", "questions a game", "right result", "crashes")


@dataclass(frozen=True)
class Trial:
    game: str
    options: Options
    score: Score
    said: list
    seconds: float
    """Of the referee's processor time."""
    crash: str
    stale: bool
    misfiled: frozenset
    talk: Talk

    @property
    def group(self):
        mess = self.options.mess
        kind = "family" if Mess.BRISK in mess else "rough" if len(mess & ROUGH) > len(ROUGH) / 2 else "calm"
        return f"{self.game} {kind}" + ", no marker" * (Mess.NO_MARKER in mess)


def trial(game, options, method, sensor=SENSOR):
    """A crash of the referee ends one game, not the benchmark, and what came after it counts as missed."""
    collect_seldom()
    watched = method.watch(game, options)
    timeline, began, said, crash = watched.timeline, time.process_time(), [], ""
    astray, shown = set(), []
    try:
        session = Session(referee := Referee(all_games(), timeline.deck, sensor=sensor))
        for moment in watched.moments:
            if events := session.step(moment):
                said += [event.public() for event in events]
                astray |= misfiled(referee)
                snapshot = session.snapshot()
                shown.append((snapshot.t, snapshot.view and snapshot.view.turn))
        said += [event.public() for event in session.finish(ran_out=True)]
    except Exception:
        crash = traceback.format_exc()
    seconds, result = time.process_time() - began, score(timeline.truth, said, timeline.blackout)
    heard = talk(timeline, said, shown)
    return Trial(game.short, options, result, said, seconds, crash, watched.stale, frozenset(astray), heard)


def _trial_of(method, sensor, chosen):
    return trial(find_game(chosen[0]), chosen[1], method, sensor)


def figures(trials):
    found = [pair for one in trials for pair in one.score.found]
    missed = [event for one in trials for event in one.score.missed]
    caught = len(fouls(event for event, _ in found))
    turns = [delay for one in trials for delay in one.talk.turns]
    in_time = [delay for delay in turns if delay is not None]

    def delay(wanted):
        delays = [delay for event, delay in found if wanted(event["event"])]
        return f"{percentile(delays, 50)} {percentile(delays, 95)}"

    return {
        "games": len(trials),
        "clean": sum(one.score.clean for one in trials),
        "fair": sum(one.score.fair and not one.crash for one in trials),
        "events found": share(len(found), len(found) + len(missed)),
        "invented": sum(len(one.score.invented) for one in trials),
        "fouls caught": share(caught, caught + len(fouls(missed))),
        "false fouls": sum(len(one.score.false_fouls) for one in trials),
        "questions a game": f"{statistics.mean(len(one.score.questions) for one in trials):.2f}",
        "retractions a game": f"{statistics.mean(one.score.retractions for one in trials):.2f}",
        "fouls withdrawn": sum(one.score.withdrawn_fouls for one in trials),
        "right winner": sum(one.score.right_winner for one in trials),
        "right result": sum(one.score.right_result for one in trials),
        "delay s: median, 95%": delay(lambda name: name not in UNTIMED),
        "of fouls": delay(lambda name: name == "foul"),
        "of turns": f"{percentile(in_time, 50)} {percentile(in_time, 95)}",
        "turns shown": share(len(in_time), len(turns)),
        "undeserved reminders": sum(len(one.talk.undeserved) for one in trials),
        "misfiled cards": sum(len(one.misfiled) for one in trials),
        "crashes": sum(bool(one.crash) for one in trials),
    }


def print_fouls(trials):
    for game in sorted({one.game for one in trials}):
        scores = [one.score for one in trials if one.game == game]
        caught = Counter(foul["rule"] for one in scores for foul in fouls(event for event, _ in one.found))
        staged = caught + Counter(foul["rule"] for one in scores for foul in fouls(one.missed))
        counts = (f"{rule} {caught[rule]}/{staged[rule]}" for rule in find_game(game).script.fouls)
        print(f"Fouls of {game}, caught/staged: {', '.join(counts)}")


def print_details(one, level):
    result, options = one.score, one.options
    if level < 3 and result.clean and not (result.questions or one.crash or one.misfiled or one.talk.undeserved):
        return
    print(
        f"seed {options.seed}: {one.game}, {options.players} players, {options.style} {options.height}p,"
        f" {' '.join(sorted(options.mess)) or 'no mess'}: {len(result.missed)} missed, {len(result.invented)} invented,"
        f" {len(result.false_fouls)} false fouls{'' if result.right_winner else ', WRONG WINNER'}"
        f"{'' if result.fair else ', UNFAIR'}{f', MISFILED {sorted(one.misfiled)}' if one.misfiled else ''}"
    )
    lines = [("missed", event) for event in result.missed] + [("asked", event) for event in result.questions]
    lines += [("FALSE" if event["event"] == "foul" else "invented", event) for event in result.invented]
    lines += [("chided", event) for event in one.talk.undeserved]
    if level >= 3:
        told = [event for _, event in lines]
        lines += [("said", event) for event in one.said if event not in told]
    lines.sort(key=lambda line: line[1]["t"])
    for index, (label, event) in enumerate(lines):
        if level > 1 or index < 6 or label == "FALSE":
            print(f"    {label:9}{json.dumps(event, ensure_ascii=False)}")
    print(one.crash, end="", flush=True)


def run(games, method, jobs, verbose, sensor=SENSOR):
    """The trials, or after Ctrl-C those that were finished."""
    trials = []
    pool = multiprocessing.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    with pool, suppress(KeyboardInterrupt):
        for one in pool.imap(partial(_trial_of, method, sensor), [(game.short, options) for game, options in games]):
            trials.append(one)
            if verbose:
                print_details(one, verbose)
            if method.through != "evidence" and sys.stderr.isatty():
                print(f"{len(trials)} of {len(games)} games done", end="\r", file=sys.stderr, flush=True)
    if not trials:
        raise click.Abort
    if len(trials) < len(games):
        print(f"Interrupted: these are only the first {len(trials)} of {len(games)} games.")
    return trials


def with_odds(sensor, name, factor):
    odds = factor * getattr(sensor, name) / (1 - getattr(sensor, name))
    return replace(sensor, **{name: odds / (1 + odds)})


def try_odds(games, method, jobs, verbose, names):
    """Prints the verdicts' figures with the odds of each probability halved, and doubled, and gives all the trials."""
    rows, every = {}, []
    for name, factor in itertools.product(names, (0.5, 2)):
        sensor = with_odds(SENSOR, name, factor)
        label = f"{name} {getattr(sensor, name):.4g}"
        if verbose:
            print(f"With {label}:")
        trials = run(games, method, jobs, verbose, sensor)
        rows[label] = {heading: figure for heading, figure in figures(trials).items() if heading in ODDS_FIGURES}
        every += trials
        if len(trials) < len(games):
            break
    print_table(rows)
    return every


def print_groups(trials):
    groups = defaultdict(list)
    for one in trials:
        groups[one.group].append(one)
    print_table({name: figures(group) for name, group in [*sorted(groups.items()), ("all", trials)]}, turned=True)
    print_fouls(trials)


@click.command(help="Referee seeded games and compare with their truth.")
@choosing_games(through="evidence")
@click.option("--odds", multiple=True, type=click.Choice([*PROBABILITIES, "each"]), metavar="NAME",
              help="Halve, and then double, the odds of this sensor probability, or of `each` in turn.")  # fmt: skip
@click.option("--jobs", type=click.IntRange(min=1), default=1, show_default=True)
@click.option("-v", "--verbose", count=True, help="List each game's first misses; twice, all; three times, all events.")
def main(games, method, odds, jobs, verbose):
    if odds and method.through != "evidence" and not method.cache:
        raise click.UsageError("--odds needs --cache, or each game would be filmed again and again.")
    if odds:
        trials = try_odds(games, method, jobs, verbose, PROBABILITIES if "each" in odds else odds)
    else:
        print_groups(trials := run(games, method, jobs, verbose))
    stale = len({one.options.seed for one in trials if one.stale})
    print(f"Method: {method}" + f"; STALE evidence in {stale} games" * bool(stale))
    print(f"The referee took {statistics.mean(one.seconds for one in trials):.2f} s of processor time a game")
    sys.exit(any(one.crash or one.score.false_fouls for one in trials))


if __name__ == "__main__":
    main()
