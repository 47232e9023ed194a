"""A reminder is spoken to a player by name, so it must be as deserved as a foul."""

import pytest

from companion.games.jingle.rules import moves
from companion.referee.beam import Beam
from companion.simulator.evidence import make_up
from companion.simulator.options import Mess
from tests.companion.games.jingle.tables import Heard, draw_turn, ordinary, staged, without
from vision.evidence import Carried, Reached


def takes_one(game):
    game.take(2, ordinary(game))


def takes_one_and_draws_one(game):
    game.take(2, ordinary(game))
    game.hands[2].append(game.stock.pop())
    game.table.carry(2, game.hands[2][-1], None)
    game.play(moves.Draw(2, 1))
    game.stage.beat()


def leaves_a_gap(game):
    game.take(2, ordinary(game))
    game.take(2, ordinary(game), late=True)


def round_with(turn):
    def scene(game):
        draw_turn(game, 1)
        turn(game)
        game.end_turn(2, marked=True)
        draw_turn(game, 3)

    return staged(scene)


@pytest.mark.parametrize(
    ("slip", "text"),
    [
        (takes_one, "you may draw two cards from the market"),
        (takes_one_and_draws_one, "draw both cards from the market, or both from the stock"),
        (leaves_a_gap, "fill the gap in the market from the stock"),
    ],
)
def test_a_slip_in_plain_view_earns_its_reminder(slip, text):
    assert Heard(round_with(slip)).texts("reminder") == [f"Player 2, {text}."]


def test_nobody_is_reminded_while_an_account_without_the_slip_is_close(monkeypatch):
    monkeypatch.setattr(Beam, "within", lambda beam, _: beam.stories)
    assert Heard(round_with(takes_one)).texts("reminder") == []


@pytest.mark.parametrize("mess", [frozenset(), frozenset({Mess.NO_MARKER})])
def test_a_refill_that_hardly_shows_is_not_held_against_the_next_players(mess):
    def scene(game):
        unseen.append(game.stock[-1])
        for seat in (1, 2, 3):
            for _ in range(2):
                plain = (card for card in game.market if game.rules.cards.kind(card) != "bubble")
                game.take(seat, next(card for card in plain if card not in unseen))
            game.end_turn(seat, marked=True)

    unseen = []
    timeline = staged(scene, mess=mess)
    landed = next(it.since for it in timeline.reposes if it.card.number in unseen and it.face_up)
    clues = without(make_up(timeline), lambda clue: clue.number in unseen)
    heard = Heard(timeline, [c for c in clues if not (isinstance(c, Reached | Carried) and abs(c.t - landed) < 0.4)])
    assert [text for text in heard.texts("reminder") if "gap" in text and "Player 1" not in text] == []
