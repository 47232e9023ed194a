"""What becomes of piles beside their stickers: one that was stirred, and the table where one has gone."""

import math
from dataclasses import dataclass

import numpy as np

from markers.numbers import SEATS
from vision.cards import card_corners, on_card
from vision.evidence import Bared, Reached, Stirred
from vision.geometry import Geometry
from vision.sighting import Points
from vision.tracking.foreground import Foreground
from vision.tracking.gallery import Appearance, Gallery
from vision.tracking.ground import Ground
from vision.tracking.places import Berths
from vision.tracking.portrait import Portrait
from vision.tracking.shot import Shot
from vision.tracking.stays import NUDGED_MM, Showing, Stay

HANDLED_MM = 35.0
"""A visit this near a card's edge may have stirred its pile."""
CLAIM_S = 1.5
"""For so long after it has come to rest, what lies still on a card is the card. Raising it takes in resting hands."""
CLEAR_SHARE = 0.02
"""Of a pile, that may be under a body or a shadow when its picture is taken."""
MOVED_SHARE = 0.1
"""Of a card, that changes when it is taken, even by a hand that cannot be told from the table."""
BARE_INSET_MM = 12.0
"""So much of a card's edges need not be bare: a neighbour may lie on them."""
BARE_CHECK_S = 0.5
"""How often a vacated place is looked at while nothing moves there."""


@dataclass(slots=True, eq=False)
class _Vacancy:
    stay: Stay
    track: int
    checked: float = -math.inf


def appearance_at(shot: Shot, pile: Points, ground: Ground) -> Appearance:
    return Appearance.of(Portrait.take(shot, pile).card, ground.exposure.gain)


class Piles:
    def __init__(self, gallery: Gallery) -> None:
        self._gallery = gallery
        self._claiming: dict[Stay, float] = {}
        self._handled: set[Stay] = set()
        self._vacancies: list[_Vacancy] = []

    def rested(self, t: float, stay: Stay) -> None:
        self._claiming[stay] = t
        self._vacancies = [v for v in self._vacancies if math.dist(v.stay.card.at, stay.card.at) > NUDGED_MM]

    def vacated(self, stay: Stay, track: int) -> None:
        self._claiming.pop(stay, None)
        self._handled.discard(stay)
        if stay.number not in SEATS:
            self._vacancies.append(_Vacancy(stay, track))

    def claim(self, t: float, places: Berths, ground: Ground, in_view: set[Stay]) -> None:
        """Cards that have just come to rest are no part of the head or the forearm beside them."""
        self._claiming = {stay: since for stay, since in self._claiming.items() if t - since < CLAIM_S}
        for stay in self._claiming:
            if stay in in_view and not stay.held and places.berths[stay].portrait is None:
                ground.take_in(places.berths[stay].pile)

    def stirred(
        self, shot: Shot, places: Berths, ground: Ground, foreground: Foreground, reaches: list[Reached]
    ) -> list[Stirred]:
        """Takes each pile's picture when it lies clear, at first and after anything has moved there."""
        found = []
        unclear = None
        for stay, berth in places.berths.items():
            if stay.track is None or not stay.is_card:
                continue
            if reaches and any(on_card(stay.card, reach.at, HANDLED_MM) for reach in reaches):
                self._handled.add(stay)
            watched = not ground.steady and stay not in self._handled
            moving = watched and ground.covered(foreground.moved, berth.card) > MOVED_SHARE
            if moving or stay.view is not Showing.ITSELF:
                self._handled.add(stay)
            elif not stay.held and not shot.blurred and (berth.portrait is None or stay in self._handled):
                unclear = foreground.hidden | foreground.moved if unclear is None else unclear
                if ground.covered(unclear, berth.pile) > CLEAR_SHARE:
                    continue
                before = berth.portrait
                berth.portrait = Portrait.take(shot, before.corners if before else berth.pile)
                self._handled.discard(stay)
                if before is None and stay.number is not None:
                    self._gallery.learn(stay.number, Appearance.of(berth.portrait.card, ground.exposure.gain))
                if before and before.was_stirred(berth.portrait):
                    found.append(Stirred(shot.t, stay.track))
        return found

    def bared(self, shot: Shot, geometry: Geometry, ground: Ground, moving: bool) -> list[Bared]:
        t, found = shot.t, []
        for vacancy in list(self._vacancies):
            if t - vacancy.checked >= (BARE_CHECK_S / 4 if moving else BARE_CHECK_S):
                vacancy.checked = t
                card = vacancy.stay.card
                middle = geometry.to_picture(np.array(card_corners(card, -BARE_INSET_MM)))
                pile = Berths.pile(card, geometry)
                if ground.is_bare(middle) or ground.is_cleared(pile):
                    self._vacancies.remove(vacancy)
                    self._gallery.learn_table(appearance_at(shot, pile, ground))
                    found.append(Bared(t, vacancy.track))
        return found
