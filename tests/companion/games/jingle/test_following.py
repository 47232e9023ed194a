"""Following Jingle from made-up evidence."""

from dataclasses import replace

import pytest

from companion.games.jingle import GAME
from companion.games.jingle.script.game import SCRIPT
from companion.session.commands import EndTurn
from companion.simulator.evidence import make_up
from companion.simulator.options import ROUGH, Mess, Options
from companion.simulator.play import play
from markers.numbers import TURN_MARKER
from tests.companion.games.jingle.tables import Heard, draw_turn, ordinary, staged, without
from vision.evidence import Reached, Rested


def played(seed, players=3, mess=(), **options):
    return play(GAME, Options(seed=seed, players=players, mess=frozenset(mess), **options))


def test_a_game_is_followed_to_the_win_through_a_reshuffle_and_a_refresh():
    timeline = played(1, players=2, fouls=("stale-market",))
    assert {"win", "reshuffle", "refresh"} <= {event["event"] for event in timeline.truth}
    assert Heard(timeline).errors == []


@pytest.mark.parametrize("players", range(2, 7))
def test_a_rough_turned_table_is_followed(players):
    assert Heard(played(20 + players, players, ROUGH, turns=14)).errors == []


@pytest.mark.parametrize("put_back", [0, 1])
@pytest.mark.parametrize("rule", SCRIPT.fouls)
def test_each_foul_is_called_whether_or_not_it_is_put_right(rule, put_back):
    timeline = played(1, fouls=(rule,), put_back=put_back, turns=24)
    assert [event["rule"] for event in timeline.truth if event["event"] == "foul"] == [rule]
    assert Heard(timeline).errors == []


@pytest.mark.parametrize("players", [2, 3, 5])
def test_a_forgotten_marker_earns_neither_a_reminder_nor_a_foul(players):
    def scene(game):
        game.take(1, ordinary(game))
        game.take(1, ordinary(game))
        game.end_turn(1, marked=False)
        game.take(2, ordinary(game))
        game.take(2, ordinary(game))
        game.end_turn(2, marked=True)
        draw_turn(game, game.state.turn.seat)

    heard = Heard(staged(scene, players=players))
    assert (heard.errors, heard.texts("reminder")) == ([], [])


def test_two_players_whose_marker_stays_put_through_a_stock_draw():
    def scene(game):
        draw_turn(game, 1, marked=False)
        for seat in (2, 1, 2):
            draw_turn(game, seat)

    assert Heard(staged(scene, players=2)).errors == []


def test_a_turn_with_nothing_seen_is_a_draw():
    timeline = staged(lambda game: [draw_turn(game, seat) for seat in (1, 2)])
    second = next(event["t"] for event in timeline.truth if event["event"] == "draw") + 1
    heard = Heard(timeline, [clue for clue in make_up(timeline) if not (isinstance(clue, Reached) and clue.t > second)])
    assert heard.errors == []
    assert [runner.hand for runner in heard.view.runners.values()] == [7, 7, 5]


@pytest.mark.parametrize("late", [0, 3])
def test_space_ends_a_turn_once_though_a_pause_has_ended_it_already(late):
    def scene(game):
        for seat in (1, 2, 3):
            game.take(seat, ordinary(game))
            game.take(seat, ordinary(game))
            game.stage.wait(1 + late)
            presses.append(game.stage.t)
            game.end_turn(seat, marked=False)

    presses = []
    timeline = staged(scene)
    clues = without(make_up(timeline), lambda clue: clue.number == TURN_MARKER)
    heard = Heard(timeline, clues, {t: EndTurn() for t in presses})
    assert (heard.errors, heard.texts("reminder"), heard.view.turn) == ([], [], 1)


def test_feints_and_nudges_are_no_moves():
    def scene(game):
        game.stage.touch(1, game.table.stock)
        game.stage.beat()
        for _ in range(4):
            game.nudge(1)
        game.take(1, ordinary(game))
        game.take(1, ordinary(game))
        game.end_turn(1, marked=True)

    assert Heard(staged(scene)).errors == []


def test_a_swap_is_one_move_though_a_card_is_long_out_of_the_picture():
    def scene(game):
        carry = game.table.carry

        def slowly(seat, card, to, **how):
            game.stage.wait(9 * (card == game.grid[1, 1] and to is not None))
            carry(seat, card, to, **how)

        game.table.carry = slowly
        game.swap(1, (1, 1), (2, 2), next(card for card in range(142, 150) if card not in game.market + game.stock))
        game.end_turn(1, marked=True)

    assert [event.event for event in Heard(staged(scene, seed=3)).events] == ["start", "swap", "turn", "end"]


def test_the_market_may_be_slid_along_to_close_a_gap():
    def scene(game):
        slots = game.table.slots
        game.table.carry(1, game.market[0], None)
        for card, slot in zip(game.market[1:], slots, strict=False):
            game.table.carry(1, card, slot)
        game.table.carry(1, game.stock[-1], slots[-1])
        game.stage.wait(3)
        taken.append(game.market[0])

    taken = []
    heard = Heard(staged(scene))
    assert [event.fields["card"] for event in heard.events if event.event == "take"] == taken
    assert len(heard.view.market) == 5


def test_a_card_glimpsed_in_a_hand_is_never_named():
    def scene(game):
        game.table.carry(1, game.hands[1][0], game.stage.seats[1].moved(0, 70))
        game.stage.show()
        game.table.carry(1, game.hands[1][0], None)
        draw_turn(game, 1)

    heard = Heard(staged(scene))
    assert heard.errors == []
    assert not any("card" in event.fields for event in heard.events)


@pytest.mark.parametrize("kind", ["plug", "character", "broken"])
def test_nobody_is_accused_when_a_kind_of_card_is_never_read(kind):
    timeline = played(4, turns=40)
    lost = timeline.deck.cards[kind]
    heard = Heard(timeline, without(make_up(timeline), lambda clue: clue.number in lost and clue.t > 14))
    assert heard.texts("foul") == []
    assert len(heard.score.found) > 30


@pytest.mark.parametrize("mess", [Mess.BLACKOUT, Mess.TORN, Mess.MID_GAME, Mess.FORGETFUL])
def test_a_mishap_costs_few_moves_and_no_false_foul(mess):
    heard = Heard(played(6, mess=[mess], turns=30))
    assert heard.score.false_fouls == []
    assert len(heard.errors) <= 2 < len(heard.score.found)


def test_a_game_found_midway_learns_whose_characters_they_are_as_they_move():
    heard = Heard(played(10, players=2, mess=[Mess.MID_GAME], turns=40))
    assert heard.score.false_fouls == []
    assert [event for event in heard.score.missed if event["event"] == "move" and event["t"] > 1] == []
    assert all(runner.cell for runner in heard.view.runners.values())


def test_two_games_in_one_video_are_two_games():
    heard = Heard(played(3, mess=[Mess.TWO_GAMES], turns=10))
    assert (heard.errors, len(heard.texts("start"))) == ([], 2)


def test_an_owners_deck_with_other_patterns_is_followed():
    deck = GAME.box.builtin
    deck = replace(deck, patterns={kind: (*bulbs[:4], bulbs[0]) for kind, bulbs in deck.patterns.items()})
    timeline = played(5, deck=deck, turns=24, fouls=("wrong-pattern",))
    assert sum(event["event"] == "move" for event in timeline.truth) > 1
    assert Heard(timeline).errors == []


def test_a_grid_that_is_not_four_by_four_is_named_and_followed_once_it_is():
    timeline = played(2, turns=6)
    clues = make_up(timeline)
    first = [clue for clue in clues if isinstance(clue, Rested) and clue.t < 1 and 161 <= clue.number <= 178]
    row = sorted(first, key=lambda clue: clue.pose.at.x)[:4]
    short = without([clue for clue in clues if clue.t < 1], lambda clue: clue in row)
    looks = [replace(short[-1], t=t / 4) for t in range(4, 24)]
    assert Heard(timeline, short + looks).referee.problems == (
        "The patterns lie 3 by 4. Lay 16 of them 4 by 4, and put the rest away.",
    )
    later = [replace(clue, t=clue.t + 6) for clue in sorted(row + [c for c in clues if c.t >= 1], key=lambda c: c.t)]
    heard = Heard(replace(timeline, truth=()), short + looks + later)
    assert heard.referee.problems == ()
    assert len(heard.texts("turn")) == 6


def test_two_characters_by_one_seat_are_named():
    timeline = played(2, turns=1)
    clues = [clue for clue in make_up(timeline) if clue.t < 1]
    character = next(clue for clue in clues if isinstance(clue, Rested) and clue.number >= 179)
    spare = min(set(range(179, 185)) - {clue.number for clue in clues if isinstance(clue, Rested)})
    twin = replace(character, track=999, number=spare, pose=replace(character.pose, at=character.pose.offset(66, 0)))
    looks = [replace(clues[-1], t=t / 4) for t in range(4, 24)]
    (problem,) = Heard(timeline, [*clues, replace(twin, t=1), *looks]).referee.problems
    assert problem.startswith("2 characters lie by Player ")
