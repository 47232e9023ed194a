"""From a look's foreground to hands' visits. Needs no sticker, only a way from pixels to millimetres and back."""

import cmath
from collections.abc import Sequence

import cv2
import numpy as np

from vision.evidence import Point, Reached, Seat
from vision.geometry import Geometry
from vision.sighting import Box
from vision.tracking.arms import PALM_MM, Arms
from vision.tracking.fingertips import Arm
from vision.tracking.foreground import Foreground
from vision.tracking.hands import Fingers, Hands

GRIP_MM = 14.0
"""How far beyond the ends of the fingers the middle of a card in them lies."""


class Visitors:
    def __init__(self, hands: Hands) -> None:
        self._hands, self._arms = hands, Arms()

    def follow(
        self, foreground: Foreground, geometry: Geometry, zoom: float, seats: Sequence[Seat] = ()
    ) -> list[Reached]:
        """`zoom` is the glance's."""
        px_per_mm = geometry.px_per_mm * zoom

        def on_table(arm: Arm) -> Fingers:
            ends = np.array([(end.real, end.imag) for end in (arm.base, arm.tip)])
            base, tip = (complex(*end) for end in geometry.to_table((ends + 0.5) / zoom))
            tip += cmath.rect(GRIP_MM, cmath.phase(tip - base))
            return Fingers(Point(base.real, base.imag), Point(tip.real, tip.imag), arm.swept_mm2, arm.skin)

        def lingers(palm: Point, seconds: float) -> bool:
            area = Box.around(geometry.to_picture(np.array([palm])) * zoom).grown(PALM_MM * px_per_mm).slices
            body = foreground.changed[area] & foreground.hidden[area] & foreground.still_for(seconds)[area]
            return body.size > 0 and cv2.countNonZero(body) > body.size / 2

        arms = [on_table(arm) for arm in self._arms.find(foreground, px_per_mm)]
        return self._hands.follow(foreground.t, arms, seats, lingers)
