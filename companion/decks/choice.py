"""Which deck a command works with."""

from collections.abc import Callable
from pathlib import Path

from companion.decks import builtin_deck
from companion.decks.deck import Deck
from companion.decks.files import load_deck
from companion.games import Game, find_game
from companion.settings import load_settings
from companion.text import plain
from markers.errors import InputError


def deck_for(game: Game, named: Path | None, tell: Callable[[str], None]) -> Deck:
    """The file that was named, else the remembered deck if it is this game's, else the built-in one."""
    if named:
        deck = load_deck(named)
        require_game(named, deck, game)
        return deck
    try:
        if (remembered := load_settings().deck) and (deck := load_deck(remembered)).game == game.id:
            tell(f"Using your deck, {remembered}.")
            return deck
    except InputError as error:
        tell(f"Using the built-in deck, because of {error}")
    return builtin_deck(game)


def require_game(path: Path, deck: Deck, game: Game) -> None:
    if deck.game != game.id:
        other = find_game(deck.game)
        raise InputError(f"{plain(str(path))}: is a deck for {other.title}. Name {other.short}, or another file.")
