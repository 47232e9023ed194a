"""Every way to bring a story into line with what a place has just shown."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from companion.contracts.table import MANY, Piece
from companion.referee import carries, grips, naming, pauses
from companion.referee.carries import FOUL, UNSEEN, Fate, Glimpse
from companion.referee.grips import Grip
from companion.referee.moment import Moment
from companion.referee.sensor import HABITS, cost
from companion.referee.sights import Place, Sight
from companion.referee.story import BYSTANDER, Deed, Story
from companion.referee.visits import Opening, Route, keys

GOOD_FIT = 0.5
"""A story that fits a sight this much worse than any could looks no further."""
TOGETHER_S = 1.5
"""Cards that are spread out or gathered within this time may be one handful."""
CHANGES = 2
"""How many cards may have come to a place between two sights of it, beyond those told from visits."""


class Explaining:
    def __init__(self, moment: Moment, sight: Sight) -> None:
        self._moment, self._place, self._shows = moment, sight.place, sight.shows
        self._changed = sight.changed
        self._good = GOOD_FIT + moment.fit.best_look(sight.shows) * sight.changed

    def __call__(self, story: Story) -> Iterator[Story]:
        # Each change after the first is one that no look fell between.
        unlooked = cost(HABITS.unlooked)
        handled = self._place in story.unchecked
        otherwise = self._lies_otherwise(story)
        askew, turned = self._turns(story) if otherwise else (0.0, [])
        touched = handled or otherwise  # Whether that is a move or not.
        yield from self._arrivals(story.spend(askew) if askew else story, CHANGES, unlooked * handled, handled=touched)
        for changed in (*self._lifts(story, handled=handled), *turned):
            changed.cost += unlooked * handled
            yield from self._arrivals(changed, CHANGES, unlooked)
        if self._changed and (held := pauses.still_held(self._moment, story)):
            held.cost += self._turns(held)[0] if self._lies_otherwise(held) else 0.0
            yield from self._arrivals(held, CHANGES, 0.0, handled=handled or self._place in held.unchecked)

    def _lifts(self, story: Story, *, handled: bool) -> Iterator[Story]:
        moment, place, heap = self._moment, self._place, story.heaps.get(self._place)
        if not heap or self._shows.clear:
            return
        # A back that has lost its sticker is only told by its look, and may be the face that lay beneath.
        by_look = self._changed and self._shows.back and self._shows.unread and not place.shows.unread
        if not by_look and moment.fit.misfit(story, place, self._shows, handled=handled)[0] < self._good:
            return
        picks = [pick for pick in moment.openings(place, shows=True) if not set(keys([pick])) & set(story.used)]
        if heap[-1].zone.fleeting and self._is_busy(story):
            picks.append(Opening(cost(HABITS.at_once), story.last.happened, moment.now))
        pick = min(picks, key=lambda pick: pick.cost, default=None)
        for grip in (*grips.from_top(place, heap), *grips.from_fan(place, heap, self._shows.gone)):
            if pick and grip.shows:
                lifted = story.spend(pick.cost, keys([pick]))
                lifted.lay(place, grip.rest)
                lifted.picked_up(place, pick.until)
                run_out = grip.pieces[0].number == MANY and story.history.is_spent(grip.pieces[0].zone)
                pieces = tuple(piece for piece in grip.pieces[run_out:] if piece.zone != BYSTANDER)
                if len(pieces) == 1 and story.history.model.is_last(story.history.state, pieces[0].zone):
                    pieces = (Piece(pieces[0].zone),)
                if pieces:
                    carries.hold(moment, lifted, pieces, pick, place, shown=grip.has_shown)
                elif len(heap) > len(grip.pieces):
                    lifted.cost += cost(HABITS.tidy)  # A card that lay on the game's own had a part after all.
                yield lifted
                choices = carries.fates(story, grip, UNSEEN, {None: moment.limit - story.cost - pick.cost})
                yield from carries.pocketed(moment, story, grip, Route(pick.cost, pick, pick), choices)

    def _lies_otherwise(self, story: Story) -> bool:
        """Whether a story's pile here has gone from upright to sideways, or back."""
        moment, place = self._moment, self._place
        return any(
            moment.sideways(place, top.zone) != moment.was_sideways(place, top.zone) for top in story.at(place)[-1:]
        )

    def _turns(self, story: Story) -> tuple[float, list[Story]]:
        """What it costs that a pile lies another way round for no reason, and the stories in which that is a move."""
        moment, place, heap = self._moment, self._place, story.heaps[self._place]
        sideways = moment.sideways(place, zone := heap[-1].zone)
        # That it was knocked is as likely in every story. One that brought it here unseen has paid for tidying it.
        askew, paid = 1.0, HABITS.knocked
        lying = [home for home in story.homes[zone] if isinstance(home, Place) or not home.pick]
        if place.shows.bare and story.unchecked.get(place) == math.inf and len(lying) == 1:
            spent = story.history.is_spent(zone)
            askew, paid = (HABITS.knocked, HABITS.shelve) if spent else (HABITS.askew, HABITS.tidy)
        offers = story.history.model.turned(story.history.state, heap[-1], sideways)
        turned = ((story.spend(cost(offer.prior / paid)), offer) for offer in offers)
        deed = Deed(story.last_picked, moment.now, (place.pose.at,))
        made = [one for one, offer in turned if one.make(offer, deed)]
        return cost(askew) * bool(made), made

    def _arrivals(self, story: Story, changes: int, surcharge: float, *, handled: bool = True) -> Iterator[Story]:
        moment, place, shows = self._moment, self._place, self._shows
        misfit, strays = moment.fit.misfit(story, place, shows, handled=handled)
        if story.cost + misfit <= moment.limit:
            checked = story.spend(misfit)
            checked.checked(place)
            if shows.nothing and place in story.heaps:
                checked.changed(place)
            if strays:
                checked.lay(place, (*story.heaps.get(place, ()), *strays))
            elif shows.unread and not (shows.back or shows.faces):
                checked.unread(place)
            yield checked
        if misfit < self._good:
            return
        for mended in chain(self._unimagined(story), self._overlooked(story)):
            yield from self._arrivals(mended, changes, surcharge, handled=handled)
        if shows.bare or shows.clear:
            return
        heap = story.heaps.get(place)
        if strays and strays[0].number and heap and heap[-1].zone.fleeting and self._is_busy(story):
            for arrived in self._alongside(story, strays[0].number):
                yield from self._arrivals(arrived, changes, surcharge)
        if not changes:
            return
        more = story.spend(surcharge)
        # Each is made only when it is asked for, so that the limit has come down by then.
        drops: list[Iterator[Story]] = []
        if strays and (number := strays[0].number):
            drops.append(self._faces(more, number))
            for named in naming.shown(moment, story, number, place):
                if any(piece.number == number for piece in named.heaps.get(place, ())):
                    named.cost += cost(moment.sensor.read_late) * bool(place.shows.unread and not handled)
                    yield from self._arrivals(named, changes, surcharge)
                else:
                    drops.append(self._drops(named.spend(surcharge), grips.grips_with(named, number)))
        elif shows.back and (strays or changes == CHANGES):
            drops.append(self._drops(more, (grip for grip in grips.on_top(story) if not grip.pieces[-1].up), up=False))
            if shows.unread and changes == CHANGES:
                drops.append(self._drops(more, grips.on_top(story), up=True))
        elif changes == CHANGES:
            seen: list[Glimpse] = [*UNSEEN, *((number, None) for number in moment.turned_up(story))]
            seen += [(None, kind) for kind in [moment.fit.look(shows.unread)] if kind]
            drops.append(self._drops(more, (*grips.on_top(story), *grips.under_covers(story)), seen))
        for arrived in chain(*drops):
            yield from self._arrivals(arrived, changes - 1, cost(HABITS.unlooked))

    def _unimagined(self, story: Story) -> Iterator[Story]:
        """What lies beneath a face that has never shown is in view, so the game was wrong to have that face here."""
        moment, place, heap = self._moment, self._place, story.heaps.get(self._place)
        if not heap or heap[-1] != Piece(heap[-1].zone, None, True) or self._shows.unread:
            return
        if heap[-2].up and heap[-2].number in self._shows.faces if len(heap) > 1 else self._shows.bare:
            grip, now = Grip(place, heap[-1:], heap[:-1], shows=False), Opening(0.0, story.last_picked, moment.now)
            fates = carries.fates(story, grip, UNSEEN, {None: min(moment.limit - story.cost, FOUL)})
            mending = (fate for fate in fates if fate.offer and fate.offer.borne_out is False)
            yield from carries.pocketed(moment, story, grip, Route(0.0, now, now), mending)

    def _overlooked(self, story: Story) -> Iterator[Story]:
        """A back shows on faces, so the game was wrong to have none here."""
        heap, history = story.at(self._place), story.history
        if not (self._shows.back and heap and all(piece.up or piece.zone == BYSTANDER for piece in heap)):
            return
        if offer := history.model.covered(history.state, heap[0].zone):
            mended = story.spend(cost(offer.prior))
            if mended.make(offer, Deed(story.last_picked, self._moment.now)):
                mended.last = story.last
                mended.lay(self._place, (*(piece for piece in heap if piece.up), offer.lands))
                yield mended

    def _is_busy(self, story: Story) -> bool:
        return story.last.happened > self._moment.now - TOGETHER_S

    def _alongside(self, story: Story, number: int) -> Iterator[Story]:
        """Another face comes from the same hand, with no visit of its own."""
        moment, place, zone = self._moment, self._place, story.heaps[self._place][-1].zone
        since = Opening(0.0, story.last.happened, moment.now)
        route = Route(cost(HABITS.at_once), since, since)
        hands = (grip for grip in grips.on_top(story) if grip.pieces[-1].zone.hidden)
        for grip in () if any(grips.grips_with(story, number)) else hands:
            for fate in carries.fates(story, grip, [(number, None)], {zone.seat: FOUL}):
                if fate.pieces[-1].zone == zone and (carried := carries.carry(moment, story, grip, fate, route, place)):
                    yield from carries.lay(moment, carried, fate.pieces, place)

    def _faces(self, story: Story, number: int) -> Iterator[Story]:
        """A face arrives from where it lay, or is turned up: for the first time, or as another card's double."""
        known = list(grips.grips_with(story, number))
        yield from self._drops(story, known)
        backs = (grip for grip in grips.on_top(story) if grip.single and not grip.pieces[0].up)
        if not known:
            yield from self._drops(story, backs, [(number, None)], up=True)
        elif isinstance(place := known[0].source, Place) and story.is_gathered(place):
            gone = story.spend(0.0)
            gone.lay(place, tuple(piece for piece in story.heaps[place] if piece.number != number))
            yield from self._faces(gone, number)
        elif number in self._moment.places.doubled:
            yield from self._drops(story, backs, [(None, self._moment.kinds[number])], up=True)

    def _drops(
        self, story: Story, taken: Iterable[Grip], seen: Sequence[Glimpse] = UNSEEN, up: bool | None = None
    ) -> Iterator[Story]:
        """Carries that end here. `seen` is what a card that is turned up may be, and `up` the side that must show."""
        moment, place = self._moment, self._place
        owners = {piece.zone.seat for piece in story.heaps.get(place, ())}
        routed = [
            (route, grip)
            for grip in taken
            if (grip.shows or grip.source is not place)
            and (route := moment.route(story, grip, place, shows=True, shown=True))
        ]
        for route, grip in sorted(routed, key=lambda way: way[0].cost + way[1].cost):
            unavoidable = 0.0 if self._shows.faces else moment.fit.least(grip.pieces[-1], place, self._shows, up)
            room = moment.limit - unavoidable - story.cost - route.cost - grip.cost
            room -= min(moment.flight(story, grip, number) for number, _ in seen)
            if room < 0:
                continue
            fates = carries.fates(story, grip, seen, {seat: room - self._least(seat, owners) for seat in moment.seats})
            for fate in fates + carries.turnings(story, grip, sideways=moment.sideways(place, grip.pieces[-1].zone)):
                side = fate.pieces[-1].up
                in_a_hand = fate.pieces[-1].zone.hidden
                if in_a_hand or up not in (None, side) or (grip.source is place and side is grip.pieces[-1].up):
                    continue
                price, fumble = carries.lodging(moment, story, grip, fate, place)
                priced = fate._replace(cost=fate.cost + price)
                if priced.cost + fate.foul <= room and (
                    carried := carries.carry(moment, story, grip, priced, route, place)
                ):
                    pauses.note(moment, carried, grip, fate, fates, place, fumble)
                    yield from carries.lay(moment, carried, fate.pieces, place)
                if place not in story.heaps and (fate.offer or (grip.held and grip.held.move)):
                    yield from self._on_its_own(story, grip, fate, route)

    def _on_its_own(self, story: Story, grip: Grip, fate: Fate, route: Route) -> Iterator[Story]:
        """A move's card lands away from its pile because the game has missed something there."""
        moment, place, piece, model = self._moment, self._place, fate.pieces[-1], story.history.model
        if piece.up or not (carried := carries.carry(moment, story, grip, fate, route, place)):
            return
        if (offer := model.laid_apart(carried.history.state, piece)) and carried.make(offer, carried.last):
            carried.lay(place, model.holdings(carried.history.state)[offer.lands.zone])
            yield carried.spend(cost(offer.prior) + moment.territory(piece.zone.seat, place))

    def _least(self, seat: int | None, owners: set[int | None]) -> float:
        """The least that it costs for a player's card to be laid here."""
        if owners:
            return cost(HABITS.mix) * (seat not in owners)
        return min(self._moment.territory(seat, self._place), cost(HABITS.fumble))
