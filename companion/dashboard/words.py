"""Small pieces of wording. People's text goes through `text`, so that it is never read as markup or escape codes."""

from pathlib import Path

from textual.content import Content

from basics.errors import InputError
from companion.contracts.animals import animal_of
from companion.contracts.rulebook import Setup
from companion.text import plain


def text(words: str, style: str = "") -> Content:
    return Content.styled(plain(words), style) if style else Content(plain(words))


def player(setup: Setup, seat: int) -> str:
    return f"{animal_of(seat).emoji} {setup.name(seat)}"


def typed_path(typed: str) -> Path | None:
    """Quotes are dropped, since dragging a file onto a terminal adds them."""
    typed = typed.strip().strip("'\"")
    try:
        return Path(typed).expanduser() if typed else None
    except RuntimeError as error:
        raise InputError(f"{typed}: that home folder is not known. Write the whole path.") from error


def key_tip(key: str, does: str) -> Content:
    return Content.assemble((f" {key} ", "bold reverse"), f" {plain(does)}")
