"""What a story knows beyond the rules' state."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from companion.games.jelly.rules.moves import Kind
from vision.evidence import Pose

HAZY_MOVES = 6
"""After something went unseen, this many moves are made before the order of play is trusted again."""
HAZIEST = 48
"""That doubles each time that cards go astray, up to this: a camera that misses things has to earn trust back."""
FORGIVEN_LAPSES = 2
"""So many gaps and unproved fouls are not held against the camera. Lowering it leaves more fouls uncalled."""


@dataclass(frozen=True, slots=True)
class Place:
    """Where a pile lies. It is kept when the pile goes, since the pile may be put back."""

    seat: int
    kind: Kind
    pose: Pose
    since: float
    cover: int | None = None
    """The track of the back that lies on it, when that was seen."""


@dataclass(frozen=True, slots=True)
class Alibi:
    """The story needs one of these stickers to be gone. It falls once all have been seen in place."""

    tracks: frozenset[int]
    since: float
    bet: bool = True
    """The story rests on it. Otherwise it is only the benefit of the doubt."""


@dataclass(frozen=True)
class Memory:
    places: tuple[Place, ...] = ()
    stock: Pose | None = None
    stock_track: int | None = None
    last_move: float = 0.0
    alibis: tuple[Alibi, ...] = ()
    waiting: tuple[int, ...] = ()
    """Tracks put off, in case the clue that comes before them is late."""
    strays: tuple[int, ...] = ()
    """Tracks that the story cannot account for."""
    hazy: int = 0
    """Moves still to go before the order of play is trusted."""
    doubted: float = -math.inf
    """The last move before something went unseen."""
    unsure: int = 0
    """How often cards may have changed hands unseen. Ever after, a pile may hold more or fewer than the state says."""
    lapses: int = 0
    """How many of those times are no fault of the camera's: a gap, or play that merely seemed out of order."""
    steps_since_win: int = 0

    def __hash__(self) -> int:
        # Stories that agree in these seldom differ in their places, which are slow to hash.
        return hash((self.last_move, self.alibis, self.waiting, self.strays, self.hazy, self.stock_track))

    @cached_property
    def _by_pile(self) -> dict[tuple[int, Kind], Place]:
        return {(place.seat, place.kind): place for place in self.places}

    def place(self, seat: int, kind: Kind) -> Place | None:
        return self._by_pile.get((seat, kind))

    def with_place(self, place: Place) -> "Memory":
        old = self.place(place.seat, place.kind)
        alibis = self.alibis
        if old and old.cover is not None and place.cover is not None:
            # The same cover, nudged or lifted and put down again, still speaks against a story that needs it gone.
            alibis = tuple(
                replace(alibi, tracks=alibi.tracks - {old.cover} | {place.cover})
                if old.cover in alibi.tracks and not alibi.bet
                else alibi
                for alibi in alibis
            )
        return replace(self, places=(*(other for other in self.places if other is not old), place), alibis=alibis)

    def with_alibi(self, tracks: frozenset[int], since: float, *, bet: bool = True) -> "Memory":
        return replace(self, alibis=(*self.alibis, Alibi(tracks, since, bet))) if tracks else self

    @property
    def misses(self) -> int:
        """How often the camera has been caught out. A lapse or two, and nothing else, may be just what it seemed."""
        return 0 if self.unsure == self.lapses <= FORGIVEN_LAPSES else self.unsure

    def in_doubt(self, *, of_cards: bool) -> "Memory":
        misses = self.unsure + 1 if of_cards else self.misses
        hazy = min(HAZY_MOVES * 2**misses, HAZIEST)
        return replace(self, hazy=hazy, doubted=self.last_move, unsure=self.unsure + of_cards)

    def after_lapse(self) -> "Memory":
        """Play was not watched, or seemed out of order with nothing to prove it, so a card may have moved unseen."""
        return replace(self, unsure=self.unsure + 1, lapses=self.lapses + 1).in_doubt(of_cards=False)
