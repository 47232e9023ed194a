"""What a game tells the referee about its table: where cards belong, and what carrying one somewhere would mean.

A table model knows the rules and how likely each move is. It sees no evidence and no clock.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar, cast

from companion.contracts.rulebook import Move

StateT = TypeVar("StateT", bound=Hashable, contravariant=True)

MANY = -1
"""The number of a piece that stands for a whole endless zone."""


class Zone(NamedTuple):
    """Where a card belongs in the game, such as one player's pile of reds. Where that lies is the referee's to find."""

    name: str
    """Records keep where each zone lay under its name."""
    seat: int | None = None
    """Before whom it lies."""
    kind: str | None = None
    """The kind of all its faces, if they have one and it is known."""
    key: Hashable = None
    """For the model's own use."""
    endless: bool = False
    """A face-down pile whose cards are not told apart, and which looks the same when one is taken."""
    hidden: bool = False
    """It is in the players' hands, so a card that goes there is seen no more."""
    spread: bool = False
    """Its cards lie side by side or anyhow, and not in one pile."""
    site: str | None = None
    """The name of the spot on the table where it belongs, which stays when its cards have gone."""
    fixed: bool = False
    """Its site stays where it was found. Another goes wherever the zone's cards are laid."""
    beside: bool = False
    """It belongs next to that site."""

    @property
    def fleeting(self) -> bool:
        """Its cards lie before a player for a while, and are in a hidden hand when they do not."""
        return self.spread and self.seat is not None

    @property
    def heaped(self) -> bool:
        """It is a pile at a site, of which only the top card counts."""
        return self.site is not None and not (self.fixed or self.spread)


class Piece(NamedTuple):
    """One card."""

    zone: Zone
    number: int | None = None
    """Of its face, if that has been read."""
    up: bool = False
    unread_at: frozenset[Hashable] = frozenset()
    """The referee's own: the places where that face has lain in plain view, and shown no sticker."""

    def is_unread_in(self, zone: Zone) -> bool:
        """Whether it is a face of that zone which has never been read."""
        return self.zone == zone and self.up and self.number is None


Heap = tuple[Piece, ...]
"""From the bottom up."""


class Offer(NamedTuple):
    """One thing that handling a card, or a whole pile, could mean."""

    moves: tuple[Move, ...]
    lands: Piece
    """The card afterwards; of a whole pile, the top one."""
    prior: float
    """How likely it is, its fouls apart."""
    seat: int | None = None
    """Whose hand would usually do it."""
    apart: float = 0.002
    """The chance that it is laid away from the other cards of its new zone. With none, only landing there tells."""
    renames: Mapping[Zone, Zone] = MappingProxyType({})
    """Zones that turn out to be others."""
    shown: int | None = None
    """A face that must have been read in this carry, as of a card that is turned up on its way and lands face down."""
    notes: Hashable = None
    """What the model wants to remember afterwards, of a move that takes several carries. None is nothing."""
    whole: bool = False
    """It is as good for all the cards of a zone as for the one, and they become `lands`."""
    borne_out: bool | None = None
    """It is only for a card that has shown where the game has it, or only for one that has not."""
    clears: frozenset[Zone] = frozenset()
    """Zones whose other cards are gone with it."""
    imagined: Zone | None = None
    """A zone that turns out to hold one unread face fewer."""
    overlooked: Heap = ()
    """Unread faces that turn out to have lain with the others of their zone."""
    unseen: Zone | None = None
    """A zone from which its moves take cards to have gone unseen, since the move before."""
    guessed: "Offer | None" = None
    """What it is instead where nothing speaks for the carry but that it was due."""


@dataclass(frozen=True, slots=True)
class Found:
    """What shows at one place when the table is taken as it lies."""

    seat: int
    """The nearest."""
    faces: tuple[int, ...] = ()
    """The latest to show comes last."""
    back: bool = False
    unread: bool = False
    sideways: bool = False
    was: tuple[Zone, ...] = ()
    """What lay there when the game was last followed, from the bottom up."""
    kept: bool = False
    """A face that lay there then still does."""
    at: complex = 0j
    """In millimetres, as the lowest seat sees the table: to the right, and towards the seat."""
    angle: float = 0.0
    from_seat: float = 0.0


@dataclass(frozen=True, slots=True)
class Adoption:
    """A game as a table shows it."""

    moves: tuple[Move, ...]
    homes: Mapping[Zone, int]
    """Where each zone lies, as an index into what was found."""
    prior: float
    fresh: bool = False
    """Nothing has been played yet."""
    sites: Mapping[str, Sequence[complex]] = field(default_factory=dict)
    notes: Hashable = None
    waiting: Mapping[int, Zone] = field(default_factory=dict)
    """The zones of faces that show, which the game does not hold yet."""


class Lapse(NamedTuple):
    """What follows by itself when nothing more is done."""

    moves: tuple[Move, ...]
    prior: float
    notes: Hashable
    overlooked: Heap = ()
    """As of an offer."""


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    moves: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    answers: tuple[Answer, ...]
    """The likeliest first."""
    unjudged: int | None = None
    """The player whose moves the rules cannot judge without the answer."""
    optional: bool = False
    """The game can be followed to its end without the answer. Players who pass over one such are asked no other."""


class TableModel(Protocol[StateT]):
    """One game's table. It is given the game's rules, and keeps nothing of its own.

    A model that derives from this class need not write the methods that its game has no use for.
    """

    VERDICTS: ClassVar[frozenset[str]]
    """The events that players notice, which are announced only when they are beyond doubt."""
    faces: Mapping[int, str]
    """The kind of each sticker that plays a part: the deck's, and any token's."""

    def holdings(self, state: StateT) -> Mapping[Zone, Heap]:
        """What each zone holds. An endless one has a single piece, numbered `MANY`."""

    def oddness(self, state: StateT) -> float:
        """The chance that players leave the game as it stands, where there is something that they would see to."""
        return 1.0

    def is_inferred(self, before: StateT, state: StateT) -> bool:
        """Whether what there is to cheer, in the move between two states, counts a card that was never read."""
        return False

    def is_spent(self, state: StateT, zone: Zone) -> bool:
        """Whether a zone is out of play, so that it may be stacked on another such, or be gone from the picture."""
        return False

    def is_last(self, state: StateT, zone: Zone) -> bool:
        """Whether an endless zone is down to one card, so that taking it leaves the table bare."""
        return False

    def essence(self, state: StateT, notes: Any) -> Hashable:
        """What matters most for what comes next. Of stories that agree in it, and in their tables, the best is kept."""
        return state, notes

    def offers(
        self, state: StateT, notes: Any, piece: Piece, kind: str | None, to: int | None, fouls: bool
    ) -> Iterable[Offer]:
        """What it may mean that a card goes to one of a seat's zones, or with no seat to one in the middle.

        A face-down card comes with its number or its `kind`, if that showed. The moves that are out of order are
        offered with `fouls` and the others without, so that the dear ones are made only when there is room for them.
        """

    def turned(self, state: StateT, top: Piece, sideways: bool) -> Iterable[Offer]:
        """What it means that a whole zone is laid sideways, or upright."""
        return ()

    def lapses(self, state: StateT, notes: Any, last: Move | None, long: bool) -> Iterable[Lapse]:
        """What a pause after the last move means, if anything: one between two turns, or a `long` one."""
        return ()

    def lasting(self, notes: Any) -> Hashable:
        """What still holds of the notes when people have changed the game from the keyboard."""
        return None

    def unsure(self, notes: Any, move: Move, foul: bool) -> Hashable:
        """The notes once an announced move has lost a rival that was nearly as good, or its `foul` went uncalled."""
        return cast(Hashable, notes)

    def naming(self, state: StateT, notes: Any, zone: Zone, number: int) -> Offer | None:
        """An unread card of a zone, or one that was overlooked there, turns out to be this one. None if it cannot be.

        If it `lands` in another zone, it has been there all along.
        """
        return None

    def laid_apart(self, state: StateT, piece: Piece) -> Offer | None:
        """What else it can mean that a move's card lands face down by itself. All of its new zone then lies there."""
        return None

    def covered(self, state: StateT, zone: Zone) -> Offer | None:
        """The correction by which a back that shows on a zone's faces came in a move that the game has missed."""
        return None

    def restate(self, made: Sequence[tuple[StateT, Move]], naming: Offer) -> Sequence[Move] | None:
        """Some moves, each given with the state before it, as they would be had the card been read at once."""
        return None

    def foul_prior(self, rule: str) -> float: ...

    def adopt(self, state: StateT, found: Sequence[Found]) -> Iterable[Adoption]:
        """The ways to read the table as it lies, given from its middle outwards. Hidden cards stay as they were."""

    def question(self, state: StateT) -> Question | None:
        """What only the players can tell, if a verdict hangs on it."""
        return None

    def endings(self, state: StateT) -> Iterable[Answer]:
        """The ways in which one move that went unseen would have won the game, the likeliest first."""
        return ()

    def problems(self, found: Sequence[Found]) -> Iterable[str]:
        """What keeps a table from being set up for this game."""
        return ()
