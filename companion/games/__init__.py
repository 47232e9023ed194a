"""The games. Each folder here is one game, found by the `GAME` in its `__init__.py`."""

import importlib
import pkgutil
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from markers.errors import InputError


@dataclass(frozen=True)
class Game:
    id: str
    short: str
    """Its name on the command line, and of its folder."""
    title: str
    back: int
    """The sticker on the back of its cards."""
    hidden_hands: bool = False
    """Players hold cards that the others may not see, so pictures show only what lies on the table."""

    def part(self, name: Literal["deck", "guide", "panel", "reader", "rules", "script"]) -> Any:
        """What the folder's module `name` calls `NAME`. Loaded late, so that rules pull in no screen or camera."""
        module = {"rules": "rules.rulebook", "script": "script.game"}.get(name, name)
        return getattr(importlib.import_module(f"{__name__}.{self.short}.{module}"), name.upper())


@cache
def all_games() -> tuple[Game, ...]:
    folders = sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
    return tuple(importlib.import_module(f"{__name__}.{folder}").GAME for folder in folders)


def find_game(name: str) -> Game:
    for game in all_games():
        if name.strip().casefold() in (game.id, game.short):
            return game
    raise InputError(f"There is no game {name!r}. Choose {' or '.join(game.short for game in all_games())}.")
