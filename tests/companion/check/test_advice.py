import cv2
import numpy as np
import pytest

from companion.check.findings import Grade
from companion.check.inspection import Inspection
from markers.numbers import Style
from tests.companion.check.table import WOOD, filmed, table, with_glare
from tests.vision.drawing import arm, stick
from tests.vision.printing import printed_sheet


def verdict(*images, rate=0):
    inspection = Inspection()
    for image in images:
        inspection.see(image)
    return inspection.verdict(rate)


def advice(*images, rate=0):
    return {found.topic: found.text for found in verdict(*images, rate=rate).findings if found.grade is not Grade.GOOD}


def with_paper(image):
    image[20:180, 620:900] = 240
    return image


def with_print(image):
    for row in range(3):
        image[30 + 30 * row : 45 + 30 * row, 630 : 750 + 60 * row : 3] = 0
    return image


def with_shining_seat_card(image):
    image[415:515, 238:338] = np.maximum(image[415:515, 238:338], 150 * (image[415:515, 238:338] != WOOD))
    return image


GOOD = {
    "plain": lambda: filmed(table()),
    "four seats": lambda: filmed(table(seats=(1, 2, 3, 4), cards=(10, 10, 10, 20))),
    "qr": lambda: filmed(table(style=Style.QR)),
    "white cloth": lambda: filmed(table(cloth=(235, 235, 235))),
    "black cloth": lambda: filmed(table(cloth=(12, 12, 12))),
    "half the light": lambda: filmed(table() * 0.5),
    "a sheet of paper": lambda: filmed(with_paper(table())),
    "a printed page": lambda: filmed(with_print(with_paper(table()))),
    "near and a little soft": lambda: filmed(cv2.resize(table(), None, fx=2, fy=2), blur=2),
    "portrait": lambda: filmed(np.rot90(table())),
    "grey": lambda: cv2.cvtColor(filmed(table()), cv2.COLOR_BGR2GRAY),
}


@pytest.mark.parametrize("name", GOOD)
def test_a_good_table_gets_no_advice(name):
    image = GOOD[name]()
    assert advice(image, rate=15) == {}
    assert verdict(image).headline == "Ready to play."


SPOILED = {
    "far": (lambda: filmed(table(px_per_mm=1.0)), "distance", "need 22. Bring the camera down to 75%"),
    "too far to read cards": (lambda: filmed(table(px_per_mm=0.55)), "distance", "25 mm labels would be 10 pixels"),
    "far for qr": (lambda: filmed(table(style=Style.QR, px_per_mm=1.25)), "distance", "need 44"),
    "dark": (lambda: filmed(table() * 0.2), "light", "Too dark"),
    "black": (lambda: filmed(table() * 0), "light", "covers the lens"),
    "burnt out": (lambda: filmed(table() + 130), "light", "Too bright"),
    "soft": (lambda: filmed(table(), blur=2.2), "focus", "Out of focus"),
    "too soft to read cards": (lambda: filmed(table(), blur=3.5), "focus", "Out of focus"),
    "glare": (lambda: filmed(with_glare(table(), 0.8, 0.2)), "glare", "at the top right"),
    "glare on white": (lambda: filmed(with_glare(table(cloth=(200, 210, 215)), 0.1, 0.5)), "glare", "at the left"),
    "a lamp in glass": (lambda: filmed(cv2.circle(table(), (820, 440), 50, (300,) * 3, -1)), "glare", "bottom right"),
    "one glossy sticker": (lambda: filmed(with_shining_seat_card(table())), "glare", "bottom left"),
    "slanted": (lambda: filmed(cv2.resize(table(), None, fx=2, fy=1.2)), "slant", "straight down"),
    "no seats": (lambda: filmed(table(seats=())), "seats", "No seat cards"),
    "empty": (lambda: filmed(table((), ())), "seats", "No seat cards"),
    "one seat": (lambda: filmed(table(seats=(2,))), "seats", "Only seat card 2"),
    "twins": (lambda: filmed(table(cards=(20, 21, 21))), "twins", "Sticker 21 is on the table twice"),
}


@pytest.mark.parametrize("name", SPOILED)
def test_a_spoiled_table_is_told_its_one_fault(name):
    picture, topic, words = SPOILED[name]
    (finding,) = [found for found in verdict(picture()).findings if found.grade is Grade.FIX]
    assert finding.topic == topic
    assert words in finding.text


def test_focus_is_blamed_first_when_nothing_can_be_read():
    assert next(iter(advice(filmed(table(), blur=9)))) == "focus"


def test_a_mirrored_picture_and_a_skipped_seat_are_only_noted():
    image = filmed(table(seats=(1, 2, 4))[:, ::-1])
    assert advice(image).keys() == {"seats", "mirror"}
    assert "Seat card 3 is out of view" in advice(image)["seats"]
    assert verdict(image).to_fix == 0


def test_seat_cards_alone_are_not_yet_ready():
    assert verdict(filmed(table(cards=()))).headline == "Good so far."


def test_a_seat_card_is_missed_when_it_stays_away_but_not_under_a_passing_hand():
    three, two = filmed(table(seats=(1, 2, 3))), filmed(table())
    assert advice(three, three, two) == {}
    assert advice(three, three, two, two)["seats"].startswith("Seat card 3 is out of view. Lay it")


def test_looks_that_agree_on_nothing_are_not_called_ready():
    assert verdict(filmed(table() * 0), filmed(table((), ()))).to_fix == 1


@pytest.mark.parametrize("style", Style)
@pytest.mark.parametrize(("streaks", "upright"), [("white", False), ("black", True), (None, False)])
def test_a_printers_streaks_are_named(style, streaks, upright):
    assert ("streaks" in advice(printed_sheet(style, streaks, upright))) == bool(streaks)


@pytest.mark.parametrize(("numbers", "said"), [((10, 10, 10, 10), "4 spare stickers"), ((190,), "1 spare sticker")])
def test_stickers_that_are_on_no_card_are_pointed_out(numbers, said):
    image = table().astype(np.uint8)
    for index, number in enumerate(numbers):
        stick(image, number, 60 + 38 * index, 130, 0, 29)
    ((topic, text),) = advice(filmed(image)).items()
    assert topic == "spares"
    assert text.startswith(f"{said} at the top left")


def test_a_sheet_of_labels_and_a_number_without_a_meaning_are_spare():
    assert advice(printed_sheet(Style.ARUCO))["spares"].startswith("16 spare stickers")
    assert advice(filmed(table(cards=(20, 9))))["spares"].startswith("1 spare sticker")


@pytest.mark.parametrize("turns", [0, 1])
def test_rolling_bands_are_called_flicker_and_arms_or_a_dimmer_are_not(turns):
    rows = np.arange(540)[:, None, None]
    banded = [table() * (0.9 + 0.1 * np.sin(rows / 25 + 2 * number)) for number in range(4)]
    reached = [arm(table(), (0, 160), (900 * (number % 2) + 50, 170)) * (1 - number / 8) for number in range(4)]
    assert advice(*(filmed(np.rot90(image, turns)) for image in banded)).keys() == {"flicker"}
    assert "flicker" not in advice(*(filmed(np.rot90(image, turns)) for image in reached))


def test_a_slow_camera_is_said():
    assert "Too few frames a second: 4" in advice(filmed(table()), rate=4)["rate"]


def test_qr_stickers_without_zbar_say_what_to_install(monkeypatch):
    monkeypatch.setattr("vision.readers.qr._zbar", lambda: None)
    assert advice(filmed(table(style=Style.QR))).keys() == {"zbar"}
    assert advice(filmed(table())) == {}


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 900, 3), (900, 2, 3)])
def test_a_sliver_of_a_picture_has_no_seat_cards(shape):
    assert advice(np.full(shape, 128, np.uint8)).keys() == {"seats"}
