"""Short scenes at a simulated Jingle table, and what the referee says of them."""

import itertools
from dataclasses import replace
from unittest.mock import patch

from companion.games.jingle import GAME
from companion.games.jingle.rules.rulebook import JingleRules
from companion.games.jingle.script import game as script
from companion.games.jingle.script.players import JingleActions
from companion.referee.referee import Referee
from companion.registry import all_games
from companion.session.session import Session
from companion.simulator.evidence import make_up
from companion.simulator.options import Options
from companion.simulator.play import play
from tests.benchmarks.scoring import score
from vision.cards import card_pose
from vision.evidence import Carried, Looked, Rested, Seated, Unread, Vacated


def staged(scene, stacked=False, **options):
    """The timeline of a table that is set up, and on which `scene(game)` then happens."""

    def perform(stage):
        game = JingleActions(stage, JingleRules(stage.setup), stacked)
        scene(game)
        return game.state.winner, {runner.seat: runner.to_go for runner in game.state.runners}

    with patch.object(script, "SCRIPT", replace(script.SCRIPT, play=perform)):
        return play(GAME, Options(**{"seed": 2, "players": 3, **options}))


class Heard:
    def __init__(self, timeline, clues=None, keys=()):
        """`keys` are commands, by the time at which each is typed."""
        keys = dict(keys)
        self.referee = Referee(all_games(), timeline.deck)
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

    @property
    def fouls(self):
        return [(event.fields["seat"], event.fields["rule"]) for event in self.events if event.event == "foul"]

    def texts(self, name):
        return [event.text for event in self.events if event.event == name]


def draw_turn(game, seat, marked=True):
    game.draw(seat)
    while len(game.hands[seat]) > 7:
        game.discard(seat, game.hands[seat][0])
    game.end_turn(seat, marked=marked)


def ordinary(game):
    return next(card for card in game.market if game.rules.cards.kind(card) != "bubble")


def next_cell(game, seat):
    return next(cell for cell in game.state.runner(seat).reachable if cell != game.state.runner(seat).cell)


def five(game, cell):
    """Cards that make a pattern, from among those that are not face up."""
    cards = game.rules.cards
    hidden = [card for card in sorted(cards.playing) if card not in (*game.market, *game.discards)]
    chosen = [next(card for card in hidden if cards.kind(card) == bulb) for bulb in cards.bulbs(game.grid[cell])]
    return into_hand(game, chosen)


def plug(game):
    return into_hand(game, [next(card for card in range(142, 150) if card not in game.market)])[0]


def into_hand(game, cards):
    for card in cards:
        if card in game.stock:
            game.stock.remove(card)
            game.stage.put(game.stage.card(card), game.stage.seats[1].moved(0, 150), face_up=False)
    return cards


def without(clues, lost):
    """The evidence, had the stickers that `lost` picks out never been read."""
    tracks = {clue.track for clue in clues if isinstance(clue, Rested) and lost(clue)}
    kept = (clue for clue in clues if getattr(clue, "track", None) not in tracks)
    return [replace(clue, tracks=clue.tracks - tracks) if isinstance(clue, Looked) else clue for clue in kept]


def shining(clues, unread):
    """The evidence, had the faces that `unread` picks out been found with no sticker."""
    return [
        Unread(clue.t, clue.track, card_pose(clue.number, clue.pose), False)
        if isinstance(clue, Rested) and unread(clue)
        else clue
        for clue in clues
        if not (isinstance(clue, Carried) and unread(clue))
    ]


def switched_on(clues, t):
    """The evidence, had the camera been switched on only then."""
    gone = {clue.track for clue in clues if isinstance(clue, Vacated) and clue.t < t}
    lying = (clue for clue in clues if isinstance(clue, Rested | Unread) and clue.t < t and clue.track not in gone)
    seated = [clue for clue in clues if isinstance(clue, Seated) and clue.t < t][-1:]
    return [*(replace(clue, t=t) for clue in (*seated, *lying)), *(clue for clue in clues if clue.t >= t)]
