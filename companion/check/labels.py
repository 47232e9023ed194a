"""Two things about a label that reading it does not tell: whether it is well printed, and whether it is on a card."""

from contextlib import suppress

import cv2
import numpy as np

from markers.codes import cells
from markers.numbers import BACKS, CARDS, SEATS, TURN_MARKER
from vision.frame import Image
from vision.sighting import Sighting, squared_up, squaring

STREAK_DEPTH = 0.27
"""Share of the way from black to white by which a line across a code is off. Lowering it takes grain for streaks."""
NEIGHBOUR_WIDTHS = 1.9
"""Labels on one sheet are at most so many code widths apart. Raising it takes a row of cards for a sheet."""
SAME_COLOUR = 0.07
"""Share of white by which table or paper may vary about a label. Raising it takes dull cards for table."""
TABLE_SHARE = 0.85
"""Share of a lone label's surroundings that must be table for it to be on no card."""
SHEET_SHARE = 0.75
"""For a label with a neighbour, the share that must be table or paper. Lowering it takes fanned cards for a sheet."""

_SIDE_PX = 84
_MARGIN_PX = 6
_FIT_UNTIL = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 1e-3)
_STREAK_PX = 9
_BLURS_PX = (1.0, 1.8, 2.8, 4.0)
_WIDTH_PX = 12
"""Of a code, in the picture of its surroundings."""
_NEAR_WIDTHS = (0.85, 1.15)
_FAR_WIDTHS = (3.5, 5.0)
"""From the code's middle: just beyond the label, and beyond most of any card."""


def is_streaked(picture: Image, sighting: Sighting) -> bool:
    return _streak_depth(picture, sighting) >= STREAK_DEPTH


def _streak_depth(picture: Image, sighting: Sighting) -> float:
    """A printer's streak is a thin straight line along the code, on which it differs from what it should be."""
    code = np.array(cells(sighting.number, sighting.style))
    seen = squared_up(picture, sighting.corners, _SIDE_PX, _MARGIN_PX, cv2.INTER_CUBIC).astype(np.float32)
    sharp = cv2.resize((~code).astype(np.float32), (_SIDE_PX,) * 2, interpolation=cv2.INTER_NEAREST_EXACT)
    ideals = [cv2.GaussianBlur(np.pad(sharp, _MARGIN_PX, constant_values=1), (0, 0), blur) for blur in _BLURS_PX]
    # The corners are good to half a pixel, and an edge that is so far out looks like a streak.
    with suppress(cv2.error):
        _, shift = cv2.findTransformECC(ideals[1], seen, np.eye(3, dtype=np.float32), cv2.MOTION_HOMOGRAPHY, _FIT_UNTIL)
        seen = np.asarray(cv2.warpPerspective(seen, shift, seen.shape, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP))
    inside = (slice(_MARGIN_PX + 2, -_MARGIN_PX - 2),) * 2
    seen = seen[inside]
    ideal = max(
        (one[inside] for one in ideals), key=lambda one: cv2.matchTemplate(one, seen, cv2.TM_CCOEFF_NORMED)[0, 0]
    )
    # Levels are matched by rank, since no camera's are in proportion to the light.
    off = np.interp(seen, np.sort(seen, axis=None), np.sort(ideal, axis=None)) - ideal
    depths = []
    # A white streak shows only on ink, and a black one only on paper.
    for shown, where in ((off, ideal < 0.35), (-off, ideal > 0.65)):
        for axis in (0, 1):
            line = (shown * where).sum(axis) / np.maximum(where.sum(axis), _SIDE_PX / 4)
            thin = cv2.morphologyEx(line[None], cv2.MORPH_TOPHAT, np.ones((1, 2 * _STREAK_PX + 1), np.uint8))[0]
            depths.append(np.minimum(thin, line).max())
    return float(max(depths))


def is_spare(image: Image, sighting: Sighting, sightings: list[Sighting]) -> bool:
    """Not in play: a number without a meaning, a card's label that is on no card, or seat cards not yet cut apart."""
    near = _within(NEIGHBOUR_WIDTHS, sighting, sightings)
    if sighting.number in SEATS:
        return any(seen.number in SEATS for seen in near)
    if sighting.number in CARDS or sighting.number in BACKS:
        return _is_on_no_card(image, sighting, sightings)
    return sighting.number != TURN_MARKER


def _is_on_no_card(image: Image, sighting: Sighting, sightings: list[Sighting]) -> bool:
    margin = round((_FAR_WIDTHS[1] - 0.5) * _WIDTH_PX)
    size = 2 * margin + _WIDTH_PX
    homography = squaring(sighting.corners, _WIDTH_PX, margin)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = np.atleast_3d(cv2.warpPerspective(image, homography, (size, size), None, flags, cv2.BORDER_REFLECT))
    places = np.indices((size, size))[::-1].transpose(1, 2, 0).astype(np.float64)
    widths = np.abs(places - (size - 1) / 2).max(axis=2) / _WIDTH_PX
    ring = (widths > _NEAR_WIDTHS[0]) & (widths < _NEAR_WIDTHS[1])
    in_picture = cv2.perspectiveTransform(places, homography)
    for seen in _within(2 * _NEAR_WIDTHS[1], sighting, sightings):
        ring &= 0.8 * seen.width < np.hypot(*(in_picture - seen.middle).T).T
    table = np.median(patch[widths > _FAR_WIDTHS[0]], axis=0)
    paper = np.percentile(patch[widths < 0.6], 92, axis=0)
    alike = SAME_COLOUR * paper.max()
    is_table, is_paper = (np.abs(patch[ring] - colour).max(axis=1) <= alike for colour in (table, paper))
    if _within(NEIGHBOUR_WIDTHS, sighting, sightings):
        return bool((is_table | is_paper).sum() >= SHEET_SHARE * ring.sum())
    # Without colour, too many cards look like the table.
    return bool(np.ptp(patch, axis=2).any() and is_table.sum() >= TABLE_SHARE * ring.sum())


def _within(widths: float, sighting: Sighting, sightings: list[Sighting]) -> list[Sighting]:
    reach = widths * sighting.width
    return [seen for seen in sightings if seen is not sighting and np.hypot(*seen.middle - sighting.middle) < reach]
