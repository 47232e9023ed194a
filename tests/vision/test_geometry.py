import math

import cv2
import numpy as np
import pytest

from markers.numbers import Style
from vision.evidence import Point, Pose, Seat
from vision.geometry import clockwise, survey
from vision.sighting import Sighting

SIZE = (1920, 1080)
STICKERS = [
    (1, 0, 300, 0),
    (2, 0, -300, 180),
    (3, 520, 0, 270),
    (10, 0, 0, 90),
    (40, -450, 220, 0),
    (41, 400, -250, 170),
]


def film(stickers=STICKERS, tilt=(0.0, 0.0, 0.0), barrel=0.0, mirror=False):
    """What OpenCV's own camera model makes of these stickers, from 1.1 m up."""
    lens = np.array([[1500, 0, 960], [0, 1500, 540], [0, 0, 1.0]])
    sightings = []
    for number, x, y, angle in stickers:
        half, pose = 20 if number < 8 else 10, Pose(Point(x, y), angle, 0)
        corners = np.array([(*pose.offset(half * i, half * j), 0) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))])
        pixels = cv2.projectPoints(
            corners, np.array(tilt), np.array([0, 0, 1100.0]), lens, np.array([-barrel, 0, 0, 0])
        )
        flat = pixels[0].reshape(4, 2)
        sightings.append(Sighting(number, Style.ARUCO, flat * (-1, 1) + (1920, 0) if mirror else flat))
    return sightings


@pytest.mark.parametrize(
    "camera",
    [{}, {"tilt": (0, 0, 2.0)}, {"tilt": (0.3, -0.1, 0.1)}, {"tilt": (0.2, 0, 0), "barrel": 0.12}, {"mirror": True}],
)
def test_coordinates_depend_on_the_table_and_not_on_the_camera(camera):
    sightings = film(**camera)
    geometry = survey(sightings, SIZE)
    for (number, x, y, angle), sighting in zip(STICKERS, sightings, strict=True):
        pose = geometry.pose(sighting)
        assert math.dist(pose.at, (x, y)) < 6
        assert abs((pose.angle - angle + 180) % 360 - 180) < 1
        assert pose.size == pytest.approx(40 if number < 8 else 20, rel=0.02)
        assert geometry.to_picture(geometry.to_table(sighting.corners)) == pytest.approx(sighting.corners, abs=0.1)


def pairs(geometry, before, after):
    return [(new.corners, geometry.to_table(old.corners)) for old, new in zip(before, after, strict=True)]


def test_a_bump_is_followed_though_one_card_moved_too():
    before = film()
    geometry = survey(before, SIZE)
    after = film([*STICKERS[:-1], (41, 300, -200, 170)], tilt=(0.02, 0.03, 0.04))
    moved = geometry.realigned(pairs(geometry, before, after))
    assert math.dist(moved.pose(after[4]).at, geometry.pose(before[4]).at) < 2
    assert math.dist(moved.pose(after[5]).at, (300, -200)) < 4


def test_seat_cards_laid_closer_together_are_no_bump():
    before = film(STICKERS[:2])
    geometry = survey(before, SIZE)
    assert geometry.realigned(pairs(geometry, before, film([(1, 0, 260, 0), (2, 0, -260, 180)]))) is None


@pytest.mark.parametrize(
    ("places", "order"),
    [
        ({1: (0, 300, 0), 2: (500, 0, 270), 3: (0, -300, 180), 4: (-500, 0, 90)}, [1, 4, 3, 2]),
        ({5: (0, 300, 0), 2: (-300, -300, 180), 3: (300, -300, 180)}, [2, 3, 5]),
        ({1: (0, 300, 0), 2: (400, 300, 0), 3: (-400, 300, 0)}, [1, 3, 2]),
    ],
)
def test_seats_go_clockwise_from_the_lowest(places, order):
    seats = [Seat(number, Pose(Point(x, y), angle, 40)) for number, (x, y, angle) in places.items()]
    assert [seat.number for seat in clockwise(seats)] == order
