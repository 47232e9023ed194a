"""The game that each seed stands for in the benchmarks."""

from random import Random

from companion.registry import all_games
from companion.simulator.options import ROUGH, Mess, Options, family
from markers.numbers import Style

SOMETIMES = (Mess.FANNED, Mess.SECOND_THOUGHTS, Mess.MIRROR)
SOMETIMES_WHEN_ROUGH = (
    Mess.BARREL, Mess.UNEVEN, Mess.DIM, Mess.DRIFT, Mess.SHADOWS, Mess.CLOTH, Mess.NUDGED_SEAT, Mess.HIDDEN_SEAT,
)  # fmt: skip
CHANCE = 0.25
SOMETIMES_AT_HOME = (Mess.SLOPPY, Mess.FIDGETS)
CLOTHS = ((Mess.LINEN,), (), (Mess.CLOTH,), (Mess.LINEN,), (), ())
FPS, FAMILY_FPS = 10, 12


def seeded(seed, game=None, mess=()):
    """Any twenty seeds in a row give both games with 2 to 6 players, calm and rough.

    Messes that hide moves for good, such as a blackout or a torn sticker, are there only when asked for.
    """
    rng = Random(f"benchmark {seed}")
    game = game or all_games()[seed // 2 % len(all_games())]
    rough, players = seed % 2 == 1, 2 + seed % 5
    chosen = {one for one in SOMETIMES + SOMETIMES_WHEN_ROUGH * rough if rng.random() < CHANCE}
    rules = game.script.fouls
    # Only a table for two or three is small enough for QR, and for 720p.
    small = rng.choice(["qr", "720p", None, None]) if players <= 3 and not rough else None
    return game, Options(
        seed=seed,
        players=players,
        fouls=tuple(rng.sample(rules, rng.randint(2, 5) if rough else rng.randint(0, 2))),
        mess=frozenset({*chosen, *mess, *(ROUGH if rough else ())}),
        style=Style.QR if small == "qr" else Style.ARUCO,
        label_mm=38 if small == "qr" else 25,
        height=720 if small == "720p" else 1080,
        fps=FPS,
    )


def family_seeded(seed, game=None, mess=()):
    """Any twenty seeds in a row give both games with 2 to 6 players. In Jingle, odd seeds have no turn marker."""
    rng = Random(f"family benchmark {seed}")
    game = game or all_games()[seed // 2 % len(all_games())]
    habits = [habit for habit in game.script.habits if habit is not Mess.NO_MARKER]
    unmarked = {Mess.NO_MARKER} & set(game.script.habits) if seed % 2 else ()
    chosen = {one for one in SOMETIMES_AT_HOME if rng.random() < CHANCE}
    return game, Options(
        seed=seed,
        players=2 + seed % 5,
        fouls=tuple(rng.sample(game.script.fouls, rng.randint(2, 4))),
        mess=family(habits, seed) | {Mess.CAST, *CLOTHS[seed % len(CLOTHS)], *unmarked, *chosen, *mess},
        fps=FAMILY_FPS,
    )
