"""The black and white cells of each sticker's code."""

from functools import cache

from markers.numbers import NUMBERS, Style

Cells = tuple[tuple[bool, ...], ...]

MARGIN_CELLS = {Style.ARUCO: 1, Style.QR: 2}
"""The least white around a code, in cells, at which it still reads."""
ARUCO_CELLS = 8
"""Six cells of data and a black border."""


def qr_text(number: int) -> str:
    return f"TC{number:03d}"


@cache
def cells(number: int, style: Style) -> Cells:
    """A code's rows from the top, without its margin. True is black."""
    if number not in NUMBERS:
        raise ValueError(f"no sticker has the number {number}")
    return _qr(number) if style == Style.QR else _aruco(number)


def _aruco(number: int) -> Cells:
    import cv2

    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_ARUCO_MIP_36h12)
    picture = cv2.aruco.generateImageMarker(dictionary, number, ARUCO_CELLS)
    return tuple(tuple(grey == 0 for grey in row) for row in picture.tolist())


def _qr(number: int) -> Cells:
    import segno

    code = segno.make_qr(qr_text(number), version=1, error="H")
    return tuple(tuple(bool(module) for module in row) for row in code.matrix)
