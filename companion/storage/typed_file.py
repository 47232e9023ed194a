"""Reading the TOML files that people write by hand, however their editor saved them."""

import difflib
import json
import re
import tomllib
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from basics.errors import InputError
from companion.storage.decoding import SAVE_AS_UTF8, decode, garbled_word
from companion.text import folded, plain

MAX_BYTES = 256 * 1024
"""A real file is about a thousandth of this. Raising it lets a wrongly chosen file take longer to refuse."""
MAX_LINE_CHARACTERS = 4000
"""Room for every sticker number on one line. Some lines take the parser time by the square of their length."""
QUOTED_CHARACTERS = 60
"""How much of a faulty value a message repeats."""

_PIECE = re.compile(
    r"""(?<==)[^\S\n]*+(?P<words>#[0-9A-Fa-f]{6}|(?!["'“”„‘’\[\u200b\ufeff])[^\s{}=#]++(?:[^\S\n]++[^\s{}=#]++)*+)"""
    r"(?=[^\S\n]++#|[^\S\n]*+(?:\n|\Z))"
    r"""|(?P<kept>"{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3}|\#.*|"(?:[^"\\\n]|\\.)*"(?!\w)|'[^'\n]*')"""
    r"""|["“”„](?P<double>[^"“”„\n]*)["“”]"""
    r"|(?<!\w)[‘’](?P<single>[^‘\n]*?)[‘’](?!\w)"
    r"|(?P<space>[^\S\n\t ]|[\u200b\ufeff])"
    r"|(?<=[=\[,])[^\S\n]*(?P<range>[0-9]+\s?[-\u2010-\u2015\u2212]\s?[0-9]+(?=[^\S\n]*(?:[,\]#\n]|$)))"
    r"|(?<==)[^\S\n]*(?P<switch>(?i:true|false|yes|no|on|off))(?=[^\S\n]*(?:[#\n]|$))"
)
_BARE_KEY = re.compile(r"^([ \t]*)(\w[\w &'’\u0300-\u036f\u2010-\u2015-]*?)(?=[ \t]*=)", re.MULTILINE)
_ACCENTED = re.compile(r'[^\s"]*[^\0-\x7f\u2010-\u2019\s][^\s"]*')
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_HEADER = re.compile(r"""\s*\[\s*["']?([^\]"']+)["']?\s*\]\s*(?:#.*)?""")
_KEY = re.compile(r"""\s*("(?:[^"\\]|\\.)*"|'[^']*'|[\w-]+)\s*[=.]""")


@dataclass(frozen=True)
class TypedFile:
    path: Path
    text: str
    """Valid TOML, with the comments and the line numbers of the file."""
    values: Mapping[str, Any]
    doubt: str | None = None
    """A warning, where its letters may have been meant in another code page."""

    def fault(self, cause: str, *keys: str) -> InputError:
        """An error that points at the line of `key`, or of `table, key`, or as near as there is one."""
        return _fault(self.path, self.line_of(*keys) if keys else None, cause)

    def line_of(self, *keys: str) -> int:
        exact = alike = enclosing = 0
        table: tuple[str, ...] = ()
        here: tuple[str, ...]
        for number, line in enumerate(self.text.split("\n"), start=1):
            if header := _HEADER.fullmatch(line):
                here = table = (header[1].strip(),)
            elif name := _key_in(line):
                here = (*table, name)
            else:
                continue
            if list(map(folded, here)) == list(map(folded, keys)):
                alike = number
                exact = number if here[-1] == keys[-1] else exact
            elif [folded(keys[0])] == list(map(folded, here)):
                enclosing = number
        return exact or alike or enclosing or 1

    def entries(self, known: Collection[str], aliases: Mapping[str, str]) -> dict[str, Any]:
        """The top level under its proper names. A misspelt key is refused, since ignoring it would hide the slip."""
        found: dict[str, Any] = {}
        for key, value in self.values.items():
            name = aliases.get(folded(key), folded(key))
            if name not in known:
                close = difflib.get_close_matches(name, known, n=1)
                cure = f'Did you mean "{close[0]}"?' if close else f"Use only {', '.join(known)}."
                raise self.fault(f"{quoted(key)} means nothing here. {cure}", key)
            if name in found:
                raise self.fault(f'"{name}" is given twice. Keep one.', key)
            found[name] = value
        return found

    def require_format(self, newest: int) -> None:
        """Comes before all other checks: a newer format may have keys that we would call misspelt."""
        given = next((value for key, value in self.values.items() if folded(key) == "format"), 1)
        if not re.fullmatch(r"[1-9][0-9]{0,8}", str(given).strip()):
            raise self.fault(f"the format is {quoted(given)}. Write format = {newest}.", "format")
        if int(given) > newest:
            raise self.fault(
                f"this file is in format {given}, and this version reads format {newest}. Update Table Companion.",
                "format",
            )


def quoted(value: object) -> str:
    """A value for a message. It stops at anything like an address, which may hold a password."""
    text = re.sub(r"(?<=://).*|(?<=:).*@.*", "...", plain(str(value)))
    return f'"{text}"' if len(text) <= QUOTED_CHARACTERS else f'"{text[:QUOTED_CHARACTERS]}..."'


def with_comments_of(before: str, after: str) -> str:
    """An edited text, with the comments of the values that the edit removed added at its end."""

    def comments(text: str) -> Counter[str]:
        return Counter(piece[0].rstrip() for piece in _PIECE.finditer(text) if piece[0].startswith("#"))

    return "\n".join([after.rstrip("\n"), *(comments(before) - comments(after)).elements(), ""])


def read_typed(path: Path, *, to_change: bool = False) -> TypedFile:
    """A garbled comment does no harm, unless the file is to be written again."""
    text, is_unicode = _decode(path, _read(path))
    file = parse_typed(path, text)
    if not is_unicode:
        values = json.dumps(file.values, ensure_ascii=False, default=str)
        if word := garbled_word(file.text if to_change else values):
            line = file.text.count("\n", 0, max(0, file.text.find(word))) + 1
            raise _fault(path, line, f"its letters come out garbled, as the file is not in Unicode. {SAVE_AS_UTF8}")
        if guessed := ", ".join(map(quoted, dict.fromkeys(_ACCENTED.findall(values)))):
            doubt = f"{path}: it is not in Unicode, so its letters are a guess: {guessed}. {SAVE_AS_UTF8}"
            return replace(file, doubt=doubt)
    return file


def parse_typed(path: Path, text: str) -> TypedFile:
    text = re.sub(r"\r{1,2}\n|\r", "\n", text).rstrip("\x1a")
    for number, line in enumerate(text.split("\n"), start=1):
        if len(line) > MAX_LINE_CHARACTERS:
            raise _fault(path, number, f"longer than the limit of {MAX_LINE_CHARACTERS} characters. Split it.")
    try:
        try:
            return TypedFile(path, text, tomllib.loads(text))
        except tomllib.TOMLDecodeError:
            text = _mend(text)
            return TypedFile(path, text, tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise _syntax_fault(path, text, str(error)) from error
    except (RecursionError, ValueError) as error:
        raise _fault(
            path, None, "a value is far too long or too deeply nested. Check that this is the file."
        ) from error


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except FileNotFoundError as error:
        raise _fault(path, None, "there is no such file. Check the name and the folder.") from error
    except OSError as error:
        cause = "it is a folder" if path.is_dir() else error.strerror
        raise _fault(path, None, f"cannot be read ({cause}). Name a file that you may open.") from error
    if len(content) > MAX_BYTES:
        raise _fault(path, None, f"larger than the limit of {MAX_BYTES // 1024} KB. Check that this is the file.")
    return content


def _decode(path: Path, content: bytes) -> tuple[str, bool]:
    if content.startswith((b"{\\rtf", b"PK\x03\x04")):
        raise _fault(path, None, "this is a word processor's document. Save it as plain text.")
    with suppress(UnicodeDecodeError):
        text, is_unicode = decode(content)
        if "\0" not in text:
            return text, is_unicode
    raise _fault(path, None, "this is not a text file. Check the name, or save it as plain text in UTF-8.")


def _mend(text: str) -> str:
    """Undo what pasting from a document does, and add the quotes that people leave out."""

    def straighten(piece: re.Match[str]) -> str:
        if piece["kept"]:
            return "\n".join(map(plain, piece["kept"].split("\n")))
        if piece["words"]:
            return f" {_as_value(piece['words'])}"
        if piece["space"]:
            return " "
        if bare := piece["range"] or piece["switch"]:
            return piece[0] if bare in ("true", "false") else f' "{bare}"'
        return f'"{piece["double"] or piece["single"] or ""}"'

    def quote(key: re.Match[str]) -> str:
        return key[0] if re.fullmatch(r"[\w-]+", key[2], re.ASCII) else f'{key[1]}"{key[2]}"'

    return _BARE_KEY.sub(quote, _PIECE.sub(straighten, _CODE_FENCE.sub("", text)))


def _as_value(words: str) -> str:
    """Whatever is no number or switch is text."""
    words = plain(re.sub(r"[\s\u200b\ufeff]+", " ", words)).strip()
    try:
        tomllib.loads(f"key = {words}")
    except tomllib.TOMLDecodeError:
        return json.dumps(words, ensure_ascii=False)
    return words


def _key_in(line: str) -> str | None:
    key = _KEY.match(line)
    try:
        return next(iter(tomllib.loads(f"{key[1]} = 0"))) if key else None
    except tomllib.TOMLDecodeError:
        return None


def _syntax_fault(path: Path, text: str, message: str) -> InputError:
    lines = text.rstrip().split("\n")
    place = re.search(r"at line (\d+)", message)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    if message.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        cause = "repeats an earlier name. Join the two into one"
    elif message.startswith(("Unescaped", "Invalid hex")):
        cause = "has a backslash between double quotes. Use single quotes"
    elif message.startswith("Unclosed array"):
        cause = "is in or after a list that lacks a comma or its closing ]. Add it"
    else:
        cause = 'is not valid TOML. Write a word, an equals sign and a value in quotes, as in Jam = "20-27"'
    return _fault(path, number, f"{quoted(lines[number - 1].strip())} {cause}.")


def _fault(path: Path, line: int | None, cause: str) -> InputError:
    return InputError(plain(f"{path}, line {line}: {cause}" if line else f"{path}: {cause}"))
