"""Films a timeline."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby
from random import Random

import cv2
import numpy as np

from companion.simulator import solids
from companion.simulator.artwork import card_side
from companion.simulator.lens import Lens
from companion.simulator.lighting import Shadows
from companion.simulator.limbs import Limb, fingertips, placed
from companion.simulator.options import Mess
from companion.simulator.patches import Patch, Pixels, Rect, warped
from companion.simulator.still_table import StillTable
from companion.simulator.timeline import Card, Placement, Repose, Timeline, position
from companion.simulator.webcam import Clamp, WebcamFaults
from vision.evidence import Point
from vision.frame import Frame

NOISE_LEVELS = 3.0
GRAINS = 3
"""How many pictures of noise take turns."""
EXPOSURE_S = 1 / 60
SHAKE_S = 0.5
DRIFT, DRIFT_PERIOD_S = 0.4, 47.0
"""The share of the light that drifts away and comes back, and how often."""
LIFT = 0.08
"""How much larger a card looks at the top of its flight."""
ARM_HIGH_MM, PILE_SHADOW_EVERY_MM = 70.0, 8.0
"""How high an arm is, which sets the length of other shadows, and which cards of a thick pile throw one."""
CHILD = 0.75
_CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


class FilmCamera:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._mess = timeline, timeline.options.mess
        self._rng = rng = Random(f"camera {timeline.options.seed}")
        self.lens = Lens.hung(timeline, rng)
        self._bumped = self.lens.bumped(rng)
        self._shadows = shadows = Shadows.of(timeline.options)
        self._limbs = {seat: Limb(rng, shadows, 1 if seat else CHILD) for seat in (*timeline.seats, None)}
        self._grains = _grains(self.lens.size, timeline.options.seed)
        self._webcam = WebcamFaults(timeline) if Mess.WEBCAM in self._mess else None
        self._clamp = Clamp(timeline) if Mess.WOBBLE in self._mess else None
        self._sprite = lru_cache(maxsize=128)(self._paint)
        self._reposes = np.array([(repose.since, repose.until) for repose in timeline.reposes])
        self._flights = np.array([(flight.since, flight.until) for flight in timeline.flights]).reshape(-1, 2)
        self._taken = 0
        self._aim(self.lens)

    def _aim(self, lens: Lens) -> None:
        timeline, rng = self._timeline, Random(f"solids {self._timeline.options.seed}")
        self.lens = lens
        self._table = StillTable(timeline, lens, self._lying)
        self._canvas = np.empty_like(self._table.picture)
        self._shown: list[int] = []
        self._still_arms: dict[int, tuple[object, list[Patch]]] = {}

        def solid(sprite: Pixels, place: Placement, high: float) -> solids.Solid:
            return solids.Solid(sprite, place, lens, self._light_at, self._shadows, high)

        self._things = [
            solid(solids.crockery(thing, rng), Placement(*thing.keys[0][1:], rng.uniform(0, 90)), thing.radius / 110)
            for thing in timeline.things
        ]
        self._people = [
            (solid(solids.torso(self._limbs[it.seat].sleeve), it.upright, 1), solid(solids.head(rng), it.upright, 1.5))
            for it in timeline.people
        ]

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
            self._aim(self._bumped)
        if (shown := _current(self._reposes, t)) != self._shown:
            self._shown = shown
            self._table.show(timeline.reposes[index] for index in shown)
        image = self._canvas
        np.copyto(image, self._table.picture)
        for patch in self._moving(t):
            patch.lay_on(image, self._table.whole)
        if self._webcam:
            self._webcam.spoil(image, t)
        image = cv2.add(self._clamp.swung(image, t) if self._clamp else image, self._grains[grain])
        if Mess.DRIFT in self._mess:
            cv2.convertScaleAbs(image, image, 1 - DRIFT * math.sin(math.pi * t / DRIFT_PERIOD_S) ** 2)
        if timeline.bump is not None and 0 <= t - timeline.bump < SHAKE_S:
            jolt = np.array([(1, 0, self._rng.uniform(-20, 20)), (0, 1, self._rng.uniform(-12, 12))])
            return cv2.blur(cv2.warpAffine(image, jolt, self.lens.size, borderMode=cv2.BORDER_REPLICATE), (13, 5))
        return image

    def _moving(self, t: float) -> list[Patch]:
        """From the lowest to the highest."""
        timeline, above = self._timeline, []
        things = [solid.at(*position(it.keys, t)) for solid, it in zip(self._things, timeline.things, strict=True)]
        for index, ((torso, head), person) in enumerate(zip(self._people, timeline.people, strict=True)):
            (x, y), sway = position(person.keys, t), solids.sway(index, t)
            above += [torso.at(*person.torso(x + sway.x, y + sway.y)), head.at(x + sway.x, y + sway.y)]
        players = len(timeline.seats)
        playing, idle = (
            [patch for index in indices for patch in self._arm(index, t)]
            for indices in (range(players), range(players, len(timeline.arms)))
        )
        shadows = [shadow for shadow, _ in things + above]
        return [*shadows, *(it for _, it in things), *idle, *self._flying(t), *playing, *(it for _, it in above)]

    def _paint(self, card: Card, face_up: bool, shines: bool = False) -> Pixels:
        timeline = self._timeline
        return card_side(card, face_up, shines, timeline.deck, timeline.options, 2 * self.lens.px_per_mm)

    def _lying(self, repose: Repose) -> list[Patch]:
        timeline, shadows = self._timeline, self._shadows
        outline = placed(_CORNERS * repose.card.size * timeline.nearness(repose), timeline.apparent(repose))
        patch = warped(self._sprite(repose.card, repose.face_up, repose.shines), self.lens.to_pixels(outline))
        if not repose.height or repose.height % PILE_SHADOW_EVERY_MM:
            return [patch]
        thrown = np.array(shadows.offset) * repose.height / ARM_HIGH_MM / 2
        right, down = (self.lens.to_pixels(outline[0] + thrown) - self.lens.to_pixels(outline[0])).astype(int).tolist()
        return [patch.shadow((255 + shadows.light) // 2, shadows.blur_px).moved(right, down), patch]

    def _light_at(self, at: Point) -> Pixels:
        """Averaged over a hand's breadth, so that what moves through a hard shadow does not flash."""
        pixel = self.lens.to_pixels([at]).clip(0, np.array(self.lens.size) - 1)
        box = Rect.around(pixel, 80 * self.lens.px_per_mm).meet(self._table.whole) or self._table.whole
        return box.of(self._table.light)[::16, ::16].mean(axis=(0, 1)) / 255

    def _smear(self, now: Placement, then: Placement) -> tuple[int, int]:
        across, down = (1 + int(abs(mm) * self.lens.px_per_mm) for mm in (now.x - then.x, now.y - then.y))
        return across, down

    def _flying(self, t: float) -> Iterator[Patch]:
        flying = [self._timeline.flights[index] for index in _current(self._flights, t)]
        # Of a stack that is carried, only the top few cards can show.
        for flight in (it for _, stack in groupby(flying, lambda it: it.since) for it in list(stack)[-3:]):
            share = (t - flight.since) / (flight.until - flight.since)
            place = flight.place(t)
            lift = LIFT * math.sin(math.pi * share) * (flight.places[0] != flight.places[1])
            width, height = np.array(flight.card.size) * (1 + lift)
            if flight.face_up[0] != flight.face_up[1]:
                width *= max(0.05, min(1.0, abs(share - 0.5) * 5))
            corners = self.lens.to_pixels(placed(_CORNERS * (width, height), place))
            smear = self._smear(place, flight.place(max(flight.since, t - EXPOSURE_S)))
            patch = warped(self._sprite(flight.card, flight.face_up[round(share)]), corners, smear)
            yield patch.lit(self._light_at(place.at))

    def _arm(self, index: int, t: float) -> list[Patch]:
        arm = self._timeline.arms[index]
        if position(arm.keys, t) == arm.home:
            return []
        tips = fingertips(arm, t)
        smear = self._smear(tips, fingertips(arm, t - EXPOSURE_S))
        drawn, patches = self._still_arms.get(index, (None, []))
        if drawn != (tips, smear):
            patches = self._limbs[arm.seat].patches(tips, self.lens, self._light_at(tips.at), smear, arm.left)
            self._still_arms[index] = (tips, smear), patches
        return patches


def _current(spans: Pixels, t: float) -> list[int]:
    indices: list[int] = np.flatnonzero((spans[:, 0] <= t) & (t < spans[:, 1])).tolist()
    return indices


def _grains(size: tuple[int, int], seed: int) -> list[Pixels]:
    """Overlapping views of one picture of noise, which is raised so that none of it is negative."""
    width, height = size
    noise = np.random.default_rng(abs(seed)).standard_normal((height + 7 * GRAINS, width), np.float32)
    tall = cv2.cvtColor(((noise + 3) * NOISE_LEVELS).clip(0).astype(np.uint8), cv2.COLOR_GRAY2BGR)
    return [tall[7 * index :][:height] for index in range(GRAINS)]
