"""What sticker numbers mean on every table. Stickers stay on cards for years, so none of this may change."""

from enum import StrEnum

NUMBERS = range(250)
SEATS = range(1, 7)
TURN_MARKER = 7
BACKS = range(10, 20)
CARDS = range(20, 250)
"""Numbers that mean something only within a deck."""

SEAT_CODE_MM = 40.0
"""Width of the code on a seat card or the turn marker, without its margin. It gives the table its scale."""


class Style(StrEnum):
    ARUCO = "aruco"
    QR = "qr"


STYLE_NAMES = {Style.ARUCO: "ArUco", Style.QR: "QR"}
