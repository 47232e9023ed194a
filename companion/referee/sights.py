"""One place of a table, and what it shows."""

import math
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.referee.piles import apartness
from vision.evidence import Point, Pose

SPELLS = 6
"""How many times of being hidden a place remembers."""


@dataclass(slots=True, eq=False)
class Label:
    """A sticker lying still, or a card that shows none."""

    track: int
    number: int | None
    card: Pose
    """The middle of its card."""
    since: float
    seen: float
    face_down: bool | None
    resembles: tuple[int, ...] = ()
    sticker: Point | None = None
    overlapped: bool = False
    """Its sticker has gone under the edge of a card of another place."""


class Shows(NamedTuple):
    """A place at one moment. With nothing set, it is hidden."""

    faces: tuple[int, ...] = ()
    back: bool = False
    """By its sticker, or by its look."""
    unread: Label | None = None
    bare: bool = False
    clear: bool = False
    """It has been in plain view for a while, and nothing is reported there."""
    hidden: frozenset[int | None] = frozenset()
    """Faces that may still lie there out of sight, and None for a back."""
    gone: frozenset[int | None] = frozenset()
    """Those that showed before and do not now."""

    @property
    def blank(self) -> bool:
        """Whether there is an unread card that is not known for a back."""
        return self.unread is not None and not self.back

    @property
    def nothing(self) -> bool:
        return not (self.faces or self.back or self.unread or self.bare or self.clear)


BARE, CLEAR = Shows(bare=True), Shows(clear=True)


class Spell(NamedTuple):
    """A time in which a place could not be seen."""

    since: float
    until: float
    covered: bool = False
    """A back came to lie there meanwhile, so that no stir could tell of a card coming or going beneath it."""


@dataclass(slots=True, eq=False)
class Place:
    """Where a pile lies, or once lay."""

    pose: Pose
    """Of the latest card that shows there, or else of the last that did."""
    labels: list[Label] = field(default_factory=list)
    shows: Shows = BARE
    """What the stories were last told."""
    seen: float = -math.inf
    """When it was last seen to show that."""
    angle: float = 0.0
    """How its top card lay then."""
    spells: deque[Spell] = field(default_factory=lambda: deque(maxlen=SPELLS))
    changed: float | None = None
    """Since when the stories have not been told all."""
    bare: bool = False
    stirred: bool = False
    unread: Label | None = None
    """The last card here that showed no sticker, which may have gone."""
    watched: float | None = None
    """If a story may have a card here that has not shown, for how many seconds it could have."""

    @property
    def top(self) -> Label | None:
        """The label by which we tell whether the pile is in view. A back is likelier on top than a face."""
        return max(self.labels, key=lambda label: (bool(label.face_down), label.since), default=None)

    @property
    def is_empty(self) -> bool:
        """A place whose sticker has gone is not, until the table shows there: the card may only have been covered."""
        return not self.labels and (self.bare or self.shows.bare)

    def apart(self, at: Point) -> float:
        """A card that has not shown since the latest came may have gone before that, and is no link to the next."""
        latest = max((label.since for label in self.labels), default=0.0)
        cards = (label.card for label in self.labels if label.seen >= latest)
        return min(apartness(pose, at) for pose in (self.pose, *cards))

    def distance(self, at: Point) -> float:
        return min(math.dist(pose.at, at) for pose in (self.pose, *(label.card for label in self.labels)))


class Sight(NamedTuple):
    """A place has changed, or shows again."""

    place: Place
    shows: Shows
    changed: bool
    stirred: bool
    """It shows the same, but lies a little differently."""
