import itertools
import math

import cv2
import numpy as np
import pytest

from tests.vision.drawing import BROWN, Film, arm, cloth, lay_back, lay_checked, only, stick, table
from vision.evidence import Bared, Looked, Unread, Vacated
from vision.frame import Frame
from vision.tracking.gallery import SAME_DESIGN, Appearance, Gallery
from vision.tracking.sway import steadied

BLUE = (200, 90, 40)


def look(creature=None):
    card = np.full((80, 55, 3), BROWN, np.uint8)
    if creature:
        cv2.ellipse(card, (27, 40), (22, 32), 0, 0, 360, creature, cv2.FILLED)
    return Appearance.of(card, np.ones(3, np.float32))


def test_a_face_of_the_back_s_own_colour_is_not_confused_with_it():
    gallery, back, face = Gallery(), look(), look((92, 110, 126))
    assert back.unlikeness(face) < SAME_DESIGN
    gallery.learn(30, face)
    for _ in range(3):
        gallery.meet(back)
    assert gallery.face_down(back) is True
    assert gallery.face_down(face) is not True


def test_a_bare_card_laid_at_the_picture_s_edge_is_found():
    film, image = Film(), table()
    film.show(image)
    cv2.rectangle(image, (169, 4), (231, 91), (225, 225, 225), cv2.FILLED)
    cv2.rectangle(image, (173, 8), (227, 87), BROWN, cv2.FILLED)
    (card,) = only(Unread, film.show(image, 3))
    assert card.face_down and math.dist(film.tracker.to_picture(card.pose.at), (200, 48)) < 5


def test_a_bare_cover_is_known_by_its_design_while_the_box_hides_one_edge():
    film = Film()
    image = lay_back(table(), 450, 280)
    stick(cv2.rectangle(image, (219, 336), (281, 423), (150, 60, 130), cv2.FILLED), 30, 233, 350.5, width=20)
    assert [card.face_down for card in only(Unread, film.show(image, 4))] == [True]
    film.sweep(image, (250, 560), (250, 540), (250, 390))
    cv2.rectangle(lay_back(image, 250, 380), (272, 320), (340, 440), (200, 120, 40), cv2.FILLED)
    said = film.sweep(image, (250, 560), (250, 390), (250, 559)) + film.show(image, 4)
    (cover,) = only(Unread, said)
    assert cover.face_down and math.dist(film.tracker.to_picture(cover.pose.at), (250, 380)) < 10


def plain(colour):
    return Appearance.of(np.full((80, 55, 3), colour, np.uint8), np.ones(3, np.float32))


def test_a_grey_back_is_not_taken_for_a_face_of_another_grey():
    gallery, back, face = Gallery(), plain((116, 120, 120)), plain((136, 120, 120))
    assert back.unlikeness(face) < SAME_DESIGN
    gallery.learn(149, face)
    for card in (face, back, back):
        gallery.meet(card)
    assert (gallery.face_down(back), gallery.face_down(face)) == (True, None)


def test_of_two_designs_met_as_often_neither_is_called_the_back():
    gallery, one, other = Gallery(), plain(BROWN), plain((150, 60, 40))
    for card in (one, other):
        gallery.meet(card)
    assert (gallery.face_down(one), gallery.face_down(other)) == (None, None)
    gallery.meet(other)
    assert (gallery.face_down(one), gallery.face_down(other)) == (False, True)


def checked(ground, blur=0.7):
    rows, columns = np.indices((80, 55)) // 6
    card = cv2.GaussianBlur(np.array(ground) * (0.88 + 0.24 * ((rows + columns) % 2))[..., None], (0, 0), blur)
    noise = np.random.default_rng(0).normal(0, 4, card.shape)
    return Appearance.of((card + noise).astype(np.uint8), np.ones(3, np.float32))


def test_a_checked_back_is_not_taken_for_a_plain_face_of_its_colour():
    gallery = Gallery()
    gallery.learn(149, plain((120, 120, 120)))
    for blur in (0.7, 0.8, 0.9):
        gallery.meet(checked((120, 120, 120), blur))
    assert gallery.face_down(checked((120, 120, 120))) is True
    assert gallery.face_down(checked((120, 120, 120), blur=4)) is not False


def test_the_back_is_one_design_from_the_warm_end_of_the_table_to_the_cool_one():
    gallery, backs = Gallery(), [checked((100 + cast, 120, 140 - cast)) for cast in range(0, 45, 4)]
    assert backs[0].unlikeness(backs[-1]) > SAME_DESIGN
    for back in backs:
        gallery.meet(back)
    assert all(map(gallery.face_down, backs))


def test_a_face_that_lies_unread_for_long_does_not_become_the_back():
    gallery, back, face = Gallery(), checked(BROWN), look((200, 40, 200))
    gallery.learn(180, look((20, 200, 20)))
    for shown in range(20):
        gallery.meet(face, new=not shown)
    for _ in range(4):
        gallery.meet(back)
    assert (gallery.face_down(back), gallery.face_down(face)) == (True, False)


def lay_plain(image, x, y, colour):
    return cv2.rectangle(lay_back(image, x, y), (x - 27, y - 40), (x + 27, y + 39), colour, cv2.FILLED)


def change(film, before, after, at):
    """A hand goes to a point, and leaves another table behind."""
    base = (at[0], 560)
    film.sweep(before, base, (at[0], 540), at)
    return film.sweep(after, base, at, (at[0], 559)) + film.show(after, 2)


def test_a_torn_face_that_goes_round_the_table_does_not_become_the_back_while_the_stock_is_drawn_from():
    def laid(turn):
        return lay_plain(lay_checked(table(), 450 + 2 * (turn % 2), 280, BROWN), 100 + 90 * (turn // 3), 140, BLUE)

    film = Film()
    film.show(lay_checked(table(), 450, 280, BROWN), 3)
    said = []
    for turn in range(1, 18):
        said += change(film, laid(turn - 1), laid(turn), (450, 280))
    faces = [card for card in only(Unread, said) if film.tracker.to_picture(card.pose.at)[1] < 200]
    assert len(faces) == 6 and not any(card.face_down for card in faces)


@pytest.mark.parametrize("stickered", [False, True])
def test_the_back_of_another_box_is_learned_once_the_table_has_been_cleared(stickered):
    film, first = Film(), table()
    for x in (150, 450, 750):
        lay_back(first, x, 280)
        if stickered:
            stick(first, 10, x, 280)
    film.show(table(), 2)
    film.show(first, 4)
    assert len(only(Vacated, film.show(table(), 4))) == 3
    (deck,) = only(Unread, change(film, table(), lay_plain(table(), 450, 300, BLUE), (450, 300)))
    assert deck.face_down


def test_another_back_takes_over_on_a_table_that_is_never_clear():
    gallery, old, new = Gallery(), plain(BROWN), plain(BLUE)
    for card in [old] * 200 + [new] * 20:
        gallery.meet(card)
    assert (gallery.face_down(old), gallery.face_down(new)) == (False, True)


def test_a_cloth_in_the_back_s_colours_is_no_cover():
    gallery, back, cloth = Gallery(), look(), look((67, 105, 148))
    for _ in range(3):
        gallery.meet(back)
    assert gallery.is_bare_back(cloth)
    gallery.learn_table(cloth)
    assert (gallery.is_bare_back(back), gallery.is_bare_back(cloth)) == (True, False)


def test_a_sleeve_in_a_checked_back_s_colour_is_no_cover():
    gallery, grey = Gallery(), (120, 120, 120)
    for blur in (0.7, 0.8, 0.9):
        gallery.meet(checked(grey, blur))
    back, sleeve = checked(grey, blur=1.0), checked(grey, blur=20)
    assert (gallery.is_bare_back(back), gallery.is_bare_back(sleeve)) == (True, False)


def test_a_back_s_pattern_is_no_landmark_for_a_knocked_camera():
    film, image = Film(), table()
    film.show(image, 2)
    for x in (150, 450, 750):
        lay_checked(image, x, 280, BROWN)
    assert len(only(Unread, film.show(image, 4))) == 3
    # A knock of one repeat and two pixels, which the backs would take for a swing of two.
    knocked = Frame(film.t, np.roll(image, 14, axis=0))
    assert steadied(knocked, film.tracker._table.places.landmarks, None).shift == 0


def test_a_back_is_not_taken_for_the_table_in_an_arm_s_deep_shadow():
    film, grey = Film(), (170, 170, 170)
    image = table(ground=cloth(colour=grey))
    film.show(image, 2)
    assert only(Unread, film.show(lay_checked(image, 250, 380, (135, 115, 100)), 4))
    shaded = image.copy()
    shaded[280:, 200:300] = shaded[280:, 200:300] * 0.35
    said = film.sweep(shaded, (195, 560), (195, 540), (195, 280)) + film.show(arm(shaded, (195, 560), (195, 280)), 2)
    assert not only(Vacated | Bared, said + film.show(image, 2))


def test_a_shadow_that_stays_is_not_the_bare_card_that_it_lay_on():
    def shaded(image):
        image[340:, 250:320] = image[340:, 250:320] * 0.3
        return image

    film, bare = Film(), shaded(table())
    film.show(bare, 2)
    (card,) = only(Unread, film.show(shaded(lay_back(table(), 245, 360)), 4))
    said = film.sweep(bare, (200, 560), (200, 540), (240, 360)) + film.sweep(bare, (200, 560), (240, 360), (200, 559))
    assert [clue.track for clue in only(Vacated, said + film.show(bare, 2))] == [card.track]


def test_a_bare_back_stays_where_it_is_when_the_light_changes_colour():
    film, image = Film(), table()
    film.show(image, 2)
    (card,) = only(Unread, film.show(lay_checked(image, 250, 380, BROWN), 4))
    said = film.show((image * (0.65, 0.9, 1.1)).clip(0, 255).astype(np.uint8), 6)
    assert not only(Vacated | Unread, said) and card.track in only(Looked, said)[-1].tracks


def test_a_back_leaves_a_dotted_cloth_of_its_own_colour():
    dotted = cloth(colour=BROWN)
    for x, y in itertools.product(range(0, 900, 32), range(0, 560, 32)):
        cv2.circle(dotted, (x, y), 4, (225, 225, 225), cv2.FILLED)
    film, bare = Film(), table(ground=dotted)
    film.show(bare, 2)
    image = lay_back(lay_back(bare.copy(), 245, 360), 650, 200)
    film.sweep(bare, (200, 560), (200, 540), (240, 360))
    cards = only(Unread, film.sweep(image, (200, 560), (240, 360), (200, 559)) + film.show(image, 4))
    (card,) = (card for card in cards if card.pose.at.x < 0)
    film.sweep(image, (200, 560), (200, 540), (240, 360))
    image = lay_back(bare.copy(), 650, 200)
    said = film.sweep(image, (200, 560), (240, 360), (200, 559)) + film.show(image, 2)
    assert card.face_down
    assert [(type(clue), clue.track) for clue in only(Vacated | Bared, said)] == [
        (Vacated, card.track),
        (Bared, card.track),
    ]


def test_a_camera_that_swings_from_one_side_to_the_other_between_two_looks_is_followed():
    film, image = Film(), table([(30, 250, 380), (31, 650, 180)])
    film.show(image, 2)
    landmarks, shot = film.tracker._table.places.landmarks, None
    for pixels in (3, 5, -5):
        shot = steadied(Frame(film.t, np.roll(image, pixels, axis=1)), landmarks, shot)
        assert abs(shot.shift - pixels) < 0.5
