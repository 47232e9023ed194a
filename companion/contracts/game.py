"""What a game is. Shared code is handed games, and never looks one up."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from basics.errors import InputError
from companion.contracts.feats import Feat
from companion.contracts.house import House

if TYPE_CHECKING:
    from companion.contracts.box import CardBox
    from companion.contracts.guide import Guide
    from companion.contracts.rulebook import Rules, Setup
    from companion.contracts.table import TableModel


class Game(Protocol):
    """Some rooms ask for one more part: see `PaintedGame`, `PagedGame` and `ScriptedGame`."""

    id: str
    short: str
    """Its name on the command line, and of its folder."""
    title: str
    back: int
    """The sticker on the back of its cards."""
    house: House
    feats: tuple[Feat, ...]
    cheers: Mapping[str, str]
    """The events that screens celebrate, each with a word for it."""
    hidden_hands: bool
    """Players hold cards that the others may not see, so pictures show only what lies on the table."""

    @property
    def box(self) -> "CardBox": ...

    @property
    def guide(self) -> "Guide": ...

    def rules(self, setup: "Setup") -> "Rules[Any]": ...

    def table(self, rules: Any) -> "TableModel[Any]": ...


Games = Sequence[Game]


def game_with_id(game_id: str, games: Games) -> Game:
    for game in games:
        if game.id == game_id:
            return game
    raise InputError(f"There is no game {game_id!r}. Update Table Companion.")
