"""What to do when the referee has lost the game: take the table as it lies, or give it the right deck."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from basics.errors import InputError
from companion.contracts.deck import Deck
from companion.contracts.game import Game, Games, game_with_id
from companion.dashboard.dialog import Dialog
from companion.dashboard.menu import Item, Menu
from companion.dashboard.prompt import Prompt
from companion.dashboard.words import typed_path
from companion.decks.choice import deck_for, remember_deck, remembered_path
from companion.session.commands import AdoptTable, Command, UseDeck
from companion.session.snapshot import Snapshot
from companion.storage.folders import decks_folder


@dataclass(frozen=True)
class Rescue:
    games: Games
    send: Callable[[Command], None]
    open: Callable[[Dialog[None]], object]
    teach: Callable[[Game], object]

    def offer(self, now: Snapshot) -> bool:
        """False when no game is on the table."""
        if now.setup is None:
            return False
        game, live = game_with_id(now.setup.deck.game, self.games), now.progress is None
        use = partial(self._use, game, live)
        items = [Item("The cards are named rightly: take the table as it lies", partial(self.send, AdoptTable()))]
        items += [
            Item(f"Start again from this table with {_called(path, deck)}", partial(use, path))
            for path, deck in self._decks(game).items()
            if deck != now.setup.deck
        ]
        ask = Prompt("Which deck file? Type its path, or drag it here.", lambda typed: use(_needed(typed)))
        items.append(Item("Start again from this table with another deck file…", partial(self.open, ask)))
        if live:
            items.append(Item("Our stickers went on in another order: teach my box", partial(self.teach, game)))
        self.open(Menu("Get back on track. Are the cards on the screen the ones on the table?", items))
        return True

    def _decks(self, game: Game) -> dict[Path | None, Deck]:
        """Those that can be played with. None is the built-in one."""
        paths = sorted(decks_folder().glob("*.toml"))
        with suppress(InputError):
            paths += filter(None, [remembered_path(game, self.games)])
        decks: dict[Path | None, Deck] = {None: game.box.builtin}
        for path in paths:
            with suppress(InputError):
                decks[path] = self._load(game, path)
        return decks

    def _load(self, game: Game, path: Path) -> Deck:
        return deck_for(game, path, lambda _: None, self.games)

    def _use(self, game: Game, live: bool, path: Path | None) -> None:
        self.send(UseDeck(self._load(game, path) if path else game.box.builtin))
        if live:
            # A full disk must not stop a game.
            with suppress(InputError):
                remember_deck(game, path, self.games)


def _called(path: Path | None, deck: Deck) -> str:
    return "the built-in deck" if path is None else f"the deck {deck.name or path.name}"


def _needed(typed: str) -> Path:
    if path := typed_path(typed):
        return path
    raise InputError("No file is named. Type a path, or press Esc.")
