import math

import cv2

from tests.vision.drawing import BROWN, CLOTH, Film, arm, cloth, only, table
from vision.evidence import Obscured, Reached, Stirred

DECK, CARD = (10, 450, 280), (30, 700, 380)
BELOW, EDGE, SPOT = (340, 600), (330, 550), (240, 300)
WOOD = cloth(colour=BROWN, grain=6)


def visits(evidence, at):
    return [clue for clue in only(Reached, evidence) if math.dist(clue.at, (at[0] - 450, at[1] - 280)) < 45]


def reach(film, image, to, colour, seconds=0.4):
    evidence = film.sweep(image, BELOW, EDGE, to, colour=colour) + film.show(arm(image, BELOW, to, colour), seconds)
    return evidence + film.sweep(image, BELOW, to, EDGE, colour=colour)


def test_a_hand_nearly_of_the_table_s_colour_is_no_soft_shadow_if_it_is_no_darker():
    film, image = Film(), table([DECK, CARD], ground=WOOD)
    film.show(image)
    assert visits(reach(film, image, SPOT, (85, 110, 148)), SPOT)


def test_a_soft_shadow_that_has_lost_the_grain_makes_no_visit():
    film, image = Film(), table([DECK, CARD], ground=WOOD)
    film.show(image)
    assert not only(Reached, reach(film, image, SPOT, tuple(0.88 * level for level in BROWN)))


def test_a_hand_that_comes_straight_back_to_where_it_rested_is_seen_again():
    film, image, skin = Film(), table([DECK, CARD], ground=WOOD), (120, 150, 215)
    film.show(image)
    assert visits(reach(film, image, SPOT, skin, seconds=2), SPOT)
    film.show(image, 0.3)
    assert visits(reach(film, image, SPOT, skin), SPOT)


def test_a_pile_is_stirred_by_a_hand_that_neither_shows_nor_hides_its_sticker():
    film, image = Film(), table([DECK, CARD])
    film.show(image, 3)
    fingers = cv2.rectangle(image.copy(), (425, 302), (475, 330), CLOTH, cv2.FILLED)
    edge_more = cv2.rectangle(image.copy(), (481, 250), (483, 310), (225, 225, 225), cv2.FILLED)
    evidence = film.show(fingers, 0.1) + film.show(edge_more, 2)
    assert not only((Reached, Obscured), evidence)
    assert len(only(Stirred, evidence)) == 1


def test_a_card_that_is_blurred_in_a_hand_is_no_second_hand():
    film, image = Film(), table([DECK, CARD])
    film.show(image)
    evidence = film.sweep(image, BELOW, EDGE, (305, 400), 0.3)
    blur = cv2.circle(image.copy(), (290, 315), 36, (170, 120, 110), cv2.FILLED)
    evidence += film.show(arm(blur, BELOW, (294, 335)), 0)
    evidence += film.sweep(image, BELOW, (294, 335), (270, 180), 0.2) + film.show(arm(image, BELOW, (270, 180)), 0.4)
    assert [visit.hand for visit in only(Reached, evidence)] == [1]
    assert visits(evidence, (270, 180))
