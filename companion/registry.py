"""Which games there are: one for each folder in `games`, found by the `GAME` in its `__init__.py`."""

import importlib
import pkgutil
from functools import cache

from basics.errors import InputError
from companion import games
from companion.games import Plugin


@cache
def all_games() -> tuple[Plugin, ...]:
    folders = sorted(module.name for module in pkgutil.iter_modules(games.__path__) if module.ispkg)
    return tuple(importlib.import_module(f"{games.__name__}.{folder}").GAME for folder in folders)


def find_game(name: str) -> Plugin:
    """The game that somebody typed."""
    for game in all_games():
        if name.strip().casefold() in (game.id, game.short):
            return game
    raise InputError(f"There is no game {name!r}. Choose {' or '.join(game.short for game in all_games())}.")
