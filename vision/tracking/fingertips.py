"""Whether a plain patch is a hand, and not a head or a shadow, and where its fingers end."""

import cmath
from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frame import Image
from vision.sighting import Box
from vision.tracking.foreground import Foreground
from vision.tracking.lighting import more_than_light
from vision.tracking.masks import beyond, closed, opened, share
from vision.tracking.spots import about, edge_of, far_end, spots_of

SMALLEST_MM2 = 1400.0
"""About four fingers."""
HEAD_MM = 138.0
"""What is this thick is a head or a torso. Lowering it loses a hand beside another."""
WIDEST_MM = 155.0
"""So is what is wider than this across its end."""
HAND_MM = 90.0
"""How much of the end that is."""
SHOULDER_MM = 150.0
FINGERS_MM = 40.0
NAILS_MM = 14.0
"""How much of the far end tells which way a hand points, and how far. Lowering them follows a fist's knuckles."""
SKIN_TINT_SHARE = 0.09
SKIN_SHADE = (0.68, 1.45)
"""How much fingers differ from their palm, in balance of colour and in brightness. Widening them takes in cards."""
SOLID_SHARE = 0.75
"""Of a hand's pixels, that are surely no shadow."""
KNOWN_SOLIDITY = 0.12
"""The least for a hand that is known, or is at the end of a sleeve. Lowering it follows shadows."""
UNSHADED_SHARE = 0.35
"""When so much of it is surely no shadow, the rest is."""
STARK_SHARE = 0.25
"""A soft shadow takes less of the light."""
LIT_SHARE = 0.9
"""What keeps more of the light is no shadow, however like the table it is."""
IN_VIEW_MM = 8.0
"""What ends nearer to the picture's edge goes on beyond it."""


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


def hand_at(
    foreground: Foreground, skin: tuple[float, ...], base: complex, end: complex, px_per_mm: float, *, sure: bool
) -> Arm | None:
    """What has the colour of a palm that ends here, if that is a hand. It is `sure` to be no shadow if it was none."""
    area = about(end, HAND_MM * 1.3 * px_per_mm).slices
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
    # A hand that is known already may be passing beside that head.
    body = alike if sure else alike | coloured & ~foreground.palette.holds(image)
    depth = cv2.distanceTransform(closed(body, 5), cv2.DIST_L2, 3)
    thickness = 2 * float(depth[about(end - corner, HAND_MM * px_per_mm).slices].max())
    if thickness > HEAD_MM * px_per_mm or (not sure and foreground.uncovers(area, hand)):
        return None
    things = more_than_light(image, foreground.recent[area])
    solidity = 1.0 if sure else _solidity(image, foreground.recent[area], things, hand)
    if not sure and solidity >= KNOWN_SOLIDITY:
        bare = foreground.bare[area]
        solidity = min(solidity, _solidity(image, bare, more_than_light(image, bare), hand))
    # Its soft shadow on wood has a hand's own colour.
    unshaded = opened(closed(things, 3) & hand, 5)
    edge = (edge_of(unshaded) if share(unshaded, hand) >= UNSHADED_SHARE else spots_of(outline)) + corner
    # Seen from further back, so that fingers that only just show at the picture's edge do not point along it.
    shoulder = base + cmath.rect(SHOULDER_MM * px_per_mm, cmath.phase(base - edge.mean()))
    middle, nails = (far_end(edge, shoulder, mm * px_per_mm) - shoulder for mm in (FINGERS_MM, NAILS_MM))
    tip = shoulder + cmath.rect(abs(nails), cmath.phase(middle))
    if not Box.whole(foreground.moved).grown(-IN_VIEW_MM * px_per_mm).holds(about(tip, 0)):
        return None
    behind = (tip - edge) * cmath.rect(1, -cmath.phase(tip - shoulder))
    if np.ptp(behind.imag[behind.real < HAND_MM * px_per_mm]) > WIDEST_MM * px_per_mm:
        return None
    return Arm(base, tip, cv2.countNonZero(hand & foreground.moved[area]) / px_per_mm**2, skin, solidity)


def _solidity(image: Image, under: Image, things: Image, hand: Image) -> float:
    if sum(cv2.mean(image, hand)) > LIT_SHARE * sum(cv2.mean(under, hand)):
        return min(share(things, hand) / UNSHADED_SHARE, 1)
    starkness = max(cv2.mean(cv2.absdiff(image, under), hand)) / (max(cv2.mean(under, hand)) + 1) / STARK_SHARE
    return min(share(things, hand) / SOLID_SHARE, starkness, 1)


def _like(image: Image, colour: NDArray[np.float64]) -> Image:
    """Mask of where a picture has a colour, in more light or less."""
    strength = max(float(np.linalg.norm(colour)), 1)
    unit = colour / strength
    level = cv2.transform(image, unit[None] / 2)
    tint = cv2.absdiff(image, cv2.transform(image, np.outer(unit, unit)))
    least, most = (share * strength / 2 for share in SKIN_SHADE)
    tinted = beyond(tint, SKIN_TINT_SHARE * float(colour.max()) + 2)
    return cast(Image, cv2.subtract(cv2.inRange(level, (least,), (most,)), tinted))
