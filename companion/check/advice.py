"""What to tell people about one look at their table. Each rule returns a finding, or nothing when it cannot tell."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from statistics import median

from companion.check.look import BURNT_OUT, Look, MeasuredSticker, PicturePoint
from companion.text import counted
from markers.numbers import BACKS, CARDS, SEAT_CODE_MM, SEATS, Style

LEAST_CODE_PX = {Style.ARUCO: 22, Style.QR: 44}
"""Width at which a code reads well (tests/benchmarks/sticker_size.py). Raising it asks for a nearer camera."""
LEAST_CODE_BLURS = {Style.ARUCO: 18, Style.QR: 33}
"""The same, in sigmas of blur. Raising it asks for a sharper picture."""
USUAL_LABEL_MM = {Style.ARUCO: 25, Style.QR: 38}
USUAL_CODE_MM = {Style.ARUCO: 18, Style.QR: 29}
"""The code on such a label, to judge by while only seat cards are read."""
SHARP_PX = 1.3
"""Blur that a camera in focus still has. Raising it blames distance where focus is at fault."""
SHARP_SHARE = 1 / 800
"""With no sticker to judge by, the blur let pass, as a share of the picture's width."""
DARKEST_WHITE = 70
"""Grey level of paper below which cameras turn noisy and slow. Raising it asks for more light."""
PALEST_INK = 130
"""Grey level of ink above which a burnt-out picture is losing its codes. Raising it lets more light pass."""
LEAST_SQUARENESS = 0.7
"""That of a sticker seen 45 degrees from above. Raising it asks for a more upright camera."""
LEAST_RATE = 7.0
"""Frames a second. The referee follows 5, but quick moves slip between them. Raising it asks for a faster camera."""
WEBCAM_PX = 1920


class Grade(StrEnum):
    FIX = "fix"
    NOTE = "note"
    GOOD = "good"


@dataclass(frozen=True, slots=True)
class Finding:
    topic: str
    grade: Grade
    text: str
    at: PicturePoint | None = None


def advise(look: Look, seats_known: Collection[int] = ()) -> list[Finding]:
    """Causes come before what follows from them. `seats_known` are the seat cards that earlier looks saw."""
    if look.qr_trouble:
        return [Finding("zbar", Grade.FIX, look.qr_trouble)]
    light = _light(look)
    if light and light.grade is Grade.FIX and not look.stickers:
        return [light]
    findings = (
        light, _focus(look), _distance(look), _glare(look), _slant(look),
        _seats(look, seats_known), _cards(look), _twins(look), _styles(look), _mirror(look),
    )  # fmt: skip
    return [finding for finding in findings if finding]


def advise_on_rate(rate: float) -> Finding:
    if rate < LEAST_RATE:
        return Finding(
            "rate",
            Grade.FIX,
            f"Too few frames a second: {rate:.0f}. Add light, since cameras slow down in the dark; "
            "plug the camera straight into the computer; bring a phone nearer to the router.",
        )
    return Finding("rate", Grade.GOOD, f"{rate:.0f} frames a second.")


def _light(look: Look) -> Finding | None:
    if look.white < DARKEST_WHITE:
        return Finding("light", Grade.FIX, "Too dark. Turn on more light, and check that nothing covers the lens.")
    washed_out = median(sticker.ink for sticker in look.stickers) > PALEST_INK if look.stickers else look.blur is None
    if look.white >= BURNT_OUT and washed_out:
        return Finding("light", Grade.FIX, "Too bright. Dim the light, draw the curtain, or lay a darker cloth.")
    return Finding("light", Grade.GOOD, "There is enough light.") if look.stickers else None


def _focus(look: Look) -> Finding | None:
    if look.blur is None:
        return None
    if code := _card_code(look):
        style, width = code
        # A code that is too small even when sharp is a matter of distance.
        sharp = look.blur <= max(SHARP_PX, max(width, LEAST_CODE_PX[style]) / LEAST_CODE_BLURS[style])
    else:
        sharp = look.blur <= SHARP_SHARE * max(*look.size, WEBCAM_PX)
    if not sharp:
        cure = "Focus on the table (on a phone, tap it and lock the focus), wipe the lens, and keep the camera still."
        return Finding("focus", Grade.FIX, f"Out of focus. {cure}")
    return Finding("focus", Grade.GOOD, "The picture is sharp.") if code else None


def _distance(look: Look) -> Finding | None:
    if not (code := _card_code(look)):
        return None
    style, width = code
    least = LEAST_CODE_PX[style]
    codes = "Card codes are" if _card_stickers(look) else f"Codes on {USUAL_LABEL_MM[style]} mm labels would be"
    measure = f"{codes} {width:.0f} pixels wide and need {least}."
    if round(width) >= least:
        return Finding("distance", Grade.GOOD, f"Near enough. {measure}")
    other = "use larger labels" if max(look.size) >= WEBCAM_PX else "set it to 1080p (1920 by 1080)"
    share = int(20 * width / least) * 5
    return Finding(
        "distance", Grade.FIX, f"Too far. {measure} Bring the camera down to {share}% of its height, or {other}."
    )


def _glare(look: Look) -> Finding | None:
    if look.glare is None:
        return None
    text = f"Glare {_place(look.glare)} of the picture. Move or shade the lamp, or tilt the camera a little."
    return Finding("glare", Grade.FIX, text, look.glare)


def _slant(look: Look) -> Finding | None:
    if not look.stickers or median(sticker.squareness for sticker in look.stickers) >= LEAST_SQUARENESS:
        return None
    return Finding("slant", Grade.FIX, "Too slanted. Put the camera over the table, looking straight down.")


def _seats(look: Look, known: Collection[int]) -> Finding:
    seats = {sticker.number for sticker in look.stickers if sticker.number in SEATS}
    if gone := set(known) - seats:
        text = f"{_seat_cards(gone)} out of view. Lay {'it' if len(gone) == 1 else 'them'} further in, uncovered."
        return Finding("seats", Grade.FIX, f"{text} The camera must see every seat card whole.")
    if not seats:
        cure = "Lay one face up at the table's edge before each player; `companion sheets` prints them."
        far = "" if look.stickers else " If they are there, the camera is too far away or looks elsewhere."
        return Finding("seats", Grade.FIX, f"No seat cards in view. {cure}{far}")
    if len(seats) == 1:
        text = f"Only seat card {min(seats)} is in view. Each player needs one, and the camera must see it whole."
        return Finding("seats", Grade.FIX, text)
    found = f"{_seat_cards(seats)} in view: a game for {len(seats)}."
    if skipped := set(range(SEATS.start, max(seats))) - seats:
        text = f"{_seat_cards(skipped)} out of view, which is fine if nobody sits there. {found}"
        return Finding("seats", Grade.NOTE, text)
    return Finding("seats", Grade.GOOD, found)


def _cards(look: Look) -> Finding | None:
    if cards := _card_stickers(look):
        faces = sum(sticker.number in CARDS for sticker in cards)
        text = f"Read {counted(faces, 'face')} and {counted(len(cards) - faces, 'back')}."
        return Finding("cards", Grade.GOOD, text)
    if look.stickers:
        return Finding("cards", Grade.NOTE, "No card is read yet. Lay out a few, in the middle and in the corners.")
    return None


def _twins(look: Look) -> Finding | None:
    counts = Counter(sticker.number for sticker in look.stickers if sticker.number not in BACKS)
    twin = next((sticker for sticker in look.stickers if counts[sticker.number] > 1), None)
    if twin is None:
        return None
    cure = "Give one of the cards a spare sticker." if twin.number in CARDS else "Take one away."
    return Finding("twins", Grade.FIX, f"Sticker {twin.number} is on the table twice. {cure}", twin.at)


def _styles(look: Look) -> Finding | None:
    if len({sticker.style for sticker in look.stickers}) < 2:
        return None
    text = "Both ArUco and QR stickers are in view. Use seat cards of the same style as the cards."
    return Finding("styles", Grade.FIX, text)


def _mirror(look: Look) -> Finding | None:
    if 2 * sum(sticker.mirrored for sticker in look.stickers) <= len(look.stickers):
        return None
    text = "The picture is mirrored. The referee allows for that; turn it off in the camera app for true pictures."
    return Finding("mirror", Grade.NOTE, text)


def _card_stickers(look: Look) -> list[MeasuredSticker]:
    return [sticker for sticker in look.stickers if sticker.number in CARDS or sticker.number in BACKS]


def _card_code(look: Look) -> tuple[Style, float] | None:
    """The style and width in pixels of the cards' codes, or else as the seat cards foretell them."""
    if cards := _card_stickers(look):
        return cards[0].style, median(sticker.width for sticker in cards)
    if not look.stickers:
        return None
    style = look.stickers[0].style
    return style, median(sticker.width for sticker in look.stickers) * USUAL_CODE_MM[style] / SEAT_CODE_MM


def _seat_cards(numbers: Iterable[int]) -> str:
    *first, last = map(str, sorted(numbers))
    return f"Seat cards {', '.join(first)} and {last} are" if first else f"Seat card {last} is"


def _place(spot: PicturePoint) -> str:
    row, column = ("top", "", "bottom")[min(2, int(spot.y * 3))], ("left", "", "right")[min(2, int(spot.x * 3))]
    return f"at the {f'{row} {column}'.strip()}" if row or column else "in the middle"
