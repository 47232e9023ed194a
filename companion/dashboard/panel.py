"""What a game gives the dashboard, and what the games' panels have in common."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, TypeVar, runtime_checkable

from rich.cells import set_cell_size

from companion.contracts.animals import animal_of
from companion.contracts.rulebook import Setup, View
from companion.dashboard import colours
from companion.dashboard.canvas import QUIET, Ink, Inked, Painting, chip, clip

ViewT = TypeVar("ViewT", bound=View)


@dataclass(frozen=True)
class Tableau(Generic[ViewT]):
    setup: Setup
    view: ViewT
    hints: bool


class Panel(Painting[Tableau[ViewT]]):
    """Paints one game's table and scores at whatever size it is given."""

    LEGEND: ClassVar[tuple[tuple[str, str], ...]] = ()
    """Its signs and what they mean, for the help."""
    ICONS: ClassVar[Mapping[str, str]] = {}
    """For each `View.step`, one emoji that needs no variation selector, since terminals disagree on those."""


@runtime_checkable
class PaintedGame(Protocol):
    """A game that brings a panel."""

    def panel(self) -> Panel[Any]: ...


def name_plate(table: Tableau[ViewT], seat: int, width: int) -> tuple[Inked, ...]:
    """A player's animal and name in at most `width` columns, with an arrow in their turn."""
    colour = colours.of_seat(seat)
    name = clip(table.setup.name(seat), width - 6)
    arrow = "▶" if seat == table.view.turn and table.view.winner is None else " "
    name_ink = QUIET if seat in table.view.away else Ink(colour, bold=True)
    return (
        (arrow, Ink(colour)),
        (f" {animal_of(seat).emoji} ", chip(colours.behind_animal(seat))),
        (f" {name}", name_ink),
    )


def abbreviations(names: Iterable[str], width: int) -> dict[str, str]:
    """Each name cut to a width. Where two would look the same, the last letter is one that tells them apart."""
    starts = {name: set_cell_size(name, width).rstrip() for name in names}
    short = {}
    for name, start in starts.items():
        alike = sorted(other for other in starts if starts[other] == start)
        if len(alike) == 1:
            short[name] = start
            continue
        telling = [
            letters
            for letters in zip(*(other.ljust(max(map(len, alike))) for other in alike), strict=True)
            if len(set(letters)) == len(alike) and "".join(letters).isascii()
        ]
        last = telling[0][alike.index(name)] if telling else str(alike.index(name) + 1)
        short[name] = set_cell_size(name, width - len(last)) + last
    return short
