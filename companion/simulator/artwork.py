"""What cards look like. All of it is drawn here; none of it is the real games' art."""

from functools import lru_cache
from random import Random

import cv2
import numpy as np

from companion.contracts.deck import Deck
from companion.decks.colours import colour_of
from companion.simulator.options import Options
from companion.simulator.patches import Pixels
from companion.simulator.surfaces import NAVY, WINE
from companion.simulator.timeline import Card, CardSticker
from markers.codes import cells
from markers.numbers import Style

PAPER, INK = (238, 241, 242, 255), (30, 28, 28, 255)
BORDER_MM, BACK_BORDER_MM = 2.0, 3.5
TORN_SHARE = 0.55
BACKS = (
    ("lattice", NAVY, (190, 150, 120)),
    ("rings", WINE, (120, 130, 220)),
    ("stripes", (58, 100, 46), (90, 140, 80)),
    ("dots", (96, 52, 70), (90, 200, 235)),
    ("rays", (66, 104, 150), (50, 76, 110)),
    ("waves", (124, 100, 74), (190, 170, 140)),
    ("checks", (190, 200, 206), (150, 150, 160)),
)
"""Each design's pattern, ground and ink. The seed picks one, and most are close to the colour of some table."""


def card_side(card: Card, face_up: bool, shines: bool, deck: Deck, options: Options, px_per_mm: float) -> Pixels:
    """One side of a card, upright, with an alpha channel."""
    width, height = (round(mm * px_per_mm) for mm in card.size)
    sprite = np.full((height, width, 4), PAPER, np.uint8)
    if card.back:
        border = round((BORDER_MM if face_up else BACK_BORDER_MM) * px_per_mm)
        size = width - 2 * border, height - 2 * border
        picture = _face(card.number, deck, size, px_per_mm) if face_up else _back(options.seed % len(BACKS), size)
        sprite[border:-border, border:-border, :3] = picture
        cv2.rectangle(sprite, (0, 0), (width - 1, height - 1), (150, 150, 150, 255))
    _stick(sprite, card.sticker(face_up), options.style, px_per_mm)
    if shines:
        _shine(sprite, card.sticker(face_up), px_per_mm)
    return sprite


@lru_cache(maxsize=1)
def _back(design: int, size: tuple[int, int]) -> Pixels:
    pattern, ground, ink = BACKS[design]
    x, y = np.meshgrid(*((np.arange(pixels) - (pixels - 1) / 2) / size[0] * 7 * np.pi for pixels in size))
    wave = {
        "lattice": np.maximum(np.cos(2 * (x + y)), np.cos(2 * (x - y))) - 0.8,
        "rings": np.cos(2 * np.hypot(x, y)) - 0.4,
        "stripes": np.cos(1.5 * (x + y)),
        "dots": np.cos(1.5 * x) * np.cos(1.5 * y) - 0.65,
        "rays": np.cos(14 * np.arctan2(y, x)),
        "waves": np.cos(2 * y + 2 * np.cos(x)) - 0.5,
        "checks": np.sin(x) * np.sin(y),
    }[pattern]
    return (ground + np.multiply.outer(np.clip(0.5 + 4 * wave, 0, 1), np.subtract(ink, ground))).astype(np.uint8)


def _face(number: int, deck: Deck, size: tuple[int, int], px_per_mm: float) -> Pixels:
    """A creature and its name. A kind shares its ground and its creature's colour; all else is the card's own."""
    kind = deck.kinds[number]
    of_kind, own = Random(kind), Random(number)

    def px(x: float, y: float = 0) -> tuple[int, int]:
        return round(x * px_per_mm), round(y * px_per_mm)

    def any_colour(rng: Random, least: int = 30) -> list[int]:
        return [rng.randint(least, 255) for _ in range(3)]

    ground = np.array([*bytes.fromhex(colour_of(deck, kind)[1:])[::-1]])
    shading = np.linspace(own.uniform(0.75, 1.05), own.uniform(0.75, 1.05), size[1])
    picture = np.multiply.outer(shading, ground).clip(0, 255).astype(np.uint8)[:, None].repeat(size[0], axis=1)
    for _ in range(own.randint(3, 7)):
        corners = own.uniform(0, 59), own.uniform(0, 74)
        prop = [px(*(mm + own.uniform(-13, 13) for mm in corners)) for _ in range(own.randint(3, 4))]
        cv2.fillPoly(picture, [np.array(prop)], any_colour(own), cv2.LINE_AA)
    body, x, y = any_colour(of_kind, 90), own.uniform(22, 38), own.uniform(34, 52)
    for leg in range(-14, 15, 7):
        foot = px(x + leg + own.uniform(-8, 8), y + own.uniform(14, 24))
        cv2.line(picture, px(x + leg * 0.7, y), foot, body, px(2.5)[0], cv2.LINE_AA)
    axes = px(own.uniform(13, 22), own.uniform(10, 17))
    cv2.ellipse(picture, px(x, y), axes, own.uniform(-35, 35), 0, 360, body, -1, cv2.LINE_AA)
    for eye in (x - 6, x + 6):
        cv2.circle(picture, px(eye, y - 3), px(4)[0], PAPER, -1, cv2.LINE_AA)
        cv2.circle(picture, px(eye + own.uniform(-2, 2), y - 2), px(2)[0], INK, -1, cv2.LINE_AA)
    name = kind.encode("ascii", "ignore").decode().upper()[:9]
    cv2.putText(picture, name, px(4, 80), cv2.FONT_HERSHEY_SIMPLEX, px_per_mm * 0.27, INK, 2, cv2.LINE_AA)
    return picture


def _shine(sprite: Pixels, sticker: CardSticker, px_per_mm: float) -> None:
    """The lamp's reflection whites out most of the label, and pales the card around it."""
    x, y = np.meshgrid(*((np.arange(pixels) - pixels / 2) / px_per_mm for pixels in sprite.shape[1::-1]))
    away = np.hypot(x - sticker.on_card.x - 2, y - sticker.on_card.y + 1) / sticker.label_mm
    white = np.clip(1.6 * np.exp(-((away / 0.55) ** 2)), 0, 1)[..., None]
    sprite[:] = sprite + (255 - sprite) * white


def _stick(sprite: Pixels, sticker: CardSticker, style: Style, px_per_mm: float) -> None:
    if not sticker.code_mm:
        return
    black = np.array(cells(sticker.number, style))
    cell_px = max(4, round(sticker.code_mm * px_per_mm / len(black)))
    scale = cell_px * len(black) / sticker.code_mm
    margin = round((sticker.label_mm - sticker.code_mm) / 2 * scale)
    inked = np.pad(black.repeat(cell_px, 0).repeat(cell_px, 1), margin)
    side = len(inked)
    if sticker.torn:
        inked[np.add.outer(np.arange(side), np.arange(side) // 3) > side * (1.15 - TORN_SHARE)] = False
    label = np.where(inked[..., None], np.array(INK, np.uint8), np.array(PAPER, np.uint8))
    middle = (side - 1) / 2
    mapping = cv2.getRotationMatrix2D((middle, middle), -sticker.on_card.angle, px_per_mm / scale)
    height, width = sprite.shape[:2]
    mapping[:, 2] += (np.array([width, height]) - 1) / 2 + np.array(sticker.on_card.at) * px_per_mm - middle
    cv2.warpAffine(label, mapping, (width, height), dst=sprite, borderMode=cv2.BORDER_TRANSPARENT)
