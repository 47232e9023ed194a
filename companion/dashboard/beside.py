"""What the dashboard is told of the things that stand beside it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.dashboard.links import Linked
from companion.voice.speaker import Voice


@dataclass(frozen=True)
class Beside:
    voice: Voice | None = None
    sites: Sequence[Linked] = ()
    switch: Callable[[bool, bool], object] = lambda mute, hints: None
    """Told when either is changed from the keyboard."""
