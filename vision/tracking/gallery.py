"""What the deck's cards look like under this lamp: the faces that were read, and the back."""

import itertools
import math
import statistics
from dataclasses import dataclass, field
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
LEAST_SPREAD = 0.02
FACE_PER_SPREAD = 2.0
"""Raising them takes the back for a face of its colour. Lowering them takes an unread face for the back."""
SAME_COLOURS = 0.3
"""Least share of its colours that a card has in common with a face that it resembles."""
BACK_COLOURS = 0.7
"""The same for a back that is partly hidden."""
DESIGN_COLOURS = 0.6
"""The same for two cards of one design. A grey back and a grey face differ in little else."""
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

    def apartness(self, other: "Appearance") -> float:
        """Their unlikeness, if they have the colours in common to be of one design."""
        return self.unlikeness(other) if self.colours_shared(other) >= DESIGN_COLOURS else math.inf


@dataclass(slots=True, eq=False)
class _Design:
    appearance: Appearance
    unlike: list[float] = field(default_factory=list)
    """How much each later card of this design differed from the first."""

    @property
    def stays(self) -> int:
        return len(self.unlike) + 1

    @property
    def spread(self) -> float:
        return max(statistics.median(self.unlike), LEAST_SPREAD) if self.unlike else math.inf


class Gallery:
    def __init__(self) -> None:
        self._read: dict[int, Appearance] = {}
        self._unread: list[_Design] = []

    def learn(self, number: int, appearance: Appearance) -> None:
        self._read[number] = appearance

    def meet(self, appearance: Appearance) -> None:
        """A card with no sticker has come to lie on the table."""
        design = min(self._unread, key=lambda design: design.appearance.apartness(appearance), default=None)
        if design and (unlike := design.appearance.apartness(appearance)) <= SAME_DESIGN:
            design.unlike.append(unlike)
        else:
            kept = sorted(self._unread, key=lambda design: -design.stays)[: MOST_DESIGNS - 1]
            self._unread = [*kept, _Design(appearance)]

    def face_down(self, appearance: Appearance) -> bool | None:
        face = self._from_faces(appearance)
        unlike = [back.unlikeness(appearance) for back in self._backs()]
        if not unlike:
            return False if face <= SAME_DESIGN else None
        sure = min(unlike) if self._stickered else max(unlike)
        return True if sure <= min(SAME_DESIGN, face) else False if min(unlike) >= OTHER_DESIGN else None

    def is_bare_back(self, appearance: Appearance) -> bool:
        """Beyond doubt, with no outline to say that it is a card at all. A sleeve has only one of a back's colours."""
        if self._stickered or not self.face_down(appearance):
            return False
        return any(back.colours_shared(appearance) >= BACK_COLOURS for back in self._backs())

    def resembled(self, appearance: Appearance) -> tuple[int, ...]:
        shared = {number: face.colours_shared(appearance) for number, face in self._read.items() if number not in BACKS}
        least = max(SAME_COLOURS, NEARLY_AS_ALIKE * max(shared.values(), default=0))
        return tuple(sorted((n for n in shared if shared[n] >= least), key=lambda n: -shared[n])[:MOST_NAMED])

    @property
    def _stickered(self) -> list[Appearance]:
        return [appearance for number, appearance in self._read.items() if number in BACKS]

    def _backs(self) -> list[Appearance]:
        """Those with stickers. Failing that, whichever are met most often and are no face: only one is the back."""
        if stickered := self._stickered:
            return stickered
        ranked = (one for one in sorted(self._unread, key=lambda one: -one.stays) if not self._is_face(one))
        first = next(ranked, None)
        if first is None:
            return []
        return [one.appearance for one in (first, *itertools.takewhile(lambda one: one.stays == first.stays, ranked))]

    def _is_face(self, design: _Design) -> bool:
        """A face of the back's own colour is much like it, but less so than one back is like the next."""
        return self._from_faces(design.appearance) <= min(SAME_DESIGN, FACE_PER_SPREAD * design.spread)

    def _from_faces(self, appearance: Appearance) -> float:
        faces = (face for number, face in self._read.items() if number not in BACKS)
        return min((face.apartness(appearance) for face in faces), default=math.inf)
