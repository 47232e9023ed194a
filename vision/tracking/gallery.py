"""What the deck's cards look like under this lamp: the faces that were read, and the back. The table is neither."""

import math
import statistics
from collections import deque
from dataclasses import dataclass, field
from itertools import chain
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
LEAST_SPREAD = 0.015
FACE_PER_SPREAD = 2.0
"""Raising them takes the back for a face of its colour. Lowering them takes an unread face for the back."""
SAME_COLOURS = 0.3
"""Least share of its colours that a card has in common with a face that it resembles."""
BACK_COLOURS = 0.7
"""The same for a back that is partly hidden."""
NEARER_THAN_TABLE = 0.75
"""Such a back differs from the others by at most this share of how it differs from the table."""
DESIGN_COLOURS = 0.6
"""The share of colours for two cards of one design. A grey back and a grey face differ in little else."""
NEARLY_AS_ALIKE = 0.75
"""Next to the most alike. Lowering it names more faces, of more kinds."""
MOST_NAMED = 8
MOST_DESIGNS = 40
RECENT = 30
"""Of the cards without stickers, only so many of the last count. Raising it is slower to notice another deck."""
FACE_COLOURED, LEAST_CLAIM = 0.4, 1.0
"""For how much a card counts that has the colours of a face, and how many must count before a design is the back."""
SAMPLES, JUDGED = 12, 3
"""How many of a design's last cards are kept, as the light differs about the table, and how many show what it is."""
GRAIN_MM = (1.0, 3.0)
"""Detail of a size between these is a pattern's grain, which tells a checked back from a plain face of its colour."""
MOST_GRAIN = 0.04
"""Raising it takes a bold back that is out of focus for another design."""

_HUE_BINS, _HUE_SPAN = 24, 2.0


@dataclass(frozen=True, slots=True, eq=False)
class Appearance:
    """Of one card, whatever the strength of the light."""

    cells: NDArray[np.float32]
    """Each has three colours, and its grain."""
    colours: NDArray[np.float32]
    """How much of it has each balance of colour."""

    @classmethod
    def of(cls, card: Image, gain: NDArray[np.float32]) -> Self:
        """From the upright card without its border, a pixel to the millimetre, and what undoes the white balance."""
        lit = card * (gain / gain.mean())
        log = np.log(lit + 0.12 * lit.mean() + 2)
        coarse = cv2.GaussianBlur(cv2.resize(log, GRID, interpolation=cv2.INTER_AREA), (3, 3), 0.6)
        fine, broad = (cv2.GaussianBlur(log.mean(axis=2), (0, 0), size) for size in GRAIN_MM)
        grain = np.minimum(cv2.resize(np.abs(fine - broad), GRID, interpolation=cv2.INTER_AREA), MOST_GRAIN)
        cells = np.dstack([(coarse - cv2.blur(coarse.mean(axis=2), (5, 5))[..., None]) / 3, grain])
        balance = np.dstack([log[..., 0] - log[..., 1], log[..., 2] - log[..., 1]]).astype(np.float32)
        counts = cv2.calcHist([balance], [0, 1], None, [_HUE_BINS] * 2, [-_HUE_SPAN, _HUE_SPAN] * 2)
        colours = cv2.GaussianBlur(counts, (3, 3), 0.6)
        return cls(cells.astype(np.float32), cast(NDArray[np.float32], colours / max(colours.sum(), 1)))

    @property
    def plain(self) -> "Appearance":
        """Of something that has its usual colour all over."""
        cells = np.zeros_like(self.cells)
        cells[..., :3] = np.median(self.cells[..., :3], axis=(0, 1))
        return Appearance(cells, self.colours)

    def unlikeness(self, other: "Appearance") -> float:
        """Of their designs, either way up."""
        off = np.abs(self.cells - np.array([other.cells, other.cells[::-1, ::-1]])).sum(axis=3).reshape(2, -1)
        return float(np.sort(off)[:, : round(off.shape[1] * (1 - ODD_SHARE))].mean(axis=1).min())

    def colours_shared(self, other: "Appearance") -> float:
        return float(np.minimum(self.colours, other.colours).sum())

    def apartness(self, other: "Appearance") -> float:
        """Their unlikeness, if they have the colours in common to be of one design."""
        return self.unlikeness(other) if self.colours_shared(other) >= DESIGN_COLOURS else math.inf


@dataclass(slots=True, eq=False)
class _Design:
    samples: list[Appearance]
    """The latest comes last."""
    unlike: list[float] = field(default_factory=list)
    """How much each of those differed from the most alike before it."""

    @property
    def spread(self) -> float:
        return max(statistics.median(self.unlike), LEAST_SPREAD) if self.unlike else math.inf

    def apartness(self, appearance: Appearance) -> float:
        return min(sample.apartness(appearance) for sample in self.samples)


class Gallery:
    def __init__(self) -> None:
        self._faces: dict[int, Appearance] = {}
        self._stickered: deque[Appearance] = deque(maxlen=SAMPLES)
        """Backs. Each is cut out by its sticker, which is seldom quite in the middle."""
        self._unread: list[_Design] = []
        self._recent: deque[_Design] = deque(maxlen=RECENT)
        """The design of each of the last cards that came up without a sticker."""
        self._table: deque[Appearance] = deque(maxlen=SAMPLES)

    def forget_deck(self) -> None:
        self._faces.clear()
        self._stickered.clear()
        self._unread.clear()
        self._recent.clear()

    def learn(self, number: int, appearance: Appearance) -> None:
        if number in BACKS:
            self._stickered.append(appearance)
        else:
            self._faces[number] = appearance

    def learn_table(self, appearance: Appearance) -> None:
        """Where a card has gone."""
        self._table.append(appearance)

    def meet(self, appearance: Appearance, *, new: bool = True) -> None:
        """A card with no sticker shows. One that is not `new` has lain there unstirred since it last did."""
        most = min(SAME_DESIGN, self._from_faces(appearance))
        apart = {design: design.apartness(appearance) for design in self._unread}
        same = [design for design in self._unread if apart[design] <= most]
        met = _Design([appearance])
        for design in same:
            met = _Design(
                [*design.samples, *met.samples][-SAMPLES:], [*design.unlike, *met.unlike, apart[design]][-SAMPLES:]
            )
        self._recent = deque([*(met if one in same else one for one in self._recent), *[met] * new], RECENT)
        others = (design for design in self._unread if design not in same)
        self._unread = sorted([met, *others], key=self._recent.count, reverse=True)[:MOST_DESIGNS]

    def face_down(self, appearance: Appearance) -> bool | None:
        face = self._from_faces(appearance)
        unlike = [min(sample.unlikeness(appearance) for sample in back) for back in self._backs()]
        if not unlike:
            return False if face <= SAME_DESIGN else None
        return True if max(unlike) <= min(SAME_DESIGN, face) else False if min(unlike) >= OTHER_DESIGN else None

    def is_bare_back(self, appearance: Appearance) -> bool:
        """Beyond doubt, with no outline to say that it is a card at all.

        A sleeve may have a back's colour but not its pattern. A cloth may have both, so it must be less like the table.
        """
        if self._stickered or not self.face_down(appearance):
            return False
        table, backs = self._from_table(appearance), list(chain(*self._backs()))
        coloured = any(back.colours_shared(appearance) >= BACK_COLOURS for back in backs)
        return coloured and any(
            back.unlikeness(appearance) <= min(NEARER_THAN_TABLE * table, back.plain.unlikeness(appearance))
            for back in backs
        )

    def is_of_deck(self, appearance: Appearance) -> bool:
        """Whether it bears the design of the back or of a face that was read, and plainly not the table's."""
        most = min(SAME_DESIGN, NEARER_THAN_TABLE * self._from_table(appearance))
        known = chain(self._faces.values(), *self._backs())
        return bool(self._table) and any(card.apartness(appearance) <= most for card in known)

    def resembled(self, appearance: Appearance) -> tuple[int, ...]:
        shared = {number: face.colours_shared(appearance) for number, face in self._faces.items()}
        least = max(SAME_COLOURS, NEARLY_AS_ALIKE * max(shared.values(), default=0))
        return tuple(sorted((n for n in shared if shared[n] >= least), key=lambda n: -shared[n])[:MOST_NAMED])

    def _backs(self) -> list[list[Appearance]]:
        """Those with stickers. Failing that, whichever are met most often and are no face: only one is the back."""
        if self._stickered:
            return [list(self._stickered)]
        claims: dict[_Design, float] = {}
        for design in self._unread:
            if self._recent.count(design) >= max(claims.values(), default=0):
                claims[design] = self._claim(design)
        best = max(claims.values(), default=0)
        return [design.samples for design, claim in claims.items() if claim == best >= LEAST_CLAIM]

    def _claim(self, design: _Design) -> float:
        """A face of the back's own colour is much like it, but less so than one back is like the next."""
        apart = statistics.median(map(self._from_faces, design.samples[-JUDGED:]))
        if apart <= min(SAME_DESIGN, FACE_PER_SPREAD * design.spread):
            return 0.0
        return self._recent.count(design) * (FACE_COLOURED if apart < math.inf else 1.0)

    def _from_faces(self, appearance: Appearance) -> float:
        return min((face.apartness(appearance) for face in self._faces.values()), default=math.inf)

    def _from_table(self, appearance: Appearance) -> float:
        return min((sample.unlikeness(appearance) for sample in self._table), default=math.inf)
