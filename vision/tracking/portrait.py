"""A pile's picture, fine enough to show the edge of a card that was slid under it."""

import math
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Self, cast

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.cards import CARD_HEIGHT_MM, CARD_WIDTH_MM
from vision.frame import Image
from vision.sighting import Points, grey
from vision.tracking.lighting import tinted
from vision.tracking.masks import as_mask, beyond, closed, grown
from vision.tracking.shot import Shot

MARGIN_MM = 5
"""About the top card. Raising it takes in the pile next door."""
APART_MM = 3
"""What reaches no further into that margin is next door. Raising it misses a card that is tucked in askew."""
BORDER_MM = 4
"""Of a card, which tells nothing of its design."""
CHANGE_SHARE = 0.16
"""Of the pile's usual level: a smaller change is noise or light."""
STIRRED_MM2 = 14
"""So much must have changed in one piece, as a codec's specks do not. Raising it misses a card tucked in neatly."""
SLID_MM, TURNED_MM = 0.5, 0.25
"""Or the print must have moved so far, or its corners by turning. The camera's sway leaves a little of the first."""
PRINT_MM = (1.0, 5.0)
"""Detail of a size between these is print, and neither noise nor shade."""
SOFTENINGS_MM = (0.6, 0.9, 1.2, 1.6, 2.1, 2.8)
"""Tried on the sharper of two pictures, since the focus may have been off for the other."""
SHADOW_SHARE = 0.7
"""A change that reaches in from outside is a shadow when so much of it could be light alone."""
SHADOW_EDGE_MM = 8
"""So far from a shadow, its edge outweighs the print."""
SAME_CARD_SHARE = 0.09
"""About a sticker's part of the picture."""

SIZE_PX = (round(CARD_WIDTH_MM) + 2 * MARGIN_MM, round(CARD_HEIGHT_MM) + 2 * MARGIN_MM)


@dataclass(frozen=True, slots=True, eq=False)
class Portrait:
    corners: Points
    image: Image
    """Upright, at a pixel to the millimetre."""

    @classmethod
    def take(cls, shot: Shot, corners: Points) -> Self:
        return cls(corners, shot.colour_patch(corners, SIZE_PX))

    @property
    def card(self) -> Image:
        inset = MARGIN_MM + BORDER_MM
        return self.image[inset:-inset, inset:-inset]

    def shows_still(self, shot: Shot) -> bool:
        """Whether the same card lies there, though its sticker may be blurred or shine."""
        changes = self._changes(Portrait.take(shot, self.corners)._lit_as(self))
        return cv2.countNonZero(changes) <= SAME_CARD_SHARE * changes.size

    def was_stirred(self, later: "Portrait") -> bool:
        """A card that comes or goes leaves an edge more or fewer. On top, it lies not quite as the other did."""
        before, now = self._as_soft_as(later), later._as_soft_as(self)._lit_as(self)
        shadows = _shadows(changes := before._changes(now), before.image, now.image)
        slid, turned = _movement(_print(before.image), _print(now.image), grown(shadows, SHADOW_EDGE_MM) == 0)
        return slid > SLID_MM or turned > TURNED_MM or _largest_patch(changes & ~shadows) >= STIRRED_MM2

    def _as_soft_as(self, other: "Portrait") -> "Portrait":
        least = 0.95 * _sharpness(other.image)
        softer = (cast(Image, cv2.GaussianBlur(self.image, (0, 0), mm)) for mm in SOFTENINGS_MM)
        *_, image = self.image, *takewhile(lambda image: _sharpness(image) >= least, softer)
        return replace(self, image=image)

    def _lit_as(self, other: "Portrait") -> "Portrait":
        """As far as all of it was lit otherwise. A shadow over the greater part leaves the rest as it was."""
        own, theirs = (portrait.image[::3, ::3].reshape(-1, 3) + np.float32(1) for portrait in (self, other))
        gains = np.clip(1, *np.percentile(theirs / own, (20, 80), axis=0))
        return replace(self, image=cast(Image, cv2.transform(self.image, np.diag(gains))))

    def _changes(self, later: "Portrait") -> Image:
        """Mask of where either has a colour that the other has nowhere near, which no blur or sway brings about."""
        before, now = self.image, later.image
        brighter = cv2.max(cv2.subtract(now, grown(before, 1)), cv2.subtract(before, grown(now, 1)))
        return beyond(brighter, CHANGE_SHARE * max(cv2.mean(before)) + 4)


def _shadows(changes: Image, before: Image, now: Image) -> Image:
    count, labels = cv2.connectedComponents(closed(changes, 3))  # No change shows along a card's white edge.
    things = tinted(now, before) & tinted(before, now)
    lit = np.bincount(labels[things == 0], minlength=count) > SHADOW_SHARE * np.bincount(labels.ravel())
    return changes & as_mask(np.isin(labels, np.intersect1d(np.flatnonzero(lit), _rim(labels))))


def _rim(labels: MatLike) -> MatLike:
    return np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])


def _largest_patch(mask: Image) -> int:
    """But for those that reach in from outside and stop short of the pile, as its neighbours do."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    areas = stats[:, cv2.CC_STAT_AREA]
    areas[np.setdiff1d(_rim(labels), labels[APART_MM:-APART_MM, APART_MM:-APART_MM])] = 0
    return int(areas[1:].max(initial=0))


def _levels(image: Image) -> NDArray[np.float32]:
    return np.asarray(np.log(grey(image) + np.float32(12)), np.float32)


def _sharpness(image: Image) -> float:
    return float(np.abs(cv2.Laplacian(cv2.GaussianBlur(_levels(image), (0, 0), 0.7), -1)).mean())


def _print(image: Image) -> NDArray[np.float32]:
    fine, broad = (cv2.GaussianBlur(_levels(image), (0, 0), mm) for mm in PRINT_MM)
    return np.asarray(fine - broad, np.float32)


def _movement(before: NDArray[np.float32], now: NDArray[np.float32], where: NDArray[np.bool_]) -> tuple[float, float]:
    """How far a card has slid, and its corners have turned, by least squares. It holds for a millimetre or two."""
    inside, middle = np.s_[MARGIN_MM + 1 : -MARGIN_MM - 1, MARGIN_MM + 1 : -MARGIN_MM - 1], (before + now) / 2
    across, down = (cv2.Sobel(middle, -1, dx, 1 - dx, scale=1 / 8)[inside] for dx in (1, 0))
    y, x = (np.linspace(-side / 2, side / 2, side) for side in across.shape)
    around = (down * x - across * y[:, None]) / math.hypot(x[0], y[0])
    slopes = np.stack([across, down, around], axis=-1)[where[inside]]
    right, lower, turn = np.linalg.lstsq(slopes, (before - now)[inside][where[inside]], rcond=None)[0]
    return math.hypot(right, lower), abs(float(turn))
