"""What a hand could take from a story's table."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from companion.contracts.table import MANY, Heap, Piece
from companion.referee.sensor import HABITS, cost
from companion.referee.sights import Place
from companion.referee.story import BYSTANDER, Story
from companion.referee.transit import Loose


class Grip(NamedTuple):
    source: Place | Loose
    pieces: Heap
    rest: Heap
    """What stays behind."""
    shows: bool = True
    """The source looks different afterwards."""
    cost: float = 0.0

    @property
    def origin(self) -> Place | None:
        return self.source.origin if isinstance(self.source, Loose) else self.source

    @property
    def held(self) -> Loose | None:
        """The hand that it is in already."""
        return self.source if isinstance(self.source, Loose) and self.source.pick else None

    @property
    def single(self) -> bool:
        return len(self.pieces) == 1 and self.pieces[0].number != MANY

    @property
    def has_shown(self) -> bool:
        """Whether anything bears out that its top card was where the story has it."""
        top = self.pieces[-1]
        if top.up and top.number is None:
            return bool(top.unread_at)
        if isinstance(self.source, Loose):
            return self.held is not None and self.held.shown
        shows = self.source.shows
        return bool(shows.unread) or (top.number in (*shows.faces, *shows.hidden) if top.up else shows.back)


def from_top(source: Place | Loose, heap: Heap) -> Iterator[Grip]:
    """The top card, all of its zone that lies there, or everything."""
    top, start = heap[-1], len(heap) - 1
    if top.number == MANY:
        yield Grip(source, (Piece(top.zone, None, top.up),), heap, shows=False)
        if top.zone.hidden:
            return
    else:
        same_look = start > 0 and (not (top.up or heap[-2].up) or _is_unreported(source, top))
        yield Grip(source, heap[-1:], heap[:-1], shows=not same_look)
    # Those that share a fixed site stand side by side, on its own card or next to it.
    for at in range(not heap[0].zone.beside, start) if top.zone.fixed else ():
        yield Grip(source, heap[at : at + 1], heap[:at] + heap[at + 1 :], False)
    while start and heap[start - 1].zone == top.zone:
        start -= 1
    for cut in {start, 0}:
        if cut < len(heap) - 1 or top.number == MANY:
            yield Grip(source, heap[cut:], heap[:cut])


def _is_unreported(source: Place | Loose, top: Piece) -> bool:
    """Whether a place shows a face beneath its top card and nothing of that card, which can then leave unnoticed."""
    if not (isinstance(source, Place) and (shows := source.shows).faces):
        return False
    return not (shows.unread or top.number in (*shows.faces, *shows.hidden)) if top.up else not shows.back


def from_fan(source: Place, heap: Heap, numbers: Collection[int | None]) -> Iterator[Grip]:
    """Just these of some cards that are spread out."""
    taken = tuple(piece for piece in heap if piece.zone.spread and piece.number in numbers)
    if 1 < len(taken) < len(heap):
        yield Grip(source, taken, tuple(piece for piece in heap if piece not in taken))


def from_beneath(source: Place | Loose, heap: Heap, index: int) -> Grip:
    under_cover = not any(piece.up for piece in heap[index + 1 :])
    price = 0.0 if under_cover else cost(HABITS.from_beneath)
    return Grip(source, heap[index : index + 1], heap[:index] + heap[index + 1 :], False, price)


def on_top(story: Story) -> Iterator[Grip]:
    for source, heap in story.sources:
        if heap[-1].zone != BYSTANDER:
            yield from from_top(source, heap)


def under_covers(story: Story) -> Iterator[Grip]:
    for source, heap in story.sources:
        if not heap[-1].up and (faces := [index for index, piece in enumerate(heap) if piece.up]):
            yield from_beneath(source, heap, faces[-1])


def grips_with(story: Story, number: int) -> Iterator[Grip]:
    """Those that hold a known card."""
    for source, heap in story.sources:
        for index, piece in enumerate(heap):
            if piece.number == number and piece.zone != BYSTANDER:
                yield from (grip for grip in from_top(source, heap) if len(grip.rest) <= index)
                if index < len(heap) - 1:
                    yield from_beneath(source, heap, index)


def is_all_of_zone(story: Story, grip: Grip) -> bool:
    zone = grip.pieces[-1].zone
    alone = len(story.homes[zone]) == 1 and all(piece.zone != zone for piece in grip.rest)
    return alone and not (zone.endless and grip.single)
