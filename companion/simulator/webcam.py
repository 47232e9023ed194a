"""What a cheap camera, badly fixed, does to the picture that it is given."""

import bisect
import itertools
import math
from random import Random

import cv2
import numpy as np

from companion.simulator.patches import Pixels
from companion.simulator.timeline import Timeline

SETTLES_S = (0.3, 0.9)
"""How soon exposure and white balance follow the picture."""
OVERDOES = (1.2, 2.2)
"""The power of a change in the picture's brightness by which exposure answers. Above 1, as it meters the middle."""
FLICKER, FLICKER_STRIPS = (0.02, 0.05), 54
HUNT_EVERY_S, HUNT_S, HUNT_BLUR_PX = (8.0, 35.0), (0.6, 1.5), (4.0, 9.0)
"""The blur is of a picture 1080 high, at its worst."""
SLAPS = 0.2
"""The chance that a card is put down hard enough to swing the camera."""
SWING_PX, SWING_HZ, SWING_FADES_S = (3.0, 9.0), (2.5, 5.0), 0.35
STILL_PX = 0.3


class WebcamFaults:
    """Exposure and white balance follow the arms, focus hunts, and the lamp's flicker rolls through."""

    def __init__(self, timeline: Timeline) -> None:
        rng = Random(f"webcam {timeline.options.seed}")
        self._settles_s, self._overdoes = rng.uniform(*SETTLES_S), rng.uniform(*OVERDOES)
        self._flicker, self._bands = rng.uniform(*FLICKER), rng.uniform(1.5, 3.5)
        self._rolls_hz = rng.choice((-1, 1)) * rng.uniform(0.2, 1.2)
        starts = itertools.accumulate(rng.uniform(*HUNT_EVERY_S) for _ in itertools.count())
        self._hunts = [
            (t, rng.uniform(*HUNT_S), rng.uniform(*HUNT_BLUR_PX) * timeline.options.height / 1080)
            for t in itertools.takewhile(lambda t: t < timeline.duration, starts)
        ]
        self._usual: Pixels = None
        self._gains, self._t = np.ones(3), 0.0

    def spoil(self, image: Pixels, t: float) -> None:
        height, width = image.shape[:2]
        metered = image[height // 8 : -height // 8 : 16, width // 8 : -width // 8 : 16].mean(axis=(0, 1)) + 1
        self._usual = metered if self._usual is None else self._usual
        wanted = self._usual / metered
        wanted = (wanted * wanted.mean() ** (self._overdoes - 1)).clip(0.65, 1.4)
        self._gains += (wanted - self._gains) * (1 - math.exp(-abs(t - self._t) / self._settles_s))
        self._t, gains = t, np.diag(self._gains)
        for index, strip in enumerate(np.array_split(image, FLICKER_STRIPS)):
            band = math.sin(math.tau * (self._bands * index / FLICKER_STRIPS + self._rolls_hz * t))
            cv2.transform(strip, gains * (1 + self._flicker * band), strip)
        for start, seconds, worst in self._hunts:
            if 0 < t - start < seconds and (blur := int(worst * math.sin(math.pi * (t - start) / seconds)) | 1) > 1:
                cv2.blur(image, (blur, blur), image)


class Clamp:
    """Holds the camera to the table, so that it swings when a card is slapped down."""

    def __init__(self, timeline: Timeline) -> None:
        rng = Random(f"clamp {timeline.options.seed}")
        landings = sorted({repose.since for repose in timeline.reposes if repose.since > 0})
        self._slaps = [t for t in landings if rng.random() < SLAPS]
        self._swings = [rng.uniform(*SWING_PX) * timeline.options.height / 1080 for _ in self._slaps]
        self._hz, self._heading = rng.uniform(*SWING_HZ), rng.uniform(0, math.tau)

    def swung(self, image: Pixels, t: float) -> Pixels:
        last = bisect.bisect(self._slaps, t) - 1
        if last < 0:
            return image
        since = t - self._slaps[last]
        px = self._swings[last] * math.exp(-since / SWING_FADES_S) * math.sin(math.tau * self._hz * since)
        if abs(px) < STILL_PX:
            return image
        height, width = image.shape[:2]
        mapping = np.asarray(cv2.getRotationMatrix2D((width / 2, height / 2), px * 20 / height, 1), np.float64)
        mapping[:, 2] += px * np.array([math.cos(self._heading), math.sin(self._heading)])
        return cv2.warpAffine(image, mapping, (width, height), borderMode=cv2.BORDER_REPLICATE)
