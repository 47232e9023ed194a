"""The names that people give with `-o`."""

from pathlib import Path

from basics.errors import InputError


def require_ending(target: Path, endings: tuple[str, ...], cause: str) -> None:
    """A file whose ending promises another kind would not open. A name with no ending promises nothing."""
    if target.suffix[1:].isalpha() and target.suffix.casefold() not in endings and not target.is_dir():
        raise InputError(f"{target}: {cause}. Give a name that ends in {endings[0]}.")
