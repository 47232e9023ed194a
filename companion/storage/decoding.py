"""Bytes as an editor saved them, to text."""

import codecs
import json
import re

SAVE_AS_UTF8 = "Save it again as UTF-8."

_ALPHABETS = ("àâæçéèêëîïôœùûüÿ", "äöüß", "åäöæøéšž", "áéíóúüñ", "áâãàçéêíóôõú", "àèéìíîòóùú", "áðéíóúýþæö")
"""What French, German, the Nordic languages, Spanish, Portuguese, Italian and Icelandic add to a to z."""
_ALL_ACCENTS = re.compile(r"(?<![A-Za-zÀ-ÿ])[À-ÿ]{2,}(?![A-Za-zÀ-ÿ])")
_SIGN_IN_A_WORD = re.compile(r"[A-Za-zÀ-ÿ]+[¢-¦¨¬¯±³¶¸¹¼¾¿]+[a-zß-ÿ]+|[À-ÿ][¡-¬®-³µ¶¸-¿][À-ÿ]|[‚ƒ].[‚ƒ]")


def decode(content: bytes) -> tuple[str, bool]:
    """The text, and whether it was Unicode. If not, it is taken for Windows-1252. Raises `UnicodeDecodeError`."""
    try:
        return content.decode(json.detect_encoding(content)), True
    except UnicodeDecodeError:
        return content.removeprefix(codecs.BOM_UTF8).decode("cp1252"), False


def garbled_word(text: str) -> str | None:
    """A word that no language written in Windows-1252 has, such as "Ìåäóçà": the file is in another code page."""
    for word in _ALL_ACCENTS.findall(text):
        if not any(set(word.lower()) <= {*alphabet, "×"} for alphabet in _ALPHABETS):
            return str(word)
    return found[0] if (found := _SIGN_IN_A_WORD.search(text)) else None
