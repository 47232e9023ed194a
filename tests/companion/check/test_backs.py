import cv2
import pytest

from companion.check.inspection import Inspection
from tests.companion.check.table import WOOD, filmed, table

WHITE, NAVY = (225, 225, 225), (104, 56, 38)


def checked(border, back):
    image = table(cards=(20, 21))
    cv2.rectangle(image, (700, 200), (800, 340), border, cv2.FILLED)
    cv2.rectangle(image, (706, 206), (794, 334), back, cv2.FILLED)
    inspection = Inspection()
    inspection.see(filmed(image))
    verdict = inspection.verdict()
    return verdict.headline, " ".join(finding.text for finding in verdict.findings)


@pytest.mark.parametrize("border", [WHITE, NAVY])
def test_a_back_that_stands_out_needs_no_sticker(border):
    headline, said = checked(border, NAVY)
    assert headline == "Ready to play." and "Bare backs stand out" in said


def test_a_back_that_shows_only_by_its_border_gets_a_warning():
    headline, said = checked(WHITE, WOOD)
    assert headline == "Ready to play." and "only their edges show" in said and "cloth of another colour" in said


def test_a_back_that_cannot_be_told_from_the_table_is_named_with_its_cure():
    headline, said = checked(WOOD, WOOD)
    assert headline == "Good so far." and "cannot be told from the table" in said and "stickers for the backs" in said
