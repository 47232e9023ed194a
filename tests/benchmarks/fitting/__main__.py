import gzip
import multiprocessing
import pickle
from functools import partial
from itertools import chain

import click
import numpy as np

from companion.registry import all_games, find_game
from tests.benchmarks.choosing import choosing_games
from tests.benchmarks.fitting.contests import contests
from tests.benchmarks.fitting.fit import Pool
from tests.benchmarks.fitting.slopes import CHANCES
from tests.benchmarks.tables import print_table

HELD = {"sensor.look_right", *(f"{game.short}.{rule}" for game in all_games() for rule in game.script.fouls)}
"""Staged games have far more fouls than real ones, and a look must never prove one."""
FOLDS = 3
WORTH_SHOWING = 0.2


def _contests_of(method, chosen):
    return contests(method.watch(find_game(chosen[0]), chosen[1]))


def report(games, held):
    free = np.array([name not in held for name in CHANCES])
    folds = [list(chain(*games[fold::FOLDS])) for fold in range(FOLDS)]
    now, fitted = np.zeros(2), np.zeros(2)
    for fold in folds:
        tried, rest = Pool(fold), Pool(chain(*(other for other in folds if other is not fold)))
        for figures, shifts in ((now, np.zeros(len(free))), (fitted, rest.fit(free))):
            figures += tried.losses(shifts).sum(), tried.wrong_events(shifts)
    rows = {"as they are": now, "fitted to the other games": fitted}
    print_table({name: {"loss": round(loss), "wrong events": round(wrong)} for name, (loss, wrong) in rows.items()})
    shifts = zip(CHANCES.items(), Pool(chain(*games)).fit(free), strict=True)
    for (name, chance), shift in sorted(shifts, key=lambda pair: -abs(pair[1])):
        if abs(shift) >= WORTH_SHOWING:
            print(f"{name:36}{chance:<9g}->  {1 / (1 + (1 / chance - 1) * np.exp(-shift)):.2g}")


@click.command(help="Referee seeded games, and print the chances with which the truest stories would have led more.")
@choosing_games(through="evidence")
@click.option("--pool", type=click.Path(dir_okay=False), required=True,
              help="Add the games to this file, and fit all in it. Delete it when the referee changes.")  # fmt: skip
@click.option("--hold", multiple=True, type=click.Choice(list(CHANCES)), metavar="NAME", help="Leave this as it is.")
@click.option("--jobs", type=click.IntRange(min=1), default=1, show_default=True)
def main(games, method, pool, hold, jobs):
    with multiprocessing.Pool(jobs) as workers, gzip.open(pool, "ab", 1) as file:
        for found in workers.imap(partial(_contests_of, method), [(game.short, options) for game, options in games]):
            pickle.dump(found, file)
    pooled = []
    with gzip.open(pool) as file:
        while file.peek(1):
            pooled += filter(None, [pickle.load(file)])
    if len(pooled) < FOLDS:
        raise click.ClickException(f"{FOLDS} games with some doubt are needed, and the pool has {len(pooled)}.")
    report(pooled, HELD.union(hold))


if __name__ == "__main__":
    main()
