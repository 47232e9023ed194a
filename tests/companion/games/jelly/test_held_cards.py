"""Cards that stop on their way, or that the referee finds in a hand before it knows where they went."""

from companion.contracts.table import Piece
from companion.games.jelly.table.zones import zone
from companion.referee.carries import NEVER_HELD, Fate, lodging
from companion.referee.grips import Grip
from companion.referee.story import Deed
from companion.referee.transit import Loose
from companion.referee.visits import Opening
from tests.companion.games.jelly.positions import GREEN, LIME, RED, YELLOW
from tests.companion.games.jelly.scenes import to_anns_turn
from tests.companion.referee.staging import BARE_BACK, UNREAD, slot
from vision.evidence import Reached


def test_a_card_that_is_shown_and_tucked_in_next_door_by_one_visit_lies_under_the_cover(table):
    to_anns_turn(table)
    shown, pile = slot(1, -1), slot(1, 0)
    table.draw(1, RED[2], shown)
    table.take(1, shown, hand=50, seconds=0)
    table.piles[pile].insert(-1, RED[2])
    table.wait(0.25)
    table._tell(Reached(table.t, pile.at, 1, 50))
    table.wait(4)
    story = table.referee._umpire._beam.best
    assert not story.loose
    assert [RED[0], RED[1], RED[2], None] in ([piece.number for piece in heap] for heap in story.heaps.values())


def three_reds_for_ann(table):
    """It is her turn to steal, and Cy has the last red."""
    table.carry(2, slot(3, 0), slot(2, 1))
    table.cover(2, slot(2, 0))
    table.draw(3, RED[3], slot(3, 0))
    table.carry(3, slot(1, 1), slot(3, 1))
    table.cover(3, slot(3, 1))
    table.draw(1, RED[2], slot(1, 0), under=True, read=RED[2])
    table.news()


def test_a_last_card_that_is_only_shown_beside_its_pile_brings_no_cheer(table):
    three_reds_for_ann(table)
    table.carry(1, slot(3, 0), slot(1, 1))
    table.carry(1, slot(1, 1), slot(3, 0))
    assert table.news(wait=10) == []


def test_a_last_card_that_is_left_beside_its_pile_is_cheered(table):
    three_reds_for_ann(table)
    table.carry(1, slot(3, 0), slot(1, 1))
    assert ("set", 1, "red") in table.news(wait=6)


def test_a_held_card_is_out_of_order_only_if_it_was_down_before_the_last_move_began(table):
    table.take(2, slot(3, 0), hand=50)
    table.visit(2, slot(1, 0), hand=50)
    down = table.t
    table.wait(3)
    moment, story = table.referee._umpire._decoder._moment(), table.referee._umpire._beam.best.spend(0.0)
    source, pile = (moment.places.at(pose.at) for pose in (slot(3, 0), slot(1, 0)))
    card = (Piece(zone(3, "yellow"), YELLOW[0], True),)
    grip = Grip(Loose(card, Opening(0.0, down - 1, down - 1), 0.0, NEVER_HELD, source), card, ())

    def route(last_picked):
        story.used, story.last = (), Deed(last_picked, last_picked)
        return moment.route(story, grip, pile, shows=False)

    assert not route(down - 0.5).overtaken
    assert route(down + 2).cost > route(down - 0.5).cost + 2


def test_a_pile_that_shows_sideways_at_last_was_laid_so_though_a_cover_may_be_in_the_same_hand(table):
    aside = slot(2, -2, turn=90)
    table.carry(2, slot(3, 0), slot(2, 1))
    table.hidden |= {aside, slot(2, 1)}
    table.cover(2, slot(2, 1))
    table.carry(2, slot(2, 0), aside)
    table.hidden.remove(aside)
    table.wait(3)
    table.hidden.clear()
    assert table.fouls() == [(2, "false-set")]


def test_a_card_that_lay_in_plain_view_for_long_was_not_just_on_its_way(table):
    three_reds_for_ann(table)
    table.carry(1, slot(3, 0), slot(1, 0), under=True, read=RED[3])
    table.carry(1, slot(1, 0), slot(3, 2), GREEN[0])
    table.carry(1, slot(1, 0), slot(1, -2, turn=90), count=4)
    table.carry(1, slot(3, 2), slot(1, 0))
    assert table.fouls() == [(1, "extra-steal")]


def test_a_face_that_passes_for_a_back_does_not_keep_its_cover_on_the_pile(table):
    three_reds_for_ann(table)
    table.carry(1, slot(3, 0), slot(1, 0), under=True, read=RED[3])
    table.piles[slot(1, 0)][-2] = BARE_BACK
    table.news()
    table.carry(1, slot(1, 0), slot(3, 2), GREEN[0])
    assert table.news(wait=10) == [("reveal", 1, 3, GREEN[0])]


def test_a_pile_is_not_put_back_on_another_card_that_has_taken_its_place(table):
    table.carry(2, slot(3, 0), slot(2, 1))
    table.cover(2, slot(2, 0))
    table.draw(3, UNREAD, slot(3, 0))
    moment, story = table.referee._umpire._decoder._moment(), table.referee._umpire._beam.best
    place = moment.places.at(slot(3, 0).at)
    pile = story.at(place)
    grip = Grip(Loose(pile, Opening(0.0, table.t, table.t), origin=place), pile, ())

    def putting_back(on):
        lifted = story.spend(0.0)
        lifted.lay(place, on)
        return lodging(moment, lifted, grip, Fate(0.0, pile), place)[0]

    assert putting_back((Piece(zone(3, "lime"), LIME[0], True),)) > putting_back(()) + 5
