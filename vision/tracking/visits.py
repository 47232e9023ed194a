"""From a look's foreground to hands' visits. Needs no sticker, only a way from pixels to millimetres and back."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.cards import from_card
from vision.evidence import Point, Reached, Seat
from vision.geometry import Geometry
from vision.sighting import Box
from vision.tracking.fingertips import Arm, Fingertips
from vision.tracking.ground import Foreground
from vision.tracking.hands import Fingers, Hands

LINGER_S = 0.2
"""A hand that is no longer found is at rest, and not gone, if its place has been still this long."""
BEHIND_SEAT_MM = 60.0
"""Further behind the nearest seat card there is no table, only laps and chairs."""


class Visits:
    def __init__(self, hands: Hands) -> None:
        self._hands, self._fingertips = hands, Fingertips()

    def follow(
        self, foreground: Foreground, geometry: Geometry, zoom: float, seats: Sequence[Seat] = ()
    ) -> list[Reached]:
        """`zoom` is the glance's."""

        def on_table(arm: Arm) -> Fingers:
            ends = np.array([(end.real, end.imag) for end in (arm.base, arm.tip)])
            base, tip = geometry.to_table((ends + 0.5) / zoom).tolist()
            return Fingers(Point(*base), Point(*tip), arm.swept_mm2, arm.skin)

        def lingers(tip: Point) -> bool:
            area = Box.around(geometry.to_picture(np.array([tip])) * zoom).grown(1).slices
            body = foreground.changed[area] & foreground.hidden[area]
            return body.size > 0 and cv2.countNonZero(body) > body.size / 3 and foreground.still(area, LINGER_S)

        arms = [on_table(arm) for arm in self._fingertips.find(foreground, geometry.px_per_mm * zoom)]
        reaches = self._hands.follow(foreground.t, arms, seats, lingers)
        return [reach for reach in reaches if not _off_table(reach.at, seats)]


def _off_table(at: Point, seats: Sequence[Seat]) -> bool:
    nearest = min(seats, key=lambda seat: math.dist(seat.pose.at, at), default=None)
    return nearest is not None and from_card(nearest.pose, at)[1] > BEHIND_SEAT_MM
