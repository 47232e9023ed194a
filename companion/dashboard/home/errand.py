"""What the home screen asks for, and what it is told when it opens again."""

from dataclasses import dataclass
from pathlib import Path

from companion.storage.settings import Settings


@dataclass(frozen=True, slots=True)
class Errand:
    arguments: tuple[str, ...]
    """As they would follow `companion` on the command line."""
    prints: bool = False
    """It has no screen of its own, but prints a line or two for the home screen to show."""
    draft: Settings | None = None
    """What was typed for it. Commands remember only what worked, and never a password; nobody should type it twice."""


@dataclass(frozen=True, slots=True)
class Tidings:
    text: str = ""
    failed: bool = False
    file: Path | None = None
    """One that was just written, and may be opened."""
