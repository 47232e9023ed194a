"""How well cards, as a story has them, fit a place: what it shows, and where on the table it is."""

import math
from collections.abc import Mapping

from companion.contracts.table import MANY, Heap, Piece
from companion.referee.piles import quarter_turn
from companion.referee.places import Places
from companion.referee.sensor import HABITS, Sensor, cost
from companion.referee.sights import Label, Place, Shows
from companion.referee.story import BYSTANDER, ON_MM, Story
from markers.numbers import CARDS
from vision.evidence import Point, Pose

BORDER_MM = 20.0
"""How much nearer to another seat a pile must lie to be e times less likely its player's."""
DETOUR_MM = 40.0
"""The same for how far out of its way a fumbled card lies."""
SQUARE_DEGREES = 14.0
"""How far askew cards are usually laid."""
ANYHOW = 0.1
"""How much less likely one is to be laid at any other angle."""
NEXT_TO_MM, FURTHER_MM = 130.0, 50.0
"""How far from the nearest other card a pile usually lies at most, and the spread of how much further some do."""
ANYWHERE = 0.00002
"""The chance that a pile lies deep among another player's."""


class Fit:
    def __init__(self, places: Places, kinds: Mapping[int, str], sensor: Sensor) -> None:
        self._places, self._kinds, self._sensor = places, kinds, sensor
        self._other_kinds = max(len(set(kinds.values())) - 1, 1)
        cards = [number for number in kinds if number in CARDS]
        self._numbers = {kinds[card]: {number for number in cards if kinds[number] == kinds[card]} for card in cards}

    def look(self, label: Label | None) -> str | None:
        """The kind that an unread card resembles. A face that is like none that was read is of the one that is left."""
        if label and label.resembles:
            return self._kinds.get(label.resembles[0])
        if not label or label.face_down is not False:
            return None
        unmet = [kind for kind, numbers in self._numbers.items() if numbers.isdisjoint(self._places.read)]
        return unmet[0] if len(unmet) == 1 else None

    def numbers(self, kind: str) -> set[int]:
        return self._numbers.get(kind, set())

    def strays(self, heap: Heap, shows: Shows) -> list[Piece]:
        """What shows at a place and is not in the heap."""
        numbers = {piece.number for piece in heap if piece.up}
        found = [Piece(BYSTANDER, face, True) for face in shows.faces if face not in numbers and face in self._kinds]
        mistaken = heap and shows.unread and not shows.faces
        return found + [Piece(BYSTANDER)] * (shows.back and all(piece.up for piece in heap) and not mistaken)

    def misfit(self, story: Story, place: Place, shows: Shows, *, handled: bool = True) -> tuple[float, list[Piece]]:
        """The cost of a place showing this, and the stickers there that the story has to pass over."""
        sensor, heap = self._sensor, story.heaps.get(place, ())
        price, strays, twinned = 0.0, [], False
        for stray in self.strays(heap, shows):
            if stray.number and self._is_twin(story, heap, stray.number):
                price += 0.0 if stray.number in self._places.doubled else cost(HABITS.doubled)
                twinned = True
            else:
                by_look = not stray.up and shows.unread is not None
                price += cost(sensor.card_imagined / self._unread_back if by_look else sensor.misread)
                if stray.number and any(stray.number == piece.number for piece in story.pieces):
                    price += cost(sensor.sticker_unread)  # The card itself would have to be lying unread.
                strays.append(stray)
        blank = shows.blank
        if not heap:
            just_there = HABITS.just_there if blank and story.nearest_site(place.pose.at)[1] < ON_MM else 1.0
            return price + blank * cost(sensor.card_imagined * just_there * self._lifelike(shows.unread)), strays
        top = heap[-1]
        if twinned or (top.number in shows.faces if top.up else shows.back):
            return price + blank * cost(sensor.card_imagined), strays
        before = None if place.shows.back else place.shows.unread
        if blank and not handled and top.up and before and (before is shows.unread or before not in place.labels):
            # Why it is unread counts once, and the same card looks as it did.
            if before is shows.unread:
                return price, strays
            look, looked = self.look(shows.unread), self.look(before)
            price += self._likeness(right=look == looked) if look and looked else self.resemblance(top, shows.unread)
            return price + cost(sensor.stir_idle / sensor.stir_seen), strays
        if blank and before and top.number == MANY:
            return price, strays  # One back is like the next, so it is mistaken for a face as that one was.
        # A sticker that was read, and has not been touched since, hardly ever stops being read.
        was_read = top.number in place.shows.faces if top.up else place.shows.back and not top.zone.endless
        return price + self._unshown(story, top, place, shows, kept=was_read and not handled), strays

    def torn(self, piece: Piece) -> float:
        """The chance that a face will never be read. A sticker that only shone seldom does so in the next place too."""
        if piece.number is not None or not piece.up:
            return 0.0
        # What goes unread at this table beyond the usual is put down to a worn deck.
        worn = max(self._places.unread_faces - self._sensor.sticker_unread, 0.0)
        torn, shone = max(HABITS.torn, worn), self._sensor.sticker_unread ** len(piece.unread_at)
        return torn / (torn + (1 - torn) * shone) if piece.unread_at else worn

    def _unread(self, piece: Piece, place: Place) -> float:
        """The chance that a card shows no sticker at a place."""
        if not piece.up:
            return self._unread_back
        return 1.0 if place in piece.unread_at else 1 - (1 - self.torn(piece)) * (1 - self._sensor.sticker_unread)

    @property
    def _unread_back(self) -> float:
        """The same for a back. One that is known by its look costs nothing, so other accounts of it cost that less."""
        return 1.0 if self._places.bare_backs else self._sensor.sticker_unread

    def unchanged(self, piece: Piece, heap: Heap, place: Place) -> float | None:
        """The chance that a card is laid on a heap and the place looks as it did. None if it must look different."""
        if not heap[-1].up:
            return 1.0
        if not self._places.in_view(place):
            return None
        if heap[-1].zone.fixed and len(heap) > 1 and piece.up:  # It stands beside the one that is there.
            return self._unread(piece, place) * (1 - self._sensor.unread_noticed)
        if not piece.up:
            return HABITS.fanned if self._places.bare_backs else None
        return self._unread(piece, place) if place.shows.blank and piece.number is None else None

    def least(self, piece: Piece, place: Place, shows: Shows, up: bool | None) -> float:
        """The cost of a card that was just laid showing no sticker."""
        if shows.back:
            return cost(self._sensor.sticker_unread * (1 - self._sensor.side_right) / self._unread_back) if up else 0.0
        if shows.unread is None:
            return cost(HABITS.stays_hidden)
        return cost(self._unread(piece, place) * self._sensor.unread_noticed) + self.best_look(shows)

    def best_look(self, shows: Shows) -> float:
        """What a story is paid back for having, on top, the kind of card that an unread face resembles."""
        return self._likeness(right=True) if self.look(shows.unread) else 0.0

    def resemblance(self, top: Piece, label: Label | None) -> float:
        if (
            top.up
            and (look := self.look(label))
            and (top.number or top.zone.kind or not (top.zone.site or top.zone.spread))
        ):
            return self._likeness(right=look == self._kinds.get(top.number or 0, top.zone.kind))
        return 0.0

    def _lifelike(self, label: Label | None) -> float:
        """The chance of what is no face looking as this does, against a face doing so."""
        return self._sensor.look_imagined if label and label.resembles else 1.0

    def _likeness(self, *, right: bool) -> float:
        """The cost of a face looking like its own kind, or like another, against its looking like any."""
        chance = self._sensor.look_right if right else (1 - self._sensor.look_right) / self._other_kinds
        return cost(chance * (self._other_kinds + 1))

    def _unshown(self, story: Story, top: Piece, place: Place, shows: Shows, *, kept: bool) -> float:
        """The cost of the top card's sticker not showing."""
        sensor, sticker = self._sensor, top.number if top.up else None
        known = not top.up or top.number is not None
        if known and sticker in shows.hidden and not shows.blank:
            new = (face for face in shows.faces if face not in place.shows.faces and face not in place.shows.hidden)
            uncovered = kept and any(piece.up and piece.number == face for face in new for piece in story.at(place))
            return cost(HABITS.fanned) * uncovered
        if shows.bare:
            return 0.0 if top.zone.endless and story.history.is_spent(top.zone) else cost(sensor.misread)
        if label := shows.unread:
            price = cost(sensor.sticker_lost if kept else self._unread(top, place) * sensor.unread_noticed)
            if label.face_down is top.up:
                price += cost((1 - sensor.side_right) * (1 / self._unread_back if top.up else self._lifelike(label)))
            return price + self.resemblance(top, label)
        alone = shows.clear and top.up and len(story.at(place)) == 1
        unnoticed = self._unread(top, place) * (1 - (sensor.lone_noticed if alone else sensor.unread_noticed))
        if shows.faces or shows.back:
            fanned = 1.0 if top.zone.fixed else HABITS.fanned  # At a fixed site, cards stand side by side.
            fanned *= HABITS.knocked if kept else 1.0
            return cost(fanned * (1.0 if self._places.bare_backs and not top.up else unnoticed))
        if shows.clear:
            # A story in which all has gone from there needs the table to have gone unreported instead.
            return cost(unnoticed / HABITS.stays_hidden / (1 - sensor.bared_seen * place.shows.nothing))
        return cost(sensor.sticker_lost if kept else HABITS.stays_hidden)

    def _is_twin(self, story: Story, heap: Heap, number: int) -> bool:
        """Whether the number is another card's, and an unread one here could bear it too."""
        unread = any(piece.up and piece.number is None and piece.zone.kind == self._kinds[number] for piece in heap)
        return unread and any(piece.number == number for piece in story.pieces)

    def territory(self, seat: int | None, at: Point) -> float:
        """The cost of a player's pile lying at a point: nothing if that is before them."""
        seats = self._places.seats
        if seat not in seats or len(seats) < 2:
            return 0.0
        away = {number: math.dist(one.pose.at, at) for number, one in seats.items()}
        beyond = away.pop(seat) - min(away.values())
        return cost(ANYWHERE + 1 / (1 + math.exp(min(beyond / BORDER_MM, 50))))

    def outlying(self, place: Place) -> float:
        """The cost of a new pile being begun so far from all other cards."""
        others = [one.pose.at for one in self._places.all if one.labels and one is not place]
        others += [seat.pose.at for seat in self._places.seats.values()]
        beyond = max(min(math.dist(place.pose.at, at) for at in others) - NEXT_TO_MM, 0.0) / FURTHER_MM
        return min(beyond**2 / 2, cost(HABITS.lay_aside))

    def askew(self, place: Place, seat: int | None) -> float:
        """The cost of a card being meant to lie as it does, and not square to its player."""
        if seat not in self._places.seats:
            return 0.0
        turn = quarter_turn(place.pose.angle, self._places.seats[seat].pose.angle)
        return cost(ANYHOW + (1 - ANYHOW) * math.exp(-((min(turn, 90 - turn) / SQUARE_DEGREES) ** 2) / 2))

    def detour(self, source: Place | None, place: Place, goal: Pose | None) -> float:
        """The cost of a place being on a card's way."""
        if source is None or goal is None:
            return 0.0
        return out_of_way(source.pose.at, place.pose.at, goal.at) / DETOUR_MM


def out_of_way(start: Point, by: Point, goal: Point) -> float:
    """How much longer a way is for passing a point."""
    return math.dist(start, by) + math.dist(by, goal) - math.dist(start, goal)
