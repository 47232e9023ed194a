"""What it says that a pile looks different after a hand, or just as it did.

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
        self.best = cost(1 / sensor.stir_idle)
        """The least that a stir can cost."""

    def visit(self, place: Place) -> None:
        self._visits[place].append(False)

    def stir(self, place: Place) -> None:
        if visits := self._visits.get(place):
            visits[-1] = True

    def costs(self, place: Place, *, taken: bool) -> tuple[float, float]:
        """Of a card having been `taken` or added, against neither, if the pile was stirred and if it was not.

        One that is added may be slid beneath, however loosely the top of the pile lies.
        """
        sensor = self._sensor
        usual = sensor.unread_stir_seen if place.shows.unread else sensor.stir_seen
        # Some visits moved no card, so the share of all that stirred it is if anything too low. The last may yet do so.
        visits = list(self._visits.get(place, ()))[:-1] if taken else []
        seen = max((sum(visits) + usual * VISITS_EXPECTED) / (len(visits) + VISITS_EXPECTED), usual)
        return cost(max(seen, sensor.stir_seen) / sensor.stir_idle), cost((1 - seen) / (1 - sensor.stir_idle))
