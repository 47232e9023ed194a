"""A story goes on by carries: a hand takes cards from one place and lays them at another.

A carry is a move when the game's table model offers one for it, and otherwise one of the habits that every table has.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from companion.contracts.table import MANY, Heap, Offer, Piece, Zone
from companion.referee import arms, grips, sites
from companion.referee.grips import Grip
from companion.referee.hiding import LAG_S
from companion.referee.moment import Moment
from companion.referee.sensor import HABITS, cost
from companion.referee.sights import Place
from companion.referee.story import Deed, Story
from companion.referee.transit import Fumble, Loose
from companion.referee.visits import CARRY_S, SHOW_S, Opening, Route, keys

FOUL = 4.5
"""About the least that a move out of order costs. None is offered to a story that has less to spend."""
NEVER_HELD = 13.0
"""The most that a card costs which is neither put down nor anywhere that it could stay."""
LATEST_S = 4.0
"""Hardly any card is in a hand for longer."""
UNNOTICED_S = 2.5
"""Where hands or heads move for longer, a move can go unseen elsewhere than at the place where one most often does."""
FUMBLE_S, HOVER_S, ASIDE_S = 1.8, 0.3, 6.0
"""How long a card usually lies on its way, one that is only held seems to lie still, and a lifted cover lies aside."""

Glimpse = tuple[int | None, str | None]
"""What showed of a card that was turned up: its number, or its kind."""
UNSEEN: Sequence[Glimpse] = ((None, None),)


class Fate(NamedTuple):
    """What becomes of a grip."""

    cost: float
    pieces: Heap
    offer: Offer | None = None
    foul: float = 0.0
    """The least that the rules will add."""

    @property
    def face(self) -> int | None:
        """The number that its card is taken to have."""
        number = self.pieces[-1].number or (self.offer.shown if self.offer else None)
        return None if number == MANY else number


def fates(story: Story, grip: Grip, seen: Sequence[Glimpse], room: Mapping[int | None, float]) -> list[Fate]:
    """No move, and each that is offered. `room` has the most that one may cost which ends before each seat."""
    found = [Fate(0.0, grip.pieces)] * (not grip.pieces[0].zone.hidden)
    piece, single = grip.pieces[-1], grip.single
    if grip.held and grip.held.move:
        others = (offer for offer in grip.held.choices if offer.lands.zone != piece.zone)
        return found + [Fate(cost(offer.prior), _landed(piece, offer), offer) for offer in others]
    if not (single or ((piece.zone.spread or piece.zone.site) and grip.pieces[0].zone == piece.zone)):
        return found
    has_shown = grip.has_shown and not (grip.origin and sites.is_off(story, piece.zone, grip.origin))
    for number, kind in seen if single and not piece.up else [(piece.number, None)]:
        shown = Piece(piece.zone, number, piece.up)
        for seat, most in room.items():
            for least in (least for least in (0.0, FOUL) if most > least):
                offers = story.history.offers(story.notes, shown, kind, seat, least > 0)
                found += [
                    Fate(price, _landed(piece, offer), offer, least)
                    for price, offer in offers
                    if price + least <= most and (single or offer.whole) and offer.borne_out in (None, has_shown)
                ]
    return found


def _landed(piece: Piece, offer: Offer) -> Heap:
    lands = offer.lands
    return (lands._replace(unread_at=piece.unread_at) if piece.unread_at and lands.up else lands,)


def turnings(story: Story, grip: Grip, *, sideways: bool) -> list[Fate]:
    if not grips.is_all_of_zone(story, grip):
        return []
    offers = story.history.model.turned(story.history.state, grip.pieces[-1], sideways)
    return [Fate(cost(offer.prior), (*offer.overlooked, *grip.pieces), offer) for offer in offers]


def carry(moment: Moment, story: Story, grip: Grip, fate: Fate, route: Route, place: Place | None) -> Story | None:
    """The story with the cards taken and the move made. Laying them down is left to the caller."""
    price, offer, piece = grip.cost + route.cost + fate.cost, fate.offer, fate.pieces[-1]
    number = fate.face or (None if grip.pieces[-1].number == MANY else grip.pieces[-1].number)
    used, known = keys((route.pick, route.drop)), grip.pieces[-1].number and not (offer and offer.shown)
    if reads := moment.reads(story, number, route):
        price += moment.flight(story, grip, number) + moment.near(reads, (grip.origin, place))
        used += tuple(flight.key for flight in reads)
    elif number and not known and not (place and number in (label.number for label in place.labels)):
        return None  # Nothing showed this face in this carry.
    elif piece.up and piece.number is None and not grip.held:
        price += cost(1 - moment.sensor.flight_read)
    if offer and offer.borne_out is False and not grip.has_shown:
        price -= min(route.pick.cost, 0.0)  # The card lay elsewhere, so a visit to its place does not speak for this.
    if offer and not (reads or grip.shows or route.shows or piece.zone.hidden or grip.pieces[-1].zone.hidden):
        price += cost(HABITS.traceless)
    if offer and offer.unseen and _lay_in_view(moment, story, offer.unseen, route):
        price += cost(1 - moment.sensor.hand_hides)
    if story.cost + price + fate.foul > moment.limit:
        return None
    carried = story.spend(price, used)
    carried.leave(grip.source, grip.rest)
    carried.picked_up(grip.source, route.picked)
    if isinstance(grip.source, Place) and grip.shows:
        carried.changed(grip.source)
    picked, lead = (route.drop.since, 2 * SHOW_S) if grip.pieces[-1].zone.hidden else (route.pick.since, LATEST_S)
    if place and place.changed is not None and moment.places.exposed(place, moment.now - LATEST_S) > SHOW_S:
        picked = max(picked, route.picked - lead)  # It has only just landed, so it was not taken long ago.
    ends = tuple(end.pose.at for end in (grip.origin, place) if end)
    shown, pocketed = route.shows or place is None, piece.zone.hidden and not grip.shows
    zones = tuple(zone for zone in (grip.pieces[-1].zone, piece.zone) if not story.history.is_spent(zone))
    unplaced = not number and _was_mislaid(grip, route)
    unread = piece.zone.hidden and grip.pieces[-1].up and not reads and bool(grip.origin and grip.origin.unread)
    picked, seat = max(picked, story.last_picked), offer.seat if offer else None
    deed = Deed(picked, route.dropped, ends, shown, pocketed, zones, unplaced, unread, route.hands, seat)
    if place and (offer or not grip.single):
        sites.extend(carried, piece.zone, place)
    if grip.held and grip.held.move:
        if not carried.complete(grip.held.move, deed, grip.pieces[-1].zone, offer):
            return None
    elif offer:
        usual = arms.reach(moment, carried, offer.seat, route, own=piece.zone.hidden or grip.pieces[-1].zone.hidden)
        if not carried.make(offer if usual and route.cost < 0 else offer.guessed or offer, deed):
            return None
        if offer.moves and offer.notes is None and carried.put_in_order(len(offer.moves), route.picked, moment.told):
            carried.cost -= route.overtaken
    if place:
        carried.unmake(moment.told)
    return carried if carried.cost <= moment.limit else None


def lodging(moment: Moment, story: Story, grip: Grip, fate: Fate, place: Place) -> tuple[float, Fumble | None]:
    """The cost of cards being laid at a place, and what is still to pay if they turn out to stay there."""
    piece, offer, source = fate.pieces[-1], fate.offer, grip.source
    zone, renames = piece.zone, offer.renames if offer else {}
    heap = grip.rest if source is place else story.heaps.get(place, ())
    zones = {renames.get(one.zone, one.zone) for one in heap}
    moved = offer is not None or (isinstance(source, Loose) and source.laid)
    if zone.site or zone.spread:
        left = None
        if not moved and piece.number and sites.is_astray(story, zone, place):
            stay = FUMBLE_S if sites.is_another_s(story, zone, place) else ASIDE_S
            left = Fumble(place, moment.now + stay, cost(HABITS.left_astray))
        return sites.lodging(moment, story, grip, offer, place), left
    others = (other for other in zones if other.seat and other != zone)
    if grip.origin is place and not moved and all(map(story.history.is_spent, others)):
        return cost(HABITS.dither * HABITS.meddle ** _meddles(moment, story, grip)), None
    if zone in zones:
        return _joining(story, grip, piece, place, moved=moved), None
    homes = [
        home
        for home in story.homes.get(zone, ())
        if (home is not source or any(one.zone == zone for one in grip.rest))
        and not (isinstance(home, Loose) and home.laid)
    ]
    spent = not homes and story.history.is_spent(zone)
    price = moment.territory(zone.seat, place)
    if spent:  # It may be put away anywhere, but hardly so that it looks like one of another player's piles.
        upright = bool(place.labels) and not moment.sideways(place, zone)
        price = min(price, cost(HABITS.shelve * HABITS.tidy * HABITS.knocked**upright))
    if offer:
        renamed = story.homes_after(zone, renames) if renames else []
        unplaced = renamed and not heap and all(isinstance(home, Loose) and home.laid for home in renamed)
        price += cost(offer.apart) if homes or (renames and not unplaced) else 0.0
    elif homes and grip.held and grip.held.move:
        price += cost(grip.held.apart)
    elif homes:
        parts = zone.endless or (grip.origin in homes and moved is not piece.up)
        price += cost(HABITS.part_from if parts else HABITS.lay_aside)
    elif not moved:
        price += cost(HABITS.shelve if spent else HABITS.tidy) * (2 if zone.endless else 1)
    # An empty place has only the angle of what once lay there.
    if (spent or not moved) and not offer and (heap or place.labels):
        sideways = moment.sideways(place, zone)
        was = moment.was_sideways(grip.origin, zone) or (spent and story.history.is_sideways(piece))
        if sideways and not was:
            price += cost(HABITS.knocked if spent or homes else HABITS.askew) * (piece.up or not homes)
        elif was and spent and not (heap or sideways):
            price += cost(HABITS.knocked)
    if heap:
        return price + cost(HABITS.shelve if spent and all(map(story.history.is_spent, zones)) else HABITS.mix), None
    if not (grip.single and place.labels and price < math.inf):
        return price, None
    price += moment.fit.askew(place, zone.seat)
    if homes and not (moved or piece.up):
        return price, Fumble(place, moment.now + ASIDE_S, cost(HABITS.part_from))
    fumble, since = cost(HABITS.hover), moment.now + HOVER_S
    if moved:
        seat = moment.places.seats.get(zone.seat or 0)
        goal = homes[0].pose if homes and isinstance(homes[0], Place) else seat.pose if seat else None
        fumble, since = cost(HABITS.fumble) + moment.fit.detour(grip.origin, place, goal), moment.now + FUMBLE_S
    if homes and piece.up and piece.number is None and price <= fumble:
        # It is only shown there. If it stays, it is not of the kind that it was taken for.
        return price, Fumble(place, moment.now + ASIDE_S, max(cost(HABITS.left_apart) - price, 0.0))
    return (fumble, Fumble(place, since, price - fumble)) if fumble < price else (price, None)


def _joining(story: Story, grip: Grip, piece: Piece, place: Place, *, moved: bool) -> float:
    """The cost of cards being laid on others of their zone. A cover is mostly lifted to let a face in."""
    price = 0.0 if moved else cost(HABITS.bring_home if grip.shows else HABITS.part_from)
    homes = story.homes.get(piece.zone, ())
    if not piece.up or len(homes) < 2:
        return price
    covers = [home for home in homes if not any(one.up for one in story.at(home))]
    if place in covers:
        return price + cost(HABITS.mix) * any(home not in (*covers, grip.source) for home in homes)
    lifted = any(isinstance(home, Place) and home is not grip.source for home in covers)
    return price + cost(HABITS.lift / HABITS.lay_aside) * lifted


def lay(moment: Moment, story: Story, pieces: Heap, place: Place) -> Iterator[Story]:
    """A story under construction with cards put on a place: under its cover, or else on top."""
    zone, heap = pieces[-1].zone, story.heaps.get(place, ())
    unplaced = next((one for one in story.loose if one.laid and one.pieces[-1].zone == zone), None)
    if unplaced and not (heap or zone.spread):
        story.cost += unplaced.held_for(moment.now)
        story.without(unplaced)
        sites.extend(story, zone, place)
        heap = unplaced.pieces
    tucked = stacked(heap, pieces)
    if tucked[-1] == pieces[-1] or zone.endless:
        story.lay(place, tucked)
        yield story
        return
    for laid_so, habit in ((tucked, HABITS.tuck), ((*heap, *pieces), HABITS.over_cover)):
        laid = story.spend(cost(habit))
        laid.lay(place, laid_so)
        yield laid


def hold(
    moment: Moment, story: Story, pieces: Heap, pick: Opening, origin: Place | None, offers: Sequence[Offer] = (),
    *, shown: bool = True,
) -> None:  # fmt: skip
    """Leave cards in a hand of a story under construction. Its last move is the first of `offers`, or another."""
    zone, moved = pieces[-1].zone, bool(offers)
    if zone.fixed and len(pieces) > 1:  # They only share a site, and go their own ways.
        story.loose += tuple(Loose((piece,), pick._replace(cost=0.0), 0.0, NEVER_HELD, origin) for piece in pieces[1:])
        pieces = pieces[:1]
    spent = story.history.is_spent(zone)
    if pieces[0].number == MANY:
        ahead = 2 * cost(HABITS.tidy)
    elif moved:
        ahead = 0.0
    elif (len(pieces) > 1 and not spent) or zone.site or zone.spread:
        upright = story.history.model.turned(story.history.state, pieces[-1], False)
        fair = story.history.offers(story.notes, Piece(*pieces[-1][:3]), None, None, False) if zone.site else ()
        onward = (offer for _, offer in fair if offer.lands.zone.site and (offer.whole or len(pieces) == 1))
        ahead = cost(max([HABITS.tidy, *(offer.prior for offer in (*upright, *onward))]))
    else:
        ahead = cost(HABITS.shelve)
    if zone.site or any(piece.zone == zone for piece in story.pieces):
        most = NEVER_HELD
    elif spent:
        most = 0.0
    else:
        most = cost(
            HABITS.out_of_sight
            * (1 - moment.sensor.visit_seen)
            * (1 if moved or len(pieces) > 1 else HABITS.tidy / HABITS.shelve)
        )
    held = Loose(pieces, pick._replace(cost=0.0), ahead, most, origin, shown=shown)
    story.loose += (
        held._replace(move=story.made, choices=tuple(offers) * (len(offers) > 1), apart=offers[0].apart)
        if moved
        else held,
    )


def pocketed(moment: Moment, story: Story, grip: Grip, route: Route, choices: Iterable[Fate]) -> Iterator[Story]:
    """The cards go into a player's hidden hand, so nothing more will be seen of them."""
    away = route._replace(drop=route.pick._replace(cost=0.0, visit=None))
    hidden = (fate for fate in choices if fate.offer and fate.pieces[-1].zone.hidden)
    for carried in filter(None, (carry(moment, story, grip, fate, away, None) for fate in hidden)):
        if isinstance(grip.source, Place) and grip.shows and carried.history is not story.history:
            carried.changed(grip.source, carried.history.length)
        yield carried


def stacked(heap: Heap, pieces: Heap) -> Heap:
    """A heap with more cards: faces go under its cover, and an endless pile swallows its own."""
    zone: Zone = pieces[-1].zone
    if heap and heap[-1].number == MANY and heap[-1].zone == zone:
        return heap
    at = len(heap)
    while at and pieces[-1].up and not heap[at - 1].up and heap[at - 1].zone == zone:
        at -= 1
    return (*heap[:at], *pieces, *heap[at:])


def _lay_in_view(moment: Moment, story: Story, zone: Zone, route: Route) -> bool:
    """Whether little has stirred between a player's last own move and this carry, and nothing has hidden a zone."""
    homes, last = story.homes.get(zone, ()), next((deed for deed in reversed(story.deeds) if deed.seat), None)
    if not (last and homes):
        return False
    since, until, places = last.happened + LAG_S, route.picked - CARRY_S, moment.places
    hidden = any(isinstance(home, Loose) or places.was_hidden(home, since, until) for home in homes)
    return not hidden and places.hiding.busy(since, until) < UNNOTICED_S


def _was_mislaid(grip: Grip, route: Route) -> bool:
    """Whether cards of the table lay nobody knows where, or had been gone for longer than a hand keeps them."""
    if not isinstance(grip.source, Loose) or grip.source.move or grip.pieces[-1].zone.hidden:
        return False
    return grip.held is None or route.dropped > route.pick.until + LATEST_S


def _meddles(moment: Moment, story: Story, grip: Grip) -> bool:
    """Whether a face was picked up by another than its owner, who had no fair move for it."""
    piece, visit = grip.pieces[-1], grip.held.pick.visit if grip.held and grip.held.pick else None
    if not (visit and grip.single and piece.up) or visit.by in (None, piece.zone.seat):
        return False
    offers = (
        offer for seat in moment.seats for _, offer in story.history.offers(story.notes, piece, None, seat, False)
    )
    afters = (story.history.after(offer.moves) for offer in offers if offer.seat == visit.by)
    return not any(after and after.fouls == story.history.fouls for after in afters)
