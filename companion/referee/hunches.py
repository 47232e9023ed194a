"""The carries that no place has shown: they end under a cover or out of sight, or the card is still in a hand."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from companion.referee import carries, grips, pauses, sites
from companion.referee.carries import FOUL, UNSEEN, Fate
from companion.referee.grips import Grip
from companion.referee.moment import Moment
from companion.referee.sensor import HABITS, cost
from companion.referee.sights import CLEAR, Place
from companion.referee.story import Story
from companion.referee.transit import Loose


def hunches(moment: Moment, story: Story, since: float | None) -> Iterator[Story]:
    """All that are no foul, or with `since` those that a flight, a card in a hand or a visit since then speaks for."""
    picks = (loose.pick.since for loose in story.loose if loose.pick)
    visited = _visited(moment, story, min((story.last_picked if since is None else since, *picks)))
    flown = moment.flown(story)
    if not (since is None or visited or flown or any(loose.pick for loose in story.loose)):
        return
    turned_up = [(number, None) for number in moment.turned_up(story)]
    owners = defaultdict[int | None, list[Place]](list)
    for place in visited:
        heap = story.heaps.get(place)
        owners[heap[-1].zone.seat if heap else moment.places.nearest_seat(place.pose.at)].append(place)
        owners[None] += [place] * bool(story.sites and not heap)
    beneath = (
        one
        for one in grips.under_covers(story)
        if one.pieces[0].number in flown or (isinstance(one.source, Place) and one.source in visited)
    )
    for grip in (*grips.on_top(story), *beneath):
        top = grip.pieces[-1]
        start = moment.route(story, grip, None, shows=False) if grip.single or grip.held else None
        if start is None:
            continue
        routes = {seat: _least_route(moment, story, grip, places) for seat, places in owners.items()}
        for seen in [*UNSEEN, *(() if top.up else turned_up)]:
            read = seen[0] is not None or top.number in flown
            anywhere = since is None or read or grip.held is not None
            room = moment.limit - story.cost - moment.flight(story, grip, seen[0])
            unlaid = moment.seats if anywhere else [None] * (grip.source in visited)
            rooms = {seat: room - route for seat, route in routes.items()}
            rooms |= {seat: max(room - start.cost, rooms.get(seat, 0.0)) for seat in unlaid}
            if since is None and not read:
                rooms = {seat: min(most, FOUL) for seat, most in rooms.items()}
            fates = carries.fates(story, grip, [seen], rooms)
            if grip.held:
                fates += _shelved(story, grip)
            astray = not (top.zone.spread or top.zone.site or top.zone.endless) and len(story.homes[top.zone]) > 1
            fates = [fate for fate in fates if fate.offer or grip.held or astray]
            if anywhere or grip.source in visited:
                yield from carries.pocketed(moment, story, grip, start, fates)
            fates = [fate for fate in fates if not fate.pieces[-1].zone.hidden]
            laid = [one for fate in fates for one in _laid(moment, story, grip, fate, fates, visited, anywhere)]
            yield from laid
            # A hand that pauses over a pile may not have let go.
            hovering = start.pick.visit and any(one.cost < story.cost for one in laid)
            if (anywhere or hovering) and not (grip.held and grip.held.move):
                yield from _in_hand(moment, story, grip, [fate for fate in fates if _is_plain(grip, fate)])


def _shelved(story: Story, grip: Grip) -> Iterator[Fate]:
    """A pile that is picked up and shows no more may have been put away, if it is out of play after that."""
    for fate in carries.turnings(story, grip, sideways=True):
        after = story.history.after(fate.offer.moves) if fate.offer else None
        if after and after.is_spent(grip.pieces[-1].zone):
            yield fate


def _least_route(moment: Moment, story: Story, grip: Grip, places: Iterable[Place]) -> float:
    routes = (moment.route(story, grip, place, shows=False) for place in places if place is not grip.source)
    return min((route.cost for route in routes if route), default=math.inf)


def _visited(moment: Moment, story: Story, since: float) -> Collection[Place]:
    """The places that could have taken a card unseen, with a visit that the story has no use for."""
    found: list[Place] = []
    for visit in moment.visits.since(since):
        if visit.key not in story.used:
            nearest, *near = moment.visits.around(visit)
            found += [nearest] * (not (nearest.labels or nearest in story.heaps))
            piles = (place for place in near if place in story.heaps)
            for place in piles:
                shows = story.heaps[place][-1].up and not (moment.places.bare_backs or place.shows.blank)
                found += [place] * bool(moment.openings(place, shows=shows))
    for flight in moment.visits.flights:
        if (
            flight.t >= since
            and flight.key not in story.used
            and not (there := moment.places.somewhere(flight.at)).labels
        ):
            found.append(there)
    return dict.fromkeys(found)


def _laid(
    moment: Moment, story: Story, grip: Grip, fate: Fate, fates: list[Fate], visited: Collection[Place], anywhere: bool
) -> Iterator[Story]:
    """On its pile, which may have no known place, or as a new pile where a hand went."""
    zone, renames = fate.pieces[-1].zone, fate.offer.renames if fate.offer else {}
    homes = [home for home in story.homes_after(zone, renames) if home is not grip.source]
    if zone.site:
        homes = [*sites.free(moment, story, zone, grip, visited)]
    elif zone.spread:
        from_table = grip.held or (fate.offer and grip.pieces[-1].zone.fleeting and not fate.offer.whole)
        homes = [place for place in visited if place not in story.heaps and from_table]
    elif not homes and not _is_guess(grip, fate) and zone.seat and not story.history.is_spent(zone):
        homes += [place for place in visited if place not in story.heaps]
    for home in homes:
        if not isinstance(home, Place):
            open_to = anywhere and home.laid and zone in (own := home.pieces[-1].zone, renames.get(own))
            route = moment.route(story, grip, zone, shows=False) if open_to else None
            unseen = fate._replace(cost=fate.cost + cost(HABITS.stays_unseen))
            if route and (carried := carries.carry(moment, story, grip, unseen, route, None)):
                pile = next((one for one in carried.loose if one.laid and one.pieces[-1].zone == zone), None)
                if pile:
                    carried.leave(pile, carries.stacked(pile.pieces, fate.pieces))
                else:  # The offer has cleared that zone.
                    carried.loose += (Loose(fate.pieces),)
                yield carried
        elif anywhere or home in visited:
            heap = story.heaps.get(home)
            quiet = moment.fit.unchanged(fate.pieces[-1], heap, home) if heap else None
            shows, price = quiet is None, cost(quiet or HABITS.stays_hidden)
            if not heap and (zone.beside or zone.site not in story.sites):
                shared = zone.site and not zone.beside
                price = cost(HABITS.hidden_site if shared else HABITS.hidden_place) + moment.fit.outlying(home)
            price += carries.lodging(moment, story, grip, fate, home)[0]
            moment.places.watch(home)
            route = moment.route(story, grip, home, shows=shows, read=None if grip.pieces[-1].number else fate.face)
            if route and (
                carried := carries.carry(moment, story, grip, fate._replace(cost=fate.cost + price), route, home)
            ):
                if shows:
                    moved = carried.made if carried.history is not story.history else math.inf
                    carried.changed(home, grip.held.move if grip.held and grip.held.move else moved)
                elif grip.shows and isinstance(grip.source, Place) and carried.history is not story.history:
                    carried.changed(grip.source, carried.made)  # Only its source can bear it out.
                pauses.note(moment, carried, grip, fate, fates, home, None)
                laid = next(carries.lay(moment, carried, fate.pieces, home))
                if not shows:
                    laid.unread(home)
                elif moment.places.is_clear(home, route.dropped):  # One that laid it at the time has paid for that.
                    laid.cost += moment.fit.misfit(laid, home, CLEAR)[0]
                    laid.checked(home)
                yield laid


def _in_hand(moment: Moment, story: Story, grip: Grip, fates: list[Fate]) -> Iterator[Story]:
    """Which of a player's piles a nameless card in a hand goes to is left open, so that it takes one story."""
    choices: dict[object, list[Fate]] = defaultdict(list)
    for fate in sorted(fates, key=lambda fate: (_is_guess(grip, fate), fate.cost)):
        piece, offer = fate.pieces[-1], fate.offer
        if offer and len(offer.moves) == 1 and piece.number is None and not (offer.renames or offer.notes):
            choices[piece.zone.seat, offer.seat, piece.up, fate.foul].append(fate)
        else:
            choices[id(fate)].append(fate)
    route = moment.route(story, grip, None, shows=False)
    for first, *others in (group for group in choices.values() if not _is_guess(grip, group[0])):
        if route and (carried := carries.carry(moment, story, grip, first, route, None)):
            offers = [
                fate.offer._replace(prior=math.exp(first.cost - fate.cost))
                for fate in (first, *others)
                if fate.offer and fate.offer.moves
            ]
            carries.hold(moment, carried, first.pieces, route.pick, grip.origin, offers)
            yield carried


def _is_plain(grip: Grip, fate: Fate) -> bool:
    """Whether a move can be told before its card lands. Its site cannot, except for a known face going to a spread."""
    offer = fate.offer
    if offer is None or grip.pieces[0].zone.hidden or not (offer.apart or offer.whole):
        return False
    zone = offer.lands.zone
    to_any_slot = zone.site and zone.spread and offer.lands.number
    return bool(to_any_slot or (offer.moves and (offer.whole or not zone.site)))


def _is_guess(grip: Grip, fate: Fate) -> bool:
    """Whether an unread card is given a kind, which only the pile that it joins can tell."""
    piece = fate.pieces[-1]
    return (
        piece.up
        and piece.number is None
        and piece.zone.kind not in (None, grip.pieces[-1].zone.kind if grip.pieces[-1].up else None)
    )
