"""Where things are kept: the system's user folders, or all under `COMPANION_HOME`. Nothing is created by asking."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs

APP = "table-companion"


def settings_file() -> Path:
    return _folder(platformdirs.user_config_path) / "settings.toml"


def records_folder() -> Path:
    return _folder(platformdirs.user_data_path) / "records"


def decks_folder() -> Path:
    return _folder(platformdirs.user_data_path) / "decks"


def _folder(usual: Callable[..., Path]) -> Path:
    home = os.environ.get("COMPANION_HOME")
    return Path(home).expanduser().absolute() if home else usual(APP, appauthor=False)
