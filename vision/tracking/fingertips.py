"""Where the fingers of each arm are: the far end of the furthest plain, hand-sized thing that has just reached in."""

import cmath
import itertools
import math
from dataclasses import dataclass, replace
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frame import Image
from vision.sighting import Box
from vision.tracking.continuity import BLACK_LEVEL
from vision.tracking.ground import RIM_PX, Foreground
from vision.tracking.lighting import more_than_light
from vision.tracking.masks import beyond, blobs, closed, contrast, opened, share

SMALLEST_MM2 = 1400.0
"""About four fingers."""
PALM_MM = 26.0
"""Least width of the plain middle of a hand. Lowering it takes the sliver of a shifted forearm for one."""
PLAIN_SHARE = 0.22
PLAIN_LEVELS = 6.0
"""Neighbouring pixels of a hand differ by less than these levels plus this share. Raising them takes in cards."""
PALMS = 3
"""So many plain patches of one arm are tried: its shadow may reach further than it does."""
HEAD_MM = 138.0
"""What is this thick is a head or a torso. Lowering it loses a hand beside another."""
WIDEST_MM = 155.0
"""So is what is wider than this across its end."""
HAND_MM = 90.0
"""How much of the end that is."""
SAME_BASE_MM = 130.0
"""How far the place where an arm comes in can shift between two looks."""
HIDDEN_MM = 230.0
"""An arm that ends, and goes on within this, passes under a head."""
SHOULDER_MM = 150.0
FINGERS_MM = 40.0
NAILS_MM = 14.0
"""How much of the far end tells which way a hand points, and how far. Lowering them follows a fist's knuckles."""
SKIN_TINT_SHARE = 0.09
SKIN_SHADE = (0.68, 1.45)
"""How much fingers differ from their palm, in balance of colour and in brightness. Widening them takes in cards."""
SAME_SKIN = 0.12
"""Share by which a hand's colour may differ from what it was in the last look, and be sure to be the same hand."""
SOLID_SHARE = 0.75
"""Of a hand's pixels, that are surely no shadow."""
LEAST_SOLIDITY = 0.55
KNOWN_SOLIDITY = 0.12
"""Of a hand on its own, and of one that is known or is at the end of a sleeve. Lowering them follows shadows."""
UNSHADED_SHARE = 0.35
"""When so much of it is surely no shadow, the rest is."""
SHADOW_MM = 190.0
"""A shadow must reach this much further than a hand to be taken for it."""
STARK_SHARE = 0.25
"""A soft shadow takes less of the light."""
IN_VIEW_MM = 8.0
"""What ends nearer to the picture's edge goes on beyond it."""
STRAIGHT_SHARE = 0.85

_ALONG = np.linspace(0, 1, 24)

Spots = NDArray[np.complex128]


@dataclass(frozen=True, slots=True, eq=False)
class Arm:
    """In a glance's pixels."""

    base: complex
    """Where it comes in, or comes out from under a head."""
    tip: complex
    swept_mm2: float
    """How much of the hand has moved since the last look."""
    skin: tuple[float, ...]
    """The hand's colour, whatever that is."""
    solidity: float
    """1 when it is surely no shadow. A dark hand on wood is much like one."""


class Fingertips:
    def __init__(self) -> None:
        self._arms: list[Arm] = []

    def find(self, foreground: Foreground, px_per_mm: float) -> list[Arm]:
        """`px_per_mm` is a glance's."""
        limbs = blobs(foreground.newcomers, SMALLEST_MM2 * px_per_mm**2)
        self._arms = [arm for box, limb in limbs for arm in self._arms_in(foreground, box, limb, px_per_mm)]
        return _joined(self._arms, HIDDEN_MM * px_per_mm)

    def _arms_in(self, foreground: Foreground, box: Box, limb: Image, px_per_mm: float) -> list[Arm]:
        """One, or more where arms that were apart have met."""
        stirring = cv2.countNonZero(limb & foreground.moved[box.slices]) >= SMALLEST_MM2 / 2 * px_per_mm**2
        if not stirring and not any(box.grown(1).holds(_about(arm.tip, 0)) for arm in self._arms):
            return []
        if not cv2.countNonZero(limb & foreground.bodies[box.slices]):
            return []
        image, corner = foreground.image[box.slices], complex(box.left, box.top)
        rough = beyond(cv2.addWeighted(contrast(image), 1, image, -PLAIN_SHARE, 0), PLAIN_LEVELS)
        plain = opened(cv2.subtract(limb, rough), round(PALM_MM * px_per_mm) | 1)
        outlines = cv2.findContours(plain, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        palms = [_places(outline) + corner for outline in outlines]
        if not palms:
            return []
        # A soft shadow spreads far along the picture's edge, and says little of where the arm comes in.
        bare = foreground.bare[box.slices]
        stark = opened(limb & beyond(cv2.addWeighted(cv2.absdiff(image, bare), 1, bare, -STARK_SHARE, 0), 0), 3)
        arm_itself = stark if 3 * cv2.countNonZero(stark) > cv2.countNonZero(limb) else limb
        bases = self._bases(_edge(arm_itself) + corner, foreground.moved.shape, px_per_mm)
        arms: list[Arm] = []
        for base, before in bases:
            ends = [_far_end(palm, base, HAND_MM / 3 * px_per_mm) for palm in palms]
            if len(bases) > 1:
                ends = [end for end in ends if _straight(limb, base - corner, end - corner)]
            found: list[Arm] = []
            for end in sorted(ends, key=lambda end: -abs(end - base))[:PALMS]:
                near = _about(end - corner, HAND_MM / 2 * px_per_mm).slices
                skin = cv2.mean(image[near], plain[near])[:3]
                if max(skin) < BLACK_LEVEL:
                    continue
                known = _same_skin(skin, before)
                arm = _hand(
                    foreground, skin, base, end, px_per_mm, sure=bool(known and before and before.solidity == 1)
                )
                if arm and arm.solidity >= (KNOWN_SOLIDITY if known or len(ends) > 1 else LEAST_SOLIDITY):
                    found.append(arm)
                    if arm.solidity == 1:
                        break
            if any(arm.solidity >= LEAST_SOLIDITY or _same_skin(arm.skin, before) for arm in found):
                best = max(found, key=lambda arm: abs(arm.tip - arm.base) + SHADOW_MM * px_per_mm * arm.solidity)
                arms += [best] * all(abs(best.tip - other.tip) > HAND_MM / 2 * px_per_mm for other in arms)
        return arms

    def _bases(self, edge: Spots, shape: tuple[int, ...], px_per_mm: float) -> list[tuple[complex, Arm | None]]:
        """Where an outline is nearest the picture's edge, about where each arm of the last look came in."""
        across, down = np.minimum(edge.real, shape[1] - 1 - edge.real), np.minimum(edge.imag, shape[0] - 1 - edge.imag)
        inward, reach = np.minimum(across, down), SAME_BASE_MM * px_per_mm
        bases: list[tuple[complex, Arm | None]] = []
        for arm in sorted(self._arms, key=lambda arm: -abs(arm.tip - arm.base)):
            near = np.abs(edge - arm.base) < reach
            if near.any() and (least := inward[near].min()) < inward.min() + reach:
                base = complex(edge[near & (inward <= least + 1)].mean())
                bases += [(base, arm)] * all(abs(base - other) > reach for other, _ in bases)
            elif np.abs(edge - arm.tip).min() < HAND_MM / 2 * px_per_mm and inward.min() > RIM_PX and not bases:
                bases.append((arm.base, arm))
        return bases or [(complex(edge[inward <= inward.min() + 1].mean()), None)]


def _same_skin(skin: tuple[float, ...], before: Arm | None) -> bool:
    return before is not None and math.dist(skin, before.skin) < SAME_SKIN * math.hypot(*skin)


def _straight(limb: Image, base: complex, end: complex) -> bool:
    """Whether an arm could run from the one to the other."""
    line = base + (end - base) * _ALONG
    line = line[(line.real >= 0) & (line.imag >= 0) & (line.real < limb.shape[1]) & (line.imag < len(limb))]
    return int(np.count_nonzero(limb[line.imag.astype(int), line.real.astype(int)])) >= STRAIGHT_SHARE * len(line)


def _hand(
    foreground: Foreground, skin: tuple[float, ...], base: complex, end: complex, px_per_mm: float, *, sure: bool
) -> Arm | None:
    """What has the colour of a palm that ends here, if that is a hand. It is `sure` to be no shadow if it was none."""
    area = _about(end, HAND_MM * 1.3 * px_per_mm).slices
    corner = complex(area[1].start, area[0].start)
    image = foreground.image[area]
    coloured = _like(image, np.array(skin))
    alike = closed(coloured & foreground.changed[area], 3)
    fresh = opened(alike & foreground.newcomers[area], 3)
    inside = (end - corner).real, (end - corner).imag
    outlines = cv2.findContours(fresh, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    outline = max(outlines, key=lambda line: cv2.pointPolygonTest(line, inside, True), default=None)
    if outline is None or cv2.contourArea(outline) < SMALLEST_MM2 * px_per_mm**2:
        return None
    hand = cast(Image, cv2.drawContours(np.zeros_like(alike), [outline], -1, (255,), cv2.FILLED))
    # A head that has been there from the start is part of the ground, but has not the table's colours.
    body = alike | coloured & ~foreground.palette.holds(image)
    depth = cv2.distanceTransform(closed(body, 5), cv2.DIST_L2, 3)
    thickness = 2 * depth[_about(end - corner, HAND_MM * px_per_mm).slices].max()
    if thickness > HEAD_MM * px_per_mm or (not sure and foreground.uncovers(area, hand)):
        return None
    things = more_than_light(image, foreground.recent[area])
    solidity = 1.0 if sure else _solidity(image, foreground.recent[area], things, hand)
    if not sure and solidity >= KNOWN_SOLIDITY:
        bare = foreground.bare[area]
        solidity = min(solidity, _solidity(image, bare, more_than_light(image, bare), hand))
    # Its soft shadow on wood has a hand's own colour.
    unshaded = opened(closed(things, 3) & hand, 5)
    edge = (_edge(unshaded) if share(unshaded, hand) >= UNSHADED_SHARE else _places(outline)) + corner
    # Seen from further back, so that fingers that only just show at the picture's edge do not point along it.
    shoulder = base + cmath.rect(SHOULDER_MM * px_per_mm, cmath.phase(base - edge.mean()))
    middle, nails = (_far_end(edge, shoulder, mm * px_per_mm) - shoulder for mm in (FINGERS_MM, NAILS_MM))
    tip = shoulder + cmath.rect(abs(nails), cmath.phase(middle))
    if not Box.whole(foreground.moved).grown(-IN_VIEW_MM * px_per_mm).holds(_about(tip, 0)):
        return None
    behind = (tip - edge) * cmath.rect(1, -cmath.phase(tip - shoulder))
    if np.ptp(behind.imag[behind.real < HAND_MM * px_per_mm]) > WIDEST_MM * px_per_mm:
        return None
    return Arm(base, tip, cv2.countNonZero(hand & foreground.moved[area]) / px_per_mm**2, skin, solidity)


def _solidity(image: Image, under: Image, things: Image, hand: Image) -> float:
    starkness = max(cv2.mean(cv2.absdiff(image, under), hand)) / (max(cv2.mean(under, hand)) + 1) / STARK_SHARE
    return min(share(things, hand) / SOLID_SHARE, starkness, 1)


def _about(place: complex, reach_px: float) -> Box:
    x, y = round(place.real), round(place.imag)
    return Box(x, y, x + 1, y + 1).grown(reach_px)


def _places(outline: cv2.typing.MatLike) -> Spots:
    return np.asarray(outline.reshape(-1, 2).astype(np.float64).view(np.complex128).ravel())


def _edge(mask: Image) -> Spots:
    return _places(np.concatenate(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]))


def _far_end(points: Spots, base: complex, depth_px: float) -> complex:
    reach = np.abs(points - base)
    return complex(points[reach >= reach.max() - depth_px].mean())


def _like(image: Image, colour: NDArray[np.float64]) -> Image:
    """Mask of where a picture has a colour, in more light or less."""
    strength = max(float(np.linalg.norm(colour)), 1)
    unit = colour / strength
    level = cv2.transform(image, unit[None] / 2)
    tint = cv2.absdiff(image, cv2.transform(image, np.outer(unit, unit)))
    least, most = (share * strength / 2 for share in SKIN_SHADE)
    tinted = beyond(tint, SKIN_TINT_SHARE * float(colour.max()) + 2)
    return cast(Image, cv2.subtract(cv2.inRange(level, (least,), (most,)), tinted))


def _joined(arms: list[Arm], gap_px: float) -> list[Arm]:
    """With the pieces of one arm taken together."""
    for rear, front in itertools.permutations(arms, 2):
        ahead = (front.tip - rear.tip) / (rear.tip - rear.base or 1)
        in_line = abs(front.base - rear.tip) < gap_px and ahead.real > 2 * abs(ahead.imag)
        if (
            in_line
            and abs(front.tip - rear.base) > abs(front.base - rear.base)
            and front.swept_mm2 >= rear.swept_mm2 / 8
        ):
            return _joined([replace(front, base=rear.base), *(arm for arm in arms if arm not in (rear, front))], gap_px)
    return arms
