"""Giving a player of a game another name."""

from pathlib import Path

from basics.errors import InputError
from companion.contracts.events import Event
from companion.contracts.game import Games
from companion.contracts.rulebook import Setup
from companion.record.lines import Rename
from companion.record.writer import Writer
from companion.storage.people import require_names
from companion.text import tidy


def free_name(setup: Setup, seat: int, typed: str) -> str:
    """The name, tidied. Raises `InputError` if the player cannot have it."""
    name = tidy(typed)
    if seat not in setup.seats:
        raise InputError(f"Nobody sits at seat {seat}. Choose one of {', '.join(map(str, sorted(setup.seats)))}.")
    if not name or "," in name:
        raise InputError("That is no name. Type one, with no comma in it.")
    require_names([name if other == seat else setup.name(other) for other in setup.seats])
    return name


def renaming(setup: Setup, seat: int, typed: str, event_id: int, t: float) -> Rename:
    """Raises `InputError`."""
    name = free_name(setup, seat, typed)
    said = Event(event_id, t, "rename", {"seat": seat, "name": name}, f"{setup.name(seat)} is now called {name}.")
    return Rename(t=t, events=(said,), seat=seat, name=name)


def rename_afterwards(path: Path, seat: int, name: str, games: Games) -> str:
    """In the last game of a record that nobody is writing. Gives the sentence that tells of it."""
    writer = Writer(path)
    try:
        record = writer.reopen(games)
        line = renaming(record.games[-1].setup, seat, name, record.next_id, record.games[-1].t)
        writer.add(line)
    finally:
        writer.close()
    if writer.trouble:
        raise InputError(f"{path}: the new name could not be saved ({writer.trouble}). Make room, and try again.")
    return line.events[0].text
