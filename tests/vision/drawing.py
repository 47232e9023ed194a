"""Small drawn tables for the tests of vision. One millimetre is one pixel unless a test zooms."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from markers.codes import MARGIN_CELLS, cells
from markers.numbers import Style
from vision.frame import Frame
from vision.tracking.tracker import Tracker

SIZE = (900, 560)
CLOTH = (60, 110, 50)
BROWN = (66, 104, 150)
SKIN = (120, 150, 215)
SEATS = {1: (450, 510, 0), 2: (450, 50, 180)}


def stick(image, number, x, y, angle=0.0, width=24.0, style=Style.ARUCO):
    """Draw a sticker, turned clockwise, whose code is `width` pixels wide."""
    code = np.array(cells(number, style))
    label = np.pad(np.where(code, 25, 230), MARGIN_CELLS[style], constant_values=230).astype(np.uint8)
    label = cv2.resize(label, None, fx=8, fy=8, interpolation=cv2.INTER_NEAREST)
    scale = width / (len(code) * 8)
    label = cv2.cvtColor(cv2.GaussianBlur(label, (0, 0), 0.4 / scale), cv2.COLOR_GRAY2BGR)
    middle = (len(label) - 1) / 2
    placing = cv2.getRotationMatrix2D((middle, middle), -angle, scale)
    placing[:, 2] += (x - middle, y - middle)
    cv2.warpAffine(label, placing, image.shape[1::-1], image, borderMode=cv2.BORDER_TRANSPARENT)
    return image


def cloth(size=SIZE, colour=CLOTH, grain=0):
    image = np.full((size[1], size[0], 3), colour, np.int16)
    if grain:
        streaks = np.random.default_rng(1).integers(-grain, grain + 1, (size[1] // 5, size[0] // 40)).astype(np.int16)
        image += cv2.resize(streaks, size)[..., None]
    return image.clip(0, 255).astype(np.uint8)


def arm(image, base, tip, colour=SKIN):
    """An arm whose fingertips are at `tip`."""
    image = image.copy()
    back = np.subtract(base, tip) / np.hypot(*np.subtract(base, tip))
    cv2.line(image, base, tuple((tip + 35 * back).astype(int).tolist()), colour, 70)
    return image


def table(cards=(), seats=SEATS, style=Style.ARUCO, ground=None):
    """`cards` are (number, x, y)."""
    image = cloth() if ground is None else ground.copy()
    for number, (x, y, angle) in seats.items():
        stick(image, number, x, y, angle, 40, style)
    for number, x, y in cards:
        cv2.rectangle(image, (x - 30, y - 42), (x + 30, y + 42), (150, 60, 130), cv2.FILLED)
        stick(image, number, x, y, width=24 if style is Style.ARUCO else 40, style=style)
    return image


def lay_back(image, x, y):
    cv2.rectangle(image, (x - 31, y - 44), (x + 31, y + 43), (225, 225, 225), cv2.FILLED)
    cv2.rectangle(image, (x - 27, y - 40), (x + 27, y + 39), BROWN, cv2.FILLED)
    return image


def lay_checked(image, x, y, colour):
    lay_back(image, x, y)
    checks = (np.indices((80, 55)) // 6).sum(axis=0) % 2
    image[y - 40 : y + 40, x - 27 : x + 28] = np.array(colour) * (0.9 + 0.2 * checks[..., None])
    return image


@dataclass
class Film:
    """Shows pictures to a tracker, and keeps what it says."""

    rate: float = 10.0
    t: float = 0.0
    looks: int = 0
    tracker: Tracker = field(default_factory=Tracker)

    def show(self, image, seconds=1.0, exactly=False):
        """A live picture flickers a little, unless it is to repeat `exactly`."""
        evidence = []
        for _ in range(max(round(seconds * self.rate), 1)):
            if self.tracker.wants(self.t):
                self.looks += 1
                flicker = 0 if exactly else self.looks % 2
                evidence += self.tracker.step(Frame(self.t, cv2.convertScaleAbs(image, beta=flicker)))
            self.t += 1 / self.rate
        return evidence

    def sweep(self, image, base, start, end, seconds=0.4, colour=SKIN):
        tips = np.linspace(start, end, round(seconds * self.rate) + 1)[1:].astype(int).tolist()
        return [clue for tip in tips for clue in self.show(arm(image, base, tip, colour), 0)]


def only(kind, evidence):
    return [clue for clue in evidence if isinstance(clue, kind)]
