"""What the referee tells the session."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.contracts.rulebook import Move, Setup
from companion.contracts.table import Question
from vision.evidence import Point

Layout = Mapping[str, Point]
"""Where each zone lay, by its name. Kept in the record as a hint for resuming."""


@dataclass(frozen=True, slots=True)
class Began:
    """A game begins, and the one before it, if any, is over. Said with its first move, when all seats are taken."""

    setup: Setup


@dataclass(frozen=True, slots=True)
class Played:
    move: Move
    excused: bool
    """There is doubt, so any foul in this move goes uncalled, and no player is reminded of anything."""
    happened: float
    """When the evidence for it came."""
    places: tuple[Point, ...]
    layout: Layout


@dataclass(frozen=True, slots=True)
class Revised:
    """Another story has won: the last moves that the referee gave make way for these. Never reaches a typed move."""

    remove: int
    played: tuple[Played, ...]


@dataclass(frozen=True, slots=True)
class Asked:
    question: Question | None
    """Replaces the open question. None when the table has answered it."""


@dataclass(frozen=True, slots=True)
class Noticed:
    """Something has been wrong with the table for a while. Said once."""

    text: str


Call = Began | Played | Revised | Asked | Noticed
