"""A pile's picture, fine enough to show the edge of a card that was slid under it."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from vision.cards import CARD_HEIGHT_MM, CARD_WIDTH_MM
from vision.frame import Image
from vision.sighting import Points
from vision.tracking.masks import beyond, grown
from vision.tracking.shot import Shot

MARGIN_MM = 5
"""About the top card. Raising it takes in the pile next door."""
BORDER_MM = 4
"""Of a card, which tells nothing of its design."""
CHANGE_SHARE = 0.16
"""Of the pile's usual level: a smaller change is noise or light."""
STIRRED_MM2 = 20
"""So much must have changed. Raising it misses a card that was tucked in neatly."""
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
        changes = self.changes(Portrait.take(shot, self.corners))
        return cv2.countNonZero(changes) <= SAME_CARD_SHARE * changes.size

    def changes(self, later: "Portrait") -> Image:
        """Mask of where either has a colour that the other has nowhere near, which no blur or sway brings about."""
        before, now = (np.array(cv2.mean(portrait.image)[:3]) + 1 for portrait in (self, later))
        relit = cv2.transform(later.image, np.diag(before / now))
        brighter = cv2.max(cv2.subtract(relit, grown(self.image, 1)), cv2.subtract(self.image, grown(relit, 1)))
        return beyond(brighter, CHANGE_SHARE * float(before.max()) + 4)
