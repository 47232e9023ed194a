"""What is remembered from one evening to the next."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from basics.errors import InputError
from companion.storage.folders import settings_file
from companion.storage.people import each_once, is_among
from companion.storage.saving import save
from companion.storage.typed_file import TypedFile, parse_typed, quoted, read_typed, with_comments_of
from companion.text import folded, tidy
from vision.sources.address import is_on_disk

FORMAT = 1
_ALIASES = {
    "names": "players",
    "deck": "decks",
    "gentle-for": "gentle_for",
    "hints-for": "hints_for",
    "by-seat": "by_seat",
    "allowed": "allow",
}
_LISTS = {
    "players": '["Ann", "Bo"]',
    "family": '["Ann", "Bo"]',
    "gentle_for": '["Bo"]',
    "hints_for": '["Bo"]',
    "allow": '["out-of-turn"]',
}
"""The settings that are lists of words, each with an example."""
_SWITCH = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True)
class Settings:
    players: tuple[str, ...] = ()
    """Names for the seats in ascending number."""
    camera: str | None = field(default=None, repr=False)
    """An index, a name or a URL. Show it only through `without_password`."""
    decks: tuple[Path, ...] = ()
    """Deck files, one for each game that has its own."""
    mute: bool = False
    hints: bool = True
    gentle: bool = False
    """Reminders in place of turn-order fouls."""
    pictures: bool = True
    by_seat: bool = False
    """The third of `players` is at seat 3, whichever seat cards are on the table."""
    family: tuple[str, ...] = ()
    """Everyone who may be offered a seat."""
    gentle_for: tuple[str, ...] = ()
    hints_for: tuple[str, ...] = ()
    """These players get hints even when `hints` is off."""
    house: Mapping[str, int] = field(default_factory=dict)
    """The house rules of all games, by name."""
    allow: tuple[str, ...] = ()
    """Fouls that are not called."""
    voice: bool = True
    """Where the dashboard opens."""
    screen: bool = False
    phone: bool = False
    """These two are what the home screen offers. By themselves they open no port."""
    listen: str | None = None

    @property
    def everyone(self) -> tuple[str, ...]:
        return each_once((*self.family, *self.players))

    def with_player(self, seat: int, old: str, new: str) -> "Settings":
        """After a player was renamed. The old name stays in the family, since it may be somebody else's."""
        players = [new if is_among(name, [old]) else name for name in self.players]
        by_seat = self.by_seat or not any(players)
        if by_seat:
            players = ["" if is_among(name, [new]) else name for name in players] + [""] * (seat - len(players))
            players[seat - 1] = new
        gentle_for, hints_for = (
            each_once((*names, new)) if is_among(old, names) else names for names in (self.gentle_for, self.hints_for)
        )
        family = each_once((*self.everyone, new))
        return replace(
            self, players=tuple(players), by_seat=by_seat, family=family, gentle_for=gentle_for, hints_for=hints_for
        )


_NAMES = tuple(setting.name for setting in fields(Settings))


def load_settings() -> Settings:
    file = _read()
    return _settings(file) if file else Settings()


def remember(**changes: Any) -> Settings:
    """Change some settings and keep the rest of the file, comments included. None forgets a setting."""
    import tomlkit

    if unknown := changes.keys() - _NAMES:
        raise TypeError(f"no such settings: {sorted(unknown)}")
    file = _read(to_change=True)
    if file:
        # A file that we do not understand is never written over.
        _settings(file)
    document = tomlkit.parse(file.text if file else f"format = {FORMAT}\n")
    for name, value in changes.items():
        key = _spelling(document, name)
        if value is None:
            document.pop(key, None)
        elif name == "decks":
            document[key] = [str(path.absolute()) for path in value]
        elif name == "house":
            table = tomlkit.inline_table()
            table.update(value)
            document.pop(key, None)  # A table under a heading of its own cannot give way to one on a line.
            document[key] = table
        else:
            document[key] = [tidy(word) for word in value] if name in _LISTS else value
    text = with_comments_of(file.text if file else "", tomlkit.dumps(document))
    settings = _settings(parse_typed(settings_file(), text))
    try:
        save(settings_file(), text.encode(), private=True)
    except UnicodeEncodeError as error:
        raise InputError(f"{settings_file()}: cannot hold a name that is not valid text. Rename that file.") from error
    return settings


def remember_chosen(settings: Settings, names: Iterable[str]) -> None:
    """These of the settings, where they differ from the file. One that is back at its default is left out of it."""
    stored, usual = load_settings(), Settings()
    changed = {name: value for name in names if (value := getattr(settings, name)) != getattr(stored, name)}
    if changed:
        remember(**{name: None if value == getattr(usual, name) else value for name, value in changed.items()})


def rule_name(typed: str) -> str:
    """The name of a house rule or a foul, however it was typed."""
    return re.sub(r"[ _]", "-", folded(typed))


def _spelling(keys: Iterable[str], name: str) -> str:
    """A setting's key as the file has it."""
    return next((key for key in keys if _ALIASES.get(folded(key), folded(key)) == name), name)


def _read(*, to_change: bool = False) -> TypedFile | None:
    return read_typed(settings_file(), to_change=to_change) if is_on_disk(str(settings_file())) else None


def _settings(file: TypedFile) -> Settings:
    file.require_format(FORMAT)
    entries = file.entries(("format", *_NAMES), _ALIASES)
    entries.pop("format", None)
    return Settings(**{name: _value(file, name, value) for name, value in entries.items()})


def _value(file: TypedFile, name: str, value: object) -> Any:
    match name, value:
        case _, str(words) if name in _LISTS:
            return tuple(tidy(word) for word in words.split(",")) if words.strip() else ()
        case _, list(words) if name in _LISTS and all(isinstance(word, str) for word in words):
            return tuple(tidy(word) for word in words)
        case _ if name in _LISTS:
            cure = f"{name} = {_LISTS[name]}"
        case "house", dict(rules) if all(re.fullmatch(r"[0-9]{1,9}", str(number)) for number in rules.values()):
            return {rule_name(rule): int(number) for rule, number in rules.items()}
        case "house", _:
            cure = "house = { sets-to-win = 2 }"
        case "camera", str() | int() if not isinstance(value, bool):
            return str(value).strip() or None
        case "camera", _:
            cure = 'camera = "0", or its name or address in quotes'
        case "listen", str(address):
            return address.strip() or None
        case "listen", _:
            cure = 'listen = "0.0.0.0:8642"'
        case "decks", str():
            return _value(file, name, [value])
        case "decks", list(paths) if all(isinstance(path, str) and "\0" not in path for path in paths):
            return tuple(_deck_path(file, path.strip()) for path in paths if path.strip())
        case "decks", _:
            cure = "decks = ['my deck.toml']"
        case _ if folded(str(value)) in _SWITCH:
            return _SWITCH[folded(str(value))]
        case _:
            cure = f"{name} = true or {name} = false"
    raise file.fault(f"{name} cannot be {quoted(value)}. Write {cure}.", _spelling(file.values, name))


def _deck_path(file: TypedFile, path: str) -> Path:
    try:
        return file.path.parent / Path(path).expanduser()
    except RuntimeError as error:
        raise file.fault(f"the home folder in {quoted(path)} is not known. Write the whole path.", "decks") from error
