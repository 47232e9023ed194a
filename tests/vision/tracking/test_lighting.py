import cv2
import numpy as np
import pytest

from vision.tracking.lighting import more_than_light

WOOD = (60, 102, 133)


def is_thing(colour):
    mask = more_than_light(np.full((16, 16, 3), colour, np.uint8), np.full((16, 16, 3), WOOD, np.uint8))
    return cv2.countNonZero(mask) > 0


@pytest.mark.parametrize("shaded", [(30, 51, 66), (3, 42, 70), (0, 24, 48), (16, 47, 70)])
def test_a_shadow_is_only_light_whatever_the_camera_s_tone_curve(shaded):
    assert not is_thing(shaded)


@pytest.mark.parametrize("colour", [(79, 102, 134), (55, 66, 88), (3, 3, 3), (150, 178, 228)])
def test_skin_and_a_black_sleeve_are_things(colour):
    assert is_thing(colour)
