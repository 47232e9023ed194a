"""What a game gives the table screen."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, runtime_checkable

from companion.contracts.animals import animal_of
from companion.contracts.rulebook import Move, Setup


class Sign(NamedTuple):
    drawing: str
    """Its name in `templates/drawings.html`."""
    colour: str = ""


NO = Sign("cross")


def who(seat: int) -> Sign:
    return Sign(animal_of(seat).name)


@dataclass(frozen=True)
class Page:
    package: str
    """It holds `page.html`, which draws the table in `em` from `view`, `setup` and `hints`, and is scaled to fit."""
    pictures: Mapping[str, str]
    """For each of its steps, in small letters, the name of a drawing in `templates/drawings.html`."""
    remedies: Mapping[str, tuple[str, ...]]
    """For each foul, the drawings that say how to put it right."""
    signs: Callable[[Setup, Move], list[Sign]]
    """A move that may answer a question, in pictures, with its player first."""
    choices: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For a step at which there are several things to do, a word for each, with its drawing."""
    track: tuple[str, ...] = ()
    """The steps of an ordinary turn, if they always come in one order."""
    helpers: Mapping[str, Callable[..., object]] = field(default_factory=dict)
    """Functions for `page.html`."""


@runtime_checkable
class PagedGame(Protocol):
    """A game that brings a page."""

    @property
    def page(self) -> Page: ...
