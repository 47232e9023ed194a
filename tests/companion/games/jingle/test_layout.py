"""Finding the grid and the market."""

import cmath
import math
from random import Random

import pytest

from companion.contracts.table import Found
from companion.games.jingle.rules.board import CELLS
from companion.games.jingle.table.layout import grid, shops


def laid(angle, cells=CELLS, pitch=(70, 95)):
    rng, turn = Random(angle), cmath.rect(1, math.radians(angle))
    return {
        (row, column): Found(
            1,
            at=turn * complex(column * pitch[0] + rng.uniform(-7, 7), row * pitch[1] + rng.uniform(-7, 7)) - 300,
            angle=angle + rng.uniform(-8, 8) + rng.choice((0, 180)),
        )
        for row, column in cells
    }


@pytest.mark.parametrize("pitch", [(68, 92), (110, 125)])
@pytest.mark.parametrize("angle", [0, 30, 45, 90, 137, 180, 271])
def test_a_crooked_grid_is_found_any_way_round(angle, pitch):
    cards = laid(angle, pitch=pitch)
    turnings = grid(list(cards.values())).lattice.turnings()
    assert list(cards) in [[lattice.cell(card.at) for card in cards.values()] for lattice in turnings]


def test_hidden_corners_and_spare_patterns_make_no_difference():
    cards = laid(20, [cell for cell in CELLS if cell not in ((0, 0), (3, 3), (0, 3))] + [(1, 7), (2, 7)])
    lattice = grid(list(cards.values())).lattice
    assert sum(lattice.cell(card.at) is not None for card in cards.values()) == 13


def test_all_eighteen_patterns_laid_out_are_no_grid():
    shape = grid(list(laid(0, [(row, column) for row in range(3) for column in range(6)]).values()))
    assert (shape.rows, shape.columns, shape.lattice) == (3, 6, None)


def test_a_market_with_unread_and_hidden_cards_has_five_slots_and_a_resting_hand_is_no_stock():
    market = [Found(1, (100,), at=0j), Found(1, unread=True, at=75 + 0j), Found(1, (101,), at=300 + 0j)]
    stock, hand = Found(1, back=True, at=100 - 110j, from_seat=400), Found(1, back=True, at=300j, from_seat=90)
    ((found, slots, discards),) = shops([hand, stock, *market], frozenset({100, 101}))
    assert (found, discards) == (stock, None)
    assert [round(at.real) for at, _ in slots] == [0, 75, 150, 225, 300]


def test_the_stock_may_pass_for_a_face_and_a_market_card_for_a_back():
    market = [Found(1, (100 + index,), at=75j * index) for index in (0, 1, 3, 4)]
    mistaken, stock = Found(1, back=True, at=150j), Found(1, unread=True, at=120 + 75j)
    *_, other = shops([*market, mistaken, stock], frozenset(range(100, 105)))
    assert (other.stock, other.slots[2][1]) == (stock, mistaken)


def test_a_market_card_that_is_not_seen_may_lie_at_either_end():
    market = [Found(1, (100 + index,), at=75.0 * index + 0j) for index in range(4)]
    ends = {round(at.real) for shop in shops(market, frozenset(range(100, 104))) for at, one in shop.slots if not one}
    assert ends == {-75, 300}


def test_the_only_back_may_be_a_hand_if_it_lies_far_from_the_market():
    market = [Found(1, (100 + index,), at=75.0 * index + 0j) for index in range(5)]
    hand = Found(1, back=True, at=400j, from_seat=230)
    assert [shop.stock for shop in shops([hand, *market], frozenset(range(100, 105)))] == [hand, None]
