"""What to tell people about one look at their table. Each rule returns a finding, or nothing when it cannot tell."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from statistics import median

from companion.check.backs import Backs
from companion.check.look import BURNT_OUT, Look, MeasuredSticker, PicturePoint
from companion.text import counted
from markers.numbers import BACKS, CARDS, SEAT_CODE_MM, SEATS, Style
from vision import advice

LEAST_CODE_BLURS = {Style.ARUCO: 18, Style.QR: 33}
"""Width at which a code reads well, in sigmas of blur. Raising it asks for a sharper picture."""
USUAL_LABEL_MM = {Style.ARUCO: 25, Style.QR: 38}
USUAL_CODE_MM = {Style.ARUCO: 18, Style.QR: 29}
"""The code on such a label, to judge by while only seat cards are read."""
SHARP_PX = 1.3
"""Blur that a camera in focus still has. Raising it blames distance where focus is at fault."""
SHARP_SHARE = 1 / 800
"""With no sticker to judge by, the blur let pass, as a share of the picture's width."""
PALEST_INK = 130
"""Grey level of ink above which a burnt-out picture is losing its codes. Raising it lets more light pass."""
LEAST_SQUARENESS = 0.7
"""That of a sticker seen 45 degrees from above. Raising it asks for a more upright camera."""
STREAKED_SHARE = 0.2
"""Share of the stickers that must show a streak, and at least two. Lowering it blames the printer for a hair."""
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


FLICKER = Finding(
    "flicker",
    Grade.FIX,
    "The light flickers, and dark bands roll through the picture. Turn a dimmed lamp fully up or use another, "
    "or set the camera's anti-flicker to 50 or 60 Hz.",
)


def advise(look: Look, seats_known: Collection[int] = ()) -> list[Finding]:
    """Causes come before what follows from them. `seats_known` are the seat cards that earlier looks saw."""
    if look.qr_trouble:
        return [Finding("zbar", Grade.FIX, look.qr_trouble)]
    light = _light(look)
    if light and light.grade is Grade.FIX and not look.stickers:
        return [light]
    findings = (
        light, _focus(look), _distance(look), _glare(look), _slant(look), _streaks(look),
        _seats(look, seats_known), _cards(look), _backs(look), _spares(look), _twins(look), _styles(look),
        _mirror(look),
    )  # fmt: skip
    return [finding for finding in findings if finding]


def advise_on_rate(rate: float) -> Finding:
    if trouble := advice.on_rate(rate):
        return Finding("rate", Grade.FIX, trouble)
    return Finding("rate", Grade.GOOD, f"{rate:.0f} frames a second.")


def _light(look: Look) -> Finding | None:
    if trouble := advice.on_light(look.white):
        return Finding("light", Grade.FIX, trouble)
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
        sharp = look.blur <= max(SHARP_PX, max(width, advice.LEAST_CODE_PX[style]) / LEAST_CODE_BLURS[style])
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
    codes = "Card codes are" if _card_stickers(look) else f"Codes on {USUAL_LABEL_MM[style]} mm labels would be"
    other = "use larger labels" if max(look.size) >= WEBCAM_PX else "set it to 1080p (1920 by 1080)"
    if trouble := advice.on_distance(style, width, codes=codes, other=other):
        return Finding("distance", Grade.FIX, trouble)
    return Finding("distance", Grade.GOOD, f"Near enough. {advice.code_widths(style, width, codes)}")


def _glare(look: Look) -> Finding | None:
    if look.glare is None:
        return None
    text = f"Glare {_place(look.glare)} of the picture. Move or shade the lamp, or tilt the camera a little."
    return Finding("glare", Grade.FIX, text, look.glare)


def _slant(look: Look) -> Finding | None:
    if not look.stickers or median(sticker.squareness for sticker in look.stickers) >= LEAST_SQUARENESS:
        return None
    return Finding("slant", Grade.FIX, "Too slanted. Put the camera over the table, looking straight down.")


def _streaks(look: Look) -> Finding | None:
    streaked = [sticker for sticker in look.stickers if sticker.streaked]
    if len(streaked) < max(2, STREAKED_SHARE * len(look.stickers)):
        return None
    text = (
        f"Printer streaks cross {counted(len(streaked), 'sticker')}, and can keep a sticker from being read. "
        "Clean the printer's nozzles or drum, and print again at its best quality."
    )
    return Finding("streaks", Grade.FIX, text, streaked[0].at)


def _spares(look: Look) -> Finding | None:
    spares = [sticker for sticker in look.stickers if sticker.spare]
    if not spares:
        return None
    they = "it" if len(spares) == 1 else "them"
    text = (
        f"{counted(len(spares), 'spare sticker')} {_place(spares[0].at)} of the picture. Put {they} away for the game."
    )
    return Finding("spares", Grade.NOTE, text, spares[0].at)


def _seats(look: Look, known: Collection[int]) -> Finding:
    seats = {sticker.number for sticker in look.stickers if sticker.number in SEATS}
    if trouble := advice.on_lost_seats(set(known) - seats):
        return Finding("seats", Grade.FIX, f"{trouble} The camera must see every seat card whole.")
    if trouble := advice.on_seats(seats):
        printing = "" if seats else " `companion sheets` prints them."
        far = "" if look.stickers else " If they are there, the camera is too far away or looks elsewhere."
        return Finding("seats", Grade.FIX, f"{trouble}{printing}{far}")
    found = f"{advice.seat_cards_are(seats)} in view: a game for {len(seats)}."
    if skipped := set(range(SEATS.start, max(seats))) - seats:
        text = f"{advice.seat_cards_are(skipped)} out of view, which is fine if nobody sits there. {found}"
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


def _backs(look: Look) -> Finding | None:
    cure = "Play on a plain cloth of another colour, or print sheets with stickers for the backs."
    match look.backs:
        case Backs.DISTINCT:
            return Finding("backs", Grade.GOOD, "Bare backs stand out from the table.")
        case Backs.LIKE_TABLE:
            text = f"The backs have the table's colours, and only their edges show, so some may be missed. {cure}"
            return Finding("backs", Grade.NOTE, text)
        case Backs.UNSEEN if _card_stickers(look):
            text = (
                "No face-down card is found. Lay the draw pile in the middle. "
                f"If it is there, its back cannot be told from the table. {cure}"
            )
            return Finding("draw pile", Grade.NOTE, text)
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


def _place(spot: PicturePoint) -> str:
    row, column = ("top", "", "bottom")[min(2, int(spot.y * 3))], ("left", "", "right")[min(2, int(spot.x * 3))]
    return f"at the {f'{row} {column}'.strip()}" if row or column else "in the middle"
