"""A Jelly table to stage scenes on."""

from tests.companion.games.jelly.positions import BACK, LIME, RED, TEAL, YELLOW
from tests.companion.referee.staging import MIDDLE, Scene, slot


class JellyScene(Scene):
    def __init__(self, lying=(), back=BACK, **settings):
        self.back = back
        super().__init__({MIDDLE: [back] * 80, **dict(lying)}, **settings)

    def draw(self, seat, card, to, **how):
        self.carry(seat, MIDDLE, to, card, **how)

    def cover(self, seat, to, **how):
        self.carry(seat, MIDDLE, to, **how)

    def piles_of(self, seat):
        return {pile.kind: (pile.count, pile.covered) for pile in self.view.piles[seat]}


def opened(**settings):
    """Ann has two reds under a cover, and lime; Bo has drawn teal and is to steal; Cy has yellow."""
    table = JellyScene(**settings)
    for seat, card in ((1, RED[0]), (2, RED[1]), (3, YELLOW[0])):
        table.draw(1, card, slot(seat, 0))
    table.draw(1, LIME[0], slot(1, 1))
    table.carry(1, slot(2, 0), slot(1, 0))
    table.cover(1, slot(1, 0))
    table.draw(2, TEAL[0], slot(2, 0))
    start, *moves = table.news(wait=0)
    assert start[:4] == ("start", 1, "jelly-fish-toast-jam", [1, 2, 3])
    assert moves == [
        *(("deal", 1, RED[0]), ("deal", 2, RED[1]), ("deal", 3, YELLOW[0])),
        *(("draw", 1, LIME[0]), ("steal", 1, RED[1], 2), ("cover", 1, "red"), ("draw", 2, TEAL[0])),
    ]
    return table


def to_anns_turn(table):
    """Bo takes the yellow and covers teal. Cy draws orange, takes the lime and covers orange."""
    table.carry(2, slot(3, 0), slot(2, 1))
    table.cover(2, slot(2, 0))
    table.draw(3, 28, slot(3, 0))
    table.carry(3, slot(1, 1), slot(3, 1))
    table.cover(3, slot(3, 0))
    assert len(table.news(wait=0)) == 5
