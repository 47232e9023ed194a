"""Which kind of card someone means by what they type while teaching a box."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from basics.errors import InputError
from companion.contracts.box import CardBox
from companion.contracts.deck import Deck
from companion.decks.files import MAX_NAME_CHARACTERS
from companion.storage.typed_file import quoted
from companion.text import folded, tidy


@dataclass(frozen=True, slots=True)
class TaughtKind:
    name: str
    parts: tuple[str, ...] = ()
    """For a pattern, the kinds that it pictures."""


def kind_meant(typed: str, deck: Deck, box: CardBox) -> TaughtKind:
    """A kind already taught, one that the rules know, a pattern given by its parts, or a new kind."""
    if known := _among(typed, deck.cards):
        return TaughtKind(known, deck.patterns.get(known, ()))
    if box.pattern_size:
        parts = [part for part in re.split(r"[,;+]" if re.search(r"[,;+]", typed) else r"\s", typed) if part.strip()]
        if re.search(r"[,;+]", typed) or (len(parts) > 2 and _among(parts[0], deck.cards)):
            return _pattern(parts, deck, box)
        if usual := _among(typed.strip().replace(" ", "-"), box.builtin.patterns):
            return _pattern(list(box.builtin.patterns[usual]), deck, box)
    if len(tidy(typed)) > MAX_NAME_CHARACTERS:
        raise InputError(f"That name is too long. Use at most {MAX_NAME_CHARACTERS} characters.")
    return TaughtKind(box.named_kind(typed) or tidy(typed))


def _among(typed: str, names: Iterable[str]) -> str | None:
    return next((name for name in names if folded(name) == folded(typed)), None)


def _pattern(typed: list[str], deck: Deck, box: CardBox) -> TaughtKind:
    if len(typed) != box.pattern_size:
        raise InputError(f"A pattern has {box.pattern_size} parts, and that was {len(typed)}. Type them again.")
    usable = [kind for kind in deck.cards if kind not in (*deck.patterns, *box.named_kinds)]
    parts = []
    for word in typed:
        if not (part := _among(word, usable)):
            so_far = f" So far a pattern can have: {', '.join(usable)}." if usable else ""
            raise InputError(f"{quoted(word.strip())} is misspelt, or must be taught before its patterns.{so_far}")
        parts.append(part)
    unused = {name: alike for name, alike in box.builtin.patterns.items() if not _among(name, deck.cards)}
    for name, alike in (*deck.patterns.items(), *unused.items()):
        if sorted(map(folded, alike)) == sorted(map(folded, parts)):
            return TaughtKind(name, deck.patterns.get(name, tuple(parts)))
    return TaughtKind("+".join(parts)[:MAX_NAME_CHARACTERS], tuple(parts))
