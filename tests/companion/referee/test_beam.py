"""When the best story cannot be trusted."""

from collections import Counter

from companion.referee.beam import Beam
from tests.companion.games.jelly.positions import RED
from tests.companion.games.jelly.scenes import opened
from tests.companion.referee.staging import MIDDLE, UNREAD, slot


def imagine_a_card(table, column):
    table.piles[slot(3, column, down=-100)] = [UNREAD]
    table.wait(0.25)
    table.piles[slot(3, column, down=-100)] = []


def test_a_foul_goes_uncalled_just_after_things_that_no_story_explains_and_not_for_long():
    def steal_protected(after):
        table = opened()
        for column in (-1, 1, 2):
            imagine_a_card(table, column)
        table.wait(after)
        table.carry(2, slot(1, 0), slot(2, 1), RED[1], beneath=True)
        return table.fouls()

    assert (steal_protected(after=0.25), steal_protected(after=15)) == ([], [(2, "steal-protected")])


def test_two_slips_of_the_camera_at_once_mute_no_foul():
    table = opened()
    for column in (-1, 1):
        imagine_a_card(table, column)
    table.wait(0.25)
    table.carry(2, slot(1, 0), slot(2, 1), RED[1], beneath=True)
    assert table.fouls() == [(2, "steal-protected")]


def test_odd_things_that_are_far_apart_mute_no_foul():
    table = opened()
    for column in (-1, 1):
        table.wait(15)
        imagine_a_card(table, column)
    table.wait(0.25)
    table.carry(2, slot(1, 0), slot(2, 1), RED[1], beneath=True)
    assert table.fouls() == [(2, "steal-protected")]


def test_a_step_is_not_called_as_missed_that_was_due_while_things_happened_that_no_story_explains():
    def leaves_out_the_cover(oddities):
        table = opened()
        table.carry(2, slot(3, 0), slot(2, 1))
        for column in oddities:
            imagine_a_card(table, column)
        table.wait(15)
        table.draw(3, RED[2], slot(3, 0))
        return table.fouls()

    assert (leaves_out_the_cover((-1, 1, 2)), leaves_out_the_cover(())) == ([], [(2, "missed-step")])


def test_a_foul_that_follows_from_one_which_could_not_be_proven_goes_uncalled_too(monkeypatch):
    def steals_again_and_covers_nothing(unthought):
        table = opened()
        table.carry(2, slot(3, 0), slot(2, 1))
        monkeypatch.setattr(Beam, "unthought", lambda *_: unthought)
        table.carry(2, slot(1, 1), slot(2, 2))
        table.wait(6)
        monkeypatch.setattr(Beam, "unthought", lambda *_: 10.0)
        table.draw(3, RED[2], slot(3, 0))
        return table.fouls()

    assert (steals_again_and_covers_nothing(10.0), steals_again_and_covers_nothing(5.0)) == (
        [(2, "extra-steal"), (2, "missed-step")],
        [],
    )


def test_two_names_for_a_foul_both_outlive_the_search_for_a_move_that_went_unseen():
    table = opened()
    table.carry(2, slot(3, 0), slot(2, 1))
    table.cover(2, slot(2, 0))
    table.cover(2, slot(2, 0), under=True)
    table.carry(2, slot(2, 0), MIDDLE, beneath=True, under=True)
    table.draw(3, RED[2], slot(3, 0))
    table.carry(3, slot(1, 1), slot(3, 1))
    cover = table.take(3, MIDDLE, seen=False)
    table.draw(1, RED[3], slot(1, 0), under=True, read=RED[3])
    table.lay(3, slot(3, 1), *cover)
    assert table.fouls() == []


def test_the_rivals_of_a_foul_have_room_of_their_own(monkeypatch):
    def rivals(width):
        monkeypatch.setattr("companion.referee.beam.WIDTH", width)
        table = opened()
        table.carry(2, slot(3, 0), slot(2, 1))
        table.lay(2, slot(2, 2), *table.take(2, slot(1, 1), seen=False), seen=False, seconds=0.25)
        beam = table.referee._umpire._beam
        assert beam.fouls(beam.best)
        return Counter(beam.verdicts(story) for story in beam.stories if story.adrift is None)[frozenset()]

    assert rivals(width=1) > 1
