"""What the home screen asks for, and what it is told when it opens again."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.settings import Settings


class Output(Enum):
    SCREEN = auto()
    """The command has a screen of its own."""
    TERMINAL = auto()
    """It prints as it goes, and the last of that must be read before the home screen covers it."""
    MESSAGE = auto()
    """It prints a line or two, which the home screen shows."""


@dataclass(frozen=True, slots=True)
class Errand:
    arguments: tuple[str, ...]
    """As they would follow `companion` on the command line."""
    output: Output = Output.SCREEN
    draft: Settings | None = None
    """What was typed for it. Commands remember only what worked, and never a password; nobody should type it twice."""


@dataclass(frozen=True, slots=True)
class Tidings:
    text: str = ""
    failed: bool = False
