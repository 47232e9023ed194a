"""Jingle as the rulebook has it, with the turn marker in the box."""

import math
from dataclasses import replace

import pytest

from companion.contracts.table import Piece
from companion.games.jingle import GAME
from companion.games.jingle.rules.moves import Take
from companion.games.jingle.script import players
from companion.games.jingle.table.draft import Begun, Notes
from companion.games.jingle.table.zones import HANDS
from companion.referee.beam import Beam
from companion.simulator.evidence import make_up
from companion.simulator.options import Mess, Options
from companion.simulator.play import play
from tests.companion.games.jingle.tables import (
    Heard,
    draw_turn,
    five,
    into_hand,
    next_cell,
    ordinary,
    shining,
    staged,
    without,
)
from vision.evidence import Carried, Reached, Seated, Stirred

NO_MARKER = frozenset({Mess.NO_MARKER})


@pytest.mark.parametrize("habit", [Mess.HAND_DOWN, Mess.FLASH, Mess.LATE_REFILL])
def test_a_family_habit_is_followed_with_no_reminder(habit):
    heard = Heard(play(GAME, Options(seed=3, players=3, turns=15, mess=NO_MARKER | {habit})))
    assert (heard.errors, [text for text in heard.texts("reminder") if "bubble" not in text]) == ([], [])


def test_a_pause_after_a_whole_turn_hands_it_on():
    def scene(game):
        draw_turn(game, 1)
        game.stage.wait(4)

    assert Heard(staged(scene, mess=NO_MARKER)).view.turn == 2


def test_the_order_of_play_outweighs_an_arm_that_seems_the_neighbour_s():
    timeline = staged(lambda game: [draw_turn(game, seat) for seat in range(1, 7)], players=6, mess=NO_MARKER)
    clues = [replace(c, by=4) if isinstance(c, Reached) and c.by == 3 and c.t > 20 else c for c in make_up(timeline)]
    assert Heard(timeline, clues).errors == []


def keeps_nine(game, first=(1, 2, 3)):
    for seat in first:
        draw_turn(game, seat)
    game.draw(1)
    game.end_turn(1, marked=False)
    game.take(2, ordinary(game))
    game.stage.wait(8)


def test_a_hand_that_stays_too_full_is_a_foul_when_the_next_player_acts():
    assert Heard(staged(keeps_nine, mess=NO_MARKER)).fouls == [(1, "hand-limit")]


def test_a_count_that_rests_on_a_draw_which_was_told_in_doubt_earns_only_a_reminder(monkeypatch):
    def doubting_the_first_round(beam, history, tell=Beam.tell):
        tell(beam, history)
        if history.state.runner(3).hand <= 5:
            beam.note_unsure(history)

    monkeypatch.setattr(Beam, "tell", doubting_the_first_round)
    heard = Heard(staged(keeps_nine, mess=NO_MARKER))
    assert heard.fouls == []
    assert any("count your cards" in text for text in heard.texts("reminder"))


@pytest.mark.parametrize(("guesses", "fouls"), [(0, [(1, "hand-limit")]), (1, [(1, "hand-limit")]), (2, [])])
def test_nine_cards_are_a_foul_unless_two_of_them_were_only_guessed(monkeypatch, guesses, fouls):
    def scene(game):
        game.take(1, ordinary(game))
        game.take(1, ordinary(game))
        game.end_turn(1, marked=False)
        keeps_nine(game, first=(2, 3))

    def guessing(beam, history, tell=Beam.tell):
        tell(beam, history)
        if isinstance(history.move, Take) and 5 < history.state.runner(1).hand <= 5 + guesses:
            beam.guess(history)

    monkeypatch.setattr(Beam, "tell", guessing)
    monkeypatch.setattr(Beam, "look_back", lambda beam, _, look_back=Beam.look_back: look_back(beam, math.inf))
    heard = Heard(staged(scene, mess=NO_MARKER))
    assert heard.fouls == fouls
    assert any("count your cards" in text for text in heard.texts("reminder")) == (not fouls)


def takes_and_runs(game, between):
    game.take(1, ordinary(game))
    game.take(1, ordinary(game))
    between(game)
    cell = next_cell(game, 1)
    game.run(1, cell, five(game, cell))
    game.stage.wait(8)


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("pause", [0, 4])
def test_a_run_after_two_market_cards_is_a_second_action_while_the_stock_lay_in_view(seats, pause):
    timeline = staged(
        lambda game: takes_and_runs(game, lambda _: game.stage.wait(pause)), players=seats, mess=NO_MARKER
    )
    assert Heard(timeline).fouls == [(1, "extra-action")]


def test_five_cards_that_go_straight_to_the_discards_from_a_full_hand_are_no_discard(monkeypatch):
    def scene(game):
        draw_turn(game, 1)
        draw_turn(game, 2)
        takes_and_runs(game, lambda _: None)
        game.end_turn(1, marked=False)
        draw_turn(game, 2)

    monkeypatch.setattr(players, "FLASHES", 1.0)
    monkeypatch.setattr(players, "ONE_BY_ONE", 0.0)
    heard = Heard(staged(scene, players=2, mess=NO_MARKER | {Mess.FLASH}))
    assert (heard.fouls, heard.errors) == ([(1, "extra-action")], [])


def test_a_character_that_follows_them_onto_its_corner_card_is_not_just_being_set_out(monkeypatch):
    def scene(game):
        assert game.state.runner(1).cell is None
        draw_turn(game, 1)
        draw_turn(game, 2)
        bubble = next(card for card in game.market if game.rules.cards.kind(card) == "bubble")
        game.take(1, bubble)
        cell = next_cell(game, 1)
        game.run(1, cell, five(game, cell))
        game.end_turn(1, marked=False)
        game.take(2, ordinary(game))
        game.stage.wait(8)

    monkeypatch.setattr(players, "FLASHES", 1.0)
    monkeypatch.setattr(players, "ONE_BY_ONE", 0.0)
    monkeypatch.setattr(players, "STARTS_ON_CORNER", 0.0)
    assert Heard(staged(scene, players=2, mess=NO_MARKER | {Mess.FLASH})).fouls == [(1, "extra-action")]


def gives_a_bulb(game):
    bulb = next(card for card in game.stock if game.rules.cards.kind(card) == "broken")
    game.hands[2] += into_hand(game, [bulb])
    game.give(2, 1, [bulb])


@pytest.mark.parametrize("action", [lambda game: game.draw(2), gives_a_bulb])
def test_it_is_none_after_a_turn_of_which_nothing_showed_but_that_arms_moved(action):
    def other_turn(game):
        game.end_turn(1, marked=False)
        times.append(game.stage.t)
        action(game)
        game.end_turn(2, marked=False)
        times.append(game.stage.t)

    def meanwhile(clue):
        return times[0] < clue.t < times[1]

    times = []
    timeline = staged(lambda game: takes_and_runs(game, other_turn), players=2, mess=NO_MARKER)
    clues = [c for c in make_up(timeline) if not (isinstance(c, Reached | Stirred | Carried) and meanwhile(c))]
    heard = Heard(timeline, without(clues, lambda clue: meanwhile(clue) and clue.number in range(100, 161)))
    assert (heard.fouls, len(heard.texts("move"))) == ([], 1)


def test_a_market_card_that_was_unread_at_the_start_is_settled_when_it_shows():
    def scene(game):
        unread.extend(game.market[1:3])
        game.stage.wait(8)
        game.take(1, unread[0])

    unread = []
    timeline = staged(scene, mess=NO_MARKER)
    clues = make_up(timeline)
    late = [clue for clue in clues if getattr(clue, "number", None) in unread and clue.t < 1]
    when = timeline.truth[1]["t"] - 5
    clues = sorted((replace(clue, t=when) if clue in late else clue for clue in clues), key=lambda clue: clue.t)
    heard = Heard(timeline, clues)
    assert heard.errors == []
    assert None not in heard.view.market


def test_an_arm_that_seems_the_last_player_s_for_a_whole_turn_accuses_nobody():
    began = []

    def scene(game):
        for seat in (1, 2, 3):
            draw_turn(game, seat)
        for seat in (1, 2):
            began.append(game.stage.t)
            for _ in range(2):
                game.take(seat, ordinary(game))
            while len(game.hands[seat]) > 7:
                game.discard(seat, game.hands[seat][0])
            game.end_turn(seat, marked=False)
        game.stage.wait(8)

    timeline = staged(scene, mess=NO_MARKER)
    clues = [replace(c, by=1) if isinstance(c, Reached) and c.t > began[1] else c for c in make_up(timeline)]
    assert Heard(timeline, clues).errors == []


@pytest.mark.parametrize("seed", [4, 9])
def test_an_arm_that_reaches_across_a_neighbour_is_still_its_owner_s(seed):
    def scene(game):
        for seat in (*game.hands, 1):
            for _ in range(2):
                game.take(seat, ordinary(game))
            while len(game.hands[seat]) > 7:
                game.discard(seat, game.hands[seat][0])
            game.end_turn(seat, marked=False)

    timeline = staged(scene, seed=seed, players=6, mess=NO_MARKER)
    clues = make_up(timeline)
    seats = {seat.number: seat.pose.at for clue in clues if isinstance(clue, Seated) for seat in clue.seats}

    def crossed(clue):
        detours = {
            other: math.dist(seats[clue.by], at) + math.dist(at, clue.at) - math.dist(seats[clue.by], clue.at)
            for other, at in seats.items()
            if other != clue.by
        }
        return next((other for other, detour in detours.items() if detour < 150), clue.by)

    first_turn = next(event["t"] for event in timeline.truth if event["event"] == "take") + 6
    seen = [replace(c, by=crossed(c)) if isinstance(c, Reached) and c.by and c.t > first_turn else c for c in clues]
    assert seen != clues
    assert Heard(timeline, seen).errors == []


def test_a_hand_that_an_unread_bubble_bulb_makes_too_full_is_a_foul():
    bubbles = []

    def scene(game):
        for seat in (1, 2, 3):
            draw_turn(game, seat)
        bubbles.append(next(card for card in game.market if game.rules.cards.kind(card) == "bubble"))
        game.take(1, bubbles[0])
        game.end_turn(1, marked=False)
        game.stage.wait(2)
        draw_turn(game, 2)
        game.stage.wait(8)

    timeline = staged(scene, mess=NO_MARKER)
    assert Heard(timeline, shining(make_up(timeline), lambda clue: clue.number in bubbles)).fouls == [(1, "hand-limit")]


def test_bulbs_that_are_laid_before_one_player_at_one_go_are_one_gift():
    timeline = staged(lambda game: [draw_turn(game, 1), game.stage.wait(4)], mess=NO_MARKER)
    told = Heard(timeline).referee._umpire._beam.told
    first, second = [card for card in sorted(told.rules.cards.playing) if told.rules.cards.kind(card) == "broken"][:2]
    notes = Notes(begun=Begun(2, (first,), before=3))
    offers = told.model.offers(told.state, notes, Piece(HANDS, second), None, 3, False)
    assert [offer.notes.begun.laid for offer in offers if offer.notes.begun and offer.seat == 2] == [(first, second)]


def test_what_the_last_player_left_undone_makes_a_second_action_no_less_likely():
    def chance(*called):
        state = replace(game.state, turn=replace(game.state.turn, called=frozenset(called)))
        offers = GAME.table(game.rules).offers(state, Notes(), Piece(HANDS, 100), None, 2, True)
        return max(offer.prior for offer in offers if not offer.moves)

    played = []
    staged(lambda game: (draw_turn(game, 1), game.draw(2), played.append(game)), mess=NO_MARKER)
    (game,) = played
    assert chance() == chance((1, "hand-limit")) > 10 * chance((2, "market-limit"))


def test_a_turn_is_less_likely_to_have_gone_unseen_while_its_player_s_hand_lay_on_the_table():
    def chance(*resting):
        notes = Notes(resting=frozenset(resting))
        offers = GAME.table(game.rules).offers(game.state, notes, Piece(HANDS, 100), None, 3, False)
        return max(offer.prior for offer in offers if offer.seat == 3 and offer.moves)

    played = []
    staged(lambda game: (draw_turn(game, 1), played.append(game)), mess=NO_MARKER)
    (game,) = played
    assert chance(2) < chance() / 2


def test_a_card_that_may_as_well_be_the_next_player_s_waits_for_what_is_done_next():
    def scene(game):
        draw_turn(game, 1)
        for _ in range(2):
            game.take(2, ordinary(game))
        third.append(game.stage.t)
        game.take(2, ordinary(game), back=True)
        game.end_turn(2, marked=False)
        draw_turn(game, 3)

    third = []
    timeline = staged(scene, mess=NO_MARKER)
    assert Heard(timeline).fouls == [(2, "market-limit")]


def test_a_run_out_of_turn_that_may_as_well_be_in_turn_waits_for_who_plays_next():
    def scene(game):
        draw_turn(game, 1)
        for _ in range(3):
            game.take(2, ordinary(game))
        game.discard(2, game.hands[2][0])
        game.end_turn(2, marked=False)
        cell = next_cell(game, 1)
        game.run(1, cell, five(game, cell))
        game.stage.wait(3)
        for _ in range(2):
            game.take(3, ordinary(game))
        game.stage.wait(8)

    heard = Heard(staged(scene, players=4, mess=NO_MARKER | {Mess.BRISK}))
    assert heard.fouls == [(2, "market-limit"), (1, "out-of-turn")]
