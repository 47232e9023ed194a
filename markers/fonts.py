"""Finding fonts on this computer for names that the PDF's standard font cannot write."""

import io
import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import uharfbuzz
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

SUFFIXES = (".ttf", ".otf", ".ttc")
FAVOURITES = ("arial", "dejavusans", "notosans-regular", "segoeui", "arial unicode", "droidsansfallbackfull")
"""Plain faces that cover much, by file name."""
FANCY = ("bold", "italic", "oblique", "thin", "light", "black", "condensed", "mono", "serif", "math")


def font_folders() -> list[Path]:
    """Those of Linux, macOS and Windows. The other systems' folders simply do not exist."""
    home = Path.home()
    return [
        *(Path(folder) / "fonts" for folder in ("/usr/share", "/usr/local/share", home / ".local/share")),
        home / ".fonts",
        *(Path(folder) / "Library/Fonts" for folder in ("/System", "/", home)),
        Path(os.environ.get("WINDIR", "C:/Windows")) / "Fonts",
        home / "AppData/Local/Microsoft/Windows/Fonts",
    ]


def installed_fonts() -> list[Path]:
    """The plainest first."""

    def rank(path: Path) -> tuple[int, int, bool, str]:
        name = path.stem.casefold()
        favour = FAVOURITES.index(name) if name in FAVOURITES else len(FAVOURITES)
        return favour, sum(word in name for word in FANCY), "sans" not in name, name

    files = (path for folder in font_folders() for path in folder.rglob("*") if path.suffix.lower() in SUFFIXES)
    # Apple's Last Resort claims every character, and draws a box for each.
    return sorted((path for path in files if "lastresort" not in path.stem.casefold()), key=rank)


def fonts_for(text: str, fonts: Iterable[Path]) -> tuple[list[Path], set[str]]:
    """Fonts that together write a text, and the characters that none has. One font is used where one is enough."""
    wanted = {ord(character) for character in text}
    lacking, chosen = set(wanted), []
    for font in fonts:
        if wanted <= _coverage(font):
            return [font], set()
        if lacking & _coverage(font):
            lacking -= _coverage(font)
            chosen.append(font)
    return chosen, {chr(code) for code in lacking}


@cache
def _coverage(font: Path) -> frozenset[int]:
    try:
        return frozenset(uharfbuzz.Face(font.read_bytes()).unicodes)
    except OSError:
        return frozenset()


def box_font(characters: Iterable[str]) -> bytes:
    """A font that draws each character as an empty box, so that it stays in the PDF to be searched and copied."""
    pen = TTGlyphPen(None)
    for first, *others in (
        ((100, 0), (100, 700), (700, 700), (700, 0)),
        ((160, 60), (640, 60), (640, 640), (160, 640)),
    ):
        pen.moveTo(first)
        for point in others:
            pen.lineTo(point)
        pen.closePath()
    names = {ord(character): f"u{ord(character):05X}" for character in sorted(characters)}
    glyphs = [".notdef", *names.values()]
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(glyphs)
    builder.setupCharacterMap(names)
    builder.setupGlyf(dict.fromkeys(glyphs, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (800, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Boxes", "styleName": "Regular", "fullName": "Boxes", "psName": "Boxes"})
    builder.setupOS2(fsType=0)
    builder.setupPost()
    font = io.BytesIO()
    builder.save(font)
    return font.getvalue()
