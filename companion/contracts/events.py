"""What a session announces."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

EVENTS_FORMAT = 1
SPOKEN = frozenset({"foul", "reminder", "question", "note"})
"""The events whose sentence is part of the public output."""


@dataclass(frozen=True, slots=True)
class Event:
    id: int
    t: float
    event: str
    fields: Mapping[str, Any]
    text: str = ""
    remedy: str = ""
    step: int | None = None
    """The key of the move that it came from."""

    @property
    def sentence(self) -> str:
        return f"{self.text} {self.remedy}".strip()

    def public(self) -> dict[str, Any]:
        """The event as `--json` prints it."""
        line = {"t": round(self.t, 2), "id": self.id, "event": self.event, **self.fields}
        if self.event in SPOKEN:
            line["text"] = self.sentence
        return line
