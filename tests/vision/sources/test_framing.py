import cv2
import numpy as np
import pytest

from tests.vision.drawing import SIZE, arm, cloth, table
from tests.vision.sources.films import encoded
from vision.sources.bars import FRINGE_PX
from vision.sources.framing import Framing
from vision.sources.video import VideoFile

CARDS = [(20, 200, 200), (21, 640, 330)]
TABLE = table(CARDS, ground=cloth(grain=25))


def barred(image, sides, colour=(0, 0, 0)):
    return cv2.copyMakeBorder(image, *sides, cv2.BORDER_CONSTANT, value=colour)


def shown(*images, framing=None):
    framing = framing or Framing()
    return [framing.apply(number / 2, image) for number, image in enumerate(images)][-1]


@pytest.mark.parametrize("colour", [(0, 0, 0), (16, 16, 16), (128, 128, 128), (255, 255, 255)])
@pytest.mark.parametrize("sides", [(16, 16, 0, 0), (0, 0, 300, 300), (0, 8, 0, 0), (40, 40, 60, 60)])
def test_bars_are_cut_off_a_compressed_video(tmp_path, sides, colour):
    with VideoFile(encoded(tmp_path / "bars.mp4", [barred(TABLE, sides, colour)])) as video:
        height, width = video.picture().shape[:2]
    assert 0 <= SIZE[0] - width <= (2 * FRINGE_PX + 1) * any(sides[2:])
    assert 0 <= SIZE[1] - height <= (2 * FRINGE_PX + 1) * any(sides[:2])


def test_a_logo_in_a_bar_goes_with_it():
    image = cv2.putText(barred(TABLE, (60, 60, 0, 0)), "Cam", (10, 40), cv2.FONT_HERSHEY_SIMPLEX, 1, (255,) * 3, 2)
    assert shown(image).shape[0] == SIZE[1] - 2 * FRINGE_PX


def test_bars_are_found_after_a_black_start_kept_in_the_dark_and_dropped_when_they_go():
    image = barred(TABLE, (40, 40, 0, 0))
    assert shown(image * 0, image).shape == shown(image, image * 0, image * 0).shape == shown(image).shape
    full = cv2.resize(TABLE, image.shape[1::-1])
    assert shown(image, full, full).shape == full.shape


@pytest.mark.parametrize("colour", [(0, 0, 0), (60, 110, 50)])
def test_a_plain_cloth_is_no_bar(colour):
    image = table(CARDS, ground=cloth(colour=colour))
    assert np.array_equal(shown(image), image)


CHANGES = {
    "smaller": lambda image: cv2.resize(image, None, fx=0.8, fy=0.8, interpolation=cv2.INTER_AREA),
    "larger": lambda image: cv2.resize(image, None, fx=1.5, fy=1.5),
    "left": lambda image: np.rot90(image).copy(),
    "right and smaller": lambda image: np.rot90(CHANGES["smaller"](image), -1).copy(),
    "upside down": lambda image: np.rot90(image, 2).copy(),
    "mirrored": lambda image: cv2.flip(image, 1),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_in_the_middle_of_a_move_is_undone_and_so_is_the_change_back(name):
    before, after = (cv2.resize(arm(TABLE, (0, 300), (tip, 250)), (1440, 896)) for tip in (300, 360))
    changed = CHANGES[name](after)
    assert cv2.absdiff(shown(before, changed), after).mean() < 1.5
    assert np.array_equal(shown(before, changed, before), before)


def test_an_arm_that_changes_sides_is_no_turn():
    after = arm(TABLE, (899, 280), (500, 280))
    assert np.array_equal(shown(arm(TABLE, (0, 280), (399, 280)), after), after)


def test_a_small_picture_may_grow_and_any_may_change_while_the_camera_is_set_up():
    assert shown(CHANGES["smaller"](TABLE), TABLE).shape == TABLE.shape
    framing = Framing()
    framing.holds = False
    assert shown(TABLE, CHANGES["left"](TABLE), framing=framing).shape[:2] == SIZE
