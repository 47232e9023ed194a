"""Jingle Bell Run."""

from typing import TYPE_CHECKING, Any

from companion.games import Plugin
from companion.games.jingle.feats import FEATS
from companion.games.jingle.house import HOUSE

if TYPE_CHECKING:
    from companion.contracts.box import CardBox
    from companion.contracts.guide import Guide
    from companion.contracts.rulebook import Rules, Setup
    from companion.contracts.table import TableModel
    from companion.dashboard.panel import Panel
    from companion.simulator.stage import Script
    from companion.web.page import Page


class Jingle(Plugin):
    @property
    def box(self) -> "CardBox":
        from companion.games.jingle.deck import BOX

        return BOX

    @property
    def guide(self) -> "Guide":
        from companion.games.jingle.guide import GUIDE

        return GUIDE

    def rules(self, setup: "Setup") -> "Rules[Any]":
        from companion.games.jingle.rules.rulebook import JingleRules

        return JingleRules(setup)

    def table(self, rules: Any) -> "TableModel[Any]":
        from companion.games.jingle.table.model import JingleTable

        return JingleTable(rules)

    def panel(self) -> "Panel[Any]":
        from companion.games.jingle.panel import JinglePanel

        return JinglePanel()

    @property
    def page(self) -> "Page":
        from companion.games.jingle.page import PAGE

        return PAGE

    @property
    def script(self) -> "Script":
        from companion.games.jingle.script.game import SCRIPT

        return SCRIPT


GAME = Jingle(
    id="jingle-bell-run",
    short="jingle",
    title="Jingle Bell Run",
    back=11,
    house=HOUSE,
    feats=FEATS,
    cheers={"move": "Moves!"},
    hidden_hands=True,
)
