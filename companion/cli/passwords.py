"""A stream's password is taken out of the arguments before they are parsed, and given back to the camera alone.

So no message can quote it, whichever command or option it was typed after.
"""

import re

import click

from basics.errors import InputError
from vision.sources.address import is_url, without_password

_WITHHELD = "companion.addresses"
_OPTION = re.compile(r"--[\w-]+=|-o(?=.)|")
_NEW_FILE = re.compile(r"[^:?]*|(?!.*:/)[^/@]*@?[^/@]*\.(jsonl|html?|zip|pdf|toml|mkv|mp4)", re.S | re.I)
"""A name such as `key=1` or `18:30@home.html` is no address, though it is not on the disk yet."""
_UNFINISHED_LOGIN = re.compile(r"[^/]+://[^/@\[]*:[^@]*")


def withhold(ctx: click.Context, arguments: list[str]) -> list[str]:
    withheld = ctx.meta.setdefault(_WITHHELD, {})
    harmless = []
    for index, argument in enumerate(arguments):
        value = _OPTION.sub("", argument, count=1)
        if _UNFINISHED_LOGIN.fullmatch(value) and _goes_on(arguments[index + 1 :]):
            raise InputError("The stream's address has a space in it. Put quotes around the whole address.")
        shown = value if _NEW_FILE.fullmatch(value) else without_password(value)
        withheld[shown] = value
        harmless.append(argument.removesuffix(value) + shown)
    return harmless


def give_back(ctx: click.Context, parameter: click.Parameter, shown: str | None) -> str | None:
    """The callback of a parameter that names a camera."""
    whole: str | None = ctx.meta.get(_WITHHELD, {}).get(shown, shown)
    return whole


def _goes_on(later: list[str]) -> bool:
    """Whether the words up to the next option hold the rest of a login."""
    for word in later:
        if word.startswith("-") and "@" not in word.partition("=")[0]:
            return False
        if "@" in word and not is_url(word):
            return True
    return False
