"""Where the fingers of each arm are: the far end of the furthest plain, hand-sized thing that has just reached in."""

import itertools
from dataclasses import dataclass, replace
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frame import Image
from vision.sighting import Box
from vision.tracking.ground import Foreground
from vision.tracking.masks import beyond, blobs, closed, contrast, grown, opened

SMALLEST_MM2 = 2000.0
"""About four fingers."""
PALM_MM = 26.0
"""Least width of the plain middle of a hand. Lowering it takes the sliver of a shifted forearm for one."""
PLAIN_SHARE = 0.2
PLAIN_LEVELS = 6.0
"""Neighbouring pixels of a hand differ by less than these levels plus this share. Raising them takes in cards."""
HEAD_MM = 125.0
"""What is this thick is a head or a torso. Lowering it loses a hand beside another."""
WIDEST_MM = 150.0
"""So is what is wider than this across its end."""
HAND_MM = 90.0
"""How much of the end that is."""
SAME_BASE_MM = 130.0
"""How far the place where an arm comes in can shift between two looks."""
HIDDEN_MM = 230.0
"""An arm that ends, and goes on within this, passes under a head."""
FINGERS_MM = 12.0
"""How much of the far end is averaged, which is steadier than its one furthest pixel."""
SKIN_TINT_SHARE = 0.09
SKIN_SHADE = (0.6, 1.45)
"""How much fingers differ from their palm, in balance of colour and in brightness. Widening them takes in cards."""

Spots = NDArray[np.complex128]


@dataclass(frozen=True, slots=True, eq=False)
class Arm:
    """In a glance's pixels."""

    base: complex
    """Where it comes in, or comes out from under a head."""
    tip: complex
    swept_mm2: float
    """How much of the hand has moved since the last look."""
    skin: tuple[float, ...]
    """The hand's colour, whatever that is."""


class Fingertips:
    def __init__(self) -> None:
        self._arms: list[Arm] = []

    def find(self, foreground: Foreground, px_per_mm: float) -> list[Arm]:
        """`px_per_mm` is a glance's."""
        limbs = blobs(foreground.newcomers, SMALLEST_MM2 * px_per_mm**2)
        self._arms = [arm for box, limb in limbs if (arm := self._arm(foreground, box, limb, px_per_mm))]
        return _joined(self._arms, HIDDEN_MM * px_per_mm)

    def _arm(self, foreground: Foreground, box: Box, limb: Image, px_per_mm: float) -> Arm | None:
        image = foreground.image[box.slices]
        rough = beyond(cv2.addWeighted(contrast(image), 1, grown(image, 2), -PLAIN_SHARE, 0), PLAIN_LEVELS)
        plain = opened(limb & ~rough, round(PALM_MM * px_per_mm) | 1)
        palms = [_places(outline) for outline in cv2.findContours(plain, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]]
        if not palms:
            return None
        corner = complex(box.left, box.top)
        base = self._base(_edge(limb) + corner, foreground.moved.shape, px_per_mm) - corner
        for palm in sorted(palms, key=lambda palm: -np.abs(palm - base).max())[:2]:
            end = _far_end(palm, base, HAND_MM / 3 * px_per_mm)
            near = Box.around(np.array([[end.real, end.imag]])).grown(HAND_MM / 2 * px_per_mm).slices
            if not cv2.countNonZero(plain[near]):
                continue
            skin = cv2.mean(image[near], plain[near])[:3]
            hand = _hand(_like(image, np.array(skin)) & limb, end)
            if hand is not None and (tip := _tip(hand, base, px_per_mm)) is not None:
                swept = cv2.countNonZero(hand & foreground.moved[box.slices]) / px_per_mm**2
                return Arm(base + corner, tip + corner, swept, tuple(skin))
        return None

    def _base(self, edge: Spots, shape: tuple[int, ...], px_per_mm: float) -> complex:
        """Where an outline is nearest the picture's edge, on the side where its arm came in."""
        inward = np.min([edge.real, edge.imag, shape[1] - 1 - edge.real, shape[0] - 1 - edge.imag], axis=0)
        for arm in sorted(self._arms, key=lambda arm: np.abs(edge - arm.tip).min())[:1]:
            near = np.abs(edge - arm.base) < SAME_BASE_MM * px_per_mm
            if near.any() and inward[near].min() < inward.min() + SAME_BASE_MM * px_per_mm:
                inward = np.where(near, inward, np.inf)
        return complex(edge[inward <= inward.min() + 1].mean())


def _hand(alike: Image, near: complex) -> Image | None:
    """The patch of a mask that lies at a place."""
    outlines = cv2.findContours(opened(closed(alike, 3), 3), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    outline = max(outlines, key=lambda line: cv2.pointPolygonTest(line, (near.real, near.imag), True), default=None)
    if outline is None:
        return None
    return cast(Image, cv2.drawContours(np.zeros_like(alike), [outline], -1, (255,), cv2.FILLED))


def _tip(hand: Image, base: complex, px_per_mm: float) -> complex | None:
    """None when it has not the size of a hand."""
    if cv2.countNonZero(hand) < SMALLEST_MM2 * px_per_mm**2:
        return None
    edge = _edge(hand)
    tip = _far_end(edge, base, FINGERS_MM * px_per_mm)
    behind = (tip - edge) * np.exp(-1j * np.angle(tip - base))
    if np.ptp(behind.imag[behind.real < HAND_MM * px_per_mm]) > WIDEST_MM * px_per_mm:
        return None
    thickness = 2 * cv2.distanceTransform(cv2.copyMakeBorder(hand, 1, 1, 1, 1, cv2.BORDER_CONSTANT), cv2.DIST_L2, 3)
    near = Box.around(np.array([[tip.real, tip.imag]])).grown(HAND_MM * px_per_mm).slices
    return tip if thickness[near].max() < HEAD_MM * px_per_mm else None


def _places(outline: cv2.typing.MatLike) -> Spots:
    return np.asarray(outline.reshape(-1, 2).astype(np.float64).view(np.complex128).ravel())


def _edge(mask: Image) -> Spots:
    return _places(max(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len))


def _far_end(points: Spots, base: complex, depth_px: float) -> complex:
    reach = np.abs(points - base)
    return complex(points[reach >= reach.max() - depth_px].mean())


def _like(image: Image, colour: NDArray[np.float64]) -> Image:
    """Mask of where a picture has a colour, in more light or less."""
    strength = max(float(np.linalg.norm(colour)), 1)
    unit = colour / strength
    level = cv2.transform(image, unit[None] / 2)
    tint = cv2.absdiff(image, cv2.transform(image, np.outer(unit, unit)))
    least, most = (share * strength / 2 for share in SKIN_SHADE)
    tinted = beyond(tint, SKIN_TINT_SHARE * float(colour.max()) + 2)
    return cast(Image, cv2.subtract(cv2.inRange(level, (least,), (most,)), tinted))


def _joined(arms: list[Arm], gap_px: float) -> list[Arm]:
    """With the pieces of one arm taken together."""
    for rear, front in itertools.permutations(arms, 2):
        ahead = (front.tip - rear.tip) / (rear.tip - rear.base or 1)
        in_line = abs(front.base - rear.tip) < gap_px and ahead.real > 2 * abs(ahead.imag)
        if (
            in_line
            and abs(front.tip - rear.base) > abs(front.base - rear.base)
            and front.swept_mm2 >= rear.swept_mm2 / 8
        ):
            return _joined([replace(front, base=rear.base), *(arm for arm in arms if arm not in (rear, front))], gap_px)
    return arms
