"""The family's own deck files: which is in use, which is being taught, and where a new one goes."""

from contextlib import suppress
from pathlib import Path

from basics.errors import InputError
from companion.contracts.deck import Deck
from companion.contracts.game import Game, Games
from companion.decks.choice import remember_deck, remembered_path
from companion.decks.editing import deck_so_far, write_deck
from companion.storage.folders import decks_folder
from companion.storage.saving import save


def deck_in_use(game: Game, games: Games) -> Deck:
    path = remembered_path(game, games)
    return deck_so_far(path, game, games) if path else game.box.builtin


def change_deck_in_use(game: Game, deck: Deck, games: Games) -> Path:
    """A built-in deck is copied first. Gives the file."""
    path = remembered_path(game, games) or unused_file(game)
    write_deck(path, game, deck, games)
    remember_deck(game, path, games)
    return path


def other_game_with(number: int, game: Game, games: Games) -> Game | None:
    """Whose deck in use has a card of this number. A faulty deck of another game must not stop work on this one."""
    for other in games:
        with suppress(InputError):
            if other.id != game.id and number in deck_in_use(other, games).kinds:
                return other
    return None


def clash_warning(number: int, game: Game, games: Games) -> str | None:
    if other := other_game_with(number, game, games):
        return f"{number} is also a card of {other.title}, so the two could be taken for each other."
    return None


def unused_file(game: Game) -> Path:
    path, copy = _first_file(game), 1
    while path.exists():
        copy += 1
        path = path.with_stem(f"{game.short}-{copy}")
    return path


def lesson_file(game: Game, games: Games) -> Path:
    """A lesson that was broken off goes on, or else the deck in use grows. A forgotten deck is left alone."""
    with suppress(OSError, ValueError):
        if (path := decks_folder() / _bookmark(game).read_text(encoding="utf-8")).is_file():
            return path
    if remembered := remembered_path(game, games):
        return remembered
    with suppress(InputError):
        # Release 0.1 kept no bookmark. Its half-taught deck is known by being too small to play with.
        if not _bookmark(game).exists() and any(game.box.faults(deck_so_far(_first_file(game), game, games))):
            return _first_file(game)
    return unused_file(game)


def bookmark_lesson(game: Game, path: Path) -> None:
    save(_bookmark(game), path.name.encode())


def drop_bookmark(game: Game) -> None:
    """An empty one stays, to say that no lesson is open."""
    if decks_folder().is_dir():
        with suppress(InputError):
            save(_bookmark(game), b"")


def _first_file(game: Game) -> Path:
    return decks_folder() / f"{game.short}.toml"


def _bookmark(game: Game) -> Path:
    return decks_folder() / f".{game.short}-lesson"
