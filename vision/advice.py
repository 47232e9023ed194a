"""What a picture must offer, and what to tell people when it does not: at set-up and in play alike.

Each function gives a sentence, or None when all is well. A limit counts as met at `slack` times its value.
"""

from collections.abc import Collection

from markers.numbers import Style

LEAST_CODE_PX = {Style.ARUCO: 22, Style.QR: 44}
"""Width at which a code reads well (tests/benchmarks/sticker_size.py). Raising it asks for a nearer camera."""
DARKEST_WHITE = 70
"""Grey level of paper below which cameras turn noisy and slow. Raising it asks for more light."""
LEAST_RATE = 7.0
"""Frames a second. The referee follows 5, but quick moves slip between them. Raising it asks for a faster camera."""
PLAY_SLACK = 2 / 3
"""The limits leave room to spare, so a game is not disturbed above this share of one. Raising it makes us nag."""


def on_light(white: float, slack: float = 1.0) -> str | None:
    if white >= slack * DARKEST_WHITE:
        return None
    return "Too dark. Turn on more light, and check that nothing covers the lens."


def on_rate(rate: float, slack: float = 1.0) -> str | None:
    """A rate of 0 is one that is not known yet."""
    if not 0 < rate < slack * LEAST_RATE:
        return None
    return (
        f"Too few frames a second: {rate:.0f}. Add light, since cameras slow down in the dark; "
        "plug the camera straight into the computer; bring a phone nearer to the router."
    )


def on_distance(
    style: Style, width: float, slack: float = 1.0, *, codes: str = "Card codes are", other: str = "use larger labels"
) -> str | None:
    """`other` is the cure to offer beside a lower camera."""
    if round(width) >= slack * LEAST_CODE_PX[style]:
        return None
    share = int(20 * width / LEAST_CODE_PX[style]) * 5
    return f"Too far. {code_widths(style, width, codes)} Bring the camera down to {share}% of its height, or {other}."


def code_widths(style: Style, width: float, codes: str) -> str:
    return f"{codes} {width:.0f} pixels wide and need {LEAST_CODE_PX[style]}."


def on_seats(in_view: Collection[int]) -> str | None:
    if not in_view:
        return "No seat cards in view. Lay one face up at the table's edge before each player."
    if len(in_view) == 1:
        return f"Only seat card {min(in_view)} is in view. Each player needs one, and the camera must see it whole."
    return None


def on_lost_seats(gone: Collection[int]) -> str | None:
    if not gone:
        return None
    return f"{seat_cards_are(gone)} out of view. Lay {'it' if len(gone) == 1 else 'them'} further in, uncovered."


def seat_cards_are(numbers: Collection[int]) -> str:
    *first, last = map(str, sorted(numbers))
    return f"Seat cards {', '.join(first)} and {last} are" if first else f"Seat card {last} is"
