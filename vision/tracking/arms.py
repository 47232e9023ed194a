"""The arms in one look: where each comes in, and which of its plain patches is the hand."""

import itertools
from dataclasses import replace

import cv2
import numpy as np

from vision.frame import Image
from vision.sighting import Box
from vision.tracking.continuity import BLACK_LEVEL
from vision.tracking.fingertips import HAND_MM, KNOWN_SOLIDITY, SMALLEST_MM2, STARK_SHARE, Arm, hand_at
from vision.tracking.foreground import Foreground
from vision.tracking.ground import RIM_PX
from vision.tracking.hands import OTHER_SKIN, same_skin
from vision.tracking.lighting import roughly_more_than_light
from vision.tracking.masks import beyond, blobs, contrast, opened
from vision.tracking.spots import Spots, about, edge_of, far_end, spots_of

PALM_MM = 26.0
"""Least width of the plain middle of a hand. Lowering it takes the sliver of a shifted forearm for one."""
PLAIN_SHARE = 0.22
PLAIN_LEVELS = 6.0
"""Neighbouring pixels of a hand differ by less than these levels plus this share. Raising them takes in cards."""
PALMS = 3
"""So many plain patches of one arm are tried: its shadow may reach further than it does."""
SAME_BASE_MM = 130.0
"""How far the place where an arm comes in can shift between two looks."""
HIDDEN_MM = 230.0
"""An arm that ends, and goes on within this, passes under a head."""
SAME_SKIN = 0.12
"""Share by which a hand's colour may differ from what it was in the last look, and be sure to be the same hand."""
LEAST_SOLIDITY = 0.55
"""Of a hand on its own. Lowering it follows shadows."""
SHADOW_MM = 190.0
"""A shadow must reach this much further than a hand to be taken for it."""
HELD_MM = 75.0
"""A held card juts out so far, and is as plain as skin while it moves. Raising it keeps to a sleeve's end."""
STRAIGHT_SHARE = 0.85

_ALONG = np.linspace(0, 1, 24)


class Arms:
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
        if not stirring and not any(box.grown(1).holds(about(arm.tip, 0)) for arm in self._arms):
            return []
        if not cv2.countNonZero(limb & foreground.bodies[box.slices]):
            return []
        image, corner = foreground.image[box.slices], complex(box.left, box.top)
        rough = beyond(cv2.addWeighted(contrast(image), 1, image, -PLAIN_SHARE, 0), PLAIN_LEVELS)
        plain = opened(cv2.subtract(limb, rough), round(PALM_MM * px_per_mm) | 1)
        outlines = cv2.findContours(plain, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        if not outlines:
            return []
        # A soft shadow spreads far along the picture's edge, and says little of where the arm comes in.
        bare = foreground.bare[box.slices]
        stark = opened(limb & beyond(cv2.addWeighted(cv2.absdiff(image, bare), 1, bare, -STARK_SHARE, 0), 0), 3)
        stark |= opened(limb & roughly_more_than_light(image, bare), 5)
        arm_itself = stark if 3 * cv2.countNonZero(stark) > cv2.countNonZero(limb) else limb
        bases = self._bases(edge_of(arm_itself) + corner, foreground.moved.shape, px_per_mm)
        arms: list[Arm] = []
        for base, before in bases:
            ends = {far_end(spots_of(palm) + corner, base, HAND_MM / 3 * px_per_mm): palm for palm in outlines}
            if len(bases) > 1:
                ends = {end: palm for end, palm in ends.items() if _straight(limb, base - corner, end - corner)}
            found: list[Arm] = []
            for end in sorted(ends, key=lambda end: -abs(end - base))[:PALMS]:
                near = about(end - corner, HAND_MM / 2 * px_per_mm).slices
                palm = cv2.drawContours(np.zeros_like(plain), [ends[end]], -1, (255,), cv2.FILLED)
                skin = cv2.mean(image[near], cv2.min(palm[near], plain[near]))[:3]
                if max(skin) < BLACK_LEVEL:
                    continue
                known = _same_skin(skin, before)
                arm = hand_at(
                    foreground, skin, base, end, px_per_mm, sure=bool(known and before and before.solidity == 1)
                )
                if arm and arm.solidity >= (KNOWN_SOLIDITY if known or len(ends) > 1 else LEAST_SOLIDITY):
                    found.append(arm)
                    if arm.solidity == 1 and (before is None or _same_skin(skin, before, OTHER_SKIN)):
                        break
            if any(arm.solidity >= LEAST_SOLIDITY or _same_skin(arm.skin, before) for arm in found):
                best = max(found, key=lambda arm: abs(arm.tip - arm.base) + _lead_mm(arm, before) * px_per_mm)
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


def _same_skin(skin: tuple[float, ...], before: Arm | None, within: float = SAME_SKIN) -> bool:
    return before is not None and same_skin(skin, before.skin, within)


def _lead_mm(arm: Arm, before: Arm | None) -> float:
    """How much further another plain patch must reach to be taken for the hand."""
    return SHADOW_MM * arm.solidity + HELD_MM * _same_skin(arm.skin, before, OTHER_SKIN)


def _straight(limb: Image, base: complex, end: complex) -> bool:
    """Whether an arm could run from the one to the other."""
    line = base + (end - base) * _ALONG
    line = line[(line.real >= 0) & (line.imag >= 0) & (line.real < limb.shape[1]) & (line.imag < len(limb))]
    return int(np.count_nonzero(limb[line.imag.astype(int), line.real.astype(int)])) >= STRAIGHT_SHARE * len(line)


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
