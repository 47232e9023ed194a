"""The list of past games, and what can be done with one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from basics.errors import InputError
from companion.contracts.game import Games
from companion.dashboard.dialog import Dialog
from companion.dashboard.home.errand import Errand, Tidings
from companion.dashboard.menu import Item, Menu
from companion.dashboard.prompt import Prompt
from companion.dashboard.words import player
from companion.record.library import PastGame, delete_record, past_games
from companion.record.renaming import rename_afterwards
from companion.text import counted, day


@dataclass(frozen=True)
class PastGames:
    games: Games
    open: Callable[[Dialog[None]], object]
    tell: Callable[[Tidings], None]
    run: Callable[[Errand], None]
    resume: Callable[[PastGame], None]

    def read(self) -> list[PastGame]:
        """Says so if there are none, or if one cannot be read."""
        unreadable: list[InputError] = []
        played = past_games(self.games, unreadable.append)
        if unreadable:
            self.tell(Tidings(str(unreadable[0]), failed=True))
        elif not played:
            self.tell(Tidings("No game has been played yet."))
        return played

    def show(self) -> None:
        if played := self.read():
            self.open(Menu("Past games", (Item(summary(game), partial(self._offer, game, played)) for game in played)))

    def offer_evening(self, game: PastGame) -> None:
        kinds = {"A web page": (), "A PDF, to print or to send to a phone": ("--pdf",)}
        items = (
            Item(kind, partial(self.run, Errand(("report", "--evening", *flag, str(game.record)), prints=True)))
            for kind, flag in kinds.items()
        )
        self.open(Menu(f"Game night, {day(game.evening)}: winners and pictures, and no fouls", items))

    def _offer(self, game: PastGame, played: list[PastGame]) -> None:
        record = str(game.record)
        others = sum(other.record == game.record for other in played) - 1
        also = f", with the {counted(others, 'other game')} in its record" if others else ""
        sure = [Item("No, keep it", self.show), Item("Yes, delete it", partial(self._delete, game))]
        items = [
            *([Item("Resume it", partial(self.resume, game))] if game.resumable else []),
            Item("Replay it", partial(self.run, Errand(("replay", record)))),
            Item("Write its report, with every move", partial(self.run, Errand(("report", record), prints=True))),
            Item("Write the page of that whole evening, to send", partial(self.offer_evening, game)),
            *([Item("Rename a player", partial(self._choose_player, game))] if game.last else []),
            Item("Delete it", lambda: self.open(Menu(f"Delete this game and its pictures for good{also}?", sure))),
        ]
        self.open(Menu(summary(game), items))

    def _choose_player(self, game: PastGame) -> None:
        setup = game.card.setup

        def ask(seat: int) -> None:
            question = f"What is {player(setup, seat)} called?"
            self.open(Prompt(question, partial(self._rename, game, seat), setup.names.get(seat, "")))

        self.open(Menu("Whose name is wrong?", (Item(player(setup, seat), partial(ask, seat)) for seat in setup.seats)))

    def _rename(self, game: PastGame, seat: int, name: str) -> None:
        self.tell(Tidings(rename_afterwards(game.record, seat, name, self.games)))

    def _delete(self, game: PastGame) -> None:
        try:
            delete_record(game.record, self.games)
        except InputError as error:
            self.tell(Tidings(str(error), failed=True))
        else:
            self.tell(Tidings(f"Deleted: {summary(game)}"))


def summary(game: PastGame) -> str:
    return f"{game.started:%Y-%m-%d %H:%M}  {game.title}: {', '.join(game.players)}. {game.result}"
