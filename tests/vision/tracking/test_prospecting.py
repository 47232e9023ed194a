"""A card with no sticker is found, and found again, whatever was in the way at first."""

import math

import cv2
import numpy as np
import pytest

from tests.vision.drawing import BROWN, Film, arm, cloth, lay_checked, only, table
from vision.evidence import Looked, Stirred, Unread, Vacated
from vision.tracking.outlines import top_card

BASE, PILE = (250, 560), (250, 380)


def is_in_view(film, said, at):
    cards = [card for card in only(Unread, said) if math.dist(film.tracker.to_picture(card.pose.at), at) < 10]
    return bool(cards) and cards[-1].track in only(Looked, said)[-1].tracks


def begun():
    """The draw pile has taught the back."""
    film, image = Film(), lay_checked(table(), 450, 280, BROWN)
    assert [card.face_down for card in only(Unread, film.show(image, 4))] == [True]
    return film, image


def test_a_back_that_lands_beside_a_resting_arm_is_found_while_the_arm_stays():
    film, image = begun()
    base, tip = (317, 560), (317, 200)
    said = film.sweep(image, base, (317, 540), tip) + film.show(arm(image, base, tip), 2)
    said += film.show(arm(lay_checked(image, *PILE, BROWN), base, tip), 4)
    assert is_in_view(film, said, PILE)


@pytest.mark.parametrize("seconds", [3, 15])
def test_a_back_that_was_nudged_under_a_resting_elbow_is_found_again(seconds):
    film, image = begun()
    said = film.show(lay_checked(image.copy(), *PILE, BROWN), 3)
    nudged, elbow = lay_checked(image, 256, 380, BROWN), ((130, 560), (380, 200))
    said += film.sweep(nudged, elbow[0], (150, 540), elbow[1]) + film.show(arm(nudged, *elbow), seconds)
    said += film.sweep(nudged, elbow[0], elbow[1], (131, 559)) + film.show(nudged, 3)
    assert is_in_view(film, said, (256, 380))


def test_a_cloth_s_own_card_sized_check_is_no_card_after_a_hand_has_stopped_there():
    ground = cv2.rectangle(cloth(), (219, 0), (281, 559), (80, 135, 70), cv2.FILLED)
    ground[336:424] += 20
    film, image = Film(), table(ground=ground)
    film.show(image, 2)
    said = film.sweep(image, BASE, (250, 540), PILE) + film.sweep(image, BASE, PILE, (250, 559))
    assert not only(Unread, said + film.show(image, 4))


@pytest.mark.parametrize(
    ("turn", "slide", "blur", "stirred"),
    [(0, 0, 0, False), (0, 0, 1.2, False), (0, 0.8, 0, True), (0.8, 0, 0, True)],
    ids=["as it was", "out of focus", "slid", "turned"],
)
def test_a_pile_of_backs_is_stirred_when_its_print_has_moved(turn, slide, blur, stirred):
    film, image = Film(), lay_checked(table(), *PILE, BROWN)
    image = cv2.GaussianBlur(image, (0, 0), 0.6)
    assert only(Unread, film.show(image, 4))
    moving = cv2.getRotationMatrix2D(PILE, turn, 1) + np.array([[0, 0, slide], [0, 0, 0]])
    after, around = image.copy(), np.s_[320:440, 200:300]
    after[around] = cv2.warpAffine(image, moving, image.shape[1::-1], flags=cv2.INTER_CUBIC)[around]
    if blur:
        after[around] = cv2.GaussianBlur(after, (0, 0), blur)[around]
    said = film.sweep(image, BASE, (250, 540), PILE) + film.sweep(after, BASE, PILE, (250, 559)) + film.show(after, 3)
    assert not only(Vacated, said) and bool(only(Stirred, said)) is stirred


@pytest.mark.parametrize(
    ("where", "stirred"),
    [
        (np.s_[345:415:9, 228:272:9], False),
        (np.s_[360:380, 282:284], True),
        (np.s_[360:380, 282:300], True),
        (np.s_[360:380, 285:300], False),
    ],
    ids=["a codec's specks", "a card's edge", "one that juts far out", "the pile next door"],
)
def test_a_pile_is_stirred_by_a_change_in_one_piece(where, stirred):
    film, image = Film(), lay_checked(table(), *PILE, BROWN)
    assert only(Unread, film.show(image, 4))
    after = image.copy()
    after[where] = (40, 40, 250)
    said = film.sweep(image, BASE, (250, 540), PILE) + film.sweep(after, BASE, PILE, (250, 559)) + film.show(after, 3)
    assert bool(only(Stirred, said)) is stirred


def test_a_shadow_between_two_things_is_no_card_though_the_wood_s_grain_joins_them():
    image = table([(10, 450, 280)], ground=cloth(colour=BROWN))
    image[335:337, 231:280] = image[423:425, 220:269] = np.multiply(BROWN, 0.7)
    image[336:424, 195:218] = image[336:424, 282:305] = (200, 90, 200)
    cv2.circle(image, PILE, 27, np.multiply(BROWN, 0.5).tolist(), cv2.FILLED)
    assert top_card(image[300:460, 170:330])
    assert not only(Unread, Film().show(image, 4))


@pytest.mark.parametrize("side", [-1, 1])
def test_a_card_with_one_end_under_a_resting_arm_is_found_as_it_lies(side):
    film, image = begun()
    base, tip = (PILE[0] + side * 42, 560), (PILE[0] + side * 42, 250)
    said = film.sweep(image, base, (base[0], 540), tip) + film.show(arm(image, base, tip), 2)
    laid = cv2.rectangle(image.copy(), (PILE[0] - 44, PILE[1] - 31), (PILE[0] + 43, PILE[1] + 31), (200, 90, 40), -1)
    (card,) = only(Unread, said + film.show(cv2.GaussianBlur(arm(laid, base, tip), (0, 0), 0.8), 4))
    assert math.dist(film.tracker.to_picture(card.pose.at), PILE) < 5
    assert (card.pose.angle % 180, card.face_down) == (pytest.approx(90, abs=4), None)


def test_something_of_a_card_s_width_that_ends_in_plain_view_is_no_card():
    film, image = begun()
    said = film.sweep(image, BASE, (250, 540), PILE) + film.sweep(image, BASE, PILE, (250, 559))
    laid = cv2.rectangle(image, (PILE[0] - 31, PILE[1] - 24), (PILE[0] + 31, PILE[1] + 24), (200, 90, 40), -1)
    assert not only(Unread, said + film.show(laid, 4))
