"""Telling a thing that lies on the table from a mere change of light."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frame import Image
from vision.tracking.glance import contrast, grown

EDGE = 6
"""A step of brightness that counts as an edge, in hundredths of itself. Raising it overlooks pale arms."""
LEAST_OUTLINE = 0.25
"""New edges for each pixel around an arm. Soft shadows have fewer. Raising it takes pale arms for shadows."""
LEAST_COVERED_PX = 12
"""Edges that vanish under something that covers as much as one sticker."""
SHOWS_THROUGH = 0.7
"""Correlation with the table's own pattern above which a change is only light. Raising it keeps hard shadows longer."""
PATIENCE_S = 15.0
"""Something with no outline that seems to cover a card is a hand of the table's colour, until it is still this long."""

_LOG = (np.log(np.arange(256) / 20 + 1) * 97).astype(np.uint8)


def hides_nothing(now: Image, before: Image, body: Image, still_s: float) -> bool:
    """Whether the change under a mask is a shadow, a glare, or the place that something has left."""
    # In the logarithm a shadow leaves the height of every edge as it was.
    logs = [cv2.LUT(image, _LOG).astype(np.uint8) for image in (now, before)]
    edges_now, edges_before = (contrast(log).max(axis=2).astype(np.float32) for log in logs)
    about, inside = grown(body, 1) > 0, cv2.erode(body, np.ones((5, 5), np.uint8)) > 0
    rim = about & ~inside
    gained, lost = edges_now > 1.5 * edges_before + EDGE, edges_before > 1.5 * edges_now + EDGE
    around = rim.sum() / 3
    covered = (edges_before > 2 * edges_now + 3 * EDGE)[about].sum()
    if gained[about].sum() < LEAST_OUTLINE * around and (covered < LEAST_COVERED_PX or still_s >= PATIENCE_S):
        return True
    # What has left takes its outline away, or gives a patterned table its pattern back.
    if lost[rim].sum() > max(around * 0.6, 4 * gained[rim].sum()):
        return True
    if gained[rim].sum() < 1.2 * lost[rim].sum() and gained[inside].sum() > 1.7 * lost[inside].sum() + around / 10:
        return True
    deep = cv2.erode(body, np.ones((9, 9), np.uint8)) > 0
    detail, old_detail = (_detail(log)[deep] for log in logs)
    return bool(detail @ old_detail > SHOWS_THROUGH * np.linalg.norm(detail) * np.linalg.norm(old_detail))


def _detail(log: Image) -> NDArray[np.float32]:
    """Clipped, so that one card that came or went does not outweigh the grain of the table."""
    return np.asarray(cv2.Laplacian(log.mean(axis=2, dtype=np.float32), cv2.CV_32F).clip(-EDGE, EDGE), np.float32)
