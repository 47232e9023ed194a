"""The games, one to a folder."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from companion.contracts.feats import Feat
from companion.contracts.game import Game
from companion.contracts.house import House

if TYPE_CHECKING:
    from companion.dashboard.panel import Panel
    from companion.simulator.stage import Script
    from companion.web.page import Page


@dataclass
class Plugin(Game):
    """A game with all its parts. Each is imported when it is asked for, so that rules pull in no screen or camera."""

    id: str
    short: str
    title: str
    back: int
    house: House
    feats: tuple[Feat, ...]
    cheers: Mapping[str, str]
    hidden_hands: bool = False

    @abstractmethod
    def panel(self) -> "Panel[Any]": ...

    @property
    @abstractmethod
    def page(self) -> "Page": ...

    @property
    @abstractmethod
    def script(self) -> "Script": ...

    def __hash__(self) -> int:
        return hash(self.id)
