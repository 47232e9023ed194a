"""A session whose referee says what the test tells it to."""

from datetime import UTC, datetime

from companion.contracts.rulebook import Setup
from companion.games.jelly.rules import moves as m
from companion.record.archive import Archive
from companion.record.lines import Sitting
from companion.referee.calls import Began, Played, Revised
from companion.registry import all_games, find_game
from companion.session.favours import Favours
from companion.session.session import Session
from vision.evidence import Looked, Point

RED, ORANGE, YELLOW, LIME, GREEN = 20, 28, 36, 44, 52
DEAL = (m.Deal(1, RED), m.Deal(2, ORANGE))
FIRST_TURN = (m.Draw(1, YELLOW), m.Steal(1, 2, ORANGE), m.Cover(1, 1, "red"))
WRONG_STEAL = (*DEAL, *FIRST_TURN, m.Draw(2, LIME), m.Steal(2, 1, RED))
"""Ends with a steal from under a cover."""


class ToldReferee:
    games = all_games()
    setup = None
    problems = ()
    waiting_for = ""
    lost = False
    which_game = None

    def __init__(self):
        self.calls, self.weighing, self.table, self.corrections, self.rematches = [], [], [], [], 0

    def see(self, evidence):
        calls, self.calls = self.calls, []
        return calls

    def finish(self, ran_out=False):
        calls, self.weighing = self.weighing, []
        return calls

    def take_table(self):
        return self.table

    def correct(self, state):
        self.corrections.append(state)

    def resume(self, setup, state, layout):
        self.resumed = setup, state, layout

    def rematch(self):
        self.rematches += 1

    def rename(self, seat, name):
        self.renamed = seat, name

    def use_deck(self, deck):
        self.deck = deck


def archive(path=None, video=None):
    return Archive(lambda t: Sitting(t=t, started=datetime.now(UTC), source="test", video=video), path)


def setup(game="jelly", names=("Ann", "Bo"), **house):
    return Setup(find_game(game).box.builtin, tuple(range(1, len(names) + 1)), dict(enumerate(names, start=1)), **house)


def played(move, excused=False, t=0.0):
    return Played(move, excused, t, (), {"stock": Point(10.2, -20.0)})


class Table:
    def __init__(self, archive=None, gentle=False, album=None, gentle_for=()):
        self.referee, self.archive = ToldReferee(), archive
        self.session = Session(self.referee, archive=archive, album=album, favours=Favours(gentle, gentle_for))
        self.t, self.said = 0.0, []

    def hear(self, *calls):
        self.t += 1
        self.referee.calls = list(calls)
        return self.do([Looked(self.t, frozenset())])

    def begin(self, *args, **kwargs):
        self.hear(Began(setup(*args, **kwargs)))
        return self

    def play(self, *moves, excused=False):
        """The events of the last of the moves."""
        return [self.hear(played(move, excused, self.t)) for move in moves][-1]

    def revise(self, remove, *moves, excused=False):
        return self.hear(Revised(remove, tuple(played(move, excused, self.t) for move in moves)))

    def do(self, given):
        events = self.session.step(given)
        self.said += events
        return events

    def close(self, finish=True):
        if finish:
            self.said += self.session.finish()
        self.archive.close()
        return self.archive.path

    @property
    def now(self):
        return self.session.snapshot()

    @property
    def standing(self):
        now = self.now
        return [event for event in now.events if event.id not in now.retracted and event.event != "retract"]


def recorded(path=None, moves=WRONG_STEAL, finish=True, **kwargs):
    """A table whose game has been played into a record, and closed."""
    table = Table(archive(path)).begin(**kwargs)
    table.play(*moves)
    table.close(finish)
    return table


def names(events):
    return [event.event for event in events]


def events_of(lines):
    return [event for line in lines for event in line.events]
