"""Which deck a command works with. One deck file is remembered for each game."""

from collections.abc import Callable, Iterator
from pathlib import Path

from basics.errors import InputError
from companion.contracts.deck import Deck
from companion.contracts.game import Game, Games, game_with_id
from companion.decks.files import game_in, load_deck
from companion.storage.settings import load_settings, remember
from companion.storage.typed_file import read_typed
from companion.text import plain
from vision.sources.address import is_on_disk

Tell = Callable[[str], None]


def deck_for(game: Game, named: Path | None, tell: Tell, games: Games) -> Deck:
    """The file that was named, else the one remembered for the game, else the built-in deck."""
    if named:
        deck = load_deck(named, games)
        require_game(named, deck, game, games)
        return deck
    for path, deck in remembered_decks(tell, games):
        if deck.game == game.id:
            tell(plain(f"Using your deck, {path}."))
            return deck
    return game.box.builtin


def remembered_decks(tell: Tell, games: Games) -> Iterator[tuple[Path, Deck]]:
    """One that has gone or is faulty is told of and left out, so that it cannot stop a game of the other kind."""
    for path in load_settings().decks:
        try:
            yield path, load_deck(path, games)
        except InputError as error:
            tell(f"Your remembered deck is not used. {error} To stop remembering it, run `companion deck forget`.")


def remembered_path(game: Game, games: Games) -> Path | None:
    return next((path for path in load_settings().decks if _game_of(path, games) == game), None)


def remember_deck(game: Game, path: Path | None, games: Games) -> None:
    """In place of the game's earlier deck; None goes back to the built-in one. Files that have gone are forgotten."""
    others = [other for other in load_settings().decks if is_on_disk(str(other)) and _game_of(other, games) != game]
    remember(decks=[*others, *([path] if path else [])] or None)


def require_game(path: Path, deck: Deck, game: Game, games: Games) -> None:
    if deck.game != game.id:
        other = game_with_id(deck.game, games)
        raise InputError(f"{plain(str(path))}: is a deck for {other.title}. Name {other.short}, or another file.")


def _game_of(path: Path, games: Games) -> Game | None:
    try:
        return game_in(read_typed(path), games)
    except InputError:
        return None
