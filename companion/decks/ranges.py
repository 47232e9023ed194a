"""Sticker numbers as people write them: `20-35, 201`."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby

from companion.storage.typed_file import quoted
from companion.text import straight_dashes
from markers.numbers import NUMBERS


def parse_numbers(text: str) -> list[int]:
    """In the order given, repeats included. Raises `ValueError` with the cause and the cure."""
    text = straight_dashes(" ".join(unicodedata.normalize("NFKC", text).split()))
    numbers: list[int] = []
    for part in re.findall(r"[^,; ]+", re.sub(r" ?- ?", "-", text)):
        span = re.fullmatch(r"([0-9]{1,9})(?:-{1,2}([0-9]{1,9}))?", part)
        if not span:
            raise ValueError(f"{quoted(part)} is not a sticker number or a range. Write it like 23 or 20-27.")
        first, last = int(span[1]), int(span[2] or span[1])
        if max(first, last) not in NUMBERS:
            raise ValueError(f"there is no sticker {max(first, last)}. Use numbers up to {NUMBERS[-1]}.")
        if last < first:
            raise ValueError(f"the range {part} runs backwards. Write the lower number first.")
        numbers += range(first, last + 1)
    return numbers


def spans(numbers: Iterable[int]) -> list[str]:
    """Ascending, with each run of numbers as a range."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(sorted(numbers)), lambda at: at[1] - at[0])]
    return [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]


def written(numbers: Iterable[int]) -> str:
    return ", ".join(spans(numbers))
