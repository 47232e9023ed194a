"""Choosing the house rules of one game."""

from collections.abc import Iterable
from dataclasses import replace

from textual.widget import Widget

from companion.contracts.game import Game
from companion.dashboard.home.form import Dropdown, Subform, TickList
from companion.storage.settings import Settings


class HouseForm(Subform[Settings]):
    HEADING = "House rules"
    TIP = "Enter chooses · Tab moves on · Esc is done too"

    def __init__(self, game: Game, settings: Settings) -> None:
        super().__init__()
        self._house, self._settings = game.house, settings
        self._numbers = {
            rule: Dropdown[int | None](
                {f"{rule.usual}, as in the rulebook": None, **{str(value): value for value in rule.values}},
                settings.house.get(rule.name),
            )
            for rule in game.house.rules
        }
        self._allowed = TickList(game.house.fouls, settings.allow)

    def fields(self) -> Iterable[tuple[str, Widget]]:
        return (*((rule.title, field) for rule, field in self._numbers.items()), ("We allow", self._allowed))

    def result(self) -> Settings:
        chosen = {**self._settings.house, **{rule.name: field.selection for rule, field in self._numbers.items()}}
        others = (rule for rule in self._settings.allow if rule not in self._house.fouls)
        return replace(
            self._settings,
            house={name: value for name, value in chosen.items() if value is not None},
            allow=(*others, *self._allowed.ticked),
        )
