"""The games, one to a folder."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from companion.contracts.game import Game

if TYPE_CHECKING:
    from companion.dashboard.panel import Panel
    from companion.simulator.stage import Script


@dataclass
class Plugin(Game):
    """A game with all its parts. Each is imported when it is asked for, so that rules pull in no screen or camera."""

    id: str
    short: str
    title: str
    back: int
    hidden_hands: bool = False

    @abstractmethod
    def panel(self) -> "Panel[Any]": ...

    @property
    @abstractmethod
    def script(self) -> "Script": ...

    def __hash__(self) -> int:
        return hash(self.id)
