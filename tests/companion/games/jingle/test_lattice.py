"""Finding the grid."""

from random import Random

import pytest

from companion.games.jingle.reading.lattice import fit
from companion.games.jingle.rules.board import CELLS
from vision.evidence import Point, Pose


def laid(angle, cells=CELLS, pitch=(70, 95)):
    rng, corner = Random(angle), Pose(Point(-300, 120), angle, 20)
    return {
        (row, column): Pose(
            corner.offset(column * pitch[0] + rng.uniform(-7, 7), row * pitch[1] + rng.uniform(-7, 7)),
            angle + rng.uniform(-8, 8) + rng.choice((0, 180)),
            20,
        )
        for row, column in cells
    }


@pytest.mark.parametrize("pitch", [(68, 92), (110, 125)])
@pytest.mark.parametrize("angle", [0, 30, 45, 90, 137, 180, 271])
def test_a_crooked_grid_is_found_any_way_round(angle, pitch):
    cards = laid(angle, pitch=pitch)
    lattice = max(fit(list(cards.values())).lattice.turnings(), key=lambda lattice: lattice.facing(angle))
    assert [lattice.cell(card.at) for card in cards.values()] == list(cards)


def test_hidden_corners_and_spare_patterns_make_no_difference():
    cards = laid(20, [cell for cell in CELLS if cell not in ((0, 0), (3, 3), (0, 3))] + [(1, 7), (2, 7)])
    lattice = fit(list(cards.values())).lattice
    assert sum(lattice.cell(card.at) is not None for card in cards.values()) == 13


def test_all_eighteen_patterns_laid_out_are_no_grid():
    shape = fit(list(laid(0, [(row, column) for row in range(3) for column in range(6)]).values()))
    assert (shape.rows, shape.columns, shape.lattice) == (3, 6, None)
