"""Families differ in how they handle the cards. The simulator's players have one way; these are others."""

from dataclasses import replace

import pytest

from companion.contracts.rulebook import SetTurn
from companion.games.jingle.rules import moves
from companion.games.jingle.rules.rulebook import JingleRules
from companion.referee.calls import Played
from companion.referee.referee import Referee
from companion.registry import all_games
from companion.simulator.evidence import make_up
from companion.simulator.timeline import Placement
from markers.numbers import TURN_MARKER
from tests.companion.games.jingle.tables import Heard, draw_turn, five, next_cell, ordinary, plug, staged


def moves_first(game):
    cell = next_cell(game, 1)
    cards = five(game, cell)
    game.table.carry(1, game.characters[1], game.table.cell(cell))
    game.table.show(1, cards, before=1)
    game.play(moves.Run(1, cell, tuple(cards)))
    game.stage.show()
    game.table.carry(1, cards, game.table.discards)


def plays_onto_the_discards(game):
    cell = next_cell(game, 1)
    cards = five(game, cell)
    for card in cards:
        game.table.carry(1, card, game.table.discards)
        game.stage.beat()
    game.table.carry(1, game.characters[1], game.table.cell(cell))
    game.play(moves.Run(1, cell, tuple(cards)))


def sweeps_last(game):
    cell = next_cell(game, 1)
    cards = five(game, cell)
    game.table.show(1, cards, before=1)
    game.stage.wait(15)
    game.table.carry(1, game.characters[1], game.table.cell(cell))
    game.play(moves.Run(1, cell, tuple(cards)))
    game.stage.wait(2)
    for card in cards:
        game.table.carry(1, card, game.table.discards)
        game.stage.beat()


def plugs_after_the_swap(game):
    game.swap(1, (1, 1), (2, 2), None)
    game.table.carry(1, plug(game), game.table.discards)
    game.play(moves.Plug(1))


def shows_the_plug_and_thinks(game):
    card = plug(game)
    game.table.show(1, [card], before=1)
    game.play(moves.Plug(1))
    game.stage.wait(20)
    game.swap(1, (1, 1), (2, 2), None)
    game.table.carry(1, card, game.table.discards)


def discards_the_plug_and_thinks(game):
    game.table.carry(1, plug(game), game.table.discards)
    game.play(moves.Plug(1))
    game.stage.wait(20)
    game.swap(1, (1, 1), (2, 2), None)


def draws_both_at_once(game):
    game.table.carry(1, [game.stock.pop(), game.stock.pop()][::-1], None)
    game.play(moves.Draw(1))


def takes_both_before_refilling(game):
    slots = [slot for slot, card in enumerate(game.market) if game.rules.cards.kind(card) != "bubble"][:2]
    for slot in slots:
        game.table.carry(1, game.market[slot], None)
        game.play(moves.Take(1, game.market[slot]))
    for slot in slots:
        game.market[slot] = game.stock.pop()
        game.table.carry(1, game.market[slot], game.table.slots[slot])
        game.play(moves.Refill(game.market[slot]))


def puts_their_hand_down(game):
    game.table.carry(1, game.hands[1], game.table.home(1), face_up=False)
    game.stage.show()
    game.draw(1)


def keeps_the_discards_far_from_the_stock(game):
    game.table.discards = Placement(0, 0)
    game.draw(1)


@pytest.mark.parametrize("seed", [2, 5])
@pytest.mark.parametrize(
    "habit",
    [
        moves_first,
        plays_onto_the_discards,
        sweeps_last,
        plugs_after_the_swap,
        shows_the_plug_and_thinks,
        discards_the_plug_and_thinks,
        draws_both_at_once,
        takes_both_before_refilling,
        puts_their_hand_down,
        keeps_the_discards_far_from_the_stock,
    ],
)
def test_a_player_who(habit, seed):
    def scene(game):
        habit(game)
        game.stage.beat()
        game.end_turn(1, marked=True)
        draw_turn(game, 2)
        game.draw(1)
        while game.state.runner(1).hand > 7:
            game.discard(1, game.hands[1][0])
        game.end_turn(1, marked=True)

    assert Heard(staged(scene, seed=seed, players=2)).errors == []


def test_a_market_with_three_bubble_bulbs_may_be_swept_up_in_one_go():
    def scene(game):
        game.take(1, ordinary(game))
        game.take(1, ordinary(game))
        game.end_turn(1, marked=True)
        game.take(2, ordinary(game))
        assert game.rules.cards.count("bubble", game.market) == 3
        game.table.carry(2, game.market, game.table.discards)
        for slot, place in enumerate(game.table.slots):
            game.market[slot] = game.stock.pop()
            game.table.carry(2, game.market[slot], place)
        game.play(moves.Refresh(tuple(game.market)))
        game.stage.beat()
        game.take(2, ordinary(game))
        game.end_turn(2, marked=True)

    assert Heard(staged(scene, stacked=True, seed=5)).errors == []


def test_feints_at_the_stock_before_a_real_action_are_no_foul():
    def scene(game):
        for _ in range(2):
            game.stage.touch(1, game.table.stock)
            game.stage.show()
        game.take(1, ordinary(game))
        game.take(1, ordinary(game))
        game.end_turn(1, marked=True)

    assert Heard(staged(scene)).texts("foul") == []


def test_a_plug_discarded_after_a_draw_is_a_discard_though_the_arm_seems_the_neighbour_s():
    def scene(game):
        for seat in (1, 2, 3):
            draw_turn(game, seat)
        game.draw(1)
        game.discard(1, next(card for card in game.hands[1] if game.rules.cards.kind(card) == "plug"))
        game.discard(1, game.hands[1][0])
        game.end_turn(1, marked=True)

    timeline = staged(scene)
    last_turn = [event["t"] for event in timeline.truth if event["event"] == "draw"][2] + 3
    clues = [replace(c, by=3) if c.t > last_turn and hasattr(c, "by") else c for c in make_up(timeline)]
    assert Heard(timeline, clues).errors == []


def test_handing_the_marker_to_the_youngest_is_no_turn():
    def scene(game):
        game.table.carry(1, TURN_MARKER, game.table.marker(2))
        game.stage.show()
        draw_turn(game, 2)

    assert Heard(staged(scene)).errors == []


def test_a_resumed_game_catches_up_with_the_marker_and_doubts_the_hands():
    timeline = staged(lambda game: [*(draw_turn(game, seat) for seat in (1, 2)), game.stage.wait(9)])
    clues, referee = make_up(timeline), Referee(all_games())
    first_draw = next(event["t"] for event in timeline.truth if event["event"] == "draw")
    played = [call for call in referee.see(c for c in clues if c.t < first_draw - 2) if isinstance(call, Played)]
    rules = JingleRules(referee.setup)
    state = rules.start()
    for call in played:
        state = rules.apply(state, call.move).state
    later = Referee([])
    later.see(clue for clue in clues if clue.t < timeline.duration - 8)
    later.games = all_games()
    later.resume(referee.setup, state, played[-1].layout)
    caught = [call.move for call in later.see(c for c in clues if c.t >= timeline.duration - 8)]
    assert caught == [moves.LoseCount(), SetTurn(3)]
