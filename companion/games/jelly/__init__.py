"""Jelly Fish Toast & Jam."""

from typing import TYPE_CHECKING, Any

from companion.games import Plugin
from companion.games.jelly.feats import FEATS
from companion.games.jelly.house import HOUSE

if TYPE_CHECKING:
    from companion.contracts.box import CardBox
    from companion.contracts.guide import Guide
    from companion.contracts.rulebook import Rules, Setup
    from companion.contracts.table import TableModel
    from companion.dashboard.panel import Panel
    from companion.simulator.stage import Script
    from companion.web.page import Page


class Jelly(Plugin):
    @property
    def box(self) -> "CardBox":
        from companion.games.jelly.deck import BOX

        return BOX

    @property
    def guide(self) -> "Guide":
        from companion.games.jelly.guide import GUIDE

        return GUIDE

    def rules(self, setup: "Setup") -> "Rules[Any]":
        from companion.games.jelly.rules.rulebook import JellyRules

        return JellyRules(setup)

    def table(self, rules: Any) -> "TableModel[Any]":
        from companion.games.jelly.table.model import JellyTable

        return JellyTable(rules)

    def panel(self) -> "Panel[Any]":
        from companion.games.jelly.panel import JellyPanel

        return JellyPanel()

    @property
    def page(self) -> "Page":
        from companion.games.jelly.page import PAGE

        return PAGE

    @property
    def script(self) -> "Script":
        from companion.games.jelly.script.game import SCRIPT

        return SCRIPT


GAME = Jelly(
    id="jelly-fish-toast-jam",
    short="jelly",
    title="Jelly Fish Toast & Jam",
    back=10,
    house=HOUSE,
    feats=FEATS,
    cheers={"set": "Scores!"},
)
