"""Which deck a command works with. One deck file is remembered for each game."""

from collections.abc import Callable, Iterator
from pathlib import Path

from companion.contracts.deck import Deck
from companion.decks import builtin_deck
from companion.decks.files import game_in, load_deck
from companion.games import Game, find_game
from companion.storage.settings import load_settings, remember
from companion.storage.typed_file import read_typed
from companion.text import plain
from markers.errors import InputError
from vision.sources.address import is_on_disk

Tell = Callable[[str], None]


def deck_for(game: Game, named: Path | None, tell: Tell) -> Deck:
    """The file that was named, else the one remembered for the game, else the built-in deck."""
    if named:
        deck = load_deck(named)
        require_game(named, deck, game)
        return deck
    for path, deck in remembered_decks(tell):
        if deck.game == game.id:
            tell(plain(f"Using your deck, {path}."))
            return deck
    return builtin_deck(game)


def remembered_decks(tell: Tell) -> Iterator[tuple[Path, Deck]]:
    """One that has gone or is faulty is told of and left out, so that it cannot stop a game of the other kind."""
    for path in load_settings().decks:
        try:
            yield path, load_deck(path)
        except InputError as error:
            tell(f"Your remembered deck is not used. {error} To stop remembering it, run `companion deck forget`.")


def remembered_path(game: Game) -> Path | None:
    return next((path for path in load_settings().decks if _game_of(path) == game), None)


def remember_deck(game: Game, path: Path | None) -> None:
    """In place of the game's earlier deck; None goes back to the built-in one. Files that have gone are forgotten."""
    others = [other for other in load_settings().decks if is_on_disk(str(other)) and _game_of(other) != game]
    remember(decks=[*others, *([path] if path else [])] or None)


def require_game(path: Path, deck: Deck, game: Game) -> None:
    if deck.game != game.id:
        other = find_game(deck.game)
        raise InputError(f"{plain(str(path))}: is a deck for {other.title}. Name {other.short}, or another file.")


def _game_of(path: Path) -> Game | None:
    try:
        return game_in(read_typed(path))
    except InputError:
        return None
