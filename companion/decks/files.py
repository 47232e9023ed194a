"""Reading a deck file."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from companion.contracts.box import CardBox
from companion.contracts.deck import Deck
from companion.contracts.game import Game, Games, game_with_id
from companion.decks.ranges import parse_numbers
from companion.storage.typed_file import TypedFile, quoted, read_typed
from companion.text import folded, tidy
from markers.numbers import CARDS

FORMAT = 1
KEYS = ("format", "game", "name", "cards", "colours", "patterns")
ALIASES = {"colors": "colours"}
MAX_NAME_CHARACTERS = 100


def load_deck(path: Path | str, games: Games) -> Deck:
    """A deck that its game can be played with. Raises `InputError` with the file, the line and the cause."""
    return playable_deck(read_typed(Path(path)), games)


def playable_deck(file: TypedFile, games: Games) -> Deck:
    deck = deck_in(file, games)
    if not deck.cards:
        raise file.fault('no cards are listed. Under [cards], add lines like "Toast" = "20-27".', "cards")
    for fault in game_with_id(deck.game, games).box.faults(deck):
        raise file.fault(fault.text, fault.table, *([fault.kind] if fault.kind else []))
    return deck


def deck_in(file: TypedFile, games: Games) -> Deck:
    """What a file lists, which may still be too little to play with."""
    file.require_format(FORMAT)
    game = game_in(file, games)
    if not any(folded(key) == "cards" for key in file.values):
        for key in file.values:
            if ALIASES.get(folded(key), folded(key)) not in KEYS and not isinstance(file.values[key], dict):
                raise file.fault(f"{quoted(key)} comes before any [cards] line. Put [cards] above the cards.", key)
    entries = file.entries(KEYS, ALIASES)
    box = game.box
    cards = _cards(file, entries, box)
    kinds = {folded(kind): kind for kind in cards}
    name = entries.get("name", "")
    if isinstance(name, dict | list) or len(str(name)) > MAX_NAME_CHARACTERS:
        raise file.fault(f"the name must be text of at most {MAX_NAME_CHARACTERS} characters. Change it.", "name")
    return Deck(game.id, cards, tidy(str(name)), _colours(file, entries, kinds), _patterns(file, entries, kinds, box))


def game_in(file: TypedFile, games: Games) -> Game:
    choices = " or ".join(f'game = "{game.id}"' for game in games)
    given = next((value for key, value in file.values.items() if folded(key) == "game"), None)
    if given is None:
        cause = "the game is not named" if file.values else "the file is empty"
        raise file.fault(f"{cause}. Begin it with {choices}.", "game")
    for game in games:
        if folded(str(given)) in (game.id, game.short, folded(game.title)):
            return game
    raise file.fault(f"there is no game {quoted(given)}. Write {choices}.", "game")


def _lines(file: TypedFile, entries: Mapping[str, Any], table: str) -> Iterator[tuple[tuple[str, str], Any]]:
    """Each entry of a table, with the keys that find its line."""
    heading = next((key for key in file.values if ALIASES.get(folded(key), folded(key)) == table), table)
    values = entries.get(table, {})
    if not isinstance(values, dict):
        raise file.fault(f"{table} must be a heading. Write [{table}], and under it a line for each kind.", heading)
    seen: dict[str, str] = {}
    for key, value in values.items():
        if not 0 < len(tidy(key)) <= MAX_NAME_CHARACTERS:
            raise file.fault(f"a kind needs a name of 1 to {MAX_NAME_CHARACTERS} characters. Rename it.", heading, key)
        if seen.setdefault(folded(key), key) != key:
            earlier = file.line_of(heading, seen[folded(key)])
            raise file.fault(f"{quoted(key)} is also on line {earlier}. Join the two, or rename one.", heading, key)
        yield (heading, key), value


def _cards(file: TypedFile, entries: Mapping[str, Any], box: CardBox) -> dict[str, tuple[int, ...]]:
    cards: dict[str, tuple[int, ...]] = {}
    owners: dict[int, str] = {}
    for where, value in _lines(file, entries, "cards"):
        key = where[1]
        kind = folded(key) if folded(key) in box.named_kinds else tidy(key)
        numbers = []
        for number in _numbers(file, value, where):
            if number not in CARDS:
                cause = f"{number} is reserved for seat cards, the turn marker and backs"
                raise file.fault(f"{cause}. Give {quoted(kind)} numbers from {CARDS[0]} to {CARDS[-1]}.", *where)
            if number in owners:
                other = f"to {quoted(owners[number])} on line {file.line_of('cards', owners[number])} and "
                cause = f"{number} is given twice, {other if owners[number] != key else ''}to {quoted(kind)}"
                raise file.fault(f"{cause}. Each card needs a number of its own.", *where)
            owners[number] = key
            numbers.append(number)
        if not numbers:
            raise file.fault(f"{quoted(kind)} has no numbers. Give it some, or remove the line.", *where)
        cards[kind] = tuple(sorted(numbers))
    return cards


def _numbers(file: TypedFile, value: object, where: tuple[str, str]) -> Iterator[int]:
    if isinstance(value, dict):
        raise file.fault(f'{quoted(where[1])} needs numbers, like "20-27". Put a name with a dot in quotes.', *where)
    for part in value if isinstance(value, list) else [value]:
        try:
            yield from parse_numbers(str(part))
        except ValueError as error:
            raise file.fault(str(error), *where) from error


def _listed(file: TypedFile, name: object, kinds: Mapping[str, str], where: tuple[str, str]) -> str:
    if folded(str(name)) not in kinds:
        raise file.fault(f"{quoted(name)} is not under [cards]. Check its spelling, or add it there.", *where)
    return kinds[folded(str(name))]


def _colours(file: TypedFile, entries: Mapping[str, Any], kinds: Mapping[str, str]) -> dict[str, str]:
    colours = {}
    for where, value in _lines(file, entries, "colours"):
        kind = _listed(file, where[1], kinds, where)
        try:
            colours[kind] = _colour(value)
        except ValueError as error:
            raise file.fault(f'{quoted(value)} is no colour. Write one like "#e07020" or "orange".', *where) from error
    return colours


def _colour(value: object) -> str:
    from PIL import ImageColor

    red, green, blue, *_ = ImageColor.getrgb("".join(str(value).split()))
    return f"#{bytes((red, green, blue)).hex()}"


def _patterns(
    file: TypedFile, entries: Mapping[str, Any], kinds: Mapping[str, str], box: CardBox
) -> dict[str, tuple[str, ...]]:
    patterns = {}
    for where, value in _lines(file, entries, "patterns"):
        if not box.pattern_size:
            raise file.fault("this game has no patterns. Remove [patterns], or check the game's name.", *where)
        parts = value.split(",") if isinstance(value, str) else value
        if not isinstance(parts, list) or len(parts) != box.pattern_size:
            raise file.fault(f"{quoted(where[1])} must list {box.pattern_size} kinds. Check the card.", *where)
        patterns[_listed(file, where[1], kinds, where)] = tuple(_listed(file, part, kinds, where) for part in parts)
    return patterns
