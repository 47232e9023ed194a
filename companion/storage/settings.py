"""What is remembered from one evening to the next."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from basics.errors import InputError
from companion.storage.folders import settings_file
from companion.storage.saving import save
from companion.storage.typed_file import TypedFile, parse_typed, quoted, read_typed, with_comments_of
from companion.text import folded, tidy
from vision.sources.address import is_on_disk

FORMAT = 1
_ALIASES = {"names": "players", "deck": "decks"}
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
        else:
            document[key] = [tidy(player) for player in value] if name == "players" else value
    text = with_comments_of(file.text if file else "", tomlkit.dumps(document))
    settings = _settings(parse_typed(settings_file(), text))
    try:
        save(settings_file(), text.encode(), private=True)
    except UnicodeEncodeError as error:
        raise InputError(f"{settings_file()}: cannot hold a name that is not valid text. Rename that file.") from error
    return settings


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
        case "players", str(names):
            return tuple(tidy(player) for player in names.split(",")) if names.strip() else ()
        case "players", list(players) if all(isinstance(player, str) for player in players):
            return tuple(tidy(player) for player in players)
        case "players", _:
            cure = 'players = ["Ann", "Bo"]'
        case "camera", str() | int() if not isinstance(value, bool):
            return str(value).strip() or None
        case "camera", _:
            cure = 'camera = "0", or its name or address in quotes'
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
