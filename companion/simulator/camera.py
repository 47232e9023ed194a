"""Films a timeline."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from random import Random

import cv2
import numpy as np

from companion.simulator.artwork import card_side
from companion.simulator.backdrop import Backdrop
from companion.simulator.lens import Lens
from companion.simulator.limbs import Limb, fingertips, placed
from companion.simulator.options import Mess
from companion.simulator.patches import Patch, Pixels, Rect, warped
from companion.simulator.timeline import Card, Placement, Repose, Timeline, position
from vision.frame import Frame

NOISE_LEVELS = 3.0
GRAINS = 3
"""How many pictures of noise take turns. Each costs two frames of memory."""
EXPOSURE_S = 1 / 60
SHAKE_S = 0.5
DRIFT, DRIFT_PERIOD_S = 0.4, 47.0
"""The share of the light that drifts away and comes back, and how often."""
LIFT = 0.08
"""How much larger a card looks at the top of its flight."""
_CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


class FilmCamera:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._mess = timeline, timeline.options.mess
        self._rng = rng = Random(f"camera {timeline.options.seed}")
        self.lens = Lens.hung(timeline, rng)
        self._bumped = self.lens.bumped(rng)
        self._limbs = [Limb(rng, Mess.SHADOWS in self._mess) for _ in timeline.arms]
        self._grains = _grains(self.lens.size, timeline.options.seed)
        self._sprite = lru_cache(maxsize=128)(self._paint)
        self._backdrop = Backdrop(timeline, self.lens, self._grains, self._lying)
        self._reposes = np.array([(repose.since, repose.until) for repose in timeline.reposes])
        self._flights = np.array([(flight.since, flight.until) for flight in timeline.flights]).reshape(-1, 2)
        self._shown: list[int] = []
        self._taken = 0

    def times(self) -> Iterator[float]:
        """When frames are taken. An uneven camera is early or late with each, and now and then skips a few."""
        rng, fps = Random(f"times {self._timeline.options.seed}"), self._timeline.options.fps
        skip = 0
        for index in range(math.ceil(self._timeline.duration * fps)):
            if Mess.UNEVEN not in self._mess or not index:
                yield index / fps
            elif skip:
                skip -= 1
            else:
                yield (index + rng.uniform(-0.4, 0.4)) / fps
                skip = rng.randint(1, math.ceil(fps / 5)) if rng.random() < 0.5 / fps else 0

    def frames(self, wanted: Callable[[float], bool] | None = None) -> Iterator[Frame]:
        """The film. A frame whose time is not wanted is never drawn."""
        return (Frame(t, self.picture(t)) for t in self.times() if wanted is None or wanted(t))

    def picture(self, t: float) -> Pixels:
        timeline = self._timeline
        self._taken += 1
        grain = self._taken % GRAINS
        if timeline.blackout and timeline.blackout[0] <= t < timeline.blackout[1]:
            return self._grains[grain] // 2
        if timeline.bump is not None and t >= timeline.bump and self.lens is not self._bumped:
            self.lens, self._shown = self._bumped, []
            self._backdrop = Backdrop(timeline, self.lens, self._grains, self._lying)
        if (shown := _current(self._reposes, t)) != self._shown:
            self._shown = shown
            self._backdrop.show(timeline.reposes[index] for index in shown)
        image = self._backdrop.noisy[grain].copy()
        self._lay_moving(image, [*self._flying(t), *self._arms(t)], self._grains[grain])
        if Mess.DRIFT in self._mess:
            cv2.convertScaleAbs(image, image, 1 - DRIFT * math.sin(math.pi * t / DRIFT_PERIOD_S) ** 2)
        if timeline.bump is not None and 0 <= t - timeline.bump < SHAKE_S:
            jolt = np.array([(1, 0, self._rng.uniform(-20, 20)), (0, 1, self._rng.uniform(-12, 12))])
            return cv2.blur(cv2.warpAffine(image, jolt, self.lens.size, borderMode=cv2.BORDER_REPLICATE), (13, 5))
        return image

    def _lay_moving(self, image: Pixels, patches: list[Patch], grain: Pixels) -> None:
        """A patch hides the noise with what is under it, so it brings its own."""
        whole = self._backdrop.whole
        for patch in patches:
            if box := patch.box.meet(whole):
                part, noise = box.of(image), box.of(grain)
                cv2.subtract(part, noise, dst=part)
                patch.lay_on(image, whole)
                cv2.add(part, noise, dst=part)

    def _paint(self, card: Card, face_up: bool) -> Pixels:
        timeline = self._timeline
        return card_side(card, face_up, timeline.deck, timeline.options.style, 2 * self.lens.px_per_mm)

    def _lying(self, repose: Repose) -> Patch:
        corners = self.lens.to_pixels(placed(_CORNERS * repose.card.size, repose.place))
        return warped(self._sprite(repose.card, repose.face_up), corners)

    def _light_at(self, place: Placement) -> float:
        """Averaged over a hand's breadth, so that what moves through a hard shadow does not flash."""
        at = self.lens.to_pixels([place.at]).clip(0, np.array(self.lens.size) - 1)
        box = Rect.around(at, 80 * self.lens.px_per_mm).meet(self._backdrop.whole) or self._backdrop.whole
        return float(box.of(self._backdrop.light)[::8, ::8, 0].mean()) / 255

    def _smear(self, now: Placement, then: Placement) -> tuple[int, int]:
        across, down = (1 + int(abs(mm) * self.lens.px_per_mm) for mm in (now.x - then.x, now.y - then.y))
        return across, down

    def _flying(self, t: float) -> Iterator[Patch]:
        # Of a stack that is carried, only the top few cards can show.
        for index in _current(self._flights, t)[-4:]:
            flight = self._timeline.flights[index]
            share = (t - flight.since) / (flight.until - flight.since)
            place = flight.place(t)
            width, height = np.array(flight.card.size) * (1 + LIFT * math.sin(math.pi * share))
            if flight.face_up[0] != flight.face_up[1]:
                width *= max(0.05, min(1.0, abs(share - 0.5) * 5))
            corners = self.lens.to_pixels(placed(_CORNERS * (width, height), place))
            smear = self._smear(place, flight.place(max(flight.since, t - EXPOSURE_S)))
            patch = warped(self._sprite(flight.card, flight.face_up[round(share)]), corners, smear)
            yield Patch(patch.box, cv2.convertScaleAbs(patch.colour, alpha=self._light_at(place)), patch.keep)

    def _arms(self, t: float) -> Iterator[Patch]:
        for limb, arm in zip(self._limbs, self._timeline.arms, strict=True):
            tips = fingertips(arm, t)
            if position(arm.keys, t) != arm.home:
                smear = self._smear(tips, fingertips(arm, t - EXPOSURE_S))
                if patch := limb.patch(tips, self.lens, self._light_at(tips), smear):
                    yield patch


def _current(spans: Pixels, t: float) -> list[int]:
    indices: list[int] = np.flatnonzero((spans[:, 0] <= t) & (t < spans[:, 1])).tolist()
    return indices


def _grains(size: tuple[int, int], seed: int) -> list[Pixels]:
    """Overlapping views of one picture of noise, which is raised so that none of it is negative."""
    width, height = size
    noise = np.random.default_rng(abs(seed)).standard_normal((height + 7 * GRAINS, width), np.float32)
    tall = cv2.cvtColor(((noise + 3) * NOISE_LEVELS).clip(0).astype(np.uint8), cv2.COLOR_GRAY2BGR)
    return [tall[7 * index :][:height] for index in range(GRAINS)]
