"""Teaching a box, a kind of card at a time. Each kind is saved at once."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from companion.contracts.deck import Deck
from companion.contracts.game import Game, Games
from companion.decks import own
from companion.decks.choice import remember_deck, remembered_path
from companion.decks.editing import deck_so_far, with_cards, write_deck
from companion.decks.naming import TaughtKind, kind_meant
from companion.storage.folders import decks_folder
from companion.text import counted


class Lesson:
    def __init__(self, game: Game, path: Path, games: Games) -> None:
        self.path = path
        self.taught = 0
        """How many cards were saved in this lesson."""
        self._game, self._games = game, games

    @property
    def deck(self) -> Deck:
        """Read afresh each time, so that edits made by hand meanwhile are kept."""
        return deck_so_far(self.path, self._game, self._games)

    @property
    def in_use(self) -> bool:
        remembered = remembered_path(self._game, self._games)
        return remembered is not None and remembered.resolve() == self.path.resolve()

    @property
    def fault(self) -> str | None:
        """Why the deck cannot be played with yet."""
        return next((fault.text for fault in self._game.box.faults(self.deck)), None)

    @property
    def shortfall(self) -> str | None:
        """Why the box may be taught only in part."""
        taught, usual = len(self.deck.kinds), len(own.deck_in_use(self._game, self._games).kinds)
        if taught >= usual:
            return None
        other = "the deck in use" if remembered_path(self._game, self._games) else "the built-in deck"
        return f"You have taught {counted(taught, 'card')}, and {other} has {usual}."

    def kind_meant(self, typed: str) -> TaughtKind:
        return kind_meant(typed, self.deck, self._game.box)

    def taken(self, kind: TaughtKind, faces: Collection[int]) -> dict[str, set[int]]:
        """Those that other kinds have. Cards left on the table from before are the usual reason, so ask first."""
        others = {name: {*faces} & {*numbers} for name, numbers in self.deck.cards.items() if name != kind.name}
        return {name: numbers for name, numbers in others.items() if numbers}

    def keep(self, kind: TaughtKind, faces: Collection[int]) -> str:
        """Says what the deck now holds."""
        deck = with_cards(self.deck, kind.name, faces)
        if kind.parts:
            deck = replace(deck, patterns={**deck.patterns, kind.name: kind.parts})
        write_deck(self.path, self._game, deck, self._games)
        self.taught += len(faces)
        if self._is_own and not self.in_use:
            own.bookmark_lesson(self._game, self.path)
        return f"Saved. {kind.name} has {counted(len(deck.cards[kind.name]), 'card')}; {len(deck.kinds)} in all."

    def put_to_use(self) -> None:
        remember_deck(self._game, self.path, self._games)
        own.drop_bookmark(self._game)

    @property
    def _is_own(self) -> bool:
        return self.path.parent == decks_folder()
