"""What makes a player's name. Two names that differ only in letter case or spacing are one person."""

import re
from collections.abc import Iterable, Sequence

from basics.errors import InputError
from companion.text import folded

MAX_NAME_LETTERS = 60
_JOINT = re.compile(r"[,，、،;；]|\s(?:and|&)\s", re.IGNORECASE)


def require_names(names: Sequence[str]) -> None:
    """An empty one is a seat that keeps its number."""
    if any(len(name) > MAX_NAME_LETTERS for name in names):
        raise InputError(f"A name has more than {MAX_NAME_LETTERS} letters. Shorten it.")
    if name := twice(names):
        raise InputError(f"{name} is given twice, so nobody could tell whose turn it is. Add an initial.")


def doubts_about(names: Sequence[str]) -> list[str]:
    """What is allowed, but was probably not meant."""
    doubts = [
        f'"{name}" is taken for one player. Put a plain comma between names.' for name in names if parts_of(name)[1:]
    ]
    if name := twice(names):
        doubts.append(f"{name} is there twice, and counts as one person in the standings. Add an initial.")
    return doubts


def twice(names: Sequence[str]) -> str | None:
    people = [folded(name) for name in names]
    return next((name for at, name in enumerate(names) if name and people[at] in people[:at]), None)


def parts_of(name: str) -> list[str]:
    """More than one when a name looks like several, typed with another mark between them than a plain comma."""
    return [part.strip() for part in _JOINT.split(name) if part.strip()]


def is_among(name: str, names: Iterable[str]) -> bool:
    return folded(name) in map(folded, names)


def each_once(names: Iterable[str]) -> tuple[str, ...]:
    """In their order, by their first spelling, without empty ones."""
    people: dict[str, str] = {}
    for name in filter(None, names):
        people.setdefault(folded(name), name)
    return tuple(people.values())
