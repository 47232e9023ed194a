"""Short scenes at a simulated Jingle table, and what the referee says of them."""

import itertools
from dataclasses import replace
from unittest.mock import patch

from companion.games.jingle import GAME, script
from companion.games.jingle.rules import JingleRules
from companion.games.jingle.script_game import Game
from companion.referee.referee import Referee
from companion.session.session import Session
from companion.simulator.evidence import make_up
from companion.simulator.options import Options
from companion.simulator.play import play
from tests.benchmarks.scoring import score


def staged(scene, **options):
    """The timeline of a table that is set up, and on which `scene(game)` then happens."""

    def perform(stage):
        game = Game(stage, JingleRules(stage.setup), stacked=False)
        scene(game)
        return game.state.winner, {runner.seat: runner.to_go for runner in game.state.runners}

    with patch.object(script, "SCRIPT", replace(script.SCRIPT, play=perform)):
        return play(GAME, Options(**{"seed": 2, "players": 3, **options}))


class Heard:
    def __init__(self, timeline, clues=None, keys=()):
        """`keys` are commands, by the time at which each is typed."""
        keys = dict(keys)
        self.referee = Referee(timeline.deck)
        self.session = Session(self.referee)
        self.events = []
        for t, moment in itertools.groupby(make_up(timeline) if clues is None else clues, lambda clue: clue.t):
            self.events += self.session.step(list(moment))
            if keys and t >= min(keys):
                self.events += self.session.step(keys.pop(min(keys)))
        self.view = self.session.snapshot().view
        self.events += self.session.finish()
        self.score = score(timeline.truth, [event.public() for event in self.events], timeline.blackout)

    @property
    def errors(self):
        return self.score.missed + self.score.invented

    def texts(self, name):
        return [event.text for event in self.events if event.event == name]


def draw_turn(game, seat, marked=True):
    game.draw(seat)
    while len(game.hands[seat]) > 7:
        game.discard(seat, game.hands[seat][0])
    game.end_turn(seat, marked=marked)


def ordinary(game):
    return next(card for card in game.market if game.rules.cards.kind(card) != "bubble")
