"""Making what people type safe to show."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date

REPLACEMENT = "\N{REPLACEMENT CHARACTER}"

_ESCAPE_CODE = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]"  # colours and cursor movement
    r"|(?:\x1b[\]PX^_]|[\x90\x98\x9d-\x9f])[^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)"  # titles, links and the clipboard
)
_BREAKS = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]+")
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_NOT_CHARACTERS = re.compile(r"[\ud800-\udfff\ufffe\uffff]")


def plain(text: str) -> str:
    """One line that cannot steer a terminal or reorder the words around it. Markup such as `[/x]` is left as typed."""
    text = _INVISIBLE.sub("", _BREAKS.sub(" ", _ESCAPE_CODE.sub("", text)))
    return unicodedata.normalize("NFC", _NOT_CHARACTERS.sub(REPLACEMENT, text))


def tidy(text: str) -> str:
    """A name without stray spaces."""
    return " ".join(plain(text).split())


def folded(text: str) -> str:
    """What is left to compare of a name once letter case, spacing and the kind of dash are set aside."""
    return straight_dashes(unicodedata.normalize("NFKC", tidy(text))).casefold()


def straight_dashes(text: str) -> str:
    """Word processors turn a typed hyphen into one of several longer dashes."""
    return re.sub(r"[\u2010-\u2015\u2212\ufe58\ufe63\uff0d]", "-", text)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def day(when: date) -> str:
    return f"{when.day} {when:%B %Y}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
