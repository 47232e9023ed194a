"""Small pictures of the table at each move, and from just before each foul."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import cast

import cv2
import numpy as np
from msgspec.structs import replace

from companion.contracts.game import Game
from companion.record.library import picture_path
from companion.record.lines import Focus, RecordedStep, When
from companion.referee.calls import Played
from vision.evidence import Point
from vision.frame import Frame, Image

LONG_SIDE_PX = 960
"""Raising it shows more detail, in larger files."""
JPEG_QUALITY = 72
GLIMPSE_S = 0.75
"""Time between the frames held in case of a foul. Raising it saves work and makes "before" less exact."""
GLIMPSES = 16
"""How many are held. Raising it reaches further back, at 1.5 MB each."""
BEFORE_S = 4.0
"""How long before a foul its "before" is taken, at most. Raising it allows for slower hands."""
BEFORE_SHARE = 0.75
"""The same, as a share of the time since the move before. Raising it shows that move's hand still on the table."""
RING_MM = 66.0
"""Radius of the ring around a card in question, which just clears its corners."""
PUBLIC_MM = 110.0
"""How far around the shared cards a picture stays clear when hands are hidden. Raising it may show a held card."""
VEIL_PX = 24
"""The veil keeps no detail smaller than this. Raising it hides more."""

_RING, _RING_EDGE = (40, 220, 255), (20, 20, 20)
_RING_POINTS = 40

ToPicture = Callable[[Point], tuple[float, float] | None]


class Album:
    def __init__(self, to_picture: ToPicture) -> None:
        self.warning: str | None = None
        self._to_picture = to_picture
        self._frame: Frame | None = None
        self._glimpses: deque[Frame] = deque(maxlen=GLIMPSES)
        self._happened: deque[float] = deque(maxlen=GLIMPSES)
        self._previous: tuple[Image, tuple[Point, ...]] | None = None
        """The table before the last move, and that move's cards."""

    def watch(self, frame: Frame) -> None:
        self._frame = frame
        if not self._glimpses or frame.t - self._glimpses[-1].t >= GLIMPSE_S:
            self._glimpses.append(Frame(frame.t, _shrunk(frame.image)))

    def illustrate(self, step: RecordedStep, played: Played, game: Game, record: Path) -> RecordedStep:
        """Save a move's pictures beside the record, and note in the move which there are."""
        if self._frame is None:
            return step
        before, places = self._before(played.happened), played.places
        if step.fouls and not places and self._previous:
            # A foul that is called as a turn ends is about the last thing done in it.
            before, places = self._previous
        self._previous = (before, places) if played.places else None
        self._happened.append(played.happened)
        images: dict[When, Image] = {"before": before} if step.fouls else {}
        images["after"] = _shrunk(self._frame.image)
        scale = images["after"].shape[1] / self._frame.image.shape[1]
        rings = self._rings(places, RING_MM, scale)
        try:
            for moment, image in images.items():
                shown = cast(Image, cv2.cvtColor(image, cv2.COLOR_GRAY2BGR) if image.ndim == 2 else image.copy())
                if game.hidden_hands:
                    _veil(shown, self._rings(played.layout.values(), PUBLIC_MM, scale), rings)
                _mark(shown, rings)
                path = picture_path(record, step.key, moment)
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(cv2.imencode(".jpg", shown, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes())
        except OSError as error:
            self.warning = f"Pictures are not being saved: {error.strerror}. Refereeing goes on."
            return step
        self.warning = None
        return replace(step, pictures=tuple(images), focus=_box(rings, images["after"]))

    def _before(self, happened: float) -> Image:
        """The table before the cards were picked up, but with the move before already made."""
        earlier = max((t for t in self._happened if t < happened - GLIMPSE_S), default=None)
        t = happened - (BEFORE_S if earlier is None else min(BEFORE_S, (happened - earlier) * BEFORE_SHARE))
        return min(self._glimpses, key=lambda glimpse: abs(glimpse.t - t)).image

    def _rings(self, centres: Iterable[Point], radius: float, scale: float) -> list[np.ndarray]:
        """Circles on the table, as polygons in the small picture."""
        turns = [math.tau * index / _RING_POINTS for index in range(_RING_POINTS)]
        rings = [
            [self._to_picture(Point(x + radius * math.cos(turn), y + radius * math.sin(turn))) for turn in turns]
            for x, y in centres
        ]
        return [np.rint(np.array(ring) * scale).astype(np.int32) for ring in rings if None not in ring]


def _mark(image: Image, rings: list[np.ndarray]) -> None:
    """Rings that overlap become one outline, so that no line crosses a card."""
    outlines, _ = cv2.findContours(_filled(image, rings), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    cv2.polylines(image, outlines, True, _RING_EDGE, 5, cv2.LINE_AA)
    cv2.polylines(image, outlines, True, _RING, 2, cv2.LINE_AA)


def _veil(image: Image, public: list[np.ndarray], marked: list[np.ndarray]) -> None:
    """Blur and grey all but the shared cards and the marked ones. Blur alone would leave a held card's colour."""
    middle = [cv2.convexHull(np.concatenate(public))] if public else []
    width, height = image.shape[1], image.shape[0]
    coarse = cv2.resize(image, (width // VEIL_PX + 1, height // VEIL_PX + 1), interpolation=cv2.INTER_AREA)
    grey = cv2.GaussianBlur(cv2.cvtColor(coarse, cv2.COLOR_BGR2GRAY), (3, 3), 0)
    veil = cv2.resize(cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR), (width, height), interpolation=cv2.INTER_LINEAR)
    cv2.copyTo(veil, cv2.bitwise_not(_filled(image, [*middle, *marked])), image)


def _filled(image: Image, shapes: list[np.ndarray]) -> Image:
    mask = np.zeros(image.shape[:2], np.uint8)
    for shape in shapes:
        cv2.fillConvexPoly(mask, shape, 255)
    return mask


def _box(rings: list[np.ndarray], image: Image) -> Focus | None:
    if not rings:
        return None
    points = np.clip(np.concatenate(rings) / image.shape[1::-1], 0, 1).round(3)
    left, top, right, bottom = map(float, (*points.min(axis=0), *points.max(axis=0)))
    return left, top, right, bottom


def _shrunk(image: Image) -> Image:
    scale = LONG_SIDE_PX / max(image.shape[:2])
    if scale >= 1:
        return image
    # Averaging areas is several times dearer, and only needed where more than every other pixel is dropped.
    how = cv2.INTER_LINEAR if scale >= 0.5 else cv2.INTER_AREA
    return cast(Image, cv2.resize(image, None, fx=scale, fy=scale, interpolation=how))
