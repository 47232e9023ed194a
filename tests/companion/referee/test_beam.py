"""When the best story cannot be trusted."""

from tests.companion.games.jelly.positions import RED
from tests.companion.games.jelly.scenes import opened
from tests.companion.referee.staging import UNREAD, slot


def test_a_foul_goes_uncalled_just_after_things_that_no_story_explains_and_not_for_long():
    def steal_protected(after):
        table = opened()
        for column in (-1, 1, 2):
            table.piles[slot(3, column, down=-100)] = [UNREAD]
            table.wait(0.25)
            table.piles[slot(3, column, down=-100)] = []
        table.wait(after)
        table.carry(2, slot(1, 0), slot(2, 1), RED[1], beneath=True)
        return table.fouls()

    assert (steal_protected(after=0.25), steal_protected(after=15)) == ([], [(2, "steal-protected")])


def test_odd_things_that_are_far_apart_mute_no_foul():
    table = opened()
    for column in (-1, 1):
        table.wait(15)
        table.piles[slot(3, column, down=-100)] = [UNREAD]
        table.wait(0.25)
        table.piles[slot(3, column, down=-100)] = []
    table.wait(0.25)
    table.carry(2, slot(1, 0), slot(2, 1), RED[1], beneath=True)
    assert table.fouls() == [(2, "steal-protected")]


def test_a_step_is_not_called_as_missed_that_was_due_while_things_happened_that_no_story_explains():
    def leaves_out_the_cover(oddities):
        table = opened()
        table.carry(2, slot(3, 0), slot(2, 1))
        for column in oddities:
            table.piles[slot(3, column, down=-100)] = [UNREAD]
            table.wait(0.25)
            table.piles[slot(3, column, down=-100)] = []
        table.wait(15)
        table.draw(3, RED[2], slot(3, 0))
        return table.fouls()

    assert (leaves_out_the_cover((-1, 1, 2)), leaves_out_the_cover(())) == ([], [(2, "missed-step")])
