"""What a game gives the table screen."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable


@dataclass(frozen=True)
class Page:
    package: str
    """It holds `page.html`, which draws the table in `em` from `view`, `setup` and `hints`, and is scaled to fit."""
    pictures: Mapping[str, str]
    """For each of its steps, in small letters, the name of a drawing in `templates/drawings.html`."""
    words: Mapping[str, str]
    """Likewise for the words of its fouls and answers that have a drawing. A last "s" makes no difference."""
    card: str = "card"
    """The drawing that takes the colour of a kind of card."""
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
