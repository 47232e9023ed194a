"""One account of a game: its moves, and where it has every card."""

import math
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from companion.contracts.rulebook import Move
from companion.contracts.table import Heap, Offer, Piece, Zone
from companion.referee.hiding import LAG_S
from companion.referee.history import History
from companion.referee.places import LATELY_S
from companion.referee.sensor import HABITS, cost
from companion.referee.sights import Place
from companion.referee.transit import Fumble, Loose
from companion.referee.visits import SHOW_S, Opening, keys
from vision.evidence import Point

BYSTANDER = Zone("")
"""Of cards that lie in view and have no part in the game."""
USED = 24
"""How many visits and flights a story remembers having used."""
ON_MM = 32.0
"""How far from its site a card usually lies at most."""


class Deed(NamedTuple):
    """When and where a move was made."""

    picked: float
    happened: float
    places: tuple[Point, ...] = ()
    shown: bool = True
    """False if its card was laid where that does not show."""
    pocketed: bool = False
    """Its card went out of sight from a pile that looks the same, so nothing says yet that it will not land."""
    zones: tuple[Zone, ...] = ()
    """Where its card came from and where it went, if those were in play."""
    unplaced: bool = False
    """Its card was never read, and came from nobody knows where on the table."""
    unread: bool = False
    """Its face went into a hidden hand, and showed no sticker where it lay or on its way."""
    hands: tuple[int | None, int | None] = (None, None)
    """The hand that was seen to take its card, and the one that was seen to lay it."""
    seat: int | None = None
    """Whose move it was."""

    @property
    def is_from_hand(self) -> bool:
        """Its card came from a hidden hand, and may be the top one of several for a move that is not over."""
        return any(zone.hidden for zone in self.zones[:1])

    @property
    def owners(self) -> set[int | None]:
        return {zone.seat for zone in self.zones}


@dataclass(slots=True, eq=False)
class Story:
    """Never changed once it is in the beam."""

    history: History
    heaps: Mapping[Place, Heap]
    cost: float = 0.0
    loose: tuple[Loose, ...] = ()
    deeds: tuple[Deed, ...] = ()
    """One for each move. A revision may reach back to the first, and tells like moves apart by their times."""
    used: tuple[int, ...] = ()
    """The keys of the last visits and flights that it accounts for."""
    unchecked: Mapping[Place, float] = field(default_factory=dict)
    """Hidden places that it has changed. For one that a move ended at, the length of the history after it."""
    fumbles: tuple[Fumble, ...] = ()
    adrift: float | None = None
    """Since when it has followed no game. Its heaps are then those of the moment when it left off."""
    notes: Hashable = None
    """The table model's, of a move that is half made."""
    sites: Mapping[str, Sequence[Point]] = field(default_factory=dict)
    last: Deed = Deed(-math.inf, -math.inf)  # noqa: RUF009
    """Of the last carry that meant something, though it may have made no move."""
    arms: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    """For each player, from whose side the arms came that made their last moves."""
    resuming: float = 0.0
    """Of one that is adrift: what it costs besides if play goes on after all."""
    made: int = 0
    """Of a story under construction: the length of its history after the move that was just made."""
    _homes: dict[Zone, list[Place | Loose]] | None = None
    _key: tuple[list[Place], Hashable] | None = None

    def spend(self, cost: float, used: Iterable[int] = ()) -> "Story":
        """A copy to go on with, which has paid a cost and used some visits and flights."""
        return Story(
            self.history, self.heaps, self.cost + cost, self.loose, self.deeds, (*self.used, *used)[-USED:],
            self.unchecked, self.fumbles, self.adrift, self.notes, self.sites, self.last, self.arms, self.resuming,
        )  # fmt: skip

    def visit(self, openings: Iterable[Opening]) -> "Story":
        """A copy that has taken the best of some openings, if one is left."""
        free = (opening for opening in openings if not (opening.visit and opening.visit.key in self.used))
        best = min(free, key=lambda opening: opening.cost, default=None)
        return self.spend(best.cost, keys([best])) if best else self

    def unsure_of(self, move: Move, foul: bool) -> "Story":
        """A copy that remembers that one of its moves was in doubt."""
        story = self.spend(0.0)
        story.notes = self.history.model.unsure(self.notes, move, foul)
        return story

    @property
    def last_picked(self) -> float:
        return self.last.picked

    @property
    def is_given_up(self) -> bool:
        """Whether play stood still, and the cards are being packed up with no winner."""
        return self.resuming > 0

    @property
    def game(self) -> Hashable:
        """The same for stories that differ only in where the cards are."""
        return None if self.adrift is not None else self.history.essence(self.notes)

    def owed(self, now: float) -> float:
        """What waiting has cost so far, for cards that ought to have been put down or picked up by now."""
        return sum(one.ahead + one.held_for(now) for one in self.loose) + sum(one.owed(now) for one in self.fumbles)

    @property
    def fumble(self) -> Fumble | None:
        """The latest."""
        return self.fumbles[-1] if self.fumbles else None

    def settle(self, fumbles: Collection[Fumble], t: float) -> None:
        """Pay what these have cost by then, and be done with them."""
        self.cost += sum(one.owed(t) for one in fumbles)
        self.fumbles = tuple(one for one in self.fumbles if one not in fumbles)

    def unsettled_at(self, t: float) -> list[Loose]:
        """Its cards that are in play, and have lain nowhere that has shown since before then."""
        zones = ((one, one.pieces[-1].zone) for one in self.loose if not one.pick or one.pick.until < t)
        return [one for one, zone in zones if not (zone.hidden or zone.fleeting or self.history.is_spent(zone))]

    def is_muddled(self, seats: Collection[object], deed: Deed) -> bool:
        """Whether a pile of one of these players lay in two places at a move, or one that the move hangs on in none."""
        unplaced = (one.pieces[0] for one in self.unsettled_at(deed.picked))
        zones = [piece.zone for piece in unplaced if piece.zone in deed.zones or piece.zone.site or not piece.up]
        away = self.unsettled_at(deed.happened + LAG_S)
        for zone, homes in self.homes.items():
            counted = [home for home in homes if home in away or self._lay_by(home, deed.happened + SHOW_S)]
            zones += [zone] * (len(counted) > 1 and not zone.spread)
        return any(zone.seat and zone.seat in seats for zone in zones)

    def _lay_by(self, home: Place | Loose, t: float) -> bool:
        if isinstance(home, Loose):
            return False
        return len(self.heaps[home]) > 1 or min((label.since for label in home.labels), default=t) <= t

    @property
    def key(self) -> Hashable:
        """The same for stories that can go on in the same ways. Only for one that is no longer under construction."""
        if self.adrift is not None:
            return None
        gathered = [place for place, heap in self.heaps.items() if heap[0].zone.spread and self.is_gathered(place)]
        if self._key is None or self._key[0] != gathered:
            lying = ((place, heap) for place, heap in self.heaps.items() if place not in gathered)
            heaps = frozenset((place, heap[-1] if heap[-1].zone.heaped else heap) for place, heap in lying)
            self._key = gathered, (self.game, heaps, frozenset(one.key for one in self.loose))
        return self._key[1]

    def is_gathered(self, place: Place) -> bool:
        """Cards that lay before a player, and have not shown lately, are as good as in a hand."""
        lately = place.labels and place.seen > self.last.happened - LATELY_S
        return self.heaps[place][0].zone.fleeting and not lately

    @property
    def sources(self) -> Iterator[tuple[Place | Loose, Heap]]:
        yield from self.heaps.items()
        yield from ((loose, loose.pieces) for loose in self.loose)

    @property
    def pieces(self) -> Iterator[Piece]:
        return (piece for _, heap in self.sources for piece in heap)

    @property
    def homes(self) -> Mapping[Zone, Sequence[Place | Loose]]:
        """Where each zone's cards are. Only for a story that is no longer under construction."""
        if self._homes is None:
            self._homes = {}
            for home, heap in self.sources:
                for zone in {piece.zone for piece in heap}:
                    self._homes.setdefault(zone, []).append(home)
        return self._homes

    def homes_after(self, zone: Zone, renames: Mapping[Zone, Zone]) -> list[Place | Loose]:
        """Where a zone's cards are, with those of the zones that turn out to be it."""
        olds = (zone, *(old for old, new in renames.items() if new == zone != old))
        return [home for old in olds for home in self.homes.get(old, ())]

    def nearest_site(self, at: Point) -> tuple[str | None, float]:
        """Its name, and how far off it is."""
        aways = ((math.dist(point, at), name) for name, points in self.sites.items() for point in points)
        apart, name = min(aways, default=(math.inf, None))
        return name, apart

    def at(self, home: Place | Loose) -> Heap:
        return home.pieces if isinstance(home, Loose) else self.heaps.get(home, ())

    def deed(self, history: History) -> Deed:
        """Of the move that led to one of its own histories."""
        return self.deeds[max(history.length - self.history.length - 1, -len(self.deeds))]

    def made_since(self, t: float) -> list[History]:
        lately = sum(1 for _ in takewhile(lambda deed: deed.happened >= t, reversed(self.deeds)))
        return self.history.since(self.history.length - lately)

    def lay(self, place: Place, heap: Heap) -> None:
        heaps = {**self.heaps, place: heap}
        if not heap:
            del heaps[place]
        self.heaps = heaps

    def leave(self, source: Place | Loose, rest: Heap) -> None:
        """Only `rest` is still at a source. That settles what a card on its way is for."""
        if isinstance(source, Place):
            self.lay(source, rest)
        else:
            self.without(source)
            self.loose += (source._replace(pieces=rest, choices=()),) * bool(rest)

    def unread(self, place: Place) -> None:
        """A place has shown no sticker, which a nameless face on top of it remembers."""
        if (heap := self.at(place)) and (top := heap[-1]).up and top.number is None:
            self.lay(place, (*heap[:-1], top._replace(unread_at=top.unread_at | {place})))

    def without(self, loose: Loose) -> None:
        self.loose = tuple(one for one in self.loose if one is not loose)

    def picked_up(self, source: Place | Loose, t: float) -> None:
        if self.fumbles:
            self.settle([one for one in self.fumbles if one.place is source], t)

    def changed(self, place: Place, move: float = math.inf) -> None:
        self.unchecked = {**self.unchecked, place: min(move, self.unchecked.get(place, math.inf))}

    def checked(self, place: Place) -> None:
        self.unchecked = {other: move for other, move in self.unchecked.items() if other is not place}

    def make(self, offer: Offer, deed: Deed) -> bool:
        """False if it cannot have happened."""
        if history := self.history.after(offer.moves):
            self.advance(history, deed)
            if offer.imagined:
                self._strike(offer.imagined)
            self.add(offer.overlooked)
            self._await(offer.renames)
            self.rename(offer.renames)
            self.clear(offer.clears)
            self.notes, self.made = offer.notes, history.length
        return history is not None

    def put_in_order(self, count: int, picked: float, told: History) -> bool:
        """Put the last `count` moves before those whose cards were picked up later, if a foul may hang on that."""
        now, deeds = self.history, self.deeds
        untold = now.since(max(now.shared(told).length, now.length - len(deeds)))
        later = sum(deed.picked > picked for deed in deeds[-len(untold) : -count]) if len(untold) > count else 0
        if not (later and (start := untold[-count - later].before)) or now.fouls == start.fouls:
            return False
        moves = [one.move for one in untold[-count - later :] if one.move]
        other = start.after((*moves[later:], *moves[:later]))
        if other is None or other.fouls > now.fouls or now.model.holdings(other.state) != now.model.holdings(now.state):
            return False
        own = tuple(deed._replace(picked=picked) for deed in deeds[-count:])
        self.cost += other.fouls - now.fouls
        self.history, self.deeds = other, (*deeds[: -count - later], *own, *deeds[-count - later : -count])
        self.made = start.length + count
        self._slip_in(start.length, count)
        return True

    def unmake(self, told: History) -> None:
        """A fair move that was put back before anyone was told of it is no move."""
        now = self.history
        if not ((between := now.before) and (was := between.before)) or was.length < told.length:
            return
        if was.fouls == now.fouls and was.essence(None) == now.essence(None) != between.essence(None):
            self.history, self.deeds = was, self.deeds[:-2]

    def add(self, faces: Heap) -> None:
        """Put faces that were overlooked beneath the others of their zone, unless those are being carried."""
        for source, heap in self.sources if faces else ():
            if found := [at for at, piece in enumerate(heap) if piece.up and piece.zone == faces[0].zone]:
                self.leave(source, (*heap[: found[0]], *faces, *heap[found[0] :]))
                return

    def _strike(self, zone: Zone) -> None:
        """Take off the table that unread face of a zone which has shown least."""
        unread = (
            (source, heap[:at] + heap[at + 1 :], len(piece.unread_at))
            for source, heap in self.sources
            for at, piece in reversed(list(enumerate(heap)))
            if piece.is_unread_in(zone)
        )
        if least := min(unread, key=lambda found: found[2], default=None):
            self.leave(*least[:2])
            self.cost += cost(HABITS.shown_in_error) * bool(least[2])

    def _await(self, zones: Collection[Zone]) -> None:
        """A held card whose site the last move has changed is on its way for that move."""
        for one in self.loose:
            if one.pick and one.pieces[-1].zone.site and one.pieces[-1].zone in zones:
                self.without(one)
                self.loose += (one._replace(ahead=0.0, move=self.history.length),)

    def complete(self, move: int, deed: Deed, zone: Zone, instead: Offer | None) -> bool:
        """The card of an earlier move has landed: in its `zone`, or where another move takes it."""
        made = self.history.since(move - 1)
        if not made or len(made) > len(self.deeds):
            return instead is None
        at = len(self.deeds) - len(made)
        self.deeds = (*self.deeds[:at], deed._replace(picked=self.deeds[at].picked), *self.deeds[at + 1 :])
        self.last = self.last._replace(happened=max(deed.happened, self.last.happened))
        if instead and made[0].before:
            history = made[0].before.after((*instead.moves, *(one.move for one in made[1:] if one.move)))
            if history is None or (made[1:] and not self._differs_by(history, zone, instead.lands.zone)):
                return False
            self.advance(history, deed)
        return True

    def _differs_by(self, history: History, zone: Zone, other: Zone) -> bool:
        """Whether another account of the same carries has one card in an `other` zone, and all the rest as they lie."""
        own, theirs = (Counter(piece.zone for piece in one.cards.elements()) for one in (self.history, history))
        return own + Counter([other]) == theirs + Counter([zone])

    def advance(self, history: History, deed: Deed) -> None:
        self.cost += history.fouls + history.oddness - self.history.fouls - self.history.oddness
        self.deeds += (deed,) * (history.length - self.history.length)
        self.history, self.last = history, deed._replace(happened=max(deed.happened, self.last.happened))

    def retell(self, history: History, deed: Deed) -> None:
        """The same, where what is new may come before some of its moves. Those keep their deeds and their cards."""
        start, more = history.shared(self.history).length, history.length - self.history.length
        at, deeds = max(len(self.deeds) - (self.history.length - start), 0), self.deeds
        self.advance(history, deed)
        self.deeds = (*deeds[:at], *[deeds[at] if deeds[at:] else deed] * more, *deeds[at:])
        self._slip_in(start, more)

    def _slip_in(self, start: int, count: int) -> None:
        """So many moves have come in after that length of its history."""
        self.loose = tuple(
            one._replace(move=one.move + count) if one.move and one.move > start else one for one in self.loose
        )

    def clear(self, zones: Collection[Zone]) -> None:
        if zones:
            heaps = {place: tuple(p for p in heap if p.zone not in zones) for place, heap in self.heaps.items()}
            self.heaps = {place: heap for place, heap in heaps.items() if heap}
            self.loose = tuple(one for one in self.loose if one.pieces[-1].zone not in zones)

    def rename(self, zones: Mapping[Zone, Zone]) -> None:
        def renamed(heap: Heap) -> Heap:
            if not any(piece.zone in zones for piece in heap):
                return heap
            return tuple(piece._replace(zone=zones.get(piece.zone, piece.zone)) for piece in heap)

        if zones:
            self.heaps = {place: renamed(heap) for place, heap in self.heaps.items()}
            self.loose = tuple(one._replace(pieces=renamed(one.pieces)) for one in self.loose)
