"""Neither a hard shadow nor a dim picture that loses its focus is a change on the table."""

import cv2
import numpy as np
import pytest

from tests.vision.drawing import BROWN, Film, lay_back, lay_checked, only, table
from vision.evidence import Stirred, Unread, Vacated
from vision.frame import Frame
from vision.sighting import Box
from vision.tracking.portrait import Portrait
from vision.tracking.shot import Shot
from vision.tracking.sway import Landmark, steadied

PILE = np.array([(213.5, 331), (286.5, 331), (286.5, 429), (213.5, 429)])


def shaded(image, middle):
    shadow = cv2.circle(np.zeros(image.shape[:2], np.uint8), middle, 150, 1, cv2.FILLED)
    return np.where(shadow[..., None], image * 0.4, image).astype(np.uint8)


@pytest.mark.parametrize("moved", [3, 30])
@pytest.mark.parametrize("slid", [0, 1])
def test_the_edge_of_a_shadow_neither_makes_a_stir_nor_hides_one(moved, slid):
    before, after = (
        Portrait.take(Shot(0, shaded(lay_checked(table(), 250 + slide, 380, BROWN), (240, 565 - up))), PILE)
        for slide, up in ((0, 0), (slid, moved))
    )
    assert before.was_stirred(after) is bool(slid)


def test_an_unread_face_stays_the_same_card_while_a_shadow_comes_and_goes():
    image = lay_checked(table(), 450, 280, BROWN)
    cv2.ellipse(lay_back(image, 250, 380), (250, 380), (18, 26), 0, 0, 360, (200, 230, 230), cv2.FILLED)
    film = Film()
    assert len(only(Unread, film.show(image, 4))) == 2
    said = [clue for y in (520, 545, 510, 800) for clue in film.show(shaded(image, (240, y)), 3)]
    assert only(Vacated | Unread | Stirred, said) == []


@pytest.mark.parametrize(("blur", "soft"), [(0.1, False), (2.0, True)])
def test_lost_focus_is_noticed_through_the_noise_of_a_dim_picture(blur, soft):
    rng = np.random.default_rng(1)

    def dim(image):
        return (image * 0.25 + rng.normal(0, 8, image.shape)).clip(0, 255).astype(np.uint8)

    sharp = Shot(0, dim(table()))
    landmarks = [Landmark.take(sharp, Box(437, y - 13, 463, y + 13)) for y in (50, 510)]
    assert steadied(Frame(1, dim(cv2.GaussianBlur(table(), (0, 0), blur))), landmarks, sharp).blurred is soft
