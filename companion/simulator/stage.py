"""The table on which a game's script plays. It knows cards and hands, and no rules."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from random import Random

from companion.contracts.rulebook import Ruling, Setup, View
from companion.simulator import props
from companion.simulator.hands import BRISK, CALM, FAST, Hand
from companion.simulator.options import Mess, Options
from companion.simulator.timeline import Card, Flight, Placement, Repose, TrueEvent
from markers.numbers import CARDS, TURN_MARKER
from vision.evidence import Point

UNTOLD = frozenset({"turn", "note", "reminder", "question"})
"""Events that are the referee's remarks, not things that happen on a table."""
NEAT, SLOPPY = (1.5, 2.0), (4.0, 6.0)
"""The usual error in laying a card down, in millimetres and degrees. It is never more than twice this."""
MISHAP_AFTER = (6, 14)
"""How many beats, or cards turned up, go by before a mishap that was asked for."""
SHINES = 0.1
SAME_PILE_MM = 25.0
LEFT_ASKEW = (2.0, 4.0)
"""How far taking a card from a thick pile drags the next one, in millimetres and degrees."""
ROOM_MM = 88.0
"""Between the middle of a free spot and of any card."""

_Held = tuple[Placement, bool]
"""Where a card is, and whether it is face up."""


@dataclass(frozen=True)
class Detour:
    """A card is held still on its way: over a place, or off the table."""

    place: Placement | None
    seconds: float
    face_up: bool | None = None


class TableStage:
    """Each action starts at `t` and moves `t` on to the moment when it is complete on the table."""

    def __init__(self, setup: Setup, back: int, options: Options) -> None:
        self.setup, self.options, self._back = setup, options, back
        self.rng = Random(options.seed)
        """For the script's choices, so that a seed gives the same moves whatever the hands and the camera do."""
        self._rng = Random(f"stage {options.seed}")
        self.whim = Random(f"habits {options.seed}")
        """For the players' habits, which likewise change no move."""
        self.view = props.view_size(options)
        self.size = width, depth = props.table_size(len(setup.seats))
        self.seats = props.seat_places(len(setup.seats), self._rng)
        """Where each seat card belongs. Its angle is upright for that player."""
        self.t = 0.0
        self.reposes: list[Repose] = []
        self.flights: list[Flight] = []
        self.truth: list[TrueEvent] = []
        self.remarks: list[TrueEvent] = []
        self._pace = FAST if self.has(Mess.FAST) else BRISK if self.has(Mess.BRISK) else CALM
        spots = [Point(width * self._rng.uniform(-0.4, 0.4), depth * self._rng.uniform(-0.3, 0.3)) for _ in range(40)]
        spots *= self.has(Mess.FIDGETS)
        self.margin = props.SEAT_INSET_MM + (self.view[1] - depth) / 2
        """From a seat card to the edge of the view."""
        self.hands = {
            seat: Hand(place, self.margin, self._pace, self._rng, spots) for seat, place in self.seats.items()
        }
        self._acting = setup.seats[0]
        self._lying: dict[Card, Repose] = {}
        self._cards: dict[int, Card] = {}
        self._worn = props.worn_faces(setup.deck.kinds, options)
        self._levels = itertools.count()
        self._turned_up: set[Card] = set()
        self._beats = 0
        self._mishaps = {mess: self._rng.randint(*MISHAP_AFTER) for mess in sorted(options.mess)}
        for seat, place in self.seats.items():
            self.put(self.card(seat), place.moved(turn=self._rng.uniform(-3, 3)), face_up=True)

    def has(self, mess: Mess) -> bool:
        return mess in self.options.mess

    def does(self, habit: Mess, chance: float) -> bool:
        """Whether players who have this habit follow it this time."""
        return self.has(habit) and self.whim.random() < chance

    def card(self, number: int) -> Card:
        """The one card of the deck, seat card or turn marker with this number."""
        if number not in self._cards:
            self._cards[number] = (
                props.paper(number)
                if number <= TURN_MARKER
                else props.playing_card(number, self._back, self.options, self._rng, worn=number in self._worn)
            )
        return self._cards[number]

    def lying(self) -> list[Card]:
        """The cards and the turn marker that are on the table, from the bottom up."""
        return sorted((card for card in self._lying if card.back or card.number == TURN_MARKER), key=self._level)

    def free_spot(self, near: Placement, within: float = 40.0) -> Placement:
        """A place at least a little off `near` where a card would touch no other, or failing that the roomiest."""
        taken = {(round(it.place.x, -1), round(it.place.y, -1)) for it in self._lying.values()}

        def room(spot: Placement) -> float:
            on_table = abs(spot.x) < self.size[0] / 2 - 55 and abs(spot.y) < self.size[1] / 2 - 55
            return on_table * min(ROOM_MM, *(math.dist(spot[:2], other) for other in taken))

        best = near
        for step in range(40):
            spot = near.moved(turn=self.whim.uniform(0, 360)).moved(within + 5 * step)
            best = max(best, spot, key=room)
            if room(best) == ROOM_MM:
                break
        return best._replace(angle=near.angle + self.whim.uniform(-20, 20))

    def place(self, card: Card) -> Placement:
        """Where a card on the table lies."""
        return self._lying[card].place

    def put(self, card: Card, place: Placement, *, face_up: bool) -> None:
        """Have a card lie there, on top, with no hand and in no time. For setting up."""
        self._lay(card, place, face_up, next(self._levels))

    def carry(
        self, seat: int, cards: Card | Sequence[Card], to: Placement | None, *, face_up: bool | None = None,
        under: Card | None = None, exact: bool = False, via: Sequence[Detour] = (),
    ) -> None:  # fmt: skip
        """Take a card, or a stack from the bottom up, and lay it down squared, on top of all or just `under` a card.

        A card that is not on the table comes out of the player's hidden hand, face down; with no `to` it goes there.
        It keeps its side unless `face_up` is given. Unless `exact`, it lands as untidily as these players play.
        """
        cards = [cards] if isinstance(cards, Card) else cards
        if to is None:
            self._move(seat, cards, [None] * len(cards), False, None, via)
            return
        landing = to if exact else self._off(to, *(SLOPPY if self.has(Mess.SLOPPY) else NEAT))
        self._move(seat, cards, [self._off(landing, 0.4, 0.4) for _ in cards], face_up, under, via)

    def shift(self, seat: int, cards: Sequence[Card], to: Placement) -> None:
        """Slide a pile, given from the bottom up, as it lies, so that its first card comes to `to`."""
        first = self.place(cards[0])
        self._move(seat, cards, [to.moved(*self.place(card).seen_from(first)) for card in cards], None, None)

    def nudge(self, seat: int, cards: Sequence[Card]) -> None:
        """Knock a pile a little out of place."""
        self.shift(seat, cards, self._off(self.place(cards[0]), 4, 5))

    def jog(self, card: Card, mm: float, degrees: float) -> None:
        """Have a card slip a little, now, because of what a hand does beside it."""
        was = self._lying[card]
        self._lay(card, self._off(was.place, mm, degrees), was.face_up, was.level, was.height)

    def touch(self, seat: int, place: Placement) -> None:
        """Put a hand on a place, and change nothing."""
        self._acting = seat
        self.hands[seat].reach(self.t, place.at, on_card=True)
        self.t = self.hands[seat].hold(self._pace.grip_s)

    @contextmanager
    def meanwhile(self, since: float) -> Iterator[None]:
        """What is done within begins at an earlier time. What follows waits for both."""
        later, self.t = self.t, min(self.t, since)
        yield
        self.t = max(self.t, later)

    def wait(self, seconds: float) -> None:
        self.t += seconds

    def beat(self) -> None:
        """The pause between two steps, in which the hand draws back. Seat cards have their mishaps here."""
        self._pause(self._pace.beat_s)
        self._beats += 1
        seat = self._rng.choice(self.setup.seats)
        if self._due(Mess.NUDGED_SEAT, self._beats):
            self.carry(seat, self.card(seat), self.seats[seat].moved(self._rng.choice((-18, 18)), -6, 12), exact=True)
            self._pause(self._pace.beat_s)
        if self._due(Mess.HIDDEN_SEAT, self._beats):
            blank = props.paper(0)
            blank.face = replace(blank.face, code_mm=0)
            self.carry(seat, blank, self.seats[seat].moved(4, -5, 20), exact=True)
            self._pause(self._pace.beat_s)

    def show(self) -> None:
        """Draw the hand back and leave what it laid down in the open for a moment."""
        self._pause(self._pace.show_s)

    def say(self, rulings: Sequence[Ruling], view: View, t: float | None = None) -> None:
        """Write down the true events of a move that was completed just now, or at `t`, and who is to act after it."""
        when = self.t if t is None else t
        self.truth += [{"t": when, "event": said.event, **said.fields} for said in rulings if said.event not in UNTOLD]
        reminders = (said for said in rulings if said.event == "reminder")
        self.remarks += [{"t": when, "event": said.event, **said.fields, "text": said.text} for said in reminders]
        self.remarks.append({"t": when, "event": "turn", "seat": view.turn if view.winner is None else None})

    def _level(self, card: Card) -> float:
        return self._lying[card].level

    def _pause(self, seconds: tuple[float, float]) -> None:
        self.t = max(self.t, self.hands[self._acting].clear_at) + self._rng.uniform(*seconds)

    def _due(self, mess: Mess, count: int) -> bool:
        """Whether the time has come for a mishap. True only once."""
        return count >= self._mishaps.get(mess, math.inf) and bool(self._mishaps.pop(mess))

    def _off(self, place: Placement, mm: float, degrees: float) -> Placement:
        return place.moved(*(usual * max(-2, min(2, self._rng.gauss())) for usual in (mm, mm, degrees)))

    def _lay(self, card: Card, place: Placement, face_up: bool, level: float, height: float | None = None) -> None:
        self._lift(card)
        if height is None:
            below = self._below(place, level) if self.has(Mess.THICK) else None
            height = below.height + props.THICKNESS_MM if below else 0.0
        shines = bool(card.back) and self.does(Mess.GLOSS, SHINES)
        self._lying[card] = Repose(card, place, face_up, level, self.t, height=height, shines=shines)
        self.reposes.append(self._lying[card])

    def _below(self, place: Placement, level: float) -> Repose | None:
        """The next card down in a pile."""
        x, y, _ = place
        pile = [it for it in self._lying.values() if abs(it.place.x - x) + abs(it.place.y - y) < SAME_PILE_MM]
        return max((it for it in pile if it.level < level), key=lambda it: it.level, default=None)

    def _lift(self, card: Card) -> Repose | None:
        repose = self._lying.pop(card, None)
        if repose:
            repose.until = self.t
        return repose

    def _move(
        self, seat: int, cards: Sequence[Card], ends: Sequence[Placement | None], face_up: bool | None,
        under: Card | None, via: Sequence[Detour] = (),
    ) -> None:  # fmt: skip
        hand = self.hands[seat]
        hidden = Placement(*hand.home, self.seats[seat].angle)
        self.touch(seat, self.place(cards[-1]) if cards[-1] in self._lying else hidden)
        reposes = [self._lift(card) for card in cards]
        self._drag(reposes[0])
        held = starts = [(repose.place, repose.face_up) if repose else (hidden, False) for repose in reposes]
        for detour in via:
            there = [(detour.place or hidden, up if detour.face_up is None else detour.face_up) for _, up in held]
            self._fly(cards, held, there, hand.reach(self.t, there[-1][0].at))
            self._fly(cards, there, there, hand.hold(detour.seconds))
            held = there
        landed = [(end or hidden, up if face_up is None else face_up) for end, (_, up) in zip(ends, held, strict=True)]
        self._fly(cards, held, landed, hand.reach(self.t, landed[-1][0].at, on_card=True))
        for index, (card, end, (_, was_up), (_, is_up)) in enumerate(zip(cards, ends, starts, landed, strict=True)):
            if end and is_up and not was_up:
                self._turn_up(card)
            if end:
                # Later cards go ever closer beneath the same one, and so on top of those slid there before.
                level = self._level(under) - 1 / (2 + len(self.reposes) + index) if under else next(self._levels)
                self._lay(card, end, is_up, level)
        self.t = hand.hold(self._pace.grip_s)

    def _fly(self, cards: Sequence[Card], starts: Sequence[_Held], ends: Sequence[_Held], until: float) -> None:
        for card, (start, was_up), (end, is_up) in zip(cards, starts, ends, strict=True):
            self.flights.append(Flight(card, self.t, until, (start, end), (was_up, is_up)))
        self.t = until

    def _drag(self, taken: Repose | None) -> None:
        below = self._below(taken.place, taken.level) if taken and taken.height else None
        if below and below.height and not below.face_up:
            self.jog(below.card, *LEFT_ASKEW)

    def _turn_up(self, card: Card) -> None:
        """A card's sticker can be spoiled up to the moment when it first shows."""
        if self._mishaps.keys().isdisjoint({Mess.TORN, Mess.DOUBLED}) or card.number not in CARDS:
            return
        if any(repose.card is card and repose.face_up for repose in self.reposes):
            return
        self._turned_up.add(card)
        kinds = self.setup.deck.kinds
        twins = [
            other for other, repose in self._lying.items()
            if repose.face_up and not other.face.torn and kinds.get(other.number) == kinds[card.number]
        ]  # fmt: skip
        if self._due(Mess.TORN, len(self._turned_up)):
            card.face = replace(card.face, torn=True)
        elif twins and self._due(Mess.DOUBLED, len(self._turned_up)):
            card.face = replace(card.face, number=twins[-1].number)


@dataclass(frozen=True)
class Script:
    """How one game is played on a stage. A game's `script/game.py` names one `SCRIPT`."""

    fouls: tuple[str, ...]
    """The rules that it can break on request."""
    play: Callable[[TableStage], tuple[int | None, dict[int, int]]]
    """Sets up, plays one game, says its events but for `start` and `end`, and gives the winner and the scores."""
    habits: tuple[Mess, ...] = ()
    """The ways of handling this game's cards that a family may have."""
