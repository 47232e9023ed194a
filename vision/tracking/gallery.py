"""What the deck's cards look like under this lamp: the faces that were read, and the back."""

from dataclasses import dataclass
from typing import Self, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from markers.numbers import BACKS
from vision.frame import Image

GRID = (10, 14)
"""Cells across and down a card."""
ODD_SHARE = 0.25
"""Of the cells, the least alike are left out: a sticker, a glare or a fingertip may lie on them."""
SAME_DESIGN = 0.075
"""Cards whose cells differ by less, in the logarithm of each colour, bear one design."""
OTHER_DESIGN = 0.11
"""Those that differ by more do not. Between the two the look does not tell."""
SAME_COLOURS = 0.3
"""Least share of its colours that a card has in common with a face that it resembles."""
NEARLY_AS_ALIKE = 0.75
"""Next to the most alike. Lowering it names more faces, of more kinds."""
MOST_NAMED = 8
MOST_DESIGNS = 40

_HUE_BINS, _HUE_SPAN = 24, 2.0


@dataclass(frozen=True, slots=True, eq=False)
class Appearance:
    """Of one card, whatever the strength of the light."""

    cells: NDArray[np.float32]
    colours: NDArray[np.float32]
    """How much of it has each balance of colour."""

    @classmethod
    def of(cls, card: Image, gain: NDArray[np.float32]) -> Self:
        """From an upright picture of the card without its border, and what undoes the camera's white balance."""
        lit = card * (gain / gain.mean())
        log = np.log(lit + 0.12 * lit.mean() + 2)
        coarse = cv2.GaussianBlur(cv2.resize(log, GRID, interpolation=cv2.INTER_AREA), (3, 3), 0.6)
        cells = coarse - cv2.blur(coarse.mean(axis=2), (5, 5))[..., None]
        balance = np.dstack([log[..., 0] - log[..., 1], log[..., 2] - log[..., 1]]).astype(np.float32)
        counts = cv2.calcHist([balance], [0, 1], None, [_HUE_BINS] * 2, [-_HUE_SPAN, _HUE_SPAN] * 2)
        colours = cv2.GaussianBlur(counts, (3, 3), 0.6)
        return cls(cells.astype(np.float32), cast(NDArray[np.float32], colours / max(colours.sum(), 1)))

    def unlikeness(self, other: "Appearance") -> float:
        """Of their designs, either way up."""
        off = np.abs(self.cells - np.array([other.cells, other.cells[::-1, ::-1]])).mean(axis=3).reshape(2, -1)
        return float(np.sort(off)[:, : round(off.shape[1] * (1 - ODD_SHARE))].mean(axis=1).min())

    def colours_shared(self, other: "Appearance") -> float:
        return float(np.minimum(self.colours, other.colours).sum())


@dataclass(slots=True, eq=False)
class _Design:
    appearance: Appearance
    stays: int = 0


class Gallery:
    def __init__(self) -> None:
        self._read: dict[int, Appearance] = {}
        self._unread: list[_Design] = []

    def learn(self, number: int, appearance: Appearance) -> None:
        self._read[number] = appearance

    def meet(self, appearance: Appearance) -> None:
        """A card with no sticker has come to lie on the table."""
        design = min(self._unread, key=lambda design: design.appearance.unlikeness(appearance), default=None)
        if design is None or design.appearance.unlikeness(appearance) > SAME_DESIGN:
            design = _Design(appearance)
            self._unread = [*sorted(self._unread, key=lambda design: -design.stays)[: MOST_DESIGNS - 1], design]
        design.stays += 1

    def face_down(self, appearance: Appearance) -> bool | None:
        nearest = min((back.unlikeness(appearance) for back in self._backs()), default=None)
        if nearest is None:
            return False if self._is_face(appearance) else None
        return True if nearest <= SAME_DESIGN else False if nearest >= OTHER_DESIGN else None

    def resembled(self, appearance: Appearance) -> tuple[int, ...]:
        shared = {number: face.colours_shared(appearance) for number, face in self._read.items() if number not in BACKS}
        least = max(SAME_COLOURS, NEARLY_AS_ALIKE * max(shared.values(), default=0))
        return tuple(sorted((n for n in shared if shared[n] >= least), key=lambda n: -shared[n])[:MOST_NAMED])

    def _backs(self) -> list[Appearance]:
        """Those with stickers. Failing that, what is met most often and is no face: the draw pile, and every cover."""
        if stickered := [appearance for number, appearance in self._read.items() if number in BACKS]:
            return stickered
        ranked = sorted(self._unread, key=lambda design: -design.stays)
        return next(([design.appearance] for design in ranked if not self._is_face(design.appearance)), [])

    def _is_face(self, appearance: Appearance) -> bool:
        return any(face.unlikeness(appearance) <= SAME_DESIGN for n, face in self._read.items() if n not in BACKS)
