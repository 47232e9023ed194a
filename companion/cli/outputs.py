"""The names that people give with `-o`, and the files that commands write for them."""

from pathlib import Path

import click

from basics.errors import InputError


def offer(written: Path) -> None:
    """Tell the home screen, if it started this command, of a file that people will want to open."""
    if isinstance(files := click.get_current_context().obj, list):
        files.append(written.absolute())


def require_ending(target: Path, endings: tuple[str, ...], cause: str) -> None:
    """A file whose ending promises another kind would not open. A name with no ending promises nothing."""
    if target.suffix[1:].isalpha() and target.suffix.casefold() not in endings and not target.is_dir():
        raise InputError(f"{target}: {cause}. Give a name that ends in {endings[0]}.")
