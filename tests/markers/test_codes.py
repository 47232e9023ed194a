import cv2
import numpy as np
import pytest

from markers.codes import cells
from markers.numbers import NUMBERS, Style


def picture(number, style):
    white = ~np.pad(np.array(cells(number, style)), 4)
    return (white.repeat(6, 0).repeat(6, 1) * 255).astype(np.uint8)


def test_an_aruco_code_is_the_36h12_marker_of_its_number():
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_ARUCO_MIP_36h12))
    for number in NUMBERS:
        assert detector.detectMarkers(picture(number, Style.ARUCO))[1].ravel().tolist() == [number]


@pytest.mark.parametrize(("number", "text"), [(0, "TC000"), (23, "TC023"), (249, "TC249")])
def test_a_qr_code_is_version_1_level_h(number, text):
    code = cells(number, Style.QR)
    assert len(code) == 21
    assert code[8][:2] == (False, False), "the masked format bits of level H"
    assert cv2.QRCodeDetector().detectAndDecode(picture(number, Style.QR))[0] == text


def test_no_code_beyond_the_last_number():
    with pytest.raises(ValueError, match="250"):
        cells(250, Style.QR)
