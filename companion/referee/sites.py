"""Zones that are no pile: those with a site of their own on the table, and those whose cards are spread out."""

import math
from collections.abc import Collection, Iterator

from companion.contracts.table import Offer, Zone
from companion.referee.grips import Grip
from companion.referee.moment import Moment
from companion.referee.sensor import HABITS, cost
from companion.referee.sights import Place
from companion.referee.story import ON_MM, Story
from vision.cards import from_card

ASKEW_MM = 10.0
"""The spread of how much further than usual some cards lie from their site."""
BESIDE_MM = 120.0
"""How far from a site a card that is beside it usually lies at most."""
BEFORE_MM, FURTHER_MM = 190.0, 60.0
"""How far in from their seat card players usually spread cards at most, and the spread of how much further some do."""
OWN_MM = 95.0
"""How far in from their seat card players keep what is their own business, such as a hand that lies face down."""
NEAR_SITES_MM = 200.0
"""The spread of how far from the other sites that are not fixed a new one is begun."""


def lodging(moment: Moment, story: Story, grip: Grip, offer: Offer | None, place: Place) -> float:
    """The cost of such cards being laid at a place."""
    zone = offer.lands.zone if offer else grip.pieces[-1].zone
    name, apart = story.nearest_site(place.pose.at)
    on = name if apart < ON_MM + ASKEW_MM else None
    moved = offer is not None or bool(grip.held and grip.held.move)
    strayed = grip.origin is None or _off(story, zone, grip.origin) > ON_MM
    idle = 0.0 if moved else cost(HABITS.bring_home if zone.site and strayed and not zone.beside else HABITS.tidy)
    by_a_site = cost(HABITS.just_there) if apart < BESIDE_MM and not moved else 0.0
    if zone.site is None:
        seat = moment.places.seats.get(zone.seat or 0)
        up = (offer.lands if offer else grip.pieces[-1]).up
        reach, anywhere = (BEFORE_MM, HABITS.lay_aside) if up else (OWN_MM, HABITS.part_from)
        beyond = max(-from_card(seat.pose, place.pose.at)[1] - reach, 0.0) / FURTHER_MM if seat else 0.0
        on_a_hand = any(not piece.up and piece.zone != zone for piece in story.at(place)) and grip.source is not place
        mixed = cost(HABITS.mix) if on or on_a_hand else by_a_site
        return idle + mixed + moment.territory(zone.seat, place) + min(beyond**2 / 2, cost(anywhere))
    if zone.site not in story.sites:
        seat = moment.places.seats[moment.places.nearest_seat(place.pose.at)]
        mine = cost(HABITS.part_from) * (-from_card(seat.pose, place.pose.at)[1] < OWN_MM)
        others = (at for at, heap in story.heaps.items() if heap[-1].zone.site and not heap[-1].zone.fixed)
        apart = min((other.distance(place.pose.at) for other in others), default=apart)
        return math.inf if on else idle + mine + min((apart / NEAR_SITES_MM) ** 2, cost(HABITS.mix))
    elsewhere = cost(offer.apart if offer else HABITS.part_from if grip.single and not zone.fixed else HABITS.lay_aside)
    heaped = on is None and not zone.beside and any(piece.zone != zone for piece in story.heaps.get(place, ()))
    if (heaped and grip.source is not place and not moved) or (on and (zone.beside or on != zone.site)):
        return elsewhere + cost(HABITS.mix)
    if zone.beside:
        beyond = max(apart - BESIDE_MM, 0.0) / FURTHER_MM
        return min(idle + beyond**2 / 2, elsewhere) if name == zone.site else elsewhere + by_a_site
    return min(idle + (max(_off(story, zone, place) - ON_MM, 0.0) / ASKEW_MM) ** 2 / 2, elsewhere)


def is_astray(story: Story, zone: Zone, place: Place) -> bool:
    """Whether a card with a fixed site would plainly not be at it there."""
    if not zone.fixed:
        return False
    return (not zone.beside and _off(story, zone, place) > BESIDE_MM) or is_another_s(story, zone, place)


def is_off(story: Story, zone: Zone, place: Place) -> bool:
    """Whether a card that belongs on a fixed site would not be on it there."""
    return zone.fixed and not zone.beside and _off(story, zone, place) > ON_MM + ASKEW_MM


def is_another_s(story: Story, zone: Zone, place: Place) -> bool:
    """Whether a card would lie squarely on another site than its own there."""
    name, apart = story.nearest_site(place.pose.at)
    return apart < ON_MM + ASKEW_MM and name != zone.site


def extend(story: Story, zone: Zone, place: Place) -> None:
    """A site with no fixed spot is wherever its cards were meant to be laid. Changes a story under construction."""
    if zone.site and not zone.fixed and _off(story, zone, place) > ON_MM + ASKEW_MM:
        story.sites = {**story.sites, zone.site: (*story.sites.get(zone.site, ()), place.pose.at)}


def free(moment: Moment, story: Story, zone: Zone, grip: Grip, visited: Collection[Place]) -> Iterator[Place]:
    """The places at which a card for a site could have been laid without showing."""
    if zone.beside or zone.site not in story.sites:
        yield from (place for place in visited if place not in story.heaps)
        return
    for point in story.sites[zone.site or ""]:
        place = moment.place(point)
        if place is not grip.source and not (zone.spread and place in story.heaps):
            yield place


def _off(story: Story, zone: Zone, place: Place) -> float:
    return min((math.dist(point, place.pose.at) for point in story.sites.get(zone.site or "", ())), default=math.inf)
