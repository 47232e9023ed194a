"""The numbers that `history` gives to games, wherever a record may be named."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from basics.errors import InputError
from companion.registry import all_games

if TYPE_CHECKING:
    from companion.record.library import PastGame


def is_number(named: Path | str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,9}", str(named)))


def record_named(named: Path) -> Path:
    """A file of that name comes first."""
    return numbered_game(str(named), str(named)).record if is_number(named) and not named.is_file() else named


def numbered_game(number: str, argument: str) -> "PastGame":
    from companion.record.library import past_games
    from companion.text import counted

    games = past_games(all_games())
    if not (is_number(number) and 1 <= int(number) <= len(games)):
        count = counted(len(games), "game")
        raise InputError(f"{argument}: `companion history` lists {count}. Give a number from that list.")
    return games[int(number) - 1]
