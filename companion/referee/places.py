"""Keeps the places of a table up to date with the evidence. The same for every story and every game."""

import math
from collections import deque
from collections.abc import Iterator

from companion.referee.hiding import Hiding
from companion.referee.piles import quarter_turn
from companion.referee.sights import CLEAR, SPELLS, Label, Place, Shows, Sight, Spell
from markers.numbers import BACKS
from vision.cards import card_pose, on_card
from vision.evidence import (
    Bared,
    Evidence,
    Gap,
    Looked,
    Point,
    Pose,
    Rested,
    Seat,
    Seated,
    Stirred,
    Unread,
    Vacated,
)

SETTLE_S = 0.7
"""How long a place whose sticker has gone gets to show what lies there now. Raising it delays moves that never show."""
CLEAR_S = 1.2
"""A card that has been in plain view this long has been reported, if it ever will be."""
FAN_MM = 200.0
"""How long a pile can be."""
AWAITED_MM = 62.0
"""How far from where a hand was seen to go its card may show."""
LATELY_S = 6.0
SIDEWAYS_DEGREES = 50.0
FACES, FACES_EXPECTED = 100, 15
"""How many faces tell how worn a deck is, and how many more are taken to have been read."""
TRACKS = 1000
"""How many stays are remembered at most."""


class Places:
    def __init__(self) -> None:
        self.t = 0.0
        self.seats: dict[int, Seat] = {}
        """Clockwise from the lowest number."""
        self.all: list[Place] = []
        self.gaps: deque[Spell] = deque(maxlen=SPELLS)
        self.looked = -math.inf
        self._backs: deque[bool] = deque(maxlen=SPELLS)
        self._faces: deque[bool] = deque(maxlen=FACES)
        self.unread_faces = 0.0
        """The share of the faces laid lately that showed no sticker."""
        self.read: set[int] = set()
        """Every sticker that has lain still."""
        self.doubled: set[int] = set()
        """Faces that have been in view in two places at once."""
        self.hiding = Hiding()
        self._exposures: dict[tuple[Place, float], float] = {}
        self._left: list[tuple[Place, Label]] = []
        """The labels that have just gone."""
        self._lying: dict[int, float] = {}
        self._homes: dict[int, Place] = {}
        """By track, for as long as the tracker may say more of it."""

    def add(self, clue: Evidence) -> None:
        self.t = max(self.t, clue.t)
        match clue:
            case Seated():
                self.seats = {seat.number: seat for seat in clue.seats}
            case Rested():
                card = card_pose(clue.number, clue.pose)
                self.read.add(clue.number)
                self._lay(Label(clue.track, clue.number, card, clue.t, clue.t, clue.number in BACKS, (), clue.pose.at))
            case Unread():
                self._lay(Label(clue.track, None, clue.pose, clue.t, clue.t, clue.face_down, clue.resembles))
            case Vacated() if place := self._homes.get(clue.track):
                self._left += [(place, label) for label in place.labels if label.track == clue.track]
                place.labels = [label for label in place.labels if label.track != clue.track]
                place.pose, place.changed = place.labels[-1].card if place.labels else place.pose, clue.t
            case Bared() if place := self._homes.pop(clue.track, None):
                place.labels = [label for label in place.labels if label.track != clue.track]
                if not (place.labels or place.bare):
                    place.bare, place.changed = True, clue.t
            case Stirred() if place := self._homes.get(clue.track):
                place.stirred = True
            case Gap():
                self.gaps.append(Spell(clue.since, clue.t))

    def look(self, looked: Looked) -> Iterator[Sight]:
        """What is new, the oldest change first. A place counts as seen only once its sight has been dealt with."""
        t, news = looked.t, []
        interrupted = bool(self.gaps) and self.gaps[-1].until > self.looked
        self.hiding.add(looked)
        self._find_overlapped()
        cleared, self._exposures = [], {}
        for place in self.all:
            if not place.labels and place.changed is None:
                if place.watched is not None:
                    place.watched += self._exposed(place, self.looked)
                    cleared += [place] * (place.watched >= CLEAR_S)
                continue
            for label in place.labels:
                if label.track in looked.tracks:
                    label.seen = self._lying[label.number or 0] = t
            top = place.top
            # A hand can take the top card of a fan and hide no more, and an elbow can rest on the lowest.
            witnesses = (label for label in place.labels if label is top or label.seen > t - LATELY_S / 2)
            in_view = all(label.seen > self.looked for label in witnesses) if top else place.bare
            if place.changed is not None:
                if in_view or t - place.changed >= SETTLE_S:
                    news.append((place, in_view))
            elif in_view and (place.seen < self.looked or place.stirred or interrupted):
                news.append((place, in_view))
            elif in_view:
                place.seen = t
        if news:
            self.doubled.update(self.twice(t))
        for place, in_view in sorted(news, key=lambda new: new[0].changed or 0.0):
            shows = self._shows(place)
            changed = place.changed is not None and self._differs(place, shows)
            same_side = not changed or (place.shows.back and not (shows.faces or shows.bare))
            yield Sight(place, shows, changed, same_side and (place.stirred or place.changed is not None))
            if in_view:
                if place.seen < self.looked or interrupted:
                    began = max(place.seen, t - SETTLE_S) if place.shows.bare else place.seen  # Nothing lay there.
                    place.spells.append(Spell(began, t, changed and shows.back and not place.shows.bare))
                place.seen = t
            place.shows, place.angle, place.changed, place.stirred = shows, place.pose.angle, None, False
            place.watched = 0.0 if shows.nothing else None
        for place in cleared:
            place.watched = None
            yield Sight(place, CLEAR, False, False)
            place.shows = CLEAR if place.shows.nothing else place.shows
        self.looked = t

    @property
    def labels(self) -> Iterator[Label]:
        return (label for place in self.all for label in place.labels)

    @property
    def bare_backs(self) -> bool:
        """Most backs have no sticker. Such a card goes unreported where it leaves a sticker beneath it in view."""
        return 2 * sum(self._backs) > len(self._backs)

    def at(self, point: Point) -> Place | None:
        """The place of the pile that lies at a point, else of one that lay there."""
        near = (place for place in self.all if math.dist(place.pose.at, point) < FAN_MM and place.apart(point) < 1)
        return min(near, key=lambda place: place.apart(point) + 0.5 * place.is_empty, default=None)

    def somewhere(self, point: Point) -> Place:
        """The place at a point, made if there is none."""
        if (place := self.at(point)) is None:
            angle = self.seats[self.nearest_seat(point)].pose.angle if self.seats else 0.0
            place = Place(Pose(point, angle, 0.0), angle=angle)
            self.all.append(place)
        return place

    def watch(self, place: Place) -> None:
        """A story has a card there that has not shown, so it is news if the place proves clear."""
        if not place.labels and place.watched is None:
            place.watched = self.exposed(place, self.t - SETTLE_S)

    def is_clear(self, place: Place, since: float) -> bool:
        """Whether a card that was laid at an empty place by then would have been reported."""
        return not place.labels and place.changed is None and self.exposed(place, since) >= CLEAR_S

    def exposed(self, place: Place, since: float) -> float:
        """For how many seconds since then a card at a place would have shown."""
        key = place, round(since, 1)
        if key not in self._exposures:
            self._exposures[key] = self._exposed(*key)
        return self._exposures[key]

    def _exposed(self, place: Place, since: float) -> float:
        dark = sum(max(gap.until - max(gap.since, since), 0.0) for gap in self.gaps)
        return self.hiding.exposed(place.pose.at, since, self.t) - dark

    def was_lying(self, number: int) -> bool:
        """Whether a face lay on the table just now."""
        return self._lying.get(number, -math.inf) > self.t - LATELY_S

    def twice(self, since: float) -> list[int]:
        faces = [label.number for label in self.labels if label.number and not label.face_down and label.seen >= since]
        return sorted({number for number in faces if faces.count(number) > 1})

    def in_view(self, place: Place) -> bool:
        return place.changed is None and place.seen >= self.looked

    def was_hidden(self, place: Place, since: float, until: float) -> bool:
        """Whether a place was out of sight in a spell that ended after the first time, and began before the second."""
        spells = (*place.spells, *self.gaps, *[Spell(place.seen, math.inf)] * (not self.in_view(place)))
        return any(since < spell.until and spell.since < until for spell in spells)

    def nearest_seat(self, at: Point) -> int:
        return min(self.seats.values(), key=lambda seat: math.dist(seat.pose.at, at)).number

    def from_seat(self, at: Point) -> float:
        return min(math.dist(seat.pose.at, at) for seat in self.seats.values())

    def from_middle(self, at: Point) -> float:
        """How far a point is from the middle of the seats."""
        xs, ys = zip(*(seat.pose.at for seat in self.seats.values()), strict=True)
        return math.dist(at, (sum(xs) / len(xs), sum(ys) / len(ys)))

    def sideways(self, angle: float, seat: int | None) -> bool:
        return seat in self.seats and quarter_turn(angle, self.seats[seat].pose.angle) > SIDEWAYS_DEGREES

    def _lay(self, label: Label) -> None:
        place = self._awaited(label.card.at) or self.somewhere(label.card.at)
        if label.face_down:
            self._backs.append(label.number is None)
        elif label.face_down is False:
            self._faces.append(label.number is None)
            self.unread_faces = sum(self._faces) / (len(self._faces) + FACES_EXPECTED)
        place.labels = [*(other for other in place.labels if not other.overlapped), label]
        place.pose, place.bare, place.changed = label.card, False, label.since
        place.unread = label if label.number is None else None
        self._homes[label.track] = place
        if len(self._homes) > TRACKS:
            kept = {one.track for one in self.labels}.union(list(self._homes)[-TRACKS // 2 :])
            self._homes = {track: home for track, home in self._homes.items() if track in kept}

    def _awaited(self, at: Point) -> Place | None:
        """Where a story expects a card that has not shown. That is known only as well as where a hand went."""
        there = self.at(at)
        if there and (not there.is_empty or there.changed is not None or there.watched is not None):
            return there
        near = (place for place in self.all if place.watched is not None and place.distance(at) < AWAITED_MM)
        if place := min(near, key=lambda place: place.distance(at), default=None):
            place.angle = there.angle if there else place.angle
        return place

    def _find_overlapped(self) -> None:
        self._left = [
            (place, label) for place, label in self._left if place.changed and not (place.bare or place.labels)
        ]
        for place, label in self._left:
            over = (other for other in self.labels if other.since > label.seen)
            if label.sticker and any(on_card(other.card, label.sticker, label.card.size) for other in over):
                label.overlapped = True
                place.labels.append(label)

    def _shows(self, place: Place) -> Shows:
        seen = [label for label in place.labels if label.seen > self.looked or label.since > place.seen]
        faces = tuple(label.number for label in seen if label.number is not None and not label.face_down)
        unread = next((label for label in reversed(seen) if label.number is None), None)
        hidden = frozenset(_sticker(label) for label in place.labels if label not in seen and _is_known(label))
        now = hidden.union(_sticker(label) for label in seen if _is_known(label))
        before = place.shows.hidden.union(place.shows.faces, [None] * place.shows.back)
        return Shows(faces, any(label.face_down for label in seen), unread, place.bare, False, hidden, before - now)

    def _differs(self, place: Place, shows: Shows) -> bool:
        old = place.shows
        return bool(
            shows.gone
            or not old.hidden.union(old.faces).issuperset(shows.faces)
            or (shows.back and not (old.back or None in old.hidden))
            or (shows.back and old.back and bool(old.unread) != bool(shows.unread))  # The unread one may be a face.
            or shows.bare != old.bare
            or (_is_blank(shows.unread) and shows.unread is not old.unread)
            or (_is_blank(old.unread) and old.unread not in place.labels)
            or quarter_turn(place.angle, place.pose.angle) > SIDEWAYS_DEGREES
        )


def _is_known(label: Label) -> bool:
    return label.number is not None or bool(label.face_down)


def _is_blank(label: Label | None) -> bool:
    return label is not None and not _is_known(label)


def _sticker(label: Label) -> int | None:
    return None if label.face_down else label.number
