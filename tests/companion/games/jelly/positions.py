"""Jelly positions and tables written out by hand."""

import itertools

from companion.contracts.rulebook import SetTurn, Setup
from companion.games.jelly import GAME
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.rulebook import JellyRules
from companion.referee.referee import Referee
from companion.registry import all_games
from companion.session.session import Session
from vision.evidence import Gap, Looked, Obscured, Point, Pose, Reached, Rested, Seat, Seated, Vacated

DECK = GAME.box.builtin
RED, ORANGE, YELLOW, LIME, GREEN, TEAL = (DECK.cards[kind] for kind in list(DECK.cards)[:6])
BACK = GAME.back
NAMES = {1: "Ann", 2: "Bo", 3: "Cy"}


def pile(seat, *cards, **fields):
    return m.Pile(seat, DECK.kinds[cards[0]], cards, **fields)


class Play:
    """A game at the start of seat 1's turn, with these piles on the table."""

    def __init__(self, *piles, players=3):
        self.rules = JellyRules(Setup(DECK, tuple(range(1, players + 1)), NAMES))
        self.state = self.rules.start()
        self(m.TakeTable(piles), SetTurn(1))

    def __call__(self, *moves):
        """Make the moves. Gives the last one's events by name, and its fouls as (seat, rule)."""
        for move in moves:
            self.outcome = self.rules.apply(self.state, move)
            self.state = self.outcome.state
        said = self.outcome.rulings
        return [(r.fields["seat"], r.fields["rule"]) if r.event == "foul" else r.event for r in said]

    @property
    def view(self):
        return self.rules.view(self.state)


SEATS = {1: Pose(Point(0, 300), 0, 40), 2: Pose(Point(-250, -300), 180, 40), 3: Pose(Point(250, -300), 180, 40)}
STOCK = Pose(Point(0, 0), 90, 20)


def slot(seat, column, turn=0):
    """The middle of a card before a player."""
    return Pose(SEATS[seat].offset(80 * column, -100), SEATS[seat].angle + turn, 20)


class Table:
    """Three seats and a draw pile, with the evidence that a tracker would give of what is done there."""

    def __init__(self, *, looking=True):
        self.session = Session(Referee(all_games(), players=list(NAMES.values())))
        self.t, self.said, self.lying, self.hidden = 0.0, [], {}, set()
        self._tracks = itertools.count(1)
        self._tell(Seated(0.0, tuple(Seat(*seat) for seat in SEATS.items())))
        self.rest(BACK, STOCK)
        if looking:
            self.wait(2)

    def _tell(self, clue):
        self.said += [event.public() for event in self.session.step([clue])]

    def wait(self, seconds):
        for _ in range(round(seconds * 4)):
            self.t += 0.25
            self._tell(Looked(self.t, frozenset(self.lying) - self.hidden))

    def reach(self, seat, place):
        self._tell(Reached(self.t, place.at, seat))

    def rest(self, number, place, by=None):
        sticker = place if number < 20 else Pose(place.offset(-17, -29.5), place.angle, 20)
        track = next(self._tracks)
        self.lying[track] = number, place
        self._tell(Rested(self.t, track, number, sticker, by))

    def vacate(self, place):
        for track in [track for track, (_, lies) in self.lying.items() if lies == place]:
            del self.lying[track]
            self._tell(Vacated(self.t, track))

    def hide(self, place):
        for track in [track for track, (_, lies) in self.lying.items() if lies == place]:
            self.hidden.add(track)
            self._tell(Obscured(self.t, track))

    def carry(self, seat, number, source, to, *, bares=None, lifts=True):
        """A hand takes a card from one place to another. A `number` of None is never read."""
        self.reach(seat, source)
        self.wait(0.5)
        if lifts and source != STOCK:
            self.vacate(source)
        if bares:
            self.rest(bares, source, seat)
        self.wait(0.5)
        self.reach(seat, to)
        self.wait(0.25)
        if number:
            self.vacate(to)
            self.rest(number, to, seat)
        self.wait(1)

    def black_out(self, seconds):
        self.t += seconds
        self._tell(Gap(self.t, self.t - seconds))

    def news(self, wait=3):
        """What was said since last asked: each event as its name and its values, less ids and sentences."""
        self.wait(wait)
        said, self.said = self.said, []
        skipped = ("t", "id", "text", "move", "foul", "ids", "answers")
        return [tuple(value for key, value in event.items() if key not in skipped) for event in said]
