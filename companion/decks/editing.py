"""Changing a deck file. Its layout and comments stay, and it is never left unreadable."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomlkit

from basics.errors import InputError
from companion.contracts.box import CardBox
from companion.contracts.deck import Deck
from companion.contracts.game import Game, Games
from companion.decks.choice import require_game
from companion.decks.colours import colour_of
from companion.decks.files import ALIASES, FORMAT, MAX_NAME_CHARACTERS, deck_in
from companion.decks.ranges import spans, written
from companion.decks.spares import spare_numbers
from companion.storage.saving import save
from companion.storage.typed_file import TypedFile, parse_typed, quoted, read_typed, with_comments_of
from companion.text import folded
from vision.sources.address import is_on_disk


def deck_so_far(path: Path, game: Game, games: Games) -> Deck:
    """What a file holds, even if that is not yet enough to play with. Nothing, if there is no file."""
    deck = deck_in(_open(path, game), games)
    require_game(path, deck, game, games)
    return deck


def with_cards(deck: Deck, kind: str, numbers: Collection[int]) -> Deck:
    """The numbers are added to one kind, and taken from any other that had them."""
    cards = {name: tuple(sorted({*held} - {*numbers})) for name, held in deck.cards.items()}
    cards[kind] = tuple(sorted({*cards.get(kind, ()), *numbers}))
    # A kind left with no cards was misnamed. What was said of it holds for the kind that took them.
    renamed = {name: name if held else kind for name, held in cards.items()}
    return replace(
        deck,
        cards={name: held for name, held in cards.items() if held},
        colours={
            renamed[name]: colour for name, colour in deck.colours.items() if cards[name] or kind not in deck.cards
        },
        patterns={name: tuple(renamed[part] for part in parts) for name, parts in deck.patterns.items() if cards[name]},
    )


def with_spare(deck: Deck, lost: int, spare: int) -> Deck:
    if lost not in deck.kinds:
        raise InputError(f"This deck has no card {lost}. Its numbers are {written(deck.kinds)}.")
    if spare not in (free := spare_numbers(deck)):
        cause = f"is on a card already ({deck.kinds[spare]})" if spare in deck.kinds else "cannot go on a card"
        raise InputError(f"The spare {spare} {cause}. The free numbers are {written(free) or 'all used up'}.")
    kind = deck.kinds[lost]
    return replace(deck, cards={**deck.cards, kind: tuple(sorted({*deck.cards[kind], spare} - {lost}))})


def with_name(deck: Deck, old: str, new: str, box: CardBox) -> Deck:
    """The kind keeps its colour, even if that came from its old name."""
    if old in box.named_kinds:
        raise InputError(f"The rules know {quoted(old)} by that name, so it must stay.")
    if old not in deck.cards:
        raise InputError(f"The deck no longer has {quoted(old)}. Look at it again.")
    if not 0 < len(new) <= MAX_NAME_CHARACTERS:
        raise InputError(f"Type a name of 1 to {MAX_NAME_CHARACTERS} characters.")
    if any(folded(new) == folded(kind) for kind in deck.cards if kind != old):
        raise InputError(f"Other cards are called {quoted(new)} already. Choose another name.")

    def name(kind: str) -> str:
        return new if kind == old else kind

    renamed = replace(
        deck,
        cards={name(kind): numbers for kind, numbers in deck.cards.items()},
        colours={name(kind): colour for kind, colour in {**deck.colours, old: colour_of(deck, old)}.items()},
        patterns={name(kind): tuple(map(name, parts)) for kind, parts in deck.patterns.items()},
    )
    if any(box.faults(renamed)) and not any(box.faults(deck)):
        raise InputError(f"{quoted(new)} means something else in this game. Choose another name.")
    return renamed


def write_deck(path: Path, game: Game, deck: Deck, games: Games) -> None:
    """Touches only the lines that differ."""
    file = _open(path, game)
    before, document = deck_in(file, games), tomlkit.parse(file.text)
    for table, old, new in (
        ("cards", before.cards, deck.cards),
        ("patterns", before.patterns, deck.patterns),
        ("colours", before.colours, deck.colours),
    ):
        for kind in dict.fromkeys([*old, *new]):
            if old.get(kind) != new.get(kind):
                _set(document, table, kind, new.get(kind))
    text = with_comments_of(file.text, tomlkit.dumps(document))
    deck_in(parse_typed(path, text), games)
    save(path, text.encode())


def _open(path: Path, game: Game) -> TypedFile:
    if is_on_disk(str(path)) and (file := read_typed(path, to_change=True)).text.strip():
        return file
    return parse_typed(path, f'format = {FORMAT}\ngame = "{game.id}"\n\n[cards]\n')


def _set(document: tomlkit.TOMLDocument, table: str, kind: str, value: Any) -> None:
    heading = next((key for key in document if ALIASES.get(folded(key), folded(key)) == table), table)
    lines = document.setdefault(heading, tomlkit.table())
    key = next((key for key in lines if folded(key) == folded(kind)), kind)
    if value is None:
        del lines[key]
    elif table == "cards":
        parts = [span if "-" in span else int(span) for span in spans(value)]
        lines[key] = parts[0] if len(parts) == 1 and len(value) > 1 else parts
    else:
        lines[key] = value if isinstance(value, str) else list(value)
