"""What cards and tables look like. All of it is drawn here; none of it is the real games' art."""

from random import Random

import cv2
import numpy as np

from companion.contracts.deck import Deck
from companion.decks.colours import colour_of
from companion.simulator.lens import Points
from companion.simulator.patches import Pixels
from companion.simulator.timeline import Card, CardSticker
from markers.codes import cells
from markers.numbers import Style

PAPER, INK = (238, 241, 242, 255), (30, 28, 28, 255)
BACK = (96, 52, 70, 255)
BORDER_MM = 2.0
TORN_SHARE = 0.55
SURFACES = ((70, 112, 160), (62, 104, 48), (208, 216, 220), (58, 72, 96), (120, 98, 76))
"""Pine, felt, white, walnut and slate, as blue, green and red."""


def card_side(card: Card, face_up: bool, deck: Deck, style: Style, px_per_mm: float) -> Pixels:
    """One side of a card, upright, with an alpha channel."""
    width, height = (round(mm * px_per_mm) for mm in card.size)
    sprite = np.full((height, width, 4), PAPER, np.uint8)
    if card.back:
        kind = deck.kinds[card.number] if face_up else ""
        colour = (*bytes.fromhex(colour_of(deck, kind)[1:])[::-1], 255) if face_up else BACK
        border = round(BORDER_MM * px_per_mm)
        sprite[border:-border, border:-border] = colour
        _doodle(sprite, kind, px_per_mm)
        cv2.rectangle(sprite, (0, 0), (width - 1, height - 1), (150, 150, 150, 255))
    _stick(sprite, card.sticker(face_up), style, px_per_mm)
    return sprite


def _doodle(sprite: Pixels, kind: str, px_per_mm: float) -> None:
    """A round creature and its name: clutter with dark and light edges, as real art has."""
    rng = Random(kind)

    def px(x: float, y: float) -> tuple[int, int]:
        return round(x * px_per_mm), round(y * px_per_mm)

    body = (*(rng.randint(90, 255) for _ in range(3)), 255)
    for leg in range(18, 50, 7):
        cv2.line(sprite, px(leg, 55), px(leg + rng.uniform(-5, 5), 72), body, px(2.5, 0)[0], cv2.LINE_AA)
    cv2.ellipse(sprite, px(33, 49), px(rng.uniform(17, 23), rng.uniform(12, 17)), 0, 0, 360, body, -1, cv2.LINE_AA)
    for eye in (26, 40):
        cv2.circle(sprite, px(eye, 46), px(4.5, 0)[0], PAPER, -1, cv2.LINE_AA)
        cv2.circle(sprite, px(eye + 1, 47), px(2, 0)[0], INK, -1, cv2.LINE_AA)
    name = kind.encode("ascii", "ignore").decode().upper()[:9]
    cv2.putText(sprite, name, px(6, 82), cv2.FONT_HERSHEY_SIMPLEX, px_per_mm * 0.27, INK, 2, cv2.LINE_AA)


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


def table_top(mm: Points, cloth: bool, seed: int) -> Pixels:
    """The table's colour at each of a grid of points."""
    rng = Random(f"table {seed}")
    x, y = mm.astype(np.float32).transpose(2, 0, 1)
    if cloth:
        check_mm, dye = rng.uniform(14, 30), rng.choice(((50, 45, 170), (150, 80, 40), (45, 45, 45)))
        dyed = sum(np.clip(np.sin(axis * np.pi / check_mm) * 6, -1, 1) for axis in (x, y)) / 4 + 0.5
        return (225 + np.multiply.outer(dyed, np.array(dye, np.float32) - 225)).astype(np.uint8)
    fibres = np.random.default_rng(abs(seed)).normal(1, 0.05, (256, 64)).astype(np.float32)
    grain = cv2.remap(fibres, x / 90, y / 5 + np.sin(x / 170), cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
    return np.multiply.outer(grain, np.array(rng.choice(SURFACES), np.float32)).clip(0, 255).astype(np.uint8)
