import cv2
import numpy as np
import pytest
import segno

from markers.numbers import Style
from tests.vision.drawing import cloth, stick
from tests.vision.printing import printed_sheet
from vision.readers import qr, read_region
from vision.readers.request import Request
from vision.scan import scan
from vision.sighting import Box

WIDTHS = {Style.ARUCO: 26, Style.QR: 50}


def picture(style, number=23, angle=0.0, width=None):
    return stick(cloth((200, 160)), number, 90, 70, angle, width or WIDTHS[style], style)


def numbers(sightings):
    return [sighting.number for sighting in sightings]


@pytest.mark.parametrize("style", Style)
@pytest.mark.parametrize("angle", [0, 37, 90, 200, 290])
def test_corners_start_at_the_codes_own_top_left(style, angle):
    (seen,) = scan(picture(style, angle=angle))
    turn = np.exp(1j * np.radians(angle))
    expected = 90 + 70j + np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) * WIDTHS[style] / 2 * turn
    assert (seen.number, seen.style, seen.mirrored) == (23, style, False)
    assert np.abs(seen.corners @ (1, 1j) - expected).max() < 1.2


@pytest.mark.parametrize("style", Style)
@pytest.mark.parametrize("number", [0, 1, 10, 77, 178, 249])
def test_a_mirrored_sticker_keeps_its_number_and_corners(style, number):
    image = picture(style, number, angle=100)
    (plain,), (mirrored,) = scan(image), scan(cv2.flip(image, 1))
    assert (mirrored.number, mirrored.mirrored, plain.mirrored) == (number, True, False)
    assert np.abs(mirrored.corners * (-1, 1) + (199, 0) - plain.corners).max() < 1.5


@pytest.mark.parametrize("style", Style)
def test_slanted_stickers_are_read_quickly_at_any_turn(style):
    for angle in range(0, 90, 7):
        slant = np.array([[1, 0.14, -10], [0, 0.92, 5.5]])
        image = cv2.GaussianBlur(cv2.warpAffine(picture(style, 10, angle), slant, (200, 160)), (0, 0), 0.5)
        assert numbers(scan(image, thorough=False)) == [10]


def test_a_code_of_two_pixels_a_cell_is_read():
    assert numbers(scan(picture(Style.ARUCO, angle=20, width=16), thorough=False)) == [23]


@pytest.mark.parametrize("style", Style)
def test_a_close_up_is_read(style):
    assert numbers(scan(stick(cloth((700, 600)), 99, 350, 300, 10, 330, style))) == [99]


@pytest.mark.parametrize("style", Style)
def test_a_hard_shadow_across_a_sticker_is_undone(style):
    image = picture(style, angle=15)
    image[:, 92:] = image[:, 92:] * 0.35
    assert [(seen.number, seen.mirrored) for seen in scan(image)] == [(23, False)]


@pytest.mark.parametrize("style", Style)
def test_a_sticker_washed_out_by_glare_is_read(style):
    assert numbers(scan(cv2.convertScaleAbs(picture(style), alpha=0.25, beta=190))) == [23]


@pytest.mark.parametrize("style", Style)
def test_labels_that_touch_are_read_apart(style):
    image, pitch = cloth((300, 120)), WIDTHS[style] * 1.24
    for index in range(3):
        stick(image, 30 + index, 60 + index * pitch, 60, 0, WIDTHS[style], style)
    assert numbers(scan(image)) == [30, 31, 32]


def test_squares_of_random_cells_are_no_stickers():
    rng = np.random.default_rng(0)
    tiles = [
        [np.pad(np.pad(rng.integers(0, 2, (6, 6)), 1), 2, constant_values=1) for _ in range(20)] for _ in range(15)
    ]
    assert scan(np.kron(np.block(tiles), np.full((3, 3), 255)).astype(np.uint8)) == []


@pytest.mark.parametrize(("family", "number"), [(cv2.aruco.DICT_5X5_1000, 315), (cv2.aruco.DICT_7X7_1000, 0)])
@pytest.mark.parametrize("cell_px", [4, 6])
def test_markers_of_other_families_are_no_stickers(family, number, cell_px):
    markers = cv2.aruco.getPredefinedDictionary(family)
    tiles = [markers.generateImageMarker(number + index, markers.markerSize + 2) for index in range(100)]
    sheet = np.block([[np.pad(tile, 2, constant_values=255) for tile in tiles[row::10]] for row in range(10)])
    assert scan(cv2.GaussianBlur(np.kron(sheet, np.ones((cell_px,) * 2, np.uint8)), (0, 0), 0.8)) == []


@pytest.mark.parametrize(("width", "blur"), [(18, 0.95), (22, 1.3), (28, 1.7)])
def test_soft_codes_are_read_quickly(width, blur):
    images = [cv2.GaussianBlur(picture(Style.ARUCO, 20 + n, 17 * n, width), (0, 0), blur) for n in range(20)]
    assert sum(numbers(scan(image, thorough=False)) == [20 + n] for n, image in enumerate(images)) >= 18


@pytest.mark.parametrize("style", Style)
@pytest.mark.parametrize("streaks", ["white", "black"])
@pytest.mark.parametrize("upright", [False, True])
def test_most_stickers_from_a_streaking_printer_are_read(style, streaks, upright):
    read = numbers(scan(printed_sheet(style, streaks, upright)))
    assert len(read) >= 14
    assert set(read) <= set(range(20, 36))


def test_a_streaked_qr_code_is_known_for_mirrored():
    assert {seen.mirrored for seen in scan(cv2.flip(printed_sheet(Style.QR, "white"), 1))} == {True}


def test_a_large_picture_gives_its_smallest_stickers_and_its_shadowed_ones(monkeypatch):
    monkeypatch.setattr("vision.scan.LARGE_PX", 100_000)
    monkeypatch.setattr("vision.scan.REDUCED_PX", 60_000)
    image = stick(stick(cloth((900, 600)), 30, 100, 100, 10, 20), 31, 600, 300, 15, 90)
    image[:, 604:] = image[:, 604:] * 0.35
    assert [(seen.number, *seen.middle.round()) for seen in scan(image)] == [(30, 100, 100), (31, 600, 300)]


def test_an_inverted_code_is_no_sticker():
    assert scan(255 - picture(Style.ARUCO, width=48)) == []


@pytest.mark.parametrize("text", ["TC250", "TC23", "TC0231", "XTC023", "HELLO"])
def test_other_qr_codes_are_no_stickers(text):
    modules = np.array(segno.make(text, version=1, error="H").matrix)
    assert scan(np.kron(np.pad(1 - modules, 6, constant_values=1), np.full((4, 4), 255)).astype(np.uint8)) == []


@pytest.mark.parametrize("shape", [(1, 1), (3, 500), (13, 13, 3), (30, 30)])
def test_tiny_pictures_hold_nothing(shape):
    assert scan(np.zeros(shape, np.uint8)) == []


@pytest.mark.parametrize("style", Style)
def test_a_region_gives_places_in_the_whole_picture_and_skips_what_is_known(style):
    image, box = picture(style), Box(40, 20, 400, 130)
    (seen,) = read_region(image, box, style, Request())
    assert seen.middle == pytest.approx((90, 70), abs=0.7)
    assert read_region(image, box, style, Request(known=(90 + 70j,))) == []
    assert read_region(image, Box(-90, -90, -10, -10), style, Request()) == []


def test_without_zbar_aruco_is_read_and_qr_says_what_to_install(monkeypatch):
    assert qr.missing() is None
    monkeypatch.setattr(qr, "_zbar", lambda: None)
    assert numbers(scan(picture(Style.ARUCO))) == [23]
    assert scan(picture(Style.QR)) == []
    assert "zbar" in qr.missing()
