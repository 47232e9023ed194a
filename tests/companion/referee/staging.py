"""Scenes staged card by card, with the evidence that a tracker would give of them."""

import itertools
from dataclasses import dataclass

from companion.referee.referee import Referee
from companion.registry import all_games
from companion.session.session import Session
from vision.evidence import (
    Bared,
    Carried,
    Gap,
    Looked,
    Point,
    Pose,
    Reached,
    Rested,
    Seat,
    Seated,
    Stirred,
    Unread,
    Vacated,
    square_at,
)  # fmt: skip

NAMES = {1: "Ann", 2: "Bo", 3: "Cy"}
SEATS = {1: Pose(Point(0, 300), 0, 40), 2: Pose(Point(-250, -300), 180, 40), 3: Pose(Point(250, -300), 180, 40)}
MIDDLE = Pose(Point(0, 0), 90, 20)
UNREAD, UNNOTICED = "unread", "unnoticed"
"""In place of a number: a card whose sticker shines, and one of which the tracker says nothing at all."""
BARE_BACK, EITHER_SIDE = "bare back", "either side"
"""A card with no sticker that looks like the deck's back, and one whose look does not tell."""
SIDES = {UNREAD: False, BARE_BACK: True, EITHER_SIDE: None}


def slot(seat, column, turn=0, down=0):
    """The middle of a card before a player."""
    return Pose(SEATS[seat].offset(80 * column, down - 100), SEATS[seat].angle + turn, 20)


@dataclass
class _Stay:
    track: int
    shows: object


class Scene:
    """Three seats. It keeps what each card on the table shows, and tells of a place when it is not hidden."""

    def __init__(self, lying=(), *, games=None, **settings):
        self.referee = Referee(games or all_games(), players=list(NAMES.values()), **settings)
        self.session = Session(self.referee)
        self.t, self.said, self.piles, self.hidden = 0.0, [], {}, set()
        self._stays, self._tracks, self._hands = {}, itertools.count(1), itertools.count(1)
        self._tell(Seated(0.0, tuple(Seat(*seat) for seat in SEATS.items())))
        for place, cards in dict(lying).items():
            self.piles[place] = list(cards)
        self.wait(2)

    def wait(self, seconds):
        for _ in range(round(seconds * 4)):
            self.t += 0.25
            for place in [place for place in self.piles if place not in self.hidden]:
                self._show(place)
            tracks = frozenset(stay.track for place, stay in self._stays.items() if place not in self.hidden)
            squares = (
                square_at(place.offset(x, y)) for place in self.hidden for x in (-30, 0, 30) for y in (-30, 0, 30)
            )
            self._tell(Looked(self.t, tracks, frozenset(squares)))

    def visit(self, seat, place, *, seen=True, hand=None, seconds=0.5):
        """A hand goes to a place, and hides it meanwhile."""
        was_hidden = place in self.hidden
        self.hidden.add(place)
        if seen:
            self._tell(Reached(self.t, place.at, seat, hand))
        self.wait(seconds)
        if not was_hidden:
            self.hidden.discard(place)

    def take(self, seat, place, *, count=1, beneath=False, **visit):
        """Gives what the cards showed. The last card of a pile of backs stands for many."""
        self.visit(seat, place, **visit)
        pile = self.piles.setdefault(place, [])
        if beneath:
            self._stir(place)
            return [pile.pop(-2)]
        taken, pile[-count:] = pile[-count:], []
        return taken

    def lay(self, seat, place, *cards, under=False, **visit):
        self.visit(seat, place, **visit)
        pile = self.piles.setdefault(place, [])
        pile[len(pile) - under : len(pile) - under] = cards
        if under:
            self._stir(place)
        self.wait(1)

    def carry(self, seat, source, to, shows=None, *, count=1, beneath=False, under=False, read=None, seen=(True, True)):
        """A hand takes cards and lays them down. `shows` is what is on top then, and `read` a face read on the way."""
        hand = next(self._hands)
        cards = self.take(seat, source, count=count, beneath=beneath, seen=seen[0], hand=hand) if source else []
        if read:
            self._tell(Carried(self.t, read, (to or source).at))
        self.wait(0.25)
        if to:
            self.lay(seat, to, *([shows] if shows else cards), under=under, seen=seen[1], hand=hand)
        else:
            self.wait(1)

    def black_out(self, seconds):
        self.t += seconds
        self._tell(Gap(self.t, self.t - seconds))

    def press(self, command):
        self.said += [event.public() for event in self.session.step(command)]

    def news(self, wait=3):
        """What was said since last asked: each event as its name and its values, less ids and sentences."""
        self.wait(wait)
        said, self.said = self.said, []
        skipped = ("t", "id", "text", "move", "foul", "ids", "answers")
        return [tuple(value for key, value in event.items() if key not in skipped) for event in said]

    def fouls(self, wait=15):
        return [event[1:] for event in self.news(wait) if event[0] == "foul"]

    @property
    def view(self):
        return self.session.snapshot().view

    def _tell(self, clue):
        self.said += [event.public() for event in self.session.step([clue])]

    def _stir(self, place):
        if place in self._stays and place not in self.hidden:
            self._tell(Stirred(self.t, self._stays[place].track))

    def _show(self, place):
        old, top = self._stays.get(place), self.piles[place][-1] if self.piles[place] else None
        if old and old.shows != top:
            del self._stays[place]
            self._tell(Vacated(self.t, old.track))
            if top is None:
                self._tell(Bared(self.t, old.track))
        if top in (None, UNNOTICED) or place in self._stays:
            return
        track = next(self._tracks)
        self._stays[place] = _Stay(track, top)
        if top in SIDES:
            self._tell(Unread(self.t, track, place, SIDES[top]))
        else:
            self._tell(
                Rested(self.t, track, top, place if top < 20 else Pose(place.offset(-17, -29.5), place.angle, 20))
            )
