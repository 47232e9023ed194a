import pytest

from tests.companion.games.jelly.positions import BACK, LIME, RED, STOCK, TEAL, YELLOW, Table, slot


@pytest.fixture
def table():
    """Ann has red under a cover and lime; Bo has drawn teal and is to steal; Cy has yellow."""
    table = Table()
    for seat, card in ((1, RED[0]), (2, RED[1]), (3, YELLOW[0])):
        table.carry(1, card, STOCK, slot(seat, 0))
    table.carry(1, LIME[0], STOCK, slot(1, 1))
    table.carry(1, RED[1], slot(2, 0), slot(1, 0))
    table.carry(1, BACK, STOCK, slot(1, 0))
    table.carry(2, TEAL[0], STOCK, slot(2, 0))
    assert table.news(wait=0) == [
        ("start", 1, "jelly-fish-toast-jam", [1, 2, 3]),
        *(("deal", 1, RED[0]), ("deal", 2, RED[1]), ("deal", 3, YELLOW[0])),
        *(("draw", 1, LIME[0]), ("steal", 1, RED[1], 2), ("cover", 1, "red"), ("draw", 2, TEAL[0])),
    ]
    return table
