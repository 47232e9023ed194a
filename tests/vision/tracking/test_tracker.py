import math

import cv2
import numpy as np
import pytest

from markers.numbers import Style
from tests.vision.drawing import SEATS, SIZE, Film, arm, cloth, only, table
from vision.evidence import Bared, Gap, Looked, Obscured, Reached, Rested, Seated, Stirred, Vacated
from vision.frame import Frame
from vision.readers import qr
from vision.scan import scan
from vision.tracking.tracker import Tracker

DECK, CARD, OTHER = (10, 450, 280), (30, 250, 380), (31, 650, 180)
ALL = [DECK, CARD, OTHER]
BELOW, EDGE, ON_CARD = (340, 600), (330, 550), (240, 350)
"""Where seat 1's arm comes from, its fingertips at the edge, and the same over the card's sticker."""


def started(image, rate=10):
    film = Film(rate)
    return film, {clue.number: clue for clue in only(Rested, film.show(image))}


def changes(evidence):
    return only((Rested, Vacated, Gap, Seated), evidence)


def shifted(image, x, y, degrees=0.0):
    move = cv2.getRotationMatrix2D((450, 280), degrees, 1)
    move[:, 2] += (x, y)
    return cv2.warpAffine(image, move, SIZE, borderMode=cv2.BORDER_REPLICATE)


@pytest.mark.parametrize("style", Style)
@pytest.mark.parametrize("view", ["plain", "mirrored", "portrait", "grey"])
def test_the_table_is_found_whatever_the_style_and_the_view(style, view):
    image = table(ALL, style=style)
    views = {"plain": image, "mirrored": image[:, ::-1], "portrait": np.rot90(image), "grey": image[..., 1]}
    film = Film()
    evidence = film.show(np.ascontiguousarray(views[view]))
    assert [seat.number for seat in evidence[0].seats] == [1, 2]
    rested = {clue.number: clue for clue in only(Rested, evidence)}
    for number, x, y in ALL:
        assert math.dist(rested[number].pose.at, (x - 450, y - 280)) < 10
    assert only(Looked, evidence)[-1].tracks == {clue.track for clue in rested.values()}
    health = film.tracker.health
    assert (health.style, health.mirrored, health.troubles) == (style, view == "mirrored", ())
    assert (len(health.marks), health.rate) == (5, pytest.approx(10))


@pytest.mark.parametrize("rate", [5, 15, 60])
def test_a_card_taken_is_obscured_reached_and_then_vacated(rate):
    film, rested = started(table(ALL), rate)
    evidence = film.sweep(table(ALL), BELOW, EDGE, ON_CARD) + film.show(arm(table(ALL), BELOW, ON_CARD), 0.4)
    evidence += film.sweep(table([DECK, OTHER]), BELOW, ON_CARD, EDGE)
    left = film.t
    evidence += film.show(table([DECK, OTHER]))
    (vacated,) = changes(evidence)
    assert (vacated.track, vacated.by) == (rested[30].track, 1)
    assert vacated.t <= left + 0.3
    assert [clue.track for clue in only(Obscured, evidence)] == [vacated.track]
    assert any(math.dist(clue.at, rested[30].pose.at) < 45 and clue.by == 1 for clue in only(Reached, evidence))


def test_a_card_laid_for_half_a_second_rests():
    film, _ = started(table([DECK]))
    film.sweep(table([DECK]), BELOW, EDGE, ON_CARD)
    evidence = film.show(arm(table([DECK, CARD]), BELOW, (260, 410)), 0.1)
    evidence += film.sweep(table([DECK, CARD]), BELOW, (260, 410), EDGE)
    assert [(clue.number, clue.by) for clue in changes(evidence)] == [(30, 1)]


def test_a_card_carried_across_the_table_does_not_rest():
    film, _ = started(table([DECK]))
    frames = (arm(table([DECK, (30, x, 380)]), BELOW, (x, 410)) for x in range(150, 350, 5))
    assert changes([clue for frame in frames for clue in film.show(frame, 0)]) == []


@pytest.mark.parametrize(
    ("ground", "skin"), [(cloth(), (120, 150, 215)), (cloth(SIZE, (70, 115, 170), 14), (72, 112, 174))]
)
def test_a_hand_may_rest_on_a_card_even_if_it_has_the_colour_of_the_table(ground, skin):
    image = table(ALL, ground=ground)
    film, rested = started(image)
    evidence = film.sweep(image, BELOW, EDGE, ON_CARD, colour=skin) + film.show(arm(image, BELOW, ON_CARD, skin), 12)
    assert rested[30].track not in only(Looked, evidence)[-1].tracks
    evidence += film.sweep(image, BELOW, ON_CARD, EDGE, colour=skin) + film.show(image)
    assert changes(evidence) == []
    assert rested[30].track in only(Looked, evidence)[-1].tracks


def test_light_changes_nothing():
    image = table(ALL)
    film, _ = started(image)
    shadowed, burnt = image.copy(), image.copy()
    shadowed[:, :250] = shadowed[:, :250] * 0.4
    cv2.circle(burnt, CARD[1:], 70, (255, 255, 255), cv2.FILLED)
    evidence = film.show(shadowed, 3) + film.show(cv2.convertScaleAbs(image, alpha=0.5), 3) + film.show(burnt, 7)
    assert "glare" in film.tracker.health.troubles[0]
    assert only((Rested, Vacated), evidence + film.show(image)) == []


def test_an_arm_that_was_there_at_the_start_hides_nothing_once_it_has_gone():
    ground = cloth(grain=14)
    film, _ = started(arm(table(ALL, ground=ground), BELOW, ON_CARD))
    (rested,) = only(Rested, film.show(table(ALL, ground=ground), 2))
    film.sweep(table(ALL, ground=ground), BELOW, EDGE, ON_CARD)
    assert [clue.track for clue in only(Vacated, film.show(table([DECK, OTHER], ground=ground), 0.5))] == [rested.track]


def test_a_bumped_camera_moves_nothing():
    film, rested = started(table(ALL))
    assert only((Rested, Vacated, Seated), film.show(shifted(table(ALL), 25, -10, 2), 2)) == []
    (new,) = only(Rested, film.show(shifted(table([*ALL, (32, 250, 180)]), 25, -10, 2)))
    assert math.dist(new.pose.at, (rested[30].pose.at.x, rested[31].pose.at.y)) < 3
    assert math.dist(film.tracker.to_picture(rested[10].pose.at), (475, 270)) < 2


def test_a_back_that_is_shaken_into_another_s_place_does_not_hide_the_bump():
    image = table(ALL)
    film, rested = started(image)
    blurred = cv2.blur(image, (25, 25))
    blurred[230:330, 410:490] = image[230:330, 410:490]
    evidence = film.show(blurred, 0.5) + film.show(shifted(image, 25, -10, 2), 3)
    assert only((Rested, Vacated, Seated), evidence) == []
    assert math.dist(film.tracker.to_picture(rested[10].pose.at), (475, 270)) < 2


def test_a_camera_that_sags_moves_nothing():
    image = table(ALL)
    film, _ = started(image)
    assert changes([clue for step in range(30) for clue in film.show(shifted(image, step / 2, 0), 0.5)]) == []


def test_cards_slid_along_together_are_no_bump():
    cards = [(30 + index, 150 + 80 * index, 280) for index in range(7)]
    film, _ = started(table(cards))
    evidence = film.show(table([(number, x + 30, y) for number, x, y in cards]))
    assert (len(only(Vacated, evidence)), len(only(Rested, evidence)), only(Seated, evidence)) == (7, 7, [])


@pytest.mark.parametrize("mishap", ["black", "missing", "frozen", "covered"])
def test_a_gap_comes_before_what_changed_in_it(mishap):
    film, rested = started(table(ALL))
    if mishap == "missing":
        film.t += 3
    else:
        shown = {"black": cloth(colour=(2, 2, 2)), "frozen": table(ALL), "covered": cloth(grain=30)}[mishap]
        assert changes(film.show(shown, 3, exactly=True)) == []
        assert bool(film.tracker.health.troubles) == (mishap != "frozen")
    gap, *rest = changes(film.show(table([DECK, OTHER, (33, 250, 180)])))
    assert gap.t - gap.since > 2.9
    assert [clue.track for clue in only(Vacated, rest)] == [rested[30].track]
    assert [clue.number for clue in only(Rested, rest)] == [33]


def test_an_arm_that_stops_dead_in_mid_sweep_is_a_frozen_picture():
    film, _ = started(table(ALL))
    film.sweep(table(ALL), BELOW, EDGE, ON_CARD)
    film.show(arm(table(ALL), BELOW, (200, 250)), 2, exactly=True)
    assert "frozen" in film.tracker.health.troubles[0]
    assert [type(clue) for clue in changes(film.show(table(ALL)))] == [Gap]


def test_a_still_table_is_not_frozen():
    film, _ = started(table(ALL))
    evidence = film.show(table(ALL), 10, exactly=True)
    assert film.tracker.health.troubles == ()
    assert 35 <= len(only(Looked, evidence)) <= 55
    assert changes(evidence + film.sweep(table(ALL), BELOW, EDGE, ON_CARD)) == []


def test_seats_laid_one_after_another_give_the_same_coordinates_as_a_restart():
    seats = {**SEATS, 3: (850, 280, 270)}
    film, evidence = Film(), []
    assert film.show(table([DECK], {3: seats[3]})) == []
    assert "Only seat card 3" in film.tracker.health.troubles[0]
    for numbers in ((2, 3), (1, 2, 3)):
        evidence += film.show(table([DECK], {number: seats[number] for number in numbers}), 2)
    restarted = Film().show(table([DECK], seats))
    for seat, same in zip(only(Seated, evidence)[-1].seats, restarted[0].seats, strict=True):
        assert seat.number == same.number
        assert math.dist(seat.pose.at, same.pose.at) < 2


def test_a_nudged_or_hidden_seat_card_moves_no_card():
    film, _ = started(table(ALL))
    (seated,) = changes(film.show(table(ALL, {**SEATS, 1: (480, 505, 12)}), 2))
    assert math.dist(seated.seats[0].pose.at, (30, 225)) < 5
    assert changes(film.show(table(ALL, {2: SEATS[2]}), 8)) == []
    assert film.tracker.health.troubles == ("Seat card 1 is out of view. Lay it further in, uncovered.",)


def test_a_camera_that_comes_back_at_another_size_gives_the_same_table_after_a_gap():
    film, rested = started(table(ALL))
    evidence = changes(film.show(cv2.resize(table(ALL), None, fx=1.5, fy=1.5), 2))
    assert isinstance(evidence[0], Gap)
    assert len(only(Vacated, evidence)) == len(only(Rested, evidence)) == 3
    for clue in only(Rested, evidence):
        assert math.dist(clue.pose.at, rested[clue.number].pose.at) < 4


def test_most_frames_of_a_fast_camera_are_not_wanted():
    tracker, image, wanted = Tracker(), table(ALL), 0
    for index in range(120):
        if tracker.wants(index / 60):
            tracker.step(Frame(index / 60, image))
            wanted += 1
    assert 10 <= wanted <= 21
    assert tracker.health.rate == pytest.approx(60)


def test_qr_stickers_without_zbar_say_what_to_install(monkeypatch):
    monkeypatch.setattr(qr, "_zbar", lambda: None)
    film = Film()
    assert film.show(table(ALL, style=Style.QR)) == []
    assert "zbar" in film.tracker.health.troubles[0]


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 900), (40, 30, 3)])
def test_tiny_frames_hold_no_table(shape):
    film = Film()
    assert film.show(np.random.default_rng(0).integers(0, 255, shape, np.uint8)) == []
    assert film.tracker.health.troubles


def test_a_seat_card_that_only_a_thorough_read_finds_starts_the_table():
    image = table(ALL)
    image[:72, 400:500] = image[:72, 400:500] * 0.3
    assert 2 not in [seen.number for seen in scan(image, thorough=False)]
    assert [seat.number for seat in Film().show(image, 3)[0].seats] == [1, 2]


def test_a_seat_card_that_is_only_glimpsed_now_and_then_starts_the_table():
    film, image = Film(), table(ALL)
    hidden = arm(image, (450, -60), (450, 120))
    evidence = [clue for _ in range(4) for clue in film.show(image, 0.3) + film.show(hidden, 0.6)]
    assert [seat.number for seat in evidence[0].seats] == [1, 2]


@pytest.mark.parametrize("bump", [(31.4, -17.6, 1.5), (-22.5, 12.3, -2.0)])
def test_no_pile_is_stirred_by_what_is_left_of_a_bump(bump):
    image = table([(10, 450, 280), (30, 700, 380), (31, 250, 380)])
    film, bumped = Film(), shifted(image, *bump)
    film.show(image, 2)
    evidence = film.show(bumped, 2)
    evidence += film.sweep(bumped, (340, 600), (330, 550), (450, 250)) + film.show(bumped, 2)
    assert not only(Stirred, evidence)


def test_a_card_that_lay_on_a_patterned_cloth_from_the_start_is_seen_to_go():
    flower = cloth((45, 45))
    flower[:27, :27] = np.random.default_rng(1).integers(0, 255, (3, 3, 3)).repeat(9, axis=0).repeat(9, axis=1)
    ground = np.tile(cv2.GaussianBlur(flower, (0, 0), 3), (13, 20, 1))[: SIZE[1]]
    film, rested = started(table(ALL, ground=ground))
    after = table([DECK, OTHER], ground=ground)
    said = film.sweep(table(ALL, ground=ground), BELOW, EDGE, ON_CARD) + film.sweep(after, BELOW, ON_CARD, EDGE)
    said += film.show(after, 2)
    gone = [(type(clue), clue.track) for clue in only(Vacated | Bared, said)]
    assert gone == [(Vacated, rested[30].track), (Bared, rested[30].track)]
