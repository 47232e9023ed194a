"""Taps, and what the table screen is told, without a browser."""

import json
import random
from dataclasses import replace

import pytest

from companion.contracts.animals import animal_of
from companion.contracts.rulebook import SetTurn
from companion.games.jingle.rules.moves import LayOut
from companion.registry import all_games
from companion.session.snapshot import Picture, Snapshot
from companion.web.drawing import whole_page
from tests.companion.dashboard.tables import jelly, jingle
from tests.companion.session.table import DEAL, FIRST_TURN, WRONG_STEAL, Table, m, played, setup
from tests.companion.web.client import ask, shown, tap
from tests.companion.web.evening import DOUBT, playing, typed, until
from tests.companion.web.scenes import FOUL


def test_two_screens_that_tap_the_same_undo_take_back_one_move(screen):
    link, table = screen.server.links[0], Table().begin()
    table.play(*DEAL, *FIRST_TURN)
    with playing(table, screen):
        ticket = shown(link)["tickets"]["undo"]
        assert [tap(link, ticket), tap(link, ticket)] == [204, 409]
    assert (typed(table), len(table.now.moves)) == ([{"command": "undo"}], 4)


def test_an_undo_is_void_after_another_move_and_a_pause_is_not(screen):
    link, table = screen.server.links[0], Table().begin()
    table.play(*DEAL)
    with playing(table, screen) as feed:
        tickets = shown(link)["tickets"]
        feed.later(table.play, FIRST_TURN[0])
        until(lambda: len(table.now.moves) == 3)
        assert [tap(link, tickets["undo"]), tap(link, tickets["pause"]), tap(link, tickets["pause"])] == [409, 204, 409]
    assert typed(table) == [{"command": "pause", "paused": True}]


def test_an_answer_to_an_earlier_question_does_nothing(screen):
    link, table = screen.server.links[0], Table().begin()
    table.play(*DEAL)
    table.hear(DOUBT)
    with playing(table, screen) as feed:
        ticket = shown(link)["tickets"]["answer-1"]
        feed.later(table.hear, replace(DOUBT, question=replace(DOUBT.question, text="Did Bo draw?")))
        until(lambda: "Bo" in table.now.question.text)
        assert tap(link, ticket) == 409
    assert not typed(table)


def test_that_was_fine_withdraws_the_foul(screen):
    link, table = screen.server.links[0], Table().begin()
    foul = table.play(*WRONG_STEAL)[-1]
    with playing(table, screen):
        assert tap(link, shown(link)["tickets"]["fine"]) == 204
        until(lambda: shown(link)["mood"] == "turn")
    assert typed(table) == [{"command": "dismiss-foul", "event": foul.id}]


def test_a_lost_game_can_go_on_from_the_table(screen):
    link, table = screen.server.links[0], Table().begin()
    table.play(*DEAL)
    table.referee.lost, table.referee.table = True, [played(FIRST_TURN[0])]
    with playing(table, screen):
        assert tap(link, shown(link)["tickets"]["adopt"]) == 204
    assert (typed(table), len(table.now.moves)) == ([{"command": "take-table"}], 3)


def test_end_turn_is_offered_whenever_the_rules_have_a_turn_to_end(screen):
    link, table = screen.server.links[0], Table().begin("jingle")
    table.play(LayOut(tuple(range(161, 177)), tuple(range(100, 105))), SetTurn(1))
    with playing(table, screen):
        assert tap(link, shown(link)["tickets"]["end-turn"]) == 204
    assert typed(table) == [{"command": "end-turn"}] and table.now.view.turn == 2


def test_a_record_offers_nothing_that_changes_it(screen):
    screen.follow(replace(jelly(), read_only=True, foul=FOUL, question=DOUBT.question), ())
    assert shown(screen.server.links[0])["tickets"] == {}


def test_a_covers_face_is_never_served(screen):
    told = []
    for card in (60, 92):
        table = Table().begin()
        table.play(*DEAL, *FIRST_TURN[:2], m.Cover(1, 1, "red"))
        screen.follow(replace(table.now, state=("secretly", card)), ())
        told.append(json.dumps(shown(screen.server.links[0])["parts"]))
    assert told[0] == told[1] and "covered" in told[0]


def test_only_the_pictures_on_show_are_served(screen, tmp_path):
    for name in ("shown.jpg", "other.jpg"):
        (tmp_path / name).write_text(name)
    link, pictures = screen.server.links[0], {FOUL.id: (Picture("After", tmp_path / "shown.jpg"),)}
    screen.follow(replace(jingle(), foul=FOUL, pictures=pictures), ())
    assert ask(link, "pictures/shown.jpg") == (200, "shown.jpg")
    assert ask(link, "pictures/other.jpg")[0] == ask(link, "pictures/..%2Fother.jpg")[0] == 404
    screen.follow(jingle(), ())
    assert ask(link, "pictures/shown.jpg")[0] == 404


def test_hints_follow_the_players_who_get_them(screen):
    screen.hints = False
    for hinted, expected in (((), False), ((1,), True)):
        screen.follow(replace(jelly(), hinted=hinted), ())
        assert ("Steal one" in shown(screen.server.links[0])["parts"]["stage"]) is expected


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.short)
def test_every_step_foul_and_move_has_a_drawing_and_a_random_game_can_be_drawn(screen, game):
    page = whole_page("screen.html")
    drawings = [name for named in (game.page.pictures, *game.page.choices.values()) for name in named.values()]
    drawings += [name for rule in game.house.fouls for name in game.page.remedies[rule]]
    assert {step.lower() for step in game.panel().ICONS} <= game.page.pictures.keys()
    rules, choose = game.rules(setup(game.short, ("Ann", "Bo", "Cy"))), random.Random(1).choice
    state = rules.start()
    for _ in range(15):
        screen.follow(Snapshot(game=game, setup=rules.setup, view=rules.view(state)), ())
        assert "Cy" in shown(screen.server.links[0])["parts"]["main"]
        if moves := rules.legal_moves(state):
            drawings += [sign.drawing for move in moves for sign in game.page.signs(rules.setup, move)]
            state = rules.apply(state, choose(moves)).state
    assert [name for name in drawings if f'<symbol id="{name}"' not in page] == []


def test_a_card_that_must_be_passed_on_is_pictured_with_those_who_may_take_it(screen):
    table = Table().begin(names=("Ann", "Bo", "Cy"), house={"cards-to-a-set": 2})
    table.play(*DEAL, m.Deal(3, 36), m.Draw(1, 21), m.Steal(1, 2, 28), m.Cover(1, 1, "orange"))
    table.play(m.Draw(2, 44), m.Steal(2, 3, 36), m.Cover(2, 2, "lime"))
    table.play(m.Draw(3, 45), m.Steal(3, 2, 36), m.Cover(3, 3, "lime"), m.Draw(1, 22))
    events = table.play(m.Steal(1, 3, 36))
    screen.follow(table.now, events)
    remedy = shown(screen.server.links[0])["parts"]["stage"].partition('class="remedy"')[2].partition("</p>")[0]
    assert [seat for seat in (1, 2, 3) if f"#{animal_of(seat).name}" in remedy] == [2, 3]
