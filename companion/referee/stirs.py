"""What it says that a pile looks just as it did after a hand.

That depends on the pile. A draw pile that lies loosely shows every card that leaves it, and one that is squared none.
"""

from collections import defaultdict, deque

from companion.referee.sensor import Sensor, cost
from companion.referee.sights import Place

VISITS, VISITS_EXPECTED = 24, 3
"""How many visits tell how a pile behaves, and how many more are taken to have gone as at any other."""


class Stirs:
    def __init__(self, sensor: Sensor) -> None:
        self._sensor = sensor
        self._visits = defaultdict[Place, deque[bool]](lambda: deque(maxlen=VISITS))
        """For each of a place's last visits, whether it was stirred before the next."""

    def visit(self, place: Place) -> None:
        self._visits[place].append(False)

    def stir(self, place: Place) -> None:
        if visits := self._visits.get(place):
            visits[-1] = True

    def unstirred(self, place: Place, *, taken: bool = False) -> float:
        """The cost of a card having come or gone with no stir.

        The pile's past counts for one that was `taken` in a visit. One that is added may be slid beneath.
        """
        sensor = self._sensor
        usual = sensor.unread_stir_seen if place.shows.unread else sensor.stir_seen
        # Some visits moved no card, so the share of all that stirred it is if anything too low. The last may yet do so.
        visits = list(self._visits.get(place, ()))[:-1] if taken else []
        seen = max((sum(visits) + usual * VISITS_EXPECTED) / (len(visits) + VISITS_EXPECTED), usual)
        return cost((1 - seen) / (1 - sensor.stir_idle))
