"""Which stickers lie under the camera, with no seat cards and no game."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator

from basics.errors import InputError
from companion.decks.ranges import written
from companion.text import counted
from markers.numbers import BACKS, CARDS
from vision.frame import Image
from vision.scan import scan
from vision.sources.live import Live

LOOKS = 3
"""Frames that an answer rests on, so that a flicker loses no card. Raising it makes each answer slower."""
FRAME_WAIT_S = 3.0
"""How long to wait for a frame. Raising it delays the word that the camera has gone."""


def numbers_in(image: Image) -> Counter[int]:
    return Counter(sighting.number for sighting in scan(image))


def look(camera: Live) -> Counter[int]:
    """At cards that lie still."""
    frames = [frame for _ in range(LOOKS) if (frame := camera.read(FRAME_WAIT_S))]
    if not frames:
        raise InputError(camera.status or f"{camera.label} gives no picture. Check it, or teach from pictures.")
    seen: Counter[int] = Counter()
    for frame in frames:
        seen |= numbers_in(frame.image)
    return seen


class SteadyLook:
    """At cards that come and go: what most of the last few frames agree on."""

    def __init__(self) -> None:
        self._recent: deque[Counter[int]] = deque([Counter()] * LOOKS, maxlen=LOOKS)

    def add(self, numbers: Iterable[int]) -> Counter[int]:
        self._recent.append(Counter(numbers))
        every = set().union(*self._recent)
        return +Counter({number: sorted(seen[number] for seen in self._recent)[LOOKS // 2] for number in every})


def faces_among(seen: Iterable[int]) -> set[int]:
    return {number for number in seen if number in CARDS}


def described(seen: Counter[int]) -> Iterator[str]:
    if faces := faces_among(seen):
        yield f"I see {counted(sum(seen[number] for number in faces), 'card')}: {written(faces)}."
    else:
        yield "I see no face sticker. Lay the cards face up, nearer the camera and out of any glare."
    if backs := sum(count for number, count in seen.items() if number in BACKS):
        yield f"Not counted: {counted(backs, 'card')} lying face down."
    if doubled := [number for number in faces if seen[number] > 1]:
        yield f"Two cards have the same sticker ({written(doubled)}). Give one a spare, and teach it too."
