import pytest

from basics.errors import InputError
from markers.numbers import Style
from markers.stock import A4, LABEL_STOCK, LETTER, STOCK_NAMES, find_stock, stock_choices


@pytest.mark.parametrize("stock", LABEL_STOCK, ids=lambda stock: stock.product)
def test_labels_lie_in_the_middle_of_their_sheet(stock):
    first, *_, last = stock.places()
    assert stock.paper.width - last.x - last.width == pytest.approx(first.x, abs=0.5)
    assert stock.paper.height - last.y - last.height == pytest.approx(first.y, abs=0.5)


@pytest.mark.parametrize("name", ["avery-l7651", "Avery L7651", "L7651", " l 7651"])
def test_stock_is_found_as_the_packet_spells_it(name):
    assert find_stock(name, None, Style.ARUCO).product == "L7651"


def test_every_name_offered_is_found():
    assert len({find_stock(name, None, Style.ARUCO) for name in STOCK_NAMES}) == len(STOCK_NAMES) - 1


def test_stock_is_offered_by_size_and_paper():
    assert stock_choices()["avery-l7651"] == "A4 labels, 38 × 21 mm (L7651)"


def test_plain_stickers_are_larger_for_qr():
    assert find_stock("plain", None, Style.ARUCO).label == (25, 25)
    assert find_stock("plain", LETTER, Style.QR).label == (38, 38)


def test_labels_bring_their_own_paper():
    assert find_stock("5160", None, Style.ARUCO).paper == LETTER
    with pytest.raises(InputError, match="Letter only"):
        find_stock("5160", A4, Style.ARUCO)
