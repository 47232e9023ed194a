"""The options with which the benchmarks choose their games, and where the games' evidence comes from."""

import itertools
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from random import Random

import click

from companion.registry import all_games, find_game
from companion.simulator.evidence import make_up, unread_reposes
from companion.simulator.legibility import as_legible
from companion.simulator.options import Mess
from companion.simulator.play import play
from tests.benchmarks.films import Tracked, tracked
from tests.benchmarks.games import family_seeded, seeded

METHODS = {
    "evidence": "made-up evidence, with no pixels",
    "frames": "rendered frames given straight to the tracker, with no video codec",
    "file": "rendered video, written to a file and read back",
}


@dataclass(frozen=True)
class Method:
    through: str = "evidence"
    drop: float = 0.0
    reorder: bool = False
    cache: Path | None = None
    stale: bool = False

    def __str__(self):
        return METHODS[self.through] + f"; --drop {self.drop:g}" * bool(self.drop) + "; reordered" * self.reorder

    def watch(self, game, options):
        if self.through != "evidence":
            return tracked(game, options, self.through, self.cache, self.stale)
        timeline = play(game, options)
        clues = make_up(timeline, self.drop, self.reorder)
        if self.drop:
            timeline.truth[:] = as_legible(timeline, unread_reposes(timeline, self.drop))
        return Tracked(timeline, [list(same) for _, same in itertools.groupby(clues, lambda clue: clue.t)], 0, 0, 0)


def _seeds(_context, _parameter, text):
    try:
        spans = [[int(end) for end in part.split("-")] for part in text.split(",")]
    except ValueError:
        raise click.BadParameter("give numbers and ranges, such as 7,20-39") from None
    return [seed for span in spans for seed in range(min(span), max(span) + 1)]


def choosing_games(through):
    """Gives a command these options, and calls it with `games`, as pairs of game and options, and `method`."""
    messes, option = [one.value for one in Mess], click.option
    options = [
        option("--seeds", default="0-39", show_default=True, callback=_seeds, help="400000 and up: final figures."),
        option("--game", type=click.Choice([game.short for game in all_games()]), help="[default: each in turn]"),
        option("--family", is_flag=True, help="Families' games, in place of calm and rough ones."),
        option("--players", type=click.IntRange(2, 6), help="[default: by the seed]"),
        option("--mess", multiple=True, type=click.Choice(messes), metavar="NAME", help="Add this."),
        option("--without", multiple=True, type=click.Choice([*messes, "fouls"]), metavar="NAME", help="Or `fouls`."),
        option("--turns", type=click.IntRange(min=1), help="Cut each game short."),
        option("--fouls", type=click.IntRange(min=1), help="Stage up to so many in each.  [default: by the seed]"),
        option("--fps", type=click.IntRange(5, 60), help="[default: 10; 12 for families]"),
        option("--height", type=click.IntRange(720, 2160), help="Of every picture.  [default: by the seed]"),
        option("--through", type=click.Choice(list(METHODS)), default=through, show_default=True),
        option("--drop", type=click.FloatRange(0, 1), default=0.0, help="How wrong made-up evidence is."),
        option("--reorder", is_flag=True, help="Shuffle made-up clues that are close in time."),
        option("--cache", type=click.Path(file_okay=False, path_type=Path), help="Keep filmed games' evidence here."),
        option("--stale", is_flag=True, help="Use cached evidence of an older simulator or tracker, if need be."),
    ]

    def decorate(command):
        @wraps(command)
        def chosen(seeds, game, family, players, mess, without, turns, fouls, fps, height, **rest):
            games = []
            for seed in seeds:
                played, one = (family_seeded if family else seeded)(seed, game and find_game(game), map(Mess, mess))
                rules = played.script.fouls
                staged = tuple(Random(seed).sample(rules, min(fouls, len(rules)))) if fouls else one.fouls
                one = replace(one, turns=turns, mess=one.mess - set(without), fouls=staged * ("fouls" not in without))
                given = {"players": players, "fps": fps, "height": height}
                games.append((played, replace(one, **{name: value for name, value in given.items() if value})))
            method = Method(*(rest.pop(name) for name in ("through", "drop", "reorder", "cache", "stale")))
            return command(games, method, **rest)

        for add in reversed(options):
            chosen = add(chosen)
        return chosen

    return decorate
