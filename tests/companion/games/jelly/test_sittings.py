"""How a Jelly game begins and ends, and how the referee finds its way back into one."""

from companion.session import commands
from tests.companion.games.jelly.positions import BACK, GREEN, LIME, ORANGE, RED, TEAL, YELLOW
from tests.companion.games.jelly.scenes import JellyScene, opened
from tests.companion.referee.staging import EITHER_SIDE, MIDDLE, UNREAD, Scene, slot
from vision.evidence import Point, Pose

ABOUT = {Pose(Point(x, y), angle, 20): [card] for card, (x, y, angle) in zip(
    (RED[0], LIME[0], TEAL[0], GREEN[0], ORANGE[0]),
    ((-200, 150, 35), (210, 120, 130), (-300, -150, 250), (150, -160, 70), (10, 190, 320)),
    strict=True,
)}  # fmt: skip


def test_cards_that_lie_about_and_are_gathered_start_no_game():
    table = JellyScene(ABOUT)
    table.wait(30)
    for place, (card,) in ABOUT.items():
        table.carry(1, place, MIDDLE, BACK, read=card)
    assert table.news(wait=30) == []
    for seat, card in ((1, RED[0]), (2, RED[1]), (3, LIME[0])):
        table.draw(1, card, slot(seat, 0))
    assert [event[0] for event in table.news()] == ["start", "deal", "deal", "deal"]


def test_sorting_the_deck_starts_no_game():
    table = JellyScene()
    for card in (RED[0], LIME[0], RED[1], TEAL[0], LIME[1], GREEN[0], RED[2], TEAL[1]):
        table.draw(1, card, slot(1, (card - 20) // 8 - 2))
    assert [event for event in table.news(wait=30) if event[0] != "reminder"] == []


def test_spare_back_stickers_in_view_are_no_covers():
    table = opened(lying={Pose(Point(450 + 27 * at, 250), 0, 20): [BACK] for at in range(4)})
    assert table.piles_of(1) == {"red": (2, True), "lime": (1, False)}


def test_a_game_that_is_swept_together_accuses_nobody_and_a_new_deal_is_a_second_game(table):
    for place in (slot(2, 0), slot(3, 0), slot(1, 1), slot(1, 0)):
        table.carry(1, place, MIDDLE, BACK, count=len(table.piles[place]))
    assert table.fouls(wait=20) == []
    for seat, card in ((1, LIME[0]), (2, RED[1]), (3, GREEN[0])):
        table.draw(1, card, slot(seat, 0))
    assert [event[0] for event in table.news()] == ["end", "start", "deal", "deal", "deal"]


def test_a_foul_is_called_after_a_long_think(table):
    table.wait(30)
    table.carry(3, slot(3, 0), slot(3, 2, turn=90))
    assert table.fouls() == [(3, "false-set")]


def test_a_card_that_was_dealt_before_we_looked_need_not_be_read():
    table = JellyScene({slot(1, 0): [UNREAD], slot(2, 0): [RED[0]], slot(3, 0): [LIME[0]]})
    table.draw(1, TEAL[0], slot(1, 1))
    table.carry(1, slot(2, 0), slot(1, 2))
    said = table.news(wait=10)
    assert ("deal", 1, None) in said
    assert said[-2:] == [("draw", 1, TEAL[0]), ("steal", 1, RED[0], 2)]


def test_what_only_looks_like_a_dealt_card_is_none_once_the_deal_comes():
    table = JellyScene({slot(1, -1): [UNREAD]})
    deals = [(1, RED[0]), (2, RED[1]), (3, LIME[0])]
    for seat, card in deals:
        table.draw(1, card, slot(seat, 0))
    assert table.news(wait=10)[1:] == [("deal", *deal) for deal in deals]


def test_a_game_found_under_way_begins_with_the_next_move():
    lying = {slot(1, 0): [BACK], slot(2, 2, turn=90): [RED[0]], slot(3, 0): [LIME[0]], slot(2, 0): [TEAL[0]]}
    table = JellyScene(lying)
    table.draw(2, GREEN[0], slot(2, 1))
    table.carry(2, slot(3, 0), slot(2, -1))
    assert [event[0] for event in table.news()] == ["start", "note", "draw", "steal"]
    assert table.view.scores == {1: 0, 2: 1, 3: 0}


def test_after_a_black_out_the_table_is_taken_as_it_lies_with_no_foul(table):
    table.black_out(20)
    table.piles |= {slot(1, 1): [], slot(3, 1): [LIME[0]], slot(3, -1): [ORANGE[0]], slot(2, 0): [TEAL[0], BACK]}
    table.piles |= {slot(2, 1): [GREEN[0]], slot(3, 0): [YELLOW[0], BACK], slot(1, 2): [TEAL[1]]}
    assert table.fouls() == []
    assert table.piles_of(1) == {"red": (2, True), "teal": (1, False)}
    assert table.piles_of(3) == {"yellow": (1, True), "lime": (1, False), "orange": (1, False)}


def test_a_pile_that_grew_in_a_black_out_may_be_a_set_with_more_cards_than_showed(table):
    table.black_out(20)
    table.piles |= {slot(3, 0): list(YELLOW[:4]), slot(2, 1): [GREEN[0]], slot(3, 1): [ORANGE[0]], slot(1, 1): []}
    table.wait(20)
    table.draw(2, GREEN[1], slot(2, 1))
    table.carry(2, slot(3, 1), slot(2, 2))
    table.cover(2, slot(2, 2))
    table.draw(3, TEAL[1], slot(3, 1))
    table.carry(3, slot(3, 0), slot(3, 2, turn=90), count=4)
    said = table.news(wait=15)
    assert ("set", 3, "yellow") in said
    assert [event for event in said if event[0] == "foul"] == []


def test_a_card_that_vanished_in_a_black_out_is_under_the_cover_on_its_character(table):
    table.carry(2, slot(3, 0), slot(2, 1))
    table.cover(2, slot(2, 0))
    table.draw(3, RED[2], slot(3, 0))
    table.black_out(20)
    table.piles[slot(3, 0)] = []
    table.wait(20)
    assert (table.piles_of(1)["red"], table.piles_of(3)) == ((3, True), {})


def test_a_wrong_guess_is_revised_when_the_table_shows_otherwise(table):
    table.hidden |= {slot(2, 0), slot(2, 1)}
    table.carry(2, slot(3, 0), slot(2, 1))
    table.cover(2, slot(2, 1), seen=(True, False))
    table.visit(2, slot(2, 0))
    table.draw(3, ORANGE[0], slot(3, 0))
    assert ("cover", 2, "teal") in table.news(wait=15)
    table.hidden.clear()
    assert table.news(wait=5) == [("retract",), ("cover", 2, "yellow")]
    assert table.piles_of(2) == {"teal": (1, False), "yellow": (1, True)}


def test_play_goes_on_from_a_move_that_was_typed(table):
    table.hidden |= {slot(3, 0), slot(2, 1)}
    table.piles |= {slot(3, 0): [], slot(2, 1): [YELLOW[0]]}
    steal = next(choice.move for choice in table.session.snapshot().choices() if "yellow from Cy" in choice.text)
    table.press(commands.Enter(steal))
    table.hidden.clear()
    table.cover(2, slot(2, 1))
    assert table.news(wait=15) == [("steal", 2, YELLOW[0], 3), ("cover", 2, "yellow")]


def test_a_stray_undo_of_a_card_that_still_lies_there_is_asked_about(table):
    table.press(commands.Undo())
    assert table.news(wait=10) == [("retract",), ("question",)]
    table.press(commands.Reply(0))
    table.carry(2, slot(3, 0), slot(2, 1))
    assert table.news() == [("draw", 2, TEAL[0]), ("steal", 2, YELLOW[0], 3)]


def test_an_undone_card_that_goes_back_is_not_asked_about(table):
    table.press(commands.Undo())
    table.carry(2, slot(2, 0), MIDDLE, BACK)
    assert table.news(wait=15) == [("retract",)]


def test_piles_of_mixed_characters_show_that_the_game_is_lost(table):
    assert not table.referee.lost
    for turn, card in enumerate((GREEN[0], ORANGE[0], RED[4], LIME[3], TEAL[4], YELLOW[5])):
        table.draw(turn % 3 + 1, card, (slot(2, 0), slot(3, 0), slot(1, 1))[turn % 3])
    assert table.referee.lost


def test_a_draw_that_was_undone_by_a_slip_counts_again_when_play_goes_on(table):
    table.press(commands.Undo())
    table.news(wait=0)
    table.carry(2, slot(3, 0), slot(2, 1))
    table.cover(2, slot(2, 0))
    said = table.news()
    assert [event[0] for event in said if event[0] != "question"] == ["draw", "steal", "cover"]
    assert table.piles_of(2) == {"teal": (1, True), "yellow": (1, False)}


def test_many_moves_in_a_long_black_out_are_not_guessed_at(table):
    table.black_out(40)
    table.piles |= {slot(1, -1): [GREEN[0]], slot(2, 1): [ORANGE[0]], slot(3, 1): [BACK], slot(3, -1): [TEAL[1]]}
    table.piles[slot(2, 0)].append(BACK)
    assert {event[0] for event in table.news(wait=20)} <= {"note", "question"}
    assert table.piles_of(2) == {"teal": (1, True), "orange": (1, False)}


def test_a_game_goes_on_while_most_of_its_cards_are_moved_in_one_pile():
    table = JellyScene()
    for seat, card in ((1, RED[0]), (2, RED[1]), (3, YELLOW[0]), (1, RED[2])):
        table.draw(1, card, slot(seat, 0))
    table.carry(1, slot(2, 0), slot(1, 0))
    table.cover(1, slot(1, 0))
    table.news()
    pile = table.take(1, slot(1, 0), count=4)
    table.wait(1.5)
    table.lay(1, slot(1, 2), *pile)
    table.draw(2, TEAL[0], slot(2, 0))
    assert table.news() == [("draw", 2, TEAL[0])]


def test_a_game_begins_before_its_bare_back_is_known_for_one():
    table = JellyScene(back=EITHER_SIDE)
    for seat, card in ((1, RED[0]), (2, RED[1]), (3, YELLOW[0])):
        table.draw(1, card, slot(seat, 0))
    table.draw(1, LIME[0], slot(1, 1))
    assert table.news()[1:] == [("deal", 1, RED[0]), ("deal", 2, RED[1]), ("deal", 3, YELLOW[0]), ("draw", 1, LIME[0])]


def test_a_face_that_was_last_seen_where_the_draw_pile_is_then_laid_does_not_lie_on_it():
    beside = Pose(MIDDLE.offset(0, 30), MIDDLE.angle, 20)
    table = Scene({beside: [GREEN[0]]})
    table.hidden.add(beside)
    table.wait(10)
    table.lay(1, MIDDLE, *[BACK] * 80)
    table.wait(2)
    for seat, card in ((1, RED[0]), (2, RED[1]), (3, YELLOW[0])):
        table.carry(1, MIDDLE, slot(seat, 0), card)
    table.carry(1, MIDDLE, slot(1, 1), LIME[0])
    assert [event[0] for event in table.news()] == ["start", "deal", "deal", "deal", "draw"]
