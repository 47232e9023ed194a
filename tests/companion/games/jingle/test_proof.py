"""What it takes to call a foul."""

import math
from dataclasses import replace

import pytest

from companion.games.jingle import GAME
from companion.games.jingle.rules import board, moves
from companion.referee.beam import Beam
from companion.referee.proof import Proof
from companion.referee.story import Deed, Story
from companion.simulator.evidence import make_up
from companion.simulator.options import Mess, Options
from companion.simulator.play import play
from tests.companion.games.jingle.tables import Heard, draw_turn, five, into_hand, ordinary, staged, without
from vision.evidence import Looked, Point, Reached, Rested, square_at


def test_a_full_hand_is_no_foul_while_the_discards_may_lie_unread():
    def scene(game):
        for seat in (1, 2, 3):
            draw_turn(game, seat)
        draw_turn(game, 1)
        bubble = next(card for card in game.market if game.rules.cards.kind(card) == "bubble")
        game.take(2, bubble)
        game.discard(2, game.hands[2][0])
        game.end_turn(2, marked=True)

    timeline = staged(scene)
    discarded = {event["card"] for event in timeline.truth if event["event"] == "discard"}
    heard = Heard(timeline, without(make_up(timeline), lambda clue: clue.number in discarded))
    assert heard.texts("foul") == []
    assert heard.view.turn == 3


def test_a_leap_is_called_though_the_character_lay_hidden():
    def scene(game):
        corner = game.state.runner(1).corner
        game.stage.wait(10)
        far = next(cell for cell in ((1, 1), (1, 2)) if board.steps(cell, corner) > 2)
        leap.append((game.characters[1], game.stage.t))
        game.run(1, far, five(game, far))
        game.end_turn(1, marked=True)

    leap = []
    timeline = staged(scene)
    ((character, t),) = leap
    clues = make_up(timeline)
    hidden = {clue.track for clue in clues if isinstance(clue, Rested) and clue.number == character and clue.t < t}
    clues = [replace(c, tracks=c.tracks - hidden) if isinstance(c, Looked) and c.t > t - 8 else c for c in clues]
    heard = Heard(timeline, clues)
    assert heard.fouls == [(1, "bad-move")]


def test_three_discards_are_no_wrong_pattern_for_the_corner_that_a_character_stands_on():
    def scene(game):
        corner = game.state.runner(1).corner
        game.table.carry(1, game.characters[1], game.table.cell(corner, 1))
        game.stage.wait(3)
        hidden = [card for card in sorted(game.rules.cards.playing) if card not in game.market]
        for card in into_hand(game, [card for card in hidden if game.rules.cards.kind(card) == "red"][:3]):
            game.discard(1, card)
        game.end_turn(1, marked=True)
        game.stage.wait(3)

    assert Heard(staged(scene)).texts("foul") == []


@pytest.mark.parametrize("seed", [1, 6, 12])
def test_setting_out_slowly_and_packing_up_before_anyone_has_won_are_no_fouls(seed):
    heard = Heard(play(GAME, Options(seed=seed, players=2 + seed % 5, turns=4, mess=frozenset({Mess.UNPACK}))))
    assert (heard.score.missed, heard.texts("foul")) == ([], [])
    assert [text for text in heard.texts("reminder") if "pattern" in text] == []


def test_a_draw_that_hardly_anything_speaks_for_leaves_the_count_in_doubt():
    def scene(game):
        for seat in (1, 2, 3):
            draw_turn(game, seat)
        game.stage.wait(3)
        passed_by.append(game.stage.t)
        game.stage.wait(2)
        game.play(moves.GiveBroken(1, 2, 1))  # From hand to hand.
        game.end_turn(1, marked=True)
        for seat in (2, 3, 1, 2):
            draw_turn(game, seat)

    passed_by = []
    timeline = staged(scene)
    clues = make_up(timeline)
    stock = next(clue.pose for clue in clues if isinstance(clue, Rested) and clue.number == GAME.back)
    idle = Reached(passed_by[0], stock.offset(0, 72), 1)
    heard = Heard(timeline, sorted([*clues, idle], key=lambda clue: clue.t))
    assert heard.fouls == []
    assert heard.texts("reminder")[0] == "Player 1, count your cards: a turn ends with 7 at most."


@pytest.mark.parametrize(("arm", "certain"), [(2, True), (1, False)])
def test_a_draw_by_a_stranger_s_arm_leaves_the_count_in_doubt(arm, certain):
    def scene(game):
        draw_turn(game, 1)
        turn.append(game.stage.t)
        draw_turn(game, 2)

    turn = []
    timeline = staged(scene, players=2)
    clues = make_up(timeline)
    dip = next(c for c in clues if isinstance(c, Reached) and c.t > turn[0])
    again = [c for c in clues if isinstance(c, Reached) and c.t > dip.t and math.dist(c.at, dip.at) < 80]
    clues = [replace(c, by=arm) if c is dip else c for c in clues if c not in again]
    runner = Heard(timeline, clues).view.runners[2]
    assert (runner.hand, runner.hand_certain) == (7, certain)


def test_a_character_that_stays_on_the_next_card_has_moved_though_nothing_else_showed():
    def scene(game):
        game.run(1, corner := game.state.runner(1).corner, five(game, corner))
        game.end_turn(1, marked=True)
        game.table.carry(1, game.characters[1], game.table.cell(board.neighbours(corner)[0]))
        game.stage.wait(3)
        draw_turn(game, 2)
        game.stage.wait(10)

    assert len(Heard(staged(scene)).texts("move")) == 2


def test_a_hand_that_fidgets_under_a_leaning_head_lays_no_first_plug():
    def scene(game):
        game.swap(1, (1, 1), (2, 2), None)
        swapped.append(game.stage.t)
        game.stage.wait(2)
        game.end_turn(1, marked=True)
        game.stage.wait(15)

    swapped = []
    timeline = staged(scene)
    clues = make_up(timeline)
    stock = next(clue.pose for clue in clues if isinstance(clue, Rested) and clue.number == GAME.back)
    beside = stock.offset(160, -85)
    head = {square_at(Point(beside.x + x, beside.y + y)) for x in range(-60, 61, 20) for y in range(-60, 61, 20)}
    clues = [replace(clue, hidden=clue.hidden | head) if isinstance(clue, Looked) else clue for clue in clues]
    clues = sorted([Reached(swapped[0] + 0.5, beside, 2, 99), *clues], key=lambda clue: clue.t)
    assert Heard(timeline, clues).fouls == [(1, "swap-no-plug")]


@pytest.mark.parametrize(("proven", "doubted"), [(True, ()), (False, (1, 1))])
def test_a_third_card_whose_foul_went_uncalled_may_have_been_one_put_back(monkeypatch, proven, doubted):
    def scene(game):
        for _ in range(3):
            game.take(1, ordinary(game))
        game.stage.wait(15)

    monkeypatch.setattr(Proof, "proves", lambda *_: proven)
    heard = Heard(staged(scene))
    assert heard.fouls == [(1, "market-limit")] * proven
    assert heard.referee._umpire._beam.best.notes.doubted == doubted


def test_a_leap_from_beneath_another_character_is_called_since_the_hand_fetched_it_there():
    def scene(game):
        for seat in (1, 2):
            game.table.carry(seat, game.characters[seat], game.table.cell((0, 0)))
            game.play(moves.Stand(seat, game.characters[seat], (0, 0), (0, 0)))
            game.stage.wait(3)
        game.run(1, (0, 0), five(game, (0, 0)))
        game.end_turn(1, marked=True)
        for seat in (2, 3):
            draw_turn(game, seat)
        game.run(1, (1, 1), five(game, (1, 1)))
        game.stage.wait(15)

    assert Heard(staged(scene)).fouls == [(1, "bad-move")]


@pytest.mark.parametrize("own_corner", [True, False])
def test_a_character_that_has_lain_off_the_grid_makes_no_leap_from_where_it_last_stood(own_corner):
    def scene(game):
        corner = game.state.runner(1).corner
        far = next(cell for cell in ((1, 2), (1, 1)) if board.steps(cell, corner) == 3)
        game.run(1, far, five(game, far))
        game.end_turn(1, marked=True)
        draw_turn(game, 2)
        aside = corner if own_corner else next(one for one in board.CORNERS if board.steps(one, far) == 2)
        game.table.carry(1, game.characters[1], game.table.beside(aside, 0))
        game.stage.wait(6)
        draw_turn(game, 3)
        game.run(1, aside, five(game, aside))
        game.end_turn(1, marked=True)
        draw_turn(game, 2)

    assert Heard(staged(scene)).fouls == [(1, "bad-move")]


def test_a_plug_is_not_called_as_missing_if_it_was_due_while_the_referee_was_shaken(monkeypatch):
    def scene(game):
        for seat in (1, 2, 3):
            draw_turn(game, seat)
        game.swap(1, (1, 1), (2, 2), None)
        swapped.append(game.stage.t)
        game.stage.wait(5)
        game.discard(1, game.hands[1][0])
        game.end_turn(1, marked=True)
        draw_turn(game, 2)

    swapped = []
    timeline = staged(scene)
    assert Heard(timeline).fouls == [(1, "swap-no-plug")]
    monkeypatch.setattr(Beam, "_note_setback", lambda beam, _: setattr(beam, "shaken", swapped[0] - 2))
    assert Heard(timeline).fouls == []


@pytest.mark.parametrize(("steps_on", "fouls"), [(False, [(2, "hand-limit")]), (True, [])])
def test_a_hand_is_not_called_too_full_after_what_may_have_been_a_first_move(steps_on, fouls):
    def scene(game):
        runner = game.state.runner(2)
        assert runner.cell is None
        for seat in (1, 2, 3):
            draw_turn(game, seat)
        if steps_on:
            game.table.carry(2, game.characters[2], game.table.cell(runner.corner, 1))
            game.stage.wait(3)
        draw_turn(game, 1)
        for _ in range(2):
            game.take(2, ordinary(game))
        game.end_turn(2, marked=True)
        draw_turn(game, 3)

    assert Heard(staged(scene, seed=4)).fouls == fouls


def test_a_story_that_told_an_earlier_turn_s_end_otherwise_is_no_rival_of_this_one_s():
    umpire = Heard(staged(lambda game: draw_turn(game, 1))).referee._umpire
    beam, start = umpire._beam, umpire._beam.told

    def story(cost, *made):
        return Story(start.after(made), {}, cost, deeds=tuple(Deed(10.0 * at, 10.0 * at) for at in range(len(made))))

    earlier, draw, ends = (moves.Draw(2), moves.Pass()), moves.Draw(3), moves.Pass()
    best, unfinished = story(0, *earlier, draw, ends), story(1, *earlier, draw)
    beam.stories = [best, story(1, moves.Draw(2), moves.TurnOver(), draw, ends), unfinished]
    beam.tell(unfinished.history)
    assert umpire._proof.rivals(*best.history.claims) == [unfinished]
