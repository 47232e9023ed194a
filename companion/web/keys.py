"""The keys in the links. They have a private file of their own, which no record or bug report draws on."""

import secrets
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from basics.errors import InputError
from companion.storage.folders import settings_file
from companion.storage.saving import save

Door = Literal["screen", "camera"]

LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
"""None is easily taken for another, since a television's link is typed."""
KEY_LETTERS = 20
"""Of five bits each."""


class _KeyFile(msgspec.Struct):
    format: Literal[1]
    keys: dict[Door, Annotated[str, msgspec.Meta(pattern=rf"^[{LETTERS}]{{{KEY_LETTERS}}}\Z")]]


def keys_file() -> Path:
    return settings_file().with_name("keys.json")


def key_of(door: Door) -> str:
    """The same as last time, if there was one."""
    return _read().get(door) or renew_key(door)


def renew_key(door: Door) -> str:
    key = "".join(secrets.choice(LETTERS) for _ in range(KEY_LETTERS))
    _write(_read() | {door: key})
    return key


def forget_keys() -> None:
    _write({})


def _write(keys: dict[Door, str]) -> None:
    save(keys_file(), msgspec.json.encode(_KeyFile(1, keys)), private=True)


def _read() -> dict[Door, str]:
    try:
        return msgspec.json.decode(keys_file().read_bytes(), type=_KeyFile).keys
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, msgspec.DecodeError):
        cure = "Give --new-keys, and scan the codes again"
        raise InputError(f"{keys_file()}: the links' keys cannot be read from it. {cure}.") from None
