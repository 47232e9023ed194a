"""Everything that can be asked of a simulated game."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from companion.contracts.deck import Deck
from markers.numbers import Style


class Mess(StrEnum):
    """One way in which a real table is not a tidy one."""

    FAST = "fast"
    SLOPPY = "sloppy"
    FIDGETS = "fidgets"
    FANNED = "fanned"
    TIDYING = "tidying"
    SECOND_THOUGHTS = "second-thoughts"
    FORGETFUL = "forgetful"
    TURNED = "turned"
    LONG = "long"
    NUDGED_SEAT = "nudged-seat"
    HIDDEN_SEAT = "hidden-seat"
    TORN = "torn"
    DOUBLED = "doubled"
    TILT = "tilt"
    BARREL = "barrel"
    MIRROR = "mirror"
    UNEVEN = "uneven"
    BUMP = "bump"
    DIM = "dim"
    DRIFT = "drift"
    GLARE = "glare"
    SHADOWS = "shadows"
    CLOTH = "cloth"
    LINEN = "linen"
    CAST = "cast"
    BLACKOUT = "blackout"
    MID_GAME = "mid-game"
    TWO_GAMES = "two-games"
    BRISK = "brisk"
    BODIES = "bodies"
    ELBOWS = "elbows"
    CLUTTER = "clutter"
    THICK = "thick"
    GLOSS = "gloss"
    WORN = "worn"
    BARE_BACKS = "bare-backs"
    WEBCAM = "webcam"
    WOBBLE = "wobble"
    LAMP = "lamp"
    SIBLING = "sibling"
    UNPACK = "unpack"
    PEEK = "peek"
    TUCK = "tuck"
    LIFT = "lift"
    OVERLAP = "overlap"
    HELPED = "helped"
    TIDY = "tidy"
    SHELVE = "shelve"
    DITHER = "dither"
    FUMBLE = "fumble"
    NO_MARKER = "no-marker"
    HAND_DOWN = "hand-down"
    FLASH = "flash"
    LATE_REFILL = "late-refill"


ROUGH = frozenset({Mess.FAST, Mess.SLOPPY, Mess.FIDGETS, Mess.TIDYING, Mess.TURNED, Mess.TILT, Mess.BUMP, Mess.GLARE})
"""An evening with children: hard to follow, though the table still shows every move."""

FAMILY_TRAITS = (
    Mess.BODIES, Mess.ELBOWS, Mess.CLUTTER, Mess.THICK, Mess.WEBCAM, Mess.WOBBLE, Mess.LAMP, Mess.SIBLING, Mess.UNPACK,
    Mess.GLOSS, Mess.TORN,
)  # fmt: skip
"""What a family's table may have, whatever the game. Each game's script adds its own habits."""
FAMILY_CHANCE, FAMILY_FEWEST = 0.4, 5


def family(habits: Sequence[Mess], seed: int) -> frozenset[Mess]:
    """The traits and habits of one family, which also plays briskly."""
    rng = Random(f"family {seed}")
    while True:
        drawn = {mess for mess in (*FAMILY_TRAITS, *habits) if rng.random() < FAMILY_CHANCE}
        if len(drawn) >= FAMILY_FEWEST:
            return frozenset({Mess.BRISK, *drawn})


@dataclass(frozen=True)
class Options:
    seed: int = 0
    players: int = 2
    fouls: tuple[str, ...] = ()
    """Rules to break, once each, as the game gives the chance."""
    put_back: float = 0.5
    """The chance that a foul which can be put right is, rather than played on from."""
    mess: frozenset[Mess] = frozenset()
    turns: int | None = None
    """Stop after so many turns, won or not."""
    deck: Deck | None = None
    """The game's built-in deck when None."""
    style: Style = Style.ARUCO
    label_mm: float = 25.0
    height: int = 1080
    """Of the picture, in pixels. It is 16 by 9."""
    fps: float = 15.0
