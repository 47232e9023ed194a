"""The names that people give with `-o`, and the files that commands write for them."""

from pathlib import Path

import click


def offer(written: Path, *endings: str) -> None:
    """Tell the home screen, if it started this command, of a file that people will want to open.

    Systems open a file by its ending, so one that promises another kind earns a warning. No ending promises nothing.
    """
    from companion.session.narrator import warn

    if written.suffix[1:].isalpha() and written.suffix.casefold() not in endings:
        warn(f"{written}: it is a {endings[0]} file, and will not open as {written.suffix}. Change its ending.")
    if isinstance(files := click.get_current_context().obj, list):
        files.append(written.absolute())
