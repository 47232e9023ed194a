"""Capitals that can be read from across the table: three rows high, or five at double size."""

import unicodedata

from companion.dashboard.canvas import CellCanvas

_SHEETS = {
    "ABCDEFGHIJKLM": """
        .##. ###. .### ###. #### #### .### #..# ### ...# #..# #... #...#
        #..# #..# #... #..# #... #... #... #..# .#. ...# #.#. #... ##.##
        #### ###. #... #..# ###. ###. #.## #### .#. ...# ##.. #... #.#.#
        #..# #..# #... #..# #... #... #..# #..# .#. #..# #.#. #... #...#
        #..# ###. .### ###. #### #... .### #..# ### .##. #..# #### #...#
    """,
    "NOPQRSTUVWXYZ": """
        #...# .##. ###. .##.. ###. .### ##### #..# #...# #...# #...# #...# ####
        ##..# #..# #..# #..#. #..# #... ..#.. #..# #...# #...# .#.#. .#.#. ...#
        #.#.# #..# ###. #..#. ###. .##. ..#.. #..# #...# #.#.# ..#.. ..#.. .##.
        #..## #..# #... #..#. #.#. ...# ..#.. #..# .#.#. ##.## .#.#. ..#.. #...
        #...# .##. #... .##.# #..# ###. ..#.. .##. ..#.. #...# #...# ..#.. ####
    """,
    "0123456789!?'-.,: ": """
        #### .#. ###. ###. #..# #### .##. #### .##. .##. # ###. # ... . .. . ..
        #..# ##. ...# ...# #..# #... #... ...# #..# #..# # ...# # ... . .. # ..
        #..# .#. .##. .##. #### ###. ###. ..#. .##. .### # .##. . ### . .. . ..
        #..# .#. #... ...# ...# ...# #..# .#.. #..# ...# . .... . ... . .# # ..
        #### ### #### ###. ...# ###. .##. .#.. .##. .##. # .#.. . ... # #. . ..
    """,
}
_GLYPHS = {
    character: glyph
    for characters, sheet in _SHEETS.items()
    for character, glyph in zip(characters, zip(*map(str.split, sheet.strip().splitlines()), strict=True), strict=True)
}
_LOOK_ALIKES = str.maketrans({"Ø": "O", "Ł": "L", "Đ": "D", "Æ": "AE", "Œ": "OE", "’": "'"})

ROWS = {1: 3, 2: 5}
"""The height in rows at each scale."""


def spell(text: str) -> str | None:
    """The text in the letters we have, without its accents; None when it needs others."""
    letters = unicodedata.normalize("NFKD", text).upper().translate(_LOOK_ALIKES)
    letters = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return letters if letters.strip() and _GLYPHS.keys() >= set(letters) else None


def measure(letters: str, scale: int) -> int:
    """The width in columns of what `spell` returned."""
    return max(0, sum(len(_GLYPHS[letter][0]) + 1 for letter in letters) - 1) * scale


def paint(canvas: CellCanvas, x: int, y: int, letters: str, scale: int, colour: str) -> int:
    """Returns the column after the letters."""
    rows = [".".join(row) for row in zip(*(_GLYPHS[letter] for letter in letters), strict=True)]
    rows = ["".join(pixel * scale for pixel in row) for row in rows for _ in range(scale)]
    if len(rows) % 2:
        rows.insert(0, "." * len(rows[0]))
    canvas.pixels(x, y, rows, colour)
    return x + measure(letters, scale)
